//! Whether the app would work without a connection, as `assets/offline.js` finds it.

use super::areas::{self, Progress};
use super::routing;
use super::store::store;
use crate::app::widgets::{act, button, labeled, provided, quiet};
use crate::browser;
use leptos::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Readiness {
    #[default]
    Coming,
    Ready,
    Incomplete,
    Unavailable,
}

pub fn hear(state: String) {
    let readiness = match state.as_str() {
        "ready" => Readiness::Ready,
        "incomplete" => Readiness::Incomplete,
        _ => Readiness::Unavailable,
    };
    let was = std::mem::replace(&mut *store().offline.write(), readiness);
    // What the connection cut off is now at hand.
    if readiness == Readiness::Ready && was != readiness {
        let has_failed = |it: &areas::Area| matches!(untrack(|| it.progress()), Progress::Failed);
        areas::ALL.into_iter().filter(has_failed).for_each(areas::Area::load);
    }
}

fn status() -> AnyView {
    let readiness = store().offline.get();
    let words = match readiness {
        Readiness::Coming => "Getting ready for offline use…",
        Readiness::Ready => "Ready for offline use.",
        Readiness::Incomplete => {
            "Not ready for offline use: some files have not arrived. It keeps trying while this \
             page is open."
        }
        Readiness::Unavailable => {
            "Not available offline: that needs an HTTPS site, and a window that is not private."
        }
    };
    let again = provided(readiness == Readiness::Incomplete, || {
        let retry = || {
            store().offline.set(Readiness::Coming);
            browser::install_for_offline();
        };
        button("Try now", act(retry))
    });
    labeled("offline unprinted", "Offline use", vec![quiet(words), again])
}

/// Below the screens where a visit begins, so that nothing moves when it changes.
pub fn footer() -> AnyView {
    let route = routing::find(&store().route.read()).route;
    provided(["party", "tools", "settings"].contains(&route), status)
}
