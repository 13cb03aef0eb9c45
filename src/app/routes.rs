//! Every screen, and the area of the download that holds it.
//!
//! Routes are bookmarks: once released, they never change. Search offers those that
//! `data/search-tools.tsv` lists. The build puts code in the first area whose `Contents` lead to it.

use super::fight::{budget, combatant, encounter, entries, flanking, lore, quick};
use super::gear::stash;
use super::health::member;
use super::homebrew::own_rule;
use super::kit::areas::Area::{
    self, Characters, Downtime, Fight, Importing, Live, Play, Questions, Rules, Sharing, Tools,
};
use super::kit::areas::{CampaignHooks, Contents, Fetched};
use super::kit::dialog::{Dialog, Toast};
use super::kit::routing::{Draw, Frame, Screen, Site, Tab, missing};
use super::kit::{attempts, campaigns, kept_question, open_sheet};
use super::party::{self, character, gods, rest, story, welcome};
use super::rules::{gallery, handout, reference, rulebook};
use super::sharing::{cards, display, receive, share};
use super::shell::{notices, starting};
use super::tools::{breath, challenge, dice, encumbrance, falling, hubs, journey, travel};
use super::{
    downtime, forecast, importing, journal, library, live, magic, prep, settings, sheet_list,
};
use crate::app::kit::content;
use leptos::prelude::{IntoAny, view};
use wasm_split_helpers::wasm_split;

pub static SITE: Site = Site {
    screens: &SCREENS,
    first: &TOOLS,
    fetch: |area| Box::pin(fetch(area)),
    clock: party::clock::sheet,
    follow_play: starting::follow,
};

/// Only ever read while compiling, or it would lead to every area. The last is for any other route.
#[rustfmt::skip]
const ROUTES: &[Route] = &[
    screen("party", "Party", Tab::Party, Play, party::overview::screen).at_first(welcome::before_play).framed(Frame::Bars),
    screen("tools", "Tools", Tab::Tools, Tools, hubs::tools),
    screen("dice", "Dice", Tab::Tools, Characters, dice::screen),
    screen("challenge", "Skill challenge", Tab::Table, Characters, challenge::screen).previewing().at_first(challenge::calculator),
    screen("encumbrance", "Encumbrance", Tab::Tools, Characters, encumbrance::screen).previewing().at_first(encumbrance::calculator),
    screen("falling", "Falling", Tab::Tools, Characters, falling::screen).previewing().at_first(falling::calculator),
    screen("suffocation", "Suffocation", Tab::Tools, Characters, breath::screen).previewing().at_first(breath::calculator),
    screen("travel", "Travel", Tab::Tools, Characters, travel::screen).previewing().at_first(travel::calculator),
    screen("character", "Character", Tab::Party, Characters, character::screen),
    screen("rest", "Rest", Tab::Party, Characters, rest::screen),
    screen("stash", "Party stash", Tab::Party, Characters, stash::screen),
    screen("table", "Table", Tab::Table, Characters, hubs::table),
    screen("journal", "Journal", Tab::Journal, Characters, journal::entries::screen),
    screen("encounter", "Fight", Tab::Table, Fight, encounter::screen),
    screen("fight", "Quick fight", Tab::Table, Fight, quick::screen),
    screen("lore", "Monster lore", Tab::Table, Fight, lore::screen),
    screen("flanking", "Flanking", Tab::Tools, Fight, flanking::screen).previewing(),
    screen("monster", "Monster", Tab::Tools, Fight, entries::monster),
    screen("spell", "Spell", Tab::Tools, Fight, entries::spell),
    screen("budget", "Encounter budget", Tab::Tools, Fight, budget::screen),
    screen("prep", "Prep", Tab::Table, Fight, prep::overview::screen).framed(Frame::Bars),
    screen("display", "Table display", Tab::Table, Fight, display::screen).framed(Frame::Bare),
    screen("story", "Story", Tab::Party, Downtime, story::screen),
    screen("magic", "Magic", Tab::Tools, Downtime, magic::overview::screen),
    screen("downtime", "Downtime", Tab::Table, Downtime, downtime::days::screen),
    screen("journey", "Journey", Tab::Table, Downtime, journey::screen),
    screen("gods", "Gods", Tab::Rules, Downtime, gods::screen),
    screen("rules", "Rules", Tab::Rules, Rules, reference::screen).previewing(),
    screen("rulebook", "Rulebook", Tab::Rules, Rules, rulebook::screen),
    screen("gallery", "Gallery", Tab::Rules, Rules, gallery::screen),
    screen("forecast", "Forecast", Tab::Tools, Rules, forecast::setup::screen).previewing(),
    screen("handout", "Handout", Tab::Rules, Rules, handout::screen).previewing(),
    screen("own-rule", "Your own rule", Tab::Rules, Rules, own_rule::screen),
    screen("roll-table", "Roll table", Tab::Rules, Rules, own_rule::table_screen),
    screen("share", "Share", Tab::Party, Sharing, share::screen),
    screen("import", "Import", Tab::Party, Importing, importing::door::screen),
    screen("library", "Your library", Tab::Tools, Importing, library::screen::screen),
    screen("pregen", "Ready character", Tab::Party, Sharing, party::ready::screen),
    screen("cards", "Character cards", Tab::Party, Sharing, cards::screen).framed(Frame::Bars),
    screen("settings", "Settings", Tab::Party, Sharing, settings::overview::screen).under_no_tab(),
    screen("live", "Live table", Tab::Table, Live, live::table::screen),
    screen("join", "Join a table", Tab::Party, Live, live::joining::screen).under_no_tab().framed(Frame::Bars),
    screen("seat", "Your seat", Tab::Party, Live, live::seat::screen).framed(Frame::Bare),
    screen("", "Not found", Tab::Party, Tools, |_| missing("There is no screen at this address.")).under_no_tab(),
];

