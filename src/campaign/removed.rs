//! What has been removed from a campaign is kept in it, to be brought back after undo has forgotten.

use super::challenge::Challenge;
use super::fight::{Foes, Prepared};
use super::handout::Handout;
use super::inventory::Item;
use super::story::{Faction, Goal};
use super::{Campaign, Character, Timer};
use crate::game::{Id, Time, limits};
use crate::rulebook::Rulebook;
use crate::rulebook::own::OwnRule;
use serde::{Deserialize, Serialize};
use std::mem::discriminant;
use std::rc::Rc;

/// None of it is checked until it is brought back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// With each character's renown.
    Faction(Faction, Vec<(Id, i32)>),
    /// A stack, and what was inside it.
    Items(Id, Vec<Item>),
    Goal(Id, Goal),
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
            Self::Faction(faction, _) => (faction.name.clone(), "Faction"),
            Self::Items(_, items) => (items.first().map(Item::counted).unwrap_or_default(), "Gear"),
            Self::Goal(_, goal) => (goal.text.clone(), "Goal"),
        }
    }
}

impl Campaign {
    /// The oldest of its kind makes room, so that spent torches never push a character out.
    pub fn discard(&mut self, thing: Removed) {
        let is_alike = |other: &Removed| discriminant(other) == discriminant(&thing);
        let removed = Rc::make_mut(&mut self.removed);
        if removed.iter().filter(|other| is_alike(other)).count() >= limits::REMOVED {
            removed.iter().position(is_alike).map(|oldest| removed.remove(oldest));
        }
        removed.push(thing);
    }
}
