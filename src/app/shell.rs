//! What surrounds every screen: the top bar, the tabs and, on a wide screen, the party.

use super::kit::*;
use super::screens::{self, Frame, Tab};
use super::{attempts, notices, overlay, panels, sheets};
use crate::browser::focus;
use leptos::prelude::*;

pub fn shell() -> AnyView {
    let notices = live(|| if is_bare() { nothing() } else { notices::notices() });
    let parts = vec![
        live(top_bar),
        live(tabs),
        element("main", "", vec![notices, live(screen)]),
        live(party_beside),
        overlay::toast(),
        overlay::dialog(),
    ];
    block("app", parts)
}

fn current() -> &'static screens::Screen {
    screens::find(&store().route.read())
}

fn is_bare() -> bool {
    current().frame == Frame::Bare
}

/// Each visit gets new elements, while a change within a screen only patches it.
fn screen() -> AnyView {
    focus::enter_screen(current().title);
    live(|| {
        focus::keep_nearby();
        let mut page = Page::new(store().query);
        let screen = screens::find(&store().route.read_untracked());
        let preview = if screen.previews { page.preview() } else { nothing() };
        block(
            if screen.frame == Frame::Bare { "screen bare" } else { "screen" },
            vec![preview, block("stack", (screen.draw)(&mut page))],
        )
    })
}

fn top_bar() -> AnyView {
    if is_bare() {
        return nothing();
    }
    let session = store().session.read();
    let step = |picture, verb: &str, name: Option<&str>, action: fn()| match name {
        Some(name) => step_button(picture, &format!("{verb}: {name}"), Some(act(action))),
        None => step_button(picture, &format!("Nothing to {}", verb.to_ascii_lowercase()), None),
    };
    let time = vec![
        icon(Icon::Clock),
        span("unseen", "Clock: "),
        span("", &session.campaign().now.to_string()),
    ];
    let parts = vec![
        link("brand", "#/party", vec![icon(Icon::Dice), span("", "Houserules")]),
        rich_button("clock", time, when_here(open_clock)),
        step(Icon::Undo, "Undo", session.history.next_undo(), attempts::undo),
        step(Icon::Redo, "Redo", session.history.next_redo(), attempts::redo),
        icon_link(Icon::Dice, "Dice", "#/dice"),
        icon_link(Icon::Search, "Search", "#/rules?q="),
        icon_link(Icon::Settings, "Settings", "#/settings"),
    ];
    element("header", "top-bar", parts)
}

#[apply(later!)]
fn open_clock() {
    open(sheets::clock::sheet)()
}

fn tabs() -> AnyView {
    if is_bare() {
        return nothing();
    }
    let (here, is_player) = (current().tab, store().world().is_player);
    let tab = |&tab: &Tab| {
        let picture =
            [Icon::Party, Icon::Table, Icon::Tools, Icon::Rules, Icon::Journal][tab as usize];
        tab_link(
            &format!("#/{}", tab.key()),
            Some(tab) == here,
            vec![icon(picture), span("", tab.label())],
        )
    };
    element(
        "nav",
        "tabs",
        Tab::ALL.iter().filter(|&&tab| !is_player || tab != Tab::Table).map(tab).collect(),
    )
}

#[apply(later!)]
fn party_beside() -> AnyView {
    let world = store().world();
    if !store().is_wide.get() || current().frame != Frame::WithParty || world.characters.is_empty()
    {
        return nothing();
    }
    element("aside", "party-beside", panels::member::cards(&world))
}
