//! What the game comes with, read from `data/`.

pub mod activities;
pub mod bestiary;
pub mod catalog;
