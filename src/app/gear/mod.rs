//! Carrying, buying and finding things.

pub mod coins;
pub mod gear_list;
pub mod inventory;
pub mod item;
pub mod loot;
pub mod magic_items;
pub mod shop;
pub mod stash;
