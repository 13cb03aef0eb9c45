//! Characters passing between the DM's device and a player's.

use super::merge::{self, Merged, Side};
use super::{Parcel, Purpose, secrets};
use crate::campaign::handout::Handout;
use crate::engine::{Command, Event, Gravity, Halt, refuse};
use crate::exchange::kit::*;
use crate::game::put;

/// For each character. A player who returns an older one has every difference put to the DM.
const HANDOUTS_KEPT: usize = 3;

pub fn latest(world: &World, who: Id) -> Option<&Handout> {
    world.handouts.iter().rfind(|handout| handout.who == who)
}

/// The one that this code is, or goes back to.
pub fn handout_of<'a>(world: &'a World, parcel: &Parcel) -> Option<&'a Handout> {
    let who = parcel.character.as_ref()?.id;
    world.handouts.iter().find(|it| (it.who, it.id) == (who, parcel.handout))
}

fn keep(campaign: &mut Campaign, handout: Handout) {
    let (who, handouts) = (handout.who, &mut campaign.handouts);
    handouts.retain(|other| (other.who, other.id) != (who, handout.id));
    handouts.push(handout);
    if handouts.iter().filter(|it| it.who == who).count() > HANDOUTS_KEPT {
        handouts.iter().position(|it| it.who == who).map(|oldest| handouts.remove(oldest));
    }
}

/// The code of the last handout, as long as nothing in it has changed since.
pub fn current_code<'a>(world: &'a World, character: &Character) -> Option<&'a str> {
    let handout = latest(world, character.id)?;
    let now = Parcel { handout: handout.id, ..Parcel::of(world, character, Purpose::ToPlayer) };
    (Parcel::read(&handout.code).ok()? == now).then_some(&handout.code)
}

pub struct HandOut(pub Id);

impl Command for HandOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, id) = (self.0, play.new_id());
        let parcel = Parcel {
            handout: id,
            ..Parcel::of(&play.world, play.character(who)?, Purpose::ToPlayer)
        };
        keep(&mut play.world, Handout { who, id, code: parcel.code(), serial: 0 });
        Ok(format!("Handed {} to a player", play.name(who)))
    }
}

/// What a player sends back. `serial` must rise with each change on their device.
pub fn returning(world: &World, character: &Character, serial: i64) -> Parcel {
    let handout = latest(world, character.id).map_or(Id::NONE, |handout| handout.id);
    Parcel { handout, serial, ..Parcel::of(world, character, Purpose::ToDm) }
}

/// Whatever this device adds to their gear then has ids that no other device gives out.
fn taken_over(play: &mut Play, mut character: Character) -> Character {
    character.inventory_mut().last_id = Inventory::first_id(play.new_id());
    character
}

/// On a player's device: takes the rules, and the character in place of any older copy.
pub struct Receive(pub Parcel);

impl Command for Receive {
    fn run(&self, play: &mut Play) -> Step<String> {
        let parcel = &self.0;
        crate::rules::party::choices::replace_rulebook(play, parcel.rulebook.clone());
        play.world.units = parcel.units;
        let Some(character) = &parcel.character else {
            return Ok(format!("Switched to {}", parcel.rulebook.name()));
        };
        crate::rules::time::clock::SetClock(parcel.now).run(play)?;
        let copy = taken_over(play, character.clone());
        let (who, campaign) = (character.id, &mut *play.world);
        campaign.is_player = true;
        parcel
            .records
            .iter()
            .for_each(|it| _ = put(Rc::make_mut(&mut campaign.records), it.clone()));
        put(&mut campaign.characters, copy);
        campaign.timers.retain(|timer| timer.who != who);
        campaign.timers.extend(parcel.timers_for(who, parcel.now));
        keep(campaign, Handout { who, id: parcel.handout, code: String::new(), serial: 0 });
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
    Parcel { handout: Id::of(&parcel.code()), ..parcel.clone() }
}

fn as_handed_out(world: &World, parcel: &Parcel) -> Option<Parcel> {
    Parcel::read(&handout_of(world, parcel)?.code).ok()
}

impl Return {
    pub fn of(world: &World, parcel: &Parcel, sides: &[Option<Side>]) -> Self {
        let who = parcel.character.as_ref().map_or(Id::NONE, |theirs| theirs.id);
        match crate::game::find(&world.characters, who) {
            None => Self::Stranger,
            _ if handout_of(world, parcel).is_some_and(|it| it.serial >= parcel.serial) => {
                Self::AlreadyAccepted
            }
            Some(mine) => Self::Known(
                merge::merge(world, as_handed_out(world, parcel).as_ref(), mine, parcel, sides)
                    .into(),
            ),
        }
    }
}

/// With the sides that the DM chose, in the order of the differences.
pub struct TakeBack(pub Parcel, pub Vec<Option<Side>>);

impl Command for TakeBack {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self(parcel, sides) = self;
        let Some(theirs) = &parcel.character else {
            return refuse("That code holds no character.");
        };
        let (who, now) = (theirs.id, play.world.now);
        let merged = match Return::of(&play.world, parcel, sides) {
            Return::AlreadyAccepted => {
                return refuse(format!("These changes to {} are already in.", theirs.name()));
            }
            Return::Stranger => {
                play.emit(who, Event::Joined);
                taken_over(play, secrets::without(&play.world, theirs))
            }
            Return::Known(merged) => {
                for it in merged
                    .differences
                    .iter()
                    .filter(|it| it.chosen != Side::Mine && !it.is_bookkeeping)
                {
                    play.say(format!("{}: {}.", it.label, it.outcomes[it.chosen as usize]));
                }
                merged
                    .shortfalls
                    .into_iter()
                    .for_each(|line| play.say_of(who, Gravity::Harm, line));
                merged.character.map_err(Halt::Refused)?
            }
        };
        // The DM's clock rules, so only timers that began on the player's side are taken over.
        let mut known = as_handed_out(&play.world, parcel).unwrap_or_default().timers_for(who, now);
        known.extend(play.world.timers.iter().filter(|timer| timer.who == who).cloned());
        let is_new =
            |it: &Timer| !known.iter().any(|old| old.kind == it.kind && old.about == it.about);
        merge::settle(
            play,
            merged,
            theirs,
            parcel.timers_for(who, now).into_iter().filter(is_new).collect(),
        )?;
        keep(
            &mut play.world,
            Handout { who, id: parcel.handout, code: parcel.code(), serial: parcel.serial },
        );
        Ok(format!("Took {} from a player", theirs.name()))
    }
}
