//! Features from other books, made from the patterns.

use crate::arena::*;
use crate::table::*;
use houserules::game::language::Takes;
use houserules::rules::combat::attack::Strike;
use houserules::rules::party::own_features::{Blanks, Pattern, Purpose, SaveFeature};

pub fn give(table: &mut Table, who: CreatureId, pattern: Pattern, blanks: Blanks) {
    table.play(SaveFeature { who, key: None, feature: Some(blanks.feature(pattern)) });
}

fn blanks(name: &str, amount: &str) -> Blanks {
    Blanks { name: name.into(), amount: amount.into(), ..Blanks::default() }
}

pub fn maneuver(name: &str, ability: Ability, condition: Condition) -> Blanks {
    let (save, condition) = (Some((ability, "8+prof+str".into())), Some(condition));
    Blanks {
        pool: "Grit".into(),
        uses: 4,
        short_rest: true,
        save,
        condition,
        ..blanks(name, "1d8")
    }
}

/// A level 5 fighter with Str 18 and a flail, and someone to hit.
fn bout() -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    let (who, victim) = (table.hero(&[("Fighter", 5)], [18, 10, 10, 10, 10, 10]), table.victim());
    table.gain(who, "Flail", None);
    (table, who, victim)
}

#[test]
fn two_maneuvers_share_a_pool_which_goes_with_the_last_of_them() {
    let (mut table, who, victim) = bout();
    give(&mut table, who, Pattern::Pool, maneuver("Sweep", Ability::Strength, Condition::Prone));
    give(&mut table, who, Pattern::Pool, maneuver("Glare", Ability::Wisdom, Condition::Frightened));
    table.expect(
        table.swing(who, "Flail", victim),
        "Glare",
        "+7, Glare, 1d8+4, 1d8, Wis 15 = -20, frightened",
    );
    table.expect(
        table.swing(who, "Flail", victim),
        "Sweep, pass",
        "+7, Sweep, 1d8+4, 1d8, Str 15 = -20",
    );
    let larger = language::Activity { uses: 5, ..(*table.of(who).profile.activities[1]).clone() };
    table.play(SaveFeature { who, key: Some("glare".into()), feature: Some(larger) });
    assert_eq!(table.left(who, "Grit"), 3);
    for (key, left) in [("sweep", 3), ("glare", -1)] {
        table.play(SaveFeature { who, key: Some(key.into()), feature: None });
        assert_eq!(table.left(who, "Grit"), left);
    }
}

#[test]
fn a_trade_counts_only_when_it_is_switched_on() {
    let (mut table, who, victim) = bout();
    give(&mut table, who, Pattern::Trade, Blanks { penalty: 5, ..blanks("Heave", "10") });
    let plain = table.swing(who, "Flail", victim);
    table.expect(plain.clone(), "", "+7, 1d8+4 = -12");
    table.expect(
        Strike { situations: vec![("Heave".into(), true)], ..plain },
        "",
        "+2, 1d8+14 = -22",
    );
}

#[test]
fn a_mark_adds_to_its_makers_hits_alone() {
    let (mut table, who, victim) = bout();
    give(
        &mut table,
        who,
        Pattern::Mark,
        Blanks { takes: Takes::BonusAction, uses: 1, ..blanks("Grudge", "prof") },
    );
    table.play(table.using(who, "grudge", &[victim]));
    table.expect(table.swing(who, "Flail", victim), "", "+7, 1d8+7 = -15");
    let other = table.anyone();
    table.expect(strike(other, victim, "4"), "", "+5 = -4");
}

#[test]
fn a_bonus_to_healing_and_a_limited_roll() {
    let (mut table, who, victim) = bout();
    let cleric = table.hero(&[("Cleric", 3)], [10, 10, 10, 10, 16, 10]);
    give(&mut table, cleric, Pattern::Healing, blanks("Warm Hands", "wis"));
    table.world.characters[2].profile.spells = vec!["cure-wounds".into()];
    table.expect(table.using(cleric, "cure-wounds", &[victim]), "", "1d8+6 = +14");
    give(
        &mut table,
        who,
        Pattern::Limited,
        Blanks { purpose: Purpose::Rescue, uses: 1, ..blanks("Knack", "1d6") },
    );
    table.expect(table.swing(who, "Flail", victim), "2, Spend", "+7, Spend, 1d6, 1d8+4 = -12");
    table.expect(table.swing(who, "Flail", victim), "2", "+7 =");
}

#[test]
fn a_misspelled_name_is_refused() {
    let (mut table, who, _) = bout();
    let feature = Some(blanks("Grudge", "prfo").feature(Pattern::Mark));
    assert!(table.refusal(SaveFeature { who, key: None, feature }).contains("prof"));
}

#[test]
fn a_maneuver_with_no_condition_still_calls_for_its_save() {
    let (mut table, who, victim) = bout();
    give(
        &mut table,
        who,
        Pattern::Pool,
        Blanks { condition: None, ..maneuver("Shove", Ability::Strength, Condition::Prone) },
    );
    table.expect(table.swing(who, "Flail", victim), "Shove", "+7, Shove, 1d8+4, 1d8, Str 15 = -20");
    assert!(table.has_said("Shove takes effect"));
}
