//! The fight on the table, and those prepared for later.

use super::Character;
use super::monster::Feature;
use crate::game::{ActivityId, CreatureId, ItemId, PreparedId, PromptId, is_default};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    /// To read to the players as it begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aloud: String,
    /// For the DM alone.
    pub notes: String,
    /// What the players might swing from or tip over.
    pub scenery: String,
    pub underwater: bool,
    /// What the lair does on its turn, in the DM's words.
    pub lair: String,
    /// The monsters have their lair actions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_their_lair: bool,
    /// It goes into the stash as the fight is won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: Rc<super::inventory::Inventory>,
}

impl Scene {
    pub const UNNAMED: &str = "Fight";

    pub fn has_a_lair_turn(&self) -> bool {
        self.is_their_lair || !self.lair.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    pub scene: Scene,
    /// 0 until initiative is settled.
    pub round: i32,
    /// An index into `order`.
    pub turn: usize,
    pub order: Vec<Turn>,
    #[serde(serialize_with = "super::json::creatures")]
    pub monsters: Vec<Character>,

    /// Who has tried a stunt this turn.
    pub stunted: Vec<CreatureId>,
    pub prompts: Vec<Prompt>,
    /// The table has turned down the offer to cut it short.
    pub fights_on: bool,
    /// For dead foes that have been cleared away.
    pub banked_xp: i32,
    /// Who has been disarmed, and of what.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub knocked_away: Vec<(CreatureId, ItemId)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Vec<(CreatureId, Spent)>,
    /// The prepared fights that it was set up from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Vec<PreparedId>,
    /// The last attacks of this turn that had no target, for the DM to read out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: Vec<String>,
}

/// What a creature has used that it has only so much of in a turn or a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spent {
    /// Until the turn ends.
    Attack,
    Action,
    /// One more that they have been given.
    ExtraAction,
    BonusAction,
    /// A spell with a slot, one by a bonus action, and any but a cantrip that takes an action.
    Slot,
    BonusSpell,
    Spell,
    Once(ActivityId),
    /// Until their own next turn.
    Reaction,
    /// For good.
    LastAct,
}

/// One turn of the round: a creature's, a group's or, without members, the lair's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub initiative: Option<i32>,
    pub members: Vec<CreatureId>,
    /// In this round. These, not its position, decide who is still to act, so moving it skips nobody.
    pub has_started: bool,
    pub has_ended: bool,
}

impl Turn {
    /// Stands for the lair where a turn is named by a creature.
    pub const LAIR: CreatureId = CreatureId::NONE;

    pub fn new(initiative: Option<i32>, members: Vec<CreatureId>) -> Self {
        Self { initiative, members, has_started: false, has_ended: false }
    }

    pub fn leader(&self) -> CreatureId {
        self.members.first().copied().unwrap_or(Self::LAIR)
    }
}

/// A monster's feature that has gone off, and waits for the DM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub id: PromptId,
    pub owner: CreatureId,
    pub feature: Feature,
}

impl Fight {
    pub fn is_running(&self) -> bool {
        self.round > 0
    }

    pub fn place_of(&self, who: CreatureId) -> Option<usize> {
        self.order.iter().position(|place| place.members.contains(&who))
    }

    pub fn current(&self) -> Option<&Turn> {
        self.order.get(self.turn).filter(|_| self.is_running())
    }

    pub fn is_turn_of(&self, who: CreatureId) -> bool {
        self.current().is_some_and(|place| place.members.contains(&who) || place.leader() == who)
    }

    /// Everyone, in turn order.
    pub fn members(&self) -> Vec<CreatureId> {
        self.order.iter().flat_map(|place| &place.members).copied().collect()
    }

    /// How many ends of their turns it is to the end of their next one.
    pub fn ends_until_next(&self, who: CreatureId) -> i32 {
        1 + i32::from(self.is_turn_of(who))
    }
}

/// Some of one monster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foes {
    pub monster: Character,
    pub count: i32,
    /// They share one initiative and one turn.
    pub grouped: bool,

    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<super::StoppedTimer>,
}

impl Foes {
    pub fn new(monster: Character, count: i32, grouped: bool) -> Self {
        Self { monster, count, grouped, timers: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prepared {
    pub id: PreparedId,
    pub scene: Scene,
    pub foes: Vec<Foes>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestones {
    /// Since the last long rest.
    pub encounters: i32,
    pub die_spent: bool,
}
