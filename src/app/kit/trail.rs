//! The taps that led to the open sheet or question. Neither can be stored, since they are made of
//! code, so after a reload the taps are made again, with the same dice and without saving anything.

use super::address::{self, Inputs};
use super::report::ReportKind;
use super::store::{self, store};
use super::{areas, attempts};
use crate::browser::{address_bar, buttons, tab_memory};
use houserules::game::Id;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::time::Duration;
use web_sys::HtmlElement;

const KEY: &str = "houserules:trail";
/// The parts of an address that say what its screen is about.
const SUBJECTS: [&str; 5] = ["id", "who", "number", "rule", "key"];
/// A button may be waiting for a file, such as the table of monsters.
const LOOKS_FOR_A_BUTTON: u32 = 40;

thread_local! {
    /// The seed of the trail that is being followed.
    static REPLAYING: Cell<Option<u64>> = const { Cell::new(None) };
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trail {
    address: String,
    /// Each button, with what the dialog held when it was pressed.
    taps: Vec<(buttons::Description, Inputs)>,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    trail: Trail,
    inputs: Inputs,
    campaign: Option<Id>,
    revision: i64,
    /// For a question: whether it has been set aside.
    question: Option<bool>,
}

/// Where the open dialog has its inputs.
fn inputs() -> RwSignal<Inputs> {
    if untrack(attempts::is_asking) { store().answer_inputs } else { store().sheet_inputs }
}

impl Trail {
    /// That of the open sheet, or else a new one from this screen.
    pub fn so_far() -> Self {
        let of_sheet = store().sheet.read_untracked().as_ref().map(|sheet| sheet.trail.clone());
        of_sheet.unwrap_or_else(|| Self { address: address_bar::hash(), ..Self::default() })
    }

    pub fn push(&mut self, button: &HtmlElement, inputs: RwSignal<Inputs>) {
        self.taps.push((buttons::describe(button), inputs.get_untracked()));
    }

    pub fn pop(&mut self) {
        self.taps.pop();
    }

    /// The same whenever the same sheet is opened about the same thing.
    pub fn name(&self) -> String {
        let (route, mut query) = address::read(&self.address);
        query.retain(|key, _| SUBJECTS.contains(&key.as_str()));
        let mut name = address::write(if route.is_empty() { "party" } else { &route }, &query);
        name.extend(self.taps.iter().map(|((words, earlier), _)| format!(" {words} {earlier}")));
        name
    }
}

/// The seed to roll with, while a trail is being followed.
pub fn replaying() -> Option<u64> {
    REPLAYING.get()
}

fn keep() {
    let store = store();
    let (asking, sheet) = (store.asking.read(), store.sheet.read());
    let trail = asking.as_ref().map(|it| it.trail()).or(sheet.as_ref().map(|it| &it.trail));
    let session = store.session.read_untracked();
    let kept = trail.map(|trail| Kept {
        trail: trail.clone(),
        inputs: if asking.is_some() { store.answer_inputs } else { store.sheet_inputs }.get(),
        campaign: store.saved_id(),
        revision: session.revision,
        question: asking.as_ref().map(|it| it.is_set_aside),
    });
    tab_memory::remember(KEY, &kept);
}

fn show(hash: &str) {
    if hash != address_bar::hash() {
        address_bar::amend(hash);
        store::follow_address();
    }
}

/// Reopens what was open before a reload, and from then on keeps the trail.
pub fn resume() {
    let (revision, here) = (store().session.read_untracked().revision, address_bar::hash());
    let Some(kept) = tab_memory::recall::<Kept>(KEY) else { return finish(None, false) };
    let still_holds = match kept.question {
        Some(_) => kept.revision == revision,
        None => kept.trail.address == here,
    };
    if !still_holds || kept.campaign != store().saved_id() {
        return finish(Some((kept, here)), false);
    }
    REPLAYING.set(Some(kept.trail.seed));
    show(&kept.trail.address);
    follow(kept, here, 0, 0);
}

/// Makes one tap, then lets the page be patched before the next.
fn follow(kept: Kept, here: String, step: usize, looks: u32) {
    let Some((button, typed)) = kept.trail.taps.get(step).cloned() else {
        return finish(Some((kept, here)), true);
    };
    inputs().set(typed);
    let press = move || match buttons::find(&button) {
        Some(button) => {
            button.click();
            follow(kept, here, step + 1, 0)
        }
        None if areas::are_coming() => follow(kept, here, step, 1),
        None if looks < LOOKS_FOR_A_BUTTON => follow(kept, here, step, looks + 1),
        None => finish(Some((kept, here)), false),
    };
    set_timeout(press, Duration::from_millis(looks.into()));
}

fn finish(followed: Option<(Kept, String)>, has_arrived: bool) {
    REPLAYING.set(None);
    if let Some((kept, here)) = followed {
        if has_arrived && kept.question.is_some() == untrack(attempts::is_asking) {
            inputs().set(kept.inputs);
        } else if kept.question.is_some() {
            store().asking.set(None);
            let cause = "The campaign has changed, so the question that was waiting is canceled.";
            store().tell(ReportKind::Refused, cause.into(), vec![]);
        }
        if kept.question == Some(true) {
            attempts::set_aside();
            show(&here);
        }
    }
    Effect::new(keep);
}
