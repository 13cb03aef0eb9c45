//! The app is downloaded by area: first what the address needs, then the rest, one at a time.
//!
//! The build puts code in the area whose `Contents` lead to it, and `assets/load.js` fetches it.

use super::report::ReportKind;
use super::screens::{self, Drawings};
use super::shell::{Basics, Whole};
use super::store::{Handler, act, store};
use super::{shell, starting};
use crate::browser::{self, buttons};
use houserules::engine::{Rule, World};
use houserules::rules;
use leptos::prelude::*;
use std::cell::Cell;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// Up to `Play`, each builds on the one before. The others build on `Play`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Area {
    /// Comes with the page: the welcome, and the tools on typed numbers.
    Tools,
    /// Makes, shows and saves a first party, and reads no campaign. Also the dice.
    Party,
    /// Stored campaigns, all of the rules but their text, and what two later areas share.
    Play,
    Fight,
    Downtime,
    Rules,
    Sharing,
}

use Area::*;

pub const ALL: [Area; 7] = [Tools, Party, Play, Fight, Downtime, Rules, Sharing];

/// Adds the gallery's rules with these ids, and gives the name and the line of each.
type PreviewWith = fn(&mut World, &str) -> Result<Vec<(String, String)>, String>;

type Beside = fn(&super::page::Page) -> Option<Vec<AnyView>>;

pub struct Contents {
    pub screens: Drawings,
    pub basics: Option<&'static Basics>,
    pub whole: Option<&'static Whole>,
    pub preview_with: Option<PreviewWith>,
    pub beside_the_fight: Option<Beside>,
    rules: Option<&'static [&'static Rule]>,
    /// Leading to all of the area below keeps that in one piece.
    _builds_on: Option<&'static Contents>,
}

const fn contents(area: Area, below: Option<&'static Contents>) -> Contents {
    Contents {
        screens: screens::drawn_in(area),
        basics: None,
        whole: None,
        preview_with: None,
        beside_the_fight: None,
        rules: None,
        _builds_on: below,
    }
}

static TOOLS: Contents = contents(Tools, None);
static PARTY: Contents = Contents {
    basics: Some(&shell::BASICS),
    rules: Some(rules::STARTING),
    ..contents(Party, None)
};
static PLAY: Contents = Contents {
    whole: Some(&shell::WHOLE),
    rules: Some(rules::RUNNING),
    ..contents(Play, Some(&PARTY))
};
static FIGHT: Contents = Contents {
    beside_the_fight: Some(super::sheets::combatant::beside),
    ..contents(Fight, Some(&PLAY))
};
static DOWNTIME: Contents = contents(Downtime, Some(&PLAY));
static RULES: Contents =
    Contents { preview_with: Some(screens::gallery::preview), ..contents(Rules, Some(&PLAY)) };
static SHARING: Contents = contents(Sharing, Some(&PLAY));

type Fetched = Result<&'static Contents, SplitLoaderError>;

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
    Party: party PARTY,
    Play: play PLAY,
    Fight: fight FIGHT,
    Downtime: downtime DOWNTIME,
    Rules: reference RULES,
    Sharing: sharing SHARING
}

#[derive(Clone, Copy)]
pub enum Progress {
    Unasked,
    Coming,
    Here(&'static Contents),
    Failed,
}

impl Area {
    pub fn at_first(self) -> Progress {
        if self == Tools { Progress::Here(&TOOLS) } else { Progress::Unasked }
    }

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
        for area in [Party, Play, self] {
            if matches!(area.signal().get_untracked(), Progress::Unasked | Progress::Failed) {
                area.reach(Progress::Coming);
                wasm_bindgen_futures::spawn_local(area.take_in());
            }
        }
    }

    async fn take_in(self) {
        let Ok(contents) = fetch(self).await else { return self.reach(Progress::Failed) };
        let arrive = move || {
            contents.rules.inspect(|rules| store().rules.set(rules));
            self.reach(Progress::Here(contents));
        };
        match contents.whole {
            Some(whole) => (whole.open_campaign)(act(arrive)),
            None => arrive(),
        }
    }

    fn reach(self, progress: Progress) {
        self.signal().set(progress);
        if self == Play {
            starting::follow(progress);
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

/// A button's work, on a screen that is also drawn early. There a tap waits, and is made again.
pub fn when_whole<const WHOLE: bool>(work: impl FnOnce() -> Handler) -> Handler {
    if WHOLE { work() } else { tap_again_in(Play) }
}

pub fn tap_again_in(area: Area) -> Handler {
    act(move || {
        let button = buttons::take_pressed();
        area.then(act(move || button.iter().for_each(web_sys::HtmlElement::click)))()
    })
}
