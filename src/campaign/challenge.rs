//! A skill challenge: prepared, running or ended.

use crate::game::ChallengeId;
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Outcome {
        Victory = "victory" "Victory",
        PartialVictory = "partial-victory" "Partial victory",
        PartialFailure = "partial-failure" "Partial failure",
        Failure = "failure" "Failure",
    }
}

/// What the DM decides ahead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    pub name: String,
    /// It ends at this many successes, or as many failures.
    pub target: i32,
    pub dc: i32,
    /// The party's typical bonus, for the odds.
    pub bonus: i32,
    pub xp: i32,
    /// What happens, in the order of `Outcome`.
    pub outcomes: [String; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub id: ChallengeId,
    pub stakes: Stakes,
    pub successes: i32,
    pub failures: i32,
    /// How many rising checks have been made.
    pub rises: i32,
    /// The name of the last of them, which the next is likely to repeat.
    pub rising_test: String,
    /// One line for each check so far.
    pub steps: Vec<String>,
    pub outcome: Option<Outcome>,
    pub xp_awarded: bool,
    /// What the award came to. Format 1 did not keep it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub xp_given: Option<i32>,
}

impl Challenge {
    pub fn new(id: ChallengeId, stakes: Stakes) -> Self {
        let steps = Vec::new();
        Self {
            id,
            stakes,
            successes: 0,
            failures: 0,
            rises: 0,
            rising_test: String::new(),
            steps,
            outcome: None,
            xp_awarded: false,
            xp_given: None,
        }
    }
}
