//! What the DM remembers of characters that are out with their players.

use crate::campaign::kit::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handout {
    pub who: Id,
    /// A return names it.
    pub id: Id,
    /// The version that both sides last had, as a share code. A player's device keeps none.
    pub code: String,
    /// That of the last return accepted.
    pub serial: i64,
}
