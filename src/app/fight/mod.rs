//! Preparing a fight and running it.

pub mod area;
pub mod bestiary;
pub mod budget;
pub mod combatant;
mod difficulty;
pub mod encounter;
pub mod entries;
pub mod flanking;
pub mod lore;
pub mod monster;
pub mod pasted_monster;
pub mod prep;
pub mod sheets;
mod turn_actions;
mod turn_order;
