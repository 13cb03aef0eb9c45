//! What a rule lists for the whole campaign. `engine::Register` says what its details mean.

use crate::game::RecordId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub id: RecordId,
    /// The key of its register.
    pub register: String,
    pub name: String,
    pub details: serde_json::Value,
}
