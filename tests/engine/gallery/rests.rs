use super::{card, playing};
use crate::table::*;
use RestLength::{Long, Short};
use houserules::campaign::health::{Counter, Ration};
use houserules::campaign::journey::{Pace, Plan};
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::gallery::Pick;
use houserules::rules::own::Press;
use houserules::rules::party::advancement::SetCounters;
use houserules::rules::rest::care::{Care, Resting};
use houserules::rules::rest::havens::SetHaven;
use houserules::rules::rest::provisions::SetDiet;
use houserules::rules::rest::taking::TakeRest;

pub fn rest(who: CreatureId, length: RestLength, dice: i32) -> TakeRest {
    TakeRest { length, party: vec![Resting { dice, ..Resting::plainly(who) }] }
}

/// Spends a slot, and a use of something that a short rest refills.
fn spend(table: &mut Table, who: CreatureId) {
    let spent = |name, short_rest| Counter { used: 1, short_rest, ..Counter::new(name, 1) };
    table.play(SetCounters {
        who,
        counters: vec![spent("Level 1 slots", false), spent("Ki", true)],
    });
}

fn left(table: &Table, who: CreatureId) -> [i32; 2] {
    ["Level 1 slots", "Ki"].map(|name| table.left(who, name))
}

fn lengths(table: &Table, who: CreatureId) -> [String; 2] {
    [Short, Long].map(|length| rest(who, length, 0).duration(&table.world).to_string())
}

#[test]
fn gritty_nights_are_short_rests_until_a_quiet_week_has_passed() {
    let (mut table, who) = playing("gritty");
    assert_eq!(lengths(&table, who), ["8 hours", "7 days"]);
    table.play(skip(Seconds::DAY * 3));
    table.dummy(|_| ());
    table.begin();
    spend(&mut table, who);
    table.end();
    table.play(skip(Seconds::DAY * 6));
    assert_eq!(left(&table, who), [0, 1]);
    table.play(skip(Seconds::DAY));
    assert_eq!(left(&table, who), [1, 1]);
    spend(&mut table, who);
    table.play(rest(who, Long, 0));
    assert_eq!((left(&table, who), table.world.now.day()), ([1, 1], 18));
}

#[test]
fn a_gritty_short_rest_is_a_nights_sleep_and_a_journey_keeps_its_days() {
    let (mut table, who) = playing("gritty");
    table.set("weariness", 1);
    let (distance, plan) = (Feet::miles(240), Plan::on_foot(Pace::Normal));
    table.play(PlanJourney { destination: "there".into(), distance, travelers: vec![who], plan });
    spend(&mut table, who);
    (0..9).for_each(|_| table.play(TravelDay { after_resting: true }));
    assert_eq!((table.world.now.day(), left(&table, who)), (9, [0, 1]));
    table.play(rest(who, Short, 0));
    assert_eq!(table.world.journey.as_ref().unwrap().set_out, None);
}

#[test]
fn a_long_rest_may_be_set_to_days_without_the_variant() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.set("rests.long-hours", 72);
    spend(&mut table, who);
    table.play(skip(Seconds::DAY * 2));
    assert_eq!((lengths(&table, who)[1].as_str(), left(&table, who)), ("3 days", [0, 1]));
}

#[test]
fn heroic_rests_take_minutes_and_may_follow_each_other() {
    let (mut table, who) = playing("heroic");
    assert_eq!(lengths(&table, who), ["5 minutes", "1 hour"]);
    (0..2).for_each(|_| table.play(rest(who, Long, 0)));
    assert_eq!((table.world.now.hour(), table.report.len()), (10, 0));
}

#[test]
fn a_third_quick_rest_does_nothing() {
    let (mut table, who) = playing("quick-rests");
    assert_eq!(lengths(&table, who), ["10 minutes", "8 hours"]);
    let ki = [Short, Short, Short, Long, Short].map(|length| {
        spend(&mut table, who);
        table.play(rest(who, length, 0));
        left(&table, who)[1]
    });
    assert_eq!(ki, [1, 1, 0, 1, 1]);
}

#[test]
fn only_a_haven_gives_a_long_rest_and_travel_leaves_it() {
    let (mut table, who) = playing("havens");
    spend(&mut table, who);
    table.play(rest(who, Long, 0));
    table.play(skip(Seconds::DAY * 3));
    assert_eq!(left(&table, who), [0, 1]);
    table.play(SetHaven { is_in_one: true });
    table.play(skip(Seconds::DAY));
    assert_eq!(left(&table, who), [1, 1]);
    let (distance, plan) = (Feet::miles(24), Plan::on_foot(Pace::Normal));
    table.play(PlanJourney { destination: "there".into(), distance, travelers: vec![who], plan });
    table.play(TravelDay { after_resting: true });
    spend(&mut table, who);
    table.play(rest(who, Long, 0));
    assert_eq!(left(&table, who), [0, 1]);
}

#[test]
fn slow_healing_gives_only_what_the_hit_dice_do() {
    let (mut table, who) = playing("slow-healing");
    table.play(hit(who, 30));
    table.play(rest(who, Long, 0));
    assert_eq!(table.of(who).hp, 10);
    table.roll(rest(who, Long, 3), &[Total(5), Total(6), Total(1)]);
    assert_eq!((table.of(who).hp, table.of(who).profile.hit_dice_left()), (22, 5 - 3 + 2));
}

#[test]
fn a_surge_spends_up_to_half_the_hit_dice_once_between_rests() {
    let (mut table, who) = playing("surge");
    let surge = || Press { creatures: vec![who], label: "Healing surge".into() };
    assert!(table.obstacle(surge()).contains("only if they are hurt"));
    table.play(hit(who, 30));
    table.roll(surge(), &[Answer::Option(0), Total(4), Total(7)]);
    assert_eq!((table.of(who).hp, table.of(who).profile.hit_dice_left()), (21, 3));
    assert!(table.obstacle(surge()).contains("used up"));
    table.play(rest(who, Short, 0));
    table.roll(surge(), &[Answer::Option(1), Total(2)]);
    assert_eq!(table.of(who).hp, 23);
}

#[test]
fn hit_dice_take_a_kit_also_under_slow_healing() {
    let (mut table, who) = playing("kit-needed");
    table.play(Pick { card: card("slow-healing"), is_in: true });
    table.play(hit(who, 30));
    let tended = |length| TakeRest {
        length,
        party: vec![Resting { dice: 1, care: Care::Kit, ..Resting::plainly(who) }],
    };
    table.play(tended(Short));
    table.gain(who, "Healer's Kit", None);
    [Short, Long].into_iter().for_each(|length| table.roll(tended(length), &[Total(5)]));
    assert_eq!((table.of(who).hp, table.of(who).inventory.items[0].uses_spent), (20, 2));
}

#[test]
fn a_short_rest_returns_hit_dice_equal_to_proficiency() {
    let (mut table, who) = playing("second-breath");
    table.world.characters[0].profile.classes[0].dice_spent = 5;
    table.play(rest(who, Short, 0));
    assert_eq!(table.of(who).profile.hit_dice_left(), 3);
}

#[test]
fn a_day_without_water_exhausts() {
    let (mut table, who) = playing("provisions");
    table.play(SetDiet { who, food: Ration::Full, water: Ration::Nothing });
    table.play(skip(Seconds::DAY));
    assert_eq!(table.of(who).exhaustion, 1);
}
