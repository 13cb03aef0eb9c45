//! A character's spells, rites and attunements.

pub mod overview;
pub mod rites;
