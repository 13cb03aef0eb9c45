//! What hangs on the clock.

use crate::game::{Id, Time, is_default};
use serde::{Deserialize, Serialize};

/// Something that falls due for a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    pub at: Time,
    /// The key of a rule's `TimerKind`.
    pub kind: String,
    pub who: Id,
    /// Means what its kind says it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: i32,
}
