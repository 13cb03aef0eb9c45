//! The live table: the DM's side, and a phone's.

pub mod acting;
pub mod desk;
mod hosting;
pub mod joining;
mod line;
mod prompt;
pub mod seat;
mod sitting;
pub mod table;

use crate::app::kit::areas::{Area, LiveHooks};
use crate::app::kit::store;
use crate::browser;
use leptos::prelude::{Effect, Track, document, set_interval, set_timeout, untrack};
use std::time::Duration;

pub static HOOKS: LiveHooks = LiveHooks {
    seated: hosting::seated,
    has_phones: || {
        hosting::read(|it| !it.host.seated(browser::device::millis_since_1970()).is_empty())
    },
    notices: || desk::notice().into_iter().chain(joining::way_back()).collect(),
    toast: desk::toast,
};

fn pump() {
    if untrack(|| Area::Live.contents()).is_some() {
        hosting::pump();
        sitting::pump();
    }
}

/// Neither side opens a socket unless this device has gone live or joined.
pub fn start() {
    // This area can arrive before the campaign is open, and no effect can run until the app is mounted.
    if untrack(|| Area::Play.contents()).is_none() {
        return set_timeout(start, Duration::from_millis(50));
    }
    set_interval(pump, Duration::from_secs(1));
    set_interval(sitting::keep, Duration::from_secs(1));
    Effect::new(|| {
        let store = store();
        _ = Area::Live.progress();
        store.session.track();
        store.asking.track();
        store.content.track();
        store.route.track();
        // The DM's own tap is drawn first.
        browser::after_the_frame(pump);
    });
    // After a screen lock, a socket can look open and be dead.
    let wake = || {
        if !document().hidden() {
            hosting::reconnect();
            sitting::reconnect();
            pump();
        }
    };
    browser::listen("visibilitychange", wake);
    browser::listen("online", wake);
    browser::listen("pagehide", hosting::step_down);
    browser::listen("pagehide", sitting::keep);
}
