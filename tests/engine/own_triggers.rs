//! What a trigger can wait for, ask, cost and do.

use crate::arena::*;
use crate::gallery::{card, playing};
use crate::own_rules::{rest, value, with};
use crate::table::*;
use houserules::campaign::journal::Marker;
use houserules::campaign::journey::{Pace, Plan};
use houserules::engine::hit_points::Damage;
use houserules::exchange::share::Parcel;
use houserules::game::language::{OwnRule, When};
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::exploration::falling::{Cushion, Fall, Surface};
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::health::dying::DeathSave;
use houserules::rules::language::{describing::Describer, vocabulary};
use houserules::rules::own::copying::{Adopt, CopyOwnRule};
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::own::trying::Try;
use houserules::rules::own::{Press, UseItem};
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::choices::Choose;
use houserules::rules::{self, combat::attack::Strike};
use serde_json::{Value, json};

/// With a tracker "n" from 0 to 99, as changed by `tracker`.
fn rule(tracker: Value, triggers: Value) -> OwnRule {
    let mut whole = json!({"key": "n", "name": "N", "most": "99"});
    whole.as_object_mut().unwrap().extend(tracker.as_object().unwrap().clone());
    serde_json::from_value(
        json!({"key": "it", "name": "It", "trackers": [whole], "triggers": triggers}),
    )
    .unwrap()
}

fn counting(mut trigger: Value) -> (Table, CreatureId) {
    trigger["actions"] = json!([{"do": "tracker", "subject": "n", "amount": "1", "to": "user"}]);
    with(vec![rule(json!({}), json!([trigger]))])
}

fn test(who: CreatureId, test: Test) -> RollTest {
    RollTest { dc: Some(10), ..RollTest::new(who, test) }
}

#[test]
fn the_cues_of_a_fight_come_at_their_own_moments() {
    use When::*;
    let cues = [
        FightStarts,
        RoundStarts,
        RoundEnds,
        TurnStarts,
        Hits,
        Misses,
        Fells,
        IsHit,
        AllyFalls,
        LeaderFalls,
        FailsDeathSave,
        FightEnds,
    ];
    let counts = cues.map(|when| {
        let (mut table, who) = counting(json!({"when": when}));
        let (friend, dummy) = (table.anyone(), table.dummy(|_| ()));
        table.begin();
        table.turns(3 * 2 + 1);
        (0..4).for_each(|_| table.roll(strike(who, dummy, "1"), &[Passed(false)]));
        table.roll(strike(dummy, who, "1"), &[Passed(true)]);
        (0..2).for_each(|_| table.roll(strike(who, dummy, "50"), &[Passed(true)]));
        table.play(hit(friend, 20));
        table.end();
        table.play(hit(who, 39));
        table.roll(DeathSave { who }, &[Total(2)]);
        value(&table, who)
    });
    assert_eq!(counts, [1, 3, 2, 3, 2, 4, 1, 1, 1, 0, 1, 1]);
}

#[test]
fn the_cues_of_a_day_come_at_their_own_moments() {
    use When::{Casts, FailsCheck, FailsSave, Gains, Hour, Lands, Levels, Session, UsesItem};
    let counts = [
        FailsSave,
        FailsCheck,
        Casts,
        UsesItem,
        Levels,
        Session,
        Lands,
        Gains,
        When::TravelDay,
        Hour,
    ]
    .map(|when| {
        let (mut table, who) = counting(json!({"when": when, "subject": "prone"}));
        [9, 9, 10]
            .into_iter()
            .for_each(|total| table.roll(test(who, Test::Save(Ability::Wisdom)), &[Total(total)]));
        table.roll(test(who, Test::Skill(Skill::Arcana)), &[Total(9)]);
        (0..3).for_each(|_| table.play(table.casting(who, "mage-armor", 1, &[who])));
        let torch = table.gain(who, "Torch", None);
        table.play(UseItem { who, item: torch });
        table.play(LevelUp { who, class: "Fighter".into(), rolls_hp: false, ..Default::default() });
        [Marker::Session, Marker::Scene, Marker::Session].into_iter().for_each(|it| table.play(it));
        let fall = || Fall {
            height: Feet(10),
            onto: Surface::Ground,
            fallers: vec![(who, Cushion::default())],
            below: None,
        };
        (0..2).for_each(|_| table.roll(fall(), &[Total(1)]));
        let (distance, plan) = (Feet::miles(99), Plan::on_foot(Pace::Normal));
        table.play(PlanJourney {
            destination: "there".into(),
            distance,
            travelers: vec![who],
            plan,
        });
        (0..2).for_each(|_| table.play(TravelDay { after_resting: true }));
        value(&table, who)
    });
    assert_eq!(counts, [2, 1, 3, 1, 1, 2, 2, 1, 2, 24 + 8]);
}

