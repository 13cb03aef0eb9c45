//! Adding, editing and removing characters, and correcting their state by hand.

use super::advancement::{allow_level, xp_at};
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::removed::Removed;
use crate::campaign::{Character, Profile, valid_creature, valid_profile};
use crate::content::catalog::{self, Ware};
use crate::content::classes;
use crate::engine::d20::sheet_passive_perception;
use crate::engine::{Command, Event, Halt, Play, Severity, Step, World, hit_points, refuse, stats};
use crate::game::{Ability, ClassKind, CreatureId, Feet, Movement, Weight};
use crate::rules::gear::weighing;
use crate::rules::health::death_saves;
use crate::text::keyed::Keyed;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

pub fn join(play: &mut Play, profile: Profile) -> Step<CreatureId> {
    valid_profile(&profile).map_err(Halt::Refused)?;
    allow_level(play, &profile.name, 0, profile.level())?;
    let id = play.new_id();
    Ok(seat(play, Character { xp: xp_at(profile.level()), ..Character::new(id, profile) }))
}

fn seat(play: &mut Play, mut character: Character) -> CreatureId {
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
fn edit(play: &mut Play, who: CreatureId, mut profile: Profile) -> Step {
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
    classes::fill_in(character, Some(&before), edition);
    if std::mem::replace(&mut character.xp, xp) != xp {
        play.tell(who, &format!("now has {} XP, to match their level", whole(xp)));
    }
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

/// The few numbers that strangers at a table can call out in a minute.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Basics {
    pub who: Option<CreatureId>,
    pub name: String,
    /// Their first, if it is a standard one.
    pub class: Option<ClassKind>,
    pub level: i32,
    pub armor_class: i32,
    pub max_hp: i32,
    pub strength: i32,
    pub dexterity: i32,
    pub constitution: i32,
    pub speed: Feet,
    pub passive_perception: i32,
    pub load: Weight,
    /// The name of what they wear, or empty.
    pub armor: String,
}

/// The standard suits of armor.
pub fn suits() -> impl Iterator<Item = &'static Ware> {
    catalog::WARES.iter().filter(|ware| ware.kind.is_armor())
}

impl Basics {
    pub fn blank() -> Self {
        Self::from_sheet(None, &Profile::named(""), Weight::ZERO)
    }

    pub fn of(world: &World, character: &Character) -> Self {
        let load = weighing::load(&world.rulebook, &character.inventory);
        let armor = character.inventory.worn_armor().map(|it| it.name.clone()).unwrap_or_default();
        Self { armor, ..Self::from_sheet(Some(character.id), &character.profile, load) }
    }

    fn from_sheet(who: Option<CreatureId>, profile: &Profile, load: Weight) -> Self {
        Self {
            who,
            name: profile.name.clone(),
            class: profile.classes[0].kind,
            level: profile.level(),
            dexterity: profile.scores[Ability::Dexterity as usize],
            armor_class: profile.armor_class,
            max_hp: profile.max_hp,
            strength: profile.scores[Ability::Strength as usize],
            constitution: profile.scores[Ability::Constitution as usize],
            speed: profile.speed(Movement::Walk),
            passive_perception: sheet_passive_perception(profile),
            load,
            armor: String::new(),
        }
    }

    fn written_on(&self, mut profile: Profile) -> Profile {
        profile.name = self.name.clone();
        if let Some(kind) = self.class.filter(|&it| Some(it) != profile.classes[0].kind) {
            profile.classes[0] = profile.classes[0].clone().renamed(kind.label());
        }
        let mut gained = self.level - profile.level();
        for class in &mut profile.classes {
            let level = (class.level + gained).max(1);
            gained -= level - std::mem::replace(&mut class.level, level);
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

fn own_suit<'a>(inventory: &'a Inventory, suit: &Ware) -> Option<&'a Item> {
    inventory.contents(None).find(|item| item.ware == suit.key && !item.dropped)
}

/// Takes off what they wear. A plain suit was a mistake and goes, unless they change into another
/// that they own.
fn undress(play: &mut Play, who: CreatureId, instead: Option<&Ware>) -> Step {
    let inventory = play.character_mut(who)?.inventory_mut();
    let Some(worn) = inventory.worn_armor().cloned() else { return Ok(()) };
    let plain = catalog::of(&worn).map(|ware| Item { id: worn.id, worn: true, ..ware.item(1) });
    if plain.as_ref() == Some(&worn) && instead.is_none_or(|it| own_suit(inventory, it).is_none()) {
        let taken = inventory.take(worn.id, 1);
        play.discard(Removed::Items(who, taken));
        play.tell(who, &format!("no longer has {}", worn.name));
    } else {
        inventory.replace(Item { worn: false, ..worn });
    }
    Ok(())
}

/// Puts on this standard suit, their own if they have one.
fn dress(inventory: &mut Inventory, suit: &Ware) {
    match own_suit(inventory, suit).cloned() {
        Some(own) => inventory.replace_one(Item { worn: true, ..own }),
        None => _ = inventory.add(Item { worn: true, ..suit.item(1) }),
    }
}

/// Gives them the armor and the load that were called out.
fn outfit(play: &mut Play, who: CreatureId, basics: &Basics) -> Step {
    let weigh =
        |play: &Play| Ok(weighing::borne_by(play.book(), &play.character(who)?.inventory, None));
    let inventory = &play.character(who)?.inventory;
    // A load that is only the sum of their gear goes on being that.
    let is_summed = inventory.unlisted == Weight::ZERO && basics.load == weigh(play)?;
    let changes = inventory.worn_armor().map_or("", |worn| &worn.name) != basics.armor;
    let suit = suits().find(|suit| changes && suit.name == basics.armor);
    if changes {
        undress(play, who, suit)?;
    }
    let listed = weigh(play)?;
    if basics.load < listed {
        let listed = play.world.units.weight(listed);
        return refuse(format!("{}'s listed gear alone weighs {listed}.", basics.name));
    }
    if let Some(suit) = suit {
        dress(play.character_mut(who)?.inventory_mut(), suit);
    }
    if !is_summed {
        let unlisted = (basics.load - weigh(play)?).max(Weight::ZERO);
        play.character_mut(who)?.inventory_mut().unlisted = unlisted;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct SaveBasics {
    pub rows: Vec<Basics>,
}

impl Command for SaveBasics {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut saved = Vec::new();
        for basics in &self.rows {
            let who = match basics.who {
                Some(who) => {
                    edit(play, who, basics.written_on(play.character(who)?.profile.clone()))
                        .map(|()| who)
                }
                None => join(play, basics.written_on(Profile::named(""))),
            }?;
            if play.character(who)?.profile.level() != basics.level {
                let (name, level) = (&basics.name, basics.level);
                return refuse(format!("{name} has too many classes for level {level}."));
            }
            outfit(play, who, basics)?;
            saved.push(who);
        }
        if saved.is_empty() {
            refuse("Type a name or change a number first.")
        } else {
            Ok(format!("Entered {}", play.names(&saved)))
        }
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
pub struct Import {
    pub characters: Vec<Character>,
}

impl Command for Import {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut ids = Vec::new();
        for character in &self.characters {
            valid_creature(character).map_err(Halt::Refused)?;
            let id = play.new_id();
            ids.push(seat(play, Character { id, ..character.clone() }));
        }
        Ok(format!("Imported {}", play.names(&ids)))
    }
}
