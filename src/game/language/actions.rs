//! What is done, to whom, and when.

use super::Ongoing;
use crate::game::{Ability, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum ActionKind {
        Remind = "remind" "Remind the DM",
        Damage = "damage" "Deal damage",
        Heal = "heal" "Heal",
        TemporaryHp = "temporary-hp" "Give temporary HP",
        Exhaustion = "exhaustion" "Change exhaustion",
        Tracker = "tracker" "Change a tracker",
        Condition = "condition" "Add a condition",
        Cure = "cure" "Remove a condition",
        HitDice = "hit-dice" "Return Hit Dice",
        Table = "table" "Roll on a table",
        Injury = "injury" "Give a listed injury",
        Wound = "wound" "Give an injury of your own",
        Die = "die" "Kill them",
    }

    /// Of the save, if there is one.
    pub enum Outcome {
        Failure = "failure" "On a failure",
        Success = "success" "On a success",
    }

    pub enum TurnEdge {
        Start = "start" "until their next turn starts",
        End = "end" "until their next turn ends",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    #[serde(rename = "do")]
    pub kind: ActionKind,
    /// The type of damage, the words of a reminder, or the key of what it acts with. A cure without
    /// one ends the effect whose trigger this is.
    #[serde(skip_serializing_if = "is_default")]
    pub subject: String,
    /// A formula. A condition lasts so many rounds and an injury so many days, or if empty for good.
    #[serde(skip_serializing_if = "is_default")]
    pub amount: String,
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<TurnEdge>,
    #[serde(skip_serializing_if = "is_default")]
    pub on: Outcome,
    /// The percent chance of another injury in its place.
    #[serde(skip_serializing_if = "is_default")]
    pub instead: Option<(i32, String)>,
    /// A condition that is written out here. It lasts as long as its activity does.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Rc<Ongoing>>,
}

impl Action {
    pub fn new(kind: ActionKind, subject: &str, amount: &str) -> Self {
        Self { kind, subject: subject.into(), amount: amount.into(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    /// A formula.
    pub dc: String,
    /// A success still takes half the damage.
    #[serde(skip_serializing_if = "is_default")]
    pub halves: bool,
    /// Each reason for it, with when that holds.
    #[serde(skip_serializing_if = "is_default")]
    pub advantage: Vec<(String, String)>,
}

keyed! {
    pub enum When {
        Button = "button" "A button is pressed",
        Drops = "drops" "They drop to 0 HP",
        Bloodied = "bloodied" "They are bloodied",
        Hurt = "hurt" "They take damage",
        Critical = "critical" "They take a critical hit",
        Dies = "dies" "They die",
        Attacks = "attacks" "They make an attack",
        Casts = "casts" "They cast a spell",
Fumbles = "attack-1" "They roll a natural 1 to hit",
        Crits = "attack-20" "They roll a natural 20 to hit",
        Natural1 = "natural-1" "They roll any natural 1",
        Natural20 = "natural-20" "They roll any natural 20",
        TurnStarts = "turn-starts" "Their turn starts",
        TurnEnds = "turn-ends" "Their turn ends",
        FightEnds = "fight-ends" "Their fight ends",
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
    /// The button's label, or the tracker's key.
    #[serde(skip_serializing_if = "is_default")]
    pub subject: String,
    #[serde(skip_serializing_if = "is_default")]
    pub reaches: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<Save>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Duration {
    #[serde(rename = "if")]
    pub only_if: String,
    /// Without any, until it is dispelled.
    pub minutes: Option<i32>,
    pub concentration: bool,
}

/// What one creature does to others: a spell, or the use of a boon.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Activity {
    pub key: String,
    pub name: String,
    /// The lowest slot that casts it.
    pub level: i32,
    /// The first that holds counts.
    pub lasts: Vec<Duration>,
    /// Its user picks one, by its label.
    pub options: Vec<Trigger>,
}
