//! One file for each screen. Routes are bookmarks: once released, they never change.

mod breath;
mod challenge;
mod character;
mod dice;
mod downtime;
mod encounter;
mod encumbrance;
mod falling;
mod flanking;
mod gods;
mod hubs;
mod inventory;
mod journal;
mod journey;
pub mod lore;
mod magic;
pub mod party;
mod peril;
mod reference;
mod rest;
mod rulebook;
mod settings;
mod stash;
mod story;
mod travel;
mod turn_order;
pub mod wellbeing;

use super::kit::*;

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

pub struct Screen {
    pub route: &'static str,
    pub title: &'static str,
    pub tab: Option<Tab>,
    /// Whether it takes `rules=`.
    pub previews: bool,
    pub draw: Draw,
}

const fn screen(route: &'static str, title: &'static str, tab: Option<Tab>, draw: Draw) -> Screen {
    Screen { route, title, tab, previews: false, draw }
}

const fn tool(route: &'static str, title: &'static str, tab: Tab, draw: Draw) -> Screen {
    Screen { previews: true, ..screen(route, title, Some(tab), draw) }
}

static SCREENS: &[Screen] = &[
    screen("party", "Party", Some(Tab::Party), party::screen),
    screen("character", "Character", Some(Tab::Party), character::screen),
    screen("story", "Story", Some(Tab::Party), story::screen),
    screen("magic", "Magic", Some(Tab::Tools), magic::screen),
    screen("downtime", "Downtime", Some(Tab::Table), downtime::screen),
    screen("gods", "Gods", Some(Tab::Rules), gods::screen),
    screen("rest", "Rest", Some(Tab::Party), rest::screen),
    screen("stash", "Party stash", Some(Tab::Party), stash::screen),
    screen("table", "Table", Some(Tab::Table), hubs::table),
    screen("encounter", "Fight", Some(Tab::Table), encounter::screen),
    screen("lore", "Monster lore", Some(Tab::Table), lore::screen),
    screen("journey", "Journey", Some(Tab::Table), journey::screen),
    tool("challenge", "Skill challenge", Tab::Table, challenge::screen),
    screen("tools", "Tools", Some(Tab::Tools), hubs::tools),
    tool("encumbrance", "Encumbrance", Tab::Tools, encumbrance::screen),
    tool("falling", "Falling", Tab::Tools, falling::screen),
    tool("suffocation", "Suffocation", Tab::Tools, breath::screen),
    tool("travel", "Travel", Tab::Tools, travel::screen),
    tool("flanking", "Flanking", Tab::Tools, flanking::screen),
    screen("dice", "Dice", Some(Tab::Tools), dice::screen),
    tool("rules", "Rules", Tab::Rules, reference::screen),
    screen("rulebook", "Rulebook", Some(Tab::Rules), rulebook::screen),
    screen("journal", "Journal", Some(Tab::Journal), journal::screen),
    screen("settings", "Settings", None, settings::screen),
];

static MISSING: Screen =
    screen("", "Not found", None, |_| missing("There is no screen at this address."));

pub fn find(route: &str) -> &'static Screen {
    let route = if route.is_empty() { "party" } else { route };
    SCREENS.iter().find(|screen| screen.route == route).unwrap_or(&MISSING)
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
