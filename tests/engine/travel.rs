use crate::table::*;
use houserules::campaign::journey::{Circumstance, Means, Pace, Plan, Ship, Terrain};
use houserules::engine::stats;
use houserules::game::RestLength;
use houserules::rules::exploration::journey::{
    EndJourney, MakeCamp, PlanJourney, TravelDay, next_morning,
};
use houserules::rules::exploration::pace::Rate;
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;

const NEXT_DAY: TravelDay = TravelDay { after_resting: true };

fn rate(plan: &Plan) -> Rate {
    Rate::of(&Table::under(Preset::HardRoads).world, plan, &[])
}

fn set_out(table: &mut Table, miles: i32, plan: Plan) {
    let travelers = table.world.party().map(|character| character.id).collect();
    table.play(PlanJourney {
        destination: "the coast".into(),
        distance: Feet::miles(miles),
        travelers,
        plan,
    });
}

fn marching(hours_a_day: i32) -> Plan {
    Plan { hours_a_day, ..Plan::on_foot(Pace::Normal) }
}

#[test]
fn a_days_distance_by_every_means() {
    let fast = || Plan::on_foot(Pace::Fast);
    let aboard = |ship| Plan { means: Means::Ship, ship, hours_a_day: 24, ..fast() };
    let flying =
        |pace| Plan { means: Means::Special, special_speed: Feet(60), ..Plan::on_foot(pace) };
    let cases = [
        (fast(), 30),
        (marching(8), 24),
        (Plan::on_foot(Pace::Slow), 18),
        (marching(10), 30),
        (Plan { going: vec![Circumstance::Difficult], ..fast() }, 15),
        (Plan { means: Means::Mounts, going: vec![Circumstance::Gallop], ..fast() }, 34),
        (Plan { terrain: Some(Terrain::Mountain), ..fast() }, 18),
        (
            Plan {
                terrain: Some(Terrain::Mountain),
                going: vec![Circumstance::GoodRoad],
                ..fast()
            },
            24,
        ),
        (
            Plan { terrain: Some(Terrain::Swamp), going: vec![Circumstance::Unlimited], ..fast() },
            30,
        ),
        (aboard(Ship::Sailing), 48),
        (aboard(Ship::Warship), 60),
        (aboard(Ship::Longship), 72),
        (Plan { going: vec![Circumstance::Headwind], ..aboard(Ship::Galley) }, 48),
        (flying(Pace::Normal), 48),
        (flying(Pace::Fast), 64),
        (flying(Pace::Slow), 32),
    ];
    for (plan, miles) in cases {
        assert_eq!(rate(&plan).daily(), Feet::miles(miles), "{plan:?}");
    }
    assert_eq!(rate(&fast()).distance(0, Seconds::HOUR * 3), Feet::miles(12));
    assert_eq!([fast(), aboard(Ship::Warship)].map(|plan| rate(&plan).per_minute().0), [400, 250]);
}

#[test]
fn time_from_distance_never_passes_the_travel_day() {
    let time = |pace, miles| rate(&Plan::on_foot(pace)).time(Feet::miles(miles));
    assert_eq!(time(Pace::Fast, 90), (3, Seconds::ZERO));
    assert_eq!(time(Pace::Normal, 30), (1, Seconds::HOUR * 2));
    assert_eq!(time(Pace::Slow, 17), (0, Seconds::HOUR * 8));
}

#[test]
fn more_time_never_gives_less_distance() {
    for pace in [Pace::Slow, Pace::Normal, Pace::Fast] {
        let rate = rate(&Plan::on_foot(pace));
        assert!((0..24 * 60).map(|minutes| rate.within_day(Seconds::MINUTE * minutes)).is_sorted());
    }
}

#[test]
fn in_2024_one_traveler_at_half_speed_slows_everyone() {
    for (preset, pace) in [(Preset::Standard2024, Pace::Slow), (Preset::Standard2014, Pace::Fast)] {
        let mut table = Table::under(preset);
        let party = [table.anyone(), table.anyone()];
        table.carry(party[1], lb(200), None);
        assert_eq!(Rate::of(&table.world, &Plan::on_foot(Pace::Fast), &party).pace, Some(pace));
    }
}

