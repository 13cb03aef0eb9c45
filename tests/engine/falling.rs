use crate::table::*;
use houserules::engine::d20::D20;
use houserules::rules::exploration::falling::{Cushion, Fall, Impact, Surface};
use houserules::text::words::percent;

fn impact(preset: Preset, feet: i64, onto: Surface) -> Impact {
    Impact::of(&Rulebook::of(preset), Feet(feet), onto, Cushion::default())
}

pub fn fall(feet: i64, onto: Surface, who: &[CreatureId], cushion: Cushion) -> Fall {
    Fall {
        below: None,
        height: Feet(feet),
        onto,
        fallers: who.iter().map(|&who| (who, cushion)).collect(),
    }
}

#[test]
fn dice_check_and_rounds_follow_the_rulebook() {
    use {Preset::*, Surface::*};
    let cases = [
        (HardRoads, 1200, Ground, "50d8", None, 3),
        (Standard2014, 1200, Ground, "20d6", None, 3),
        (HardRoads, 500, Ground, "50d8", None, 1),
        (HardRoads, 50, Water, "5d6", Some(15), 1),
        (HardRoads, 50, Soft, "5d6", Some(15), 1),
        (HardRoads, 60, Water, "6d8", None, 1),
        (Standard2024, 100, Water, "10d6", Some(15), 1),
        (Standard2024, 100, Soft, "10d6", None, 1),
        (Standard2014, 100, Water, "10d6", None, 1),
    ];
    for (preset, feet, onto, dice, dc, round) in cases {
        let impact = impact(preset, feet, onto);
        assert_eq!(
            (impact.dice.to_string(), impact.halving_dc, impact.lands_in_round),
            (dice.into(), dc, round)
        );
    }
}

#[test]
fn a_fall_of_120_feet_drops_45_hp_most_of_the_time() {
    let odds = impact(Preset::HardRoads, 120, Surface::Ground).odds(None);
    assert!((odds.mean() - 54.0).abs() < 1e-9);
    assert_eq!([45, 105].map(|damage| percent(odds.at_least(damage))), ["88.3%", "0%"]);
}

#[test]
fn the_odds_include_the_check_to_halve() {
    // +4 passes DC 15 half of the time. Then a d6 cannot reach 4; otherwise it does half of the time.
    let odds = impact(Preset::HardRoads, 10, Surface::Water).odds(Some(&D20::flat(4)));
    assert_eq!(percent(odds.at_least(4)), "25.0%");
}

#[test]
fn nine_feet_or_feather_fall_leave_a_character_standing() {
    let mut table = hard_roads();
    let who = table.anyone();
    let feather = Cushion { feather_fall: true, ..Cushion::default() };
    table.play(fall(9, Surface::Ground, &[who], Cushion::default()));
    table.play(fall(300, Surface::Ground, &[who], feather));
    assert_eq!((table.of(who).hp, table.of(who).conditions().len()), (10, 0));
    assert_eq!(
        Impact::of(&table.world.rulebook, Feet(300), Surface::Ground, feather).lands_in_round,
        5
    );
}

#[test]
fn ignored_feet_take_away_dice_and_a_reduction_takes_away_damage() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    let cushion = Cushion { ignored: Feet(60), reduction: 15, feather_fall: false };
    table.roll(fall(100, Surface::Ground, &[who], cushion), &[Total(15)]);
    assert_eq!((table.asked[0].as_str(), table.of(who).conditions().len()), ("4d6", 0));
    table.roll(fall(100, Surface::Ground, &[who], cushion), &[Total(18)]);
    assert_eq!((table.of(who).hp, &table.of(who).conditions()[..]), (7, &[Condition::Prone][..]));
}

#[test]
fn one_fall_halves_for_one_drops_another_and_kills_a_third() {
    let mut table = hard_roads();
    let party = [table.anyone(), table.anyone(), table.anyone()];
    let calls = [Total(15), Total(19), Total(14), Total(19), Passed(false), Total(20)];
    table.roll(fall(50, Surface::Water, &party, Cushion::default()), &calls);
    assert_eq!(
        party.map(|who| (table.of(who).hp, table.of(who).dead)),
        [(1, false), (0, false), (0, true)]
    );
}

#[test]
fn the_longest_fall_can_be_a_flat_250() {
    let mut table = hard_roads();
    let who = table.seat(|hero| hero.max_hp = 300);
    table.set("falling.harsh.flat", 1);
    table.play(fall(500, Surface::Ground, &[who], Cushion::default()));
    assert_eq!(table.of(who).hp, 50);
}
