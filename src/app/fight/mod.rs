//! Preparing a fight and running it.

pub mod bestiary;
pub mod budget;
mod calls;
pub mod combatant;
mod difficulty;
pub mod encounter;
pub mod entries;
pub mod flanking;
mod lair;
pub mod lore;
pub mod monster;
pub mod quick;
pub mod sheets;
pub mod sidebar;
mod turn_actions;
mod turn_order;
