//! Trying a trigger shows what play then does.

use crate::table::*;
use houserules::engine::Command;
use houserules::game::language::OwnRule;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::own::UseItem;
use houserules::rules::own::editing::{SaveOwnRule, is_usually_once};
use houserules::rules::own::state::{Track, Tracked};
use houserules::rules::own::trying::Try;
use serde_json::{Value, json};

/// Three characters under a rule whose one trigger adds 1 to a tracker.
fn counting(on: &str, mut trigger: Value) -> (Table, CreatureId, OwnRule) {
    trigger["actions"] = json!([{"do": "tracker", "subject": "n", "amount": "1"}]);
    let tracker = json!({"key": "n", "name": "N", "most": "99", "on": on});
    let rule = json!({"key": "it", "name": "It", "trackers": [tracker], "triggers": [trigger]});
    let rule: OwnRule = serde_json::from_value(rule).unwrap();
    let mut table = Table::under(Preset::Standard2014);
    let [who, ..] = [(); 3].map(|()| table.anyone());
    table.play(SaveOwnRule { rule: rule.clone() });
    (table, who, rule)
}

/// What the tracker comes to, over all who have it.
fn after(table: &Table, command: impl Command, calls: &[Answer]) -> i32 {
    let mut table = table.clone();
    table.roll(command, calls);
    let world = &table.world;
    let items = world.characters.iter().flat_map(|it| &it.inventory.items).map(|it| &it.tallies);
    let all = world.characters.iter().map(|it| &it.tallies).chain(items).chain([&world.tallies]);
    all.filter_map(|it| it.get("own/n")).sum()
}

fn trial(rule: &OwnRule) -> Try {
    Try { rule: rule.clone(), trigger: rule.triggers[0].clone(), who: None }
}

#[test]
fn an_hour_counts_for_each_of_them_unless_it_is_once_for_the_party() {
    for (on, once, expected) in [("party", true, 1), ("party", false, 3), ("creature", false, 3)] {
        let (table, _, rule) = counting(on, json!({"when": "hour", "once": once}));
        assert_eq!(after(&table, trial(&rule), &[]), expected, "{on}");
        assert_eq!(after(&table, skip(Seconds::HOUR * 2), &[]), 2 * expected, "{on}");
    }
}

#[test]
fn a_new_trigger_is_once_for_the_party_if_it_changes_only_what_they_share() {
    let cases = [
        ("party", json!({"when": "hour"}), true),
        ("party", json!({"when": "hour", "save": {"dc": "10"}}), false),
        ("creature", json!({"when": "hour"}), false),
    ];
    for (on, trigger, expected) in cases {
        let (table, _, rule) = counting(on, trigger);
        assert_eq!(is_usually_once(&table.world.rulebook, &rule.triggers[0]), expected, "{on}");
    }
}

#[test]
fn each_failed_save_moves_the_partys_tracker() {
    let (table, _, rule) = counting("party", json!({"when": "hour", "save": {"dc": "10"}}));
    let calls = [Passed(false), Passed(true), Passed(false)];
    assert_eq!(after(&table, trial(&rule), &calls), 2);
    assert_eq!(after(&table, skip(Seconds::HOUR), &calls), 2);
}

#[test]
fn an_items_tracker_moves_only_on_a_cue_that_has_an_item() {
    for (cue, expected) in [("natural-1", 0), ("uses-item", 1)] {
        let (mut table, who, rule) = counting("item", json!({"when": cue}));
        let item = table.gain(who, "Longsword", None);
        table.play(Track {
            tracked: Tracked { who, key: "n".into(), item: Some(item) },
            is_on: true,
        });
        let played = after(&table, UseItem { who, item }, &[])
            + after(&table, RollTest::new(who, Test::Skill(Skill::Athletics)), &[Natural(1)]);
        assert_eq!((played, after(&table, trial(&rule), &[])), (expected, expected), "{cue}");
        table.play(trial(&rule));
        assert_eq!(table.has_said("this cue has no item in it"), expected == 0);
    }
}