#[test]
fn the_pace_affects_checks_until_arrival() {
    let cases = [
        (Preset::HardRoads, Pace::Fast, "d20 +0, disadvantage", 5),
        (Preset::HardRoads, Pace::Normal, "d20 +0", 10),
        (Preset::HardRoads, Pace::Slow, "d20 +0", 15),
        (Preset::Standard2024, Pace::Normal, "d20 +0, disadvantage", 10),
        (Preset::Standard2014, Pace::Fast, "d20 +0", 5),
    ];
    for (preset, pace, stealth, passive) in cases {
        let mut table = Table::under(preset);
        let who = table.anyone();
        set_out(&mut table, 10, Plan::on_foot(pace));
        assert_eq!(table.d20(who, Test::Skill(Skill::Stealth)), stealth);
        assert_eq!(stats::passive_perception(&table.world, table.of(who)).value, passive);
        table.play(NEXT_DAY);
        assert_eq!(stats::effects(&table.world, table.of(who)), []);
    }
}

#[test]
fn a_journey_moves_the_clock_and_ends_on_arrival() {
    let mut table = Table::under(Preset::HardRoads);
    table.anyone();
    set_out(&mut table, 54, marching(8));
    let evenings = [(); 3].map(|()| {
        table.play(NEXT_DAY);
        table.world.now
    });
    assert_eq!(evenings, [Time::at(1, 16, 0), Time::at(2, 16, 0), Time::at(3, 10, 0)]);
    assert_eq!(table.refusal(NEXT_DAY), "The journey is over.");
}

#[test]
fn a_standard_march_asks_a_save_for_each_extra_hour() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    set_out(&mut table, 100, marching(11));
    table.roll(NEXT_DAY, &[Total(11), Total(11), Passed(false)]);
    assert_eq!(table.asked, ["DC 11", "DC 12", "DC 13"]);
    assert_eq!(table.of(who).exhaustion, 2);
}

#[test]
fn a_hard_roads_march_asks_at_hour_10_and_hour_22() {
    for (hours, dcs) in
        [(9, &[][..]), (10, &["DC 10"]), (21, &["DC 10"]), (22, &["DC 10", "DC 15"])]
    {
        let mut table = Table::under(Preset::HardRoads);
        table.anyone();
        set_out(&mut table, 100, marching(hours));
        table.roll(NEXT_DAY, &vec![Passed(true); dcs.len()]);
        assert_eq!(table.asked, dcs);
    }
}

#[test]
fn a_load_exhausts_a_walker_before_the_nights_rest() {
    let cases = [
        (Preset::Broken, Means::Foot, 1),
        (Preset::Broken, Means::Mounts, 0),
        (Preset::Everything, Means::Foot, 0),
    ];
    for (preset, means, level) in cases {
        let mut table = Table::under(preset);
        table.set("weariness", 0);
        let (laden, free) = (table.anyone(), table.anyone());
        table.carry(laden, lb(120), None);
        set_out(&mut table, 200, Plan { means, ..marching(8) });
        table.play(NEXT_DAY);
        assert_eq!([laden, free].map(|who| table.of(who).exhaustion), [level, 0]);
        table.play(TravelDay { after_resting: false });
        assert_eq!(table.of(laden).exhaustion, 2 * level);
        table.play(MakeCamp);
        assert_eq!((table.of(laden).exhaustion, table.world.now), (level, Time::at(3, 8, 0)));
    }
}

#[test]
fn a_stroll_under_a_load_is_not_a_days_travel() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.carry(who, lb(60), None);
    set_out(&mut table, 1, marching(8));
    table.play(NEXT_DAY);
    assert_eq!(table.of(who).exhaustion, 0);
}

