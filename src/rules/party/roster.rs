//! Adding, editing and removing characters, and correcting their state by hand.

use super::advancement::xp_at;
use crate::campaign::character::Movement;
use crate::campaign::{
    Ability, Campaign, Character, Feet, Id, Profile, Weight, valid_creature, valid_profile,
};
use crate::play::{Command, Event, Halt, Play, Step, refuse};
use crate::rules::checks::d20::sheet_passive_perception;
use crate::rules::gear::weighing;
use crate::rules::stats;

pub fn join(play: &mut Play, profile: Profile) -> Step<Id> {
    valid_profile(&profile).map_err(Halt::Refused)?;
    let id = play.new_id();
    let xp = xp_at(profile.level());
    play.campaign.characters.push(Character { xp, ..Character::new(id, profile) });
    play.emit(id, Event::Joined);
    Ok(id)
}

/// Someone who was unhurt stays unhurt when their maximum changes.
fn edit(play: &mut Play, who: Id, profile: Profile) -> Step {
    valid_profile(&profile).map_err(Halt::Refused)?;
    let maximum = |play: &Play| Ok(stats::max_hp(&play.campaign, play.character(who)?).value);
    let was_unhurt = play.character(who)?.hp == maximum(play)?;
    let character = play.character_mut(who)?;
    if profile.level() > character.profile.level() {
        character.xp = character.xp.max(xp_at(profile.level()));
    }
    character.profile = profile;
    if was_unhurt {
        play.character_mut(who)?.hp = maximum(play)?;
    }
    Ok(())
}

/// Saves a new character, or changes the sheet of one.
pub struct SaveCharacter {
    pub who: Option<Id>,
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

pub struct RemoveCharacter(pub Id);

impl Command for RemoveCharacter {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("Removed {}", play.character(self.0)?.name());
        let campaign = &mut play.campaign;
        crate::rules::combat::setup::withdraw(campaign, self.0);
        campaign.handouts.retain(|handout| handout.who != self.0);
        campaign.characters.retain(|character| character.id != self.0);
        campaign.timers.retain(|timer| timer.who != self.0);
        if let Some(journey) = &mut campaign.journey {
            journey.travelers.retain(|&traveler| traveler != self.0);
        }
        crate::rules::combat::turns::resume(play)?;
        Ok(title)
    }
}

/// A correction, which no rule reacts to.
pub struct SetState {
    pub who: Id,
    pub hp: i32,
    pub temporary_hp: i32,
    pub exhaustion: i32,
    pub xp: i32,
    pub dead: bool,
}

impl Command for SetState {
    fn run(&self, play: &mut Play) -> Step<String> {
        let character = play.character_mut(self.who)?;
        let dead = self.dead || (character.monster.is_some() && self.hp == 0);
        character.hp = if dead { 0 } else { self.hp };
        character.temporary_hp = self.temporary_hp;
        character.exhaustion = self.exhaustion;
        character.xp = self.xp;
        character.dead = dead;
        if character.hp > 0 {
            let health = &mut character.health;
            (health.death_successes, health.death_failures, health.stable) = (0, 0, false);
        }
        character.health.died_at.take_if(|_| !self.dead);
        Ok(format!("Set {}'s state", character.name()))
    }
}

/// The few figures that strangers at a table can call out in a minute.
#[derive(Clone, PartialEq)]
pub struct Basics {
    pub who: Option<Id>,
    pub name: String,
    pub level: i32,
    pub armor_class: i32,
    pub max_hp: i32,
    pub strength: i32,
    pub dexterity: i32,
    pub constitution: i32,
    pub speed: Feet,
    pub passive_perception: i32,
    pub load: Weight,
}

impl Basics {
    pub fn blank() -> Self {
        Self::from_sheet(None, &Profile::named(""), Weight::ZERO)
    }

    pub fn of(campaign: &Campaign, character: &Character) -> Self {
        let load = weighing::load(&campaign.rulebook, &character.inventory);
        Self::from_sheet(Some(character.id), &character.profile, load)
    }

    fn from_sheet(who: Option<Id>, profile: &Profile, load: Weight) -> Self {
        Self {
            who,
            name: profile.name.clone(),
            level: profile.level(),
            dexterity: profile.scores[Ability::Dexterity as usize],
            armor_class: profile.armor_class,
            max_hp: profile.max_hp,
            strength: profile.scores[Ability::Strength as usize],
            constitution: profile.scores[Ability::Constitution as usize],
            speed: profile.speed(Movement::Walk),
            passive_perception: sheet_passive_perception(profile),
            load,
        }
    }

    fn written_on(&self, mut profile: Profile) -> Profile {
        profile.name = self.name.clone();
        let gained = self.level - profile.level();
        if let Some(class) = profile.classes.first_mut() {
            class.level = (class.level + gained).max(1);
            class.dice_spent = class.dice_spent.min(class.level);
        }
        profile.armor_class = self.armor_class;
        profile.scores[Ability::Dexterity as usize] = self.dexterity;
        profile.max_hp = self.max_hp;
        profile.scores[Ability::Strength as usize] = self.strength;
        profile.scores[Ability::Constitution as usize] = self.constitution;
        profile.speeds[Movement::Walk as usize] = self.speed;
        if self.passive_perception != sheet_passive_perception(&profile) {
            profile.passive_perception = Some(self.passive_perception);
        }
        profile
    }
}

pub struct SaveBasics(pub Vec<Basics>);

impl Command for SaveBasics {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut saved = Vec::new();
        for basics in &self.0 {
            let who = match basics.who {
                Some(who) => {
                    edit(play, who, basics.written_on(play.character(who)?.profile.clone()))
                        .map(|()| who)
                }
                None => join(play, basics.written_on(Profile::named(""))),
            }?;
            let listed = weighing::borne_by(play.book(), &play.character(who)?.inventory, None);
            if basics.load < listed {
                let listed = play.campaign.units.weight(listed);
                return refuse(format!("{}'s listed gear alone weighs {listed}.", basics.name));
            }
            play.character_mut(who)?.inventory_mut().unlisted = basics.load - listed;
            saved.push(who);
        }
        if saved.is_empty() {
            refuse("Type a name or change a figure first.")
        } else {
            Ok(format!("Entered {}", play.names(&saved)))
        }
    }
}

pub struct SitOut(pub Id, pub bool);

impl Command for SitOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.character_mut(self.0)?.sitting_out = self.1;
        Ok(format!("{} {}", play.name(self.0), if self.1 { "sits out" } else { "is back" }))
    }
}

pub struct Import(pub Vec<Character>);

impl Command for Import {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut ids = Vec::new();
        for character in &self.0 {
            valid_creature(character).map_err(Halt::Refused)?;
            let id = play.new_id();
            play.campaign.characters.push(Character { id, ..character.clone() });
            play.emit(id, Event::Joined);
            ids.push(id);
        }
        Ok(format!("Imported {}", play.names(&ids)))
    }
}
