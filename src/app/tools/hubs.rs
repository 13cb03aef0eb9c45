//! The two tabs that lead on to other screens.

use super::challenge;
use crate::app::kit::Page;
use crate::app::widgets::{
    Icon, act, block, button, heading, icon, labeled, link, link_button, quiet, rich_span, span,
    tile, title,
};
use houserules::campaign::journey;
use houserules::engine::World;
use houserules::game::Units;
use houserules::rules::checks::challenge::ON as CHALLENGES;
use houserules::rules::combat::flanking;
use houserules::rules::party::adventure;
use houserules::rules::story::gods;
use houserules::text::words;
use leptos::prelude::AnyView;

/// Each that is offered, with its name, its detail and its route.
fn tiles(all: &[(bool, Icon, &str, &str, &str)]) -> AnyView {
    let offered = all.iter().filter(|it| it.0);
    block("tiles", offered.map(|it| tile(it.1, it.2, it.3, &format!("#/{}", it.4))).collect())
}

#[rustfmt::skip]
const FIVE: [(bool, Icon, &str, &str, &str); 5] = [
    (true, Icon::Load, "Encumbrance", "Gear, coins, and what they cost in speed", "encumbrance"),
    (true, Icon::Fall, "Falling", "The damage, and who stays standing", "falling"),
    (true, Icon::Breath, "Suffocation", "Breath by the round, and underwater combat", "suffocation"),
    (true, Icon::Travel, "Travel", "Pace, terrain, distance and time", "travel"),
    (true, Icon::Challenge, "Skill challenge", "The tally, with live odds", "challenge"),
];

/// In one row, for the first screen.
pub fn five_tools() -> AnyView {
    let tool = |(_, picture, name, _, route): (bool, Icon, &str, &str, &str)| {
        link(
            "tool",
            &format!("#/{route}"),
            vec![rich_span("emblem", vec![icon(picture)]), span("", name)],
        )
    };
    labeled("five-tools", "Tools that need no set-up", FIVE.map(tool).into())
}

#[rustfmt::skip]
fn other_tools(world: &World) -> AnyView {
    let (book, is_dm) = (&world.rulebook, !world.is_player);
    tiles(&[
        (true, Icon::Dice, "Dice", "Any roll, with its exact odds", "dice"),
        (is_dm, Icon::Fight, "Encounter budget", "How hard these foes are for these levels", "budget"),
        (is_dm, Icon::Forecast, "Forecast", "What a fight or a rule will do to this party", "forecast"),
        (true, Icon::Magic, "Magic", "Spells, rites, scrolls and attunement", "magic"),
        (flanking::is_on(book), Icon::Grid, "Flanking", "Is it flanked? For any sizes", "flanking"),
        (gods::RULE.is_on(book), Icon::Sun, "Gods", "By alignment and domain", "gods"),
    ])
}

pub fn tools(page: &mut Page) -> Vec<AnyView> {
    vec![title("Tools", vec![]), tiles(&FIVE), heading("More"), other_tools(&page.world)]
}

pub fn journey_progress(journey: &journey::Journey, units: Units) -> String {
    match journey.has_arrived() {
        true => "Arrived".into(),
        false => format!("{} to go", units.distance(journey.remaining())),
    }
}

pub fn journey_tile(world: &World) -> Option<AnyView> {
    let journey = world.journey.as_ref()?;
    let progress = journey_progress(journey, world.units);
    Some(tile(Icon::Travel, &format!("Journey to {}", journey.destination), &progress, "#/journey"))
}

pub fn table(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let mut in_play = Vec::from_iter(world.fight.as_ref().map(|fight| {
        let state = if fight.is_running() {
            format!("Round {}", fight.round)
        } else {
            "Waiting for initiative".into()
        };
        tile(Icon::Fight, &fight.scene.name, &state, "#/encounter")
    }));
    in_play.extend(journey_tile(world));
    in_play.extend(adventure::up_next(world).filter(|_| !world.parts.is_empty()).map(|next| {
        let title = if world.adventure.is_empty() { "The adventure" } else { &world.adventure };
        tile(Icon::Quill, title, &format!("Next: {}", next.name()), "#/prep")
    }));
    let breathless = world.party().filter(|character| character.breath.is_some());
    let breathless: Vec<String> = breathless.map(|character| character.name().into()).collect();
    if !breathless.is_empty() {
        in_play.push(tile(Icon::Breath, "Without air", &words::list(&breathless), "#/suffocation"));
    }
    in_play.extend(challenge::tiles(world));
    let in_play = if in_play.is_empty() {
        quiet("Nothing is under way yet.")
    } else {
        block("tiles", in_play)
    };

    let detail = match world.rulebook.is_on(&CHALLENGES) {
        true => "Start one now, or prepare it for later",
        false => "Off in this rulebook; one tap switches it on",
    };
    #[rustfmt::skip]
let starters = tiles(&[
        (world.fight.is_none(), Icon::Fight, "New fight", "Start one now, or bring out a prepared one", "encounter"),
        (true, Icon::Challenge, "New skill challenge", detail, "challenge"),
        (true, Icon::Clock, "Rest", "See what each regains, then take it", "rest"),
        (true, Icon::Coins, "Downtime", "Days of work, crafting and revels", "downtime"),
        (world.journey.is_none(), Icon::Travel, "New journey", "Plan it, then play it day by day", "journey"),
        (true, Icon::Share, "Live table", "The players' phones follow the game", "live"),
    ]);
    let display = button("Display", act(|| crate::browser::device::open_window("#/display")));
    let top = title("Table", vec![link_button("Prep", "#/prep"), display]);
    vec![top, in_play, heading("Start something"), starters]
}
