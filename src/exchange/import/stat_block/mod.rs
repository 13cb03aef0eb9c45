//! A monster from a pasted stat block, or from Improved Initiative's JSON.

use crate::content::bestiary::StatBlock;

pub const MOST_BYTES: usize = 2 << 20;

pub struct Reading {
    pub block: StatBlock,
    /// A sentence for each part that was left out, guessed, or kept as text only.
    pub doubts: Vec<String>,
}

/// A refusal follows the word "That", as in "has no Armor Class".
pub fn read(_text: &str) -> Result<Vec<Reading>, String> {
    Err("cannot be read".into())
}
