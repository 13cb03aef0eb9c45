//! The five tools and the dice. Each `calculator` is a tool on typed numbers, with no campaign.

pub mod breath;
pub mod challenge;
pub mod challenge_sheets;
pub mod dice;
pub mod encumbrance;
pub mod falling;
pub mod hubs;
pub mod journey;
mod plan;
pub mod travel;
