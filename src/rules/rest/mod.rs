//! Rests, and going without sleep, food or water.

pub mod care;
pub mod havens;
pub mod healing;
pub mod length;
pub mod provisions;
pub mod recovery;
pub mod sleep;
pub mod taking;
