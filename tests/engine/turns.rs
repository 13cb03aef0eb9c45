use crate::arena::*;
use crate::table::*;
use houserules::engine::Play;
use houserules::engine::durations::{Until, remaining};
use houserules::engine::statuses::impose;
use houserules::rules::combat::initiative::{Begin, Move, Reorder};
use houserules::rules::combat::prepared::{SaveForLater, SetUpPrepared};
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::health::concentration::Concentrate;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::injury_tables;
use houserules::rules::health::resurrection::{Revival, Revive};
use houserules::rules::party::roster::RemoveCharacter;

/// Hero 1, Hero 2 and a dummy, in that order.
fn trio(mut table: Table) -> (Table, [CreatureId; 3]) {
    let ids = [table.anyone(), table.anyone(), table.dummy(|_| ())];
    table.begin();
    (table, ids)
}

fn afflict(who: CreatureId, until: Until) -> Afflict {
    Afflict { who: vec![who], conditions: vec![Condition::Poisoned.into()], until, save: None }
}

#[test]
fn a_group_rolls_once_and_ties_go_to_the_bonus_then_to_characters_and_a_lair_loses_them() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    table.dummy(|_| ());
    table.play(several(standard("Goblin Warrior"), 3));
    table.scene(|scene| scene.lair = "The floor tilts".into());
    table.roll(Begin::default(), &[Total(20), Total(20), Natural(18)]);
    assert_eq!(table.order(), ["Goblin Warrior ×3", "Hero 1", "Dummy", "Lair"]);
    assert_eq!(table.fight().monsters[3].name(), "Goblin Warrior 3");
}

#[test]
fn a_round_is_six_seconds_and_passes_over_the_dead() {
    let (mut table, [_, _, dummy]) = trio(Table::under(Preset::Standard2024));
    table.turns(2);
    assert_eq!((table.up(), table.world.now), ("Dummy".into(), Time::FIRST_MORNING));
    table.play(hit(dummy, 100));
    table.turns(3);
    assert_eq!((table.up(), table.fight().round), ("Hero 1".into(), 3));
    assert_eq!(table.world.now.since(Time::FIRST_MORNING), Seconds(12));
}

#[test]
fn late_arrivals_and_reordering_leave_the_turn_where_it_is() {
    let (mut table, _) = trio(Table::under(Preset::Standard2024));
    table.turns(1);
    table.roll(several(standard("Wolf"), 2), &[Total(25)]);
    table.play(Reorder { who: table.fight().order[3].leader(), change: Move::Earlier });
    table.play(Reorder { who: table.fight().order[0].leader(), change: Move::Ungroup });
    table.play(Reorder { who: table.fight().order[1].leader(), change: Move::To(2) });
    assert_eq!(table.order(), ["Wolf 1", "Hero 1", "Dummy", "Hero 2", "Wolf 2"]);
    assert_eq!(table.up(), "Hero 2");
}

#[test]
fn delaying_or_moving_up_skips_nobody_and_repeats_nobody() {
    let (mut table, _) = trio(Table::under(Preset::Standard2024));
    table.play(Reorder { who: table.fight().order[0].leader(), change: Move::Later });
    let mut turns = vec![table.up()];
    table.play(NextTurn);
    table.play(Reorder { who: table.fight().order[1].leader(), change: Move::Earlier });
    for _ in 0..3 {
        turns.push(table.up());
        table.play(NextTurn);
    }
    assert_eq!(turns, ["Hero 2", "Hero 1", "Dummy", "Hero 1"]);
}

#[test]
fn what_a_lair_imposes_lasts_until_its_next_turn() {
    let (mut table, [first, ..]) = trio(Table::under(Preset::Standard2024));
    table.scene(|scene| scene.lair = "Fumes".into());
    table.turns(3);
    table.play(afflict(first, Until::Passed(Seconds::ROUND)));
    table.turns(3);
    assert!(table.has(first, Condition::Poisoned));
    table.turns(1);
    assert!(!table.has(first, Condition::Poisoned));
}

#[test]
fn a_brief_dose_does_not_cut_a_long_one_short() {
    let (mut table, [first, ..]) = trio(Table::under(Preset::Standard2024));
    table.play(afflict(first, Until::Passed(Seconds::HOUR)));
    table.play(Do(|play: &mut Play| {
        let sting = status::Status::new(StatusId::NONE, Condition::Poisoned.into());
        impose(play, first, sting, Until::EndOfNextTurn(None)).map(drop)
    }));
    table.turns(9);
    assert!(table.has(first, Condition::Poisoned));
}

