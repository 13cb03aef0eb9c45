use crate::table::*;
use houserules::engine::hit_points::{Damage, is_bloodied};
use houserules::game::DamageType::*;
use houserules::rules::gear::handling::AddItem;
use houserules::rules::health::concentration::{Concentrate, is_concentrating};
use houserules::rules::health::dying::{AuraOfLife, DeathSave};
use houserules::rules::health::first_aid::{Aid, FirstAid};
use houserules::rules::health::resurrection::{Revival, Revive};
use houserules::rules::health::stress::{Stress, Stressor};
use houserules::rules::health::wounds::{ChangeHp, HpChange};

fn dying(mut table: Table) -> (Table, CreatureId) {
    let who = table.anyone();
    table.play(hit(who, 10));
    (table, who)
}

fn saves(table: &mut Table, who: CreatureId, calls: &[Answer]) {
    calls.iter().for_each(|call| table.roll(DeathSave { who }, std::slice::from_ref(call)));
}

#[test]
fn resistance_halves_down_before_vulnerability_doubles() {
    for (kind, taken) in [(Fire, 3), (Cold, 14), (Acid, 6), (Poison, 0), (Untyped, 7)] {
        let mut table = Table::under(Preset::Standard2014);
        let who = table.seat(|hero| {
            hero.max_hp = 20;
            (hero.resistances, hero.vulnerabilities, hero.immunities) =
                (vec![Fire, Acid], vec![Cold, Acid], vec![Poison]);
        });
        table.play(deal(who, Damage { kind, ..blow(7) }));
        assert_eq!(table.of(who).hp, 20 - taken, "{kind:?}");
    }
}

#[test]
fn bloodied_is_half_rounded_down() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.seat(|hero| hero.max_hp = 21);
    table.play(hit(who, 10));
    assert!(!is_bloodied(&table.world, table.of(who)));
    table.play(hit(who, 1));
    assert!(is_bloodied(&table.world, table.of(who)));
}

#[test]
fn damage_to_temporary_hp_tests_concentration_and_failing_dazes_for_a_round() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.play(ChangeHp { who, amount: flat(30), change: HpChange::Temporary });
    table.play(Concentrate { who, starts: true });
    table.roll(hit(who, 30), &[Total(14)]);
    assert_eq!((table.asked[0].as_str(), is_concentrating(table.of(who))), ("DC 15", false));
    assert!(table.refusal(Concentrate { who, starts: true }).contains("no state"));
    table.play(skip(Seconds::ROUND));
    table.play(Concentrate { who, starts: true });
}

#[test]
fn the_concentration_dc_stops_at_30_in_2024_and_dropping_needs_no_save() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.seat(|hero| hero.max_hp = 100);
    table.play(Concentrate { who, starts: true });
    table.roll(hit(who, 90), &[Passed(true)]);
    assert_eq!(table.asked, ["DC 30"]);
    table.play(hit(who, 10));
    assert!(!is_concentrating(table.of(who)));
}

#[test]
fn three_successes_on_the_clock_are_stable_at_0_and_hours_bring_1_hp() {
    let (mut table, who) = dying(Table::under(Preset::Standard2014));
    table.roll(skip(Seconds::HOUR), &[Total(10), Total(9), Total(15), Passed(true), Total(2)]);
    assert_eq!((table.of(who).hp, table.of(who).health.stable), (0, true));
    table.play(skip(Seconds::HOUR + Seconds::ROUND * 4));
    assert_eq!(table.of(who).hp, 1);
}

#[test]
fn a_natural_20_wakes_and_a_natural_1_counts_twice_up_to_the_limit() {
    let (mut table, who) = dying(Table::under(Preset::Standard2014));
    saves(&mut table, who, &[Total(3), Natural(20)]);
    assert_eq!(table.of(who).hp, 1);
    table.play(hit(who, 1));
    saves(&mut table, who, &[Total(3), Total(3), Natural(1)]);
    assert_eq!((table.of(who).dead, table.of(who).health.death_failures), (true, 3));
}

#[test]
fn stress_lowers_a_death_save_but_makes_no_natural_1() {
    let (mut table, who) = dying(Table::under(Preset::Consequences));
    table.set("lingering", 0);
    (0..4).for_each(|_| table.play(Stress { who, stressor: Stressor::Fear }));
    assert_eq!(table.d20(who, Test::DeathSave), "d20 −4");
    saves(&mut table, who, &[Natural(5)]);
    assert_eq!(table.of(who).health.death_failures, 1);
}

