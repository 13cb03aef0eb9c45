//! Shares a forecast's runs out among workers, and gathers what they find.

use crate::app::kit::{areas, store};
use crate::browser::workers::{self, Message, Worker};
use houserules::campaign::journal::Entry;
use houserules::content::{File, shared};
use houserules::forecast::tuning::{Goal, Suggestion};
use houserules::forecast::{self, Job, Totals};
use houserules::game::include;
use houserules::rulebook::{Edition, Rulebook};
use houserules::text::tree;
use leptos::prelude::{ArcTrigger, GetUntracked, Notify, Track, set_timeout};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

const MOST_WORKERS: usize = 4;
/// Batches start small, so that the first numbers come soon.
const BATCH: (i32, i32) = (10, 125);
/// A plan that is still being typed starts no workers.
const TYPING_PAUSE: Duration = Duration::from_millis(300);
/// After this long with no pulse or answer, a worker that the forecast is waiting for has died.
const MOST_SILENT_SECONDS: u32 = 10;
const STOPPED: &str = "The forecast stopped before it was done, perhaps for lack of memory. Your \
                       campaign is unchanged.";

/// The content that its fights are played with. Shapes and summons are found among the monsters.
pub fn files(plan: &forecast::Plan) -> Vec<File> {
    let mut all = Vec::new();
    editions(plan).into_iter().flat_map(File::of).for_each(|it| _ = include(&mut all, it, true));
    all
}

#[derive(Clone, PartialEq)]
pub enum State {
    Running,
    /// Its numbers are final, and changes are being tried.
    Tuning,
    Finished,
    Canceled,
    Failed(String),
}

#[derive(Clone)]
pub struct Progress {
    pub state: State,
    pub totals: Totals,
    /// For each rulebook, a typical run and then the worst.
    pub journals: Vec<Rc<[Entry]>>,
    pub suggestion: Option<Suggestion>,
}

