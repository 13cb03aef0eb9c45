//! The sheet that is open, from its address and its draft.

use super::address::Inputs;
use super::areas::{self, campaign_hooks};
use super::attempts;
use super::drafts::{self, Draft};
use super::page::{Page, is_added_rows};
use super::sheet::Sheet;
use super::sheet_address::{DrawSheet, SheetAddress};
use super::store::{self, store};
use crate::app::widgets::{Handler, act, button, labeled, nothing, paragraph};
use houserules::game::CampaignId;
use houserules::text::words;
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub const CAMPAIGN_GONE: &str = "Another tab has closed that campaign, so nothing was changed. \
                                 Whatever you typed comes back when you open its sheet again.";
const GONE: &str = "This is no longer there";

thread_local! {
    static ON_LEAVE: Cell<Option<Handler>> = const { Cell::new(None) };
    static OUTER: Cell<Option<SheetAddress>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct OpenSheet {
    pub address: SheetAddress,
    draw: DrawSheet,
    campaign: Option<CampaignId>,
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

/// For a tap. `typed` goes over its draft.
pub fn begin(address: SheetAddress, typed: Vec<(String, String)>) {
    let draft = Draft::find(&address);
    // A row that was added and never filled in is nobody's work, and its defaults could do harm.
    if draft.is_passing() || draft.inputs().values().all(|it| is_added_rows(it)) {
        drafts::forget(&address);
    }
    show(address, typed);
}

/// For a reload, or a step through the browser's history: it is as it was left.
pub fn resume(address: SheetAddress) {
    show(address, Vec::new());
}

/// Once the area that has its code is here.
fn show(address: SheetAddress, typed: Vec<(String, String)>) {
    let directory = untrack(campaign_hooks).map_or(&[][..], |it| it.sheet_areas);
    let listed = directory.iter().find(|(kind, _)| *kind == address.kind());
    let area = listed.map_or(areas::Area::Play, |it| it.1);
    area.then(act(move || {
        let kinds = untrack(|| area.contents()).into_iter().flat_map(|it| it.sheets);
        let kind = kinds.copied().flatten().find(|it| it.key == address.kind());
        let draft = Draft::find(&address);
        let mut inputs = draft.inputs();
        let is_draft = !inputs.is_empty() && !draft.is_passing();
        inputs.extend(typed.clone());
        let reopened = Reopened { unchecked: Some(draft), is_draft, left_out: Vec::new() };
        store().dismiss_report();
        store().sheet_inputs.set(inputs);
        replace(Some(OpenSheet {
            address: address.clone(),
            draw: kind.map_or(|_, _| None, |it| it.draw),
            campaign: store().saved_id(),
            reopened: Rc::new(reopened.into()),
        }));
    }))()
}

pub fn address() -> Option<SheetAddress> {
    store().sheet.read_untracked().as_ref().map(|sheet| sheet.address.clone())
}

fn replace(sheet: Option<OpenSheet>) {
    let was = address();
    store().sheet.set(sheet);
    if was != address() {
        store::write_address();
    }
}

/// Its draft stays.
pub fn put_away() {
    replace(None);
}

/// Closes the sheet, and drops its draft.
pub fn finish() {
    ON_LEAVE.take();
    address().inspect(drafts::forget);
    put_away();
}

/// Closes the dialog, and loses nothing that was in it.
pub fn leave() {
    let last_word = ON_LEAVE.take();
    attempts::set_aside();
    last_word.inspect(|action| action());
}

/// Returns to the sheet that this one is inside, or else closes the dialog.
pub fn step_out() {
    OUTER.take().map_or_else(leave, resume)
}

/// Call it each time that the dialog is drawn.
pub fn note_ways_out(on_leave: Option<Handler>, outer: Option<SheetAddress>) {
    ON_LEAVE.set(on_leave);
    OUTER.set(outer);
}

pub fn draw(page: &mut Page, open: OpenSheet) -> Sheet {
    if open.campaign.is_some_and(|id| id != page.world.id) {
        return Sheet::new(GONE, vec![paragraph(CAMPAIGN_GONE)]);
    }
    let Some(mut sheet) = (open.draw)(page, &open.address.subjects()) else {
        return Sheet::new(GONE, Vec::new());
    };
    if drop_stale_inputs(page, &sheet.title, &mut open.reopened.borrow_mut()) {
        *page = Page::new(store().sheet_inputs);
        return draw(page, open);
    }
    drafts::keep(&open.address, store().sheet_inputs.get_untracked(), &sheet, &page.noted.borrow());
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
    let message = view! { <p><strong>"Unsaved draft."</strong>{message}</p> }.into_any();
    labeled("banner", "Draft", vec![message, button("Discard draft", discard)])
}
