//! The one door for other tools' files.

mod characters;
pub mod correcting;
pub mod door;
mod reading;
