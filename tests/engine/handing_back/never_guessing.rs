//! Both sides record the same evening, and the merge must not take it for two.

use super::*;
use houserules::campaign::character::Class;
use houserules::rules::gear::money::SetCoins;
use houserules::rules::party::advancement::UseCounter;
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;

struct Evening {
    dm: Table,
    player: Table,
    who: CreatureId,
}

impl Evening {
    /// One of the sample party goes to their player, as `prepare` leaves them.
    fn of(preset: Preset, name: &str, prepare: impl FnOnce(&mut Table, CreatureId)) -> Self {
        let mut dm = Table::under(preset);
        dm.play(AddSampleParty);
        let who = dm.world.characters.iter().find(|it| it.name() == name).unwrap().id;
        prepare(&mut dm, who);
        let player = player_of(&mut dm, who);
        Self { dm, player, who }
    }

    fn both(&mut self, play: impl Fn(&mut Table, CreatureId)) {
        [&mut self.dm, &mut self.player].into_iter().for_each(|table| play(table, self.who));
    }

    fn parcel(&self) -> Parcel {
        sent_back(&self.player, self.who, self.player.commands as i64)
    }

    fn rows(&self) -> Vec<String> {
        rows(&self.dm, &self.parcel())
    }

    fn accepted(&self, choices: &[Choice]) -> Table {
        let mut dm = self.dm.clone();
        dm.play(TakeBack { parcel: self.parcel(), choices: choices.into() });
        dm
    }

    fn under(&self, side: Side) -> Table {
        self.accepted(&[Choice::All(side)])
    }
}

fn cast(table: &mut Table, who: CreatureId) {
    table.play(UseCounter { who, counter: CounterId::of("Level 1 slots"), by: 1 });
}

fn sleep(table: &mut Table, who: CreatureId) {
    table.play(TakeRest { length: RestLength::Long, party: vec![Resting::plainly(who)] });
}

fn short_rest(table: &mut Table, who: CreatureId, rolls: &[Answer]) {
    let resting = Resting { dice: rolls.len() as i32, ..Resting::plainly(who) };
    table.roll(TakeRest { length: RestLength::Short, party: vec![resting] }, rolls);
}

/// HP, level 1 slots used and Hit Dice spent.
fn state(table: &Table, who: CreatureId) -> (i32, i32, i32) {
    let it = table.of(who);
    (it.hp, it.counters[0].used, it.profile.classes[0].dice_spent)
}

/// At 7 of 17 HP, with 2 slots used. Her Constitution modifier is +1.
fn weary_vesh() -> Evening {
    Evening::of(Preset::Standard2024, "Vesh", |table, who| {
        table.play(hit(who, 10));
        (0..2).for_each(|_| cast(table, who));
    })
}

#[test]
fn damage_that_both_entered_is_taken_once_and_can_be_counted_twice() {
    let mut it = Evening::of(Preset::Standard2024, "Brakka", |_, _| ());
    it.both(|table, who| table.play(hit(who, 10)));
    assert_eq!(it.rows(), ["same HP: 18 | 8"]);
    assert_eq!([it.accepted(&[]), it.under(Side::Both)].map(|dm| dm.of(it.who).hp), [18, 18]);
    assert_eq!(it.accepted(&all_added(&it.dm, &it.parcel())).of(it.who).hp, 8);
}

#[test]
fn after_a_rest_on_both_sides_what_the_player_did_next_is_simply_taken() {
    let mut it = weary_vesh();
    it.both(sleep);
    cast(&mut it.player, it.who);
    it.player.play(hit(it.who, 6));
    let dm = it.accepted(&[]);
    assert_eq!(state(&dm, it.who), (11, 1, 0));
    assert_eq!(dm.report, ["HP: 11.", "Level 1 slots, uses spent: 1."]);

    // A rest that only the player goes on to take is theirs as well.
    short_rest(&mut it.player, it.who, &[Total(3)]);
    assert_eq!(state(&it.accepted(&[]), it.who), (15, 1, 1));
}

