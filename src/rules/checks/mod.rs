//! d20 tests, alone and strung together.

pub mod challenge;
pub mod challenge_odds;
pub mod d20;
pub mod difficulty;
pub mod free_roll;
