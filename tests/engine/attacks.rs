use crate::arena::*;
use crate::table::*;
use houserules::game::DamageType::*;
use houserules::game::damage::{read_damage, write_damage};
use houserules::rules::combat::attack::{Cover, Strike};
use houserules::rules::combat::flanking::{flanks, ring, stances};
use houserules::rules::combat::stunts::{Cost, TryStunt};
use houserules::rules::gear::weapons;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::concentration::Concentrate;

fn duel(preset: Preset) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(preset);
    let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
    table.begin();
    (table, hero, dummy)
}

#[test]
fn damage_is_read_as_people_write_it() {
    let spellings = [
        "2d6+6 slashing + 1d8 acid",
        " 2D6 + 6 Slashing & 1d8 ACID ",
        "2d6+6[slashing]+1d8[acid]",
        "13 (2d6 + 6) Slashing damage plus 4 (1d8) Acid damage.",
        "2W6+6 slashing, 1d8 acid",
    ];
    for text in spellings {
        assert_eq!(
            write_damage(&read_damage(text).unwrap()),
            "2d6 + 6 slashing + 1d8 acid",
            "{text}"
        );
    }
    assert_eq!(write_damage(&read_damage("1d8 fire - 1").unwrap()), "1d8 − 1 fire");
    for text in ["fire", "1d8 flame", "1000d20", "1,5", "2.5 fire", "1d6 1d6"] {
        assert!(read_damage(text).is_err(), "{text}");
    }
}

#[test]
fn carried_weapons_give_attacks_by_strength_dexterity_or_finesse() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.seat(|it| it.scores = [12, 16, 10, 10, 10, 10]);
    for name in ["Greatsword", "Rapier", "Longbow"] {
        table.gain(who, name, None);
    }
    let attacks: Vec<_> = weapons::attacks(&table.world, table.of(who))
        .into_iter()
        .map(|it| format!("{} {}", it.to_hit, it.damage))
        .collect();
    assert_eq!(
        attacks,
        ["3 2d6+1 slashing", "5 1d8+3 piercing", "5 1d8+3 piercing", "3 2 bludgeoning"]
    );
}

#[test]
fn meeting_the_ac_hits_cover_raises_it_and_a_1_always_misses() {
    let (mut table, hero, dummy) = duel(Preset::Standard2024);
    table.roll(strike(hero, dummy, "7"), &[Total(10)]);
    table.roll(Strike { cover: Cover::Half, ..strike(hero, dummy, "7") }, &[Total(11)]);
    let mut sure = strike(hero, dummy, "7");
    sure.attack.to_hit = 20;
    table.roll(sure, &[Natural(1)]);
    assert_eq!(table.of(dummy).hp, 93);
}

#[test]
fn each_rulebook_has_its_own_critical() {
    let cases = [
        (Preset::Standard2014, ["2d8 + 3", "4d6", "4d8"]),
        (Preset::HardRoads, ["2d8 + 3", "4d6", "2d8"]),
        (Preset::Broken, ["1d8 + 8 + 3", "2d6 + 12", "2d8 + 16"]),
        (Preset::Everything, ["1d8 + 8 + 3", "2d6 + 12", "2d8"]),
    ];
    for (preset, dice) in cases {
        let (mut table, hero, dummy) = duel(preset);
        let (extra, rider) = (read_damage("2d6").unwrap(), read_damage("2d8 radiant").unwrap());
        let smite = if dice[2] == "2d8" { 10 } else { 20 };
        table.roll(
            Strike { extra, rider, ..strike(hero, dummy, "1d8+3 slashing") },
            &[Natural(20), Total(15), Total(14), Total(smite)],
        );
        assert_eq!(table.asked[1..], dice);
        assert_eq!(table.of(dummy).hp, 71 - smite);
    }
}

#[test]
fn a_blow_of_two_types_meets_each_defense_and_is_one_hit() {
    let mut table = Table::under(Preset::Standard2024);
    let hero = table.seat(|it| (it.max_hp, it.resistances) = (50, vec![Acid]));
    let dummy = table.dummy(|_| ());
    table.play(Concentrate { who: hero, starts: true });
    table.roll(strike(dummy, hero, "20 slashing + 9 acid"), &[Passed(true), Passed(true)]);
    assert_eq!((table.of(hero).hp, table.asked[1].as_str()), (26, "DC 12"));
}

#[test]
fn the_targets_conditions_count_and_a_melee_hit_on_the_dying_is_two_failures() {
    let (mut table, hero, dummy) = duel(Preset::Standard2024);
    table.play(SetCondition { who: dummy, condition: Condition::Prone, present: true });
    assert_eq!(table.to_hit(&strike(hero, dummy, "1")), "d20 +5, advantage");
    assert_eq!(table.to_hit(&shot(hero, dummy, "1")), "d20 +5, disadvantage");
    table.play(hit(hero, 10));
    table.roll(strike(dummy, hero, "1"), &[Passed(true)]);
    assert_eq!(table.of(hero).health.death_failures, 2);
}

