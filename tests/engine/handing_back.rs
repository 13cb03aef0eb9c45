//! A character that comes back from a player, when both sides have played on.

mod keeping;
mod never_guessing;

use crate::sharing::{player_of, sent_back};
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::campaign::magic::Slot;
use houserules::campaign::story::{Morality, Order};
use houserules::exchange::share::Parcel;
use houserules::exchange::share::handing::{self, HandOut, Receive, Return, TakeBack};
use houserules::exchange::share::merge::{Choice, Kind, Merged, Side};
use houserules::rules::gear::handling::{AddItem, AddWare, Handle, Handling};
use houserules::rules::gear::money::Transact;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::stress::{STRESS, Stress, Stressor};
use houserules::rules::health::{dying, injury_tables};
use houserules::rules::party::advancement::{Learn, LevelUp};
use houserules::rules::party::roster::SaveCharacter;
use houserules::rules::story::alignment::Declare;
use houserules::rules::story::goals::SetGoal;
use houserules::rules::story::renown::{self, ChangeRenown};
use houserules::text::keyed::Keyed;

pub fn merged(dm: &Table, parcel: &Parcel, choices: &[Choice]) -> Box<Merged> {
    let Return::Known(merged) = Return::of(&dm.world, parcel, choices) else { panic!("not known") };
    merged
}

pub fn open(dm: &Table, parcel: &Parcel) -> Vec<String> {
    merged(dm, parcel, &[]).open().map(|it| it.label.clone()).collect()
}

/// Such as "differs HP: 24 | 26 | 20".
pub fn rows(dm: &Table, parcel: &Parcel) -> Vec<String> {
    let differences = merged(dm, parcel, &[]).differences.into_iter();
    differences
        .map(|it| {
            let options = Vec::from_iter(it.options.into_iter().map(|(_, words)| words));
            format!("{} {}: {}", it.kind.key(), it.label, options.join(" | "))
        })
        .collect()
}

pub fn settled(parcel: Parcel, side: Side) -> TakeBack {
    TakeBack { parcel, choices: vec![Choice::All(side)] }
}

/// Adds up what differs, and counts twice what is the same.
pub fn all_added(dm: &Table, parcel: &Parcel) -> Vec<Choice> {
    let differences = merged(dm, parcel, &[Choice::All(Side::Both)]).differences.into_iter();
    let same = differences.filter(|it| it.kind == Kind::Same);
    same.map(|it| Choice::One(it.key, Side::Both)).chain([Choice::All(Side::Both)]).collect()
}

/// The DM turns down all that the player changed.
fn turned_down(dm: &Table, parcel: Parcel) -> TakeBack {
    let differences = merged(dm, &parcel, &[]).differences;
    TakeBack {
        parcel,
        choices: differences.iter().map(|it| Choice::One(it.key, Side::Mine)).collect(),
    }
}

/// Hands out a character with 30 HP as `prepare` leaves them, plays on both sides, and adds it all up.
fn after(
    prepare: impl FnOnce(&mut Table, CreatureId),
    on_dm: impl FnOnce(&mut Table, CreatureId),
    on_player: impl FnOnce(&mut Table, CreatureId),
) -> (Table, CreatureId) {
    let mut dm = Table::under(Preset::Consequences);
    let who = dm.seat(|it| it.max_hp = 30);
    prepare(&mut dm, who);
    let mut player = player_of(&mut dm, who);
    on_dm(&mut dm, who);
    on_player(&mut player, who);
    let parcel = sent_back(&player, who, 1);
    dm.play(TakeBack { parcel: parcel.clone(), choices: all_added(&dm, &parcel) });
    (dm, who)
}

fn handle(table: &mut Table, who: CreatureId, name: &str, handling: Handling) {
    table.play(Handle { who, item: table.item(who, name), handling });
}

fn rename(table: &mut Table, who: CreatureId, old: &str, new: &str) {
    let item = table.of(who).inventory.item(table.item(who, old)).unwrap().clone();
    handle(table, who, old, Handling::Edit(Item { name: new.into(), ..item }.into()));
}

fn edit(table: &mut Table, who: CreatureId, change: impl FnOnce(&mut Profile)) {
    let mut profile = table.of(who).profile.clone();
    change(&mut profile);
    table.play(SaveCharacter { who: Some(who), profile });
}

fn counted(table: &Table, who: CreatureId) -> Vec<String> {
    let mut all: Vec<String> = table.of(who).inventory.items.iter().map(Item::counted).collect();
    all.sort();
    all
}

