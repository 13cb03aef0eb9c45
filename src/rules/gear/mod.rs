//! What characters carry, and what it does to them.

pub mod armor;
pub mod encumbrance;
pub mod handling;
pub mod healers_kit;
pub mod light;
pub mod money;
pub mod naming;
pub mod slots;
pub mod stash;
pub mod weapons;
pub mod weighing;
