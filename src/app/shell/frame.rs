//! What surrounds every screen: the top bar, the tabs and, on a wide screen, a side column.

use crate::app::kit::areas::{Area, campaign_hooks, with_a_campaign};
use crate::app::kit::routing::{self, Frame, Tab};
use crate::app::kit::{Page, offline, report, store};
use crate::app::widgets::{
    Icon, act, announced, block, element, icon, icon_link, link, live, nothing, provided,
    rich_button, span, step_button, tab_link, tag, unless,
};
use crate::browser::focus;
use houserules::text::keyed::Keyed;
use leptos::prelude::*;
use std::cell::Cell;

pub fn shell() -> AnyView {
    let notices =
        live(|| campaign_hooks().filter(|_| !is_bare()).map_or_else(nothing, |it| (it.notices)()));
    let footer = live(|| provided(campaign_hooks().is_some(), offline::footer));
    let toast = live(|| campaign_hooks().map_or_else(report::notice, |it| (it.toast)()));
    let parts = vec![
        live(top_bar),
        live(tabs),
        element("main", "", vec![notices, live(screen), footer]),
        live(party_beside),
        block("toast", vec![announced(toast)]),
        live(|| campaign_hooks().map_or_else(nothing, |it| (it.dialog)())),
    ];
    block("app", parts)
}

fn current() -> &'static routing::Screen {
    routing::find(&store().route.read())
}

fn is_bare() -> bool {
    current().frame == Frame::Bare
}

/// Each visit gets new elements, while a change within a screen only patches it.
fn screen() -> AnyView {
    thread_local!(static HAS_ENTERED: Cell<bool> = const { Cell::new(false) });
    HAS_ENTERED.set(false);
    store().route.track();
    live(|| {
        focus::keep_nearby();
        let mut page = Page::new(store().query);
        let route = store().route.get_untracked();
        let screen = routing::find(&route);
        let area = routing::area_for(&route, &store().query.read());
        let is_waiting = screen.previews && page.has("with") && Area::Rules.contents().is_none();
        let drawing = routing::drawing(&route).filter(|_| !is_waiting);
        if !HAS_ENTERED.replace(drawing.is_some()) {
            focus::enter_screen(screen.title);
        }
        let preview = provided(screen.previews && !is_waiting, || page.preview());
        let parts =
            drawing.map_or_else(|| routing::not_loaded(screen.title, area), |draw| draw(&mut page));
        let class = match screen.frame {
            Frame::Bare => "screen bare",
            _ => "screen",
        };
        // The style sheets give some routes a color of their own.
        tag("div", class)
            .with("data-route", screen.route)
            .around(vec![preview, block("stack", parts)])
    })
}

fn top_bar() -> AnyView {
    if is_bare() {
        return nothing();
    }
    let session = store().session.read();
    let step = |picture, verb: &str, name: Option<&str>, action: Option<fn()>| match name {
        Some(name) => step_button(picture, &format!("{verb}: {name}"), action.map(act)),
        None => step_button(picture, &format!("Nothing to {}", verb.to_ascii_lowercase()), None),
    };
    let time = vec![
        icon(Icon::Clock),
        span("unseen", "Clock: "),
        span("", &session.campaign().now.to_string()),
    ];
    let parts = vec![
        link("brand", "#/party", vec![icon(Icon::Dice), span("", "Houserules")]),
        rich_button("clock", time, with_a_campaign(|it| (it.open_clock)())),
        step(Icon::Undo, "Undo", session.history.next_undo(), campaign_hooks().map(|it| it.undo)),
        step(Icon::Redo, "Redo", session.history.next_redo(), campaign_hooks().map(|it| it.redo)),
        icon_link(Icon::Dice, "Dice", "#/dice"),
        icon_link(Icon::Search, "Search", "#/rules?q="),
        icon_link(Icon::Settings, "Settings", "#/settings"),
    ];
    element("header", "top-bar", parts)
}

fn tabs() -> AnyView {
    if is_bare() {
        return nothing();
    }
    let (here, is_player) = (current().tab, store().world().is_player);
    let tab = |&tab: &Tab| {
        let picture =
            [Icon::Party, Icon::Table, Icon::Tools, Icon::Rules, Icon::Journal][tab as usize];
        let parts = vec![icon(picture), span("", tab.label())];
        tab_link(&format!("#/{}", tab.key()), Some(tab) == here, parts)
    };
    element(
        "nav",
        "tabs",
        Tab::ALL.iter().filter(|&&tab| !is_player || tab != Tab::Table).map(tab).collect(),
    )
}

fn party_beside() -> AnyView {
    let Some(hooks) = campaign_hooks() else { return nothing() };
    if !store().is_wide.get() || current().frame != Frame::WithParty {
        return nothing();
    }
    let page = Page::new(store().query);
    let in_a_fight = Area::Fight
        .contents()
        .and_then(|it| it.beside_the_fight)
        .filter(|_| current().route == "encounter");
    match in_a_fight.and_then(|draw| draw(&page)) {
        Some(parts) => element("aside", "party-beside chosen", parts),
        None => unless(page.world.characters.is_empty(), || {
            element("aside", "party-beside", (hooks.party_cards)(&page.world))
        }),
    }
}