struct Session {
    plan: Rc<forecast::Plan>,
    goal: Option<Goal>,
    progress: Progress,
    workers: Vec<Worker>,
    /// The first run that no worker has been given.
    next: i32,
    silent_seconds: u32,
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

fn editions(plan: &forecast::Plan) -> Vec<Edition> {
    [&plan.campaign.rulebook].into_iter().chain(&plan.rival).map(Rulebook::edition).collect()
}

/// How this plan's forecast stands. One that is new is begun, in place of any other.
pub fn follow(plan: forecast::Plan, goal: Option<Goal>) -> Progress {
    CHANGED.with(Track::track);
    SESSION.with_borrow_mut(|session| {
        let pause = if session.is_some() { TYPING_PAUSE } else { Duration::ZERO };
        session.take_if(|it| *it.plan != plan || it.goal != goal);
        let begin = || {
            let (plan, (totals, journals)) = (Rc::new(plan), Default::default());
            let started = plan.clone();
            set_timeout(move || wasm_bindgen_futures::spawn_local(start(started)), pause);
            Session {
                plan,
                goal,
                progress: Progress { state: State::Running, totals, journals, suggestion: None },
                workers: Vec::new(),
                next: 0,
                silent_seconds: 0,
            }
        };
        session.get_or_insert_with(begin).progress.clone()
    })
}

/// One of `Progress::journals`, once they are there.
pub fn journal(index: usize) -> Option<Rc<[Entry]>> {
    CHANGED.with(Track::track);
    SESSION.with_borrow(|session| session.as_ref()?.progress.journals.get(index).cloned())
}

/// The next `follow` begins afresh.
pub fn forget() {
    SESSION.take();
}

pub fn run_again() {
    forget();
    CHANGED.with(Notify::notify);
}

pub fn cancel() {
    SESSION.with_borrow_mut(|session| session.iter_mut().for_each(|it| it.end(State::Canceled)));
    CHANGED.with(Notify::notify);
}

/// Unless the forecast has been replaced or stopped since, or its screen has been left.
fn go_on(plan: &Rc<forecast::Plan>, work: impl FnOnce(&mut Session) -> Result<(), String>) {
    SESSION.with_borrow_mut(|session| {
        session.take_if(|_| store().route.get_untracked() != "forecast");
        let ours = session.as_mut().filter(|it| {
            Rc::ptr_eq(&it.plan, plan)
                && matches!(it.progress.state, State::Running | State::Tuning)
        });
        if let Some(session) = ours {
            work(session).unwrap_or_else(|cause| session.end(State::Failed(cause)));
        }
    });
    CHANGED.with(Notify::notify);
}

async fn start(plan: Rc<forecast::Plan>) {
    let program = workers::program().await;
    go_on(&plan, |session| {
        let (program, text) = (program.ok_or(areas::FAILURE)?, tree::write(&*plan));
        for index in 0..workers::cores().min(1 + plan.runs as usize / 100).clamp(1, MOST_WORKERS) {
            let ours = plan.clone();
            let worker = Worker::start(&program, move |message| {
                go_on(&ours, |session| {
                    session.silent_seconds = 0;
                    match message {
                        Message::Answer(answer) => session.hear(index, &answer),
                        Message::Pulse => Ok(()),
                        Message::Refusal(cause) => Err(cause),
                        Message::Crash => Err(STOPPED.into()),
                    }
                })
            });
            let worker = worker.ok_or("This browser cannot run a forecast.")?;
            for file in files(&plan) {
                worker.tell(&file.name(), shared().text(file).unwrap_or_default());
            }
            worker.tell("plan", &text);
            session.workers.push(worker);
            session.assign(index);
        }
        watch(plan.clone());
        Ok(())
    });
}

/// It counts ticks, since the clock runs on while a phone has the page and its workers asleep.
fn watch(plan: Rc<forecast::Plan>) {
    let tick = move || {
        go_on(&plan, |session| {
            session.silent_seconds += 1;
            if session.silent_seconds > MOST_SILENT_SECONDS {
                return Err(STOPPED.into());
            }
            watch(plan.clone());
            Ok(())
        })
    };
    set_timeout(tick, Duration::from_secs(1));
}

fn read<T: serde::de::DeserializeOwned>(answer: &str) -> Result<T, String> {
    serde_json::from_str(answer)
        .and_then(|json| tree::read(&json))
        .map_err(|error| tree::cause(&error))
}

impl Session {
    fn end(&mut self, state: State) {
        (self.progress.state, self.workers) = (state, Vec::new());
    }

    fn assign(&mut self, worker: usize) {
        // The last batches are small too, so that no worker is left waiting for another.
        let (from, left) = (self.next, self.plan.runs - self.next);
        self.next += (from.min(left / 4).clamp(BATCH.0, BATCH.1)).min(left);
        if left > 0 {
            self.workers[worker].tell("job", &tree::write(&Job::Play((from, self.next))));
        }
    }

    fn hear(&mut self, worker: usize, answer: &str) -> Result<(), String> {
        if self.progress.state == State::Tuning {
            self.progress.suggestion = read(answer)?;
            self.end(State::Finished);
            return Ok(());
        }
        let (totals, runs) = (&mut self.progress.totals, self.plan.runs.into());
        if totals.runs() == runs {
            self.progress.journals =
                read::<Vec<Vec<Entry>>>(answer)?.into_iter().map(Rc::from).collect();
            match self.goal {
                Some(goal) => {
                    self.progress.state = State::Tuning;
                    self.workers[worker].tell("job", &tree::write(&Job::Tune(goal)))
                }
                None => self.end(State::Finished),
            }
            return Ok(());
        }
        totals.add(read(answer)?);
        if totals.runs() < runs {
            self.assign(worker);
            return Ok(());
        }
        let telling = totals
            .books
            .iter()
            .enumerate()
            .flat_map(|(book, it)| [(book, it.typical()), (book, it.worst())]);
        self.workers[worker].tell("job", &tree::write(&Job::Tell(telling.collect())));
        Ok(())
    }
}
