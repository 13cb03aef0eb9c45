//! Days in town.

pub mod activity;
pub mod days;
pub mod town;
