//! The app's state, and the way from a tap to `apply` to storage.

use super::address::{self, Inputs};
use super::download::{self, SecondPart, later};
use super::overlay::SheetMaker;
use super::report::{Report, ReportKind};
use super::saving::in_turn;
use crate::browser::storage::BrowserStorage;
use crate::browser::{self, address_bar};
use houserules::campaign::Campaign;
use houserules::dice::Roll;
use houserules::exchange::import::Imported;
use houserules::exchange::session::Session;
use houserules::exchange::shelf::{Shelf, Unwritable};
use houserules::play::{self, Answers, Command, Halt, Question};
use leptos::prelude::*;
use macro_rules_attribute::apply;
use std::cell::OnceCell;
use std::rc::Rc;

pub type Handler = Rc<dyn Fn()>;

pub fn act(action: impl Fn() + 'static) -> Handler {
    Rc::new(action)
}

#[derive(Clone, Copy)]
pub struct Store {
    pub session: RwSignal<Session, LocalStorage>,
    pub route: RwSignal<String>,
    pub query: RwSignal<Inputs>,
    pub sheet: RwSignal<Option<SheetMaker>, LocalStorage>,
    pub sheet_inputs: RwSignal<Inputs>,
    pub asking: RwSignal<Option<(Question, Attempt)>, LocalStorage>,
    pub answer_inputs: RwSignal<Inputs>,
    pub report: RwSignal<Option<Report>, LocalStorage>,
    pub second_part: RwSignal<SecondPart>,
    pub update_ready: RwSignal<bool>,
    pub is_wide: RwSignal<bool>,
    /// The dice tray's rolls, newest first.
    pub tray: RwSignal<Vec<Roll>>,
    /// The table of standard monsters, once it has arrived.
    pub bestiary: RwSignal<Option<Rc<str>>, LocalStorage>,
    /// Files that have been read, and wait to be accepted.
    pub imports: RwSignal<Vec<Candidate>, LocalStorage>,
    pub is_awake: RwSignal<bool>,
    /// The browser has promised not to clear storage by itself.
    pub is_persistent: RwSignal<bool>,
}

/// Where an imported character came from, and what was made of it.
pub type Candidate = (String, Result<Imported, String>);

/// A command on its way, with the answers so far.
pub struct Attempt {
    command: Rc<dyn Command>,
    pub answers: Answers,
    on_success: Handler,
}

thread_local! {
    static STORE: OnceCell<Store> = const { OnceCell::new() };
}

pub fn store() -> Store {
    STORE.with(|store| *store.get().expect("the store is created first"))
}

pub fn create() {
    let storage = BrowserStorage::open();
    let blocked = storage.is_blocked();
    let mut session = Session::new(Shelf(Box::new(storage)), browser::random_seed());
    session.unsaved = blocked.then_some(Unwritable::Blocked);
    let (route, query) = address::read(&address_bar::hash());
    let created = Store {
        session: RwSignal::new_local(session),
        route: RwSignal::new(route),
        query: RwSignal::new(query),
        sheet: RwSignal::new_local(None),
        sheet_inputs: RwSignal::default(),
        asking: RwSignal::new_local(None),
        answer_inputs: RwSignal::default(),
        report: RwSignal::new_local(None),
        second_part: RwSignal::new(SecondPart::Coming),
        update_ready: RwSignal::new(false),
        is_wide: RwSignal::new(browser::is_wide()),
        tray: RwSignal::default(),
        bestiary: RwSignal::new_local(None),
        imports: RwSignal::new_local(Vec::new()),
        is_awake: RwSignal::new(false),
        is_persistent: RwSignal::new(false),
    };
    STORE.with(|store| _ = store.set(created));
}

impl Store {
    pub fn campaign(self) -> Rc<Campaign> {
        self.session.read().campaign().clone()
    }

    /// For event handlers, which must not subscribe to anything.
    pub fn campaign_now(self) -> Rc<Campaign> {
        self.session.read_untracked().campaign().clone()
    }

    pub fn close_sheet(self) {
        self.asking.set(None);
        self.sheet.set(None);
    }
}

pub fn follow_address() {
    let store = store();
    let (route, query) = address::read(&address_bar::hash());
    download::forget_waiting_tap();
    store.close_sheet();
    store.report.set(None);
    store.query.set(query);
    store.route.set(route);
}

pub fn load_bestiary() {
    browser::site::fetch("monsters.tsv", |table| store().bestiary.set(table.map(Rc::from)));
}

pub fn follow_width() {
    store().is_wide.set(browser::is_wide());
}

pub fn go(hash: String) -> Handler {
    act(move || {
        store().close_sheet();
        address_bar::visit(&hash);
    })
}

fn attempt(mut attempt: Attempt) {
    in_turn(Box::new(move |session| {
        let store = store();
        let outcome = play::apply(session.campaign(), &*attempt.command, &mut attempt.answers);
        if store.asking.read_untracked().is_some() {
            store.asking.set(None);
        }
        match outcome {
            Ok(applied) => {
                let (title, (lines, rolls)) =
                    (applied.entry.title.clone(), applied.outcomes_and_rolls());
                store.show(Report { kind: ReportKind::Done, title, lines, rolls, undo: None });
                session.history.commit(applied);
                session.store();
                return Some(attempt.on_success);
            }
            Err(Halt::Refused(cause)) => store.tell(ReportKind::Refused, cause, vec![]),
            Err(Halt::Question(question)) => {
                store.report.set(None);
                store.answer_inputs.set(Inputs::new());
                store.asking.set(Some((question, attempt)));
            }
        }
        None
    }));
}

/// Goes on with the command that is waiting for an answer.
pub fn answer(reply: &dyn Fn(&mut Answers, Question)) {
    let store = store();
    let mut asking = store.asking.write_untracked();
    if let Some((question, waiting)) =
        asking.as_mut().filter(|(_, waiting)| !waiting.answers.is_ahead())
    {
        reply(&mut waiting.answers, question.clone());
        let (command, on_success) = (waiting.command.clone(), waiting.on_success.clone());
        attempt(Attempt { command, on_success, answers: waiting.answers.clone() });
    }
}

fn runner(command: Rc<dyn Command>, on_success: Handler) -> Handler {
    act(move || {
        let answers = Answers::new(browser::random_seed());
        attempt(Attempt { command: command.clone(), answers, on_success: on_success.clone() });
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
    run_then(command, dismissing())
}

pub fn run_and_close_quietly(command: impl Command + 'static) -> Handler {
    run_then(command, leaving())
}

/// Closes the sheet, and the report with it.
pub fn leaving() -> Handler {
    act(|| {
        store().close_sheet();
        store().dismiss_report();
    })
}

fn dismissing() -> Handler {
    act(|| store().dismiss_report())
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

#[apply(later!)]
fn step_history(back: bool) {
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
