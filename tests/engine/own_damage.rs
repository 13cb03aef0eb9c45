//! The damage of the table's own rules, and how a report names them.

use crate::arena::*;
use crate::own_rules::with;
use crate::table::*;
use houserules::game::language::{OwnRule, Piece, When};
use houserules::rules::language::checking::{Context, typing_flaw};
use houserules::rules::language::{describing::Describer, vocabulary};
use houserules::rules::own::{Press, trying::Try};
use serde_json::{Value, json};

fn rule(name: &str, trigger: Value) -> OwnRule {
    serde_json::from_value(json!({"key": name, "name": name, "triggers": [trigger]})).unwrap()
}

fn damage(amount: &str) -> Value {
    json!([{"do": "damage", "amount": amount}])
}

/// A hero and a victim, under a rule "It" that goes off on a hit.
fn on_a_hit(mut trigger: Value) -> (Table, CreatureId, CreatureId) {
    trigger["when"] = "hits".into();
    let (mut table, who) = with(vec![rule("It", trigger)]);
    let victim = table.victim();
    (table, who, victim)
}

#[track_caller]
fn expect(trigger: Value, weapon: &str, script: &str, expected: &str) {
    let (mut table, who, victim) = on_a_hit(trigger);
    table.expect(strike(who, victim, weapon), script, expected);
}

#[test]
fn a_critical_hit_rolls_a_triggers_dice_twice_and_its_modifier_once() {
    expect(json!({"actions": damage("1d6+2")}), "1d8+3", "19", "+5, 1d8+3, 1d6+2 = -19");
    expect(json!({"actions": damage("1d6+2")}), "1d8+3", "20", "+5, 2d8+3, 2d6+2 = -33");
    expect(json!({"then": [{"actions": damage("1d4")}]}), "1d8", "20", "+5, 2d8, 2d4 = -24");
    let recoil =
        json!([{"do": "damage", "amount": "1d6"}, {"do": "damage", "amount": "1d4", "to": "user"}]);
    expect(json!({"actions": recoil}), "1d8", "20", "+5, 2d8, 2d6, 1d4 = -4, -28");
}

#[test]
fn damage_that_hangs_on_a_save_is_no_part_of_a_critical_hit() {
    let save = json!({"ability": "con", "dc": "12"});
    expect(
        json!({"save": save, "actions": damage("1d6")}),
        "1d8",
        "20",
        "+5, 2d8, Con 12, 1d6 = -22",
    );
    let then = json!([{"actions": damage("1d6")}]);
    expect(json!({"save": save, "then": then}), "1d8", "20", "+5, 2d8, Con 12, 1d6 = -22");
}

#[test]
fn a_triggers_dice_follow_the_tables_own_critical_hits() {
    let cases = [
        ("criticals.cruel", json!({"actions": damage("1d6")}), "20", "+5, 1d8+8, 1d6+6 = -28"),
        ("criticals.doubled", json!({"actions": damage("3")}), "20", "+5, (1d8)×2 = -22"),
        ("criticals.doubled", json!({"actions": damage("{dealt}/2")}), "20", "+5, (1d8)×2 = -24"),
        ("criticals.riders", json!({"actions": damage("1d6")}), "20", "+5, 2d8, 2d6 = -28"),
        (
            "criticals.riders",
            json!({"spends": "{has.bonus-action}", "actions": damage("1d6")}),
            "20, Spend it",
            "+5, 2d8, Spend it, 1d6 = -22",
        ),
    ];
    for (setting, trigger, script, expected) in cases {
        let (mut table, who, victim) = on_a_hit(trigger);
        table.set(setting, 1);
        table.expect(strike(who, victim, "1d8"), script, expected);
    }
}

#[test]
fn a_critical_hit_can_add_one_more_weapon_die_or_the_weapons_maximum() {
    let adds = |amount| json!({"if": "{critical}", "actions": damage(amount)});
    expect(adds("1d{weapon.die}"), "2d6+3", "19", "+5, 2d6+3 = -15");
    expect(adds("1d{weapon.die}"), "2d6+3", "20", "+5, 4d6+3, 1d6 = -33");
    expect(adds("{weapon.dice}d{weapon.die}"), "2d6+3", "20", "+5, 4d6+3, 2d6 = -39");
    expect(adds("{weapon.maximum}"), "2d6+3 slashing + 1d4 fire", "20", "+5, 4d6+3, 2d4 = -47");
    expect(adds("1d{weapon.die}"), "4", "20", "+5 = -4");
    let action = json!([{"do": "damage", "amount": "1d{weapon.die}", "if": "{critical}"}]);
    expect(json!({"actions": action}), "1d12", "20", "+5, 2d12, 1d12 = -36");
    let either = json!({"if": "{critical} or {melee}", "actions": damage("1d4")});
    expect(either, "1d12", "20", "+5, 2d12, 2d4 = -32");
}

