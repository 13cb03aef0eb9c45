//! What lies over the screen: one dialog for sheets and questions, and the report of the last tap.

use super::address::Inputs;
use super::attempts::{self, Pause};
use super::kit::*;
use super::page::TRIED;
use super::report::report;
use super::trail::Trail;
use super::{drafts, sheets};
use crate::browser::buttons;
use leptos::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

pub const CAMPAIGN_GONE: &str = "Another tab has closed that campaign, so nothing was changed. \
                                 Whatever you typed comes back when you open its sheet again.";
/// Set among a sheet's inputs when they came from a draft.
const RESTORED: &str = "restored";

thread_local! {
    static ON_LEAVE: Cell<Option<Handler>> = const { Cell::new(None) };
}

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub body: Vec<AnyView>,
    /// The first is the main one, which Enter also runs. Each says whether it needs the fields.
    actions: Vec<(String, Handler, bool)>,
    is_fleeting: bool,
    on_leave: Option<Handler>,
}

impl Sheet {
    pub fn new(title: &str, body: Vec<AnyView>) -> Self {
        Self { title: title.into(), body, ..Self::default() }
    }

    /// Adds a button that works only once every field can be read.
    pub fn action(mut self, label: &str, action: Handler) -> Self {
        self.actions.push((label.into(), action, true));
        self
    }

    /// Adds a button that has no use for the fields.
    pub fn other(mut self, label: &str, action: Handler) -> Self {
        self.actions.push((label.into(), action, false));
        self
    }

    /// Its inputs are options that must not linger, so it keeps no draft.
    pub fn fleeting(self) -> Self {
        Self { is_fleeting: true, ..self }
    }

    /// For a sheet whose changes count however it is closed.
    pub fn on_leave(self, action: Option<Handler>) -> Self {
        Self { on_leave: action, ..self.fleeting() }
    }
}

/// Gives `None` when what the sheet is about has gone.
type SheetMaker = Rc<dyn Fn(&mut Page) -> Option<Sheet>>;

#[derive(Clone)]
pub struct OpenSheet {
    draw: SheetMaker,
    world: Option<Id>,
    pub trail: Trail,
}

pub fn open(sheet: impl Fn(&mut Page) -> Option<Sheet> + 'static) -> Handler {
    opener(Rc::new(sheet))
}

fn opener(draw: SheetMaker) -> Handler {
    act(move || {
        let (store, mut trail) = (store(), Trail::so_far());
        match buttons::take_pressed() {
            Some(button) => trail.push(&button, store.sheet_inputs),
            // A finished sheet is going back to the one that opened it.
            None => trail.pop(),
        }
        let mut inputs = drafts::find(&trail.name()).unwrap_or_default();
        inputs.extend((!inputs.is_empty()).then(|| (RESTORED.into(), String::new())));
        store.dismiss_report();
        store.sheet_inputs.set(inputs);
        store.sheet.set(Some(OpenSheet { draw: draw.clone(), world: store.saved_id(), trail }));
    })
}

/// Closes the sheet, and drops its draft.
pub fn finish() {
    ON_LEAVE.take();
    if let Some(sheet) = store().sheet.write().take() {
        drafts::forget(&sheet.trail.name());
    }
}

/// Closes the dialog, and loses nothing that was in it.
pub fn leave() {
    let last_word = ON_LEAVE.take();
    attempts::set_aside();
    last_word.inspect(|action| action());
}

/// A stray tap must not put away what was typed or rolled.
fn leave_if_untouched() {
    if !untrack(attempts::is_asking) && store().sheet_inputs.read_untracked().is_empty() {
        leave();
    }
}

fn is_open() -> bool {
    attempts::is_asking() || store().sheet.read().is_some()
}

pub fn dialog() -> AnyView {
    // Each new sheet or question gets new elements, while typing in one only patches it.
    let content = live(|| {
        let open = is_open();
        focus::show_dialog(open);
        provided(open, || live(content))
    });
    modal(content, leave, leave_if_untouched)
}

fn drawn(page: &mut Page, open: OpenSheet) -> Sheet {
    if open.world.is_some_and(|id| id != page.world.id) {
        return Sheet::new("This is no longer there", vec![paragraph(CAMPAIGN_GONE)]);
    }
    let Some(mut sheet) = (open.draw)(page) else {
        return Sheet::new("This is no longer there", Vec::new());
    };
    if !sheet.actions.is_empty() && !sheet.is_fleeting {
        let mut typed = store().sheet_inputs.get_untracked();
        typed.retain(|key, _| key != RESTORED && key != TRIED);
        drafts::keep(&open.trail.name(), typed);
    }
    let start_over = button("Start over", act(|| store().sheet_inputs.set(Inputs::new())));
    let restored = || block("banner", vec![paragraph("As you left it."), start_over]);
    sheet.body.insert(0, page.has(RESTORED).then(restored).unwrap_or_else(nothing));
    sheet
}

fn content() -> AnyView {
    focus::keep_nearby();
    let store = store();
    let asking = store.asking.read_untracked();
    let question = asking.as_ref().filter(|waiting| !waiting.is_set_aside);
    let mut page =
        Page::new(if question.is_some() { store.answer_inputs } else { store.sheet_inputs });
    let Sheet { title, body, actions, on_leave, .. } = match (question, store.sheet.get_untracked())
    {
        (Some(waiting), _) => sheets::question::sheet(&mut page, waiting),
        (None, Some(open)) => drawn(&mut page, open),
        (None, None) => Sheet::default(),
    };
    ON_LEAVE.set(on_leave.filter(|_| !page.is_faulty()));
    let mut submit = act(|| ());
    let mut buttons = Vec::new();
    for (label, action, needs_fields) in actions {
        let action = if needs_fields { page.guard(action) } else { action };
        if buttons.is_empty() {
            submit = action;
            buttons.push(submit_button("button primary", &label));
        } else {
            buttons.push(button(&label, action));
        }
    }
    let close = match question {
        Some(_) => button_for("Cancel", "the whole action", act(attempts::cancel)),
        None => icon_button(Icon::Close, "Close", Some(act(leave))),
    };
    let head = block("sheet-head", vec![focusable_heading(2, &title), close]);
    let foot = block("sheet-foot", vec![announced(report()), block("actions", buttons)]);
    form("sheet", vec![head, block("sheet-body", body), foot], submit)
}

fn question_set_aside() -> AnyView {
    let asking = store().asking.read();
    let Some(waiting) = asking.as_ref() else { return nothing() };
    let title = match &waiting.pause {
        Pause::Question(question) => &question.title,
        Pause::Deaths(_) => sheets::question::DEATHS,
    };
    let buttons = vec![
        primary("Answer", act(attempts::take_up)),
        button_for("Cancel", "the whole action", act(attempts::cancel)),
    ];
    let parts = vec![styled("name", &format!("Waiting: {title}")), row(buttons)];
    labeled("banner waiting", "Waiting", parts)
}

pub fn toast() -> AnyView {
    focus::keep_nearby();
    unless(is_open(), || block("stack", vec![report(), question_set_aside()]))
}
