use crate::table::*;
use houserules::campaign::character::Class;
use houserules::engine::hit_points::Damage;
use houserules::exchange::rulebook_file;
use houserules::exchange::save::Save;
use houserules::game::RestLength;
use houserules::game::language::{ActionKind, RollTable};
use houserules::game::language::{OwnRule, Reset, Tracker, Trigger, When};
use houserules::rulebook::Rulebook;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::lingering::RARE_TABLE;
use houserules::rules::own::Press;
use houserules::rules::own::editing::{SaveOwnRule, SaveTable};
use houserules::rules::own::state::ChangeTracker;
use houserules::rules::party::choices::Choose;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;
use houserules::rules::tables::RARE_INJURY;

pub fn with(rules: Vec<OwnRule>) -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|it| (it.max_hp, it.classes) = (40, vec![Class::new("Fighter", 5)]));
    rules.into_iter().for_each(|rule| table.play(SaveOwnRule { rule }));
    (table, who)
}

fn template(name: &str) -> OwnRule {
    templates().into_iter().find(|rule| rule.name == name).unwrap()
}

/// That of the first tracker.
pub fn value(table: &Table, who: CreatureId) -> i32 {
    table.world.gauge(&table.world.rulebook.own[0].trackers[0], table.of(who), None).unwrap().value
}

/// A rule with a tracker of its own name, from 0 to 99.
fn counting(name: &str, triggers: Vec<Trigger>) -> OwnRule {
    let trackers = vec![Tracker {
        key: name.into(),
        name: name.into(),
        most: "99".into(),
        ..Tracker::default()
    }];
    OwnRule { key: name.into(), name: name.into(), trackers, triggers, ..OwnRule::default() }
}

fn on(when: When, deed: ActionKind, subject: &str, amount: &str) -> Trigger {
    Trigger { when, actions: vec![action(deed, subject, amount)], ..Trigger::default() }
}

pub fn rest(who: CreatureId, length: RestLength) -> TakeRest {
    TakeRest { length, party: vec![Resting { dice: 0, ..Resting::plainly(who) }] }
}

#[test]
fn formulas_use_level_proficiency_and_modifiers() {
    let profile = Profile {
        classes: vec![Class::new("Bard", 9)],
        scores: [8, 10, 16, 10, 10, 20],
        ..Profile::named("")
    };
    let bard = Character::new(CreatureId::NONE, profile);
    let (world, given) = (blank(), Default::default());
    let range = |text| {
        language::Formula::read(text).dice(&world.numbers(&bard, &given)).map(|dice| dice.range())
    };
    assert_eq!(range("1d4 + CON + str"), Ok((3, 6)));
    assert_eq!(range("level/2 + Proficiency bonus"), Ok((8, 8)));
    assert_eq!(range("prof d6"), Ok((4, 24)));
    assert_eq!(range("8 + pb + charisma mod"), Ok((17, 17)));
    assert!(["2level", "luck", "1d4+", "level*9999"].iter().all(|text| range(text).is_err()));
}

#[test]
fn sanity_falls_on_a_failed_save_bites_at_its_thresholds_and_unhinges_at_0() {
    let (mut table, who) = with(vec![template("Sanity")]);
    let horror = || Press { creatures: vec![who], label: "Witness a horror".into() };
    table.roll(horror(), &[Total(13)]);
    table.roll(horror(), &[Total(12), Total(3)]);
    assert_eq!(table.asked, ["DC 13", "1d4"]);
    assert_eq!(
        (value(&table, who), table.d20(who, Test::Save(Ability::Wisdom)).as_str()),
        (7, "d20 +0")
    );
    table.play(ChangeTracker { tracked: tracked(who, "sanity"), by: -1 });
    assert_eq!(table.d20(who, Test::Save(Ability::Wisdom)), "d20 +0, disadvantage");
    table.play(ChangeTracker { tracked: tracked(who, "sanity"), by: -50 });
    assert_eq!(table.d20(who, Test::Skill(Skill::Perception)), "d20 −2, disadvantage");
    table.play(rest(who, RestLength::Long));
    assert_eq!(
        (value(&table, who), table.d20(who, Test::Skill(Skill::Perception)).as_str()),
        (1, "d20 −2")
    );
}

