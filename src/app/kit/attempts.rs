//! The way from a tap to `apply` to storage, with a pause for each question.

use super::address::Inputs;
use super::report::{Report, ReportKind};
use super::saving::in_turn;
use super::store::{leaving, store};
use super::trail::{self, Trail};
use super::{drafts, overlay};
use crate::app::widgets::{Handler, act};
use crate::browser::{self, address_bar, buttons};
use houserules::engine::{
    self, Answers, Applied, Command, Halt, Preview, Question, Severity, Warning, World,
};
use houserules::exchange::session::Session;
use houserules::game::Id;
use leptos::prelude::*;
use std::rc::Rc;

/// A command on its way, with the answers so far.
#[derive(Clone)]
pub struct Attempt {
    command: Rc<dyn Command>,
    pub answers: Answers,
    /// The DM has heard who could die of it, if anyone.
    is_forewarned: bool,
    on_success: Handler,
    campaign: Option<Id>,
    trail: Trail,
    /// The button that began it. Most never need it described for the trail.
    pressed: Option<web_sys::HtmlElement>,
    /// The draft of a sheet that had to close while it waited.
    draft: Option<String>,
}

#[derive(Clone)]
pub enum Pause {
    Question(Question),
    Deaths(Vec<Warning>),
}

pub struct Waiting {
    pub pause: Pause,
    pub attempt: Attempt,
    /// Back and Escape put it out of the way, for a look at something else.
    pub is_set_aside: bool,
    is_answered: bool,
}

impl Waiting {
    pub fn trail(&self) -> &Trail {
        &self.attempt.trail
    }
}

/// Whether a question is on the screen.
pub fn is_asking() -> bool {
    store().asking.read().as_ref().is_some_and(|waiting| !waiting.is_set_aside)
}

pub fn drop_question() {
    if store().asking.read_untracked().is_some() {
        store().asking.set(None);
    }
}

pub fn cancel() {
    drop_question();
    store().tell(ReportKind::Note, "Canceled, so nothing has changed".into(), vec![]);
}

pub fn set_aside() {
    let draft = store().sheet.read_untracked().as_ref().map(|sheet| sheet.trail.name());
    if let Some(waiting) = store().asking.write().as_mut() {
        waiting.is_set_aside = true;
        waiting.attempt.draft = waiting.attempt.draft.take().or(draft);
    }
    store().sheet.set(None);
}

pub fn take_up() {
    store().sheet.set(None);
    store().dismiss_report();
    store().asking.write().iter_mut().for_each(|waiting| waiting.is_set_aside = false);
}

/// Nothing else may change the campaign under a question, so that comes back up instead.
fn is_held_up() -> bool {
    let campaign = store().asking.read_untracked().as_ref().map(|it| it.attempt.campaign);
    if campaign == Some(store().saved_id()) {
        take_up();
        store().tell(ReportKind::Refused, "Answer or cancel this first.".into(), vec![]);
        return true;
    }
    false
}

fn deaths(world: &World, command: &dyn Command) -> Vec<Warning> {
    let mut warnings = Preview::of(world, command).warnings();
    warnings.retain(|warning| warning.severity == Severity::Death);
    warnings
}

/// Returns what came of it, unless it was refused or has to wait.
fn try_on(world: &World, mut attempt: Attempt) -> Option<(Applied, Attempt)> {
    let store = store();
    let is_unchecked = attempt.command.passes_time() && !attempt.is_forewarned;
    let deaths = if is_unchecked { deaths(world, &*attempt.command) } else { Vec::new() };
    attempt.is_forewarned = true;
    drop_question();
    let pause = if deaths.is_empty() {
        match engine::apply(world, &*attempt.command, &mut attempt.answers) {
            Ok(applied) => return Some((applied, attempt)),
            Err(Halt::Question(question)) => Pause::Question(question),
            Err(Halt::Refused(cause)) => {
                store.tell(ReportKind::Refused, cause, vec![]);
                return None;
            }
        }
    } else {
        Pause::Deaths(deaths)
    };
    if let Some(button) = attempt.pressed.take() {
        attempt.trail.push(&button, store.sheet_inputs);
    }
    store.dismiss_report();
    store.answer_inputs.set(Inputs::new());
    store.asking.set(Some(Waiting { pause, attempt, is_set_aside: false, is_answered: false }));
    None
}

