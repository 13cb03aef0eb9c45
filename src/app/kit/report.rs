//! What the last tap did, and for how long that is shown.

use super::attempts;
use super::store::{Store, store};
use crate::app::widgets::{
    Handler, Icon, act, alert, block, bullets, button, faces, icon_button, medallion, nothing,
    paragraph, rich_span, scrolling, span, styled, text,
};
use crate::browser::focus;
use houserules::engine::Throw;
use houserules::text::words;
use leptos::prelude::*;
use std::cell::Cell;
use std::time::Duration;

const CONFIRMATION_TIME: Duration = Duration::from_secs(6);

thread_local! {
    /// Flips with each report, since only a change of class starts the dice moving again.
static IS_ODD: Cell<bool> = const { Cell::new(false) };
static FADING: Cell<Option<TimeoutHandle>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Report {
    pub kind: ReportKind,
    pub title: String,
    pub lines: Vec<String>,
    /// Shown after the lines, since what happened matters more than how.
    pub rolls: Vec<String>,
    pub throws: Vec<Throw>,
    /// For a change outside the campaign, which its history cannot take back.
    pub undo: Option<Handler>,
    /// It has numbers to read out, so it shows whole.
    pub is_unfolded: bool,
}

impl Report {
    pub fn new(kind: ReportKind, title: String, lines: Vec<String>) -> Self {
        Self {
            kind,
            title,
            lines,
            rolls: Vec::new(),
            throws: Vec::new(),
            undo: None,
            is_unfolded: false,
        }
    }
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
        IS_ODD.set(!IS_ODD.get());
        self.report.set(Some(report));
        // It must not come to lie over what was tapped.
        focus::reveal("main button:focus");
    }

    pub fn tell(self, kind: ReportKind, title: String, lines: Vec<String>) {
        self.show(Report::new(kind, title, lines));
    }

    pub fn offer_undo(self, title: String, undo: Handler) {
        self.show(Report { undo: Some(undo), ..Report::new(ReportKind::Note, title, Vec::new()) });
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

/// The title and the worst news, which open onto the rest.
fn line(report: &Report) -> AnyView {
    let title = if report.kind == ReportKind::Refused {
        alert(&report.title)
    } else {
        styled("name", &report.title)
    };
    if report.is_bare() {
        return title;
    }
    // The worst news must not be crowded out by a handful of dice.
    let dice = |has_room: &dyn Fn(usize) -> bool| match &report.throws[..] {
        [only] if has_room(only.faces.len()) => faces(only),
        _ => nothing(),
    };
    let is_brief = |faces: usize| faces <= 2 || report.kind == ReportKind::Note;
    let miss = match report.throws[..] {
        [Throw { to_hit: true, natural: Some(face), dc: Some(armor_class), total, .. }] => {
            Some(format!("{} against AC {armor_class}", words::signed(total as i32 - face)))
        }
        _ => None,
    };
    let worst =
        report.lines.iter().chain(&miss).chain(&report.rolls).next().map_or("", String::as_str);
    let news = rich_span("news", vec![dice(&is_brief), text(" "), span("", worst)]);
    let medallions = rich_span(
        if IS_ODD.get() { "throws odd" } else { "throws" },
        report.throws.iter().map(medallion).collect(),
    );
    let lists = vec![
        block("", vec![dice(&|_| true)]),
        bullets("lines", &report.lines),
        bullets("lines quiet", &report.rolls),
    ];
    view! {
        <details open=report.is_unfolded>
            <summary>{vec![medallions, text(" "), block("gist", vec![title, text(" "), news])]}</summary>
            {scrolling("What happened", block("lines", lists))}
        </details>
    }
    .into_any()
}

pub fn report() -> AnyView {
    let store = store();
    let report = store.report.read();
    let Some(report) = report.as_ref() else { return nothing() };
    let step = match report.kind {
        ReportKind::Done => icon_button(Icon::Undo, "Undo", Some(act(attempts::undo))),
        ReportKind::Undone => icon_button(Icon::Redo, "Redo", Some(act(attempts::redo))),
        _ => report.undo.clone().map_or_else(nothing, |undo| button("Undo", undo)),
    };
    let dismiss = icon_button(Icon::Close, "Dismiss", Some(act(move || store.dismiss_report())));
    block(
        if report.kind == ReportKind::Refused { "report refused" } else { "report" },
        vec![line(report), step, dismiss],
    )
}

/// What can be said before a campaign is open: a line, with nothing to undo.
pub fn notice() -> AnyView {
    let report = store().report.read();
    report.as_ref().map_or_else(nothing, |report| block("report", vec![paragraph(&report.title)]))
}
