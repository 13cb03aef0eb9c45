use crate::table::*;
use houserules::campaign::character::{Bonus, Class};
use houserules::engine::d20::D20;
use houserules::engine::stats;
use houserules::game::effect::BonusTarget;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::party::basics::Basics;
use houserules::rules::party::basics::SaveBasics;
use houserules::rules::party::profile::over_cap;
use houserules::rules::party::roster::{SaveCharacter, SetState};
use houserules::rules::time::clock::SetClock;

#[test]
fn temporary_hp_go_first_and_do_not_add_up() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|hero| hero.max_hp = 6);
    table.play(ChangeHp { who, amount: flat(7), change: HpChange::Temporary });
    table.play(ChangeHp { who, amount: flat(5), change: HpChange::Temporary });
    table.play(hit(who, 4));
    assert_eq!((table.of(who).hp, table.of(who).temporary_hp), (6, 3));
}

#[test]
fn hp_stop_at_zero_and_healing_counts_from_there() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|hero| hero.max_hp = 20);
    table.play(hit(who, 15));
    table.play(hit(who, 12));
    assert_eq!(table.speed(who), 0);
    table.play(heal(who, 1));
    assert_eq!((table.of(who).hp, table.speed(who)), (1, 30));
}

#[test]
fn exhaustion_in_2024_and_its_removal_by_any_route() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    let state = |table: &Table| (table.d20(who, Test::Save(Ability::Wisdom)), table.speed(who));
    table.play(ChangeExhaustion { who, by: 3 });
    assert_eq!(state(&table), ("d20 −6".into(), 15));
    table.play(skip(Seconds::DAY));
    assert_eq!(state(&table), ("d20 −4".into(), 20));
    table.play(SetState { who, hp: 10, temporary_hp: 0, exhaustion: 0, xp: 0, dead: false });
    assert_eq!(state(&table), ("d20 +0".into(), 30));
}

#[test]
fn exhaustion_in_2014_halves_speed_before_load_then_hp_then_kills() {
    let mut table = Table::under(Preset::Broken);
    let who = table.seat(|hero| {
        hero.bonuses.push(Bonus { to: BonusTarget::Speed, amount: 20, source: "Boots".into() })
    });
    table.play(ChangeExhaustion { who, by: 2 });
    assert_eq!(table.speed(who), 25);
    table.carry(who, lb(60), None);
    assert_eq!(table.speed(who), 15);
    table.play(ChangeExhaustion { who, by: 2 });
    assert_eq!(table.of(who).hp, 5);
    table.play(ChangeExhaustion { who, by: 2 });
    assert!(table.of(who).dead);
}

#[test]
fn setting_things_directly_triggers_no_rule() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(SetState { who, hp: 1, temporary_hp: 0, exhaustion: 6, xp: 0, dead: false });
    table.play(SetClock { time: Time::at(40, 12, 0) });
    table.play(skip(Seconds::HOUR));
    let hero = table.of(who);
    assert_eq!((hero.dead, hero.exhaustion, hero.statuses.len()), (false, 6, 0));
}

#[test]
fn a_roll_names_every_modifier() {
    let mut table = Table::under(Preset::Everything);
    let who = table.seat(|hero| {
        hero.classes = vec![Class::new("Rogue", 3), Class::new("Wizard", 2)];
        hero.scores[Ability::Dexterity as usize] = 32;
        hero.expertise.push(Skill::Stealth);
        hero.bonuses.push(Bonus {
            to: BonusTarget::Rolls(Scope::Checks),
            amount: 1,
            source: "Luckstone".into(),
        });
    });
    table.play(ChangeExhaustion { who, by: 1 });
    table.play(SetCondition { who, condition: Condition::Poisoned, present: true });
    let roll = D20::of(&table.world, table.of(who), &Test::Skill(Skill::Stealth));
    let terms = [
        "+11 Dexterity",
        "+6 expertise",
        "+1 Luckstone",
        "−2 Exhaustion 1",
        "disadvantage: Poisoned",
    ];
    assert_eq!(roll.public_terms(), terms);
    // A 5 is needed on both dice.
    assert!((roll.chance(21) - 0.8 * 0.8).abs() < 1e-9);
    let profile = &table.of(who).profile;
    assert_eq!(
        [Preset::Broken, Preset::Standard2014].map(|preset| over_cap(
            &Rulebook::of(preset),
            profile
        )
        .is_some()),
        [false, true]
    );
}

