//! Hazards and the road.

pub mod falling;
pub mod journey;
pub mod landing;
pub mod march;
pub mod pace;
pub mod suffocation;
pub mod terrain;
pub mod underwater;
pub mod wilderness;
pub mod winded;
