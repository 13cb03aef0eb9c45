//! What lies over the screen: one dialog for sheets and questions, and the report of the last tap.

use super::address::Inputs;
use super::kit::*;
use super::report::{ReportKind, report};
use super::sheets;
use crate::browser::focus;
use leptos::prelude::*;
use std::rc::Rc;

pub struct Sheet {
    pub title: String,
    pub body: Vec<AnyView>,
    /// The first is the main one, which Enter also runs.
    pub actions: Vec<(String, Handler)>,
}

impl Sheet {
    pub fn new(title: &str, body: Vec<AnyView>) -> Self {
        Self { title: title.into(), body, actions: Vec::new() }
    }

    /// Adds a button that works only once every field can be read.
    pub fn action(mut self, label: &str, action: Handler) -> Self {
        self.actions.push((label.into(), action));
        self
    }
}

/// Gives `None` when what the sheet is about has gone.
pub type SheetMaker = Rc<dyn Fn(&mut Page) -> Option<Sheet>>;

pub fn open(sheet: impl Fn(&mut Page) -> Option<Sheet> + 'static) -> Handler {
    opener(Rc::new(sheet))
}

fn opener(sheet: SheetMaker) -> Handler {
    act(move || {
        let store = store();
        store.dismiss_report();
        store.sheet_inputs.set(Inputs::new());
        store.sheet.set(Some(sheet.clone()));
    })
}

/// Cancels the question if there is one, and otherwise closes the sheet.
fn back() {
    let store = store();
    if store.asking.read_untracked().is_some() {
        store.asking.set(None);
        store.tell(ReportKind::Note, "Canceled, so nothing has changed".into(), vec![]);
    } else {
        store.sheet.set(None)
    }
}

/// A stray tap must not throw away what was typed or rolled.
fn leave_if_untouched() {
    let store = store();
    if store.asking.read_untracked().is_none() && store.sheet_inputs.read_untracked().is_empty() {
        store.sheet.set(None);
    }
}

fn is_open() -> bool {
    store().asking.read().is_some() || store().sheet.read().is_some()
}

pub fn dialog() -> AnyView {
    // Each new sheet or question gets new elements, while typing in one only patches it.
    let content = live(|| {
        let open = is_open();
        focus::show_dialog(open);
        if open { live(sheet) } else { nothing() }
    });
    modal(content, back, leave_if_untouched)
}

#[apply(later!)]
fn sheet() -> AnyView {
    focus::keep_nearby();
    let store = store();
    let question = store
        .asking
        .read_untracked()
        .as_ref()
        .map(|(question, attempt)| (question.clone(), attempt.answers.so_far.clone()));
    let mut page =
        Page::new(if question.is_some() { store.answer_inputs } else { store.sheet_inputs });
    let sheet = match question {
        Some((question, so_far)) => Some(sheets::question::sheet(&mut page, &question, &so_far)),
        None => store.sheet.get_untracked().and_then(|sheet| sheet(&mut page)),
    };
    let Sheet { title, body, actions } =
        sheet.unwrap_or_else(|| Sheet::new("This is no longer there", Vec::new()));
    let mut submit = act(|| ());
    let mut buttons = Vec::new();
    for (label, action) in actions {
        if buttons.is_empty() {
            submit = page.guard(action);
            buttons.push(submit_button(&label));
        } else {
            buttons.push(button(&label, page.guard(action)));
        }
    }
    let close = if store.asking.read_untracked().is_some() {
        button_for("Cancel", "the whole action", act(back))
    } else {
        icon_button(Icon::Close, "Close", Some(act(back)))
    };
    let head = block("sheet-head", vec![focusable_heading(2, &title), close]);
    let foot = block("sheet-foot", vec![announced(report()), block("actions", buttons)]);
    form("sheet", vec![head, block("sheet-body", body), foot], submit)
}

pub fn toast() -> AnyView {
    let content = live(|| {
        focus::keep_nearby();
        if is_open() { nothing() } else { report() }
    });
    block("toast", vec![announced(content)])
}
