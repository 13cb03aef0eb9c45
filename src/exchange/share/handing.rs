//! Characters passing between the DM's device and a player's.

use crate::campaign::handout::Handout;
use crate::campaign::{Campaign, Character, Timer};
use crate::engine::{Command, Event, Halt, Play, Step, World, refuse};
use crate::exchange::share::merge::{self, Difference, Side};
use crate::exchange::share::{Parcel, Purpose};
use crate::game::Id;
use crate::rules::health::injuries;

/// For each character. A player who returns an older one has every difference put to the DM.
const HANDOUTS_KEPT: usize = 3;

pub fn latest(world: &World, who: Id) -> Option<&Handout> {
    world.handouts.iter().rfind(|handout| handout.who == who)
}

fn keep(campaign: &mut Campaign, handout: Handout) {
    let (who, handouts) = (handout.who, &mut campaign.handouts);
    match handouts.iter_mut().find(|other| (other.who, other.number) == (who, handout.number)) {
        Some(earlier) => *earlier = handout,
        None => handouts.push(handout),
    }
    let theirs: Vec<usize> =
        (0..handouts.len()).filter(|&index| handouts[index].who == who).collect();
    if theirs.len() > HANDOUTS_KEPT {
        handouts.remove(theirs[0]);
    }
}

/// The code of the last handout, as long as nothing in it has changed since.
pub fn current_code<'a>(world: &'a World, character: &Character) -> Option<&'a str> {
    let handout = latest(world, character.id)?;
    let now = Parcel { handout: handout.number, ..Parcel::of(world, character, Purpose::ToPlayer) };
    (Parcel::read(&handout.code).ok()? == now).then_some(&handout.code)
}

pub struct HandOut(pub Id);

impl Command for HandOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        let numbers = play.world.handouts.iter().filter(|it| it.who == self.0).map(|it| it.number);
        let number = numbers.max().unwrap_or(0).saturating_add(1);
        let parcel = Parcel {
            handout: number,
            ..Parcel::of(&play.world, play.character(self.0)?, Purpose::ToPlayer)
        };
        keep(&mut play.world, Handout { who: self.0, number, code: parcel.code(), serial: 0 });
        Ok(format!("Handed {} to a player", play.name(self.0)))
    }
}

/// What a player sends back. `serial` must rise with each change on their device.
pub fn returning(world: &World, character: &Character, serial: i64) -> Parcel {
    let handout = latest(world, character.id).map_or(0, |handout| handout.number);
    Parcel { handout, serial, ..Parcel::of(world, character, Purpose::ToDm) }
}

/// On a player's device: takes the rules, and the character in place of any older copy.
pub struct Receive(pub Parcel);

impl Command for Receive {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (parcel, campaign) = (&self.0, &mut *play.world);
        crate::rules::party::choices::replace_rulebook(campaign, parcel.rulebook.clone());
        campaign.units = parcel.units;
        let Some(character) = &parcel.character else {
            return Ok(format!("Switched to {}", parcel.rulebook.name()));
        };
        crate::rules::time::clock::SetClock(parcel.now).run(play)?;
        let (who, campaign) = (character.id, &mut *play.world);
        campaign.characters.retain(|other| other.id != who);
        campaign.timers.retain(|timer| timer.who != who);
        campaign.handouts.retain(|handout| handout.who != who);
        campaign.is_player = true;
        campaign.factions.retain(|ours| parcel.factions.iter().all(|it| it.name != ours.name));
        campaign.factions.extend_from_slice(&parcel.factions);
        campaign.characters.push(character.clone());
        campaign.timers.extend(parcel.timers_for(who, parcel.now));
        campaign.handouts.push(Handout {
            who,
            number: parcel.handout,
            code: String::new(),
            serial: 0,
        });
        Ok(format!("Received {}", character.name()))
    }
}

/// What a character that comes back would change on the DM's side.
pub enum Return {
    Stranger,
    AlreadyAccepted,
    Differences(Vec<Difference>),
}

