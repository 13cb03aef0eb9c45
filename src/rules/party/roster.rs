//! Adding, editing and removing characters, and correcting their state by hand.

use super::advancement::{allow_level, xp_at};
use crate::campaign::inventory::Inventory;
use crate::campaign::removed::Removed;
use crate::campaign::{Character, Profile, valid_profile};
use crate::content::{classes, features};
use crate::engine::d20::sheet_passive_perception;
use crate::engine::{Command, Event, Halt, Play, Severity, Step, hit_points, stats, totals};
use crate::game::CreatureId;
use crate::rulebook::Edition;
use crate::rules::health::death_saves;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

pub fn join(play: &mut Play, profile: Profile) -> Step<CreatureId> {
    valid_profile(&profile).map_err(Halt::Refused)?;
    allow_level(play, &profile.name, 0, profile.level())?;
    let (id, edition) = (play.new_id(), play.book().edition());
    let mut character = Character { xp: xp_at(profile.level()), ..Character::new(id, profile) };
    let unchosen = Profile { picks: Vec::new(), ..character.profile.clone() };
    give_new_features(&mut character.profile, &unchosen, edition);
    Ok(seat(play, character))
}

/// Writes on a sheet the size, skills and languages of the features that it has gained.
fn give_new_features(profile: &mut Profile, before: &Profile, edition: Edition) {
    features::gained(before, profile, edition).iter().for_each(|it| it.gives.write_on(profile));
}

pub(super) fn seat(play: &mut Play, mut character: Character) -> CreatureId {
    let id = character.id;
    classes::fill_in(&mut character, None, play.book().edition());
    character.inventory_mut().renumber(Inventory::first_id(id.number()));
    play.world.characters.push(character);
    play.emit(id, Event::Joined);
    id
}

/// A level that was typed comes with its XP, and takes that away again when it is corrected.
fn xp_after_edit(xp: i32, old_level: i32, level: i32) -> i32 {
    let earned = xp - xp_at(old_level);
    let was_typed = earned == 0 || (earned > 0 && xp >= xp_at(level + 2));
    match level.cmp(&old_level) {
        std::cmp::Ordering::Greater => xp.max(xp_at(level)),
        std::cmp::Ordering::Less if was_typed => xp_at(level) + earned,
        _ => xp,
    }
}

/// Someone who was unhurt stays unhurt when their maximum changes.
pub(super) fn edit(play: &mut Play, who: CreatureId, mut profile: Profile) -> Step {
    valid_profile(&profile).map_err(Halt::Refused)?;
    allow_level(play, &profile.name, play.character(who)?.profile.level(), profile.level())?;
    let maximum = |play: &Play| Ok(stats::max_hp(&play.world, play.character(who)?).value);
    let edition = play.book().edition();
    let was_unhurt = play.character(who)?.hp == maximum(play)?;
    let character = play.character_mut(who)?;
    // A passive Perception that was called out gives way once the sheet accounts for it.
    let called = profile.passive_perception.take();
    profile.passive_perception = called.filter(|&it| it != sheet_passive_perception(&profile));
    let xp = xp_after_edit(character.xp, character.profile.level(), profile.level());
    let before = std::mem::replace(&mut character.profile, profile);
    give_new_features(&mut character.profile, &before, edition);
    classes::fill_in(character, Some(&before), edition);
    if std::mem::replace(&mut character.xp, xp) != xp {
        play.tell(who, &format!("now has {} XP, to match their level", whole(xp)));
    }
    totals::refresh(play, who)?;
    if was_unhurt {
        play.character_mut(who)?.hp = maximum(play)?;
    }
    Ok(())
}

/// Saves a new character, or changes the sheet of one.
#[derive(Serialize, Deserialize)]
pub struct SaveCharacter {
    pub who: Option<CreatureId>,
    pub profile: Profile,
}

impl Command for SaveCharacter {
    fn run(&self, play: &mut Play) -> Step<String> {
        let verb = match self.who {
            Some(who) => edit(play, who, self.profile.clone()).map(|()| "Edited"),
            None => join(play, self.profile.clone()).map(|_| "Added"),
        }?;
        Ok(format!("{verb} {}", self.profile.name))
    }
}

pub fn remove(play: &mut Play, who: CreatureId) -> Step {
    let character = play.character(who)?.clone();
    crate::rules::combat::setup::withdraw(play, who)?;
    let campaign = &mut *play.world;
    let handouts = campaign.handouts.extract_if(.., |handout| handout.who == who).collect();
    let timers = campaign.timers.extract_if(.., |timer| timer.who == who).collect();
    campaign.characters.retain(|character| character.id != who);
    if let Some(journey) = &mut campaign.journey {
        journey.travelers.retain(|&traveler| traveler != who);
    }
    play.discard(Removed::Character(character.into(), play.world.now, timers, handouts));
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct RemoveCharacter {
    pub who: CreatureId,
}

impl Command for RemoveCharacter {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("Removed {}", play.character(self.who)?.name());
        remove(play, self.who)?;
        crate::rules::combat::turns::resume(play)?;
        Ok(title)
    }
}

/// A correction, which no rule reacts to.
#[derive(Serialize, Deserialize)]
pub struct SetState {
    pub who: CreatureId,
    pub hp: i32,
    pub temporary_hp: i32,
    pub exhaustion: i32,
    pub xp: i32,
    pub dead: bool,
}

impl Command for SetState {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, now) = (self.who, play.world.now);
        let (was_dead, is_monster) = (play.character(who)?.dead, play.world.is_monster(who));
        // HP for the dead, or Dead switched off, says either way that they live.
        let revives = was_dead && (self.hp > 0 || !self.dead);
        let dead = !revives && (self.dead || (is_monster && self.hp == 0));
        play.character_mut(who)?.exhaustion = self.exhaustion;
        let most = hit_points::maximum(play, who)?;
        let hp = if dead { 0 } else { self.hp.max(is_monster.into()).min(most) };
        if revives {
            hit_points::return_to_life(play, who)?;
            play.tell(who, &format!("is alive, at {hp} HP"));
        } else if dead && !was_dead {
            play.health(who)?.died_at = Some(now);
            play.tell_as(Severity::Death, who, "is dead");
        } else if !dead && self.hp > most {
            play.tell(who, &format!("is at their maximum of {most} HP"));
        }
        let failures_last = play.book().is_on(&death_saves::LASTING);
        let character = play.character_mut(who)?;
        character.hp = hp;
        character.temporary_hp = self.temporary_hp;
        character.xp = self.xp;
        character.dead = dead;
        if character.hp > 0 {
            death_saves::clear(&mut character.health, failures_last, false);
        }

        Ok(format!("Set {}'s state", character.name()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct SitOut {
    pub who: CreatureId,
    pub sits_out: bool,
}

impl Command for SitOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.character_mut(self.who)?.sitting_out = self.sits_out;
        Ok(format!(
            "{} {}",
            play.name(self.who),
            if self.sits_out { "sits out" } else { "is back" }
        ))
    }
}

#[derive(Serialize, Deserialize)]
pub struct SetPortrait {
    pub who: CreatureId,
    pub portrait: Option<String>,
}

impl Command for SetPortrait {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        play.character_mut(self.who)?.portrait = self.portrait.as_deref().map(Into::into);
        Ok(format!("Changed {}'s portrait", play.name(self.who)))
    }
}