#[test]
fn flanking_adds_2_to_melee_for_those_who_can_see() {
    let (mut table, hero, dummy) = duel(Preset::Consequences);
    let flank = Strike { flanking: true, ..strike(hero, dummy, "1") };
    assert_eq!(table.to_hit(&flank), "d20 +7");
    assert_eq!(table.to_hit(&Strike { flanking: true, ..shot(hero, dummy, "1") }), "d20 +5");
    table.set("flanking.advantage", 1);
    assert_eq!(table.to_hit(&flank), "d20 +5, advantage");
    table.play(SetCondition { who: hero, condition: Condition::Blinded, present: true });
    assert_eq!(table.to_hit(&flank), "d20 +5, disadvantage");
}

#[test]
fn flanking_needs_opposite_sides_or_corners() {
    let partners = |square, across| {
        ring(across)
            .into_iter()
            .filter(|&other| flanks(&[square], &[other], across))
            .collect::<Vec<_>>()
    };
    assert_eq!(partners((-1, 0), 1), [(1, 0)]);
    assert_eq!(partners((-1, -1), 1), [(1, 1)]);
    assert_eq!(partners((0, -1), 1), [(0, 1)]);
    assert_eq!(partners((-1, 0), 2), [(2, 0), (2, 1)]);
    assert_eq!(partners((-1, -1), 3), [(3, 3)]);
}

#[test]
fn one_square_of_a_large_flanker_is_enough() {
    let ogres = stances((-1, 0), 2, 1);
    assert_eq!(ogres, [[(-1, -1), (-1, 0)], [(-1, 0), (-1, 1)]]);
    assert!(flanks(&ogres[0], &[(1, 1)], 1));
    assert!(!flanks(&ogres[1], &[(1, 1)], 1));
}

#[test]
fn water_hinders_and_halves_melee_stops_long_shots_and_resists_fire() {
    let (mut table, hero, dummy) = duel(Preset::HardRoads);
    let shark = {
        table.roll(several(standard("Reef Shark"), 1), &[Total(1)]);
        table.fight().monsters[1].id
    };
    table.scene(|scene| scene.underwater = true);
    assert_eq!(table.to_hit(&strike(hero, dummy, "9 slashing")), "d20 +5, disadvantage");
    assert_eq!(table.to_hit(&strike(hero, dummy, "9 piercing")), "d20 +5");
    assert_eq!(table.to_hit(&shot(hero, dummy, "9 piercing")), "d20 +5, disadvantage");
    let mut taken = |strike: Strike, calls: &[Answer]| {
        let before = table.of(dummy).hp;
        table.roll(strike, calls);
        before - table.of(dummy).hp
    };
    assert_eq!(taken(strike(hero, dummy, "9 piercing"), &[Passed(true)]), 4);
    assert_eq!(taken(shot(hero, dummy, "9 piercing"), &[Passed(true)]), 9);
    assert_eq!(taken(Strike { long_range: true, ..shot(hero, dummy, "9") }, &[]), 0);
    assert_eq!(taken(strike(shark, dummy, "9 slashing + 9 fire"), &[Passed(true)]), 13);
}

fn stunt(who: CreatureId, cost: Cost) -> TryStunt {
    TryStunt { who, skill: Skill::Acrobatics, dc: 15, cost }
}

#[test]
fn a_stunt_gives_advantage_on_one_attack_once_a_turn() {
    let (mut table, hero, dummy) = duel(Preset::Broken);
    let attack = Strike { flanking: true, ..strike(hero, dummy, "1") };
    assert_eq!(
        table.refusal(TryStunt { dc: 21, ..stunt(hero, Cost::Prone) }),
        "A stunt's DC is from 10 to 20."
    );
    table.roll(stunt(hero, Cost::Prone), &[Total(15)]);
    assert_eq!(table.to_hit(&attack), "d20 +5, advantage");
    table.roll(attack.clone(), &[Passed(false)]);
    assert_eq!(table.to_hit(&attack), "d20 +5");
    assert!(table.refusal(stunt(hero, Cost::Prone)).contains("already"));
}

#[test]
fn a_failed_stunt_costs_what_was_agreed_until_the_next_turn_ends() {
    let (mut table, hero, dummy) = duel(Preset::Broken);
    table.roll(stunt(hero, Cost::Disadvantage), &[Total(14)]);
    table.turns(2);
    assert_eq!(table.to_hit(&strike(hero, dummy, "1")), "d20 +5, disadvantage");
    table.turns(1);
    assert_eq!(table.to_hit(&strike(hero, dummy, "1")), "d20 +5");
    table.roll(stunt(dummy, Cost::Prone), &[Total(14)]);
    assert!(table.has(dummy, Condition::Prone));
}
