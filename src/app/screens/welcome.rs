//! What a first visit opens on.

use super::hubs;
use crate::app::areas::{Area, tap_again_in};
use crate::app::kit::*;
use crate::app::shell::once_whole;

pub fn early(page: &mut Page) -> Vec<AnyView> {
    let (world, later) = (&page.world, || tap_again_in(Area::Party));
    screen(world, later(), ways_to_add(world, later(), later()), tap_again_in(Area::Play))
}

pub fn ways_to_add(world: &World, one: Handler, several: Handler) -> Vec<AnyView> {
    let mut ways = vec![button("Add a character", one)];
    ways.extend((!world.is_player).then(|| button("Quick entry", several)));
    ways.push(link_button("Import", "#/import"));
    ways
}

pub fn screen(
    world: &World,
    add_sample: Handler,
    mut buttons: Vec<AnyView>,
    take_a_seat: Handler,
) -> Vec<AnyView> {
    buttons.insert(0, primary("Sample party", add_sample));
    buttons.push(file_button("Restore a backup", |file| {
        once_whole(move |it| (it.restore)(file.clone()))()
    }));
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
        title("Party", vec![button("I'm a player", take_a_seat)]),
        card("House rules that run", welcome),
        heading("Or use a tool right away"),
        hubs::tool_tiles(world),
    ]
}
