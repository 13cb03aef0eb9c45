//! What was typed into a sheet that was left unfinished. It comes back when that is opened again.

use super::address::Inputs;
use crate::browser::tab_memory;
use std::cell::RefCell;

const KEY: &str = "houserules:drafts";
/// The oldest goes first.
const MOST: usize = 30;

thread_local! {
    static DRAFTS: RefCell<Vec<(String, Inputs)>> =
        RefCell::new(tab_memory::recall(KEY).unwrap_or_default());
}

pub fn find(name: &str) -> Option<Inputs> {
    DRAFTS.with_borrow(|drafts| drafts.iter().find(|it| it.0 == name).map(|it| it.1.clone()))
}

pub fn keep(name: &str, inputs: Inputs) {
    if find(name).unwrap_or_default() == inputs {
        return;
    }
    DRAFTS.with_borrow_mut(|drafts| {
        drafts.retain(|(other, _)| other != name);
        drafts.extend((!inputs.is_empty()).then(|| (name.into(), inputs)));
        drafts.drain(..drafts.len().saturating_sub(MOST));
        tab_memory::remember(KEY, drafts);
    });
}

pub fn forget(name: &str) {
    keep(name, Inputs::new());
}