#[test]
fn a_number_that_is_back_where_it_was_before_a_rest_has_still_changed() {
    let mut it = weary_vesh();
    it.both(sleep);
    (0..2).for_each(|_| cast(&mut it.player, it.who));
    it.dm.play(hit(it.who, 10));
    assert_eq!(state(&it.accepted(&[]), it.who), (7, 2, 0));

    let mut it = weary_vesh();
    sleep(&mut it.player, it.who);
    it.player.play(hit(it.who, 10));
    it.dm.play(hit(it.who, 2));
    assert_eq!(open(&it.dm, &it.parcel()), ["HP"]);
}

#[test]
fn what_only_one_side_recorded_before_a_shared_long_rest_is_slept_off() {
    let mut it = weary_vesh();
    cast(&mut it.player, it.who);
    short_rest(&mut it.player, it.who, &[Total(4)]);
    it.both(sleep);
    it.player.play(hit(it.who, 6));
    it.dm.play(hit(it.who, 2));
    assert_eq!(it.rows(), ["differs HP: 11 | 15 | 9"]);
}

#[test]
fn a_short_rest_on_both_sides_spends_its_hit_dice_once() {
    let mut it = weary_vesh();
    it.both(|table, who| short_rest(table, who, &[Total(3)]));
    assert_eq!(it.rows(), [""; 0]);
    it.player.play(hit(it.who, 6));
    assert_eq!(state(&it.accepted(&[]), it.who), (5, 2, 1));

    // Entered with other rolls, it is for the DM to settle, and is still one rest.
    let mut it = weary_vesh();
    short_rest(&mut it.dm, it.who, &[Total(2)]);
    short_rest(&mut it.player, it.who, &[Total(3), Total(1)]);
    assert_eq!(it.rows(), ["differs HP: 13 | 10", "differs Wizard, Hit Dice spent: 2 | 1"]);
    assert_eq!(state(&it.under(Side::Both), it.who), (13, 2, 2));
}

#[test]
fn a_rest_counts_once_however_many_returns_apart_the_two_sides_enter_it() {
    let mut it = weary_vesh();
    sleep(&mut it.dm, it.who);
    it.dm = it.accepted(&[]);
    sleep(&mut it.player, it.who);
    it.player.play(hit(it.who, 6));
    assert_eq!(state(&it.accepted(&[]), it.who), (11, 0, 0));
}

fn level_up(table: &mut Table, who: CreatureId, class: &str, roll: i32) {
    table.roll(
        LevelUp { who, class: class.into(), rolls_hp: true, ..Default::default() },
        &[Total(roll)],
    );
}

#[test]
fn a_maximum_that_is_worked_out_follows_the_roll_that_the_dm_picks() {
    let mut it = Evening::of(Preset::Standard2024, "Ilsabet", |table, who| {
        let (picks, worked_out) =
            (vec![character::Pick::new("cleric-subclass", "life")], character::Total::ALL.into());
        let profile = Profile { picks, worked_out, ..table.of(who).profile.clone() };
        table.play(houserules::rules::party::roster::SaveCharacter { who: Some(who), profile });
    });
    level_up(&mut it.dm, it.who, "Cleric", 3);
    level_up(&mut it.player, it.who, "Cleric", 7);
    assert_eq!(it.rows(), ["differs Maximum HP: 33 | 29"]);
    for (side, most) in [(Side::Theirs, 33), (Side::Mine, 29)] {
        let dm = it.under(side);
        assert_eq!((dm.max_hp(it.who), dm.of(it.who).profile.picks.len()), (most, 1));
    }
}

#[test]
fn a_level_entered_with_two_rolls_is_one_level() {
    // She has 24 HP, and a Constitution modifier of +2.
    let mut it = Evening::of(Preset::Standard2024, "Ilsabet", |table, who| table.play(hit(who, 4)));
    level_up(&mut it.dm, it.who, "Cleric", 5);
    level_up(&mut it.player, it.who, "Cleric", 7);
    assert_eq!(it.rows(), ["differs Maximum HP: 33 | 31"]);
    it.player.play(hit(it.who, 6));
    for (side, most) in [(Side::Theirs, 33), (Side::Mine, 31), (Side::Both, 33)] {
        let dm = it.under(side);
        let Character { hp, profile, counters, .. } = dm.of(it.who);
        assert_eq!((*hp, profile.max_hp, profile.level()), (most - 10, most, 4));
        assert_eq!(counters, &it.dm.of(it.who).counters);
    }
}

