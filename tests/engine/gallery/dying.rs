use super::playing;
use super::rests::rest;
use crate::table::*;
use houserules::engine::{Answers, apply};
use houserules::exchange::share::{Parcel, Purpose, handing::Receive};
use houserules::rules::health::dying::DeathSave;
use houserules::rules::health::resurrection::{Revival, Revive};

#[test]
fn unaided_two_in_five_die() {
    // The exact chance, by playing each face of the d20 from each tally.
    fn dies(table: &Table, who: CreatureId) -> f64 {
        let it = table.of(who);
        if it.dead || it.hp > 0 || it.health.stable {
            return f64::from(u8::from(it.dead));
        }
        let after = |&(face, faces): &(i32, f64)| {
            let mut table = table.clone();
            let stabilizes = (10..20).contains(&face) && it.health.death_successes == 2;
            table
                .roll(DeathSave { who }, &[Natural(face), Total(1)][..1 + usize::from(stabilizes)]);
            faces / 20.0 * dies(&table, who)
        };
        [(1, 1.0), (9, 8.0), (10, 10.0), (20, 1.0)].iter().map(after).sum()
    }
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(hit(who, 10));
    assert!((dies(&table, who) - 0.4049).abs() < 0.00005);
}

#[test]
fn secret_death_saves_reach_no_recap_and_no_phone() {
    let (mut table, who) = playing("secret-saves");
    table.play(hit(who, 40));
    let (before, mut recaps) =
        (Parcel::of(&table.world, table.of(who), Purpose::ToPlayer), Vec::new());
    for calls in [&[Total(3)][..], &[Total(12)], &[Total(12)], &[Total(12), Total(2)]] {
        table.roll(DeathSave { who }, calls);
        recaps.push(table.recap.clone());
        assert_eq!(Parcel::of(&table.world, table.of(who), Purpose::ToPlayer), before);
    }
    assert!(table.of(who).health.stable && recaps.iter().all(|it| *it == recaps[0]), "{recaps:?}");
    let phone = apply(&blank(), &Receive { parcel: before }, &mut Answers::new(0)).unwrap().world;
    assert_eq!(phone.badges(&phone.characters[0])[0].1, "Down");
    table.roll(hit(who, 1), &[]);
    (0..2).for_each(|_| table.roll(DeathSave { who }, &[Total(2)]));
    assert!(table.recap.contains("dies") && !table.recap.contains("failed"), "{}", table.recap);
}

#[test]
fn failures_last_through_healing_until_a_long_rest() {
    let (mut table, who) = playing("lasting-failures");
    table.play(hit(who, 40));
    table.roll(DeathSave { who }, &[Natural(1)]);
    table.play(heal(who, 5));
    table.play(rest(who, RestLength::Short, 0));
    let mut rested = table.clone();
    rested.play(rest(who, RestLength::Long, 0));
    assert_eq!([&table, &rested].map(|it| it.of(who).health.death_failures), [2, 0]);
    table.play(hit(who, 5));
    assert!(table.has_said("1 failure would kill"));
    table.roll(DeathSave { who }, &[Total(9)]);
    assert!(table.of(who).dead);
}

#[test]
fn each_failed_death_save_exhausts() {
    let (mut table, who) = playing("draining-failures");
    table.play(hit(who, 40));
    [9, 10, 2].into_iter().for_each(|total| table.roll(DeathSave { who }, &[Total(total)]));
    assert_eq!(table.of(who).exhaustion, 2);
}

#[test]
fn each_drop_exhausts() {
    let (mut table, who) = playing("drop-exhausts");
    table.play(hit(who, 40));
    table.play(heal(who, 1));
    table.play(hit(who, 1));
    assert_eq!(table.of(who).exhaustion, 2);
}

#[test]
fn half_the_maximum_in_one_blow_is_a_shock() {
    let (mut table, who) = playing("shock");
    table.play(hit(who, 19));
    table.play(heal(who, 19));
    table.roll(hit(who, 20), &[Total(15)]);
    table.play(heal(who, 20));
    table.roll(hit(who, 20), &[Total(14), Total(5)]);
    assert_eq!(table.asked, ["DC 15", "1d10"]);
    assert!(table.has(who, Condition::Stunned));
}

#[test]
fn each_return_makes_the_next_harder_and_a_failure_still_costs_the_diamond() {
    let (mut table, who) = playing("harder-return");
    table.fund(who, 900);
    let mut attempt = |total| {
        if !table.of(who).dead {
            table.play(hit(who, 99));
        }
        table.roll(Revive { who, spell: Revival::Revivify }, &[Answer::Option(0), Total(total)]);
        (table.asked[1].clone(), table.of(who).dead)
    };
    assert_eq!(
        [10, 10, 11].map(&mut attempt),
        [("DC 10".into(), false), ("DC 11".into(), true), ("DC 11".into(), false)]
    );
    assert_eq!(table.purse(who), "0 gp");
}

#[test]
fn a_badly_failed_death_save_injures() {
    let (mut table, who) = playing("injuries");
    table.play(hit(who, 40));
    table.roll(DeathSave { who }, &[Total(5), Total(4)]);
    assert_eq!(table.injuries(who), ["Limp"]);
}
