//! Preparing a fight and running it.

mod area;
mod bestiary;
pub mod budget;
pub mod combatant;
mod difficulty;
pub mod encounter;
pub mod entries;
pub mod flanking;
pub mod lore;
mod monster;
mod pasted_monster;
pub mod prep;
mod sheets;
mod turn_actions;
mod turn_order;
