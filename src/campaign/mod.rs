//! Plain data: everything that a campaign remembers. What the figures mean is decided in `rules`.

pub mod ability;
pub mod bestiary;
pub mod catalog;
pub mod challenge;
pub mod character;
pub mod clock;
pub mod downtime;
pub mod effect;
pub mod fight;
pub mod handout;
pub mod health;
pub mod inventory;
mod inventory_json;
pub mod journal;
pub mod journey;
pub mod limits;
pub mod magic;
pub mod monster;
pub mod removed;
pub mod story;
pub mod units;
pub(crate) mod validity;
pub mod weapon;

pub use ability::{Ability, Skill};
pub use character::{Character, Condition, Profile, Size};
pub use clock::{Seconds, Time, Timer};
pub use effect::{Change, Effect, Scope, Test};
pub use journal::Audience;
pub use units::{Feet, Money, Units, Weight};
pub use validity::{valid_creature, valid_profile};

use crate::{keyed, rulebook::Rulebook};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::rc::Rc;

/// Names a campaign, character or challenge. Random, so that ids from two devices do not meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

impl Id {
    /// Keeps 48 bits, which JavaScript's numbers hold exactly.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits >> 16)
    }

    pub fn read(text: &str) -> Option<Self> {
        text.trim().parse().ok().map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

keyed! {
    /// Whose roll it is. Each may use real dice or the app's.
    pub enum Roller {
        Players = "players" "Players",
        Monsters = "monsters" "Monsters and hazards",
        Tables = "tables" "Random tables",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub id: Id,
    pub name: String,
    pub rulebook: Rulebook,
    pub units: Units,
    pub real_dice: Vec<Roller>,
    pub now: Time,
    /// In the order that they were set.
    pub timers: Vec<Timer>,
    pub characters: Vec<Character>,
    pub journey: Option<journey::Journey>,
    pub challenges: Vec<challenge::Challenge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stash: Rc<inventory::Inventory>,
    /// How many of each `Marker` have begun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: [i32; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Option<fight::Fight>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prepared: Rc<Vec<fight::Prepared>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_monsters: Rc<Vec<Character>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub milestones: fight::Milestones,
    #[serde(default, skip_serializing_if = "is_default")]
    pub factions: Vec<story::Faction>,
    /// It is on a player's device, and holds only their own characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_player: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handouts: Vec<handout::Handout>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dm_notes: String,
    /// Prepared fights and challenges by their keys, and whether each has been played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub running_order: Vec<(String, bool)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken_rest: Option<health::BrokenRest>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Rc<Vec<removed::Removed>>,
}

impl Campaign {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            name: "My campaign".into(),
            rulebook: Rulebook::default(),
            units: Units::Imperial,
            real_dice: Vec::new(),
            now: Time::FIRST_MORNING,
            timers: Vec::new(),
            characters: Vec::new(),
            journey: None,
            challenges: Vec::new(),
            stash: Default::default(),
            markers: [0; 3],
            fight: None,
            prepared: Rc::default(),
            own_monsters: Rc::default(),
            milestones: Default::default(),
            factions: Vec::new(),
            is_player: false,
            handouts: Vec::new(),
            dm_notes: String::new(),
            running_order: Vec::new(),
            broken_rest: None,
            removed: Rc::default(),
        }
    }

    /// The characters, and the monsters of the fight.
    pub fn creatures(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().chain(self.fight.as_ref().map_or(&[][..], |fight| &fight.monsters))
    }

    pub fn creatures_mut(&mut self) -> impl Iterator<Item = &mut Character> {
        self.characters
            .iter_mut()
            .chain(self.fight.as_mut().map_or(&mut [][..], |fight| &mut fight.monsters))
    }

    /// A character or a monster.
    pub fn character(&self, id: Id) -> Option<&Character> {
        self.creatures().find(|creature| creature.id == id)
    }

    pub fn is_monster(&self, id: Id) -> bool {
        self.character(id).is_some_and(|creature| creature.monster.is_some())
    }

    pub fn initiative_count(&self) -> Option<i32> {
        self.fight.as_ref()?.current()?.initiative
    }

    /// Whether they have a place in a fight that has begun.
    pub fn is_fighting(&self, id: Id) -> bool {
        self.fight.as_ref().is_some_and(|fight| fight.is_running() && fight.place_of(id).is_some())
    }

    /// The characters who take part in things.
    pub fn party(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|character| !character.dead && !character.sitting_out)
    }

    pub fn party_ids(&self) -> Vec<Id> {
        self.party().map(|character| character.id).collect()
    }

    pub fn challenge(&self, id: Id) -> Option<&challenge::Challenge> {
        self.challenges.iter().find(|challenge| challenge.id == id)
    }
}

/// Puts `member` in a list that stands for a set, or takes it out. Says whether that was a change.
pub fn include<T: PartialEq>(set: &mut Vec<T>, member: T, included: bool) -> bool {
    match (set.iter().position(|other| *other == member), included) {
        (None, true) => set.push(member),
        (Some(index), false) => drop(set.remove(index)),
        _ => return false,
    }
    true
}

/// Leaves a field out of the save when it has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
