//! Formulas and conditions: what they come to, and how they read.

use crate::table::*;
use houserules::game::language::{Details, Formula, Given, Name, OnlyIf};
use houserules::rules::language::describing::Describer;
use houserules::rules::language::vocabulary;
use proptest::prelude::*;

/// A fighter 5 with Strength 16 and Dexterity 8, casting with a level 3 slot.
fn worked_out(text: &str) -> Result<String, String> {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.hero(&[("Fighter", 5)], [16, 8, 10, 10, 10, 10]);
    let details = Details::of(&[(Given::Slot, 3), (Given::Higher, 0), (Given::Scale, 8)]);
    let formula = vocabulary::read(&table.world, text);
    table.world.work_out(&formula, table.of(who), None, &details).map(|it| it.to_string())
}

#[test]
fn names_are_worked_in_and_numbers_are_added_up() {
    let cases = [
        ("2d4+4+5*higher", "2d4 + 4"),
        ("1d10+3+slot", "1d10 + 6"),
        ("1d8 + dex", "1d8 − 1"),
        ("-higher", "0"),
        ("level d6", "5d6"),
        ("LEVELd6 + Strength modifier", "5d6 + 3"),
        ("(slot/2)d8 + prof bonus", "1d8 + 3"),
        ("(dex)d6", "0"),
        ("1d{scale}", "1d8"),
        ("2W6 × pb", "2d6 × 3"),
        ("4d6kh slot", "4d6kh3"),
        ("1d20 adv + str", "2d20kh1 + 3"),
        ("max(1, min(level, 4), dex)", "4"),
        ("−7/2", "-4"),
        ("Hit Dice left + Strength score", "21"),
        ("  d6 [fire] ", "1d6 [fire]"),
    ];
    for (text, expected) in cases {
        assert_eq!(worked_out(text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(worked_out("level d1000 * 3"), Err("it can pass 9,999".into()));
    assert_eq!(worked_out("{levle}"), Err("“levle” is not known".into()));
}

#[test]
fn a_tracker_that_an_old_save_keyed_by_its_name_can_be_named() {
    let names =
        ["{OWN.Dark Luck}", "{Target.IS.Prone}"].map(|it| Formula::read(it).names()[0].key());
    assert_eq!(names, ["own.Dark Luck", "target.is.prone"]);
}

#[test]
fn and_binds_before_or() {
    let cases = [
        ("1 or 0 and 0", true),
        ("0 and 1 or 0", false),
        ("not 0 and 2 >= 2 and 2 <= 2 and 1 = 1", true),
        ("not 3 > 2", false),
        ("2 ≥ 3 or 2 < 2", false),
        ("", true),
    ];
    for (text, expected) in cases {
        assert_eq!(OnlyIf::read(text).holds(&|_| 0), expected, "{text}");
    }
}

#[test]
fn amounts_and_conditions_read_as_plain_words() {
    let world = Table::under(Preset::Standard2024).world;
    let describer = Describer::new(&world);
    let amounts = [
        ("min({round}-1, 6)", "the round − 1 (at most 6)"),
        ("max(1, level/2)", "half their level (at least 1)"),
        ("{dealt}-{dealt}/2", "half the damage, rounded up"),
        ("prof d6 + con", "as many d6 as their proficiency bonus + their Constitution modifier"),
        ("2d4+4+5*0", "2d4 + 4"),
    ];
    for (text, expected) in amounts {
        assert_eq!(describer.amount(&text.into()).to_string(), expected);
    }
    let conditions = [
        (
            "{fallen}*2 >= {side}",
            "twice the number of their side who are down is at least the size of their side",
        ),
        (
            "not {resists.fire} and {is.shielded} or not {target.hp} < 5",
            "they are not resistant to fire and they are holding a shield, or the other's HP is at least 5",
        ),
    ];
    for (text, expected) in conditions {
        assert_eq!(describer.only_if(&text.into()), expected);
    }
}

#[test]
fn every_name_reads_back_from_its_key_and_from_what_is_typed_for_it() {
    let mut table = Table::under(Preset::Everything);
    table.play(houserules::rules::party::sample::AddSampleParty);
    let names = vocabulary::names(&table.world);
    for name in &names {
        assert_eq!(&Name::read(&name.key()), name);
        let is_gear = name.key().contains("gear.");
        if let Some(typed) = vocabulary::typed(&table.world, name).filter(|_| !is_gear) {
            assert_eq!(vocabulary::read(&table.world, &typed.to_uppercase()).names(), [name]);
        }
    }
    assert!(names.len() > 500, "{}", names.len());
}

#[test]
fn no_name_hides_a_setting_that_formulas_could_read() {
    let settings = houserules::rules::blank().rules.iter().flat_map(|it| it.all_settings());
    let mut hidden = Vec::from_iter(settings.map(|it| it.key));
    hidden.retain(|key| !matches!(Name::read(key), Name::Setting(_)));
    // That one has always been the creature's level of it.
    hidden.retain(|key| *key != "exhaustion");
    assert_eq!(hidden, [""; 0]);
}

proptest! {
    #![proptest_config(crate::properties::config(2000))]

    #[test]
    fn any_text_is_read_or_refused_and_a_tree_is_written_as_it_was_read(
        text in r"(level|str|\{hp\}|max\(|not | or | and |adv|kh|[0-9]{1,4}|[-+*/dx()<>=, {}\[\]!é]){0,12}"
    ) {
        OnlyIf::read(&text).holds(&|_| 3);
        let formula = Formula::read(&text);
        let again = Formula::read(&formula.write(&Name::written));
        prop_assert_eq!(formula.dice(&|_| 3), again.dice(&|_| 3), "{:?}", again);
    }
}
