//! Rests, and going without sleep, food or water.

pub mod care;
pub mod healing;
pub mod provisions;
pub mod recovery;
pub mod sleep;
pub mod taking;
