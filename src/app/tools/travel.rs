//! Distance from time and time from distance, with what the pace and the ground mean for the party.

use super::{hubs, plan};
use crate::app::actions::roll;
use crate::app::kit::{Page, RuleLink, Sheet, open, run, sheets};
use crate::app::widgets::{
    Handler, Icon, block, bullets, card, chance_bar, chip, labeled, large, nothing, primary, quiet,
    rich_button, span, stat, styled, text, tool_title,
};
use houserules::campaign::journey::{Journey, Means, Pace, Plan, Terrain};
use houserules::engine::World;
use houserules::game::{CreatureId, Feet, Seconds, Test, limits};
use houserules::rules::exploration::march;
use houserules::rules::exploration::pace::{self, Rate, Walker};
use houserules::rules::exploration::terrain::{self, RollEncounterDistance};
use houserules::rules::exploration::wilderness::Outlook;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    play() = "play-journey" => draw_play;
}

const RULE: RuleLink = RuleLink::to(&pace::RULE);

/// What has been asked, with the fields above the answer.
struct Trip {
    plan: Plan,
    known_distance: Option<Feet>,
    /// Days and hours, in hundredths.
    known_time: Option<(i32, i32)>,
    parts: Vec<AnyView>,
}

/// The trip with its travelers, as a journey to play, and what to say about it.
fn for_the_party(page: &mut Page) -> (Trip, Journey, Vec<AnyView>) {
    let world = page.world.clone();
    let trip = read_trip(page);
    let is_previewed = page.has("rules") || page.has("with");
    let everyone = if is_previewed { Vec::new() } else { world.party_ids() };
    let travelers = page.who("Who travels", &everyone);
    let (walkers, plan) = (pace::walkers(&world, &travelers), trip.plan.clone());
    let (distance, mut answer) = trip.answer(&world, &walkers, &burdened(&world, &plan, &walkers));
    answer.push(outlook(&world, &plan, &travelers));
    let distance = distance.max(Feet::miles(1)).min(limits::DISTANCE);
    (trip, plan::draft(distance, plan, travelers), answer)
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (trip, journey, answer) = for_the_party(page);
    let start = hubs::journey_tile(&page.world).unwrap_or_else(play_button);
    let mut parts = trip.draw(page, answer, start);
    parts.push(ground(page, &journey.plan, &journey.travelers));
    parts
}

fn play_button() -> AnyView {
    primary("Play this journey day by day", open(play()))
}

fn draw_play(page: &mut Page) -> Option<Sheet> {
    plan::sheet(page, &for_the_party(&mut Page::of_the_screen()).1)
}

pub fn calculator(page: &mut Page) -> Vec<AnyView> {
    let trip = read_trip(page);
    let (_, answer) = trip.answer(&page.world, &[], &[]);
    trip.draw(page, answer, play_button())
}

/// Leaves the fields about the way to be placed.
fn read_trip(page: &mut Page) -> Trip {
    let knows_distance = page.has("miles") || page.has("km");
    let modes = vec![
        chip("How far?", !knows_distance, page.setter(&[("miles", None), ("km", None)])),
        chip(
            "How long?",
            knows_distance,
            page.setter(&[("miles", Some(page.raw("miles").unwrap_or("100")))]),
        ),
    ];
    let known_distance =
        knows_distance.then(|| page.distance("miles", "Distance", Feet::miles(100)));
    let known_time = (!knows_distance).then(|| {
        page.assume(&["days", "hours"], "one day");
        let days =
            page.hundredths("days", "Days", limits::DAYS_PER_ADVANCE, (!page.has("hours")).into());
        // A link with hours alone means no days, but typing hours leaves the days as they show.
        if !page.has("days") {
            page.when_typed("days", Some(&(days / 100).to_string()));
        }
        (days, page.hundredths("hours", "Hours", 24, 0))
    });
    let mut plan = plan::main_fields(page, &Plan::on_foot(Pace::Normal));
    let main_fields = page.fields("fields");
    plan::detail_fields(page, &mut plan);
    if plan.means != Means::Ship {
        page.assume(&["pace"], "a normal pace");
    }
    let parts = vec![
        tool_title(Icon::Travel, "Travel"),
        labeled("segments", "What to work out", modes),
        main_fields,
    ];
    Trip { plan, known_distance, known_time, parts }
}

impl Trip {
    /// How far it is, and what to say about it.
    fn answer(
        &self,
        world: &World,
        walkers: &[Walker],
        burdened: &[String],
    ) -> (Feet, Vec<AnyView>) {
        let rate = Rate::of_walkers(world, &self.plan, walkers);
        let (days, hours) = self.known_time.unwrap_or_default();
        let (distance, headline) = match self.known_distance {
            Some(distance) => (distance, duration(&rate, distance)),
            None => {
                let part_of_day =
                    rate.day_length() * (days % 100) / 100 + Seconds::HOUR * hours / 100;
                let distance = rate.distance(days / 100, part_of_day);
                (distance, world.units.distance(distance))
            }
        };
        let longest_day =
            Plan { hours_a_day: self.plan.hours_a_day.max(hours / 100), ..self.plan.clone() };
        let mut answer = vec![large(&headline)];
        answer.extend(demands(world, &longest_day, &rate, walkers, burdened, Seconds::ZERO));
        (distance, answer)
    }

    fn draw(mut self, page: &mut Page, answer: Vec<AnyView>, start: AnyView) -> Vec<AnyView> {
        self.parts.extend([
            page.result(Some(RULE), answer),
            page.changing("actions", vec![start]),
            card("The way", vec![page.fields("fields")]),
        ]);
        self.parts
    }
}

