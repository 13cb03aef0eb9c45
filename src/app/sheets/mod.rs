//! The forms that slide over a screen.

pub mod challenge;
pub mod clock;
pub mod coins;
pub mod health;
pub mod item;
pub mod plan;
pub mod profile;
pub mod question;
pub mod roll;
pub mod shop;
pub mod strangers;
