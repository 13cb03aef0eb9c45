//! One file for each screen, with any small sheet that only it opens.
//! Routes are bookmarks: once released, they never change. Search offers those that
//! `data/search-tools.tsv` lists.

mod breath;
mod cards;
mod challenge;
mod character;
mod dice;
mod display;
mod downtime;
mod encounter;
mod encumbrance;
mod falling;
mod flanking;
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

use super::kit::*;
use leptos::prelude::Get;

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

pub struct Screen {
    pub route: &'static str,
    pub title: &'static str,
    pub tab: Option<Tab>,
    /// Whether it takes `rules=`.
    pub previews: bool,
    pub frame: Frame,
    pub draw: Draw,
}

const fn screen(route: &'static str, title: &'static str, tab: Option<Tab>, draw: Draw) -> Screen {
    Screen { route, title, tab, previews: false, frame: Frame::WithParty, draw }
}

const fn tool(route: &'static str, title: &'static str, tab: Tab, draw: Draw) -> Screen {
    Screen { previews: true, ..screen(route, title, Some(tab), draw) }
}

impl Screen {
    const fn framed(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }
}

/// These work as soon as the first part of the download is here.
static FIRST: &[Screen] = &[
    screen("party", "Party", Some(Tab::Party), party::screen).framed(Frame::Bars),
    tool("challenge", "Skill challenge", Tab::Table, challenge::screen),
    screen("tools", "Tools", Some(Tab::Tools), hubs::tools),
    tool("encumbrance", "Encumbrance", Tab::Tools, encumbrance::screen),
    tool("falling", "Falling", Tab::Tools, falling::screen),
    tool("suffocation", "Suffocation", Tab::Tools, breath::screen),
    tool("travel", "Travel", Tab::Tools, travel::screen),
    screen("dice", "Dice", Some(Tab::Tools), dice::screen),
];

static OTHERS: &[Screen] = &[
    screen("character", "Character", Some(Tab::Party), character::screen),
    screen("story", "Story", Some(Tab::Party), story::screen),
    screen("magic", "Magic", Some(Tab::Tools), magic::screen),
    screen("downtime", "Downtime", Some(Tab::Table), downtime::screen),
    screen("gods", "Gods", Some(Tab::Rules), gods::screen),
    screen("rest", "Rest", Some(Tab::Party), rest::screen),
    screen("stash", "Party stash", Some(Tab::Party), stash::screen),
    screen("share", "Share", Some(Tab::Party), share::screen),
    screen("import", "Import", Some(Tab::Party), import::screen),
    screen("cards", "Character cards", Some(Tab::Party), cards::screen).framed(Frame::Bars),
    screen("prep", "Prep", Some(Tab::Table), prep::screen),
    screen("display", "Table display", None, display::screen).framed(Frame::Bare),
    screen("table", "Table", Some(Tab::Table), hubs::table),
    screen("encounter", "Fight", Some(Tab::Table), encounter::screen),
    screen("lore", "Monster lore", Some(Tab::Table), lore::screen),
    screen("journey", "Journey", Some(Tab::Table), journey::screen),
    tool("flanking", "Flanking", Tab::Tools, flanking::screen),
    tool("rules", "Rules", Tab::Rules, reference::screen),
    screen("rulebook", "Rulebook", Some(Tab::Rules), rulebook::screen),
    tool("handout", "Handout", Tab::Rules, handout::screen),
    screen("own-rule", "Your own rule", Some(Tab::Rules), own_rule::screen),
    screen("roll-table", "Roll table", Some(Tab::Rules), own_rule::table_screen),
    screen("journal", "Journal", Some(Tab::Journal), journal::screen),
    screen("settings", "Settings", None, settings::screen),
];

static MISSING: Screen =
    screen("", "Not found", None, |_| missing("There is no screen at this address."));

static LOADING: Screen = screen("", "Loading", None, |_| match store().second_part.get() {
    super::SecondPart::Failed => vec![quiet("This screen has not loaded.")],
    _ => vec![quiet("Setting the table…")],
});

#[apply(later!)]
fn others() -> &'static [Screen] {
    OTHERS
}

pub fn find(route: &str) -> &'static Screen {
    let route = if route.is_empty() { "party" } else { route };
    let among = |screens: &'static [Screen]| screens.iter().find(|screen| screen.route == route);
    among(FIRST).unwrap_or_else(|| match others() {
        [] => &LOADING,
        others => among(others).unwrap_or(&MISSING),
    })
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