#[test]
fn a_kit_stabilizes_without_a_roll_and_damage_undoes_it() {
    let (mut table, patient) = dying(Table::under(Preset::Standard2024));
    let helper = table.anyone();
    let aid = |with_kit| FirstAid { patient, helper, aid: Aid::Stabilize, with_kit };
    table.roll(aid(false), &[Total(9)]);
    assert_eq!(table.refusal(aid(true)), "Nobody has a healer's kit.");
    table.gain(helper, "Healer's Kit", None);
    table.roll(aid(true), &[Total(4)]);
    assert!(table.asked == ["1d4"] && table.of(patient).health.stable);
    table.play(deal(patient, Damage { critical: true, ..blow(1) }));
    assert_eq!(
        (table.of(patient).health.stable, table.of(patient).health.death_failures),
        (false, 2)
    );
}

#[test]
fn a_second_drop_dies_on_two_failures_unless_in_the_aura_or_rested() {
    for (in_aura, rested, dies) in
        [(false, false, true), (true, false, false), (false, true, false)]
    {
        let (mut table, who) = dying(hard_roads());
        table.play(heal(who, 10));
        table.play(skip(if rested { Seconds::DAY } else { Seconds::HOUR }));
        table.play(hit(who, 10));
        table.play(AuraOfLife { who, is_in: in_aura });
        saves(&mut table, who, &[Natural(1)]);
        assert_eq!(table.of(who).dead, dies);
    }
}

#[test]
fn revival_has_its_window_and_a_penalty_that_fades() {
    use {Preset::*, Revival::*};
    let cases = [
        (Standard2014, Revivify, Seconds::MINUTE, "d20 +0", "d20 +0"),
        (Standard2014, RaiseDead, Seconds::DAY * 10, "d20 −4", "d20 −3"),
        (HardRoads, Revivify, Seconds::ROUND, "d20 −4", "d20 −3"),
    ];
    for (preset, spell, window, at_first, next_day) in cases {
        let mut table = Table::under(preset);
        let (late, who) = (table.anyone(), table.anyone());
        table.play(hit(late, 20));
        table.play(skip(Seconds::ROUND));
        table.play(hit(who, 20));
        table.play(skip(window));
        assert!(table.refusal(Revive { who: late, spell }).contains("has been dead for"));
        table.roll(Revive { who, spell }, &[NO]);
        assert_eq!((table.of(who).hp, table.d20(who, Test::Initiative).as_str()), (1, at_first));
        table.world.real_dice.clear();
        table.play(skip(Seconds::DAY));
        assert_eq!(table.d20(who, Test::Initiative), next_day);
    }
}

#[test]
fn revival_uses_up_a_diamond_or_its_price_which_the_dead_can_pay() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, friend) = (table.anyone(), table.anyone());
    table.play(AddItem { who: friend, item: inventory::Item::new("Diamond", 1, Weight::ZERO) });
    table.fund(who, 600);
    table.play(hit(who, 20));
    for (spell, option, diamonds, purse) in [
        (Revival::RaiseDead, 0, 0, "600 gp"),
        (Revival::RaiseDead, 1, 1, "100 gp"),
        (Revival::Revivify, 1, 1, "300 gp"),
        (Revival::Revivify, 2, 1, "600 gp"),
    ] {
        let mut table = table.clone();
        table.roll(Revive { who, spell }, &[Answer::Option(option)]);
        assert_eq!(
            (table.gear(friend).len(), &*table.purse(who), table.of(who).hp),
            (diamonds, purse, 1)
        );
    }
}

#[test]
fn a_forgotten_aura_of_life_does_not_outlast_a_rest() {
    let mut table = hard_roads();
    let who = table.anyone();
    table.play(AuraOfLife { who, is_in: true });
    table.play(skip(Seconds::DAY));
    assert!(!table.of(who).health.in_aura_of_life);
}

#[test]
fn a_curse_that_bars_healing_neither_stops_first_aid_nor_suffocates() {
    use houserules::game::language::{Modifier, ModifierKind, Ongoing};
    let mut table = Table::under(Preset::Standard2024);
    let (who, helper) = (table.anyone(), table.anyone());
    table.play(hit(who, 10));
    let modifiers = vec![Modifier { kind: ModifierKind::NoHealing, ..Modifier::default() }];
    let rot = Ongoing { key: "rot".into(), name: "Rot".into(), modifiers, ..Ongoing::default() };
    table.world.characters[0]
        .statuses
        .push(status::Status::new(StatusId::of("rot"), status::StatusKind::Written(rot.into())));
    let aid = houserules::rules::health::first_aid::Aid::Stabilize;
    table.roll(
        houserules::rules::health::first_aid::FirstAid {
            patient: who,
            helper,
            aid,
            with_kit: false,
        },
        &[Total(15), Total(1)],
    );
    table.play(skip(Seconds::HOUR * 3));
    assert!(table.of(who).health.stable && !table.of(who).dead && table.of(who).hp == 0);
}