#[test]
fn whoever_leaves_on_their_turn_hands_it_on() {
    let (mut table, [first, _, dummy]) = trio(Table::under(Preset::Standard2024));
    table.turns(2);
    table.play(LeaveFight { who: dummy });
    assert_eq!((table.up(), table.fight().round), ("Hero 1".into(), 2));
    table.play(RemoveCharacter { who: first });
    assert_eq!(table.order(), ["Hero 2"]);
}

#[test]
fn a_death_save_comes_once_a_round_as_the_turn_starts_and_goes_on_after_the_fight() {
    let (mut table, [_, second, _]) = trio(Table::under(Preset::Standard2024));
    table.turns(2);
    table.play(hit(second, 10));
    table.play(NextTurn);
    table.roll(NextTurn, &[Total(12)]);
    table.turns(2);
    table.roll(NextTurn, &[Total(9)]);
    table.end();
    table.roll(skip(Seconds::ROUND), &[Total(10)]);
    let health = &table.of(second).health;
    assert_eq!((health.death_successes, health.death_failures), (2, 1));
}

#[test]
fn choking_exhausts_as_each_turn_ends() {
    let (mut table, [_, second, _]) = trio(hard_roads());
    table.play(SetBreathing { who: vec![second], breathing: Breathing::Choke });
    let mut levels = Vec::new();
    for _ in 0..5 {
        table.play(NextTurn);
        levels.push(table.of(second).exhaustion);
    }
    assert_eq!(levels, [0, 1, 1, 1, 2]);
}

#[test]
fn dazed_on_your_own_turn_lasts_through_the_next_one() {
    for (turns_before, turns_dazed) in [(0, 4), (2, 2)] {
        let (mut table, [first, ..]) = trio(Table::under(Preset::Broken));
        table.turns(turns_before);
        table.play(Concentrate { who: first, starts: true });
        table.roll(hit(first, 1), &[Passed(false)]);
        table.turns(turns_dazed - 1);
        assert!(table.has(first, Condition::Dazed));
        table.turns(1);
        assert!(!table.has(first, Condition::Dazed));
    }
}

#[test]
fn an_internal_injury_calls_for_its_save_as_the_turn_starts() {
    let (mut table, [_, second, _]) = trio(Table::under(Preset::Consequences));
    table.play(Doctor {
        who: second,
        treatment: Doctoring::Impose(injury_tables::kind("rare-internal").unwrap()),
    });
    table.roll(NextTurn, &[Passed(false)]);
    assert_eq!(table.asked, ["DC 15"]);
}

#[test]
fn conditions_end_on_the_turn_that_they_were_given() {
    let (table, [first, second, dummy]) = trio(Table::under(Preset::Standard2024));
    let cases = [
        (second, Until::StartOfNextTurn(None), 1),
        (second, Until::EndOfNextTurn(None), 2),
        (dummy, Until::StartOfNextTurn(Some(first)), 3),
        (dummy, Until::EndOfNextTurn(Some(first)), 4),
        (dummy, Until::Passed(Seconds::MINUTE), 30),
    ];
    for (who, until, turns) in cases {
        let mut table = table.clone();
        table.play(afflict(who, until));
        table.turns(turns - 1);
        assert!(table.has(who, Condition::Poisoned), "{turns}");
        table.turns(1);
        assert!(!table.has(who, Condition::Poisoned), "{turns}");
    }
}

#[test]
fn a_save_at_the_end_of_each_turn_shakes_a_condition_off() {
    let (mut table, [first, ..]) = trio(Table::under(Preset::Standard2024));
    table.play(Afflict {
        save: Some((Ability::Constitution, 13)),
        ..afflict(first, Until::Removed)
    });
    table.roll(NextTurn, &[Total(12)]);
    table.turns(2);
    table.roll(NextTurn, &[Total(13)]);
    assert!(!table.has(first, Condition::Poisoned));
}

#[test]
fn a_duration_outlives_the_fight_on_the_clock() {
    let (mut table, [first, ..]) = trio(Table::under(Preset::Standard2024));
    table.play(afflict(first, Until::Passed(Seconds::HOUR)));
    table.end();
    table.play(skip(Seconds::MINUTE * 59));
    assert!(table.has(first, Condition::Poisoned));
    table.play(skip(Seconds::MINUTE * 2));
    assert!(!table.has(first, Condition::Poisoned));
}

