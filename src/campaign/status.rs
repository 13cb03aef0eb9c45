//! Whatever is on a creature for a time: a condition, a spell, or its concentration on one.

use crate::game::is_default;
use crate::game::language::{Details, Ongoing};
use crate::game::{Ability, Condition, CreatureId, StatusId};
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StatusKind {
    Condition(Condition),
    /// One of the table's own conditions, by its key.
    Own(String),
    /// It carries its own definition, and so needs no content to have loaded.
    Written(Rc<Ongoing>),
    /// Any word of the DM's. It does nothing but remind.
    Tag(String),
    /// On the spell of this name, if that is known.
    Concentration(String),
}

impl From<Condition> for StatusKind {
    fn from(condition: Condition) -> Self {
        Self::Condition(condition)
    }
}

impl StatusKind {
    /// A creature has no two that are alike.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Written(one), Self::Written(other)) => one.key == other.key && !one.stacks,
            (Self::Concentration(_), Self::Concentration(_)) => true,
            (Self::Tag(one), Self::Tag(other)) => same_word(one, other),
            _ => self == other,
        }
    }
}

/// The turns of a fight that a status has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Countdown {
    /// Whose turns are counted, and whether by their starts or their ends.
    pub turn_of: CreatureId,
    pub at_start: bool,
    pub turns_left: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub id: StatusId,
    pub kind: StatusKind,
    /// The status, on any creature, that it ends with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hangs_on: Option<StatusId>,
    /// Who laid it on, if that was another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<CreatureId>,
    #[serde(rename = "figures", default, skip_serializing_if = "is_default")]
    pub details: Details,
    #[serde(default, skip_serializing_if = "is_default")]
    pub countdown: Option<Countdown>,
    /// A save and its DC that end it, tried at the end of each of their turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: Option<(Ability, i32)>,
    /// The shape that it gives, or those that it has summoned and that are not in a fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub creatures: Vec<super::Character>,
}

impl Status {
    /// What it does, if it carries that with it.
    pub fn effect(&self) -> Option<&Ongoing> {
        if let StatusKind::Written(effect) = &self.kind { Some(effect) } else { None }
    }

    pub fn new(id: StatusId, kind: StatusKind) -> Self {
        Self {
            id,
            kind,
            hangs_on: None,
            source: None,
            details: Details::default(),
            countdown: None,
            save: None,
            creatures: Vec::new(),
        }
    }
}
