//! The rule language: amounts, and effects that end with their source.

use crate::arena::*;
use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::health::Counter;
use houserules::campaign::inventory::Item;
use houserules::campaign::status::StatusKind;
use houserules::campaign::weapon::Attack;
use houserules::engine::d20::D20;
use houserules::engine::durations::Until;
use houserules::engine::{Answers, Event, apply, conditions, stats};
use houserules::game::language::{OwnRule, validity};
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::{healers_kit, weapons};
use houserules::rules::health::afflictions::{Afflict, EndStatus, SetCondition};
use houserules::rules::health::concentration::is_concentrating;
use houserules::rules::magic::casting::Casting;
use houserules::rules::magic::spells::LAUGHTER;
use houserules::rules::own::editing::{DeleteOwnRule, SaveOwnRule};
use houserules::rules::own::state::ChangeTracker;
use houserules::rules::party::advancement::SetCounters;
use houserules::rules::party::roster::{RemoveCharacter, SetState};
use houserules::text::tree;
use serde_json::{Value, json};

fn rule(json: Value) -> SaveOwnRule {
    SaveOwnRule {
        rule: OwnRule { key: "rule".into(), name: "Rule".into(), ..tree::read(&json).unwrap() },
    }
}

fn favored(modifiers: Value) -> SaveOwnRule {
    rule(json!({ "conditions": [{ "key": "favored", "name": "Favored", "modifiers": modifiers }] }))
}

fn afflict(who: CreatureId, kind: StatusKind, until: Until) -> Afflict {
    Afflict { who: vec![who], conditions: vec![kind], until, save: None }
}

fn favor(who: CreatureId, until: Until) -> Afflict {
    afflict(who, StatusKind::Own("favored".into()), until)
}

#[test]
fn all_that_is_built_in_reads_and_is_within_bounds() {
    let all = activities::all();
    assert_eq!(all.len(), 12);
    all.iter().flat_map(|it| &it.options).for_each(|step| validity::trigger(step).unwrap());
}

#[test]
fn a_bonus_with_dice_and_a_formula_is_in_the_odds_and_is_rolled_with_each_test() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(favored(json!([{ "kind": "bonus", "rolls": "saves", "amount": "1d4 + prof" }])));
    table.play(favor(who, Until::Removed));
    let save = Test::Save(Ability::Wisdom);
    assert_eq!(table.d20(who, save.clone()), "d20 +2 +1d4");
    // 12, 11, 10 or 9 on the die, for 9, 10, 11 and 12 chances in 20.
    assert!((D20::of(&table.world, table.of(who), &save).chance(15) - 0.525).abs() < 1e-9);
    let roll = || RollTest::new(who, save.clone());
    table.roll(roll(), &[Natural(10), Total(3)]);
    assert!(table.asked[1] == "1d4" && table.recap.contains(": 15"), "{}", table.recap);
    table.roll(roll(), &[Total(15)]);
    table.world.real_dice.clear();
    table.play(roll());
    assert!(table.recap.contains("Favored: ") && !table.recap.contains("+1d4"), "{}", table.recap);
}

#[test]
fn dice_in_a_speed_are_rolled_once_and_a_trackers_effect_can_follow_its_value() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(favored(json!([{ "kind": "speed", "amount": "5 * 1d4" }])));
    table.roll(favor(who, Until::Removed), &[Total(15)]);
    assert_eq!(table.speed(who), 45);

    let dread = |amount| {
        rule(
            json!({ "trackers": [{ "key": "d", "name": "Dread", "most": "9", "thresholds": [[1, { "kind": "ac", "amount": amount }]] }] }),
        )
    };
    assert!(table.refusal(dread("1d4")).contains("cannot have dice here"));
    table.play(dread("-value"));
    table.play(ChangeTracker { tracked: tracked(who, "d"), by: 3 });
    assert_eq!(stats::armor_class(&table.world, table.of(who)), 7);

    table.play(DeleteOwnRule { key: "rule".into() });
    table.play(dread("-value"));
    assert_eq!(stats::armor_class(&table.world, table.of(who)), 10, "a new tracker starts afresh");
}

#[test]
fn a_trigger_on_a_turn_can_halve_its_damage_on_a_save() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, _) = (table.anyone(), table.dummy(|_| ()));
    let save = json!({ "ability": "con", "dc": "10 + prof", "halves": true });
    table.play(rule(json!({ "triggers": [{ "when": "turn-ends", "save": save, "actions": [{ "do": "damage", "amount": "2d6" }] }] })));
    table.begin();
    table.roll(NextTurn, &[Total(7), Total(12)]);
    assert_eq!((table.asked[1].as_str(), table.of(who).hp), ("DC 12", 7));
}

#[test]
fn an_own_condition_goes_by_turns_as_a_standard_one_does() {
    let mut table = Table::under(Preset::Standard2024);
    let (first, second) = (table.anyone(), table.anyone());
    table.play(favored(json!([])));
    table.begin();
    table.play(favor(first, Until::EndOfNextTurn(Some(second))));
    table.turns(1);
    assert_eq!(table.of(first).statuses.len(), 1);
    table.turns(1);
    assert!(table.of(first).statuses.is_empty());
}

