//! The editors of the table's own rules and of roll tables.

pub mod actions;
pub mod parts;
pub mod provisos;
pub mod rule;
pub mod table;
pub mod trigger;