#[test]
fn changes_on_both_sides_are_settled_field_by_field() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    dm.gain(who, "Dagger", None);
    player.play(hit(who, 6));
    player.gain(who, "Torch", None);
    let parcel = sent_back(&player, who, 1);
    assert_eq!(rows(&dm, &parcel), ["differs HP: 24 | 26 | 20", "player Torch: 1 | none"]);
    assert_eq!(
        dm.refusal(TakeBack { parcel: parcel.clone(), choices: vec![] }),
        "Settle “HP” first."
    );
    for (side, hp) in [(Side::Mine, 26), (Side::Theirs, 24), (Side::Both, 20)] {
        let mut dm = dm.clone();
        dm.play(settled(parcel.clone(), side));
        assert_eq!((dm.of(who).hp, counted(&dm, who)), (hp, vec!["Dagger".into(), "Torch".into()]));
    }
}

#[test]
fn accepting_twice_changes_nothing_and_a_later_code_counts_only_what_is_new() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    player.play(hit(who, 6));
    let first = sent_back(&player, who, 1);
    dm.play(settled(first.clone(), Side::Both));
    assert!(dm.refusal(TakeBack { parcel: first.clone(), choices: vec![] }).contains("already in"));
    player.play(hit(who, 1));
    dm.play(settled(sent_back(&player, who, 2), Side::Both));
    assert_eq!(dm.of(who).hp, 30 - 4 - 6 - 1);
    assert!(dm.refusal(TakeBack { parcel: first, choices: vec![] }).contains("already in"));
}

#[test]
fn a_players_own_character_joins_once() {
    let (mut dm, mut player) = (hard_roads(), Table::under(Preset::Everything));
    let who = player.anyone();
    player.play(Receive { parcel: Parcel::read(&Parcel::of_rules(&dm.world).code()).unwrap() });
    assert_eq!(player.world.rulebook, dm.world.rulebook);
    dm.play(TakeBack { parcel: sent_back(&player, who, 1), choices: vec![] });
    dm.play(TakeBack { parcel: sent_back(&player, who, 2), choices: vec![] });
    assert_eq!((dm.world.characters.len(), &dm.of(who).profile), (1, &player.of(who).profile));
}

#[test]
fn an_item_that_the_dm_took_away_stays_gone_though_the_player_moved_it() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    let pack = dm.gain(who, "Backpack", None);
    dm.gain(who, "Dagger", None);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items.pop();
    player.world.characters[0].inventory_mut().items[1].inside = Some(pack);
    dm.play(TakeBack { parcel: sent_back(&player, who, 1), choices: vec![] });
    assert_eq!(dm.gear(who), ["Backpack"]);
}

#[test]
fn damage_from_both_sides_stops_at_0_hp() {
    let mut dm = Table::under(Preset::Standard2014);
    let who = dm.seat(|it| it.max_hp = 28);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 5));
    player.play(hit(who, 28));
    dm.play(settled(sent_back(&player, who, 1), Side::Both));
    assert_eq!(dm.of(who).hp, 0);
}

#[test]
fn gold_and_goals_from_both_sides_add_up() {
    let mut dm = Table::under(Preset::Everything);
    let who = dm.anyone();
    dm.fund(who, 10);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items[0].quantity = 110;
    player.world.characters[0].inventory_mut().items.clear();
    dm.play(SetGoal { who, text: "Pay the guild".into(), long_term: false });
    player.play(SetGoal { who, text: "Go home".into(), long_term: true });
    dm.play(settled(sent_back(&player, who, 1), Side::Both));
    assert_eq!((dm.purse(who).as_str(), dm.of(who).story.goals.len()), ("100 gp", 2));
}

#[test]
fn a_return_that_seems_old_can_be_compared_afresh() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(TakeBack { parcel: sent_back(&player, who, 9), choices: vec![] });
    player.play(hit(who, 6));
    let parcel = handing::afresh(&sent_back(&player, who, 2));
    dm.play(settled(parcel, Side::Theirs));
    assert_eq!(dm.of(who).hp, 24);
}

#[test]
fn what_one_side_moved_and_the_other_spent_is_neither_made_nor_lost() {
    let stock = |table: &mut Table, who| {
        let (ware, pack) = (catalog::find("Torch").unwrap(), table.gain(who, "Backpack", None));
        table.play(AddWare { who, ware, quantity: 10, inside: None, paying: false });
        table.fund(who, 15);
        // Stacks for the moved ones to join.
        table.gain(who, "Torch", Some(pack));
        handle(table, who, "Gold pieces", Handling::Move(1, Some(pack)));
    };
    let loose = |table: &Table, who, name: &str| {
        table.of(who).inventory.contents(None).find(|it| it.name == name).unwrap().clone()
    };
    let spend = |table: &mut Table, who| {
        table.play(Transact { who, amount: Money::gold(-5) });
        table.play(Handle {
            who,
            item: loose(table, who, "Torch").id,
            handling: Handling::Remove(1),
        });
    };
    let pack_up = |table: &mut Table, who| {
        for Item { id, quantity, .. } in
            ["Torch", "Gold pieces"].map(|name| loose(table, who, name))
        {
            table.play(Handle {
                who,
                item: id,
                handling: Handling::Move(quantity, Some(table.item(who, "Backpack"))),
            });
        }
    };
    let (dm, who) = after(stock, spend, pack_up);
    assert_eq!(counted(&dm, who), ["Backpack", "Gold pieces ×10", "Torch ×10"]);
}

