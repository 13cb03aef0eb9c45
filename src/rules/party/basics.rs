//! Quick entry: the few numbers of each character that a table calls out.

use super::roster::{edit, join};
use crate::campaign::character::Total;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::removed::Removed;
use crate::campaign::{Character, Profile};
use crate::content::catalog::{self, Ware};
use crate::content::classes;
use crate::engine::d20::sheet_passive_perception;
use crate::engine::{Command, Play, Step, World, refuse};
use crate::game::{Ability, ClassKind, CreatureId, Feet, Movement, Weight};
use crate::rules::gear::weighing;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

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
    /// The score that their class casts with, if it was asked for.
    pub casting: Option<i32>,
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
            casting: None,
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
        let typed = [
            (Total::ArmorClass, self.armor_class != profile.armor_class),
            (Total::MaxHp, self.max_hp != profile.max_hp),
            (Total::Speed, self.speed != profile.speed(Movement::Walk)),
        ];
        profile.worked_out.retain(|&it| !typed.contains(&(it, true)));
        if let Some((ability, score)) =
            classes::casts_with(profile.classes[0].kind).zip(self.casting)
        {
            profile.scores[ability as usize] = score;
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
