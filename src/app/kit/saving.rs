//! This tab's turn to write, and what it takes in from the other tabs.

use super::report::ReportKind;
use super::store::store;
use crate::app::widgets::Handler;
use crate::browser::{self, storage};
use houserules::exchange::session::{Notice, Session};
use houserules::exchange::stores::Watcher;
use leptos::prelude::*;
use std::time::Duration;

pub fn follow_other_tabs() {
    let store = store();
    let has_changed = store.session.write_untracked().refresh();
    // Nobody is at a display to switch campaigns.
    let is_display = *store.route.read_untracked() == "display";
    if (is_display && store.session.write_untracked().follow_play()) || has_changed {
        store.session.notify();
        store.report.set(None);
        if store.asking.read_untracked().is_some() {
            store.asking.set(None);
            let cause = "Another tab changed the campaign, so that roll was canceled.";
            store.tell(ReportKind::Refused, cause.into(), vec![]);
        }
    }
}

/// A hidden page has no frames, and with other tabs the write has to be within this turn.
pub fn store_after_the_frame(session: &mut Session) {
    if !storage::is_alone() || document().hidden() {
        return session.store();
    }
    session.store_soon();
    browser::after_the_frame(|| store().session.write_untracked().catch_up());
}

/// Stores the undo steps a little after each change, and all that is unwritten before the page goes.
pub fn keep_undo_steps() {
    let keep = || store().session.write_untracked().keep_undo();
    Effect::new(move || {
        store().session.track();
        set_timeout(keep, Duration::from_millis(50));
    });
    browser::listen("pagehide", keep);
    browser::listen("visibilitychange", keep);
}

/// Takes in what is better in the mirror, and shows any trouble with the two stores.
pub fn watcher() -> Watcher {
    Watcher {
        compare: Box::new(|mirror| {
            store().session.write().recover(mirror);
            follow_other_tabs();
        }),
        report: Box::new(|trouble| {
            let shown = trouble.map(|trouble| (trouble.is_unsaved(), trouble.to_string()));
            store().trouble.set(shown.unwrap_or_default());
        }),
    }
}

/// A change to the session, which may return something to do once it is made.
type Turn = Box<dyn FnOnce(&mut Session) -> Option<Handler>>;

/// Makes the change when it is this tab's turn to write.
pub fn in_turn(change: Turn) {
    storage::exclusively(Box::new(move || {
        let store = store();
        follow_other_tabs();
        if store.session.read_untracked().is_outdated() {
            return store.tell(ReportKind::Refused, Notice::Outdated.to_string(), vec![]);
        }
        let afterward = change(&mut store.session.write());
        afterward.inspect(|action| action());
    }));
}
