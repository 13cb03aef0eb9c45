//! What the whole table may see, for a TV or a turned laptop.

use super::breath;
use crate::app::kit::*;
use houserules::campaign::fight::Turn;
use houserules::engine::{Badge, Tone, hit_points};
use leptos::prelude::Get;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    // What a player's device would hide, this does too.
    page.world.is_player = true;
    let (world, is_awake) = (&page.world, store().is_awake.get());
    // A fight that is still being set up is the DM's secret.
    let (heading, beside, content) = match world.fight.as_ref().filter(|fight| fight.is_running()) {
        Some(fight) => {
            let next = turns::up_next(world, fight)
                .map_or_else(nothing, |it| styled("verdict", &format!("Next: {it}")));
            (format!("Round {}", fight.round), next, turn_order(world, fight))
        }
        None => (world.now.to_string(), nothing(), block("display", between_fights(world))),
    };
    let controls = vec![
        chip("Keep the screen awake", is_awake, act(move || device::keep_awake(!is_awake))),
        link("button plain", "#/table", vec![text("Leave the display")]),
    ];
    vec![block("marquee", vec![focusable_heading(1, &heading), beside, row(controls)]), content]
}

fn between_fights(world: &World) -> Vec<AnyView> {
    let party = match world.characters.is_empty() {
        true => quiet("Characters, fights and journeys appear here as you play."),
        false => {
            element("ol", "", world.party().map(|it| line(world, it, it.name(), false)).collect())
        }
    };
    let mut panels = vec![card("The party", vec![party])];
    panels.extend(world.journey.as_ref().map(|journey| {
        let daily = Rate::of(&next_morning(world), &journey.plan, &journey.travelers).daily();
        let left = paragraph(&super::hubs::journey_progress(journey, world.units));
        card(&format!("To {}", journey.destination), vec![left, route(journey, daily)])
    }));
    panels
}

/// Of a monster, only what can be seen.
fn badges(world: &World, creature: &Character) -> Vec<Badge> {
    if creature.monster.is_none() {
        return world.badges(creature);
    }
    let mut all = Tone::Poor.when(hit_points::is_bloodied(world, creature), "Bloodied");
    all.extend(
        conditions::current(world, creature).iter().map(|it| (Tone::Plain, it.label().into())),
    );
    let own = world.rulebook.own_conditions().filter(|it| creature.is_under(&it.key));
    all.extend(own.map(|it| (Tone::Plain, it.name.clone())));
    all
}

fn class(is_up: bool) -> &'static str {
    if is_up { "on-show up" } else { "on-show" }
}

fn line(world: &World, creature: &Character, name: &str, is_up: bool) -> AnyView {
    let mut shown = Tone::Good.when(is_up, "Their turn");
    shown.extend(badges(world, creature));
    let lungs = provided(creature.breath.is_some() && creature.monster.is_none(), || {
        breath::gauge(&Lungs::of(world, creature))
    });
    element(
        "li",
        class(is_up),
        vec![emblem(world, creature), span("name", name), member::badge_list(&shown), lungs],
    )
}

/// Those of a group who look alike share a line.
fn lines_of(world: &World, place: &Turn, is_up: bool) -> Vec<AnyView> {
    if place.members.is_empty() {
        let turn = member::badge_list(&Tone::Good.when(is_up, "Its turn"));
        return vec![element(
            "li",
            class(is_up),
            vec![element("span", "emblem", vec![icon(Icon::Table)]), span("name", "Lair"), turn],
        )];
    }
    let living = place.members.iter().filter_map(|&who| world.character(who)).filter(|it| !it.dead);
    let mut alike: Vec<(&Character, i32)> = Vec::new();
    for creature in living {
        let looks_so = |other: &Character| {
            monsters::unnumbered(other) == monsters::unnumbered(creature)
                && badges(world, other) == badges(world, creature)
        };
        match alike.iter_mut().find(|it| looks_so(it.0)) {
            Some((_, count)) => *count += 1,
            None => alike.push((creature, 1)),
        }
    }
    let name = |it: &Character, count| {
        if count > 1 { format!("{} ×{count}", monsters::unnumbered(it)) } else { it.name().into() }
    };
    alike.into_iter().map(|(it, count)| line(world, it, &name(it, count), is_up)).collect()
}

fn turn_order(world: &World, fight: &Fight) -> AnyView {
    // A phone's screen has to scroll.
    focus::reveal(".on-show.up");
    let lines: Vec<AnyView> = fight
        .order
        .iter()
        .enumerate()
        .flat_map(|(at, place)| lines_of(world, place, at == fight.turn))
        .collect();
    // So many rows to each column keep a line about as wide as a name and two badges.
    let columns = (1..).find(|columns| columns * columns * 5 + 3 >= lines.len()).unwrap_or(1);
    let shape = format!("--columns:{columns};--rows:{}", lines.len().div_ceil(columns).max(5));
    let dead =
        fight.members().into_iter().filter(|&who| world.character(who).is_some_and(|it| it.dead));
    let (monsters, characters): (Vec<Id>, Vec<Id>) = dead.partition(|&who| world.is_monster(who));
    let mut fallen: Vec<String> =
        characters.iter().filter_map(|&who| Some(world.character(who)?.name().into())).collect();
    fallen.extend((!monsters.is_empty()).then(|| words::count(monsters.len() as i64, "monster")));
    let fallen =
        unless(fallen.is_empty(), || styled("verdict", &format!("Dead: {}", words::list(&fallen))));
    block("arena", vec![tag("ol", "").with_text("style", shape).around(lines), fallen])
}
