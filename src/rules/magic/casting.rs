//! Spending a slot, and whether a class's spells work in what the caster wears.

use crate::campaign::Character;
use crate::campaign::character::Class;
use crate::campaign::health::Counter;
use crate::campaign::inventory::{Item, ItemKind};
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World};
use crate::game::language::ModifierKind;
use crate::game::{ClassId, CreatureId};
use crate::passages;
use crate::rulebook::Preset::{Broken, Everything};
use crate::rulebook::{Rulebook, Setting, switch};
use crate::rules::terms::{self, Terms};
use serde::{Deserialize, Serialize};

static ON: Setting =
    switch("casting-in-armor", "A class's spells need its armor training", &[Broken, Everything]);

pub static RULE: Rule = Rule {
    id: "casting-in-armor",
    name: "Casting in armor",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    switch: Some(&ON),
    passages: passages! {
        text "A class's spells fail in armor, or behind a shield, that the same class does not \
            train its members to use.",
        ruling "Training from a subclass counts, and training from feats or other classes does \
            not. Spells from a species, a feat or an item are not affected.",
    },
    ..Rule::BASE
};

pub const ARMORS: [ItemKind; 4] =
    [ItemKind::LightArmor, ItemKind::MediumArmor, ItemKind::HeavyArmor, ItemKind::Shield];

/// A class that the app does not know is taken to have it all.
pub fn training(book: &Rulebook, class: &Class) -> Vec<ItemKind> {
    use crate::game::ClassKind::*;
    let [light, medium, _, shield] = ARMORS;
    class.armor.clone().unwrap_or_else(|| match class.kind {
        Some(Monk | Sorcerer | Wizard) => vec![],
        Some(Bard | Rogue | Warlock) => vec![light],
        Some(Druid) if book.is_2024() => vec![light, shield],
        Some(Artificer | Barbarian | Cleric | Druid | Ranger) => vec![light, medium, shield],
        Some(Fighter | Paladin) | None => ARMORS.to_vec(),
    })
}

/// What they have on that stops this class's spells.
pub fn hindrance<'a>(book: &Rulebook, character: &'a Character, class: &Class) -> Option<&'a Item> {
    let is_equipped = |item: &&Item| {
        item.worn || (item.kind == ItemKind::Shield && !item.dropped && item.magic.boon.is_none())
    };
    let mut equipped = character.inventory.contents(None).filter(is_equipped);
    equipped.find(|item| book.is_on(&ON) && !training(book, class).contains(&item.kind))
}

/// Why they cannot cast any spell just now.
pub fn obstacle(world: &World, caster: &Character) -> Option<String> {
    let cause = world.source_of(caster, ModifierKind::NoSpells)?;
    Some(format!("{} cannot cast spells under {cause}.", caster.name()))
}

/// One casting of a spell.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Casting {
    pub who: CreatureId,
    /// The class that gave them the spell, if one did.
    pub class: Option<ClassId>,
    /// The level of the slot spent, or 0 for none.
    pub slot: i32,
}

impl Casting {
    fn can_spend(&self, counter: &Counter) -> bool {
        counter.slot_level() == Some(self.slot) && counter.used < counter.most
    }

    /// Someone whose slots were never entered is taken at their word.
    pub fn has_slot(&self, character: &Character) -> bool {
        let counters = &character.counters;
        counters.iter().any(|it| self.can_spend(it))
            || counters.iter().all(|it| it.slot_level().is_none())
    }

    pub fn terms(&self, world: &World, character: &Character) -> Terms {
        let mut terms = self.slot_terms(world, character);
        terms.bars.extend(obstacle(world, character));
        terms
    }

    /// For a feature that spends a slot, and is no spell.
    pub fn slot_terms(&self, world: &World, character: &Character) -> Terms {
        let mut terms = Terms::default();
        if let Some(class) =
            self.class.and_then(|id| crate::game::find(&character.profile.classes, id))
            && let Some(item) = hindrance(&world.rulebook, character, class)
        {
            terms.need(
                false,
                &format!(
                    "a {}'s training to cast with {}",
                    class.name.to_ascii_lowercase(),
                    item.name
                ),
            );
        }
        terms.need(
            self.slot == 0 || self.has_slot(character),
            &format!("a level {} slot", self.slot),
        );
        terms
    }

    pub fn spend_slot(&self, play: &mut Play) -> Step {
        let mut counters = play.character_mut(self.who)?.counters.iter_mut();
        if let Some(slots) = counters.find(|it| self.can_spend(it)) {
            slots.used += 1;
        }
        Ok(())
    }

    /// After it has been spent, for a spell that came to nothing.
    pub fn keep_slot(&self, play: &mut Play) -> Step {
        let counters = play.character_mut(self.who)?.counters.iter_mut();
        let spent = counters.rev().find(|it| it.slot_level() == Some(self.slot) && it.used > 0);
        spent.into_iter().for_each(|slots| slots.used -= 1);
        Ok(())
    }

    pub fn begin(&self, play: &mut Play) -> Step {
        terms::accept(play, self.who, &self.terms(&play.world, play.living(self.who)?), "a spell")?;
        self.spend_slot(play)
    }
}

impl Command for Casting {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        play.is_a_record = true;
        self.begin(play)?;
        play.emit(self.who, Event::Cast(self.slot, None));
        let slot = if self.slot == 0 {
            String::new()
        } else {
            format!(" with a level {} slot", self.slot)
        };
        Ok(format!("{} casts a spell{slot}", play.name(self.who)))
    }
}

/// Sets the armor that one of their classes trains them in, its subclass included.
#[derive(Serialize, Deserialize)]
pub struct SetTraining {
    pub who: CreatureId,
    pub class: ClassId,
    pub armor: Vec<ItemKind>,
}

impl Command for SetTraining {
    fn run(&self, play: &mut Play) -> Step<String> {
        if let Some(class) =
            play.character_mut(self.who)?.profile.classes.iter_mut().find(|it| it.id == self.class)
        {
            class.armor = Some(self.armor.clone());
        }
        Ok(format!("Set {}'s armor training", play.name(self.who)))
    }
}
