use crate::arena::*;
use crate::table::*;
use houserules::campaign::fight::Fight;
use houserules::campaign::journal::Marker;
use houserules::content::bestiary::improvised;
use houserules::engine::Days;
use houserules::engine::durations::Until;
use houserules::rules::combat::own_monsters::KeepMonster;
use houserules::rules::combat::prepared::{RunPrepared, SaveForLater};
use houserules::rules::health::afflictions::{Afflict, SetCondition};
use houserules::rules::party::prep::{NextTable, Note};
use houserules::rules::time::clock::Advance;

#[test]
fn the_next_table_finds_the_notes_and_a_healed_party() {
    let mut table = hard_roads();
    let who = table.seat(|it| it.max_hp = 30);
    table.gain(who, "Dagger", None);
    table.play(Note::Campaign("Start at the inn".into()));
    table.play(skip(Seconds::MINUTE));
    table.play(hit(who, 5));
    table.play(Marker::Session);
    table.world.characters[0].magic.copied_spells.push("Fly".into());
    table.play(NextTable { keeps_characters: true });
    assert_eq!(table.of(who).magic.copied_spells, ["Fly"]);
    assert_eq!(table.world.markers, [0; 3]);
    assert_eq!((table.of(who).hp, table.gear(who)), (30, vec!["Dagger"]));
    assert_eq!(table.world.now, Time::FIRST_MORNING);
    table.play(NextTable { keeps_characters: false });
    assert_eq!((table.world.characters.len(), &*table.world.dm_notes), (0, "Start at the inn"));
}

fn prepare(table: &mut Table, name: &str, monster: Character) {
    table.play(several(monster, 1));
    table.scene(|scene| {
        (scene.notes, scene.lair) = (format!("{name} notes"), format!("{name} lair"))
    });
    table.play(SaveForLater { name: name.into() });
}

fn own(table: &Table) -> Vec<(&str, i32)> {
    table.world.own_monsters.iter().map(|it| (it.name(), it.hp)).collect()
}

#[test]
fn a_fight_saved_for_later_keeps_each_monsters_wounds_and_conditions() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(several(standard("Wolf"), 2));
    let who = table.fight().monsters[1].id;
    table.play(hit(who, 4));
    table.play(SetCondition { who, condition: Condition::Asleep, present: true });
    table.play(SaveForLater { name: "Den".into() });
    table.play(RunPrepared { id: table.prepared("Den") });
    let wolves: Vec<_> =
        table.fight().monsters.iter().map(|it| (it.hp, it.conditions().len())).collect();
    assert_eq!((wolves, table.order()), (vec![(11, 0), (7, 1)], vec!["Wolf ×2".into()]));
}

#[test]
fn a_condition_keeps_the_time_it_had_left_while_its_monster_is_put_away() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(several(standard("Wolf"), 1));
    let (who, until) = (vec![table.fight().monsters[0].id], Until::Passed(Seconds::MINUTE * 10));
    table.play(Afflict { who, conditions: vec![Condition::Asleep.into()], until, save: None });
    table.play(Advance { span: Seconds::MINUTE * 4, days: Days::Rested });
    table.play(SaveForLater { name: "Den".into() });
    table.play(Advance { span: Seconds::HOUR, days: Days::Rested });
    table.play(RunPrepared { id: table.prepared("Den") });
    table.play(Advance { span: Seconds::MINUTE * 5, days: Days::Rested });
    assert_eq!(table.fight().monsters[0].conditions(), [Condition::Asleep]);
    table.play(Advance { span: Seconds::MINUTE, days: Days::Rested });
    assert_eq!(table.fight().monsters[0].conditions(), []);
}

#[test]
fn running_a_prepared_fight_asks_what_becomes_of_the_one_on_the_table() {
    let mut table = Table::under(Preset::Standard2024);
    prepare(&mut table, "Cave", standard("Ogre"));
    prepare(&mut table, "Den", standard("Wolf"));
    table.play(RunPrepared { id: table.prepared("Cave") });
    let expected = [
        (&["Ogre"][..], "Cave notes", "Cave lair"),
        (&["Wolf"], "Den notes", "Den lair"),
        (&["Ogre", "Wolf"], "Cave notes\nDen notes", "Cave lair\nDen lair"),
    ];
    for (option, expected) in expected.into_iter().enumerate() {
        let mut table = table.clone();
        table.roll(RunPrepared { id: table.prepared("Den") }, &[Answer::Option(option)]);
        let Fight { monsters, scene, .. } = table.fight();
        let names: Vec<&str> = monsters.iter().map(Character::name).collect();
        assert_eq!((&names[..], &*scene.notes, &*scene.lair), expected);
    }
}

#[test]
fn a_new_own_monster_replaces_its_namesake_only_if_told_to_and_renaming_leaves_one() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(KeepMonster { monster: improvised("Grue", 10) });
    let mut replaced = table.clone();
    replaced.roll(KeepMonster { monster: improvised("grue", 20) }, &[YES]);
    assert_eq!((own(&replaced), replaced.world.removed.len()), (vec![("grue", 20)], 1));
    table.roll(KeepMonster { monster: improvised("Grue", 20) }, &[NO]);
    assert_eq!(own(&table), [("Grue", 10), ("Grue (2)", 20)]);
    let mut renamed = table.world.own_monsters[0].clone();
    renamed.profile.name = "Grue 3".into();
    table.play(KeepMonster { monster: renamed });
    assert_eq!(own(&table), [("Grue 3", 10), ("Grue (2)", 20)]);
}

#[test]
fn a_prepared_fight_follows_an_own_monsters_edits() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(KeepMonster { monster: improvised("Grue", 10) });
    let mut grue = table.world.own_monsters[0].clone();
    prepare(&mut table, "Cellar", grue.clone());
    (grue.profile.name, grue.profile.max_hp, grue.profile.armor_class) = ("Lurker".into(), 40, 17);
    table.play(KeepMonster { monster: grue });
    table.play(RunPrepared { id: table.prepared("Cellar") });
    let monster = &table.fight().monsters[0];
    assert_eq!((monster.name(), monster.hp, monster.profile.armor_class), ("Lurker", 40, 17));
}
