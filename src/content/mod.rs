//! What the game comes with, read from `data/`. `docs/content.md` says how it is written.

pub mod activities;
pub mod bestiary;
pub mod budget;
pub mod catalog;
pub mod classes;
pub mod disguises;
mod library;
mod magic_items;
pub mod slots;

pub use library::{Content, Feature, File, Form, MagicItem, lines, shared};
