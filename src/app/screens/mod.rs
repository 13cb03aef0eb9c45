//! One file for each screen, with any small sheet that only it opens.
//! Routes are bookmarks: once released, they never change. Search offers those that
//! `data/search-tools.tsv` lists.

mod breath;
mod budget;
mod cards;
mod challenge;
mod character;
mod dice;
mod display;
mod downtime;
mod encounter;
mod encumbrance;
mod entries;
mod falling;
mod flanking;
mod forecast;
pub mod gallery;
mod gods;
mod handout;
mod hubs;
mod import;
mod journal;
mod journey;
mod lore;
mod magic;
mod own_rule;
mod party;
mod prep;
pub mod receive;
mod reference;
mod rest;
mod rulebook;
mod search;
mod settings;
mod share;
mod stash;
mod story;
mod travel;
mod welcome;

use super::address::Inputs;
use super::areas::Area::{self, *};
use super::areas::{self, Progress};
use super::kit::*;
use leptos::prelude::Read;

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

type Draw = fn(&mut Page) -> Vec<AnyView>;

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

struct Listing {
    screen: Screen,
    /// By area. Any before the screen's own draws what it can until that is here.
    drawings: [Option<Draw>; areas::ALL.len()],
}

const fn screen(
    route: &'static str,
    title: &'static str,
    tab: Tab,
    area: Area,
    whole: Draw,
) -> Listing {
    let screen =
        Screen { route, title, tab: Some(tab), previews: false, frame: Frame::WithParty, area };
    Listing { screen, drawings: [None; areas::ALL.len()] }.drawn(area, whole)
}

impl Listing {
    const fn previewing(mut self) -> Self {
        self.screen.previews = true;
        self
    }

    const fn drawn(mut self, area: Area, draw: Draw) -> Self {
        self.drawings[area as usize] = Some(draw);
        self
    }

    const fn tool(self, early: Draw) -> Self {
        self.previewing().drawn(Tools, early)
    }

    const fn framed(mut self, frame: Frame) -> Self {
        self.screen.frame = frame;
        self
    }

    const fn under_no_tab(mut self) -> Self {
        self.screen.tab = None;
        self
    }
}

/// Only ever read while compiling, or it would lead to every area. The last is for any other route.
#[rustfmt::skip]
const LISTINGS: &[Listing] = &[
    screen("party", "Party", Tab::Party, Play, party::screen::<true>)
        .drawn(Party, party::screen::<false>).drawn(Tools, welcome::early).framed(Frame::Bars),
    screen("tools", "Tools", Tab::Tools, Tools, hubs::tools),
    screen("dice", "Dice", Tab::Tools, Party, dice::screen),
    screen("challenge", "Skill challenge", Tab::Table, Play, challenge::screen).tool(challenge::planning::<false>),
    screen("encumbrance", "Encumbrance", Tab::Tools, Play, encumbrance::screen).tool(encumbrance::early),
    screen("falling", "Falling", Tab::Tools, Play, falling::screen::<true>).tool(falling::screen::<false>),
    screen("suffocation", "Suffocation", Tab::Tools, Play, breath::screen::<true>).tool(breath::screen::<false>),
    screen("travel", "Travel", Tab::Tools, Play, travel::screen::<true>).tool(travel::screen::<false>),
    screen("character", "Character", Tab::Party, Play, character::screen),
    screen("rest", "Rest", Tab::Party, Play, rest::screen),
    screen("stash", "Party stash", Tab::Party, Play, stash::screen),
    screen("table", "Table", Tab::Table, Play, hubs::table),
    screen("journal", "Journal", Tab::Journal, Play, journal::screen),
    screen("encounter", "Fight", Tab::Table, Fight, encounter::screen),
    screen("lore", "Monster lore", Tab::Table, Fight, lore::screen),
    screen("flanking", "Flanking", Tab::Tools, Fight, flanking::screen).previewing(),
    screen("monster", "Monster", Tab::Tools, Fight, entries::monster),
    screen("spell", "Spell", Tab::Tools, Fight, entries::spell),
    screen("budget", "Encounter budget", Tab::Tools, Fight, budget::screen),
    screen("prep", "Prep", Tab::Table, Fight, prep::screen),
    screen("display", "Table display", Tab::Table, Fight, display::screen).framed(Frame::Bare),
    screen("story", "Story", Tab::Party, Downtime, story::screen),
    screen("magic", "Magic", Tab::Tools, Downtime, magic::screen),
    screen("downtime", "Downtime", Tab::Table, Downtime, downtime::screen),
    screen("journey", "Journey", Tab::Table, Downtime, journey::screen),
    screen("gods", "Gods", Tab::Rules, Downtime, gods::screen),
    screen("rules", "Rules", Tab::Rules, Rules, reference::screen).previewing(),
    screen("rulebook", "Rulebook", Tab::Rules, Rules, rulebook::screen),
    screen("gallery", "Gallery", Tab::Rules, Rules, gallery::screen),
    screen("forecast", "Forecast", Tab::Tools, Rules, forecast::screen).previewing(),
    screen("handout", "Handout", Tab::Rules, Rules, handout::screen).previewing(),
    screen("own-rule", "Your own rule", Tab::Rules, Rules, own_rule::screen),
    screen("roll-table", "Roll table", Tab::Rules, Rules, own_rule::table_screen),
    screen("share", "Share", Tab::Party, Sharing, share::screen),
    screen("import", "Import", Tab::Party, Sharing, import::screen),
    screen("cards", "Character cards", Tab::Party, Sharing, cards::screen).framed(Frame::Bars),
    screen("settings", "Settings", Tab::Party, Sharing, settings::screen).under_no_tab(),
    screen("", "Not found", Tab::Party, Tools, |_| missing("There is no screen at this address.")).under_no_tab(),
];

