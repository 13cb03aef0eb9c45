//! Preparing an adventure, and playing through it.

pub mod overview;
pub mod part_editor;
mod piece;