#[test]
fn naturals_decide_attacks_but_not_saves_and_the_stunned_fail_outright() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    let chance = |table: &Table, test, dc| {
        (D20::of(&table.world, table.of(who), &test).chance(dc) * 100.0).round()
    };
    let attack = || Test::Attack { ability: Ability::Strength, ranged: false, proficient: true };
    let save = || Test::Save(Ability::Strength);
    assert_eq!(
        [chance(&table, attack(), 30), chance(&table, attack(), 1), chance(&table, save(), 30)],
        [5.0, 95.0, 0.0]
    );
    table.play(SetCondition { who, condition: Condition::Stunned, present: true });
    assert_eq!(chance(&table, save(), 1), 0.0);
}

#[test]
fn the_quick_grid_makes_playable_characters_and_keeps_listed_gear() {
    let mut table = Table::under(Preset::Broken);
    let stranger = Basics {
        name: "Stranger".into(),
        max_hp: 31,
        strength: 12,
        passive_perception: 15,
        load: lb(61),
        ..Basics::blank()
    };
    table.play(SaveBasics { rows: vec![stranger] });
    let who = table.world.characters[0].id;
    assert_eq!((table.of(who).hp, table.speed(who)), (31, 20));
    assert_eq!(stats::passive_perception(&table.world, table.of(who)).value, 15);
    table.gain(who, "Tent", None);
    let weighing = |table: &Table, load| SaveBasics {
        rows: vec![Basics { load, ..Basics::of(&table.world, table.of(who)) }],
    };
    table.play(weighing(&table, lb(30)));
    assert_eq!(table.of(who).inventory.unlisted, lb(10));
    assert_eq!(
        table.refusal(weighing(&table, lb(19))),
        "Stranger's listed gear alone weighs 20 lb."
    );
}

#[test]
fn a_character_starts_with_the_xp_of_their_level() {
    let mut table = Table::under(Preset::Standard2014);
    table.play(SaveBasics { rows: vec![Basics { name: "A".into(), level: 4, ..Basics::blank() }] });
    let who = table.world.characters[0].id;
    assert_eq!(table.of(who).xp, 2700);
    for (level, xp) in [(5, 6500), (11, 85_000), (1, 0), (20, 355_000)] {
        table.play(SaveBasics {
            rows: vec![Basics { level, ..Basics::of(&table.world, table.of(who)) }],
        });
        assert_eq!((table.of(who).profile.level(), table.of(who).xp), (level, xp));
    }
}

#[test]
fn a_passive_perception_that_was_called_out_is_not_added_to_by_filling_in_the_sheet() {
    for level in [1, 5] {
        let mut table = Table::under(Preset::Standard2024);
        table.play(SaveBasics {
            rows: vec![Basics {
                name: "A".into(),
                level,
                passive_perception: 15,
                ..Basics::blank()
            }],
        });
        let Character { id, mut profile, .. } = table.world.characters[0].clone();
        (profile.scores[Ability::Wisdom as usize], profile.skills) = (14, vec![Skill::Perception]);
        table.play(SaveCharacter { who: Some(id), profile });
        assert_eq!(stats::passive_perception(&table.world, table.of(id)).value, 15);
    }
}

#[test]
fn a_level_typed_for_a_multiclass_is_the_one_that_is_saved() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.seat(|it| it.classes = vec![Class::new("Rogue", 6), Class::new("Wizard", 3)]);
    let at = |table: &Table, level| SaveBasics {
        rows: vec![Basics { level, ..Basics::of(&table.world, table.of(who)) }],
    };
    table.play(at(&table, 2));
    assert_eq!(table.of(who).profile.class_line(), "Rogue 1 / Wizard 1");
    assert_eq!(table.refusal(at(&table, 1)), "Hero 1 has too many classes for level 1.");
}

#[test]
fn a_stranger_can_be_said_to_wear_armor_which_their_ac_and_load_already_count() {
    let mut table = Table::under(Preset::Standard2024);
    let knight = Basics {
        name: "Knight".into(),
        armor: "Chain Mail".into(),
        armor_class: 16,
        load: lb(70),
        ..Basics::blank()
    };
    table.play(SaveBasics { rows: vec![knight] });
    let who = table.world.characters[0].id;
    assert_eq!(stats::armor_class(&table.world, table.of(who)), 16);
    assert_eq!((table.load(who).carried, table.speed(who)), (lb(70), 20));
}
