//! Everyone at a glance.

use super::welcome;
use crate::app::kit::*;
use crate::app::notices::INSTALL_ADVICE;
use crate::app::panels::member::cards;
use crate::app::panels::removed;
use crate::app::sheets::profile;
use houserules::rules::party::sample::AddSampleParty;

pub fn screen<const WHOLE: bool>(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let mut parts = if WHOLE && world.is_player {
        for_a_player(world)
    } else if world.characters.is_empty() {
        welcome::screen::<WHOLE>(page, run(AddSampleParty), ways_to_add(world))
    } else {
        for_the_dm::<WHOLE>(world)
    };
    parts.push(if WHOLE { removed::characters(world) } else { nothing() });
    parts
}

fn ways_to_add(world: &World) -> Vec<AnyView> {
    welcome::ways_to_add(world, open(|page| profile::sheet(page, None)), open(quick_entry::sheet))
}

fn for_the_dm<const WHOLE: bool>(world: &World) -> Vec<AnyView> {
    let rulebook =
        link("rule-link", "#/rulebook", vec![icon(Icon::Rules), span("", &world.rulebook.name())]);
    vec![
        title("Party", vec![rulebook]),
        if WHOLE { peril::summary(world) } else { nothing() },
        block(
            "actions snug",
            vec![
                link("button primary", "#/encounter", vec![text("Fight")]),
                link_button("Rest", "#/rest"),
                button("Award XP", when_whole::<WHOLE>(|| open(growth::award_xp))),
                link_button("Stash", "#/stash"),
                link_button("Share", "#/share"),
            ],
        ),
        row(if WHOLE { own_state::party_buttons(world) } else { Vec::new() }),
        if WHOLE { own_state::shared(world) } else { nothing() },
        block("party", cards::<WHOLE>(world)),
        block("row lesser", ways_to_add(world)),
    ]
}

fn for_a_player(world: &World) -> Vec<AnyView> {
    let mut join = vec![
        paragraph("Scan your DM's code, for a character or for the table's rules."),
        super::receive::ways_in(),
        tile(Icon::Rules, "The table's rules", &world.rulebook.name(), "#/handout"),
    ];
    join.extend(crate::browser::device::is_an_ios_tab().then(|| quiet(INSTALL_ADVICE)));
    vec![
        title("Your seat", vec![button("I'm the DM", run_quietly(Choose::Player(false)))]),
        block("party", cards::<true>(world)),
        card("Join a table", join),
        card("Bring your own character", vec![row(ways_to_add(world))]),
    ]
}