#[test]
fn a_brief_revivify_lasts_until_the_same_count_in_the_next_round() {
    let (mut table, [first, ..]) = trio(hard_roads());
    table.turns(1);
    table.play(hit(first, 20));
    table.turns(2);
    table.clone().roll(Revive { who: first, spell: Revival::Revivify }, &[NO]);
    table.turns(1);
    assert!(
        table.refusal(Revive { who: first, spell: Revival::Revivify }).contains("initiative count")
    );
}

#[test]
fn a_prepared_fight_comes_back_as_it_stood_as_often_as_it_is_wanted() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(several(standard("Wolf"), 3));
    let ogre = table.summon("Ogre");
    table.play(hit(ogre, 30));
    table.scene(|scene| scene.underwater = true);
    table.play(SaveForLater { name: "Ambush".into() });
    assert_eq!(table.world.fight, None);
    table.anyone();
    table.play(SetUpPrepared { id: table.prepared("Ambush") });
    assert_eq!(table.order(), ["Hero 1", "Wolf ×3", "Ogre"]);
    assert_eq!((table.fight().monsters[3].hp, table.fight().scene.underwater), (68 - 30, true));
    table.begin();
    table.roll(SetUpPrepared { id: table.prepared("Ambush") }, &[Total(2), Total(1)]);
    assert_eq!(table.order(), ["Hero 1", "Wolf ×3", "Ogre 1", "Wolf ×3", "Ogre 2"]);
}

fn ends(table: &Table, who: CreatureId) -> Vec<String> {
    let status = table.of(who).status(&Condition::Poisoned.into());
    status.map_or(Vec::new(), |status| remaining(&table.world, who, status))
}

#[test]
fn a_duration_can_be_corrected_or_picked_afterward() {
    let (table, [_, second, _]) = trio(Table::under(Preset::Standard2024));
    for at_first in [Until::Passed(Seconds::MINUTE), Until::Removed] {
        let mut table = table.clone();
        table.play(afflict(second, at_first));
        table.play(afflict(second, Until::Passed(Seconds::ROUND)));
        table.turns(2);
        assert!(table.has(second, Condition::Poisoned));
        table.turns(1);
        assert!(!table.has(second, Condition::Poisoned));
    }
}

#[test]
fn leaving_the_turns_makes_no_condition_longer() {
    let (table, [_, second, _]) = trio(Table::under(Preset::Standard2024));
    for (until, after_leaving, after_the_round) in [
        (Until::EndOfNextTurn(None), "1 round", "1 round"),
        (Until::Passed(Seconds::MINUTE), "1 minute", "9 rounds"),
    ] {
        let mut ended = table.clone();
        ended.play(afflict(second, until));
        let mut left = ended.clone();
        left.play(LeaveFight { who: second });
        ended.end();
        assert_eq!(
            [ends(&left, second), ends(&ended, second)],
            [[after_leaving], [after_the_round]]
        );
    }
}

#[test]
fn a_save_ends_a_condition_after_a_fight_or_without_one() {
    let (mut after, [who, ..]) = trio(Table::under(Preset::Standard2024));
    let poison = || Afflict { save: Some((Ability::Wisdom, 13)), ..afflict(who, Until::Removed) };
    let mut without = after.clone();
    after.play(poison());
    after.end();
    without.end();
    without.play(poison());
    for mut table in [after, without] {
        assert_eq!(ends(&table, who), ["1 minute", "DC 13 Wis ends it"]);
        table.roll(skip(Seconds::HOUR), &[Total(12), Total(13)]);
        assert!(!table.has(who, Condition::Poisoned));
    }
}

#[test]
fn the_end_of_a_fight_ends_grapples_and_names_what_goes_on_without_an_end() {
    let (mut table, [who, second, _]) = trio(Table::under(Preset::Standard2024));
    for condition in [Condition::Grappled, Condition::Frightened] {
        table.play(Afflict { conditions: vec![condition.into()], ..afflict(who, Until::Removed) });
    }
    table.play(SetBreathing { who: vec![who], breathing: Breathing::Hold });
    table.play(afflict(second, Until::Passed(Seconds::HOUR)));
    table.end();
    assert_eq!(
        table.report,
        ["Hero 1 is still frightened and without air.", "Hero 1 is no longer grappled."]
    );
}
