//! Everyone at a glance.

use super::growth;
use super::welcome::{self, Start};
use crate::app::actions::own_state;
use crate::app::health::area;
use crate::app::health::member::cards;
use crate::app::health::peril;
use crate::app::kit::areas::Area;
use crate::app::kit::campaigns;
use crate::app::kit::{Page, Then, open, run, run_quietly, run_then};
use crate::app::sharing::receive;
use crate::app::shell::notices::INSTALL_ADVICE;
use crate::app::widgets::{
    Handler, Icon, block, button, card, icon, labeled, link, link_button, paragraph, provided,
    quiet, row, span, text, tile, title,
};
use houserules::campaign::Stage;
use houserules::engine::World;
use houserules::exchange::session::Session;
use houserules::rulebook::{Preset, Rulebook};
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
        for_the_dm(page)
    };
    parts.extend(
        Area::Characters.contents().and_then(|it| it.removed_characters).map(|draw| draw(world)),
    );
    parts
}

pub fn begin(start: Start) -> Option<Handler> {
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

fn demo_banner(world: &World) -> AnyView {
    let rules = match world.rulebook.is_just(Preset::Everything) {
        true => ", with every house rule switched on at once",
        false => "",
    };
    let parts = vec![
        paragraph(&format!("This is a demo: four sample characters{rules}.")),
        block(
            "row lesser",
            vec![
                button("Start my own", campaigns::adding(Session::start_another, None)),
                button("Keep this one", run_quietly(Choose::KeepDemo)),
            ],
        ),
    ];
    labeled("banner", "Demo", parts)
}

fn for_the_dm(page: &Page) -> Vec<AnyView> {
    let world = &page.world;
    let rulebook =
        link("rule-link", "#/rulebook", vec![icon(Icon::Rules), span("", &world.rulebook.name())]);
    vec![
        title("Party", vec![rulebook]),
        provided(world.stage == Stage::Demo, || demo_banner(world)),
        provided(welcome::is_undecided(page), || welcome::question(begin)),
        peril::summary(world),
        block(
            "row lesser main",
            vec![
                link("button primary", "#/encounter", vec![text("Fight")]),
                link_button("Rest", "#/rest"),
                button("Everyone saves", open(area::sheet())),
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
