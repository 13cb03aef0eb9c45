//! What lasts: trackers, conditions and spells on a creature, and the rules that are made of them.

use super::formula::{self, Figure};
use super::{Action, RollTable, Trigger};
use crate::game::effect::BonusTarget;
use crate::game::{Change, Condition, Feet, Scope, is_default, limits};
use crate::keyed;
use serde::{Deserialize, Serialize};

/// Any rule's triggers and tables may use its parts, by their keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnRule {
    pub key: String,
    pub name: String,
    pub text: String,
    pub off: bool,
    pub binds_monsters: bool,
    pub trackers: Vec<Tracker>,
    pub conditions: Vec<Ongoing>,
    pub tables: Vec<RollTable>,
    pub triggers: Vec<Trigger>,
}

impl OwnRule {
    /// The names and keys of its trackers, its conditions and its tables.
    pub fn parts(&self) -> [Vec<(&str, &str)>; 3] {
        [
            self.trackers.iter().map(|it| (&*it.name, &*it.key)).collect(),
            self.conditions.iter().map(|it| (&*it.name, &*it.key)).collect(),
            self.tables.iter().map(|it| (&*it.name, &*it.key)).collect(),
        ]
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let triggers = self.conditions.iter().flat_map(|it| &it.triggers).chain(&self.triggers);
        triggers.flat_map(|it| &it.actions).chain(self.tables.iter().flat_map(RollTable::actions))
    }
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
    pub key: String,
    pub name: String,
    pub least: i32,
    pub most: i32,
    pub start: i32,
    pub reset: Reset,
    /// In their amounts, `value` is the tracker's.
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

/// What a condition or a spell does for as long as it is on a creature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ongoing {
    pub key: String,
    pub name: String,
    /// What the table has to remember.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// What is said of whoever gains it, where its name would not do.
    #[serde(skip_serializing_if = "is_default")]
    pub told: String,
    /// The id of a built-in rule without which it lies dormant.
    #[serde(skip_serializing_if = "is_default")]
    pub rule: String,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifier {
    pub kind: ModifierKind,
    /// All d20 tests, unless it names some.
    #[serde(skip_serializing_if = "is_default")]
    pub rolls: Option<BonusTarget>,
    /// A formula. Dice in a bonus are rolled with each test, and others as the effect is laid on.
    #[serde(skip_serializing_if = "is_default")]
    pub amount: String,
}

impl Modifier {
    pub fn change(&self, amount: i32) -> Change {
        let scope = if let Some(BonusTarget::Rolls(scope)) = self.rolls {
            scope
        } else {
            Scope::Everything
        };
        match self.kind {
            ModifierKind::Disadvantage => Change::Disadvantage(scope),
            ModifierKind::Advantage => Change::Advantage(scope),
            ModifierKind::Bonus => Change::Bonus(scope, amount),
            ModifierKind::Fails => Change::Fails(scope),
            ModifierKind::Speed => Change::Speed(Feet(amount.into())),
            ModifierKind::SpeedHalved => Change::SpeedHalved,
            ModifierKind::MaxHp => Change::MaxHp(amount),
            ModifierKind::ArmorClass => Change::ArmorClass(amount),
        }
    }

    /// A formula that fails for this creature counts as 0.
    pub fn changes(&self, rolled: Option<i32>, value: &dyn Fn(Figure) -> i32) -> Vec<Change> {
        let sum = || formula::read(&self.amount, value).ok()?.as_sum();
        let (dice, flat) = rolled.map(|it| (Vec::new(), it)).or_else(sum).unwrap_or_default();
        let change = self.change(flat);
        let Change::Bonus(scope, _) = change else { return vec![change] };
        let flat = (flat != 0 || dice.is_empty()).then_some(change);
        dice.into_iter()
            .map(|(count, sides)| Change::Dice(scope, count, sides))
            .chain(flat)
            .collect()
    }

    /// What is wrong with its amount. A tracker's effect is not laid on, so has no moment for dice.
    pub fn problem(&self, is_laid_on: bool) -> Option<String> {
        let dice = match formula::sample(&self.amount) {
            _ if !self.kind.has_amount() && self.amount.is_empty() => return None,
            Ok(dice) => dice,
            Err(problem) => return Some(problem),
        };
        let ((least, most), is_bonus) = (dice.range(), self.kind == ModifierKind::Bonus);
        Some(match dice.as_sum() {
            _ if most.max(-least) > limits::MODIFIER.into() => {
                format!("must be from −{0} to {0}", limits::MODIFIER)
            }
            None if is_bonus => "takes only dice that are added or taken away".into(),
            _ if least != most && !is_bonus && !is_laid_on => "cannot have dice here".into(),
            _ => return None,
        })
    }
}
