//! The policy of saving, in a browser whose stores fail on request.

mod browser;
mod mirror;
mod room;
mod tab;
mod turns;