#[test]
fn a_sword_that_was_renamed_here_and_moved_there_is_one_sword() {
    let (dm, who) = after(
        |table, who| {
            ["Backpack", "Longsword"].into_iter().for_each(|name| _ = table.gain(who, name, None))
        },
        |table, who| rename(table, who, "Longsword", "Dawn"),
        |table, who| {
            handle(table, who, "Longsword", Handling::Move(1, Some(table.item(who, "Backpack"))))
        },
    );
    let inside: Vec<_> = dm.of(who).inventory.contents(Some(dm.item(who, "Backpack"))).collect();
    assert_eq!((dm.gear(who).len(), &*inside[0].name, &*inside[0].ware), (2, "Dawn", "longsword"));
}

#[test]
fn a_curse_stays_on_a_ring_that_is_split_off_and_renamed() {
    let mut rings = Item::new("Ring", 2, Weight::ZERO);
    (rings.magic.slot, rings.magic.cursed) = (Some(Slot::Ring), true);
    let (dm, who) = after(
        |table, who| table.play(AddItem { who, item: rings }),
        |_, _| (),
        |table, who| {
            handle(table, who, "Ring", Handling::Drop(1));
            rename(table, who, "Ring", "Precious");
        },
    );
    assert_eq!(counted(&dm, who), ["Precious", "Ring"]);
    assert!(dm.of(who).inventory.items.iter().all(|ring| ring.magic.cursed));
}

#[test]
fn money_merges_by_value_and_what_both_spent_is_named() {
    let spend = |copper: i64| {
        move |table: &mut Table, who| table.play(Transact { who, amount: Money(-copper) })
    };
    let (dm, who) = after(|table, who| table.fund(who, 15), spend(50), spend(20));
    assert_eq!(dm.purse(who), "14.3 gp");
    let (dm, who) = after(|table, who| table.fund(who, 15), spend(1000), spend(800));
    assert!(dm.purse(who) == "0 gp" && dm.has_said("Coins: 3 gp went on both sides at once."));
}

#[test]
fn the_same_change_on_both_sides_can_be_counted_twice() {
    let play = |table: &mut Table, who| {
        table.play(hit(who, 5));
        table.play(Stress { who, stressor: Stressor::Grief });
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by: 2 });
        table.play(SetCondition { who, condition: Condition::Prone, present: true });
    };
    let found = |table: &mut Table, who| {
        table.play(guild("Guild", &[]));
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by: 1 });
    };
    let (dm, who) = after(found, play, play);
    let (hero, guild) = (dm.of(who), renown::with(&dm.world.records[0]));
    assert_eq!(
        (hero.hp, STRESS.of(hero), guild.of(hero), hero.conditions()),
        (20, 2, 5, vec![Condition::Prone])
    );
}

#[test]
fn healing_a_spent_hit_die_a_level_and_two_scores_are_all_kept() {
    let (dm, who) = after(
        |table, who| table.play(hit(who, 5)),
        |table, who| {
            table.play(heal(who, 5));
            edit(table, who, |it| (it.classes[0].dice_spent, it.scores[0]) = (1, 12));
        },
        |table, who| {
            table.play(LevelUp { who, class: "Adventurer".into(), rolls_hp: false });
            edit(table, who, |it| it.scores[1] = 14);
        },
    );
    let Character { hp, profile, .. } = dm.of(who);
    assert_eq!((*hp, profile.max_hp, &profile.scores[..2]), (35, 35, &[12, 14][..]));
    assert_eq!((profile.level(), profile.classes[0].dice_spent), (2, 1));
}

#[test]
fn a_level_that_both_entered_is_gained_once() {
    let level = |table: &mut Table, who| {
        table.play(LevelUp { who, class: "Adventurer".into(), rolls_hp: false })
    };
    let (dm, who) = after(|_, _| (), level, level);
    assert_eq!((dm.of(who).profile.level(), dm.of(who).hp, dm.max_hp(who)), (2, 35, 35));
}

