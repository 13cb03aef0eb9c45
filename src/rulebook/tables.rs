//! Roll tables, and the actions that their rows and the table's own rules are made of.

use crate::campaign::is_default;
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Deed {
        Remind = "remind" "Remind the DM",
        Damage = "damage" "Deal damage",
        Heal = "heal" "Heal",
        TemporaryHp = "temporary-hp" "Give temporary HP",
        Exhaustion = "exhaustion" "Change exhaustion",
        Condition = "condition" "Add a condition",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub deed: Deed,
    /// The type of damage, the condition, or the words of a reminder.
    #[serde(skip_serializing_if = "is_default")]
    pub subject: String,
    /// Dice. For a condition it is rounds, and empty for one that lasts until removed.
    #[serde(skip_serializing_if = "is_default")]
    pub amount: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub from: i32,
    pub to: i32,
    pub text: String,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollTable {
    pub name: String,
    pub die: i32,
    pub rows: Vec<Row>,
}

impl Action {
    pub fn new(deed: Deed, subject: &str, amount: &str) -> Self {
        Self { deed, subject: subject.into(), amount: amount.into() }
    }
}

/// "4", or "4–7".
pub fn span(from: i32, to: i32) -> String {
    if from == to { from.to_string() } else { format!("{from}–{to}") }
}
