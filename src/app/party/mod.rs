//! Making characters, and looking after them between fights.

pub mod character;
pub mod choices;
pub mod clock;
pub mod gods;
pub mod growth;
pub mod level_up;
pub mod overview;
pub mod own_sheets;
mod portrait;
pub mod profile;
pub mod quick_entry;
pub mod ready;
pub mod removed;
pub mod renown;
pub mod rest;
pub mod story;
pub mod story_sheets;
pub mod totals;
pub mod welcome;
pub mod wellbeing;
