//! Share codes: a character or a rulebook, small enough for a QR code. `docs/formats.md` has the format.

pub mod handing;
pub mod keeping;
pub mod link;
pub mod merge;
mod packing;
mod patch;
pub mod secrets;

use super::format_1;
use crate::campaign::record::Record;
use crate::campaign::{Campaign, Character, StoppedTimer, Timer};
use crate::engine::World;
use crate::game::{CampaignId, CreatureId, HandoutId, Time, Units};
use crate::keyed;
use crate::rulebook::Rulebook;
use crate::text::tree;
use crate::view::sheet::Sheet;
use crate::view::{Seat, view_for};
use base32::Alphabet;
use miniz_oxide::inflate::TINFLStatus;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u8 = 3;
const MOST_INFLATED_BYTES: usize = 1 << 20;
/// QR codes have a dense mode for capitals and digits, and chat apps leave them alone.
const ALPHABET: Alphabet = Alphabet::Rfc4648 { padding: false };

keyed! {
    pub enum Purpose {
        Rules = "rules" "The table's rules",
        ToPlayer = "out" "A character from the DM",
        ToDm = "back" "A character from a player",
        Rule = "rule" "A house rule",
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
    pub timers: Vec<StoppedTimer>,
    /// Which of the DM's handouts it is, or goes back to. A player's own character has none.
    pub handout: HandoutId,
    /// Rises with each change on the player's side.
    pub serial: i64,
    /// As much of them as the character knows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<Record>,
    /// It was read from a code of version 1.
    #[serde(skip)]
    pub is_old: bool,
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
        let rulebook = view_for(Seat::Public, world).rulebook();
        Self { rulebook, units: world.units, ..Self::default() }
    }

    /// One of the table's own rules, by its key, as another DM would want it.
    pub fn of_rule(world: &World, key: &str) -> Self {
        let rulebook = crate::rules::own::copying::with_its_needs(&world.rulebook, key);
        Self { purpose: Purpose::Rule, rulebook, ..Self::default() }
    }

    /// What the player of one of the campaign's characters may know.
    pub fn of(world: &World, character: &Character, purpose: Purpose) -> Self {
        let view = view_for(Seat::Player(character.id), world);
        let Some(Sheet { character: mut copy, timers, records }) = view.sheet() else {
            return Self::of_rules(world);
        };
        let is_going_back = purpose == Purpose::ToDm;
        // The merge reads a player's rests. A player's device only counts on from the DM's.
        copy.health.rests = character.health.rests.clone();
        copy.health.rests.recent.retain(|_| is_going_back && world.is_player);
        if is_going_back && world.is_player {
            // A cursed item that the player added themselves is no secret from them.
            copy.inventory_mut().items = character.inventory.items.clone();
        }
        let (rulebook, records) =
            if is_going_back { Default::default() } else { (view.rulebook(), records) };
        let (units, now, character) = (world.units, world.now, Some(copy));
        Self { purpose, rulebook, units, now, character, timers, records, ..Self::default() }
    }

    /// Its timers, for a character on a clock that stands at `now`.
    pub fn timers_for(&self, who: CreatureId, now: Time) -> Vec<Timer> {
        self.timers.iter().map(|timer| timer.started(who, now)).collect()
    }

    fn patch(&self) -> Value {
        patch::shrink(tree::of(self))
    }

    pub fn code(&self) -> String {
        let packed = packing::pack(&self.patch());
        let bytes =
            [vec![VERSION], miniz_oxide::deflate::compress_to_vec_zlib(&packed, 9)].concat();
        base32::encode(ALPHABET, &bytes)
    }

    pub fn read(code: &str) -> Result<Self, Unreadable> {
        if code.len() > 2 * MOST_INFLATED_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let (is_old, deflated) =
            match base32::decode(ALPHABET, code).ok_or(Unreadable::Foreign)?.as_slice() {
                [version @ 1..=VERSION, rest @ ..] => (*version == 1, rest.to_vec()),
                // Later versions keep zlib's first byte in second place.
                [4..=255, 0x78, ..] => return Err(Unreadable::Newer),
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
        Self::of_patch(packing::unpack(&packed)?, is_old)
    }

    fn of_patch(patch: Value, is_old: bool) -> Result<Self, Unreadable> {
        let mut json = patch::expand(patch)?;
        super::format_2::upgrade(&mut json);
        let json = if is_old { format_1::parcel(json) } else { Ok(json) };
        let parcel = json.and_then(|json| tree::read(&json));
        let mut parcel =
            Self { is_old, ..parcel.map_err(|error| Unreadable::Damaged(tree::cause(&error)))? };
        crate::rules::language::checking::set_aside_flawed(&mut parcel.rulebook);
        parcel.validate().map_err(Unreadable::Damaged)?;
        Ok(parcel)
    }

    /// By the test that a whole campaign passes.
    fn validate(&self) -> Result<(), String> {
        if self.character.is_some() == matches!(self.purpose, Purpose::Rules | Purpose::Rule)
            || (self.purpose == Purpose::Rule && self.rulebook.own.is_empty())
            || self.timers.len() > crate::game::limits::ITEMS
        {
            return Err("it does not hold what it says.".into());
        }
        let who = self.character.as_ref().map_or(CreatureId::NONE, |character| character.id);
        let (characters, timers) =
            (Vec::from_iter(self.character.clone()), self.timers_for(who, self.now));
        crate::rules::world(Campaign {
            rulebook: self.rulebook.clone(),
            now: self.now,
            characters,
            timers,
            records: self.records.clone().into(),
            ..Campaign::new(CampaignId::NONE)
        })
        .validate()
    }
}
