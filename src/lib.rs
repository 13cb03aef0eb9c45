//! The Houserules engine: dice, campaign data, rules and the save format, with no browser in it.
//!
//! **This library is the app's inside, not an offered API.** Its items are public only so that the
//! app and the tests can reach them, and any of them may change in any release.

pub mod campaign;
pub mod dice;
pub mod exchange;
pub mod keyed;
pub mod play;
pub mod rulebook;
pub mod rules;
pub mod search;
pub mod typed;
pub mod words;
