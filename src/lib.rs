//! The Houserules engine: dice, campaign data, rules and the save format, with no browser in it.
//!
//! **This library is the app's inside, not an offered API.** Its items are public only so that the
//! app and the tests can reach them, and any of them may change in any release.

pub mod campaign;
pub mod content;
pub mod dice;
pub mod engine;
pub mod exchange;
pub mod forecast;
pub mod game;
pub mod live;
pub mod rulebook;
pub mod rules;
pub mod text;
pub mod view;