static TOOLS: Contents = Contents::new(&drawn_in(Tools), &[], &[]);
static PLAY: Contents = Contents {
    campaign: Some(&CAMPAIGN_HOOKS),
    ..Contents::new(&drawn_in(Play), sheet_list::PLAY, &[])
};
static CHARACTERS: Contents = Contents {
    on_arrival: Some(content::supply_items),
    last_time: Some(journal::last_time::card),
    removed_characters: Some(super::party::removed::characters),
    ..Contents::new(&drawn_in(Characters), sheet_list::CHARACTERS, &[&PLAY])
};
static FIGHT: Contents = Contents {
    beside_the_fight: Some(combatant::beside),
    ..Contents::new(&drawn_in(Fight), sheet_list::FIGHT, &[&CHARACTERS])
};
static DOWNTIME: Contents =
    Contents::new(&drawn_in(Downtime), sheet_list::DOWNTIME, &[&CHARACTERS]);
static RULES: Contents = Contents {
    preview_with: Some(gallery::preview),
    ..Contents::new(&drawn_in(Rules), sheet_list::RULES, &[&CHARACTERS])
};
static SHARING: Contents = Contents::new(&drawn_in(Sharing), sheet_list::SHARING, &[&CHARACTERS]);
static LIVE: Contents = Contents {
    live: Some(&live::HOOKS),
    on_arrival: Some(live::start),
    ..Contents::new(&drawn_in(Live), sheet_list::LIVE, &[&CHARACTERS])
};
static IMPORTING: Contents =
    Contents::new(&drawn_in(Importing), sheet_list::IMPORTING, &[&CHARACTERS]);
static QUESTIONS: Contents = Contents {
    ask_again: Some(kept_question::ask_again),
    ..Contents::new(&[], &[], &[&FIGHT, &DOWNTIME, &RULES, &SHARING, &LIVE, &IMPORTING])
};

static CAMPAIGN_HOOKS: CampaignHooks = CampaignHooks {
    open: starting::open_campaign,
    restore: campaigns::restore,
    open_code: receive::open_code,
    swap_rulebook: |world, book| world.rulebook = book,
    undo: attempts::undo,
    redo: attempts::redo,
    sheet_areas: &sheet_list::AREAS,
    open_sheet: open_sheet::begin,
    resume_sheet: open_sheet::resume,
    leave_dialog: open_sheet::leave,
    dialog: || view! { <Dialog /> }.into_any(),
    toast: || view! { <Toast /> }.into_any(),
    notices: notices::notices,
    party_cards: member::cards,
};

macro_rules! fetchers {
    ($($area:ident: $file:ident $contents:ident),*) => {
        async fn fetch(area: Area) -> Fetched {
            $(
                #[wasm_split($file, fallible)]
                fn $file() -> Fetched {
                    Ok(&$contents)
                }
            )*
            match area {
                Tools => Ok(&TOOLS),
                $($area => $file().await,)*
            }
        }
    };
}

fetchers! {
    Play: play PLAY,
    Characters: characters CHARACTERS,
    Fight: fight FIGHT,
    Downtime: downtime DOWNTIME,
    Rules: reference RULES,
    Sharing: sharing SHARING,
    Live: table LIVE,
    Importing: importing IMPORTING,
    Questions: questions QUESTIONS
}

struct Route {
    screen: Screen,
    draw: Draw,
    /// Comes with the first download, and stands in until the screen's own area is here.
    stand_in: Option<Draw>,
}

const fn screen(
    route: &'static str,
    title: &'static str,
    tab: Tab,
    area: Area,
    draw: Draw,
) -> Route {
    let screen =
        Screen { route, title, tab: Some(tab), previews: false, frame: Frame::WithParty, area };
    Route { screen, draw, stand_in: None }
}

impl Route {
    const fn previewing(mut self) -> Self {
        self.screen.previews = true;
        self
    }

    const fn at_first(mut self, stand_in: Draw) -> Self {
        self.stand_in = Some(stand_in);
        self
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

/// For each screen, how this area draws it, if it does.
const fn drawn_in(area: Area) -> [Option<Draw>; ROUTES.len()] {
    let (mut drawings, mut index) = ([None; ROUTES.len()], 0);
    while index < ROUTES.len() {
        let route = &ROUTES[index];
        if route.screen.area as usize == area as usize {
            drawings[index] = Some(route.draw);
        } else if matches!(area, Tools) {
            drawings[index] = route.stand_in;
        }
        index += 1;
    }
    drawings
}

static SCREENS: [Screen; ROUTES.len()] = {
    let (mut screens, mut index) = ([ROUTES[0].screen; ROUTES.len()], 0);
    while index < ROUTES.len() {
        screens[index] = ROUTES[index].screen;
        index += 1;
    }
    screens
};
