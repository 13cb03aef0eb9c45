//! Distance from time and time from distance, with what the pace and the ground mean for the party.

use super::hubs;
use crate::app::kit::*;
use houserules::rules::exploration::march;
use houserules::rules::exploration::pace::Walker;
use houserules::rules::exploration::terrain::{self, RollEncounterDistance};
use houserules::rules::exploration::wilderness::Outlook;

pub fn screen<const WHOLE: bool>(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let units = world.units;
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
    let everyone: Vec<Id> = world
        .party()
        .map(|character| character.id)
        .filter(|_| !page.has("rules") && !page.has("with"))
        .collect();
    let travelers = if WHOLE { page.who("Who travels", &everyone) } else { Vec::new() };
    let details = card("The way", vec![page.fields("fields")]);
    if plan.means != Means::Ship {
        page.assume(&["pace"], "a normal pace");
    }

    let rate = Rate::of_walkers(&world, &plan, &walkers::<WHOLE>(&world, &travelers));
    let (distance, headline) = match (known_distance, known_time) {
        (Some(distance), _) => (distance, duration(&rate, distance)),
        (_, time) => {
            let (days, hours) = time.unwrap_or_default();
            let part_of_day = rate.day_length() * (days % 100) / 100 + Seconds::HOUR * hours / 100;
            let distance = rate.distance(days / 100, part_of_day);
            (distance, units.distance(distance))
        }
    };
    let longest_day = plan.hours_a_day.max(known_time.map_or(0, |(_, hours)| hours / 100));
    let mut answer = vec![figure(&headline)];
    answer.extend(consequences::<WHOLE>(
        &world,
        &Plan { hours_a_day: longest_day, ..plan.clone() },
        &rate,
        &travelers,
        Seconds::ZERO,
    ));

    if WHOLE {
        answer.push(outlook(&world, &plan, &travelers));
    }
    let play = when_whole::<WHOLE>(|| {
        let distance = distance.max(Feet::miles(1)).min(limits::DISTANCE);
        let draft = plan::draft(distance, plan.clone(), travelers.clone());
        open(move |page| plan::sheet(page, &draft))
    });
    let under_way = if WHOLE { hubs::journey_tile(&world) } else { None };
    let start = under_way.unwrap_or_else(|| primary("Play this journey day by day", play));
    vec![
        tool_title(Icon::Travel, "Travel"),
        labeled("segments", "What to work out", modes),
        main_fields,
        page.result(Some(&pace::RULE), answer),
        page.changing("actions", vec![start]),
        details,
        if WHOLE { ground(page, &plan, &travelers) } else { nothing() },
    ]
}

fn walkers<'a, const WHOLE: bool>(world: &'a World, travelers: &[Id]) -> Vec<Walker<'a>> {
    if WHOLE { pace::walkers(world, travelers) } else { Vec::new() }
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
pub fn consequences<const WHOLE: bool>(
    world: &World,
    plan: &Plan,
    rate: &Rate,
    travelers: &[Id],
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
    match pace::slowest(&walkers::<WHOLE>(world, travelers))
        .filter(|_| WHOLE && plan.means == Means::Foot)
    {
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
    let burdened = world.party().filter(|walker| {
        WHOLE && travelers.contains(&walker.id) && march::load_tires(world, walker, plan.means)
    });
    let burdened: Vec<String> = burdened.map(|walker| walker.name().into()).collect();
    if !burdened.is_empty() {
        warnings.push(format!(
            "The load costs {} a level of exhaustion each day.",
            words::list(&burdened)
        ));
    }
    let mut parts = vec![block("figures", speeds)];
    parts.extend(warnings.iter().map(|warning| styled("warning", warning)));
    parts.push(bullets("facts", &facts));
    parts
}

/// The odds of each day in the wilderness, and what getting lost does to the distance.
pub fn outlook(world: &World, plan: &Plan, travelers: &[Id]) -> AnyView {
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
pub fn ground(page: &Page, plan: &Plan, travelers: &[Id]) -> AnyView {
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
        let test = |&who| RollTest { dc: Some(dc), ..RollTest::new(who, Test::Skill(skill)) };
        entries.push(entry(
            task,
            &format!("DC {dc}"),
            travelers.first().map(test).map(roll::opener_for_anyone),
        ));
    }
    entries.push(entry(
        "Encounter",
        &land.encounter_distance(&page.world),
        Some(run(RollEncounterDistance(terrain))),
    ));
    card(terrain.label(), vec![block("rolls terrain", entries), page.rule_link(&terrain::RULE)])
}
