//! Fights: who is in one, whose turn it is, and what can be done on a turn.

pub mod area;
pub mod attack;
mod attack_damage;
pub mod averages;
mod blow;
pub mod cleaving;
pub mod companions;
pub mod contest;
pub mod criticals;
pub mod features;
pub mod flanking;
pub mod initiative;
pub mod lore;
pub mod maneuvers;
pub mod milestones;
pub mod monsters;
pub mod multiattack;
pub mod order;
pub mod own_monsters;
pub mod pacing;
pub mod peace_bonds;
pub mod prepared;
pub mod setup;
pub mod stunts;
pub mod sundering;
pub mod turns;
