//! What a first visit opens on.

use super::{profile, quick_entry};
use crate::app::kit::areas::{Area, with_a_campaign};
use crate::app::kit::{Page, open};
use crate::app::rules::rulebook::preset_label;
use crate::app::tools::hubs;
use crate::app::widgets::{
    Handler, Icon, block, button, card, disclosure, file_button, icon, link, link_button,
    main_heading, paragraph, primary, provided, quiet, rich_button, row, span, styled_button,
    unless,
};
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
type Begin = fn(Start) -> Option<Handler>;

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
    ways.extend((!world.is_player).then(|| button("Quick entry", open(quick_entry::sheet()))));
    ways.push(link_button("Import", "#/import"));
    ways
}

fn question(page: &Page, begin: Begin) -> AnyView {
    let standard = |preset: Preset| {
        styled_button("button tonal", preset.label(), starting(Start::FromTheBook(preset), begin))
    };
    let table = |&preset: &Preset| {
        rich_button("preset", preset_label(preset), starting(Start::BorrowedRules(preset), begin))
    };
    let parts = vec![
        quiet("Start from the book, and then tick your house rules in a gallery."),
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
            page.setter(&[("skip", Some("1"))]),
        )]),
    ];
    card("Which rules does your table play?", parts)
}

pub fn screen(page: &Page, begin: Begin) -> Vec<AnyView> {
    let book = &page.world.rulebook;
    let is_asked = book.is_just(Preset::Everything) && !page.has("skip");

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
                primary("Sample party", starting(Start::SampleParty, begin)),
            ],
        ),
        hubs::five_tools(),
        provided(is_asked, || question(page, begin)),
        card("Your party", vec![block("grid", buttons), unless(is_asked, rules)]),
        unless(is_asked, || row(vec![link_button("Gallery of house rules", "#/gallery")])),
    ]
}