#[test]
fn an_only_if_goes_by_the_damage_its_type_and_the_conditions() {
    let (mut table, who) = counting(
        json!({"when": "hurt", "if": "{damage.fire} and {dealt} >= level and not {is.prone}"}),
    );
    let fire = |amount| deal(who, Damage { kind: DamageType::Fire, ..blow(amount) });
    let counts = [hit(who, 5), fire(4), fire(5)].map(|command| {
        table.play(command);
        value(&table, who)
    });
    table.play(rules::health::afflictions::SetCondition {
        who,
        condition: Condition::Prone,
        present: true,
    });
    table.play(fire(5));
    assert_eq!((counts, value(&table, who)), ([0, 0, 1], 1));
}

#[test]
fn uses_come_back_with_what_they_are_counted_by() {
    let counts = ["never", "day", "long-rest", "short-rest", "fight"].map(|per| {
        let (mut table, who) = counting(json!({"when": "hurt", "uses": 2, "per": per}));
        let thrice = |table: &mut Table| (0..3).for_each(|_| table.play(hit(who, 1)));
        thrice(&mut table);
        table.dummy(|_| ());
        table.begin();
        thrice(&mut table);
        table.end();
        for length in [RestLength::Short, RestLength::Long, RestLength::Long] {
            table.play(rest(who, length));
            thrice(&mut table);
        }
        value(&table, who)
    });
    assert_eq!(counts, [2, 4, 6, 8, 6]);
}

#[test]
fn a_trigger_for_the_party_as_a_whole_goes_off_once() {
    let trigger = |once| json!([{"when": "round-starts", "once": once, "actions": [{"do": "tracker", "subject": "n", "amount": "1"}]}]);
    let counts = [true, false].map(|once| {
        let (mut table, who) = with(vec![rule(json!({"on": "party"}), trigger(once))]);
        table.anyone();
        table.begin();
        table.turns(4);
        value(&table, who)
    });
    assert_eq!(counts, [3, 6]);
}

#[test]
fn points_are_spent_before_a_roll_or_against_damage() {
    let triggers = json!([
        {"subject": "Focus", "spends": "n", "actions": [{"do": "next-advantage"}]},
        {"when": "before-damage", "spends": "n", "cost": "2", "actions": [{"do": "lessen", "amount": "1d10"}]},
    ]);
    let (mut table, who) =
        with(vec![rule(json!({"most": "prof + 1", "start": "prof + 1"}), triggers)]);
    table.play(Press { creatures: vec![who], label: "Focus".into() });
    assert_eq!(table.d20(who, Test::Initiative), "d20 +0, advantage");
    table.roll(RollTest::new(who, Test::Initiative), &[Total(9)]);
    assert_eq!((table.d20(who, Test::Initiative), value(&table, who)), ("d20 +0".into(), 3));
    table.roll(hit(who, 10), &[NO]);
    table.roll(hit(who, 10), &[YES, Total(7)]);
    table.play(hit(who, 10));
    assert_eq!((table.of(who).hp, value(&table, who)), (40 - 10 - 3 - 10, 1));
}

#[test]
fn a_free_bonus_to_a_failed_roll_is_added_once() {
    let (mut table, who) = with(vec![rule(
        json!({}),
        json!([{"when": "would-fail", "actions": [{"do": "add-to-roll", "amount": "1"}]}]),
    )]);
    table.roll(RollTest::new(who, Test::Skill(Skill::Arcana)), &[Total(5)]);
    assert_eq!(table.report, ["That makes it 6."]);
}

#[test]
fn dice_in_a_trackers_start_are_rolled_at_each_reset() {
    let (mut table, who) = with(vec![rule(
        json!({"most": "1d4 + prof", "start": "1d4 + prof", "reset": "long-rest"}),
        json!([]),
    )]);
    table.roll(rest(who, RestLength::Long), &[Total(6)]);
    assert_eq!(value(&table, who), 6);
}

#[test]
fn built_in_settings_take_formulas_and_dice_where_they_say_so() {
    let (mut table, who) = playing("flanking");
    let set = |key, text: &str| Choose::Numbers(vec![(rules::setting(key).unwrap(), text.into())]);
    table.play(set("flanking.bonus", "1d4"));
    table.play(set("dying.dc", "8 + level"));
    let dummy = table.dummy(|_| ());
    assert_eq!(table.to_hit(&Strike { flanking: true, ..strike(who, dummy, "1") }), "d20 +5 +1d4");
    table.play(hit(who, 40));
    table.roll(DeathSave { who }, &[Total(13)]);
    assert_eq!(table.asked, ["DC 13"]);
    for (key, text) in [("falling.die", "level"), ("dying.failures", "1d4"), ("dying.dc", "99")] {
        assert!(table.refusal(set(key, text)).contains("cannot be"), "{key}");
    }
    assert!(table.refusal(set("dying.dc", "luck")).starts_with("“luck” is not a name"));
}

