//! d20 tests, alone and strung together.

pub mod basics;
pub mod called;
pub mod challenge;
pub mod challenge_odds;
pub mod difficulty;
pub mod free_roll;
pub mod three_strikes;
