//! A journey under way, and how the party travels.

use crate::game::{CreatureId, Feet, Time};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Pace {
        Slow = "slow" "Slow",
        Normal = "normal" "Normal",
        Fast = "fast" "Fast",
    }

    pub enum Terrain {
        Arctic = "arctic" "Arctic",
        Coastal = "coastal" "Coastal",
        Desert = "desert" "Desert",
        Forest = "forest" "Forest",
        Grassland = "grassland" "Grassland",
        Hill = "hill" "Hill",
        Mountain = "mountain" "Mountain",
        Swamp = "swamp" "Swamp",
        Underdark = "underdark" "Underdark",
        Urban = "urban" "Urban",
        Waterborne = "waterborne" "Waterborne",
    }

    pub enum Ship {
        Sailing = "sailing" "Sailing ship",
        Warship = "warship" "Warship",
        Longship = "longship" "Longship",
        Galley = "galley" "Galley",
        Rowboat = "rowboat" "Rowboat",
        Keelboat = "keelboat" "Keelboat",
        Airship = "airship" "Airship",
    }

    pub enum Means {
        Foot = "foot" "On foot",
        Mounts = "mounts" "Mounted",
        Special = "special" "Special speed",
        Ship = "ship" "By ship",
    }

    /// Circumstances of a day's travel. Each counts only with the means that it makes sense for.
    pub enum Circumstance {
        GoodRoad = "road" "Good road",
        Difficult = "difficult" "Difficult terrain",
        Gallop = "gallop" "Gallop for an hour",
        Headwind = "wind" "Into a strong wind",
        Unlimited = "unlimited" "Ignore limits on the pace",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub means: Means,
    pub pace: Pace,
    pub ship: Ship,
    pub special_speed: Feet,
    pub terrain: Option<Terrain>,
    pub going: Vec<Circumstance>,
    pub hours_a_day: i32,
}

impl Plan {
    pub fn on_foot(pace: Pace) -> Self {
        Self {
            means: Means::Foot,
            pace,
            ship: Ship::Sailing,
            special_speed: Feet(60),
            terrain: None,
            going: Vec::new(),
            hours_a_day: 8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journey {
    pub destination: String,
    pub distance: Feet,
    pub travelers: Vec<CreatureId>,
    pub plan: Plan,
    /// The pace that the limits allowed on the last day traveled, whose effects still hold.
    pub pace_kept: Option<Pace>,
    /// The distance of each day traveled.
    pub days: Vec<Feet>,
    /// When they last set out, until they make camp.
    pub set_out: Option<Time>,
}

impl Journey {
    pub fn covered(&self) -> Feet {
        self.days.iter().copied().sum()
    }

    pub fn remaining(&self) -> Feet {
        (self.distance - self.covered()).max(Feet::ZERO)
    }

    pub fn has_arrived(&self) -> bool {
        self.remaining() == Feet::ZERO
    }
}
