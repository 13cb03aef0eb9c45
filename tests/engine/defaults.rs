//! What the app does when it is told nothing more must do no harm.

mod money;
mod naming;
mod typing;

use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::magic::Scroll;
use houserules::game::language::{ActionKind, Aim, When};
use houserules::rules::magic::scrolls::{self, Reading};
use houserules::rules::own::editing::usual_aim;
use houserules::rules::party::basics::Basics;
use houserules::rules::party::basics::SaveBasics;

fn entered(armor: &str, load: i32) -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    let basics =
        Basics { name: "Ann".into(), armor: armor.into(), load: lb(load), ..Basics::blank() };
    table.play(SaveBasics { rows: vec![basics] });
    let who = table.world.characters[0].id;
    (table, who)
}

fn correct(table: &mut Table, who: CreatureId, armor: &str) {
    let basics = Basics { armor: armor.into(), ..Basics::of(&table.world, table.of(who)) };
    table.play(SaveBasics { rows: vec![basics] });
}

#[test]
fn corrected_armor_takes_the_place_of_the_wrong_suit_and_its_weight() {
    let (mut table, who) = entered("Plate Armor", 0);
    correct(&mut table, who, "Leather Armor");
    assert_eq!((table.gear(who), table.load(who).carried), (vec!["Leather Armor"], lb(10)));
    correct(&mut table, who, "");
    assert_eq!((table.gear(who), table.load(who).carried), (vec![], lb(0)));

    let (mut table, who) = entered("Plate Armor", 100);
    correct(&mut table, who, "Leather Armor");
    assert_eq!(table.load(who).carried, lb(100), "a load that was called out stands");
}

#[test]
fn the_armor_and_the_load_can_be_corrected_together() {
    let (mut table, who) = entered("Plate Armor", 0);
    let old = Basics::of(&table.world, table.of(who));
    table.play(SaveBasics {
        rows: vec![Basics { armor: "Leather Armor".into(), load: lb(30), ..old }],
    });
    assert_eq!(table.load(who).carried, lb(30));
}

#[test]
fn changing_into_a_suit_that_they_own_loses_neither() {
    let (mut table, who) = entered("Plate Armor", 0);
    table.gain(who, "Leather Armor", None);
    correct(&mut table, who, "Leather Armor");
    assert_eq!(table.gear(who), ["Plate Armor", "Leather Armor"]);
    assert_eq!(table.of(who).inventory.worn_armor().unwrap().name, "Leather Armor");
}

#[test]
fn a_scroll_opens_on_how_it_stands_to_its_reader() {
    use Reading::*;
    type Levels<'a> = &'a [(&'a str, i32)];
    let cases: [(Levels, &str, i32, Reading); 9] = [
        (&[("Wizard", 5)], "cure-wounds", 1, OffList),
        (&[("Cleric", 1)], "cure-wounds", 1, OwnList),
        (&[("Wizard", 4)], "fireball", 3, TooHigh),
        (&[("Wizard", 5)], "fireball", 3, OwnList),
        (&[("Wizard", 1), ("Cleric", 9)], "fireball", 3, TooHigh),
        (&[("Warlock", 5)], "hellish-rebuke", 1, OwnList),
        (&[("Paladin", 1)], "cure-wounds", 1, TooHigh),
        (&[("Fighter", 5)], "fire-bolt", 0, OffList),
        (&[("Druid", 3)], "a-spell-of-ours", 2, OwnList),
    ];
    for (classes, key, level, expected) in cases {
        let mut table = Table::under(Preset::Standard2014);
        let who =
            table.seat(|it| it.classes = classes.iter().map(|it| Class::new(it.0, it.1)).collect());
        let scroll = Scroll { key: key.into(), level, deciphered: true, ..Scroll::default() };
        assert_eq!(
            scrolls::reading(&table.world, table.of(who), &scroll),
            expected,
            "{classes:?} {key}"
        );
    }
}

#[test]
fn what_helps_stays_with_the_triggers_own_and_harm_goes_to_the_other() {
    use ActionKind::*;
    for cue in [When::Hits, When::Fells, When::IsHit] {
        for kind in [TemporaryHp, Heal, Inspire, Xp, Slot, NextAdvantage, Tracker, UseUp] {
            assert_eq!(usual_aim(kind, cue), Aim::User, "{kind:?}");
        }
        assert_eq!([Damage, Condition].map(|it| usual_aim(it, cue)), [Aim::Target; 2]);
    }
    assert_eq!(usual_aim(TemporaryHp, When::LongRest), Aim::Target);
}
