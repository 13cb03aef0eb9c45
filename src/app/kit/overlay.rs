//! What lies over the screen: one dialog for sheets and questions, and the report of the last tap.

use super::address::Inputs;
use super::attempts::{self, Pause};
use super::drafts::{self, Draft};
use super::page::{Page, is_added_rows};
use super::question;
use super::report::report;
use super::store::store;
use super::trail::{self, Trail};
use crate::app::widgets::{
    Handler, Icon, act, announced, block, button, button_for, element, focusable_heading, form,
    icon_button, labeled, live, modal, nothing, paragraph, primary, provided, row, styled,
    submit_button, text, unless,
};
use crate::browser::{buttons, focus, sections};
use houserules::game::Id;
use houserules::text::words;
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub const CAMPAIGN_GONE: &str = "Another tab has closed that campaign, so nothing was changed. \
                                 Whatever you typed comes back when you open its sheet again.";

thread_local! {
    static ON_LEAVE: Cell<Option<Handler>> = const { Cell::new(None) };
}

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub body: Vec<AnyView>,
    /// The first is the main one, which Enter also runs. Each says whether it needs the fields.
    actions: Vec<(String, Handler, bool)>,
    has_no_draft: bool,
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
    pub fn without_draft(self) -> Self {
        Self { has_no_draft: true, ..self }
    }

    /// For a sheet whose changes count however it is closed.
    pub fn on_leave(self, action: Option<Handler>) -> Self {
        Self { on_leave: action, ..self.without_draft() }
    }
}

/// Gives `None` when what the sheet is about has gone.
type SheetMaker = Rc<dyn Fn(&mut Page) -> Option<Sheet>>;

#[derive(Clone)]
pub struct OpenSheet {
    draw: SheetMaker,
    world: Option<Id>,
    pub trail: Trail,
    reopened: Rc<RefCell<Reopened>>,
}

/// What a sheet has to say of the draft that it opened with.
#[derive(Default)]
struct Reopened {
    /// Until the sheet has been drawn, and the draft compared with it.
    unchecked: Option<Draft>,
    is_draft: bool,
    /// The labels of fields whose drafts were stale.
    left_out: Vec<String>,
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
        let draft = Draft::find(&trail.name());
        let mut inputs = draft.inputs();
        // A row that was added and never filled in is nobody's work, and its defaults could do harm.
        if inputs.values().all(|it| is_added_rows(it)) && trail::replaying().is_none() {
            drafts::forget(&trail.name());
            inputs.clear();
        }
        let is_draft = !inputs.is_empty();
        let reopened = Reopened { unchecked: Some(draft), is_draft, left_out: Vec::new() };
        store.dismiss_report();
        store.sheet_inputs.set(inputs);
        store.sheet.set(Some(OpenSheet {
            draw: draw.clone(),
            world: store.saved_id(),
            trail,
            reopened: Rc::new(reopened.into()),
        }));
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
        if let Some(sheet) = store().sheet.read_untracked().as_ref() {
            sections::unfold(Draft::find(&sheet.trail.name()).unfolded());
        }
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
    if drop_stale_inputs(page, &sheet.title, &mut open.reopened.borrow_mut()) {
        *page = Page::new(store().sheet_inputs);
        return drawn(page, open);
    }
    if !sheet.actions.is_empty() && !sheet.has_no_draft {
        let typed = store().sheet_inputs.get_untracked();
        drafts::keep(&open.trail.name(), typed, &sheet.title, &page.noted.borrow());
    }
    sheet.body.insert(0, draft_banner(page, open.reopened));
    sheet
}

/// Says whether there were any. One field's default may follow from another, so ask until not.
fn drop_stale_inputs(page: &Page, title: &str, reopened: &mut Reopened) -> bool {
    let Some(draft) = reopened.unchecked.take() else { return false };
    let (fields, mut has_dropped) = (page.noted.borrow(), false);
    // Prose is too much to lose. Its field sees a conflict for itself, and offers to keep both.
    let is_prose = |key: &str| page.has(&format!("{key}-began-as"));
    let typed = fields.iter().filter(|it| page.has(&it.key) && !is_prose(&it.key));
    for field in typed.filter(|it| draft.is_stale(it, title, &fields)) {
        store().sheet_inputs.write().remove(&field.key);
        include_label(&mut reopened.left_out, &field.label);
        has_dropped = true;
    }
    reopened.unchecked = has_dropped.then_some(draft);
    has_dropped
}

fn include_label(labels: &mut Vec<String>, label: &str) {
    // What follows a comma or a bracket is a hint.
    let name = format!("“{}”", label.split([',', '(']).next().unwrap_or(label).trim_end());
    if !labels.contains(&name) {
        labels.push(name);
    }
}

/// It names what was typed, which may be far below the fold while Save is in view.
fn draft_banner(page: &Page, reopened: Rc<RefCell<Reopened>>) -> AnyView {
    let Reopened { is_draft: true, left_out, .. } = &*reopened.borrow() else { return nothing() };
    let mut typed = Vec::new();
    for field in page.noted.borrow().iter().filter(|it| page.has(&it.key)) {
        include_label(&mut typed, &field.label);
    }
    let mut message = String::new();
    for (words, labels) in [("You changed", &typed), ("Out of date, and left out:", left_out)] {
        message.extend((!labels.is_empty()).then(|| format!(" {words} {}.", words::list(labels))));
    }
    let state = reopened.clone();
    let discard = act(move || {
        state.take();
        store().sheet_inputs.set(Inputs::new());
    });
    let message = vec![element("strong", "", vec![text("Unsaved draft.")]), text(&message)];
    labeled("banner", "Draft", vec![element("p", "", message), button("Discard draft", discard)])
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
        (Some(waiting), _) => question::sheet(&mut page, waiting),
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
        Pause::Deaths(_) => question::DEATHS,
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
