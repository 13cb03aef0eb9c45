//! What has been removed from a campaign is kept in it, to be brought back after undo has forgotten.

use super::adventure::Part;
use super::challenge::Challenge;
use super::fight::{Foes, Prepared};
use super::handout::Handout;
use super::inventory::Item;
use super::record::Record;
use super::story::Goal;
use super::{Character, Timer};
use crate::game::language::OwnRule;
use crate::game::{CreatureId, DiscardedId, Time};
use crate::rulebook::Rulebook;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

/// None of it is checked until it is brought back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Removed {
    /// With the time at which their timers stopped.
    Character(Box<Character>, Time, Vec<Timer>, Vec<Handout>),
    Rulebook(Rulebook),
    /// A whole rule, or one as it was before a part of it was deleted.
    OwnRule(OwnRule),
    OwnMonster(Box<Character>),
    Foe(Box<Foes>),
    Fight(Prepared),
    Challenge(Challenge),
    Part(Part),
    Record(Record),
    /// A stack, and what was inside it.
    Items(CreatureId, Vec<Item>),
    Goal(CreatureId, Goal),
}

impl Removed {
    /// Its name, and what kind of thing it is.
    pub fn label(&self) -> (String, &'static str) {
        match self {
            Self::Character(character, ..) => (character.name().into(), "Character"),
            Self::Rulebook(book) => (book.name(), "Rulebook"),
            Self::OwnRule(rule) => (rule.name.clone(), "Your own rule"),
            Self::OwnMonster(monster) => (monster.name().into(), "Your own monster"),
            Self::Foe(foe) => (foe.monster.name().into(), "Monster from a fight"),
            Self::Fight(fight) => (fight.scene.name.clone(), "Fight"),
            Self::Challenge(challenge) => (challenge.stakes.name.clone(), "Skill challenge"),
            Self::Part(part) => (part.name.clone(), part.kind.label()),
            Self::Record(record) => (record.name.clone(), ""),
            Self::Items(_, items) => (items.first().map(Item::counted).unwrap_or_default(), "Gear"),
            Self::Goal(_, goal) => (goal.text.clone(), "Goal"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discarded {
    pub id: DiscardedId,
    pub thing: Removed,
}
