//! Faith, spells and magic items.

pub mod attunement;
pub mod boons;
pub mod casting;
pub mod overcharging;
pub mod potions;
pub mod rites;
pub mod scrolls;
pub mod spells;
