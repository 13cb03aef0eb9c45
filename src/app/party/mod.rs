//! Making characters, and looking after them between fights.

pub mod character;
pub mod clock;
pub mod gods;
mod growth;
pub mod overview;
pub mod profile;
mod quick_entry;
pub mod removed;
mod renown;
pub mod rest;
pub mod story;
mod story_sheets;
pub mod welcome;
pub mod wellbeing;
