//! What the game comes with, read from `data/`. `docs/content.md` says how it is written.

pub mod activities;
pub mod bestiary;
pub mod budget;
pub mod catalog;
pub mod choices;
pub mod classes;
pub mod compendium;
pub mod disguises;
pub mod features;
mod library;
mod magic_items;
pub mod slots;

pub use crate::campaign::magic_item::{Form, MagicItem};
pub use features::Feature;
pub use library::{Content, File, lines, shared};
