//! Harm and healing.

pub mod afflictions;
pub mod broken;
pub mod concentration;
pub mod critical_injuries;
pub mod death_saves;
pub mod doctoring;
pub mod dying;
pub mod exhaustion;
pub mod first_aid;
pub mod harder_return;
pub mod injuries;
pub mod injury_tables;
pub mod lingering;
pub mod resurrection;
pub mod stress;
pub mod wounds;
