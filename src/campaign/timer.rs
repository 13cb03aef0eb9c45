//! What hangs on the clock.

use crate::game::is_default;
use crate::game::{CreatureId, PartId, Time};
use serde::{Deserialize, Serialize};

/// Something that falls due for a character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    pub at: Time,
    /// The key of a rule's `TimerKind`.
    pub kind: String,
    pub who: CreatureId,
    /// The status or the injury that it runs for, and ends with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: PartId,
    /// Means what its kind says it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: i32,
}

/// Off the clock, and nobody's: its kind, its detail, the time left and what it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoppedTimer(pub (String, i32, crate::game::Seconds, PartId));

impl StoppedTimer {
    pub fn of(timer: &Timer, now: Time) -> Self {
        Self((timer.kind.clone(), timer.detail, timer.at.since(now), timer.about))
    }

    pub fn all_of(campaign: &super::Campaign, who: CreatureId) -> Vec<Self> {
        let timers = campaign.timers.iter().filter(|timer| timer.who == who);
        timers.map(|it| Self::of(it, campaign.now)).collect()
    }

    pub fn started(&self, who: CreatureId, now: Time) -> Timer {
        let (kind, detail, left, about) = self.0.clone();
        Timer { at: now + left, kind, who, about, detail }
    }
}
