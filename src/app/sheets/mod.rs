//! The forms that slide over a screen.

pub mod area;
pub mod attack;
pub mod bestiary;
pub mod challenge;
pub mod clock;
pub mod coins;
pub mod combatant;
pub mod fight;
pub mod first_aid;
pub mod growth;
pub mod health;
pub mod injury;
pub mod item;
pub mod maneuver;
pub mod monster;
pub mod plan;
pub mod profile;
pub mod question;
pub mod roll;
pub mod shop;
pub mod strangers;
