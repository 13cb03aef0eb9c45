use crate::table::*;
use houserules::engine::hit_points::Damage;
use houserules::rules::health::critical_injuries::TABLE;
use houserules::rules::health::first_aid::{Aid, FirstAid};
use houserules::rules::health::injury_tables::Course;
use houserules::rules::health::resurrection::{Revival, Revive};

const RINGING_EARS: [Answer; 2] = [Total(10), Total(2)];
/// Fatal in a minute, and healed in five days.
const OPENED_ARTERY: [Answer; 2] = [Total(90), Total(5)];

fn broken_by(injury: &[Answer]) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(Preset::Broken);
    let (patient, helper) = (table.anyone(), table.anyone());
    table.roll(hit(patient, 500), injury);
    (table, patient, helper)
}

#[test]
fn the_table_covers_a_d100_with_four_kills_and_a_quarter_fatal() {
    let (mut from, mut kills, mut fatal) = (0, Vec::new(), 0);
    for row in TABLE.rows {
        assert!(row.to > from);
        kills.extend(matches!(row.kind.course, Course::Kills).then_some(row.to - from));
        fatal += row.kind.fatal_in.map_or(0, |_| row.to - from);
        from = row.to;
    }
    assert_eq!((from, kills, fatal), (100, vec![1; 4], 25));
}

#[test]
fn no_damage_kills_and_each_attack_injures_but_only_the_drop_exhausts() {
    let (mut table, who, _) = broken_by(&RINGING_EARS);
    table.roll(hit(who, 1), &RINGING_EARS);
    table.roll(deal(who, Damage { from_attack: false, ..blow(1) }), &[Answer::Option(0)]);
    assert_eq!(
        (table.of(who).dead, table.of(who).exhaustion, table.injuries(who).len()),
        (false, 1, 2)
    );
    table.play(skip(Seconds::MINUTE * 10));
    assert_eq!((table.of(who).hp, table.injuries(who).len()), (1, 2));
    table.play(skip(Seconds::DAY * 2));
    assert!(table.injuries(who).is_empty());
}

#[test]
fn an_instant_kill_is_final() {
    let (mut table, who, _) = broken_by(&[Total(100)]);
    assert!(
        table.of(who).dead
            && table
                .refusal(Revive { who, spell: Revival::Revivify })
                .contains("cannot be brought back")
    );
}

#[test]
fn a_fatal_timer_restarts_on_a_pass_and_kills_on_one_failure_despite_magic() {
    let (mut table, who, _) = broken_by(&OPENED_ARTERY);
    let start = table.world.now;
    table.play(heal(who, 5));
    table.roll(skip(Seconds::DAY), &[Natural(10), Natural(9)]);
    assert_eq!((table.of(who).dead, table.world.now.since(start)), (true, Seconds::MINUTE * 2));
}

#[test]
fn each_helper_tries_once_and_once_more_with_a_kit() {
    let (mut table, patient, helper) = broken_by(&OPENED_ARTERY);
    let aid = |aid, with_kit| FirstAid { patient, helper, aid, with_kit };
    table.gain(helper, "Healer's Kit", None);
    table.roll(aid(Aid::GetUp, false), &[Total(19)]);
    table.roll(aid(Aid::SaveLife, false), &[Total(19)]);
    assert_eq!(table.refusal(aid(Aid::SaveLife, false)), "Hero 2 has already tried.");
    table.roll(aid(Aid::SaveLife, true), &[Total(20)]);
    table.play(skip(Seconds::MINUTE * 5));
    table.roll(aid(Aid::GetUp, false), &[Total(10)]);
    assert_eq!((table.of(patient).hp, table.injuries(patient)), (1, vec!["Opened artery"]));
}

#[test]
fn self_aid_needs_1_hp_and_is_at_disadvantage() {
    let (mut table, patient, _) = broken_by(&OPENED_ARTERY);
    table.set("edition", 1);
    let aid = || FirstAid { patient, helper: patient, aid: Aid::SaveLife, with_kit: false };
    assert_eq!(table.refusal(aid()), "Hero 1 cannot act.");
    table.play(heal(patient, 1));
    let roll = aid().d20(&table.world, table.of(patient), table.of(patient)).unwrap();
    assert_eq!(roll.summary(), "d20 −2, disadvantage");
}

#[test]
fn a_fatal_injury_sleeps_under_another_rulebook_and_does_not_catch_up() {
    let (mut table, who, _) = broken_by(&OPENED_ARTERY);
    table.play(heal(who, 1));
    table.set("dying", 0);
    table.play(skip(Seconds::DAY * 30));
    assert_eq!(table.max_hp(who), 10);
    table.set("dying", 2);
    table.play(skip(Seconds::ROUND * 9));
    table.roll(skip(Seconds::ROUND), &[Passed(true)]);
    assert_eq!(table.max_hp(who), 5);
}

#[test]
fn someone_who_fell_under_another_rulebook_still_gets_up() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(hit(who, 10));
    table.set("dying", 2);
    table.play(skip(Seconds::MINUTE * 10));
    assert_eq!(table.of(who).hp, 1);
}