#[test]
fn the_result_goes_through_the_rules() {
    let blow = |table: &mut Table, who| table.play(hit(who, 20));
    let (dm, who) = after(|_, _| (), blow, blow);
    assert!(dying::is_dying(&dm.world, dm.of(who)) && dying::SAVE.is_set(&dm.world, who));
    assert!(
        dm.has_said("is unconscious and dying") && dm.of(who).conditions() == [Condition::Prone]
    );

    let (dm, who) =
        after(blow, |table, who| table.play(hit(who, 99)), |table, who| table.play(heal(who, 15)));
    assert_eq!((dm.of(who).dead, dm.of(who).hp), (true, 0));

    let wear = |name| {
        move |table: &mut Table, who| {
            table.gain(who, name, None);
            handle(table, who, name, Handling::Wear);
        }
    };
    let (dm, who) = after(|_, _| (), wear("Chain Mail"), wear("Leather Armor"));
    let worn: Vec<_> =
        dm.of(who).inventory.items.iter().filter(|it| it.worn).map(|it| &it.name).collect();
    assert_eq!(worn, ["Chain Mail"]);
}

#[test]
fn two_injuries_suffered_apart_both_run_their_course() {
    let write = |name: &'static str, days| {
        move |table: &mut Table, who| {
            table.play(Doctor {
                who,
                treatment: Doctoring::Write {
                    name: name.into(),
                    note: String::new(),
                    days: Some(days),
                },
            })
        }
    };
    let (mut dm, who) = after(|_, _| (), write("Fever", 2), write("Gout", 4));
    dm.play(skip(Seconds::DAY * 3));
    assert_eq!(dm.injuries(who), ["Gout"]);
    dm.play(skip(Seconds::DAY));
    assert!(dm.injuries(who).is_empty());
}

#[test]
fn an_injury_that_the_dm_turns_down_takes_its_timers_along() {
    let mut dm = Table::under(Preset::Broken);
    let who = dm.anyone();
    let mut player = player_of(&mut dm, who);
    player.roll(
        Doctor {
            who,
            treatment: Doctoring::Impose(injury_tables::kind("critical-fouled-wound").unwrap()),
        },
        &[Total(9)],
    );
    let parcel = sent_back(&player, who, 1);
    for (command, timers) in
        [(turned_down(&dm, parcel.clone()), 0), (TakeBack { parcel, choices: vec![] }, 2)]
    {
        let mut dm = dm.clone();
        dm.play(command);
        assert_eq!(dm.world.timers.iter().filter(|it| it.about != PartId::NONE).count(), timers);
    }
}

#[test]
fn an_alignment_that_the_player_declared_starts_in_the_middle_of_its_band() {
    let (dm, who) = after(
        |_, _| (),
        |_, _| (),
        |table, who| table.play(Declare { who, order: Order::Lawful, morality: Morality::Good }),
    );
    assert_eq!(dm.marker(who), 13);
}

#[test]
fn what_a_player_stashes_reaches_the_stash_once() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    dm.gain(who, "Dagger", None);
    let mut player = player_of(&mut dm, who);
    handle(&mut player, who, "Dagger", Handling::Stash(1));
    assert_eq!(player.load(who).carried, Weight::ZERO);
    (1..3).for_each(|serial| {
        dm.play(TakeBack { parcel: sent_back(&player, who, serial), choices: vec![] })
    });
    assert_eq!((dm.gear(who).len(), dm.world.stash.items[0].counted().as_str()), (0, "Dagger"));
}

#[test]
fn the_return_of_a_handout_that_was_undone_is_not_taken_for_a_later_one() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let before = dm.world.clone();
    let player = player_of(&mut dm, who);
    dm.world = before;
    dm.play(hit(who, 9));
    dm.play(HandOut { who });
    let parcel = sent_back(&player, who, 1);
    assert!(!merged(&dm, &parcel, &[]).knows_handout);
    assert_eq!(
        (rows(&dm, &parcel), open(&dm, &parcel).len()),
        (vec!["differs HP: 30 | 21".into()], 1)
    );
}

#[test]
fn differences_are_put_in_the_tables_own_words() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    ["Backpack", "Dagger"].into_iter().for_each(|name| _ = dm.gain(who, name, None));
    let mut player = player_of(&mut dm, who);
    let pack = player.item(who, "Backpack");
    handle(&mut player, who, "Dagger", Handling::Move(1, Some(pack)));
    edit(&mut player, who, |it| it.scores[2] = 12);
    player.play(houserules::rules::gear::handling::SetUnlisted { who, weight: lb(3) });
    player.play(Learn { who, spell: "cure-wounds".into(), knows: true });
    player.play(SetGoal { who, text: "Go home".into(), long_term: true });
    assert_eq!(
        rows(&dm, &sent_back(&player, who, 1)),
        [
            "player Unlisted gear: 3 lb | 0 lb",
            "player Constitution: 12 | 10",
            "player Cure Wounds (spell): added | not added",
            "player Go home (goal): added | not added",
            "player Dagger: in Backpack | carried"
        ]
    );
}
