//! Looking rules up, and choosing which of them the table plays by.

mod figures;
pub mod gallery;
pub mod handout;
pub mod reference;
pub mod rulebook;
mod rulebooks;
mod search;
