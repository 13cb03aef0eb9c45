//! What wounds, dying and rests leave on a character.

use crate::game::{Id, Seconds, Time, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    /// How much of a day's food or water someone gets.
    pub enum Ration {
        Full = "full" "Full",
        Half = "half" "Half",
        Scraps = "scraps" "Less",
        Nothing = "none" "None",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Health {
    pub concentrating: bool,
    pub death_successes: i32,
    pub death_failures: i32,
    pub stable: bool,
    /// Drops to 0 HP since the last rest.
    pub drops: i32,
    pub in_aura_of_life: bool,
    pub died_at: Option<Time>,
    /// The initiative count on which they died, if it was in a fight.
    #[serde(skip_serializing_if = "is_default")]
    pub died_on_count: Option<i32>,
    pub revival_penalty: i32,
    pub injuries: Vec<Injury>,
    /// Who has failed to save their life by hand, and who with a kit.
    pub tried: Vec<Id>,
    pub tried_with_kit: Vec<Id>,
    pub stress: i32,
    pub rested_at: Option<Time>,
    /// Idle time since the last long rest, in which they are taken to have slept.
    #[serde(skip_serializing_if = "is_default")]
    pub idle: Seconds,
    /// Time on the road since their last night.
    #[serde(skip_serializing_if = "is_default")]
    pub marched: Seconds,
    pub sleeps_in_armor: bool,
    pub nights_in_armor: i32,
    pub used_hit_die_feature: bool,
    pub food: Ration,
    pub water: Ration,
    pub half_days_hungry: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Injury {
    /// Unique within the character. Its timers carry it.
    pub number: i32,
    /// The key of a row of an injury table, or empty for one that the DM wrote.
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    /// It will kill unless someone treats it.
    pub fatal: bool,
    pub times_tended: i32,
    pub tended_at: Option<Time>,
    pub max_hp_lost: i32,
}

/// A long rest that was interrupted, and may still be taken up again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BrokenRest {
    pub sleepers: Vec<Id>,
    pub left: Seconds,
    pub at: Time,
}

/// Spell slots, or any feature with a number of uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub name: String,
    pub most: i32,
    pub used: i32,
    /// A long rest refills every counter.
    pub short_rest: bool,
    /// It refills as their turn starts, if a d6 shows this much: always at 1, and never at 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recharge: i32,
}

impl Counter {
    pub fn new(name: &str, most: i32) -> Self {
        Self { name: name.into(), most, used: 0, short_rest: false, recharge: 0 }
    }
}
