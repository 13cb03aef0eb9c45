//! What surrounds every screen: the top bar, the tabs and, on a wide screen, a side column.

use super::areas::Area;
use super::kit::*;
use super::screens::{self, Frame, Tab};
use super::{attempts, notices, offline, overlay, panels, report, saving, sheets, starting};
use leptos::prelude::*;
use std::cell::Cell;

/// What the shell needs in order to make a first party.
pub struct Basics {
    undo: fn(),
    redo: fn(),
    leave_dialog: fn(),
    toast: fn() -> AnyView,
    dialog: fn() -> AnyView,
}

pub static BASICS: Basics = Basics {
    undo: attempts::undo,
    redo: attempts::redo,
    leave_dialog: overlay::leave,
    toast: overlay::toast,
    dialog: overlay::dialog,
};

/// The rest of the shell, which needs all the rules or reads stored campaigns.
pub struct Whole {
    pub open_campaign: fn(Handler),
    pub follow_other_tabs: fn(),
    pub restore: fn(Result<String, String>),
    pub swap_rulebook: fn(&mut World, Rulebook),
    open_clock: fn(),
    notices: fn() -> AnyView,
    footer: fn() -> AnyView,
    party_beside: fn() -> AnyView,
}

pub static WHOLE: Whole = Whole {
    open_campaign: starting::open_campaign,
    follow_other_tabs: saving::follow_other_tabs,
    restore: campaigns::restore,
    swap_rulebook: |world, book| world.rulebook = book,
    open_clock: || open(sheets::clock::sheet)(),
    notices: || unless(is_bare(), notices::notices),
    footer: offline::footer,
    party_beside,
};

fn basics() -> Option<&'static Basics> {
    Area::Party.contents()?.basics
}

pub fn whole() -> Option<&'static Whole> {
    Area::Play.contents()?.whole
}

pub fn once_whole(work: impl Fn(&Whole) + 'static) -> Handler {
    Area::Play.then(act(move || untrack(whole).into_iter().for_each(&work)))
}

pub fn leave_dialog() {
    untrack(basics).inspect(|it| (it.leave_dialog)());
}

pub fn shell() -> AnyView {
    let notices = live(|| whole().map_or_else(nothing, |it| (it.notices)()));
    let footer = live(|| whole().map_or_else(nothing, |it| (it.footer)()));
    let toast = live(|| basics().map_or_else(report::notice, |it| (it.toast)()));
    let parts = vec![
        live(top_bar),
        live(tabs),
        element("main", "", vec![notices, live(screen), footer]),
        live(|| whole().map_or_else(nothing, |it| (it.party_beside)())),
        block("toast", vec![announced(toast)]),
        live(|| basics().map_or_else(nothing, |it| (it.dialog)())),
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
    thread_local!(static HAS_ENTERED: Cell<bool> = const { Cell::new(false) });
    HAS_ENTERED.set(false);
    store().route.track();
    live(|| {
        focus::keep_nearby();
        let mut page = Page::new(store().query);
        let route = store().route.get_untracked();
        let screen = screens::find(&route);
        let area = screens::area_for(&route, &store().query.read());
        let is_waiting = screen.previews && page.has("with") && Area::Rules.contents().is_none();
        let drawing = screens::drawing(&route).filter(|_| !is_waiting);
        if !HAS_ENTERED.replace(drawing.is_some()) {
            focus::enter_screen(screen.title);
        }
        let preview = provided(screen.previews && !is_waiting, || page.preview());
        let parts =
            drawing.map_or_else(|| screens::not_loaded(screen.title, area), |draw| draw(&mut page));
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
        rich_button("clock", time, once_whole(|it| (it.open_clock)())),
        step(Icon::Undo, "Undo", session.history.next_undo(), basics().map(|it| it.undo)),
        step(Icon::Redo, "Redo", session.history.next_redo(), basics().map(|it| it.redo)),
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
            element("aside", "party-beside", panels::member::cards::<true>(&page.world))
        }),
    }
}
