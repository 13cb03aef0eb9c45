//! What the game comes with, read from `data/`.

pub mod bestiary;
pub mod catalog;
