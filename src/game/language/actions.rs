//! What is done, and to whom.

use super::written::Written;
use super::{Counted, Formula, Ongoing, OnlyIf};
use crate::game::{Condition, DamageType};
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Action {
    pub does: Does,
    pub on: Outcome,
    pub to: Aim,
    pub only_if: OnlyIf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Does {
    Remind {
        text: String,
    },
    Damage {
        amount: Formula,
        kind: DamageType,
    },
    Heal {
        amount: Formula,
    },
    TemporaryHp {
        amount: Formula,
    },
    Change {
        what: Counted,
        by: Formula,
    },
    Set {
        what: Counted,
        to: Formula,
    },
    Impose {
        what: Imposed,
        /// Without these or `until`, it lasts as long as its activity, or until it is removed.
        rounds: Formula,
        until: Option<TurnEdge>,
        /// The save is made again as each of their turns ends, and ends it.
        repeats: bool,
    },
    /// Without a condition, it ends the effect whose trigger this is.
    Cure {
        what: Option<ConditionKey>,
    },
    SpendHitDice {
        most: Formula,
    },
    ReturnSlot {
        highest: Formula,
    },
    /// Spent slots of their choice, whose levels add up to so many.
    RecoverSlots {
        levels: Formula,
    },
    CreateSlot {
        level: Formula,
    },
    NextBonus {
        amount: Formula,
    },
    NextAdvantage,
    RollOn {
        table: String,
    },
    Injury {
        key: String,
        /// The percent chance of another in its place.
        instead: Option<(i32, String)>,
    },
    /// Without days, it never heals.
    Wound {
        name: String,
        days: Formula,
    },
    Die,
    Stabilize,
    Revive,
    Dispel,
    UseUp,
    /// These change the damage, the healing or the roll that waits on the cue.
    Lessen {
        amount: Formula,
    },
    SetAmount {
        to: Formula,
    },
    /// In place of dropping to 0 HP.
    StayUp {
        hp: Formula,
    },
    AddToRoll {
        amount: Formula,
    },
    Reroll {
        has_advantage: bool,
    },
    /// The spell that is being cast fails. One above this level, if it has one, takes a check.
    Counter {
        up_to: Formula,
    },
    Make {
        result: RollResult,
    },
    /// It has a word that is not known. It is kept as it was written, and does nothing.
    Misread(Rc<Written>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Imposed {
    Condition(ConditionKey),
    /// One that is written out here.
    Effect(Rc<Ongoing>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConditionKey {
    Standard(Condition),
    Own(String),
}

impl ConditionKey {
    pub fn read(key: &str) -> Self {
        Condition::read(key).map_or_else(|| Self::Own(key.into()), Self::Standard)
    }

    pub fn key(&self) -> &str {
        match self {
            Self::Standard(it) => it.key(),
            Self::Own(key) => key,
        }
    }
}

keyed! {
    /// Of the save, if there is one.
    pub enum Outcome {
        Failure = "failure" "On a failure",
        Success = "success" "On a success",
        Always = "always" "Either way",
    }

    pub enum Aim {
        Target = "target" "The target",
        User = "user" "The user",
        Side = "side" "All of the user's side",
        Other = "other" "The other creature in the cue",
        Ally = "ally" "One of the user's side, of their choice",
        Giver = "giver" "Whoever laid the effect on",
    }

    pub enum TurnEdge {
        Start = "start" "until their next turn starts",
        End = "end" "until their next turn ends",
        UserStart = "user-start" "until the user's next turn starts",
        UserEnd = "user-end" "until the user's next turn ends",
    }

    pub enum RollResult {
        Failure = "failure" "A failure, or a miss",
        Success = "success" "A success, or a plain hit",
        Critical = "critical" "A critical hit",
    }
}

impl Does {
    /// The one that is rolled as it is done.
    pub fn formula(&self) -> Option<&Formula> {
        use Does::*;
        match self {
            Damage { amount, .. } | Heal { amount } | TemporaryHp { amount } => Some(amount),
            NextBonus { amount } | Lessen { amount } | AddToRoll { amount } => Some(amount),
            Change { by: it, .. } | Set { to: it, .. } | SetAmount { to: it } => Some(it),
            Impose { rounds: it, .. } | Wound { days: it, .. } => Some(it),
            RecoverSlots { levels: it } | CreateSlot { level: it } | Counter { up_to: it } => {
                Some(it)
            }
            SpendHitDice { most: it } | ReturnSlot { highest: it } | StayUp { hp: it } => Some(it),
            _ => None,
        }
    }

    /// What it changes or sets.
    pub fn counted(&self) -> Option<&Counted> {
        if let Self::Change { what, .. } | Self::Set { what, .. } = self {
            Some(what)
        } else {
            None
        }
    }

    /// It changes what waits on its cue, and is done to nobody.
    pub fn adjusts(&self) -> bool {
        use Does::*;
        matches!(self, Lessen { .. } | SetAmount { .. } | StayUp { .. })
            || matches!(self, AddToRoll { .. } | Reroll { .. } | Make { .. })
    }

    pub fn impose(what: Imposed) -> Self {
        Self::Impose { what, rounds: Formula::default(), until: None, repeats: false }
    }
}

impl From<Does> for Action {
    fn from(does: Does) -> Self {
        Self { does, on: Outcome::Failure, to: Aim::Target, only_if: OnlyIf::default() }
    }
}

impl Action {
    pub fn is_damage(&self) -> bool {
        matches!(self.does, Does::Damage { .. })
    }

    pub fn is_healing(&self) -> bool {
        matches!(self.does, Does::Heal { .. })
    }

    pub fn is_a_reminder(&self) -> bool {
        matches!(self.does, Does::Remind { .. })
    }

    pub fn imposes(&self) -> Option<&Imposed> {
        if let Does::Impose { what, .. } = &self.does { Some(what) } else { None }
    }

    pub fn effect(&self) -> Option<&Ongoing> {
        if let Imposed::Effect(effect) = self.imposes()? { Some(effect) } else { None }
    }

    pub fn effect_mut(&mut self) -> Option<&mut Rc<Ongoing>> {
        match &mut self.does {
            Does::Impose { what: Imposed::Effect(effect), .. } => Some(effect),
            _ => None,
        }
    }

    /// The standard conditions that it gives.
    pub fn conditions(&self) -> &[Condition] {
        match self.imposes() {
            Some(Imposed::Condition(ConditionKey::Standard(it))) => std::slice::from_ref(it),
            Some(Imposed::Effect(effect)) => &effect.conditions,
            _ => &[],
        }
    }

    /// Whether it lays on something that ends with the spell or the action that it is part of.
    pub fn lays_an_effect(&self) -> bool {
        !matches!(self.imposes(), None | Some(Imposed::Condition(ConditionKey::Standard(_))))
    }

    /// A condition's rounds, where they are a plain number. That may be past what a formula takes.
    pub fn plain_rounds(&self) -> Option<i32> {
        let rounds = self.imposes().and(self.does.formula())?.plain();
        rounds.filter(|it| (1..=crate::game::limits::QUANTITY).contains(it))
    }
}
