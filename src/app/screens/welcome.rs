//! What a first visit opens on.

use super::{hubs, party};
use crate::app::campaigns;
use crate::app::kit::*;
use houserules::rules::party::choices::Choose;
use houserules::rules::party::sample::AddSampleParty;

pub fn screen(world: &World) -> Vec<AnyView> {
    let mut buttons = party::ways_to_add(world);
    buttons.insert(0, primary("Sample party", when_here(add_sample_party)));
    buttons
        .push(file_button("Restore a backup", |file| when_here(move || restore(file.clone()))()));
    let rules = format!("Rulebook: {}", world.rulebook.name());
    let welcome = vec![
        paragraph(
            "Add your characters, and the app applies your table's rules to their loads, wounds, \
             rests and journeys.",
        ),
        block("grid", buttons),
        link("rule-link", "#/rulebook", vec![icon(Icon::Rules), span("", &rules)]),
        quiet(
            "Quick entry takes a whole table of strangers in one grid. Everything stays on this \
             device and works offline.",
        ),
    ];
    vec![
        title("Party", vec![button("I'm a player", when_here(take_a_seat))]),
        card("House rules that run", welcome),
        element("h2", "", vec![text("Or use a tool right away")]),
        hubs::tool_tiles(world),
    ]
}

#[apply(later!)]
fn add_sample_party() {
    run(AddSampleParty)()
}

#[apply(later!)]
fn restore(file: Result<String, String>) {
    campaigns::restore(file)
}

#[apply(later!)]
fn take_a_seat() {
    run_quietly(Choose::Player(true))()
}
