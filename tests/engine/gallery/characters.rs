use super::playing;
use crate::own_rules::value;
use crate::table::*;
use houserules::campaign::journal::Marker;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::stress::{Stress, Stressor};
use houserules::rules::magic::attunement;
use houserules::rules::own::Press;
use houserules::rules::own::state::Mark;
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::story::inspiration::{self, Inspire, Inspiring};

pub fn check(who: CreatureId, dc: i32) -> RollTest {
    RollTest { dc: Some(dc), ..RollTest::new(who, Test::Skill(Skill::Arcana)) }
}

fn level_up(who: CreatureId, rolls_hp: bool) -> LevelUp {
    LevelUp { who, class: "Fighter".into(), rolls_hp, ..Default::default() }
}

#[test]
fn inspiration_stacks_to_three_and_rerolls_in_the_2014_game() {
    let (mut table, who) = playing("reroll-inspiration");
    (0..4).for_each(|_| table.play(Inspire { who, change: Inspiring::Give }));
    assert_eq!(inspiration::held(&table.world, table.of(who)), 3);
    table.roll(check(who, 15), &[Total(5), YES, Total(3)]);
    assert_eq!(inspiration::held(&table.world, table.of(who)), 2);
}

#[test]
fn a_natural_1_inspires() {
    let (mut table, who) = playing("consolation");
    let held = [2, 1].map(|face| {
        table.roll(check(who, 15), &[Natural(face)]);
        inspiration::held(&table.world, table.of(who))
    });
    assert_eq!(held, [0, 1]);
}

#[test]
fn hero_points_are_seven_at_level_5_add_a_d6_and_come_back_with_a_level() {
    let (mut table, who) = playing("hero-points");
    assert_eq!(value(&table, who), 7);
    table.roll(check(who, 14), &[Total(12), YES, Total(4)]);
    assert!(table.has_said("That makes it 16, a success"), "{:?}", table.report);
    // Nothing is offered on a success, nor where a 6 would not do, nor for initiative.
    [14, 7].into_iter().for_each(|total| table.roll(check(who, 14), &[Total(total)]));
    table.roll(RollTest::new(who, Test::Initiative), &[Total(3)]);
    table.roll(check(who, 14), &[Total(12), NO]);
    table.play(skip(Seconds::DAY * 2));
    assert_eq!(value(&table, who), 6);
    table.play(level_up(who, false));
    assert_eq!(value(&table, who), 8);
}

#[test]
fn the_party_shares_its_luck_until_the_next_session() {
    let (mut table, who) = playing("luck-pool");
    let other = table.anyone();
    table.roll(check(who, 14), &[Total(2), YES, Total(3)]);
    table.roll(check(other, 14), &[Total(2), YES, Total(15)]);
    table.roll(check(who, 14), &[Total(2)]);
    table.play(Marker::Scene);
    assert_eq!(value(&table, who), 0);
    table.play(Marker::Session);
    assert_eq!([who, other].map(|it| value(&table, it)), [2, 2]);
}

#[test]
fn new_hp_reroll_ones_or_take_the_average() {
    let (mut table, who) = playing("kind-hp");
    table.roll(level_up(who, true), &[Total(1), Total(1), Total(2)]);
    assert_eq!(table.max_hp(who), 42);
    let (mut table, who) = playing("average-hp");
    [2, 7].into_iter().for_each(|rolled| table.roll(level_up(who, true), &[Total(rolled)]));
    assert_eq!(table.max_hp(who), 40 + 6 + 7);
}

#[test]
fn attunement_goes_by_the_proficiency_bonus() {
    let (mut table, _) = playing("attunement-by-level");
    let most = [1, 5, 17].map(|level| {
        let who = table.hero(&[("Wizard", level)], [10; 6]);
        table.world.number_for(&attunement::MOST, table.of(who))
    });
    assert_eq!(most, [2, 3, 6]);
}

#[test]
fn ten_levels_of_exhaustion_lower_rolls_and_dcs_and_the_eleventh_kills() {
    let (mut table, _) = playing("ten-exhaustion");
    let who = table.seat(|it| {
        (it.classes, it.scores, it.spells) =
            (vec![character::Class::new("Wizard", 5)], [18; 6], vec!["fireball".into()])
    });
    let dummy = table.dummy(|_| ());
    table.play(ChangeExhaustion { who, by: 3 });
    assert_eq!((table.d20(who, Test::Initiative), table.speed(who)), ("d20 +1".into(), 30));
    table.expect(table.using(who, "fireball", &[dummy]), "", "8d6, Dex 12 = -48");
    let dead = [7, 1].map(|by| {
        table.play(ChangeExhaustion { who, by });
        table.of(who).dead
    });
    assert_eq!(dead, [false, true]);
}

#[test]
fn horrors_cost_sanity_or_add_stress() {
    let (mut table, who) = playing("sanity");
    table.roll(
        Press { creatures: vec![who], label: "Witness a horror".into() },
        &[Total(12), Total(4)],
    );
    assert_eq!(table.d20(who, Test::Save(Ability::Wisdom)), "d20 +0, disadvantage");
    let (mut table, who) = playing("stress");
    table.play(Stress { who, stressor: Stressor::Fear });
    assert_eq!(table.d20(who, Test::Save(Ability::Wisdom)), "d20 −1");
}

#[test]
fn the_risk_of_a_surge_rises_with_each_leveled_spell_of_a_chosen_caster() {
    let (mut table, who) = playing("rising-surge");
    let cast = |table: &Table, key, level| table.casting(who, key, level, &[who]);
    table.play(cast(&table, "mage-armor", 1));
    table.play(Mark { marked: vec![who], key: "rising-surge".into(), is_on: true });
    table.play(cast(&table, "light", 0));
    [2, 3].into_iter().for_each(|face| table.roll(cast(&table, "mage-armor", 1), &[Total(face)]));
    assert_eq!(value(&table, who), 3);
    table.roll(cast(&table, "mage-armor", 1), &[Total(3), Total(1), Total(7)]);
    assert_eq!((value(&table, who), table.of(who).hp), (1, 33));
}
