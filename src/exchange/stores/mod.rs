//! The policy of saving: how a write reaches localStorage, its mirror and the other tabs, and what
//! is done when any of them fails. All that it asks of a browser is in `host`.

pub mod host;
mod local;
mod mirror;
mod trouble;
mod turns;

pub use local::{Event, Local};
pub use mirror::{Mirror, Watcher};
pub use trouble::{Refusal, Trouble};
pub use turns::Turns;
