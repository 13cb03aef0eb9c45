//! The way from a tap to `apply` to storage, with a pause for each question.

use super::address::Inputs;
use super::afterward::Then;
use super::content;
use super::report::{Report, ReportKind};
use super::saving::{self, in_turn};
use super::sheet_address::SheetAddress;
use super::store::store;
use super::{areas, drafts, kept_question, open_sheet};
use crate::app::widgets::{Handler, act};
use crate::browser;
use houserules::engine::{
    self, Answers, Applied, Command, Halt, Preview, Question, Severity, Warning, World,
};
use houserules::exchange::session::Session;
use houserules::game::CampaignId;
use leptos::prelude::set_timeout;
use leptos::prelude::*;
use std::rc::Rc;
use std::time::Duration;

const INCOMPLETE: &str =
    "Some of the party's features have not loaded, so nothing can be changed yet.";

/// A command on its way, with the answers so far.
#[derive(Clone)]
pub struct Attempt {
    pub command: Rc<dyn Command>,
    pub answers: Answers,
    /// The DM has heard who could die of it, if anyone.
    pub is_forewarned: bool,
    pub afterward: Vec<Then>,
    pub campaign: Option<CampaignId>,
    /// The one that it came from.
    pub sheet: Option<SheetAddress>,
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
    pub is_answered: bool,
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
    store().asking.write().iter_mut().for_each(|waiting| waiting.is_set_aside = true);
    open_sheet::put_away();
}

pub fn take_up() {
    open_sheet::put_away();
    store().dismiss_report();
    store().asking.write().iter_mut().for_each(|waiting| waiting.is_set_aside = false);
}

/// Nothing else may change the campaign under a question, so that comes back up instead.
fn is_held_up() -> bool {
    if kept_question::is_coming_back() {
        store().tell(ReportKind::Note, areas::STILL_LOADING.into(), vec![]);
        return true;
    }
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
            Err(Halt::Question(question)) => Pause::Question(*question),
            Err(Halt::Refused(cause)) => {
                store.tell(ReportKind::Refused, cause, vec![]);
                return None;
            }
        }
    } else {
        Pause::Deaths(deaths)
    };
    store.dismiss_report();
    store.answer_inputs.set(Inputs::new());
    store.asking.set(Some(Waiting { pause, attempt, is_set_aside: false, is_answered: false }));
    None
}

/// Saves it as a step of undo, and gives its report.
pub fn record(session: &mut Session, applied: Applied) -> Report {
    let (title, (lines, rolls)) = (applied.entry.title.clone(), applied.outcomes_and_rolls());
    let kind = if applied.changed_nothing { ReportKind::Note } else { ReportKind::Done };
    let report =
        Report { rolls, throws: applied.throws.clone(), ..Report::new(kind, title, lines) };
    if !applied.changed_nothing {
        session.history.commit(applied);
        session.played_at = browser::device::minutes_since_1970();
        saving::store_after_the_frame(session);
    }
    report
}

fn commit(session: &mut Session, applied: Applied, attempt: Attempt) -> Handler {
    let (is_idle, report) = (applied.changed_nothing, record(session, applied));
    act(move || {
        store().show(report.clone());
        attempt.afterward.iter().for_each(Then::happen);
        if attempt.sheet != open_sheet::address() {
            attempt.sheet.iter().for_each(drafts::forget);
        }
        // Even a quiet command speaks up when it has done nothing.
        if is_idle {
            store().show(report.clone());
        }
    })
}

fn advance(attempt: Attempt) {
    // Without it, a command would be worked out with some of their features left out.
    match untrack(content::missing) {
        Some((_, false)) => {
            return set_timeout(move || advance(attempt), Duration::from_millis(50));
        }
        Some((_, true)) => return store().tell(ReportKind::Refused, INCOMPLETE.into(), vec![]),
        None => {}
    }
    in_turn(Box::new(move |session| {
        if attempt.campaign.is_some_and(|id| id != session.campaign().id) {
            store().asking.set(None);
            store().tell(ReportKind::Refused, open_sheet::CAMPAIGN_GONE.into(), vec![]);
            return None;
        }
        let world = untrack(|| store().world_of(session.campaign().clone()));
        let (applied, attempt) = try_on(&world, attempt)?;
        Some(commit(session, applied, attempt))
    }));
}

/// Comes to the question again, after a reload. Whatever comes of it, nothing is saved.
pub fn ask_again(attempt: Attempt) -> Option<()> {
    try_on(&store().world_now(), attempt);
    is_asking().then_some(())
}

/// Goes on with the command that is waiting.
pub fn answer(reply: &dyn Fn(&mut Answers)) {
    let store = store();
    let mut asking = store.asking.write_untracked();
    let Some(waiting) = asking.as_mut().filter(|waiting| !waiting.is_answered) else { return };
    waiting.is_answered = true;
    let mut attempt = waiting.attempt.clone();
    drop(asking);
    reply(&mut attempt.answers);
    advance(attempt);
}

fn runner(command: Rc<dyn Command>, afterward: Vec<Then>) -> Handler {
    act(move || {
        if is_held_up() {
            return;
        }
        let mut answers = Answers::new(browser::random_seed());
        answers.seated = untrack(areas::live_hooks).map(|it| (it.seated)()).unwrap_or_default();
        // Days on the road would ask for dozens of saves.
        answers.seated.retain(|_| !command.passes_time());
        advance(Attempt {
            command: command.clone(),
            answers,
            is_forewarned: false,
            afterward: afterward.clone(),
            campaign: store().saved_id(),
            sheet: open_sheet::address(),
        });
    })
}

pub fn run_then(command: impl Command + 'static, afterward: Vec<Then>) -> Handler {
    runner(Rc::new(command), afterward)
}

/// Runs a command, and closes the sheet if it went through.
pub fn run(command: impl Command + 'static) -> Handler {
    run_then(command, vec![Then::CloseSheet])
}

pub fn run_and_stay(command: impl Command + 'static) -> Handler {
    run_then(command, Vec::new())
}

/// For a change that the screen shows plainly enough by itself.
pub fn run_quietly(command: impl Command + 'static) -> Handler {
    run_then(command, vec![Then::HideReport])
}

pub fn run_and_close_quietly(command: impl Command + 'static) -> Handler {
    run_then(command, vec![Then::CloseSheet, Then::HideReport])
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
