//! Days in town.

pub mod activity;
pub mod days;
mod town;
