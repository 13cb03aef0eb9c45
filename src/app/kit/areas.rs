//! The app is downloaded by area: first what the address needs, then the rest, one at a time.
//!
//! `routes.rs` says what each holds, and `assets/load.js` fetches it.

use super::page::Page;
use super::report::ReportKind;
use super::routing::Draw;
use super::sheet_address::{SheetAddress, SheetKind};
use super::store::store;
use crate::app::widgets::{Handler, act};
use crate::browser;
use Area::{Characters, Downtime, Fight, Importing, Live, Play, Questions, Rules, Sharing, Tools};
use houserules::engine::World;
use houserules::game::CreatureId;
use houserules::rulebook::Rulebook;
use leptos::prelude::*;
use std::cell::RefCell;
use wasm_split_helpers::SplitLoaderError;

/// Up to `Characters`, each builds on the one before. The others build on `Characters`, and the
/// last on them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// Comes with the page: the welcome, and the five tools on typed numbers.
    Tools,
    /// The engine and its rules, saving, the party's screen, and damage.
    Play,
    /// Making characters, their screens and magic items, rests, the journal, the tools on a party, and what later areas share.
    Characters,
    Fight,
    Downtime,
    Rules,
    Sharing,
    /// The live table, for the DM and for a phone.
    Live,
    /// The readers of other tools' files, and the library's screen. It is asked for only when needed.
    Importing,
    /// Reads a stored command. It is asked for only if a question was waiting at a reload.
    Questions,
}

pub const ALL: [Area; 10] =
    [Tools, Play, Characters, Fight, Downtime, Rules, Sharing, Live, Importing, Questions];

/// Adds the gallery's rules with these ids, and gives the name and the line of each.
type PreviewWith = fn(&mut World, &str) -> Result<Vec<(String, String)>, String>;

type Beside = fn(&Page) -> Option<Vec<AnyView>>;

/// One for each file that has sheets.
pub type SheetLists = &'static [&'static [SheetKind]];

/// The ways into an area's code.
pub struct Contents {
    /// In the order of `Site::screens`.
    pub screens: &'static [Option<Draw>],
    pub sheets: SheetLists,
    pub campaign: Option<&'static CampaignHooks>,
    pub preview_with: Option<PreviewWith>,
    pub beside_the_fight: Option<Beside>,
    /// What a campaign opens with after a break.
    pub last_time: Option<fn() -> AnyView>,
    /// The foot of the party's screen.
    pub removed_characters: Option<fn(&World) -> AnyView>,
    pub live: Option<&'static LiveHooks>,
    pub ask_again: Option<fn() -> Option<()>>,
    /// Hands the engine the content that has come with the area.
    pub on_arrival: Option<fn()>,
    /// Leading to all of an area below keeps that in one piece.
    pub _builds_on: &'static [&'static Contents],
}

impl Contents {
    pub const fn new(
        screens: &'static [Option<Draw>],
        sheets: SheetLists,
        below: &'static [&'static Self],
    ) -> Self {
        Self {
            screens,
            sheets,
            ask_again: None,
            live: None,
            on_arrival: None,
            campaign: None,
            preview_with: None,
            beside_the_fight: None,
            last_time: None,
            removed_characters: None,
            _builds_on: below,
        }
    }
}

/// What the first download does with a campaign. A direct call would bring the engine along.
pub struct CampaignHooks {
    pub open: fn(Handler),
    pub restore: fn(Result<String, String>),
    pub open_code: fn(String),
    pub swap_rulebook: fn(&mut World, Rulebook),
    pub undo: fn(),
    pub redo: fn(),
    /// Which has each kind of sheet.
    pub sheet_areas: &'static [(&'static str, Area)],
    pub open_sheet: fn(SheetAddress, Vec<(String, String)>),
    pub resume_sheet: fn(SheetAddress),
    pub leave_dialog: fn(),
    pub dialog: fn() -> AnyView,
    pub toast: fn() -> AnyView,
    pub notices: fn() -> AnyView,
    pub party_cards: fn() -> AnyView,
}

/// What the rest of the app does with the live table, which comes later.
pub struct LiveHooks {
    /// For a command of the DM's: whose players are asked on their phones.
    pub seated: fn() -> Vec<CreatureId>,
    pub has_phones: fn() -> bool,
    /// The state of the link, at the top of each screen.
    pub notices: fn() -> Vec<AnyView>,
    /// What the players are waiting on the DM for.
    pub toast: fn() -> AnyView,
}

