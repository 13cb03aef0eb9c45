//! Characters passing between the DM's device and a player's.

use super::keeping::{self, Kept, keep, latest};
use super::merge::{self, Choice, Merged};
use super::{Parcel, Purpose};
use crate::campaign::Character;
use crate::campaign::handout::{Handout, Twins};
use crate::campaign::inventory::Inventory;
use crate::engine::{Command, Event, Play, Step, World, refuse};
use crate::game::{CreatureId, HandoutId, find, put};
use crate::text::words;
use crate::view::sheet;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The code of the last handout, as long as nothing in it has changed since.
pub fn current_code<'a>(world: &'a World, character: &Character) -> Option<&'a str> {
    let handout = latest(world, character.id)?;
    let now = Parcel { handout: handout.id, ..Parcel::of(world, character, Purpose::ToPlayer) };
    (Parcel::read(&handout.code).ok()? == now).then_some(&handout.code)
}

#[derive(Serialize, Deserialize)]
pub struct HandOut {
    pub who: CreatureId,
}

impl Command for HandOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, id) = (self.who, play.new_id());
        let parcel = Parcel {
            handout: id,
            ..Parcel::of(&play.world, play.character(who)?, Purpose::ToPlayer)
        };
        keep(&mut play.world, Handout { who, id, code: parcel.code(), ..Handout::default() });
        Ok(format!("Handed {} to a player", play.name(who)))
    }
}

/// What a player sends back. `serial` must rise with each change on their device.
pub fn returning(world: &World, character: &Character, serial: i64) -> Parcel {
    let handout = latest(world, character.id).map_or(HandoutId::NONE, |handout| handout.id);
    Parcel { handout, serial, ..Parcel::of(world, character, Purpose::ToDm) }
}

/// Whatever this device adds to their gear then has ids that no other device gives out.
fn taken_over(play: &mut Play, mut character: Character) -> Character {
    character.inventory_mut().last_id = Inventory::first_id(play.new_id::<HandoutId>().number());
    character
}

/// A code tells its version apart from its contents, but a stored command has only the contents.
mod with_its_age {
    use super::Parcel;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(parcel: &Parcel, serializer: S) -> Result<S::Ok, S::Error> {
        (parcel, parcel.is_old).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Parcel, D::Error> {
        Deserialize::deserialize(input).map(|(parcel, is_old)| Parcel { is_old, ..parcel })
    }
}

/// On a player's device: takes the rules, and the character in place of any older copy.
#[derive(Serialize, Deserialize)]
pub struct Receive {
    #[serde(with = "with_its_age")]
    pub parcel: Parcel,
}

impl Command for Receive {
    fn run(&self, play: &mut Play) -> Step<String> {
        let parcel = &self.parcel;
        crate::rules::party::choices::replace_rulebook(play, parcel.rulebook.clone());
        play.world.units = parcel.units;
        let Some(character) = &parcel.character else {
            return Ok(format!("Switched to {}", parcel.rulebook.name()));
        };
        crate::rules::time::clock::SetClock { time: parcel.now }.run(play)?;
        let portrait = play.world.character(character.id).and_then(|it| it.portrait.clone());
        let copy = taken_over(play, Character { portrait, ..character.clone() });
        let (who, campaign) = (character.id, &mut *play.world);
        campaign.is_player = true;
        parcel
            .records
            .iter()
            .for_each(|it| _ = put(Rc::make_mut(&mut campaign.records), it.clone()));
        put(&mut campaign.characters, copy);
        campaign.timers.retain(|timer| timer.who != who);
        campaign.timers.extend(parcel.timers_for(who, parcel.now));
        keep(campaign, Handout { who, id: parcel.handout, ..Handout::default() });
        Ok(format!("Received {}", character.name()))
    }
}

/// What a character that comes back would change on the DM's side.
pub enum Return {
    Stranger,
    AlreadyAccepted,
    Known(Box<Merged>),
}

/// A return that seems old, perhaps from a second phone, to be compared afresh with the DM's copy.
pub fn afresh(parcel: &Parcel) -> Parcel {
    Parcel { handout: HandoutId::of(&parcel.code()), ..parcel.clone() }
}

impl Return {
    pub fn of(world: &World, parcel: &Parcel, choices: &[Choice]) -> Self {
        let who = parcel.character.as_ref().map_or(CreatureId::NONE, |theirs| theirs.id);
        match (find(&world.characters, who), keeping::find(world, parcel)) {
            (None, _) => Self::Stranger,
            (_, Some(Kept { serial, .. })) if serial >= parcel.serial => Self::AlreadyAccepted,
            (Some(mine), kept) => {
                let kept = kept.unwrap_or_default();
                Self::Known(merge::merge(world, &kept, mine, parcel, choices).into())
            }
        }
    }
}

/// It is refused until the choices settle all that the two sides changed differently.
#[derive(Serialize, Deserialize)]
pub struct TakeBack {
    #[serde(with = "with_its_age")]
    pub parcel: Parcel,
    pub choices: Vec<Choice>,
}

impl Command for TakeBack {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { parcel, choices } = self;
        let Some(theirs) = &parcel.character else {
            return refuse("That code holds no character.");
        };
        let twins = match Return::of(&play.world, parcel, choices) {
            Return::AlreadyAccepted => {
                return refuse(format!("These changes to {} are already in.", theirs.name()));
            }
            Return::Stranger => {
                let mut new = taken_over(play, sheet::without_secrets(&play.world, theirs));
                new.inventory_mut().items = theirs.inventory.items.clone();
                new.health.rests.count = theirs.health.rests.count;
                play.emit(theirs.id, Event::Joined);
                merge::admit(play, new, parcel.timers_for(theirs.id, play.world.now))?;
                Twins::default()
            }
            Return::Known(merged) => {
                let open = Vec::from_iter(merged.open().map(|it| format!("“{}”", it.label)));
                if !open.is_empty() {
                    return refuse(format!("Settle {} first.", words::list(&open)));
                }
                merge::settle(play, &merged, theirs)?;
                merged.twins
            }
        };
        let (who, id, code, serial) = (theirs.id, parcel.handout, parcel.code(), parcel.serial);
        keep(&mut play.world, Handout { who, id, code, serial, twins, ..Handout::default() });
        Ok(format!("Took {} from a player", theirs.name()))
    }
}
