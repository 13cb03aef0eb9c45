//! The rule language: what a table's own rules, its roll tables, spells and boons are written in.
//! It is all data. `rules::language` runs it and puts it into words.

mod actions;
pub mod formula;
mod ongoing;
mod tables;
pub mod validity;

pub use actions::{Action, ActionKind, Activity, Duration, Outcome, Save, Trigger, TurnEdge, When};
pub use formula::Figures;
pub use ongoing::{Modifier, ModifierKind, Ongoing, OwnRule, Reset, Tracker};
pub use tables::{RollTable, Row, span};
