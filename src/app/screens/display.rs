//! What the whole table may see, for a TV or a turned laptop.

use super::breath;
use crate::app::kit::*;
use houserules::engine::hit_points;
use leptos::prelude::Get;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    // What a player's device would hide, this does too.
    page.world.is_player = true;
    let world = &page.world;
    // A fight that is still being set up is the DM's secret.
    let mut panels = vec![match world.fight.as_ref().filter(|fight| fight.is_running()) {
        Some(fight) => turn_order(world, fight),
        None if world.characters.is_empty() => card(
            "The party",
            vec![quiet("Characters, fights and journeys appear here as you play.")],
        ),
        None => listing("The party", world.party().map(|it| line(world, it, false)).collect()),
    }];
    let gauge = |character: &Character| {
        let lungs = Lungs::of(world, character);
        let left = span("", &words::count(lungs.rounds_left, "round"));
        element("li", "on-show", vec![span("name", character.name()), left, breath::gauge(&lungs)])
    };
    let gauges: Vec<AnyView> = world.party().filter(|it| it.breath.is_some()).map(gauge).collect();
    panels.extend((!gauges.is_empty()).then(|| listing("Breath", gauges)));
    panels.extend(world.journey.as_ref().map(|journey| {
        let daily = Rate::of(&next_morning(world), &journey.plan, &journey.travelers).daily();
        let left = paragraph(&super::hubs::journey_progress(journey, world.units));
        card(&format!("To {}", journey.destination), vec![left, route(journey, daily)])
    }));
    let is_awake = store().is_awake.get();
    vec![
        title(&world.now.to_string(), vec![]),
        block("display", panels),
        row(vec![
            chip("Keep the screen awake", is_awake, act(move || device::keep_awake(!is_awake))),
            link_button("Leave the display", "#/table"),
        ]),
    ]
}

fn listing(heading: &str, lines: Vec<AnyView>) -> AnyView {
    card(heading, vec![element("ol", "", lines)])
}

fn turn_order(world: &World, fight: &Fight) -> AnyView {
    let mut lines = Vec::new();
    for (index, place) in fight.order.iter().enumerate() {
        let members = place.members.iter().filter_map(|&who| world.character(who));
        lines.extend(members.map(|creature| line(world, creature, index == fight.turn)));
    }
    listing(&format!("Round {}", fight.round), lines)
}

fn line(world: &World, creature: &Character, is_up: bool) -> AnyView {
    let mut parts = vec![span("name", creature.name())];
    parts.extend((is_up && !creature.dead).then(|| span("badge good", "Their turn")));
    if creature.monster.is_none() || creature.dead {
        parts.push(member::badges(world, creature));
    } else {
        let is_bloodied = hit_points::is_bloodied(world, creature);
        parts.extend(is_bloodied.then(|| span("badge poor", "Bloodied")));
        parts.extend(
            conditions::current(world, creature).iter().map(|it| span("badge", it.label())),
        );
        let own = world.rulebook.own_conditions().filter(|it| creature.is_under(&it.key));
        parts.extend(own.map(|it| span("badge", &it.name)));
    }
    element("li", if is_up { "on-show up" } else { "on-show" }, parts)
}