fn commit(session: &mut Session, applied: Applied, attempt: Attempt) -> Handler {
    let (is_idle, title, (lines, rolls)) =
        (applied.changed_nothing, applied.entry.title.clone(), applied.outcomes_and_rolls());
    let kind = if is_idle { ReportKind::Note } else { ReportKind::Done };
    let report =
        Report { rolls, throws: applied.throws.clone(), ..Report::new(kind, title, lines) };
    if !is_idle {
        session.history.commit(applied);
        session.store();
    }
    act(move || {
        let (store, address) = (store(), address_bar::hash());
        let sheet = || store.sheet.read_untracked().as_ref().map(|sheet| sheet.trail.name());
        let draft = attempt.draft.clone().or_else(sheet);
        store.show(report.clone());
        (attempt.on_success)();
        if let Some(finished) = draft.filter(|draft| Some(draft) != sheet().as_ref()) {
            drafts::forget(&finished);
        }
        // Even a quiet command speaks up when it has done nothing.
        if is_idle {
            store.show(report.clone());
        }
        store.report_travels.set(address != address_bar::hash());
    })
}

fn advance(attempt: Attempt) {
    if trail::replaying().is_some() {
        return drop(try_on(&store().world_now(), attempt));
    }
    in_turn(Box::new(move |session| {
        if attempt.campaign.is_some_and(|id| id != session.campaign().id) {
            store().asking.set(None);
            store().tell(ReportKind::Refused, overlay::CAMPAIGN_GONE.into(), vec![]);
            return None;
        }
        let world = untrack(|| store().world_of(session.campaign().clone()));
        let (applied, attempt) = try_on(&world, attempt)?;
        Some(commit(session, applied, attempt))
    }));
}

/// Goes on with the command that is waiting.
pub fn answer(reply: &dyn Fn(&mut Answers)) {
    let store = store();
    let mut asking = store.asking.write_untracked();
    let Some(waiting) = asking.as_mut().filter(|waiting| !waiting.is_answered) else { return };
    waiting.is_answered = true;
    let mut attempt = waiting.attempt.clone();
    drop(asking);
    if let Some(button) = buttons::take_pressed() {
        attempt.trail.push(&button, store.answer_inputs);
    }
    reply(&mut attempt.answers);
    advance(attempt);
}

fn runner(command: Rc<dyn Command>, on_success: Handler) -> Handler {
    act(move || {
        if is_held_up() {
            return;
        }
        let mut trail = Trail::so_far();
        trail.seed = trail::replaying().unwrap_or_else(browser::random_seed);
        advance(Attempt {
            command: command.clone(),
            answers: Answers::new(trail.seed),
            is_forewarned: false,
            on_success: on_success.clone(),
            campaign: store().saved_id(),
            trail,
            pressed: buttons::take_pressed(),
            draft: None,
        });
    })
}

pub fn run_then(command: impl Command + 'static, on_success: Handler) -> Handler {
    runner(Rc::new(command), on_success)
}

/// Runs a command, and closes the sheet if it went through.
pub fn run(command: impl Command + 'static) -> Handler {
    run_then(command, closing())
}

pub fn run_and_stay(command: impl Command + 'static) -> Handler {
    run_then(command, staying())
}

/// For a change that the screen shows plainly enough by itself.
pub fn run_quietly(command: impl Command + 'static) -> Handler {
    run_then(command, quietly(staying()))
}

pub fn run_and_close_quietly(command: impl Command + 'static) -> Handler {
    run_then(command, leaving())
}

/// Does `action` with the report out of the way.
pub fn quietly(action: Handler) -> Handler {
    act(move || {
        store().dismiss_report();
        action();
    })
}

fn closing() -> Handler {
    act(|| store().close_sheet())
}

fn staying() -> Handler {
    act(|| ())
}

pub fn undo() {
    step_history(true);
}

pub fn redo() {
    step_history(false);
}

fn step_history(back: bool) {
    if is_held_up() {
        return;
    }
    in_turn(Box::new(move |session| {
        let (title, kind, verb) = match back {
            true => (session.history.undo()?, ReportKind::Undone, "Undid"),
            false => (session.history.redo()?, ReportKind::Done, "Redid"),
        };
        session.store();
        store().tell(kind, format!("{verb}: {title}"), vec![]);
        None
    }));
}