#[test]
fn the_weapons_dice_are_typed_worded_and_tried_where_there_is_an_attack() {
    let world = blank();
    let cases = [
        ("1d weapon die", "a roll of the weapon's die"),
        ("weapon dice d weapon die", "a roll of the weapon's dice"),
        ("weapon maximum", "the most that the weapon's dice can show"),
    ];
    for (typed, words) in cases {
        let formula = vocabulary::read(&world, typed);
        let flaw = |cue| typing_flaw(&world, Piece::Formula(&formula), Context::at(cue));
        assert_eq!((flaw(When::Hits), flaw(When::LongRest).is_some()), (None, true));
        assert_eq!(Describer::new(&world).amount(&formula).words, words);
    }
    let rule = rule("It", json!({"when": "hits", "actions": damage("{weapon.dice}d{weapon.die}")}));
    let (mut table, who) = with(Vec::new());
    table.roll(Try { trigger: rule.triggers[0].clone(), rule, who: Some(who) }, &[Total(7)]);
    assert_eq!((&*table.title, &*table.asked[0]), ("Tried on Hero 1, with a weapon of 2d6", "2d6"));
}

#[test]
fn damage_below_0_counts_as_0() {
    expect(json!({"actions": damage("-5")}), "10", "19", "+5 = -10");
    expect(json!({"actions": damage("-1d4")}), "10", "20", "+5, 1d4 = -10");

    let (mut table, who, victim) = on_a_hit(json!({"actions": damage("-5")}));
    let trigger = table.world.rulebook.own[0].triggers[0].clone();
    assert_eq!(Describer::new(&table.world).actions(&trigger.actions), "no damage");
    let mut with_a_rider = strike(who, victim, "10");
    with_a_rider.attack.riders.push(trigger);
    table.expect(with_a_rider, "19", "+5 = -10");

    let button = json!({"subject": "Ouch", "actions": damage("1-level")});
    let (mut table, who) = with(vec![rule("It", button)]);
    table.play(hit(who, 10));
    table.expect(Press { creatures: vec![who], label: "Ouch".into() }, "", "=");
}

#[test]
fn a_report_names_the_rule_behind_each_outcome_but_not_what_follows_from_that() {
    let actions = json!([
        {"do": "damage", "amount": "3"},
        {"do": "condition", "subject": "blinded"},
        {"do": "damage", "amount": "40", "subject": "fire", "to": "user"},
    ]);
    let (mut table, who, victim) = on_a_hit(json!({"actions": actions}));
    table.trace(&strike(who, victim, "10"), "19");
    let lines = [
        "It adds 3 damage.",
        "Hero 2 takes 13 damage (now 787 of 900 HP).",
        "Hero 2 is blinded, because of “It”.",
        "Hero 1 takes 40 fire damage (now 0 of 40 HP), because of “It”.",
        "Hero 1 is prone.",
    ];
    assert!(lines.iter().all(|it| table.has_said(it)), "{:?}", table.report);
}

#[test]
fn a_sum_names_each_rule_that_had_a_part_in_it_once() {
    let bleeding = rule(
        "Bleeding",
        json!({"when": "hurt", "if": "{damage.slashing}", "actions": damage("2")}),
    );
    let tiring = rule(
        "Tiring",
        json!({"when": "hurt", "once": true, "actions": [{"do": "exhaustion", "amount": "1"}]}),
    );
    let (mut table, who) = with(vec![bleeding, tiring]);
    let victim = table.victim();
    table.trace(&strike(victim, who, "10 slashing"), "19");
    let lines = [
        "Hero 1 takes 12 slashing damage in 2 blows (now 28 of 40 HP), partly because of “Bleeding”.",
        "Hero 1's exhaustion rises to 1 (Tiring).",
    ];
    assert!(lines.iter().all(|it| table.has_said(it)), "{:?}", table.report);
}