#[test]
fn a_level_entered_in_two_classes_is_one_level() {
    let mut it = Evening::of(Preset::Standard2024, "Ilsabet", |_, _| ());
    level_up(&mut it.dm, it.who, "Cleric", 5);
    level_up(&mut it.player, it.who, "Fighter", 5);
    assert_eq!(it.rows()[0], "differs Level: Cleric 3 / Fighter 1 | Cleric 4");
    let sheet = |table: &Table| {
        let Character { profile, counters, .. } = table.of(it.who);
        let mut counters = Vec::from_iter(counters.iter().map(|it| (it.name.clone(), it.most)));
        counters.sort();
        (Vec::<Class>::clone(&profile.classes), profile.max_hp, counters)
    };
    assert_eq!(sheet(&it.under(Side::Theirs)), sheet(&it.player));
    assert_eq!(
        [Side::Mine, Side::Both].map(|side| sheet(&it.under(side))),
        [(); 2].map(|()| sheet(&it.dm))
    );
}

#[test]
fn what_both_added_under_ids_of_their_own_is_one_thing_and_stays_one() {
    let mut it = Evening::of(Preset::Consequences, "Vesh", |_, _| ());
    it.both(|table, who| {
        let sack = table.gain(who, "Sack", None);
        table.gain(who, "Bell", Some(sack));
        table.play(table.using(who, "mage-armor", &[who]));
        table.play(Doctor {
            who,
            treatment: Doctoring::Write { name: "Gout".into(), note: String::new(), days: Some(2) },
        });
    });
    let same = [
        "same Gout (injury): one | two",
        "same Level 1 slots, uses spent: 1 | 2",
        "same Sack: 1 | 2",
        "same Bell: 1 | 2",
    ];
    assert_eq!(it.rows(), same);
    let twice = it.accepted(&all_added(&it.dm, &it.parcel()));
    assert_eq!(twice.injuries(it.who), ["Gout", "Gout"]);
    assert_eq!(twice.gear(it.who).iter().filter(|it| **it == "Sack").count(), 2);

    let once = it.accepted(&[]);
    assert_eq!((once.of(it.who), &once.world.timers), (it.dm.of(it.who), &it.dm.world.timers));
    it.dm = once;
    handle(&mut it.player, it.who, "Sack", Handling::Remove(1));
    assert!(!it.accepted(&[]).gear(it.who).iter().any(|it| ["Sack", "Bell"].contains(it)));
}

#[test]
fn concentration_on_two_spells_is_for_the_dm_to_settle() {
    let mut it = Evening::of(Preset::Standard2024, "Ilsabet", |_, _| ());
    it.dm.play(it.dm.casting(it.who, "bless", 1, &[it.who]));
    it.player.play(it.player.casting(it.who, "shield-of-faith", 1, &[it.who]));
    assert_eq!(open(&it.dm, &it.parcel()), ["Concentrating on"]);
    for (side, table) in [(Side::Mine, &it.dm), (Side::Theirs, &it.player)] {
        let dm = it.under(side);
        let [mut got, mut wanted] = [&dm, table]
            .map(|table| Vec::from_iter(table.of(it.who).statuses.iter().map(|it| it.id.number())));
        got.sort();
        wanted.sort();
        assert_eq!(got, wanted);
    }
}