/// The names of those whose load will tire them.
fn burdened(world: &World, plan: &Plan, walkers: &[Walker]) -> Vec<String> {
    let tiring = walkers.iter().filter(|(walker, _)| march::load_tires(world, walker, plan.means));
    tiring.map(|(walker, _)| walker.name().into()).collect()
}

/// "3 days 2 hours", where a day is a day's travel.
pub fn duration(rate: &Rate, distance: Feet) -> String {
    match rate.time(distance) {
        (0, time) => time.to_string(),
        (days, Seconds::ZERO) => words::count(days, "day"),
        (days, time) => format!("{} {time}", words::count(days, "day")),
    }
}

/// The speeds of a plan, and all that it will ask of travelers who have already `marched` today.
pub fn consequences(
    world: &World,
    plan: &Plan,
    rate: &Rate,
    travelers: &[CreatureId],
    marched: Seconds,
) -> Vec<AnyView> {
    let walkers = pace::walkers(world, travelers);
    demands(world, plan, rate, &walkers, &burdened(world, plan, &walkers), marched)
}

fn demands(
    world: &World,
    plan: &Plan,
    rate: &Rate,
    walkers: &[Walker],
    burdened: &[String],
    marched: Seconds,
) -> Vec<AnyView> {
    let units = world.units;
    let speeds = vec![
        stat(&units.length(rate.per_minute()), "a minute"),
        text(" "),
        stat(&units.distance(rate.hourly), "an hour"),
        text(" "),
        stat(&units.distance(rate.daily()), "a day"),
    ];
    let mut facts = Vec::from_iter(
        rate.pace.map(|pace| format!("{} pace: {}.", pace.label(), pace::describe(world, pace))),
    );
    if plan.hours_a_day > pace::TRAVEL_DAY && plan.means != Means::Ship {
        let usual = units.distance(rate.within_day(Seconds::HOUR * pace::TRAVEL_DAY));
        facts.push(format!("The first {} hours cover {usual}.", pace::TRAVEL_DAY));
    }
    let mut warnings = Vec::from_iter(rate.held_back.clone());
    match pace::slowest(walkers).filter(|_| plan.means == Means::Foot) {
        Some((walker, Feet::ZERO)) => {
            warnings.push(format!("{} cannot walk, and must be carried.", walker.name()))
        }
        Some((walker, speed)) => {
            let is_moot = speed < Feet(25) && rate.held_back.is_none();
            let moot = if is_moot { ", which these rules leave out of the pace" } else { "" };
            facts.push(format!("Slowest: {}, at {}{moot}.", walker.name(), units.length(speed)))
        }
        None => {}
    }
    if plan.terrain == Some(Terrain::Waterborne)
        && matches!(plan.means, Means::Foot | Means::Mounts)
    {
        warnings.push("Open water needs a ship or a special speed.".into());
    }

    let save = |hour| {
        march::save_dc(&world.rulebook, plan.means, hour)
            .map(|dc| format!("DC {dc} at hour {hour}"))
    };
    let earlier = (marched.0 / Seconds::HOUR.0) as i32;
    facts.extend((earlier > 0).then(|| format!("They have already marched for {marched} today.")));
    let saves: Vec<String> = (earlier + 1..=earlier + plan.hours_a_day).filter_map(save).collect();
    if !saves.is_empty() {
        warnings.push(format!("Constitution saves against exhaustion: {}.", saves.join(", ")));
    }
    if !burdened.is_empty() {
        warnings.push(format!(
            "The load costs {} a level of exhaustion each day.",
            words::list(burdened)
        ));
    }
    let mut parts = vec![block("stats", speeds)];
    parts.extend(warnings.iter().map(|warning| styled("warning", warning)));
    parts.push(bullets("facts", &facts));
    parts
}

/// The odds of each day in the wilderness, and what getting lost does to the distance.
pub fn outlook(world: &World, plan: &Plan, travelers: &[CreatureId]) -> AnyView {
    let Some(day) = Outlook::of(world, plan, travelers) else { return nothing() };
    let whose = if day.is_supposed { ", at +0 on Survival" } else { "" };
    let distance = world.units.distance(day.mean_distance);
    let bar =
        |class, name: &str, (dc, chance)| chance_bar(class, &format!("{name}, DC {dc}"), chance);
    block(
        "chances",
        vec![
            quiet(&format!(
                "Each day in the wilds{whose}. With the hours lost, they average {distance} a day."
            )),
            day.lost.map_or_else(nothing, |lost| bar("meter poor", "Lost", lost)),
            bar("meter good", "Food", day.food),
            chance_bar("meter bad", "Encounter", day.encounter),
        ],
    )
}

/// The terrain's DCs and encounter distance, each ready to roll.
pub fn ground(page: &Page, plan: &Plan, travelers: &[CreatureId]) -> AnyView {
    let Some(terrain) = plan.terrain else { return nothing() };
    let land = terrain::land(terrain);
    let entry = |label: &str, value: &str, action: Option<Handler>| {
        let parts = vec![span("label", label), text(" "), span("bonus", value)];
        match action.filter(|_| !page.is_preview) {
            Some(action) => rich_button("roll", parts, action),
            None => block("roll", parts),
        }
    };
    let mut entries = Vec::new();
    for ((task, skill), dc) in terrain::TASKS.into_iter().zip(land.dcs) {
        let test = |&who| open(roll::by_anyone(who, Test::Skill(skill), dc));
        entries.push(entry(task, &format!("DC {dc}"), travelers.first().map(test)));
    }
    entries.push(entry(
        "Encounter",
        &land.encounter_distance(&page.world),
        Some(run(RollEncounterDistance { terrain })),
    ));
    card(terrain.label(), vec![block("rolls terrain", entries), page.rule_link(&terrain::RULE)])
}