pub fn live_hooks() -> Option<&'static LiveHooks> {
    Live.contents()?.live
}

/// None until a campaign is open.
pub fn campaign_hooks() -> Option<&'static CampaignHooks> {
    Play.contents()?.campaign
}

pub fn with_a_campaign(work: impl Fn(&CampaignHooks) + 'static) -> Handler {
    Play.then(act(move || untrack(campaign_hooks).into_iter().for_each(&work)))
}

pub type Fetched = Result<&'static Contents, SplitLoaderError>;

#[derive(Clone, Copy)]
pub enum Progress {
    Unasked,
    Coming,
    Here(&'static Contents),
    Failed,
}

impl Area {
    fn signal(self) -> RwSignal<Progress> {
        store().areas[self as usize]
    }

    /// The later areas are of no use before the campaign is open.
    pub fn progress(self) -> Progress {
        match (self > Play).then(|| Play.signal().get()) {
            Some(waiting @ (Progress::Coming | Progress::Failed)) => waiting,
            _ => self.signal().get(),
        }
    }

    pub fn contents(self) -> Option<&'static Contents> {
        if let Progress::Here(contents) = self.progress() { Some(contents) } else { None }
    }

    /// Asks for it, and again if it has failed.
    pub fn load(self) {
        for area in [Play, self.min(Characters), self] {
            if matches!(area.signal().get_untracked(), Progress::Unasked | Progress::Failed) {
                area.reach(Progress::Coming);
                wasm_bindgen_futures::spawn_local(area.take_in());
            }
        }
    }

    async fn take_in(self) {
        let fetched = (store().site.fetch)(self).await;
        let Ok(contents) = fetched else { return self.reach(Progress::Failed) };
        contents.on_arrival.inspect(|supply| supply());
        let arrive = move || self.reach(Progress::Here(contents));
        match contents.campaign {
            Some(campaign) => (campaign.open)(act(arrive)),
            None => arrive(),
        }
    }

    fn reach(self, progress: Progress) {
        self.signal().set(progress);
        if self == Play {
            (store().site.follow_play)(progress);
        }
        if !matches!(progress, Progress::Coming) {
            // Once the screen has been drawn again.
            set_timeout(go_on, std::time::Duration::ZERO);
        }
    }

    /// For a tap that may come before this area does.
    pub fn then(self, action: Handler) -> Handler {
        self.waiting("", action)
    }

    /// For a button that a screen shares with its stand-in, under a name that both give it. The
    /// stand-in has no action: a tap there waits for the screen to say what it does.
    pub fn shared_button(self, name: &'static str, action: Option<Handler>) -> Handler {
        let Some(action) = action else { return self.waiting(name, act(|| ())) };
        WAITING_TAP.with_borrow_mut(|tap| {
            tap.iter_mut().filter(|it| it.name == name).for_each(|it| it.action = action.clone())
        });
        action
    }

    fn waiting(self, name: &'static str, action: Handler) -> Handler {
        act(move || {
            if untrack(|| self.contents()).is_some() {
                return action();
            }
            WAITING_TAP.set(Some(WaitingTap { area: self, name, action: action.clone() }));
            store().tell(ReportKind::Note, STILL_LOADING.into(), vec![]);
            self.load();
        })
    }
}

pub const STILL_LOADING: &str = "One moment: still loading…";
pub const FAILURE: &str =
    "That part of the app did not load. Check the connection, then try again or reload.";

struct WaitingTap {
    area: Area,
    name: &'static str,
    action: Handler,
}

thread_local! {
    static WAITING_TAP: RefCell<Option<WaitingTap>> = const { RefCell::new(None) };
}

pub fn forget_waiting_tap() {
    WAITING_TAP.take();
}

fn are_coming() -> bool {
    store().areas.iter().any(|it| matches!(it.get_untracked(), Progress::Coming))
}

fn go_on() {
    if let Some(tap) = WAITING_TAP.take() {
        match tap.area.progress() {
            Progress::Here(_) => {
                store().dismiss_report();
                (tap.action)();
            }
            Progress::Failed => store().tell(ReportKind::Refused, FAILURE.into(), vec![]),
            _ => WAITING_TAP.set(Some(tap)),
        }
    }
    // One at a time, so that whatever is asked for next has most of a slow connection.
    if !are_coming() && Play.contents().is_some() {
        let is_next = |it: &Area| *it < Importing && matches!(it.progress(), Progress::Unasked);
        match ALL.into_iter().find(is_next) {
            Some(next) => next.load(),
            None => browser::install_for_offline(),
        }
    }
}