#[test]
fn formulas_are_typed_and_read_with_plain_names() {
    let world = playing("usage-dice").0.world;
    for (typed, keyed) in [
        ("Max HP - hp", "{max-hp} - {hp}"),
        ("1d usage DIE", "1d{own.usage}"),
        ("max(10, damage/2)", "max(10, {dealt}/2)"),
        ("spell level + level", "{spell-level} + level"),
    ] {
        assert_eq!(vocabulary::read(&world, typed).text(), keyed);
        assert!(vocabulary::for_typing(&world, &keyed.into()).eq_ignore_ascii_case(typed));
    }
    let range = |text| language::Formula::read(text).sample().map(|it| it.range());
    assert_eq!(range("1d4 + max(-2, min(3, 7), 1) - min(0, -1)"), Ok((5, 8)));
    assert!(["max(1d4, 2)", "max(1, 2", "max()"].iter().all(|it| range(it).is_err()));
}

#[test]
fn a_rule_reads_back_as_sentences() {
    let read = |id| {
        let world = playing(id).0.world;
        Describer::new(&world).rule(&world.rulebook.own[0]).pop().unwrap()
    };
    assert_eq!(
        read("shock"),
        "When they take damage, if twice the damage is at least their max HP, unless they pass a DC 15 Constitution save: roll on System shock."
    );
    assert_eq!(
        read("hero-points"),
        "When a d20 roll of theirs would fail, they may spend 1 from Hero points: add 1d6 to the roll."
    );
    assert_eq!(
        read("rising-surge"),
        "When they cast a spell, if the spell level is over 0, if 1d20 shows Surge risk or less: roll on Wild surge; Surge risk is set to 1. Otherwise: Surge risk +1."
    );
}

#[test]
fn every_trigger_of_the_gallery_can_be_tried_without_a_party() {
    for rule in rules::gallery::all().iter().filter_map(|it| it.written()) {
        for trigger in rule.triggers.clone() {
            let preview = Table::under(Preset::Standard2024).preview(Try {
                rule: rule.clone(),
                trigger,
                who: None,
            });
            let is_told = preview.runs.iter().any(|it| !it.entry.lines.is_empty());
            assert!(
                !preview.runs.is_empty()
                    && (is_told || ["second-breath", "sanity"].contains(&&*rule.key)),
                "{}",
                rule.key
            );
        }
    }
}

#[test]
fn a_copy_has_parts_of_its_own() {
    let (mut table, who) = playing("usage-dice");
    table.play(CopyOwnRule { key: "usage-dice".into() });
    let copy = table.world.rulebook.own[1].clone();
    assert_eq!(
        (&*copy.name, &*copy.trackers[0].name, copy.off),
        ("Usage dice (2)", "Usage die (2)", true)
    );
    table.play(rules::gallery::Pick { card: card("usage-dice"), is_in: false });
    assert_eq!((&*table.world.rulebook.own, table.of(who).hp), (&vec![copy], 40));
}

#[test]
fn one_rule_is_shared_with_those_that_it_needs_and_no_others() {
    let (mut table, _) = playing("sanity");
    table.play(rules::gallery::Pick { card: card("morale"), is_in: true });
    let needy = rule(
        json!({}),
        json!([{"when": "dies", "if": "{own.sanity} < 3", "actions": [{"do": "remind", "subject": "A ghost"}]}]),
    );
    table.play(SaveOwnRule { rule: needy.clone() });
    let parcel = Parcel::read(&Parcel::of_rule(&table.world, "it").code()).unwrap();
    let mut other = Table::under(Preset::Broken);
    (0..2).for_each(|_| other.play(Adopt { rules: parcel.rulebook.own.to_vec() }));
    assert_eq!(*other.world.rulebook.own, [needy, card("sanity").written().unwrap()]);
    assert!(
        other
            .refusal(rules::own::editing::DeleteOwnRule { key: "sanity".into() })
            .contains("still needs that")
    );
}

#[test]
fn a_monster_can_be_immune_to_a_condition_of_the_tables_own() {
    let (mut table, _) = playing("morale");
    let dummy =
        table.dummy(|it| it.monster.as_mut().unwrap().own_immunities = vec!["fleeing".into()]);
    table.roll(hit(dummy, 60), &[Total(1)]);
    assert!(table.has_said("cannot be Fleeing") && table.of(dummy).statuses.is_empty());
}
