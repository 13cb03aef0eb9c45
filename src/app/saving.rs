//! This tab's turn to write, and what it takes in from the other tabs.

use super::report::ReportKind;
use super::store::{Handler, store};
use crate::browser::{rescue, write_lock};
use houserules::campaign::Id;
use houserules::exchange::session::Session;
use leptos::prelude::*;

pub fn follow_other_tabs() {
    let store = store();
    if store.session.write_untracked().refresh() {
        store.session.notify();
        store.report.set(None);
        if store.asking.read_untracked().is_some() {
            store.asking.set(None);
            store.tell(
                ReportKind::Refused,
                "Another tab changed the campaign, so that roll was canceled.".into(),
                vec![],
            );
        }
    }
}

fn has_seen(written: &[(Id, i64)]) -> bool {
    follow_other_tabs();
    let session = store().session.read_untracked();
    let is_news = |&(id, revision): &(Id, i64)| {
        // A tab with nothing saved yet joins whichever campaign another tab has begun.
        session.revision == 0 || (id == session.campaign().id && revision > session.revision)
    };
    session.is_outdated() || !written.iter().any(is_news)
}

/// A change to the session, which may return something to do once it is made.
type Turn = Box<dyn FnOnce(&mut Session) -> Option<Handler>>;

/// Makes the change when it is this tab's turn to write.
pub fn in_turn(change: Turn) {
    let write = move || {
        let store = store();
        if store.session.read_untracked().is_outdated() {
            let cause = "A newer version has saved this campaign. Reload to go on.";
            store.tell(ReportKind::Refused, cause.into(), vec![]);
            return None;
        }
        let afterward = change(&mut store.session.write());
        afterward.inspect(|action| action());
        let session = store.session.read_untracked();
        rescue::leave_unsaved(session.unsaved.map(|_| session.export()));
        (session.unsaved.is_none() && session.revision > 0)
            .then(|| (session.campaign().id, session.revision))
    };
    write_lock::exclusively(has_seen, Box::new(write));
}
