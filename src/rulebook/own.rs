//! The rules that a table writes for itself. `rules::own` runs them.

use super::tables::{Action, RollTable};
use crate::game::effect::BonusTarget;
use crate::game::{Ability, Change, Feet, Scope};
use crate::keyed;
use serde::{Deserialize, Serialize};

/// Its parts are named, and any rule's triggers and tables may use them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnRule {
    pub name: String,
    pub text: String,
    pub off: bool,
    pub binds_monsters: bool,
    pub trackers: Vec<Tracker>,
    pub conditions: Vec<OwnCondition>,
    pub tables: Vec<RollTable>,
    pub triggers: Vec<Trigger>,
}

keyed! {
    pub enum Reset {
        Never = "never" "Nothing",
        ShortRest = "short-rest" "Any rest",
        LongRest = "long-rest" "A long rest",
        Day = "day" "Each midnight",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tracker {
    pub name: String,
    pub least: i32,
    pub most: i32,
    pub start: i32,
    pub reset: Reset,
    pub thresholds: Vec<(i32, Modifier)>,
}

impl Tracker {
    /// Whether `value` has come as far from the start as `threshold`.
    pub fn has_reached(&self, value: i32, threshold: i32) -> bool {
        if threshold < self.start || self.start == self.most {
            value <= threshold
        } else {
            value >= threshold
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnCondition {
    pub name: String,
    pub text: String,
    pub modifiers: Vec<Modifier>,
}

keyed! {
    pub enum ModifierKind {
        Disadvantage = "disadvantage" "Disadvantage",
        Advantage = "advantage" "Advantage",
        Bonus = "bonus" "A bonus or penalty",
        Fails = "fails" "Automatic failure",
        Speed = "speed" "Speed, in feet",
        SpeedHalved = "speed-halved" "Half speed",
        MaxHp = "max-hp" "Maximum HP",
        ArmorClass = "ac" "AC",
    }
}

impl ModifierKind {
    pub fn has_rolls(self) -> bool {
        self <= Self::Fails
    }

    pub fn has_amount(self) -> bool {
        matches!(self, Self::Bonus | Self::Speed | Self::MaxHp | Self::ArmorClass)
    }
}

/// A `Change` as it is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifier {
    pub sway: ModifierKind,
    /// All d20 tests, unless it names some.
    pub rolls: Option<BonusTarget>,
    pub amount: i32,
}

impl Modifier {
    pub fn change(self) -> Change {
        let scope = if let Some(BonusTarget::Rolls(scope)) = self.rolls {
            scope
        } else {
            Scope::Everything
        };
        match self.sway {
            ModifierKind::Disadvantage => Change::Disadvantage(scope),
            ModifierKind::Advantage => Change::Advantage(scope),
            ModifierKind::Bonus => Change::Bonus(scope, self.amount),
            ModifierKind::Fails => Change::Fails(scope),
            ModifierKind::Speed => Change::Speed(Feet(self.amount.into())),
            ModifierKind::SpeedHalved => Change::SpeedHalved,
            ModifierKind::MaxHp => Change::MaxHp(self.amount),
            ModifierKind::ArmorClass => Change::ArmorClass(self.amount),
        }
    }
}

keyed! {
    pub enum When {
        Button = "button" "A button is pressed",
        Drops = "drops" "They drop to 0 HP",
        Bloodied = "bloodied" "They are bloodied",
        Critical = "critical" "They take a critical hit",
        Fumbles = "attack-1" "They roll a natural 1 to hit",
        Crits = "attack-20" "They roll a natural 20 to hit",
        Natural1 = "natural-1" "They roll any natural 1",
        Natural20 = "natural-20" "They roll any natural 20",
        ShortRest = "short-rest" "They finish a short rest",
        LongRest = "long-rest" "They finish a long rest",
        Day = "day" "A day passes",
        Reaches = "reaches" "A tracker reaches a number",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    pub when: When,
    /// The button's label, or the tracker.
    pub subject: String,
    pub reaches: i32,
    /// With its DC as a formula. Passing it spares them the actions.
    pub save: Option<(Ability, String)>,
    pub actions: Vec<Action>,
}
