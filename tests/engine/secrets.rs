//! What the DM keeps from the handout, the recap and a player's phone.

use crate::arena::*;
use crate::table::*;
use houserules::exchange::share::handing::Receive;
use houserules::exchange::share::{Parcel, Purpose};
use houserules::game::language::{ActionKind, RollTable};
use houserules::game::language::{OwnRule, Trigger};
use houserules::rules::combat::lore::{self, RecallLore};
use houserules::rules::combat::monsters::EditMonster;
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::gear::handling::{AddItem, Handle, Handling};
use houserules::rules::handout::Handout;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::dying::DeathSave;
use houserules::rules::health::lingering::RARE_TABLE;
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::magic::attunement::{Attunement, Bond};
use houserules::rules::own::Press;
use houserules::rules::own::editing::{SaveOwnRule, SaveTable};
use houserules::rules::party::advancement::UseCounter;
use houserules::rules::party::roster::SetState;
use houserules::rules::reference::{self, Article};
use houserules::rules::story::renown::{self, ChangeRenown};
use houserules::rules::tables::RARE_INJURY;

fn phone_of(dm: &Table, who: CreatureId) -> Table {
    let code = Parcel::of(&dm.world, dm.of(who), Purpose::ToPlayer).code();
    let mut phone = Table::under(Preset::Everything);
    phone.play(Receive { parcel: Parcel::read(&code).unwrap() });
    phone
}

#[test]
fn a_reminder_is_for_the_dm_alone_wherever_it_is_written() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    let actions = vec![
        action(ActionKind::Remind, "The duke is a vampire", ""),
        action(ActionKind::Damage, "", "1"),
    ];
    let (mut omens, mut injuries) =
        (RollTable { name: "Omens".into(), ..RollTable::default() }, RARE_TABLE.rolls());
    omens.extend_to(6, "A chill", actions.clone());
    injuries.rows[0].actions = actions.clone();
    let triggers = vec![Trigger { subject: "Dine".into(), actions, ..Trigger::default() }];
    table.play(SaveOwnRule {
        rule: OwnRule { name: "Court".into(), triggers, tables: vec![omens], ..OwnRule::default() },
    });
    table.play(SaveTable { built_in: &RARE_INJURY, table: Some(injuries) });
    table.play(Press { creatures: vec![who], label: "Dine".into() });
    let own: String = reference::articles(&table.world).iter().map(Article::text).collect();
    assert!(table.has_said("vampire") && own.matches("vampire").count() == 3);
    let seen = [
        table.recap.clone(),
        Handout::of(&table.world, true).markdown(),
        format!("{:?}", Parcel::of_rules(&table.world)),
        format!("{:?}", phone_of(&table, who).world),
    ];
    for text in seen {
        assert!(text.contains("Dine") && !text.contains("vampire"), "{text}");
    }
}

#[test]
fn lore_never_names_a_renamed_monster() {
    for total in [1, 30] {
        let mut table = Table::under(Preset::Consequences);
        let (who, monster) = (table.anyone(), table.summon("Werewolf"));
        let mut edited = table.of(monster).clone();
        edited.profile.name = "Miller".into();
        table.play(EditMonster { edited, whole_kind: false });
        table.roll(RecallLore { who, monster, adjustment: 0 }, &[Total(total)]);
        assert_eq!(table.title, "Hero 1 recalls lore of the Miller");
        let traits = table.of(monster).monster.as_ref().unwrap();
        let card = lore::card(
            &table.world,
            table.of(monster),
            traits,
            lore::known(table.of(who), traits).unwrap(),
        );
        let seen = format!(
            "{card:?} {} {:?} {:?}",
            table.recap,
            table.order(),
            phone_of(&table, who).world
        );
        assert!(!seen.to_lowercase().contains("werewolf"), "{seen}");
    }
}

#[test]
fn a_monsters_hp_and_recharges_stay_out_of_the_recap() {
    let mut table = Table::under(Preset::Standard2024);
    let (_, who) = (table.anyone(), table.summon("Adult Red Dragon"));
    table.begin();
    let is_unread = |table: &Table, words| table.has_said(words) && !table.recap.contains(words);
    table.play(hit(who, 300));
    assert!(is_unread(&table, "of 256 HP"));
    table.play(SetState { who, hp: 77, temporary_hp: 0, exhaustion: 0, xp: 0, dead: false });
    assert!(is_unread(&table, "77 HP"));
    table.play(ChangeHp { who, amount: flat(5), change: HpChange::Temporary });
    assert!(is_unread(&table, "has 5 temporary HP"));
    table.play(UseCounter { who, counter: CounterId::of("Legendary Resistance"), by: 1 });
    assert!(is_unread(&table, "2 left"));
    table.play(UseCounter { who, counter: CounterId::of("Fire Breath"), by: 1 });
    table.roll(NextTurn, &[Total(6)]);
    assert!(is_unread(&table, "Fire Breath"));
}

