//! What a first visit opens on.

use super::{own_sheets, profile, quick_entry};
use crate::app::kit::areas::{Area, with_a_campaign};
use crate::app::kit::{Page, open};
use crate::app::rules::rulebook::preset_label;
use crate::app::tools::hubs;
use crate::app::widgets::{
    Handler, Icon, block, button, card, disclosure, file_button, icon, link, link_button,
    main_heading, paragraph, provided, quiet, rich_button, row, span, styled_button, text, unless,
};
use houserules::campaign::Stage;
use houserules::engine::World;
use houserules::rulebook::Preset;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// What the welcome's buttons offer.
pub enum Start {
    SampleParty,
    FromTheBook(Preset),
    BorrowedRules(Preset),
    AsAPlayer,
}

/// It gives nothing until the engine has arrived.
pub type Begin = fn(Start) -> Option<Handler>;

fn starting(start: Start, begin: Begin) -> Handler {
    let name = match start {
        Start::SampleParty => "sample",
        Start::FromTheBook(preset) | Start::BorrowedRules(preset) => preset.key(),
        Start::AsAPlayer => "player",
    };
    Area::Play.shared_button(name, begin(start))
}

pub fn before_play(page: &mut Page) -> Vec<AnyView> {
    screen(page, |_| None)
}

pub fn ways_to_add(world: &World) -> Vec<AnyView> {
    let mut ways = vec![
        link_button("Ready character", "#/pregen"),
        button("Add a character", open(profile::sheet(None))),
    ];
    if !world.is_player {
        ways.insert(0, button("Just their names", open(own_sheets::names())));
        ways.push(button("Quick entry", open(quick_entry::sheet())));
    }
    ways.push(link_button("Import", "#/import"));
    ways
}

/// Whether a campaign has yet to be asked which rules it plays.
pub fn is_undecided(page: &Page) -> bool {
    let world = &page.world;
    world.stage == Stage::Undecided
        && world.rulebook.is_just(Preset::Everything)
        && !world.is_player
        && !page.has("skip")
}

pub fn question(begin: Begin) -> AnyView {
    let standard = |preset: Preset| {
        styled_button("button tonal", preset.label(), starting(Start::FromTheBook(preset), begin))
    };
    let table = |&preset: &Preset| {
        rich_button("preset", preset_label(preset), starting(Start::BorrowedRules(preset), begin))
    };
    let parts = vec![
        quiet("Start from the book. You can add your house rules from a gallery."),
        block("grid", vec![standard(Preset::Standard2014), standard(Preset::Standard2024)]),
        disclosure(
            "Or borrow a real table's rules",
            vec![block(
                "presets",
                Preset::ALL[Preset::Consequences.index()..].iter().map(table).collect(),
            )],
        ),
        row(vec![styled_button(
            "button plain",
            "Skip, and try everything",
            starting(Start::BorrowedRules(Preset::Everything), begin),
        )]),
    ];
    card("Which rules does your table play?", parts)
}

pub fn screen(page: &Page, begin: Begin) -> Vec<AnyView> {
    let book = &page.world.rulebook;
    let is_asked = is_undecided(page);

    let mut buttons = ways_to_add(&page.world);
    buttons.push(file_button("Restore a backup", |file| {
        with_a_campaign(move |it| (it.restore)(file.clone()))()
    }));
    buttons.push(link_button("Share or scan", "#/share"));
    buttons.push(button("I'm a player", starting(Start::AsAPlayer, begin)));
    let rules = || {
        link(
            "rule-link",
            "#/rulebook",
            vec![icon(Icon::Rules), span("", &format!("Rulebook: {}", book.name()))],
        )
    };
    let pitch = "Run fifth-edition D&D by your table's own rules. No book, no account, no signal.";
    vec![
        block(
            "masthead",
            vec![
                icon(Icon::Dice),
                main_heading("Houserules"),
                paragraph(pitch),
                block(
                    "actions",
                    vec![
                        link("button primary", "#/fight", vec![text("Start a fight")]),
                        link_button("Sample adventure", "#/prep"),
                        button("Sample party", starting(Start::SampleParty, begin)),
                    ],
                ),
            ],
        ),
        hubs::five_tools(),
        provided(is_asked, || question(begin)),
        card("Your party", vec![block("grid", buttons), unless(is_asked, rules)]),
        unless(is_asked, || row(vec![link_button("Gallery of house rules", "#/gallery")])),
    ]
}