#[test]
fn each_cue_fires_at_its_own_moment() {
    let cues = [
        When::Bloodied,
        When::Critical,
        When::Drops,
        When::Natural20,
        When::ShortRest,
        When::LongRest,
        When::Day,
    ];
    let counts = cues.map(|when| {
        let (mut table, who) =
            with(vec![counting("Count", vec![on(when, ActionKind::Tracker, "Count", "1")])]);
        table.play(hit(who, 19));
        (0..2).for_each(|_| table.play(deal(who, Damage { critical: true, ..blow(1) })));
        (0..3).for_each(|_| table.roll(RollTest::new(who, Test::Initiative), &[Natural(20)]));
        table.play(hit(who, 19));
        table.play(heal(who, 40));
        (0..4).for_each(|_| table.play(rest(who, RestLength::Short)));
        table.play(skip(Seconds::HOUR * (5 * 24 + 13)));
        value(&table, who)
    });
    assert_eq!(counts, [1, 2, 1, 3, 4, 5, 6]);
}

#[test]
fn a_tracker_resets_when_it_should_and_lies_dormant_while_its_rule_is_off() {
    let mut rule = counting("Heat", vec![on(When::Day, ActionKind::Damage, "", "1")]);
    rule.trackers[0].reset = Reset::LongRest;
    let (mut table, who) = with(vec![rule.clone()]);
    table.play(ChangeTracker { tracked: tracked(who, "Heat"), by: 4 });
    table.play(rest(who, RestLength::Short));
    table.play(SaveOwnRule { rule: OwnRule { off: true, ..rule.clone() } });
    table.play(skip(Seconds::DAY * 3));
    table.play(SaveOwnRule { rule });
    table.play(skip(Seconds::HOUR));
    assert_eq!((value(&table, who), table.of(who).hp), (4, 40));
    table.play(rest(who, RestLength::Long));
    assert_eq!(value(&table, who), 0);
}

#[test]
fn rules_that_set_each_other_off_forever_are_named_and_change_nothing() {
    let reaching = |tracker: &str, reaches, by| Trigger {
        subject: tracker.into(),
        reaches,
        ..on(When::Reaches, ActionKind::Tracker, "Ebb", by)
    };
    let ebb = counting("Ebb", vec![reaching("Ebb", 5, "-5")]);
    let flow = OwnRule {
        name: "Flow".into(),
        triggers: vec![reaching("Ebb", 0, "+5")],
        ..OwnRule::default()
    };
    let (mut table, who) = with(vec![ebb, flow]);
    let before = table.world.clone();
    assert_eq!(
        table.refusal(ChangeTracker { tracked: tracked(who, "Ebb"), by: 5 }),
        "“Ebb” and “Flow” keep setting each other off, so nothing was changed."
    );
    assert_eq!(table.world, before);
}

#[test]
fn a_loop_through_the_built_in_rules_is_stopped_too() {
    let mut trigger = on(When::Drops, ActionKind::Heal, "", "1");
    trigger.actions.push(action(ActionKind::Damage, "", "1"));
    let (mut table, who) =
        with(vec![OwnRule { name: "Yo-yo".into(), triggers: vec![trigger], ..OwnRule::default() }]);
    assert!(table.refusal(hit(who, 40)).starts_with("“Yo-yo” keeps setting itself off"));
}

#[test]
fn renaming_a_tracker_keeps_its_values_and_triggers_and_deleting_it_is_refused() {
    let (mut table, who) = with(vec![template("Sanity")]);
    table.play(ChangeTracker { tracked: tracked(who, "sanity"), by: -2 });
    let mut rule = template("Sanity");
    rule.trackers[0].name = "Nerve".into();
    table.play(SaveOwnRule { rule });
    table.play(hit(who, 40));
    assert_eq!(value(&table, who), 7);
    let without = OwnRule { trackers: Vec::new(), ..table.world.rulebook.own[0].clone() };
    assert_eq!(
        table.refusal(SaveOwnRule { rule: without }),
        "“Sanity” still needs that. Change it first."
    );
}

