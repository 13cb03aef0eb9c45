//! What the last tap did, and for how long that is shown.

use super::attempts;
use super::kit::*;
use super::store::Store;
use leptos::prelude::*;
use std::cell::Cell;
use std::time::Duration;

const CONFIRMATION_TIME: Duration = Duration::from_secs(6);

thread_local! {
    static FADING: Cell<Option<TimeoutHandle>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Report {
    pub kind: ReportKind,
    pub title: String,
    pub lines: Vec<String>,
    /// Shown after the lines, since what happened matters more than how.
    pub rolls: Vec<String>,
    /// For a change outside the campaign, which its history cannot take back.
    pub undo: Option<Handler>,
}

impl Report {
    pub fn is_bare(&self) -> bool {
        self.lines.is_empty() && self.rolls.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReportKind {
    Done,
    Undone,
    Refused,
    Note,
}

impl Store {
    /// A bare confirmation goes by itself. Anything with more to read or do stays until dismissed.
    pub fn show(self, report: Report) {
        let fades = report.is_bare() && report.kind != ReportKind::Refused && report.undo.is_none();
        let timer = fades.then(|| {
            set_timeout_with_handle(move || self.dismiss_report(), CONFIRMATION_TIME).ok()
        });
        FADING.replace(timer.flatten()).inspect(TimeoutHandle::clear);
        self.report.set(Some(report));
    }

    pub fn tell(self, kind: ReportKind, title: String, lines: Vec<String>) {
        self.show(Report { kind, title, lines, rolls: Vec::new(), undo: None });
    }

    pub fn offer_undo(self, title: String, undo: Handler) {
        let (lines, rolls) = Default::default();
        self.show(Report { kind: ReportKind::Note, title, lines, rolls, undo: Some(undo) });
    }

    pub fn dismiss_report(self) {
        self.report.set(None);
    }

    pub fn dismiss_bare_report(self) {
        if self.report.read_untracked().as_ref().is_some_and(Report::is_bare) {
            self.dismiss_report();
        }
    }
}

pub fn report() -> AnyView {
    let store = store();
    let report = store.report.read();
    let Some(report) = report.as_ref() else { return nothing() };
    let (class, title) = match report.kind {
        ReportKind::Refused => ("report refused", alert(&report.title)),
        _ => ("report", element("p", "", vec![text(&report.title)])),
    };
    let step = match report.kind {
        ReportKind::Done => button("Undo", act(attempts::undo)),
        ReportKind::Undone => button("Redo", act(attempts::redo)),
        _ => report.undo.clone().map_or_else(nothing, |undo| button("Undo", undo)),
    };
    let dismiss = icon_button(Icon::Close, "Dismiss", Some(act(move || store.dismiss_report())));
    let lines = unless(report.is_bare(), || {
        let rolls = if report.lines.is_empty() { "lines" } else { "lines quiet" };
        let lists = vec![bullets("lines", &report.lines), bullets(rolls, &report.rolls)];
        scrolling("What happened", block("lines", lists))
    });
    block(class, vec![block("report-head", vec![title, step, dismiss]), lines])
}

/// What can be said before a campaign is open: a line, with nothing to undo.
pub fn notice() -> AnyView {
    let report = store().report.read();
    report.as_ref().map_or_else(nothing, |report| block("report", vec![paragraph(&report.title)]))
}
