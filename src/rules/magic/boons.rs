//! The nine gifts that a rite can bring a cleric.

use super::rites;
use crate::campaign::Character;
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::campaign::magic::Boon;
use crate::content::catalog;
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Severity, Step, World, hit_points, refuse, row,
};
use crate::game::{Change, CreatureId, Effect, ItemId, RestLength, Weight, limits};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number};
use crate::rules::gear::healers_kit;
use crate::rules::language::using::Use;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

static LIFE_HP: Setting = number("boons.life", "Life: temporary HP", 5);
static LIGHT_DC: Setting = number("boons.light-dc", "Light: Dexterity DC", 10).between(1, 40);
static HERB_USES: Setting =
    number("boons.nature-uses", "Nature: uses as a kit", 5).between(1, limits::KIT_USES);
static HERB_HP: Setting = number("boons.nature-hp", "Nature: HP healed", 5);
static DEATH_DICE: Setting = number("boons.death-dice", "Death: number of d8", 2).between(1, 20);
static DEATH_DC: Setting = number("boons.death-dc", "Death: Wisdom DC", 9).between(1, 40);

pub static RULE: Rule = Rule {
    id: "boons",
    name: "Clerics' boons",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    active: |book| book.is_on(&rites::ON),
    settings: &[&LIFE_HP, &LIGHT_DC, &HERB_USES, &HERB_HP, &DEATH_DICE, &DEATH_DC],
    passages: passages! {
        text "A cleric whose rites succeed receives a gift from their god's domain. It lasts until \
            their next long rest, whoever holds it.",
        ruling "Most gods' domains match no boon by name, so the player picks one with the DM, and \
            the app suggests the nearest. The orb calls for a save, and blinds only the surprised. \
            The bone's stun lasts through the target's next turn. The whole gallon must be drunk.",
    },
    table: |world| {
        let rows =
            Boon::ALL.iter().map(|&boon| row(&[boon.label(), &describe(&world.rulebook, boon)]));
        [row(&["Domain", "Boon"])].into_iter().chain(rows).collect()
    },
    effects: shield,
    react: |play, who, event| {
        if event == Event::Rested(RestLength::Long) { fade(play, who) } else { Ok(()) }
    },
    ..Rule::BASE
};

pub fn describe(book: &Rulebook, boon: Boon) -> String {
    match boon {
        Boon::Creation => "A shield that anyone can use, seeming to be of any material.".into(),
        Boon::Knowledge => "One question, which the next dream answers vaguely.".into(),
        Boon::Life => format!("{} temporary HP.", book.number(&LIFE_HP)),
        Boon::Light => format!(
            "An orb to throw once. The surprised within 30 feet make a DC {} Dexterity save, or \
             are blinded for a minute.",
            book.number(&LIGHT_DC)
        ),
        Boon::Nature => format!(
            "Herbs that serve as a healer's kit {} times, or are eaten for {} HP.",
            book.number(&HERB_USES),
            book.number(&HERB_HP)
        ),
        Boon::Tempest => "A gallon of water that removes a level of exhaustion.".into(),
        Boon::Trickery => "A mask that casts Disguise Self once.".into(),
        Boon::War => "The god's favored weapon, which counts as magical.".into(),
        Boon::Death => format!(
            "A bone to snap at someone in sight: {}d8 necrotic and a stun, or half and no stun on \
             a DC {} Wisdom save.",
            book.number(&DEATH_DICE),
            book.number(&DEATH_DC)
        ),
    }
}

/// The AC on a sheet already counts any shield of their own.
fn shield(_: &World, character: &Character) -> Vec<Effect> {
    let carried = character
        .inventory
        .contents(None)
        .filter(|item| item.kind == ItemKind::Shield && !item.dropped);
    match carried.collect::<Vec<_>>()[..] {
        [only] if only.magic.boon.is_some() => vec![Effect::new(&only.name, Change::ArmorClass(2))],
        _ => Vec::new(),
    }
}

