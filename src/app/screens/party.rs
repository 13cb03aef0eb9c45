//! Everyone at a glance.

use super::welcome;
use crate::app::kit::*;
use crate::app::notices::INSTALL_ADVICE;
use crate::app::panels::{member::cards, own_state, peril, removed};
use crate::app::sheets::{growth, profile, quick_entry};
use houserules::rules::party::choices::Choose;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let mut parts = if world.is_player {
        for_a_player(world)
    } else if world.characters.is_empty() {
        welcome::screen(world)
    } else {
        for_the_dm(world)
    };
    parts.push(removed::characters(world));
    parts
}

pub fn ways_to_add(world: &World) -> Vec<AnyView> {
    let mut ways = vec![button("Add a character", when_here(add_one))];
    ways.extend((!world.is_player).then(|| button("Quick entry", when_here(add_several))));
    ways.push(link_button("Import", "#/import"));
    ways
}

#[apply(later!)]
fn add_one() {
    open(|page| profile::sheet(page, None))()
}

#[apply(later!)]
fn add_several() {
    open(quick_entry::sheet)()
}

#[apply(later!)]
fn for_the_dm(world: &World) -> Vec<AnyView> {
    let rulebook =
        link("rule-link", "#/rulebook", vec![icon(Icon::Rules), span("", &world.rulebook.name())]);
    vec![
        title("Party", vec![rulebook]),
        peril::summary(world),
        block(
            "actions snug",
            vec![
                link_button("Rest", "#/rest"),
                button("Award XP", open(growth::award_xp)),
                link_button("Stash", "#/stash"),
                link_button("Share", "#/share"),
            ],
        ),
        row(own_state::party_buttons(world)),
        block("party", cards(world)),
        row(ways_to_add(world)),
    ]
}

#[apply(later!)]
fn for_a_player(world: &World) -> Vec<AnyView> {
    let mut join = vec![
        paragraph("Scan your DM's code, for a character or for the table's rules."),
        super::receive::ways_in(),
        tile(Icon::Rules, "The table's rules", &world.rulebook.name(), "#/handout"),
    ];
    join.extend(crate::browser::device::is_an_ios_tab().then(|| quiet(INSTALL_ADVICE)));
    vec![
        title("Your seat", vec![button("I'm the DM", run_quietly(Choose::Player(false)))]),
        block("party", cards(world)),
        card("Join a table", join),
        card("Bring your own character", vec![row(ways_to_add(world))]),
    ]
}