#[test]
fn a_spell_ends_with_its_caster_however_they_go_and_leaves_what_was_there_before() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, _, ogre) = (table.anyone(), table.anyone(), table.summon("Ogre"));
    table.begin();
    table.roll(
        {
            let mut it = changed_spell(&table.world, who, ogre, 1, LAUGHTER, 13);
            it.what.details.retain(|it| it != language::Given::Mirthless.into());
            it
        },
        &[Passed(false)],
    );
    let endings: [&dyn Fn(&mut Table); 4] = [
        &|table| table.play(hit(who, 99)),
        &|table| table.play(RemoveCharacter { who }),
        &|table| {
            table.play(SetState { who, hp: 0, temporary_hp: 0, exhaustion: 0, xp: 0, dead: true })
        },
        &|table| table.play(EndStatus { who, status: table.of(who).statuses[0].id }),
    ];
    for end in endings {
        let mut table = table.clone();
        assert!(!conditions::can_act(&table.world, table.of(ogre)));
        end(&mut table);
        assert_eq!(conditions::current(&table.world, table.of(ogre)), [Condition::Prone]);
    }
    table.play(SetCondition { who: ogre, condition: Condition::Incapacitated, present: true });
    table.play(EndStatus { who: ogre, status: table.of(ogre).statuses[0].id });
    assert!(!conditions::can_act(&table.world, table.of(ogre)) && !is_concentrating(table.of(who)));
}

#[test]
fn a_condition_keeps_to_a_groups_turn_when_its_first_member_is_removed() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, _) = (table.anyone(), table.anyone());
    table.play(several(standard("Wolf"), 2));
    let wolf = table.fight().monsters[0].id;
    table.begin();
    table.turns(2);
    table.play(afflict(who, Condition::Frightened.into(), Until::StartOfNextTurn(Some(wolf))));
    table.play(LeaveFight { who: wolf });
    table.turns(2);
    assert!(table.has(who, Condition::Frightened));
    table.turns(1);
    assert!(!table.has(who, Condition::Frightened));
}

#[test]
fn a_thing_stays_what_it_is_whatever_it_is_called() {
    let mut table = Table::under(Preset::Standard2024);
    let sword =
        Attack { name: "Longsword".into(), to_hit: 9, damage: "1d8".into(), ..Attack::default() };
    let who = table.seat(|it| it.attacks = vec![sword]);
    let to_hit = |table: &Table| {
        Vec::from_iter(weapons::attacks(&table.world, table.of(who)).iter().map(|it| it.to_hit))
    };
    assert_eq!(to_hit(&table), [9, 2], "it shows before there is a sword");
    for name in ["Longsword", "Healer's Kit"] {
        let item = table.gain(who, name, None);
        let renamed = Item {
            name: format!("Mother's {item}"),
            ..table.of(who).inventory.item(item).unwrap().clone()
        };
        table.play(Handle { who, item, handling: Handling::Edit(renamed.into()) });
    }
    assert_eq!((to_hit(&table), healers_kit::party_uses(&table.world)), (vec![9, 2], 10));
    let (item, other) = (table.of(who).inventory.items[0].id, table.anyone());
    table.play(Handle { who, item, handling: Handling::Give(1, other) });
    assert_eq!((to_hit(&table), table.of(other).inventory.items[0].id), (vec![2], item));

    let slots = Counter::new("level 1 SLOTS", 2).renamed("Sparks");
    table.play(SetCounters { who, counters: vec![slots, Counter::new("level 1 SLOTS", 1)] });
    table.play(Casting { who, class: None, slot: 1 });
    let counters = &table.of(who).counters;
    assert!(counters[0].used == 1 && counters[0].id != counters[1].id);
    assert_eq!(Class::new("Wizard", 1).renamed("Hedge mage").hit_die, 6);
}

#[test]
fn legendary_resistance_works_however_it_is_spelled() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.dummy(|it| it.counters = vec![Counter::new("legendary resistance (3/day)", 3)]);
    table.roll(
        RollTest { dc: Some(15), ..RollTest::new(who, Test::Save(Ability::Wisdom)) },
        &[Total(2), YES],
    );
    assert_eq!(table.of(who).counters[0].used, 1);
}

#[test]
fn what_happened_comes_back_as_events() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    let events = apply(&table.world, &hit(who, 25), &mut Answers::new(0)).unwrap().events;
    assert!(
        matches!(events[..], [(first, Event::Hurt(hit)), (_, Event::Died)] if first == who && hit.past_zero == 15)
    );
    let begun = apply(&table.world, &journal::Marker::Session, &mut Answers::new(0)).unwrap();
    assert_eq!(begun.entry.begins, Some((journal::Marker::Session, 1)));
}
