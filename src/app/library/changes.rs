//! Changing the library. It is in no campaign, so its last change has an undo of its own.

use crate::app::kit::{ReportKind, library, store};
use crate::app::widgets::{Handler, act, announced, block, button, nothing, paragraph};
use houserules::content::compendium::Row;
use leptos::prelude::{AnyView, ArcRwSignal, Read, ReadUntracked, Set};
use std::cell::Cell;

const REFUSED: &str = "This browser would not store that, so the library is as it was. It may be out of room, or in a private window.";

/// What was done, and the rows that take it back.
type Last = Option<(String, Vec<Row>)>;

thread_local! {
    static LAST: ArcRwSignal<Last> = ArcRwSignal::default();
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
}

pub fn forget() {
    LAST.with(|it| it.set(None));
}

/// `afterward` runs only if it was stored.
pub fn make(rows: Vec<Row>, done: String, afterward: Handler) {
    if IS_WRITING.replace(true) {
        return;
    }
    wasm_bindgen_futures::spawn_local(async move {
        let undoing = library::change(&rows).await;
        IS_WRITING.set(false);
        let Some(undoing) = undoing else {
            return store().tell(ReportKind::Refused, REFUSED.into(), vec![]);
        };
        LAST.with(|it| it.set(Some((done, undoing))));
        afterward();
    });
}

fn undo() {
    let Some((done, rows)) = LAST.with(|it| it.read_untracked().clone()) else { return };
    let tell = move || {
        forget();
        store().tell(ReportKind::Note, format!("Undid: {done}"), vec![]);
    };
    make(rows, String::new(), act(tell));
}

pub fn banner(more: Vec<AnyView>) -> AnyView {
    let last =
        LAST.with(|it| it.read().as_ref().map(|(done, rows)| (done.clone(), !rows.is_empty())));
    announced(last.map_or_else(nothing, |(done, has_changed)| {
        let parts = [paragraph(&done)]
            .into_iter()
            .chain(has_changed.then(|| button("Undo that", act(undo))));
        block("banner", parts.chain(more).collect())
    }))
}
