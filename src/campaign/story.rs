//! Who a character is beyond their numbers: morals, goals, standing, home and faith.

use crate::game::{GoalId, Skill};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Morality {
        Good = "good" "Good",
        Neutral = "neutral" "Neutral",
        Evil = "evil" "Evil",
    }

    pub enum Order {
        Lawful = "lawful" "Lawful",
        Neutral = "neutral" "Neutral",
        Chaotic = "chaotic" "Chaotic",
    }
}

/// "Lawful good", or plain "Neutral".
pub fn alignment_name(order: Order, morality: Morality) -> String {
    use crate::text::keyed::Keyed;
    match (order, morality) {
        (Order::Neutral, Morality::Neutral) => "Neutral".into(),
        _ => format!("{} {}", order.label(), morality.key()),
    }
}

keyed! {
    pub enum Region {
        Cormyr = "cormyr" "Cormyr",
        Dalelands = "dalelands" "Dalelands",
        Sembia = "sembia" "Sembia",
        Vesperin = "vesperin" "Vesperin",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Story {
    pub alignment: Option<(Order, Morality)>,

    pub inspired: bool,
    /// The extra one from a long-term goal.
    pub doubly_inspired: bool,
    /// They have said that they spend it on their next roll.
    pub calls_on_inspiration: bool,
    pub goals: Vec<Goal>,

    pub origin: Option<Origin>,
    pub patron: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub id: GoalId,
    pub text: String,
    pub long_term: bool,
    /// The session in which it was set.
    pub session: i32,
}

/// A home region, with what it added to the sheet, which goes if the region does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub region: Region,
    pub skill: Option<Skill>,
    pub tool: String,
    pub language: String,
}
