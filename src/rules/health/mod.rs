//! Harm and healing. Hit points, exhaustion and conditions each change through one function here.

pub mod broken;
pub mod concentration;
pub mod conditions;
pub mod critical_injuries;
pub mod doctoring;
pub mod durations;
pub mod dying;
pub mod exhaustion;
pub mod first_aid;
pub mod hit_points;
pub mod injuries;
pub mod injury_tables;
pub mod lingering;
pub mod resurrection;
pub mod stress;
