use crate::table::*;
use houserules::engine::conditions;
use houserules::engine::hit_points::{Damage, Healing};
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::dying::DeathSave;
use houserules::rules::health::injury_tables::kind;
use houserules::rules::health::lingering::{FREQUENT_TABLE, RARE_TABLE};
use houserules::rules::health::wounds::{ChangeHp, HpChange};

const CHECK_FOR_IT: Answer = Answer::Option(0);

fn injured(preset: Preset, key: &str) -> (Table, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.seat(|hero| hero.classes[0].level = 3);
    table.play(Doctor { who, treatment: Doctoring::Impose(kind(key).unwrap()) });
    (table, who)
}

#[test]
fn both_tables_have_their_rows() {
    assert!(RARE_TABLE.rows.iter().map(|row| row.to).eq([1, 2, 3, 4, 7, 10, 13, 16, 20]));
    assert!(FREQUENT_TABLE.rows.iter().map(|row| row.to).eq([1, 2, 3, 4, 7, 10, 12, 14, 16, 20]));
}

#[test]
fn rare_injuries_come_only_from_traps_and_badly_failed_death_saves() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    table.roll(deal(who, Damage { fumbled_trap: true, ..blow(1) }), &[Total(4)]);
    table.play(deal(who, Damage { critical: true, ..blow(9) }));
    table.roll(DeathSave { who }, &[Total(6)]);
    table.roll(DeathSave { who }, &[Total(5), Total(13)]);
    assert_eq!(table.injuries(who), ["Limp", "Horrible scar"]);
}

#[test]
fn frequent_injuries_ask_once_for_each_event_and_pass_a_ten_percent_gate() {
    let mut table = Table::under(Preset::HardRoads);
    table.set("exhausting-drops", 1);
    let who = table.seat(|hero| hero.max_hp = 40);
    table.play(hit(who, 19));
    table.roll(hit(who, 20), &[CHECK_FOR_IT, Total(11)]);
    let calls = [CHECK_FOR_IT, Total(10), Total(3), Total(50)];
    table.roll(deal(who, Damage { critical: true, ..blow(25) }), &calls);
    assert_eq!((table.of(who).exhaustion, table.injuries(who)), (2, vec!["Lost leg"]));
}

#[test]
fn a_lost_eye_changes_rolls_a_second_blinds_and_only_regenerate_helps() {
    let (mut table, who) = injured(Preset::Consequences, "lost-eye");
    assert_eq!(table.d20(who, Test::Skill(Skill::Perception)), "d20 +0, disadvantage");
    table.play(Doctor { who, treatment: Doctoring::Impose(kind("lost-eye").unwrap()) });
    table.play(ChangeHp { who, amount: flat(70), change: HpChange::Healing(Healing::Greater) });
    assert_eq!(conditions::current(&table.world, table.of(who)), [Condition::Blinded]);
    table.play(ChangeHp { who, amount: flat(1), change: HpChange::Healing(Healing::Regenerate) });
    assert!(table.injuries(who).is_empty());
}

#[test]
fn a_limp_slows_trips_and_goes_with_any_magic() {
    let (mut table, who) = injured(Preset::Consequences, "rare-limp");
    table.roll(Doctor { who, treatment: Doctoring::Strain(table.injury(who)) }, &[Total(11)]);
    assert_eq!((table.speed(who), &table.of(who).conditions()[..]), (25, &[Condition::Prone][..]));
    table.play(heal(who, 1));
    assert_eq!(table.speed(who), 30);
}

#[test]
fn a_festering_wound_eats_maximum_hp_until_it_kills() {
    for (preset, key, after_two_days, dies_on) in
        [(Preset::Consequences, "rare-festering", 8, 11), (Preset::HardRoads, "festering", 4, 5)]
    {
        let (mut table, who) = injured(preset, key);
        table.play(skip(Seconds::DAY * 2));
        assert_eq!(table.max_hp(who), after_two_days);
        table.play(skip(Seconds::DAY * 50));
        assert_eq!((table.of(who).dead, table.world.now.day()), (true, dies_on));
    }
}

#[test]
fn three_daily_tendings_close_a_festering_wound() {
    let (mut table, who) = injured(Preset::HardRoads, "festering");
    let injury = table.injury(who);
    let tend = || Doctor { who, treatment: Doctoring::Tend(injury, who) };
    for _ in 0..2 {
        table.roll(tend(), &[Total(15)]);
        assert!(table.refusal(tend()).contains("so soon"));
        table.play(skip(Seconds::DAY));
    }
    table.roll(tend(), &[Total(15)]);
    assert_eq!((table.max_hp(who), table.injuries(who).len()), (10, 0));
}

#[test]
fn broken_ribs_resist_magic_and_heal_in_five_days_when_tended() {
    let (mut table, who) = injured(Preset::HardRoads, "ribs");
    table.roll(heal(who, 1), &[Total(9)]);
    table.roll(Doctor { who, treatment: Doctoring::Tend(table.injury(who), who) }, &[Total(15)]);
    table.play(skip(Seconds::DAY * 4));
    assert_eq!(table.injuries(who), ["Broken ribs"]);
    table.play(skip(Seconds::DAY));
    assert!(table.injuries(who).is_empty());
}

#[test]
fn an_infection_that_the_dm_writes_runs_its_days() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.play(Doctor {
        who,
        treatment: Doctoring::Write {
            name: "Bog fever".into(),
            note: String::new(),
            days: Some(2),
        },
    });
    table.play(heal(who, 1));
    assert_eq!(table.injuries(who), ["Bog fever"]);
    table.play(skip(Seconds::DAY * 2));
    assert!(table.injuries(who).is_empty());
}

#[test]
fn magic_that_closes_a_festering_wound_heals_into_the_maximum_it_returns() {
    let (mut table, who) = injured(Preset::Consequences, "rare-festering");
    table.play(skip(Seconds::DAY * 3));
    table.play(heal(who, 5));
    assert_eq!(table.of(who).hp, 10);
}

#[test]
fn a_failed_tending_is_reported_as_one() {
    for (total, title) in [(14, "Failed to tend Hero 1's injury"), (15, "Tended Hero 1's injury")] {
        let (mut table, who) = injured(Preset::HardRoads, "festering");
        table.roll(
            Doctor { who, treatment: Doctoring::Tend(table.injury(who), who) },
            &[Total(total)],
        );
        assert_eq!(table.title, title);
    }
}
