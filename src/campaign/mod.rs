//! Plain data: everything that a campaign remembers. What the numbers mean is decided in `rules`.

pub mod adventure;
pub mod challenge;
pub mod character;
pub mod downtime;
pub mod fight;
pub mod handout;
pub mod health;
pub mod inventory;
pub mod journal;
pub mod journey;
pub mod json;
pub mod magic;
pub mod magic_item;
pub mod monster;
pub mod record;
pub mod removed;
pub mod status;
pub mod story;
mod timer;
pub mod unseen;
mod validity;
pub mod weapon;

pub use character::{Character, Keeper, Profile};
pub use timer::{StoppedTimer, Timer};
pub use validity::{valid_creature, valid_profile};

use crate::game::is_default;
use crate::game::{
    CampaignId, ChallengeId, ClassId, CounterId, CreatureId, DiscardedId, GoalId, HandoutId,
    InjuryId, PlannedId, PreparedId, ProjectId, PromptId, RecordId, StatusId, Time, Units,
};
use crate::keyed;
use crate::rulebook::Rulebook;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub type Tallies = std::collections::BTreeMap<String, i32>;

keyed! {
    /// Whose roll it is. Each may use real dice or the app's.
    pub enum Roller {
        Players = "players" "Players",
        Monsters = "monsters" "Monsters and hazards",
        Tables = "tables" "Random tables",
    }
}

keyed! {
    pub enum Stage {
        Playing = "playing" "Playing",
        Undecided = "undecided" "Its rules are still to be chosen",
        Demo = "demo" "Demo",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub id: CampaignId,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stage: Stage,
    pub rulebook: Rulebook,
    pub units: Units,
    pub real_dice: Vec<Roller>,
    pub now: Time,
    /// In the order that they were set.
    pub timers: Vec<Timer>,
    #[serde(serialize_with = "json::creatures")]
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
    pub records: Rc<Vec<record::Record>>,

    /// The numbers that rules keep for the party as a whole, by their keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tallies: Tallies,
    /// It is on a player's device, and holds only their own characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_player: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handouts: Vec<handout::Handout>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dm_notes: String,
    /// The title of what is prepared, if it has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adventure: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Rc<Vec<adventure::Part>>,
    /// Parts, prepared fights and challenges by their ids, and whether each has been played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub running_order: Vec<(PlannedId, bool)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken_rest: Option<health::BrokenRest>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Rc<Vec<removed::Discarded>>,
    /// One for each character who is down and has begun to make secret death saves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unseen: Vec<unseen::Unseen>,
    /// The words that creatures were last tagged with, newest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recent_tags: Vec<String>,
}

crate::identified! {
    Character: CreatureId,
    character::Class: ClassId,
    health::Counter: CounterId,
    status::Status: StatusId,
    health::Injury: InjuryId,
    story::Goal: GoalId,
    downtime::Project: ProjectId,
    challenge::Challenge: ChallengeId, adventure::Part: PlannedId,
    fight::Prepared: PreparedId,
    fight::Prompt: PromptId,
    handout::Handout: HandoutId,
    record::Record: RecordId,
    removed::Discarded: DiscardedId,
}

impl Campaign {
    pub fn new(id: CampaignId) -> Self {
        Self {
            id,
            name: "My campaign".into(),
            stage: Stage::Undecided,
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
            records: Rc::default(),
            tallies: Tallies::new(),
            is_player: false,
            handouts: Vec::new(),
            dm_notes: String::new(),
            adventure: String::new(),
            parts: Rc::default(),
            running_order: Vec::new(),
            broken_rest: None,
            removed: Rc::default(),
            unseen: Vec::new(),
            recent_tags: Vec::new(),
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
    pub fn character(&self, id: CreatureId) -> Option<&Character> {
        self.creatures().find(|creature| creature.id == id)
    }

    pub fn is_monster(&self, id: CreatureId) -> bool {
        self.character(id).is_some_and(|creature| creature.monster.is_some())
    }

    pub fn unseen_of(&self, who: CreatureId) -> Option<&unseen::Unseen> {
        self.unseen.iter().find(|it| it.who == who)
    }

    pub fn initiative_count(&self) -> Option<i32> {
        self.fight.as_ref()?.current()?.initiative
    }

    /// Whether they have a place in a fight that has begun.
    pub fn is_fighting(&self, id: CreatureId) -> bool {
        self.fight.as_ref().is_some_and(|fight| fight.is_running() && fight.place_of(id).is_some())
    }

    /// The characters who take part in things.
    pub fn party(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|character| !character.dead && !character.sitting_out)
    }

    /// Those of the party whose sheets are kept here.
    pub fn tracked(&self) -> impl Iterator<Item = &Character> {
        self.party().filter(|character| character.is_tracked())
    }

    /// Whether they are there, and their player keeps their sheet.
    pub fn is_untracked(&self, id: CreatureId) -> bool {
        self.character(id).is_some_and(|creature| !creature.is_tracked())
    }

    pub fn party_ids(&self) -> Vec<CreatureId> {
        self.party().map(|character| character.id).collect()
    }

    pub fn challenge(&self, id: ChallengeId) -> Option<&challenge::Challenge> {
        self.challenges.iter().find(|challenge| challenge.id == id)
    }
}
