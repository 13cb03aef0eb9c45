//! Carrying, buying and finding things.

pub mod coins;
mod gear_list;
pub mod inventory;
pub mod item;
pub mod loot;
pub mod magic_items;
mod shop;
pub mod stash;
