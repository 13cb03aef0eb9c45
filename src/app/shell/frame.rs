//! What surrounds every screen: the top bar, the tabs and, on a wide screen, a side column.

use crate::app::kit::areas::{Area, campaign_hooks};
use crate::app::kit::routing::{self, Frame, Tab};
use crate::app::kit::{Page, offline, open, report, store};
use crate::app::widgets::{
    Icon, act, block, icon, icon_link, link, provided, rich_button, span, step_button, tab_link,
};
use crate::browser::focus;
use houserules::text::keyed::Keyed;
use leptos::prelude::*;
use std::cell::Cell;

/// A part that follows the store. Each closure in a view would be compiled by itself.
type Live = fn() -> Vec<AnyView>;

/// The style sheets hide a bar or a column while it is empty.
#[component]
pub fn App() -> impl IntoView {
    let notices: Live =
        || unless_bare(|| Vec::from_iter(campaign_hooks().map(|it| (it.notices)())));
    let footer: Live = || Vec::from_iter(campaign_hooks().map(|_| offline::footer()));
    let toast: Live = || vec![campaign_hooks().map_or_else(report::notice, |it| (it.toast)())];
    let dialog: Live = || Vec::from_iter(campaign_hooks().map(|it| (it.dialog)()));
    view! {
        <div class="app">
            <header class="top-bar">{(|| unless_bare(top_bar)) as Live}</header>
            <nav class="tabs">{(|| unless_bare(tabs)) as Live}</nav>
            <main>{notices} {each_visit as Live} {footer}</main>
            <aside class="party-beside">{party_beside as Live}</aside>
            <div class="toast">
                <div aria-live="polite">{toast}</div>
            </div>
            {dialog}
        </div>
    }
}

fn current() -> &'static routing::Screen {
    routing::find(&store().route.read())
}

fn unless_bare(draw: Live) -> Vec<AnyView> {
    if current().frame == Frame::Bare { Vec::new() } else { draw() }
}

thread_local!(static HAS_ENTERED: Cell<bool> = const { Cell::new(false) });

/// Each visit gets new elements, while a change within a screen only patches it.
fn each_visit() -> Vec<AnyView> {
    HAS_ENTERED.set(false);
    store().route.track();
    vec![(screen as Live).into_any()]
}

fn screen() -> Vec<AnyView> {
    focus::keep();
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
    let class = if screen.frame == Frame::Bare { "screen bare" } else { "screen" };
    let parts = vec![preview, block("stack", parts)];
    // The style sheets give some routes a color of their own.
    vec![view! { <div class=class data-route=screen.route>{parts}</div> }.into_any()]
}

fn top_bar() -> Vec<AnyView> {
    let session = store().session.read();
    let step = |picture, verb: &str, name: Option<&str>, action: Option<fn()>| match name {
        Some(name) => step_button(picture, &format!("{verb}: {name}"), action.map(act)),
        None => step_button(picture, &format!("Nothing to {}", verb.to_ascii_lowercase()), None),
    };
    let now = session.campaign().now.to_string();
    let time = vec![icon(Icon::Clock), span("unseen", "Clock: "), span("", &now)];
    let (history, hooks) = (&session.history, campaign_hooks());
    vec![
        link("brand", "#/party", vec![icon(Icon::Dice), span("", "Houserules")]),
        rich_button("clock", time, open((store().site.clock)())),
        step(Icon::Undo, "Undo", history.next_undo(), hooks.map(|it| it.undo)),
        step(Icon::Redo, "Redo", history.next_redo(), hooks.map(|it| it.redo)),
        icon_link(Icon::Dice, "Dice", "#/dice"),
        icon_link(Icon::Search, "Search", "#/rules?q="),
        icon_link(Icon::Settings, "Settings", "#/settings"),
    ]
}

fn tabs() -> Vec<AnyView> {
    const PICTURES: [Icon; 5] = [Icon::Party, Icon::Table, Icon::Tools, Icon::Rules, Icon::Journal];
    let (here, is_player) = (current().tab, store().world().is_player);
    let tab = |&tab: &Tab| {
        let parts = vec![icon(PICTURES[tab as usize]), span("", tab.label())];
        tab_link(&format!("#/{}", tab.key()), Some(tab) == here, parts)
    };
    Tab::ALL.iter().filter(|&&tab| !is_player || tab != Tab::Table).map(tab).collect()
}

fn party_beside() -> Vec<AnyView> {
    let has_room = store().is_wide.get() && current().frame == Frame::WithParty;
    let Some(hooks) = campaign_hooks().filter(|_| has_room) else { return Vec::new() };
    let in_a_fight = Area::Fight.contents().and_then(|it| it.beside_the_fight);
    let chosen = in_a_fight.filter(|_| current().route == "encounter");
    chosen
        .and_then(|draw| draw(&Page::new(store().query)))
        .unwrap_or_else(|| vec![(hooks.party_cards)()])
}
