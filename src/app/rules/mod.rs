//! Looking rules up, and choosing which of them the table plays by.

pub mod gallery;
pub mod handout;
pub mod numbers;
pub mod reference;
pub mod rulebook;
pub mod rulebooks;
pub mod search;
