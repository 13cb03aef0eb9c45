//! Attuning to magic items, and getting free of cursed ones.

use crate::campaign::inventory::Item;
use crate::campaign::magic::Slot;
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World, overrule, refuse};
use crate::game::{Ability, CreatureId, ItemId, RestLength, Seconds, Test};
use crate::passages;
use crate::rulebook::Preset::{self, Everything, Rites};
use crate::rulebook::{Rulebook, Setting, Takes as Written, number, switch};
use crate::rules::terms::{self, Terms};
use crate::text::keyed::{Keyed, same_word};
use serde::{Deserialize, Serialize};

const TABLES: &[Preset] = &[Rites, Everything];
static SLOTS: Setting = switch("attunement", "Body slots, and curses that can be fought", TABLES);
pub static MOST: Setting = number("attunement.most", "Items attuned at once", 3)
    .between(1, 20)
    .set(TABLES, 4)
    .taking(Written::Formula);
static CURSE_DC: Setting = number("attunement.curse-dc", "Wisdom DC to shed a cursed item", 22)
    .between(1, 40)
    .when(has_slots);

pub fn has_slots(book: &Rulebook) -> bool {
    book.is_on(&SLOTS)
}

pub static RULE: Rule = Rule {
    id: "attunement",
    name: "Attunement",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    variant: Some(&SLOTS),
    settings: &[&MOST, &CURSE_DC],
    passages: passages! {
        text "A character can be attuned to {attunement.most} items, no two alike. Attuning takes \
            an hour, and death ends it.",
        text "A cursed item stays attuned until the curse is removed."
            .when(|book| !has_slots(book)),
        text "Each part of the body takes one attuned item. Attuning reveals neither powers nor \
            curses. Only on trying to shed a cursed item does its bearer learn that it takes a DC \
            {attunement.curse-dc} Wisdom save, with one try a day.".when(has_slots),
        ruling "The parts are head, eyes, neck, cloak, armor, bracers, gloves, belt, boots and a \
            ring on each hand. What is held takes up none of them, but counts toward the limit. \
            The save against a curse may be out of reach, and Remove Curse always works."
            .essential().when(has_slots),
    },
    react: |play, who, event| {
        if event == Event::Died {
            play.character_mut(who)?
                .inventory_mut()
                .items
                .iter_mut()
                .for_each(|item| item.magic.attuned = false);
        }
        if event == Event::Rested(RestLength::Long) { recharge(play, who) } else { Ok(()) }
    },

    ..Rule::BASE
};

pub fn attuned(character: &Character) -> Vec<&Item> {
    character.inventory.items.iter().filter(|item| item.magic.attuned).collect()
}

pub fn clings(item: &Item) -> bool {
    item.magic.attuned && item.magic.cursed
}

pub fn terms(world: &World, character: &Character, item: &Item) -> Terms {
    let (mut terms, book, others) =
        (Terms { time: Seconds::HOUR, ..Terms::default() }, &world.rulebook, attuned(character));
    terms.need(
        (others.len() as i32) < world.number_for(&MOST, character),
        "room for another attunement",
    );
    terms.bar(
        others.iter().any(|other| other.lot() == item.lot() || same_word(&other.name, &item.name)),
        "They are attuned to one of these already.",
    );
    if let Some(slot) = item.magic.slot.filter(|&slot| slot != Slot::Held && has_slots(book)) {
        let taken = others.iter().filter(|other| other.magic.slot == Some(slot)).count();
        terms.need(
            taken < if slot == Slot::Ring { 2 } else { 1 },
            &format!("a free {} slot", slot.key()),
        );
    }
    terms
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Bond {
    Attune,
    Shed,
    RemoveCurse,
}

/// For a cursed item that its bearer would part with. If it stays, this says so.
pub fn let_go(play: &mut Play, who: CreatureId, item: &Item) -> Step<Option<String>> {
    let options = ["They try to be rid of it", "Cast Remove Curse", "Go ahead anyway"];
    let bond = match play.choose(&format!("{} is cursed, and clings.", item.name), &options)? {
        0 => Bond::Shed,
        1 => Bond::RemoveCurse,
        _ => return Ok(None),
    };
    let title = Attunement { who, id: item.id, bond }.run(play)?;
    Ok(play.character(who)?.inventory.item(item.id).is_some_and(clings).then_some(title))
}

#[derive(Serialize, Deserialize)]
pub struct Attunement {
    pub who: CreatureId,
    pub id: ItemId,
    pub bond: Bond,
}

impl Command for Attunement {
    fn passes_time(&self) -> bool {
        matches!(self.bond, Bond::Attune)
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if self.passes_time() {
            play.acts(self.who)?;
        }
        let Self { who, id, bond } = *self;
        let character = play.living(who)?;
        let is_attuning = matches!(bond, Bond::Attune);
        let Some(mut item) = character
            .inventory
            .item(id)
            .filter(|it| it.magic.slot.is_some() && it.magic.attuned != is_attuning)
            .cloned()
        else {
            return refuse("That item has changed since.");
        };
        let (name, now) = (character.name().to_string(), play.world.now);
        let mut is_free = !is_attuning;
        if is_attuning {
            terms::accept(play, who, &terms(&play.world, character, &item), "attuning")?;
            if !play.spend_time(who, Seconds::HOUR)? {
                return Ok(format!("{name}'s attuning is cut short"));
            }
        } else if item.magic.cursed && matches!(bond, Bond::Shed) {
            if item
                .magic
                .struggled_at
                .replace(now)
                .is_some_and(|last| now.since(last) < Seconds::DAY)
                && has_slots(play.book())
            {
                overrule(
                    play,
                    Some(format!("{name} has already struggled with it in the last day.")),
                )?;
            }
            play.say(format!("The {} is cursed.", item.name));
            is_free = has_slots(play.book())
                && play.test(
                    who,
                    &Test::Save(Ability::Wisdom),
                    play.number(&CURSE_DC),
                    "to be rid of it",
                )?;
        }

        if item.magic.cursed && matches!(bond, Bond::RemoveCurse) {
            play.say("The spell frees its bearer. The item itself stays cursed.");
        }
        let title = match (is_attuning, is_free) {
            (true, _) => format!("{name} attunes to {}", item.name),
            (_, true) => format!("{name} is no longer attuned to {}", item.name),
            (_, false) => format!("{name} cannot be rid of {}", item.name),
        };
        item.magic.attuned = !is_free;
        play.character_mut(who)?.inventory_mut().replace_one(item);
        Ok(title)
    }
}

/// The app has no dawn, so a long rest stands for it.
fn recharge(play: &mut Play, who: CreatureId) -> Step {
    for mut item in play
        .character(who)?
        .inventory
        .items
        .clone()
        .into_iter()
        .filter(|it| it.magic.charges_spent > 0)
    {
        let Some(dice) = play.world.magic_item(&item).and_then(|it| Dice::read(&it.regains).ok())
        else {
            continue;
        };
        let regained = play
            .roll_dice(Roller::Tables, &format!("{}: charges", item.name), &dice)?
            .min(item.magic.charges_spent);
        item.magic.charges_spent -= regained;
        let [one, many] = ["charge", "charges"].map(|it| format!("{it} of {}", item.name));
        play.note_regained(who, regained, [&one, &many]);
        play.character_mut(who)?.inventory_mut().replace(item);
    }
    Ok(())
}
