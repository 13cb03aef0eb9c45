//! Reading what happened, and writing notes.

pub mod entries;
pub mod notes;
