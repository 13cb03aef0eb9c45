//! Reading what people type, and writing what they read.

pub mod keyed;
pub mod search;
pub mod tree;
pub mod typed;
pub mod words;
