//! Everyone at a glance.

use super::welcome::{self, Start};
use super::{growth, removed};
use crate::app::actions::own_state;
use crate::app::health::member::cards;
use crate::app::health::peril;
use crate::app::kit::{Page, Then, open, run, run_quietly, run_then};
use crate::app::sharing::receive;
use crate::app::shell::notices::INSTALL_ADVICE;
use crate::app::widgets::{
    Handler, Icon, block, button, card, icon, link, link_button, paragraph, quiet, row, span, text,
    tile, title,
};
use houserules::engine::World;
use houserules::rulebook::Rulebook;
use houserules::rules::party::choices::Choose;
use houserules::rules::party::sample::AddSampleParty;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let mut parts = if world.is_player {
        for_a_player(world)
    } else if world.characters.is_empty() {
        welcome::screen(page, begin)
    } else {
        for_the_dm(world)
    };
    parts.push(removed::characters(world));
    parts
}

fn begin(start: Start) -> Option<Handler> {
    Some(match start {
        Start::SampleParty => run(AddSampleParty),
        Start::FromTheBook(preset) => run_then(
            Choose::Rulebook(Rulebook::of(preset)),
            vec![Then::HideReport, Then::Visit("#/gallery".into())],
        ),
        Start::BorrowedRules(preset) => run_quietly(Choose::Rulebook(Rulebook::of(preset))),
        Start::AsAPlayer => run_quietly(Choose::Player(true)),
    })
}

fn for_the_dm(world: &World) -> Vec<AnyView> {
    let rulebook =
        link("rule-link", "#/rulebook", vec![icon(Icon::Rules), span("", &world.rulebook.name())]);
    vec![
        title("Party", vec![rulebook]),
        peril::summary(world),
        block(
            "actions snug",
            vec![
                link("button primary", "#/encounter", vec![text("Fight")]),
                link_button("Rest", "#/rest"),
                button("Award XP", open(growth::award_xp())),
                link_button("Stash", "#/stash"),
                link_button("Share", "#/share"),
            ],
        ),
        row(own_state::party_buttons(world)),
        own_state::shared(world),
        block("party", vec![cards()]),
        block("row lesser", welcome::ways_to_add(world)),
    ]
}

fn for_a_player(world: &World) -> Vec<AnyView> {
    let mut join = vec![
        paragraph("Scan your DM's code, for a character or for the table's rules."),
        receive::ways_in(),
        tile(Icon::Rules, "The table's rules", &world.rulebook.name(), "#/handout"),
    ];
    join.extend(crate::browser::device::is_an_ios_tab().then(|| quiet(INSTALL_ADVICE)));
    vec![
        title("Your seat", vec![button("I'm the DM", run_quietly(Choose::Player(false)))]),
        block("party", vec![cards()]),
        card("Join a table", join),
        card("Bring your own character", vec![row(welcome::ways_to_add(world))]),
    ]
}
