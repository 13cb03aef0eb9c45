//! Writing the table's own rules, roll tables, spells, features and monsters' actions.

pub mod actions;
pub mod activity_editor;
mod beings;
pub mod features;
mod multiattack;
pub mod own_rule;
pub mod part;
pub mod parts;
pub mod provisos;
pub mod rule;
pub mod table;
pub mod trigger;