#[test]
fn gaps_overlaps_and_rows_past_the_die_are_named() {
    let mut table = RollTable::default();
    [3, 6, 12].into_iter().for_each(|to| table.extend_to(to, "", Vec::new()));
    assert!(table.flaws().is_empty());
    (table.rows[0].to, table.rows[2].from, table.die) = (1, 6, 10);
    assert_eq!(
        table.flaws(),
        ["No row covers 2–3.", "More than one row covers 6.", "The die cannot roll 11–12."]
    );
}

#[test]
fn an_edited_injury_table_is_the_one_that_is_rolled() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    let mut edited = RARE_TABLE.rolls();
    edited.extend_to(24, "", vec![action(ActionKind::Wound, "Gout", "2")]);
    table.play(SaveTable { built_in: &RARE_INJURY, table: Some(edited) });
    table.roll(Doctor { who, treatment: Doctoring::Roll(&RARE_TABLE) }, &[Total(22)]);
    assert_eq!((table.asked[0].as_str(), table.injuries(who)), ("1d24", vec!["Gout"]));
    table.play(skip(Seconds::DAY * 2));
    table.play(SaveTable { built_in: &RARE_INJURY, table: None });
    assert!(table.injuries(who).is_empty() && !table.world.rulebook.is_changed());
}

#[test]
fn a_rulebook_comes_back_whole_from_its_file_and_the_wrong_kind_of_file_is_named() {
    let (mut table, _) = with(templates());
    table.set("falling.die", 10);
    let (book, file) = (&table.world.rulebook, rulebook_file::write(&table.world.rulebook));
    assert_eq!(book.own.len(), 3);
    assert_eq!(&rulebook_file::read(&format!("\u{feff}{file}\r\n")).unwrap(), book);
    assert!(Save::read(&file).unwrap_err().to_string().contains("a rulebook"));
    let world = Save::new(table.world.campaign.clone()).write();
    assert!(rulebook_file::read(&world).unwrap_err().to_string().contains("a whole campaign"));
    assert!(
        rulebook_file::read(&file.replace("-1d4", "-1d0"))
            .unwrap_err()
            .to_string()
            .contains("Sanity: An amount")
    );
}

#[test]
fn another_rulebook_keeps_the_rules_that_it_lacks_switched_off() {
    let (mut table, _) = with(vec![template("Sanity")]);
    table.play(Choose::Rulebook(Rulebook::of(Preset::Broken)));
    assert_eq!(*table.world.rulebook.own, [OwnRule { off: true, ..template("Sanity") }]);
}

#[test]
fn a_trigger_cannot_wait_for_a_value_that_its_tracker_never_has() {
    let never = Trigger {
        subject: "Taint".into(),
        reaches: 100,
        ..on(When::Reaches, ActionKind::Tracker, "Taint", "1")
    };
    let refusal = with(vec![]).0.refusal(SaveOwnRule { rule: counting("Taint", vec![never]) });
    assert!(refusal.contains("value that a trigger waits for"), "{refusal}");
}

#[test]
fn many_harmless_triggers_are_no_loop_however_many_days_they_fire_on() {
    let daily = on(When::Day, ActionKind::Tracker, "Count", "1");
    let mut rule = counting("Count", vec![daily; 41]);
    rule.trackers[0].reset = Reset::Day;
    let (mut table, who) = with(vec![rule]);
    table.play(skip(Seconds::DAY * 300));
    assert_eq!(value(&table, who), 41);
    table.play(ChangeTracker { tracked: tracked(who, "Count"), by: -50 });
    assert_eq!(table.title, "Count −41 for Hero 1");
}
