//! The app is downloaded by area: first what the address needs, then the rest, one at a time.
//!
//! `routes.rs` says what each holds, and `assets/load.js` fetches it.

use super::page::Page;
use super::report::ReportKind;
use super::routing::Draw;
use super::store::store;
use crate::app::widgets::{Handler, act};
use crate::browser::{self, buttons};
use Area::{Characters, Downtime, Fight, Play, Rules, Sharing, Tools};
use houserules::engine::World;
use houserules::rulebook::Rulebook;
use leptos::prelude::*;
use std::cell::Cell;
use wasm_split_helpers::SplitLoaderError;

/// Up to `Characters`, each builds on the one before. The others build on `Characters`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// Comes with the page: the welcome, and the five tools on typed numbers.
    Tools,
    /// The engine and its rules, saving, the dice, and the party's screen with its sheets.
    Play,
    /// A character's screen, rests, the journal, the tools on a party, and what later areas share.
    Characters,
    Fight,
    Downtime,
    Rules,
    Sharing,
}

pub const ALL: [Area; 7] = [Tools, Play, Characters, Fight, Downtime, Rules, Sharing];

/// Adds the gallery's rules with these ids, and gives the name and the line of each.
type PreviewWith = fn(&mut World, &str) -> Result<Vec<(String, String)>, String>;

type Beside = fn(&Page) -> Option<Vec<AnyView>>;

/// The ways into an area's code.
pub struct Contents {
    /// In the order of `Site::screens`.
    pub screens: &'static [Option<Draw>],
    pub campaign: Option<&'static CampaignHooks>,
    pub preview_with: Option<PreviewWith>,
    pub beside_the_fight: Option<Beside>,
    /// Leading to all of the area below keeps that in one piece.
    pub _builds_on: Option<&'static Contents>,
}

impl Contents {
    pub const fn new(screens: &'static [Option<Draw>], below: Option<&'static Self>) -> Self {
        Self {
            screens,
            campaign: None,
            preview_with: None,
            beside_the_fight: None,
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
    pub open_clock: fn(),
    pub leave_dialog: fn(),
    pub dialog: fn() -> AnyView,
    pub toast: fn() -> AnyView,
    pub notices: fn() -> AnyView,
    pub party_cards: fn(&World) -> Vec<AnyView>,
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
        act(move || {
            if untrack(|| self.contents()).is_some() {
                return action();
            }
            WAITING_TAP.set(Some((self, action.clone())));
            store().tell(ReportKind::Note, "One moment: still loading…".into(), vec![]);
            self.load();
        })
    }
}

pub const FAILURE: &str =
    "That part of the app did not load. Check the connection, then try again or reload.";

thread_local! {
    static WAITING_TAP: Cell<Option<(Area, Handler)>> = const { Cell::new(None) };
}

pub fn forget_waiting_tap() {
    WAITING_TAP.take();
}

pub fn are_coming() -> bool {
    store().areas.iter().any(|it| matches!(it.get_untracked(), Progress::Coming))
}

fn go_on() {
    if let Some((area, action)) = WAITING_TAP.take() {
        match area.progress() {
            Progress::Here(_) => {
                store().dismiss_report();
                action();
            }
            Progress::Failed => store().tell(ReportKind::Refused, FAILURE.into(), vec![]),
            _ => WAITING_TAP.set(Some((area, action))),
        }
    }
    // One at a time, so that whatever is asked for next has most of a slow connection.
    if !are_coming() && Play.contents().is_some() {
        match ALL.into_iter().find(|area| matches!(area.progress(), Progress::Unasked)) {
            Some(next) => next.load(),
            None => browser::install_for_offline(),
        }
    }
}

/// For a button on a stand-in. The tap waits for the real screen, and is made again there.
pub fn tap_again_in(area: Area) -> Handler {
    act(move || {
        let button = buttons::take_pressed();
        area.then(act(move || button.iter().for_each(web_sys::HtmlElement::click)))()
    })
}
