//! A rulebook on its own, as a file or on this device's library.

use super::save::{self, Unopenable};
use crate::exchange::kit::*;
use crate::game::language::OwnRule;

pub const KIND: &str = "houserules-rulebook";

pub fn write(book: &Rulebook) -> String {
    format!(
        "{{\"app\":\"{KIND}\",\"version\":{},\"rulebook\":{}}}",
        save::VERSION,
        tree::write(book)
    )
}

pub fn read(text: &str) -> Result<Rulebook, Unopenable> {
    let book: Rulebook =
        tree::read(&save::parse(text, KIND)?["rulebook"]).map_err(|error| save::damaged(&error))?;
    crate::rules::valid_rulebook(&book).map_err(Unopenable::Damaged)?;
    Ok(book)
}

/// Rules to start from, in the form that the editor saves.
pub fn templates() -> Vec<OwnRule> {
    let json = serde_json::from_str(include_str!("../../data/templates.json")).unwrap_or_default();
    tree::read(&json).unwrap_or_default()
}