fn handout_of<'a>(world: &'a World, parcel: &Parcel, who: Id) -> Option<&'a Handout> {
    world.handouts.iter().find(|it| (it.who, it.number) == (who, parcel.handout))
}

/// A return that seems old, perhaps from a second phone, to be compared afresh with the DM's copy.
pub fn afresh(world: &World, parcel: &Parcel) -> Parcel {
    let lowest = world.handouts.iter().map(|it| it.number).min().unwrap_or(0);
    Parcel { handout: lowest.min(0).saturating_sub(1), ..parcel.clone() }
}

impl Return {
    pub fn of(world: &World, parcel: &Parcel, theirs: &Character) -> Self {
        let Some(mine) = world.characters.iter().find(|it| it.id == theirs.id) else {
            return Self::Stranger;
        };
        let handout = handout_of(world, parcel, theirs.id);
        if handout.is_some_and(|handout| handout.serial >= parcel.serial) {
            return Self::AlreadyAccepted;
        }
        let base = handout.and_then(|handout| Parcel::read(&handout.code).ok()?.character);
        Self::Differences(merge::differences(base.as_ref(), mine, theirs))
    }
}

/// Whether `timer` runs for an injury of `version` that the merge left out. Two devices give out
/// the same numbers, so it could otherwise heal another injury, or kill by it.
fn is_left_behind(timer: &Timer, version: &Character, merged: &Character) -> bool {
    let [had, has] = [version, merged].map(|character| {
        let mut all = character.health.injuries.iter();
        all.find(|it| injuries::is_timer_of(timer, it.number)).map(|it| (&it.kind, &it.name))
    });
    timer.who == merged.id && had != has
}

/// With a side for each of the differences. Any left without one take the likeliest.
pub struct TakeBack(pub Parcel, pub Vec<Side>);

impl Command for TakeBack {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self(parcel, sides) = self;
        let Some(theirs) = &parcel.character else {
            return refuse("That code holds no character.");
        };
        let (who, now) = (theirs.id, play.world.now);
        let handed = handout_of(&play.world, parcel, who)
            .and_then(|it| Parcel::read(&it.code).ok())
            .unwrap_or_default();
        match Return::of(&play.world, parcel, theirs) {
            Return::AlreadyAccepted => {
                return refuse(format!("These changes to {} are already in.", theirs.name()));
            }
            Return::Stranger => {
                play.world.characters.push(crate::exchange::share::secrets::without(theirs));
                play.emit(who, Event::Joined);
            }
            Return::Differences(differences) => {
                let side = |(index, difference): (usize, Difference)| {
                    let side = sides.get(index).copied().unwrap_or(difference.likeliest());
                    (difference, side)
                };
                let choices: Vec<_> = differences.into_iter().enumerate().map(side).collect();
                for (difference, side) in
                    choices.iter().filter(|(it, side)| *side != Side::Mine && !it.is_bookkeeping())
                {
                    play.say(format!("{}: {}.", difference.label(), difference.show(*side)));
                }
                let mine = play.character(who)?.clone();
                let merged = merge::merged(handed.character.as_ref(), &mine, theirs, &choices)
                    .map_err(Halt::Refused)?;
                play.world.timers.retain(|timer| !is_left_behind(timer, &mine, &merged));
                *play.character_mut(who)? = merged;
            }
        }
        // The DM's clock rules, so only timers that began on the player's side are taken over.
        for timer in parcel.timers_for(who, now) {
            let is_it = |kind: &str, detail| kind == timer.kind && detail == timer.detail;
            let is_known = handed.timers.iter().any(|(kind, detail, _)| is_it(kind, *detail))
                || play.world.timers.iter().any(|it| it.who == who && is_it(&it.kind, it.detail));
            if !is_known && !is_left_behind(&timer, theirs, play.character(who)?) {
                play.world.timers.push(timer);
            }
        }
        keep(
            &mut play.world,
            Handout { who, number: parcel.handout, code: parcel.code(), serial: parcel.serial },
        );
        Ok(format!("Took {} from a player", theirs.name()))
    }
}
