//! What passes between the DM, the players and other apps.

pub mod cards;
pub mod display;
pub mod receive;
pub mod share;
