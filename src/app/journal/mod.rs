//! Reading what happened, and writing notes.

pub mod entries;
pub mod last_time;
pub mod notes;