#[test]
fn a_night_passed_on_the_clock_is_not_slept_again() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.play(ChangeExhaustion { who, by: 2 });
    set_out(&mut table, 100, marching(8));
    table.play(NEXT_DAY);
    table.play(skip(Seconds::HOUR * 16));
    table.play(NEXT_DAY);
    assert_eq!((table.of(who).exhaustion, table.world.now), (1, Time::at(2, 16, 0)));
}

#[test]
fn a_gallop_doubles_a_fast_pace_in_2014_and_the_chosen_one_in_2024() {
    let plan = Plan { means: Means::Mounts, going: vec![Circumstance::Gallop], ..marching(8) };
    let hour = |preset| Rate::of(&Table::under(preset).world, &plan, &[]).within_day(Seconds::HOUR);
    assert_eq!([Preset::Standard2014, Preset::Standard2024].map(hour), [8, 6].map(Feet::miles));
}

#[test]
fn the_hours_of_two_journeys_in_one_day_add_up() {
    let mut table = Table::under(Preset::Standard2014);
    table.anyone();
    set_out(&mut table, 18, marching(8));
    table.play(NEXT_DAY);
    table.play(EndJourney);
    set_out(&mut table, 18, marching(8));
    let mut next_day = table.clone();
    table.roll(NEXT_DAY, &vec![Passed(true); 4]);
    assert_eq!(table.asked, ["DC 11", "DC 12", "DC 13", "DC 14"]);
    next_day.play(skip(Seconds::HOUR * 18));
    next_day.play(NEXT_DAY);
}

#[test]
fn camp_is_still_to_be_made_until_every_traveler_has_rested() {
    let mut table = Table::under(Preset::Standard2014);
    let party = [table.anyone(), table.anyone()];
    set_out(&mut table, 100, marching(8));
    table.play(NEXT_DAY);
    let rest = |party: &[CreatureId]| TakeRest {
        length: RestLength::Long,
        party: party.iter().copied().map(Resting::plainly).collect(),
    };
    let mut all = table.clone();
    all.play(rest(&party));
    assert!(all.refusal(MakeCamp).contains("since their last camp"));
    table.play(rest(&party[..1]));
    table.play(MakeCamp);
    assert_eq!(table.of(party[1]).health.rested_at, Some(Time::at(2, 8, 0)));
}

#[test]
fn a_journey_takes_travelers_and_is_never_shorter_than_what_they_have_covered() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    let plan = |travelers| PlanJourney {
        destination: "the coast".into(),
        distance: Feet::miles(10),
        travelers,
        plan: marching(8),
    };
    assert_eq!(table.refusal(plan(Vec::new())), "Choose who travels.");
    set_out(&mut table, 100, marching(8));
    table.play(NEXT_DAY);
    assert!(table.refusal(plan(vec![who])).contains("already covered 24 miles"));
}

#[test]
fn the_forecast_counts_on_the_nights_rest() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    set_out(&mut table, 100, marching(8));
    table.play(NEXT_DAY);
    // Three levels halve a speed of 30, which holds the party to a slow pace.
    table.play(ChangeExhaustion { who, by: 3 });
    let daily = |world: &World| Rate::of(world, &marching(8), &[who]).daily();
    assert_eq!(
        [daily(&table.world), daily(&next_morning(&table.world))],
        [18, 24].map(Feet::miles)
    );
    table.play(NEXT_DAY);
    assert_eq!(table.title, "Travel day 2: 24 miles");
}

#[test]
fn a_night_that_a_death_cuts_short_is_no_camp() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, _) = (table.anyone(), table.anyone());
    set_out(&mut table, 100, marching(8));
    table.play(NEXT_DAY);
    table.play(SetBreathing { who: vec![who], breathing: Breathing::Choke });
    table.play(MakeCamp);
    assert_eq!(table.title, "A death in camp");
    table.play(MakeCamp);
    assert_eq!((&*table.title, table.world.now), ("Made camp", Time::at(2, 8, 0)));
}
