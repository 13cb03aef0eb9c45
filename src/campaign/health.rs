//! What wounds, dying and rests leave on a character.

use crate::game::is_default;
use crate::game::{CounterId, CreatureId, InjuryId, Seconds, Time};
use crate::keyed;
use crate::text::keyed::same_word;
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Health {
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

    pub injuries: Vec<Injury>,
    /// Who has failed to save their life by hand, and who with a kit.
    pub tried: Vec<CreatureId>,
    pub tried_with_kit: Vec<CreatureId>,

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
    /// Kept only once they have been handed out, and on a player's device.
    #[serde(skip_serializing_if = "is_default")]
    pub rests: super::handout::Rests,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Injury {
    pub id: InjuryId,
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BrokenRest {
    pub sleepers: Vec<CreatureId>,
    pub left: Seconds,
    pub at: Time,
}

/// What rules spend a counter on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Of this level.
    Slots(i32),
    PactSlots(i32),
    LegendaryResistance,
}

/// Spell slots, or any feature with a number of uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    #[serde(default)]
    pub id: CounterId,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    pub most: i32,
    pub used: i32,
    /// A long rest refills every counter.
    pub short_rest: bool,
    /// A short rest gives back one use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_a_rest: bool,
    /// It refills as their turn starts, if a d6 shows this much: always at 1, and never at 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recharge: i32,
}

impl Role {
    pub fn name(self) -> String {
        match self {
            Self::Slots(level) => format!("Level {level} slots"),
            Self::PactSlots(level) => format!("Level {level} pact slots"),
            Self::LegendaryResistance => "Legendary Resistance".into(),
        }
    }
}

impl Counter {
    pub const LEGENDARY_ACTIONS: &str = "Legendary actions";

    pub fn left(&self) -> i32 {
        self.most - self.used
    }

    /// With the role that its name suggests.
    pub fn new(name: &str, most: i32) -> Self {
        let slots = (1..=9).flat_map(|level| [Role::Slots(level), Role::PactSlots(level)]);
        let name = name.to_string();
        let is_named =
            |role: &Role| same_word(&role.name(), name.split('(').next().unwrap_or_default());
        let role = slots.chain([Role::LegendaryResistance]).find(is_named);
        Self {
            id: CounterId::of(&name),
            name,
            role,
            most,
            used: 0,
            short_rest: false,
            one_a_rest: false,
            recharge: 0,
        }
    }

    /// It stays what it was, unless the new name says otherwise.
    pub fn renamed(self, name: &str) -> Self {
        let new = Self::new(name, 0);
        let id = if self.name.is_empty() { new.id } else { self.id };
        Self { id, name: new.name, role: new.role.or(self.role), ..self }
    }

    pub fn slot_level(&self) -> Option<i32> {
        if let Some(Role::Slots(level) | Role::PactSlots(level)) = self.role {
            Some(level)
        } else {
            None
        }
    }
}
