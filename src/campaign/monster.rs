//! What a monster has beyond a character's sheet.

use crate::game::is_default;
use crate::game::language::Harm;
use crate::game::{Ability, Condition, CreatureType};
use crate::keyed;
use serde::{Deserialize, Serialize};

/// What an immunity calls exhaustion by.
pub const EXHAUSTION: &str = "exhaustion";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Monster {
    /// What lore knows it by: a standard monster's key, or the id of one of the DM's own.
    pub key: String,
    /// Its name without a number, which all of its kind share.
    pub kind: String,
    pub creature_type: CreatureType,
    /// "1/4", "5", or empty.
    pub challenge: String,
    pub xp: i32,
    pub senses: String,
    pub actions: String,
    pub traits: String,
    /// Those of them that `data/traits.jsonl` has the workings of.
    #[serde(skip_serializing_if = "is_default")]
    pub known_traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub alignment: String,
    #[serde(skip_serializing_if = "is_default")]
    pub condition_immunities: Vec<Condition>,
    /// The keys of the table's own conditions that it is immune to.
    #[serde(skip_serializing_if = "is_default")]
    pub own_immunities: Vec<String>,
    /// Exhaustion has levels, and so is not among the conditions.
    #[serde(skip_serializing_if = "is_default")]
    pub immune_to_exhaustion: bool,
    /// It stays aloft without moving, and when it is knocked prone.
    #[serde(skip_serializing_if = "is_default")]
    pub hovers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// It fights for the party.
    #[serde(skip_serializing_if = "is_default")]
    pub ally: bool,
    /// The status that has summoned it, and without which it vanishes.
    #[serde(skip_serializing_if = "is_default")]
    pub bond: Option<crate::game::StatusId>,
    #[serde(skip_serializing_if = "is_default")]
    pub was_bloodied: bool,
    /// The players do not know that it is there.
    #[serde(skip_serializing_if = "is_default")]
    pub is_hidden: bool,
}

keyed! {
    pub enum Trait {
        UndeadFortitude = "undead-fortitude" "Undead Fortitude",
    }
}

impl Monster {
    /// Takes in what has been written of it.
    pub fn identified(mut self) -> Self {
        use crate::text::{keyed::Keyed, words};
        self.known_traits =
            words::items(&self.traits).iter().filter_map(|it| Trait::read(it)).collect();
        if self.key.is_empty() {
            self.key = words::slug(&self.kind);
        }
        self
    }

    /// The keys of the standard conditions that it is immune to, exhaustion among them.
    pub fn immunity_keys(&self) -> Vec<&'static str> {
        use crate::text::keyed::Keyed;
        let mut keys: Vec<&str> = self.condition_immunities.iter().map(|it| it.key()).collect();
        keys.extend(self.immune_to_exhaustion.then_some(EXHAUSTION));
        keys.sort_unstable();
        keys
    }

    pub fn is_immune_to(&self, harm: &Harm) -> bool {
        match harm {
            Harm::Condition(it) => self.condition_immunities.contains(it),
            Harm::Exhaustion => self.immune_to_exhaustion,
            Harm::Own(key) => self.own_immunities.contains(key),
            Harm::Any | Harm::Damage(_) => false,
        }
    }

    /// It goes by the challenge rating as a character's does by level.
    pub fn proficiency(&self) -> i32 {
        super::character::proficiency_at(self.challenge.parse().unwrap_or(1))
    }
}

/// A challenge rating as a whole number, so that 1/8 is 1.
pub fn eighths(challenge: &str) -> i32 {
    match xp_for(challenge) {
        Some(25) => 1,
        Some(50) => 2,
        Some(100) => 4,
        _ => 8 * challenge.trim().parse::<u8>().map_or(0, i32::from),
    }
}

/// What a monster of this challenge rating is worth, if it is a rating.
pub fn xp_for(challenge: &str) -> Option<i32> {
    /// In hundreds, from 1 to 30.
    const WHOLE: [f32; 30] = [
        2., 4.5, 7., 11., 18., 23., 29., 39., 50., 59., 72., 84., 100., 115., 130., 150., 180.,
        200., 220., 250., 330., 410., 500., 620., 750., 900., 1050., 1200., 1350., 1550.,
    ];
    Some(match challenge.replace(' ', "").replace(',', ".").as_str() {
        "0" => 10,
        "1/8" | "⅛" | "0.125" => 25,
        "1/4" | "¼" | "0.25" => 50,
        "1/2" | "½" | "0.5" => 100,
        whole => (WHOLE.get(whole.parse::<usize>().ok()?.checked_sub(1)?)? * 100.) as i32,
    })
}

keyed! {
    pub enum Cue {
        WhileBloodied = "while-bloodied" "While bloodied",
        FirstBloodied = "first-bloodied" "When first bloodied",
        AgainstBloodied = "against-bloodied" "Against the bloodied",
        Death = "death" "Death throes",
    }
}

impl Cue {
    /// It goes off at a moment, where the others last.
    pub fn is_sudden(self) -> bool {
        matches!(self, Self::FirstBloodied | Self::Death)
    }
}

/// A bloodied trait or death throes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub name: String,
    pub cue: Cue,
    pub text: String,
    /// On its attacks, for a feature that lasts.
    pub advantage: bool,
    /// Added to its hits while the feature lasts, or dealt around it when the feature goes off.
    pub damage: String,
    pub save: Ability,
    pub dc: Option<i32>,
    pub suppressed: bool,
}
