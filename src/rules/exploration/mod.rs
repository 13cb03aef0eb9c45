//! Hazards and the road.

pub mod falling;
pub mod journey;
pub mod march;
pub mod pace;
pub mod suffocation;
pub mod terrain;
pub mod underwater;
