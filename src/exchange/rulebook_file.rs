//! A rulebook on its own, as a file or on this device's library.

use super::save::{self, Unopenable};
use crate::rulebook::Rulebook;
use crate::text::tree;

pub const KIND: &str = "houserules-rulebook";

pub fn write(book: &Rulebook) -> String {
    format!(
        "{{\"app\":\"{KIND}\",\"version\":{},\"rulebook\":{}}}",
        save::VERSION,
        tree::write(book)
    )
}

pub fn read(text: &str) -> Result<Rulebook, Unopenable> {
    let mut book: Rulebook =
        tree::read(&save::parse(text, KIND)?["rulebook"]).map_err(|error| save::damaged(&error))?;
    crate::rules::language::checking::set_aside_flawed(&mut book);
    crate::rules::valid_rulebook(&book).map_err(Unopenable::Damaged)?;
    Ok(book)
}
