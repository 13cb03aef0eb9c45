use crate::table::*;
use houserules::campaign::character::Breath;
use houserules::rules::exploration::suffocation::{Breathing, Lungs, SetBreathing};
use houserules::rules::exploration::underwater::{Reach, hindrance};
use houserules::rules::health::exhaustion::ChangeExhaustion;

use houserules::rules::party::roster::SetState;

fn set(who: CreatureId, breathing: Breathing) -> SetBreathing {
    SetBreathing { who: vec![who], breathing }
}

fn rounds(count: i32) -> impl houserules::engine::Command {
    skip(Seconds::ROUND * count)
}

#[test]
fn breath_lasts_by_constitution_and_effort() {
    let left = |preset, constitution, exerting| {
        Lungs::new(&Rulebook::of(preset), constitution, Breath { exerting, ..Breath::default() })
            .rounds_left
    };
    assert_eq!(left(Preset::HardRoads, 15, false), 30);
    assert_eq!(left(Preset::HardRoads, 15, true), 15);
    assert_eq!(left(Preset::HardRoads, 6, false), 5);
    assert_eq!(left(Preset::Standard2024, 15, true), 30);
}

#[test]
fn exhaustion_follows_the_last_breath_and_only_its_own_levels_clear() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.play(ChangeExhaustion { who, by: 1 });
    table.play(set(who, Breathing::Hold));
    table.play(rounds(4));
    table.play(set(who, Breathing::Exert));
    table.play(rounds(3));
    assert_eq!(table.of(who).exhaustion, 1);
    table.play(rounds(2));
    assert_eq!(table.of(who).exhaustion, 3);
    table.play(set(who, Breathing::Breathe));
    table.play(rounds(50));
    assert_eq!((table.of(who).exhaustion, table.speed(who)), (1, 25));
}

#[test]
fn a_table_can_keep_the_exhaustion() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.set("suffocation.clears", 0);
    table.play(set(who, Breathing::Choke));
    table.play(rounds(1));
    table.play(set(who, Breathing::Hold));
    table.play(rounds(1));
    table.play(set(who, Breathing::Breathe));
    assert_eq!(table.of(who).exhaustion, 2);
}

#[test]
fn skipping_days_stops_at_the_drowning() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, start) = (table.anyone(), table.world.now);
    table.play(set(who, Breathing::Hold));
    table.play(skip(Seconds::DAY * 50));
    assert!(table.of(who).dead);
    assert_eq!(table.world.now.since(start), Seconds::ROUND * (10 + 6));
}

#[test]
fn someone_set_to_the_fatal_level_by_hand_still_suffocates() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(SetState { who, hp: 1, temporary_hp: 0, exhaustion: 6, xp: 0, dead: false });
    table.play(set(who, Breathing::Choke));
    table.play(rounds(1));
    assert!(table.of(who).dead);
}

#[test]
fn in_2014_a_character_gasps_then_drops_and_cannot_be_healed() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|hero| hero.scores[Ability::Constitution as usize] = 14);

    table.play(set(who, Breathing::Choke));
    table.play(rounds(1));
    assert_eq!(table.of(who).hp, 10);
    table.play(rounds(1));
    assert_eq!((table.of(who).hp, table.of(who).exhaustion), (0, 0));
    assert_eq!(table.refusal(heal(who, 3)), "Hero 1 cannot regain HP (No air).");
    table.play(set(who, Breathing::Breathe));
    table.play(heal(who, 3));
    assert_eq!(table.of(who).hp, 3);
}

#[test]
fn underwater_attacks() {
    use {Preset::*, Reach::*};
    // Suited weapon and swim speed; then misses, disadvantage and half damage.
    let cases = [
        (HardRoads, Melee, [false, false], [false, true, true]),
        (HardRoads, Melee, [true, false], [false, false, true]),
        (HardRoads, Melee, [false, true], [false, false, false]),
        (HardRoads, Ranged, [true, true], [false, true, false]),
        (HardRoads, LongRange, [false, true], [true, false, false]),
        (Standard2024, Melee, [false, false], [false, true, false]),
        (Standard2014, Ranged, [true, false], [false, false, false]),
    ];
    for (preset, reach, [suited, swims], expected) in cases {
        let found = hindrance(&Rulebook::of(preset), reach, suited, swims);
        assert_eq!(
            [found.misses, found.disadvantage, found.half_damage],
            expected,
            "{preset:?} {reach:?}"
        );
    }
}

#[test]
fn someone_already_holding_their_breath_uses_two_rounds_of_air_in_each_round_of_a_fight() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.play(set(who, Breathing::Hold));
    table.play(rounds(2));
    table.dummy(|_| ());
    table.begin();
    table.turns(6);
    let left = |table: &Table| Lungs::of(&table.world, table.of(who)).left;
    assert_eq!(left(&table), 10 - 2 - 3 * 2);
    table.end();
    table.play(rounds(1));
    assert_eq!(left(&table), 1);
}
