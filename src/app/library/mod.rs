//! The device's library of imported monsters, spells and items.

pub mod changes;
pub mod entries;
pub mod screen;
