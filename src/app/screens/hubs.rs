//! The two tabs that lead on to other screens.

use super::challenge;
use crate::app::kit::*;
use houserules::rules::checks::challenge::ON as CHALLENGES;

pub fn tool_tiles(world: &World) -> AnyView {
    let mut tiles = vec![
        tile(
            Icon::Load,
            "Encumbrance",
            "Gear, coins, and what they cost in speed",
            "#/encumbrance",
        ),
        tile(Icon::Fall, "Falling", "The damage, and who stays standing", "#/falling"),
        tile(
            Icon::Breath,
            "Suffocation",
            "Breath by the round, and underwater combat",
            "#/suffocation",
        ),
        tile(Icon::Travel, "Travel", "Pace, terrain, distance and time", "#/travel"),
        tile(Icon::Magic, "Magic", "Spells, rites, scrolls and attunement", "#/magic"),
        tile(Icon::Dice, "Dice", "Any roll, with its exact odds", "#/dice"),
    ];
    if world.rulebook.is_on(&CHALLENGES) {
        tiles.insert(
            4,
            tile(Icon::Challenge, "Skill challenge", "The tally, with live odds", "#/challenge"),
        );
    }
    if houserules::rules::combat::flanking::is_on(&world.rulebook) {
        tiles.insert(4, tile(Icon::Grid, "Flanking", "Is it flanked? For any sizes", "#/flanking"));
    }
    if (houserules::rules::story::gods::RULE.active)(&world.rulebook) {
        tiles.push(tile(Icon::Sun, "Gods", "By alignment and domain", "#/gods"));
    }
    block("tiles", tiles)
}

pub fn tools(page: &mut Page) -> Vec<AnyView> {
    vec![title("Tools", vec![]), tool_tiles(&page.world)]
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
    let mut starters = vec![
        tile(Icon::Challenge, "New skill challenge", detail, "#/challenge"),
        tile(Icon::Clock, "Rest", "See what each regains, then take it", "#/rest"),
        tile(Icon::Coins, "Downtime", "Days of work, crafting and revels", "#/downtime"),
    ];
    if world.fight.is_none() {
        starters.insert(
            0,
            tile(
                Icon::Fight,
                "New fight",
                "Start one now, or bring out a prepared one",
                "#/encounter",
            ),
        );
    }
    if world.journey.is_none() {
        starters.push(tile(
            Icon::Travel,
            "New journey",
            "Plan it, then play it day by day",
            "#/journey",
        ));
    }
    vec![
        title(
            "Table",
            vec![
                link_button("Prep", "#/prep"),
                button("Display", act(|| crate::browser::device::open_window("#/display"))),
            ],
        ),
        in_play,
        heading("Start something"),
        block("tiles", starters),
    ]
}
