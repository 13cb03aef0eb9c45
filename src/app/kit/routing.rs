//! From an address to its screen. The screens themselves are listed in `routes.rs`.

use super::address::Inputs;
use super::areas::{self, Area, Contents, Fetched, Progress};
use super::attempts::run;
use super::page::Page;
use super::sheet_address::SheetAddress;
use super::store::store;
use crate::app::widgets::{
    act, alert, announced, block, link_button, paragraph, primary, quiet, row, title,
};
use leptos::prelude::{AnyView, ReadUntracked};
use std::pin::Pin;

/// All that the kit and the shell are told about the rest of the app.
pub struct Site {
    /// The last is for any other route.
    pub screens: &'static [Screen],
    /// What comes with the page.
    pub first: &'static Contents,
    pub fetch: fn(Area) -> Pin<Box<dyn Future<Output = Fetched>>>,
    /// The sheet that the top bar's clock opens.
    pub clock: fn() -> SheetAddress,
    /// Hears how the area that opens campaigns is coming along.
    pub follow_play: fn(Progress),
}

houserules::keyed! {
    /// The key is the route of the tab's first screen.
    pub enum Tab {
        Party = "party" "Party",
        Table = "table" "Table",
        Tools = "tools" "Tools",
        Rules = "rules" "Rules",
        Journal = "journal" "Journal",
    }
}

pub type Draw = fn(&mut Page) -> Vec<AnyView>;

/// What surrounds a screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    /// The bars and, where there is room, the party.
    WithParty,
    Bars,
    Bare,
}

#[derive(Clone, Copy)]
pub struct Screen {
    pub route: &'static str,
    pub title: &'static str,
    pub tab: Option<Tab>,
    /// Whether it takes `rules=`.
    pub previews: bool,
    pub frame: Frame,
    pub area: Area,
}

fn position(route: &str) -> usize {
    let (screens, route) = (store().site.screens, if route.is_empty() { "party" } else { route });
    screens.iter().position(|screen| screen.route == route).unwrap_or(screens.len() - 1)
}

pub fn find(route: &str) -> &'static Screen {
    &store().site.screens[position(route)]
}

/// The area that an address needs. Only the gallery knows what `with=` names.
pub fn area_for(route: &str, inputs: &Inputs) -> Area {
    let screen = find(route);
    if screen.previews && inputs.contains_key("with") && Area::Rules.contents().is_none() {
        Area::Rules
    } else {
        screen.area
    }
}

/// How to draw the screen at `route`, as far as it has loaded.
pub fn drawing(route: &str) -> Option<Draw> {
    let drawn_in = |area: Area| area.contents()?.screens[position(route)];
    let session = || store().session.read_untracked();
    // A stand-in knows of no characters, and the welcome would hide a stored campaign.
    let may_stand_in = || match find(route).route {
        "party" => !session().is_behind(),
        _ => store().saved_id().is_none(),
    };
    drawn_in(find(route).area).or_else(|| drawn_in(Area::Tools).filter(|_| may_stand_in()))
}

pub fn not_loaded(heading: &str, area: Area) -> Vec<AnyView> {
    if !matches!(area.progress(), Progress::Failed) {
        return vec![announced(quiet("Setting the table…"))];
    }
    let buttons = row(vec![primary("Try again", act(move || area.load()))]);
    vec![title(heading, vec![]), block("card", vec![alert(areas::FAILURE), buttons])]
}

pub fn missing(message: &str) -> Vec<AnyView> {
    vec![
        title("Not found", vec![]),
        paragraph(message),
        row(vec![link_button("Party", "#/party"), link_button("Tools", "#/tools")]),
    ]
}

/// For a screen that is about characters, while there are none.
pub fn nobody(heading: &str) -> Vec<AnyView> {
    vec![
        title(heading, vec![]),
        paragraph("This takes a character or two."),
        row(vec![
            primary("Sample party", run(houserules::rules::party::sample::AddSampleParty)),
            link_button("Add your own", "#/party"),
        ]),
    ]
}