#[test]
fn rations_are_told_as_kept_and_stashed_and_reach_the_stash_once() {
    let mut it = Evening::of(Preset::Standard2024, "Brakka", |_, _| ());
    let rations = |table: &Table| {
        let count = |all: &[Item]| {
            all.iter().filter(|it| it.name == "Rations").map(|it| it.quantity).sum::<i32>()
        };
        (count(&table.world.characters[0].inventory.items), count(&table.world.stash.items))
    };
    let stash = |table: &mut Table, who| handle(table, who, "Rations", Handling::Stash(2));
    handle(&mut it.dm, it.who, "Rations", Handling::Remove(4));
    stash(&mut it.player, it.who);
    assert_eq!(it.rows(), ["differs Rations: 8 kept, 2 to the stash | 6 | 4 kept, 2 to the stash"]);
    assert_eq!(
        Vec::from_iter(Side::ALL.iter().map(|&side| rations(&it.under(side)))),
        [(8, 2), (6, 0), (4, 2)]
    );
    assert_eq!(it.under(Side::Both).report, ["Rations: 4.", "The stash gains Rations ×2."]);

    let mut it = Evening::of(Preset::Standard2024, "Brakka", |_, _| ());
    it.both(stash);
    assert_eq!(rations(&it.accepted(&[])), (8, 2));
}

#[test]
fn coins_are_told_by_their_worth_in_each_place() {
    let mut it = Evening::of(Preset::Standard2024, "Brakka", |table, who| {
        table.play(Transact { who, amount: Money(-1050) });
    });
    let pack = it.player.item(it.who, "Backpack");
    handle(&mut it.player, it.who, "Gold pieces", Handling::Move(3, Some(pack)));
    assert_eq!(it.rows(), ["player Coins: 1.5 gp carried and 3 gp in Backpack | 4.5 gp carried"]);
    it.both(|table, who| table.play(Transact { who, amount: Money(-20) }));
    assert_eq!(it.rows(), ["same Coins: 4.3 gp | 4.1 gp"]);
}

#[test]
fn coins_that_were_only_exchanged_are_told_by_their_metal() {
    let mut it = Evening::of(Preset::Standard2024, "Brakka", |_, _| ());
    it.player.play(SetCoins { who: it.who, places: vec![(None, vec![1, 5, 0, 0, 0])] });
    assert_eq!(it.rows(), ["player Coins: 1 pp and 5 gp | 15 gp"]);
}

#[test]
fn a_sum_is_shown_and_journaled_as_the_character_can_have_it() {
    let mut it = weary_vesh();
    it.dm.play(heal(it.who, 6));
    it.player.play(heal(it.who, 8));
    assert_eq!(it.rows(), ["differs HP: 15 | 13 | 17"]);
    assert_eq!(it.under(Side::Both).report, ["HP: 17."]);
}

#[test]
fn two_blows_that_temporary_hp_took_apart_get_through_together() {
    let mut it = Evening::of(Preset::Standard2024, "Brakka", |table, _| {
        table.world.characters[0].temporary_hp = 5
    });
    it.dm.play(hit(it.who, 3));
    it.player.play(hit(it.who, 4));
    assert_eq!(it.rows(), ["differs Temporary HP: 1 | 2 | 0, and 2 more HP lost"]);
    assert_eq!(it.under(Side::Both).of(it.who).hp, 26);
}

#[test]
fn a_death_on_one_side_and_healing_on_the_other_is_for_the_dm_to_settle() {
    let mut it = weary_vesh();
    it.dm.play(hit(it.who, 99));
    it.player.play(heal(it.who, 5));
    assert_eq!(it.rows(), ["differs HP: 12 | dead"]);
    let life = |side| {
        let dm = it.under(side);
        (dm.of(it.who).dead, dm.of(it.who).hp)
    };
    assert_eq!([Side::Theirs, Side::Mine].map(life), [(false, 12), (true, 0)]);
}

#[test]
fn a_cursed_item_that_the_player_parted_with_is_for_the_dm_to_settle() {
    let mut it = Evening::of(Preset::Standard2024, "Pim", |table, who| {
        let mut ring = Item::new("Ring", 1, Weight::ZERO);
        (ring.magic.slot, ring.magic.cursed, ring.magic.attuned) = (Some(Slot::Ring), true, true);
        table.play(AddItem { who, item: ring });
    });
    handle(&mut it.player, it.who, "Ring", Handling::Remove(1));
    assert_eq!(open(&it.dm, &it.parcel()), ["Ring"]);
    let has_it = |side| it.under(side).gear(it.who).contains(&"Ring");
    assert_eq!([Side::Theirs, Side::Mine, Side::Both].map(has_it), [false, true, true]);
}