pub fn bestow(play: &mut Play, who: CreatureId, boon: Boon, wish: &str) -> Step {
    let plain = |name: &str| Item::new(name, 1, Weight::ZERO);
    let mut gift = match boon {
        Boon::Life => return hit_points::grant_temporary(play, who, play.number(&LIFE_HP)),
        Boon::Knowledge => {
            play.character_mut(who)?.magic.question =
                if wish.is_empty() { "their question".into() } else { format!("“{wish}”") };
            play.tell(who, "will be answered in a dream");
            return Ok(());
        }
        Boon::Creation => {
            let name = format!("Shield of {}", if wish.is_empty() { "pale stone" } else { wish });
            Item { kind: ItemKind::Shield, ..Item::new(&name, 1, Weight::pounds(6)) }
        }
        Boon::Light => plain("Glowing orb"),
        Boon::Nature => {
            Item { uses_spent: limits::KIT_USES - play.number(&HERB_USES), ..plain("Sacred herbs") }
        }
        Boon::Tempest => Item::new("Gallon of storm water", 1, Weight::pounds(8)),
        Boon::Trickery => plain("Trickster's mask"),
        Boon::Death => plain("Deathly bone"),
        Boon::War => {
            let name = if wish.is_empty() { "Mace" } else { wish };
            let standard =
                catalog::find(name).filter(|ware| !ware.damage.is_empty()).map(|ware| ware.item(1));
            let mut weapon =
                standard.unwrap_or(Item { kind: ItemKind::MeleeWeapon, ..plain(name) });
            (weapon.name, weapon.weapon.magical) = (format!("Blessed {}", weapon.name), true);
            weapon
        }
    };
    (gift.magic.boon, gift.magic.cleric) = (Some(boon), Some(who));
    catalog::identify(&mut gift);
    play.tell(who, &format!("receives a boon: {}", gift.name));
    play.character_mut(who)?.inventory_mut().add(gift);
    Ok(())
}

fn fade(play: &mut Play, who: CreatureId) -> Step {
    let question = std::mem::take(&mut play.character_mut(who)?.magic.question);
    if !question.is_empty() {
        play.tell(who, &format!("dreams of a vague answer to {question}"));
    }
    let party = play.world.party_ids();
    // A gift whose cleric is no longer in the party goes with the next rest of whoever has it.
    let is_over = |gift: &Item, is_theirs: bool| match gift.magic.cleric {
        Some(cleric) if party.contains(&cleric) => cleric == who,
        _ => is_theirs,
    };
    let mut faded = Vec::new();
    for holder in play.world.creatures_mut() {
        let id = holder.id;
        let names = take_gifts_that(&mut holder.inventory, &|gift| is_over(gift, id == who));
        faded.extend(names.into_iter().map(|name| (id, name)));
    }
    for (holder, name) in faded {
        play.say_of(holder, Severity::Plain, format!("{}'s {name} fades away.", play.name(holder)));
    }
    for name in take_gifts_that(&mut play.world.stash, &|gift| is_over(gift, true)) {
        play.say(format!("The {name} in the stash fades away."));
    }
    Ok(())
}

pub fn take_gifts(inventory: &mut Rc<Inventory>) {
    take_gifts_that(inventory, &|_| true);
}

/// Returns their names.
fn take_gifts_that(inventory: &mut Rc<Inventory>, are_over: &dyn Fn(&Item) -> bool) -> Vec<String> {
    let gifts = inventory.items.iter().filter(|item| item.magic.boon.is_some() && are_over(item));
    let gifts: Vec<Item> = gifts.cloned().collect();
    gifts.iter().for_each(|gift| _ = Rc::make_mut(inventory).take(gift.id, gift.quantity));
    gifts.into_iter().map(|gift| gift.name).collect()
}

/// What using it is called, for a gift that is used up.
pub fn verb(book: &Rulebook, gift: &Item) -> Option<&'static str> {
    match gift.magic.boon? {
        Boon::Light => Some("Throw"),
        Boon::Nature if healers_kit::uses_in(gift) >= book.number(&HERB_USES) => Some("Eat"),
        Boon::Tempest => Some("Drink"),
        Boon::Trickery => Some("Wear"),
        Boon::Death => Some("Snap"),
        _ => None,
    }
}

#[derive(Serialize, Deserialize)]
pub struct UseBoon {
    pub who: CreatureId,
    pub gift: ItemId,
    pub targets: Vec<CreatureId>,
}

impl Command for UseBoon {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let gift = play.character_mut(self.who)?.inventory_mut().take(self.gift, 1).pop();
        let Some(gift) = gift.filter(|gift| verb(play.book(), gift).is_some()) else {
            return refuse("That is not a boon that can be used up.");
        };
        let key = format!("boon-{}", gift.magic.boon.unwrap_or_default().key());
        Use::built_in(play, &key, self.who, &self.targets)?;
        Ok(format!("{} uses the {}", play.name(self.who), gift.name))
    }
}
