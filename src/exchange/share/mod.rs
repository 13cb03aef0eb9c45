//! Share codes: a character or a rulebook, small enough for a QR code. `docs/formats.md` has the format.

mod fields;
pub mod handing;
pub mod link;
pub mod merge;
mod packing;
mod patch;
pub mod secrets;

use super::{save, tree};
use crate::campaign::story::Faction;
use crate::campaign::{Campaign, Character, Timer};
use crate::engine::World;
use crate::game::{Id, Time, Units};
use crate::keyed;
use crate::rulebook::Rulebook;
use base32::Alphabet;
use miniz_oxide::inflate::TINFLStatus;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;
const MOST_INFLATED_BYTES: usize = 1 << 20;
/// QR codes have a dense mode for capitals and digits, and chat apps leave them alone.
const ALPHABET: Alphabet = Alphabet::Rfc4648 { padding: false };

keyed! {
    pub enum Purpose {
        Rules = "rules" "The table's rules",
        ToPlayer = "out" "A character from the DM",
        ToDm = "back" "A character from a player",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parcel {
    pub purpose: Purpose,
    pub rulebook: Rulebook,
    pub units: Units,
    pub now: Time,
    pub character: Option<Character>,
    /// The character's, each with its kind, its detail and the seconds left.
    pub timers: Vec<(String, i32, i64)>,
    /// Which of the DM's handouts it is, or goes back to. A player's own character has 0.
    pub handout: i32,
    /// Rises with each change on the player's side.
    pub serial: i64,
    /// Those with which the character has renown, each with only the ranks that they have earned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub factions: Vec<Faction>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("It is not a Houserules code.")]
    Foreign,
    #[error("It is cut short or mistyped. Ask for the whole code again.")]
    Incomplete,
    #[error("It was made by a newer Houserules. Update the app to open it.")]
    Newer,
    #[error("It unpacks to more than 1 MB.")]
    TooLarge,
    #[error("It is damaged: {0}")]
    Damaged(String),
}

impl Parcel {
    pub fn of_rules(world: &World) -> Self {
        Self { rulebook: world.rulebook.for_players(), units: world.units, ..Self::default() }
    }

    /// Without the DM's secrets.
    pub fn of(world: &World, character: &Character, purpose: Purpose) -> Self {
        let timers = world.timers.iter().filter(|timer| timer.who == character.id);
        let is_going_back = purpose == Purpose::ToDm;
        Self {
            purpose,
            rulebook: if is_going_back {
                Rulebook::default()
            } else {
                world.rulebook.for_players()
            },
            factions: if is_going_back {
                Vec::new()
            } else {
                secrets::factions_known(world, character)
            },
            now: world.now,
            character: Some(secrets::without(character)),
            timers: timers
                .map(|timer| (timer.kind.clone(), timer.detail, timer.at.since(world.now).0))
                .collect(),
            ..Self::of_rules(world)
        }
    }

    /// Its timers, for a character on a clock that stands at `now`.
    pub fn timers_for(&self, who: Id, now: Time) -> Vec<Timer> {
        let timer = |(kind, detail, left): &(String, i32, i64)| Timer {
            at: now + crate::game::Seconds(*left),
            kind: kind.clone(),
            who,
            detail: *detail,
        };
        self.timers.iter().map(timer).collect()
    }

    pub fn code(&self) -> String {
        let packed = packing::pack(&patch::shrink(save::to_value(self)));
        let bytes =
            [vec![VERSION], miniz_oxide::deflate::compress_to_vec_zlib(&packed, 9)].concat();
        base32::encode(ALPHABET, &bytes)
    }

    pub fn read(code: &str) -> Result<Self, Unreadable> {
        if code.len() > 2 * MOST_INFLATED_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let deflated = match base32::decode(ALPHABET, code).ok_or(Unreadable::Foreign)?.as_slice() {
            [VERSION, rest @ ..] => rest.to_vec(),
            // Later versions keep zlib's first byte in second place.
            [2..=255, 0x78, ..] => return Err(Unreadable::Newer),
            _ => return Err(Unreadable::Foreign),
        };
        let packed =
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&deflated, MOST_INFLATED_BYTES)
                .map_err(|error| {
                    if error.status == TINFLStatus::HasMoreOutput {
                        Unreadable::TooLarge
                    } else {
                        Unreadable::Incomplete
                    }
                })?;
        let json = patch::expand(packing::unpack(&packed)?)?;
        let parcel: Self =
            tree::read(&json).map_err(|error| Unreadable::Damaged(save::cause(&error)))?;
        parcel.validate().map_err(Unreadable::Damaged)?;
        Ok(parcel)
    }

    /// By the test that a whole campaign passes.
    fn validate(&self) -> Result<(), String> {
        if self.character.is_some() == (self.purpose == Purpose::Rules)
            || self.timers.len() > crate::game::limits::ITEMS
        {
            return Err("it does not hold what it says.".into());
        }
        let who = self.character.as_ref().map_or(Id::default(), |character| character.id);
        let (characters, timers) =
            (Vec::from_iter(self.character.clone()), self.timers_for(who, self.now));
        crate::rules::world(Campaign {
            rulebook: self.rulebook.clone(),
            now: self.now,
            characters,
            timers,
            factions: self.factions.clone(),
            ..Campaign::new(who)
        })
        .validate()
    }
}
