//! The parts of an adventure that are neither fights nor challenges.

use super::inventory::Inventory;
use crate::game::{Ability, PlannedId, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum PartKind {
        Scene = "scene" "Scene",
        Person = "person" "Person",
        Trap = "trap" "Trap or hazard",
        Loot = "loot" "Loot",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub id: PlannedId,
    pub kind: PartKind,
    pub name: String,
    /// The players hear this, and their recap has it.
    pub aloud: String,
    /// For the DM alone.
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazard: Hazard,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: Rc<Inventory>,
}

/// What happens to whoever is caught in something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// Such as "4d6 fire", or empty.
    pub damage: String,
    pub save: Ability,
    pub dc: Option<i32>,
    /// A successful save leaves half the damage.
    pub halves: bool,
    pub affliction: Option<Affliction>,
}

/// A condition for those who fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affliction {
    /// The key of a standard one, or of one of the table's own.
    pub condition: String,
    /// Without these, it lasts until it is removed.
    pub minutes: Option<i32>,
}
