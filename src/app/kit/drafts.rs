//! What was typed into a sheet that was left unfinished. It comes back when that is opened again,
//! in plain sight, and without whatever the campaign has overtaken.

use super::address::Inputs;
use super::page::{Field, TRIED};
use super::sheet::Sheet;
use super::sheet_address::SheetAddress;
use crate::browser::{memory::Memory, sections};
use std::cell::RefCell;

const KEY: &str = "houserules:drafts";
/// The oldest goes first.
const MOST: usize = 30;

// Beside its inputs, a draft has notes on the sheet as it last stood, under keys that no field has.
const NOTE: char = '#';
const TITLE: &str = "#title";
/// The sheet keeps no draft, so this one is only for a reload.
const PASSING: &str = "#passing";
/// Followed by a field's key.
const DEFAULT: &str = "#default ";
/// Followed by the summary of a section that was open while something was typed.
const UNFOLDED: &str = "#unfolded ";

thread_local! {
    static DRAFTS: RefCell<Vec<(String, Inputs)>> =
        RefCell::new(Memory::Tab.recall(KEY).unwrap_or_default());
}

#[derive(Default)]
pub struct Draft(Inputs);

impl Draft {
    /// It is empty if there is none.
    pub fn find(SheetAddress(name): &SheetAddress) -> Self {
        DRAFTS
            .with_borrow(|all| all.iter().find(|it| it.0 == *name).map(|it| Self(it.1.clone())))
            .unwrap_or_default()
    }

    pub fn inputs(&self) -> Inputs {
        let mut inputs = self.0.clone();
        inputs.retain(|key, _| !key.starts_with(NOTE));
        inputs
    }

    pub fn is_passing(&self) -> bool {
        self.0.contains_key(PASSING)
    }

    pub fn unfolded(&self) -> Vec<String> {
        self.0.keys().filter_map(|key| Some(key.strip_prefix(UNFOLDED)?.into())).collect()
    }

    /// Whether what was typed into `field` was meant for something that is no longer so. The sheet
    /// may be about another thing now, and a row of a list may have another in its place.
    pub fn is_stale(&self, field: &Field, title: &str, fields: &[Field]) -> bool {
        let has_changed = |it: &Field| {
            self.0.get(&format!("{DEFAULT}{}", it.key)).is_some_and(|was| *was != it.default)
        };
        let row = row_of(&field.key);
        self.0.get(TITLE).is_some_and(|was| *was != without_numbers(title))
            || has_changed(field)
            || row.is_some() && fields.iter().any(|it| row_of(&it.key) == row && has_changed(it))
    }
}

/// A title may show HP or coins, which do not make it another sheet.
fn without_numbers(title: &str) -> String {
    title.replace(|it: char| !it.is_alphabetic(), "")
}

/// "bonus-2" of "bonus-2-amount".
fn row_of(key: &str) -> Option<&str> {
    let (row, _) = key.rsplit_once('-')?;
    row.rsplit_once('-').is_some_and(|(_, index)| index.parse::<u16>().is_ok()).then_some(row)
}

/// Call it each time that the sheet is drawn.
pub fn keep(address: &SheetAddress, mut inputs: Inputs, sheet: &Sheet, fields: &[Field]) {
    inputs.remove(TRIED);
    if inputs.is_empty() {
        return forget(address);
    }
    let before = Draft::find(address);
    let mut unfolded = before.unfolded();
    if inputs != before.inputs() {
        unfolded.append(&mut sections::unfolded());
    }
    for summary in unfolded {
        inputs.insert(format!("{UNFOLDED}{summary}"), String::new());
    }
    for Field { key, default, .. } in fields {
        inputs.insert(format!("{DEFAULT}{key}"), default.clone());
    }
    inputs.insert(TITLE.into(), without_numbers(&sheet.title));
    if sheet.has_no_draft || sheet.actions.is_empty() {
        inputs.insert(PASSING.into(), String::new());
    }
    replace(address, inputs);
}

pub fn forget(address: &SheetAddress) {
    replace(address, Inputs::new());
}

fn replace(address: &SheetAddress, draft: Inputs) {
    if Draft::find(address).0 == draft {
        return;
    }
    DRAFTS.with_borrow_mut(|drafts| {
        drafts.retain(|(other, its)| *other != address.0 && !its.contains_key(PASSING));
        drafts.extend((!draft.is_empty()).then(|| (address.0.clone(), draft)));
        drafts.drain(..drafts.len().saturating_sub(MOST));
        Memory::Tab.remember(KEY, drafts);
    });
}
