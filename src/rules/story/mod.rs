//! Rules about who a character is.

pub mod alignment;
pub mod goals;
pub mod gods;
pub mod inspiration;
pub mod regions;
pub mod renown;
