//! Writing the table's own rules, roll tables, spells and monsters' actions.

pub mod actions;
pub mod activity_editor;
pub mod own_rule;
mod parts;
pub mod provisos;
pub mod rule;
mod table;
mod trigger;
