//! What tells one thing from another, whatever it is called.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Names a campaign, character or challenge. Random, so that ids from two devices do not meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

impl Id {
    pub const NONE: Self = Self(0);

    /// Keeps 48 bits, which JavaScript's numbers hold exactly.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits >> 16)
    }

    pub fn read(text: &str) -> Option<Self> {
        text.trim().parse().ok().map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
