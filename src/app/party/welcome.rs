//! What a first visit opens on.

use crate::app::kit::Page;
use crate::app::kit::areas::{Area, tap_again_in, with_a_campaign};
use crate::app::rules::rulebook::preset_label;
use crate::app::tools::hubs;
use crate::app::widgets::{
    Handler, Icon, block, button, card, disclosure, file_button, focusable_heading, icon, link,
    link_button, paragraph, primary, provided, quiet, rich_button, row, span, styled_button,
    unless,
};
use houserules::engine::World;
use houserules::rulebook::Preset;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// What the welcome's buttons offer.
pub enum Start {
    SampleParty,
    OneCharacter,
    QuickEntry,
    FromTheBook(Preset),
    BorrowedRules(Preset),
    AsAPlayer,
}

type Begin = fn(Start) -> Handler;

pub fn before_play(page: &mut Page) -> Vec<AnyView> {
    screen(page, |_| tap_again_in(Area::Play))
}

pub fn ways_to_add(world: &World, begin: Begin) -> Vec<AnyView> {
    let mut ways = vec![button("Add a character", begin(Start::OneCharacter))];
    ways.extend((!world.is_player).then(|| button("Quick entry", begin(Start::QuickEntry))));
    ways.push(link_button("Import", "#/import"));
    ways
}

fn question(page: &Page, begin: Begin) -> AnyView {
    let standard = |preset: Preset| {
        styled_button("button tonal", preset.label(), begin(Start::FromTheBook(preset)))
    };
    let table = |&preset: &Preset| {
        rich_button("preset", preset_label(preset), begin(Start::BorrowedRules(preset)))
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

    let mut buttons = ways_to_add(&page.world, begin);
    buttons.push(file_button("Restore a backup", |file| {
        with_a_campaign(move |it| (it.restore)(file.clone()))()
    }));
    buttons.push(link_button("Share or scan", "#/share"));
    buttons.push(button("I'm a player", begin(Start::AsAPlayer)));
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
                focusable_heading(1, "Houserules"),
                paragraph(pitch),
                primary("Sample party", begin(Start::SampleParty)),
            ],
        ),
        hubs::five_tools(),
        provided(is_asked, || question(page, begin)),
        card("Your party", vec![block("grid", buttons), unless(is_asked, rules)]),
        unless(is_asked, || row(vec![link_button("Gallery of house rules", "#/gallery")])),
    ]
}