/// For each screen, how one area draws it, if it does.
pub type Drawings = [Option<Draw>; LISTINGS.len()];

pub const fn drawn_in(area: Area) -> Drawings {
    let (mut drawings, mut index): (Drawings, _) = ([None; LISTINGS.len()], 0);
    while index < LISTINGS.len() {
        drawings[index] = LISTINGS[index].drawings[area as usize];
        index += 1;
    }
    drawings
}

static SCREENS: [Screen; LISTINGS.len()] = {
    let (mut screens, mut index) = ([LISTINGS[0].screen; LISTINGS.len()], 0);
    while index < LISTINGS.len() {
        screens[index] = LISTINGS[index].screen;
        index += 1;
    }
    screens
};

fn position(route: &str) -> usize {
    let route = if route.is_empty() { "party" } else { route };
    SCREENS.iter().position(|screen| screen.route == route).unwrap_or(SCREENS.len() - 1)
}

pub fn find(route: &str) -> &'static Screen {
    &SCREENS[position(route)]
}

/// The area that an address needs. Only the gallery knows what `with=` names.
pub fn area_for(route: &str, inputs: &Inputs) -> Area {
    let screen = find(route);
    if screen.previews && inputs.contains_key("with") && Rules.contents().is_none() {
        Rules
    } else {
        screen.area
    }
}

/// How to draw the screen at `route`, as far as it has loaded.
pub fn drawing(route: &str) -> Option<Draw> {
    let index = position(route);
    let drawn_in = |area: Area| area.contents()?.screens[index];
    // A tool's early drawing knows of no characters, and the party's of no stored campaign.
    let early = || drawn_in(Party).or(drawn_in(Tools).filter(|_| store().saved_id().is_none()));
    let hides_a_campaign = || index == position("party") && store().session.read().is_behind();
    drawn_in(SCREENS[index].area).or_else(|| early().filter(|_| !hides_a_campaign()))
}

pub fn not_loaded(heading: &str, area: Area) -> Vec<AnyView> {
    if !matches!(area.progress(), Progress::Failed) {
        return vec![announced(quiet("Setting the table…"))];
    }
    let buttons = row(vec![primary("Try again", act(move || area.load()))]);
    vec![title(heading, vec![]), block("card", vec![alert(areas::FAILURE), buttons])]
}

fn missing(message: &str) -> Vec<AnyView> {
    vec![
        title("Not found", vec![]),
        paragraph(message),
        row(vec![link_button("Party", "#/party"), link_button("Tools", "#/tools")]),
    ]
}

/// For a screen that is about characters, while there are none.
fn nobody(heading: &str) -> Vec<AnyView> {
    vec![
        title(heading, vec![]),
        paragraph("This takes a character or two."),
        row(vec![
            primary("Sample party", run(houserules::rules::party::sample::AddSampleParty)),
            link_button("Add your own", "#/party"),
        ]),
    ]
}
