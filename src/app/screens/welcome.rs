//! What a first visit opens on.

use super::hubs;
use crate::app::areas::{Area, tap_again_in};
use crate::app::kit::*;
use crate::app::shell::once_whole;

pub fn early(page: &mut Page) -> Vec<AnyView> {
    let later = || tap_again_in(Area::Party);
    screen::<false>(page, later(), ways_to_add(&page.world, later(), later()))
}

pub fn ways_to_add(world: &World, one: Handler, several: Handler) -> Vec<AnyView> {
    let mut ways = vec![button("Add a character", one)];
    ways.extend((!world.is_player).then(|| button("Quick entry", several)));
    ways.push(link_button("Import", "#/import"));
    ways
}

pub fn preset_label(preset: Preset) -> Vec<AnyView> {
    vec![span("name", preset.label()), text(" "), span("quiet", preset.summary())]
}

fn question<const WHOLE: bool>(page: &Page) -> AnyView {
    let standard = |preset: Preset| {
        let choose = when_whole::<WHOLE>(|| {
            run_then(Choose::Preset(preset), quietly(go("#/gallery".into())))
        });
        styled_button("button tonal", preset.label(), choose)
    };
    let table = |&preset: &Preset| {
        rich_button(
            "preset",
            preset_label(preset),
            when_whole::<WHOLE>(|| run_quietly(Choose::Preset(preset))),
        )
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

pub fn screen<const WHOLE: bool>(
    page: &Page,
    add_sample: Handler,
    mut buttons: Vec<AnyView>,
) -> Vec<AnyView> {
    let book = &page.world.rulebook;
    let is_asked = book.is_just(Preset::Everything) && !page.has("skip");

    buttons.push(file_button("Restore a backup", |file| {
        once_whole(move |it| (it.restore)(file.clone()))()
    }));
    buttons.push(link_button("Share or scan", "#/share"));
    buttons.push(button("I'm a player", when_whole::<WHOLE>(|| run_quietly(Choose::Player(true)))));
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
                primary("Sample party", add_sample),
            ],
        ),
        hubs::five_tools(),
        provided(is_asked, || question::<WHOLE>(page)),
        card("Your party", vec![block("grid", buttons), unless(is_asked, rules)]),
        unless(is_asked, || row(vec![link_button("Gallery of house rules", "#/gallery")])),
    ]
}
