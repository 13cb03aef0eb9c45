//! What is remembered of characters that are out with their players.

use crate::game::{CreatureId, HandoutId, ItemId, PartId, is_default};
use serde::{Deserialize, Serialize};

/// Each by the path of its field in a character, or by the name of a kind of gear.
pub type Amounts = std::collections::BTreeMap<String, i64>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handout {
    pub who: CreatureId,
    /// A return names it.
    pub id: HandoutId,
    /// The version that both sides last had, as a share code. A player's device keeps none.
    pub code: String,
    /// That of the last return accepted.
    pub serial: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub twins: Twins,
    /// What the DM moved from the character to the stash while this was their latest hand-out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stashed: Amounts,
    /// All of the character's older hand-outs, compressed together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: String,
}

/// What both sides recorded, each under an id of its own: the player's id, then the DM's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twins {
    pub items: Vec<(ItemId, ItemId)>,
    /// Statuses, injuries, goals and projects.
    pub others: Vec<(PartId, PartId)>,
}

/// The rests of a character who is on two devices, so that one taken on both counts once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rests {
    pub count: RestCount,
    /// Oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub recent: Vec<Rest>,
}

/// Orders rests alike on two devices, even if one of them missed a short rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RestCount {
    pub long: i32,
    /// Since the last long one.
    pub short: i32,
}

/// One command in which they rested, which may have been for many nights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rest {
    /// As it ended.
    pub count: RestCount,
    /// The numbers on the sheet as it ended, where not 0. It is `None` until the command is over.
    pub after: Option<Amounts>,
    /// What it added to those numbers, and to their gear.
    pub changed: Amounts,
}
