//! What happened, as finished text: one entry for each command.

use super::{Time, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Audience {
        Everyone = "everyone" "Everyone",
        Dm = "dm" "DM only",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// When the command ended.
    pub at: Time,
    /// Also the name of its undo step.
    pub title: String,
    /// Who may know that it happened at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
}