#[test]
fn a_player_sees_their_renown_and_rank_but_no_other_faction_or_higher_rank() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    for (name, by) in [("Guild", 4), ("Cult", -1)] {
        let mut faction = guild(name, &[(3, "Agent"), (10, "Master")]);
        faction.record.id = RecordId::of(name);
        table.play(faction);
        assert!(!table.recap.contains(name));
        table.play(ChangeRenown { who: vec![who], faction: RecordId::of(name), by });
    }
    let phone = phone_of(&table, who);
    let known = [renown::faction(RecordId::of("Guild"), "Guild", &vec![(3, "Agent".into())])];
    assert_eq!(
        (&phone.world.records[..], renown::with(&known[0]).of(phone.of(who))),
        (&known[..], 4)
    );
}

#[test]
fn setting_up_an_ambush_stays_out_of_the_recap_until_someone_strikes() {
    let mut table = Table::under(Preset::Standard2024);
    let (hero, who, spare) = (table.anyone(), table.summon("Ogre"), table.summon("Ogre"));
    table.play(SetCondition { who, condition: Condition::Invisible, present: true });
    let mut recap = table.recap.clone();
    table.play(hit(who, 5));
    recap += &table.recap;
    table.play(LeaveFight { who: spare });
    assert!(!(recap + &table.recap).contains("Ogre"));
    table.roll(strike(hero, who, "1"), &[Passed(true)]);
    assert!(table.recap.contains("Hero 1 hits Ogre"));
}

#[test]
fn cursing_an_item_shows_neither_in_the_recap_nor_on_the_phone() {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    let item = table.gain(who, "Dagger", None);
    let before = phone_of(&table, who).world;
    let mut cursed = table.of(who).inventory.items[0].clone();
    cursed.magic.cursed = true;
    table.play(Handle { who, item, handling: Handling::Edit(cursed.into()) });
    assert!(table.title.contains("Dagger") && !table.recap.contains("Dagger"));
    assert_eq!(phone_of(&table, who).world, before);
}

#[test]
fn the_recap_gives_no_ac_dc_or_roll_of_a_monsters() {
    let mut table = Table::under(Preset::Standard2014);
    let (who, wolf) = (table.anyone(), table.conjure("Wolf"));
    table.begin();
    let first = table.journal.len();
    table.roll(strike(who, wolf, "1"), &[Total(12)]);
    table.roll(table.swing(wolf, "Bite", who), &[Total(17), Total(5), Total(14)]);
    let lines: Vec<String> =
        table.recap_from(first).lines().skip(4).map(|it| it.trim().into()).collect();
    let expected = [
        "- **Hero 1 misses Wolf**",
        "- Hero 1: Blade at Wolf: 12 misses.",
        "- **Wolf hits Hero 1 for 5**",
        "- Hero 1 takes 5 piercing damage (now 5 of 10 HP).",
        "- Hero 1: Strength save (Bite): 14 passes.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn an_attack_roll_from_an_earlier_release_stays_out_of_the_recap() {
    let text = "Pim: Dagger at Ogre: 12 hits AC 11 (d20 [7], +5 Dagger).".into();
    let lines = vec![journal::Line { text, audience: Audience::Everyone, public: None }];
    let old =
        [journal::Entry { lines, ..journal::Entry::new(Time::FIRST_MORNING, "Pim hits Ogre") }];
    assert_eq!(view_for(Seat::Public, &blank()).journal(&old, &old)[0].lines, []);
}

/// Gives them a standard item, renames it, and attunes them to it if it takes that.
fn disguised(table: &mut Table, who: CreatureId, key: &str) -> String {
    let standard = library().item(key).unwrap();
    table.play(AddItem { who, item: standard.item(standard.bases().first().copied()) });
    let mut item = table.of(who).inventory.items.last().unwrap().clone();
    (item.name, item.magic.attuned) = ("Fine old thing".into(), item.magic.slot.is_some());
    table.play(Handle { who, item: item.id, handling: Handling::Edit(item.into()) });
    standard.activity.name.clone()
}

#[test]
fn an_item_that_passes_for_another_gives_nothing_away() {
    let all: Vec<_> =
        library().items().iter().filter(|it| it.cursed || !it.seems.is_empty()).collect();
    assert_eq!(all.len(), 7);
    for standard in all {
        let mut table = Table::under(Preset::Standard2024);
        let who = table.seat(|it| it.max_hp = 30);
        let name = disguised(&mut table, who, &standard.activity.key);
        table.trace(&hit(who, 1), "pass");
        let phone = phone_of(&table, who);
        let powers = &phone.world.magic_item(&phone.of(who).inventory.items[0]).unwrap().activity;
        let seen = format!("{:?} {powers:?} {}", phone.world, table.recap_from(0)).to_lowercase();
        for words in [&name.to_lowercase(), &standard.activity.key, "cursed: true", "curse "] {
            assert!(!seen.contains(words), "{words} in {seen}");
        }
        assert!(
            seen.contains("fine old thing") && phone.max_hp(who) == table.max_hp(who),
            "{name}"
        );
    }
}

#[test]
fn a_curse_reaches_the_phone_once_its_bearer_has_found_it_out() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    disguised(&mut table, who, "berserker-axe");
    table.play(Attunement { who, id: table.item(who, "Fine old thing"), bond: Bond::Shed });
    let magic = phone_of(&table, who).of(who).inventory.items[0].magic.clone();
    assert_eq!((magic.cursed, &*magic.key), (true, "berserker-axe"));
}

