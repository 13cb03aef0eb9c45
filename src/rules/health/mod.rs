//! Hit points, exhaustion and conditions. Each changes through the functions here and nowhere else.

pub mod conditions;
pub mod exhaustion;
pub mod hit_points;
