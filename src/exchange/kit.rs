//! What saves, codes and importers are written with.

pub(super) use crate::campaign::inventory::{Coin, Inventory, Item, ItemKind};
pub(super) use crate::campaign::journal::Entry;
pub(super) use crate::campaign::{Campaign, Character, Profile, Timer};
pub(super) use crate::content::catalog;
pub(super) use crate::engine::{Play, Step, World};
pub(super) use crate::game::effect::BonusTarget;
pub(super) use crate::game::{
    Ability, Audience, Feet, Id, Movement, Scope, Skill, Weight, include, limits,
};
pub(super) use crate::keyed;
pub(super) use crate::rulebook::Rulebook;
pub(super) use crate::text::keyed::Keyed;
pub(super) use crate::text::tree;
pub(super) use serde_json::Value;
pub(super) use std::rc::Rc;