#[test]
fn the_display_goes_by_a_monsters_name_and_not_by_what_it_is() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.summon("Wight");
    table.begin();
    for (name, emblem) in
        [("Wight 2", "undead"), ("Pale Butler", "stranger"), ("Commoner", "humanoid")]
    {
        let mut edited = table.of(who).clone();
        edited.profile.name = name.into();
        table.play(EditMonster { edited, whole_kind: false });
        let fight = view_for(Seat::Public, &table.world).table().fight.unwrap();
        assert_eq!(fight.order[0].living[0].emblem, emblem);
    }
}

#[test]
fn what_secret_death_saves_brought_is_told_as_they_get_up() {
    let (mut table, who) = crate::gallery::playing("draining-failures");
    table.set("secret-saves", 1);
    table.play(hit(who, 40));
    table.roll(DeathSave { who }, &[Total(2)]);
    let shown = |table: &Table| format!("{:?}", view_for(Seat::Public, &table.world).table());
    assert!(table.of(who).exhaustion == 1 && !shown(&table).contains("Exhaustion"));
    table.play(heal(who, 3));
    assert!(
        table.recap.contains("Hero 1 turns out to have exhaustion 1.")
            && shown(&table).contains("Exhaustion 1")
    );
}

#[test]
fn a_cursed_item_that_was_never_renamed_goes_out_and_comes_back_under_another_name() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, item) = (table.anyone(), library().item("berserker-axe").unwrap().item(None));
    let name = item.name.clone();
    table.play(houserules::rules::gear::handling::AddItem { who, item });
    assert!(!table.recap_from(0).contains("Berserker"), "{}", table.recap_from(0));
    let player = crate::sharing::player_of(&mut table, who);
    assert!(player.of(who).inventory.items[0].name.starts_with("Magic axe"));
    let back = crate::sharing::sent_back(&player, who, 1);
    table.play(houserules::exchange::share::handing::TakeBack { parcel: back, choices: vec![] });
    assert_eq!(table.of(who).inventory.items[0].name, name);
}

#[test]
fn a_cursed_item_that_a_player_adds_reaches_the_dm_as_what_it_is() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, item) = (table.anyone(), library().item("berserker-axe").unwrap().item(None));
    let mut player = crate::sharing::player_of(&mut table, who);
    player.play(houserules::rules::gear::handling::AddItem { who, item: item.clone() });
    for mut dm in [table, Table::under(Preset::Standard2024)] {
        let back = crate::sharing::sent_back(&player, who, 1);
        dm.play(houserules::exchange::share::handing::TakeBack { parcel: back, choices: vec![] });
        let it = &dm.of(who).inventory.items[0];
        assert_eq!((&it.name, &it.magic), (&item.name, &item.magic));
    }
}
