//! The engine, tested through its one door. Expected figures come from the rules.

mod arena;
mod attacks;
mod breath;
mod broken;
mod challenge;
mod characters;
mod dice;
mod dying;
mod falling;
mod injuries;
mod load;
mod maneuvers;
mod monsters;
mod pacing;
mod playing;
mod properties;
mod rests;
mod rulebook;
mod saving;
mod table;
mod travel;
mod turns;
mod week_to_week;
mod whim;
