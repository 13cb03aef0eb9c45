//! What a table needs to know of a piece of equipment, in the campaign's edition.

use crate::campaign::inventory::{Item, ItemKind};
use crate::content::catalog::{self, Ware};
use crate::engine::{self, World};
use crate::game::Weight;
use crate::rulebook::Rulebook;
use crate::rules::gear::{encumbrance, weapons};
use crate::text::keyed::Keyed;
use crate::text::{rows, words};

/// Each row has the keys of its wares, when it holds, and its text, in which `{key}` is a setting.
/// A last cell replaces the damage or capacity of `equipment.tsv`, which has the 2024 numbers.
const FACTS: &str = include_str!("../../../data/equipment-facts.tsv");

fn names(keys: &str, item: &Item) -> bool {
    keys.split(' ').any(|key| key == item.ware)
}

/// Each word is an edition, the id of a rule that is on, `!id` of one that is off, or a dash.
fn holds(book: &Rulebook, when: &str) -> bool {
    let is_on = |id: &str| crate::rules::ALL.iter().any(|it| it.id == id && it.is_on(book));
    when.split(' ').all(|word| match word.strip_prefix('!') {
        Some(id) => !is_on(id),
        None => word == "-" || word == book.edition().key() || is_on(word),
    })
}

fn armor(world: &World, item: &Item) -> Option<String> {
    let armor = item.armor.or(catalog::of(item).and_then(Ware::armor))?;
    let (dexterity, donning) = match item.kind {
        ItemKind::LightArmor => (" + Dex modifier", "1 minute to put on or take off"),
        ItemKind::MediumArmor => {
            (" + Dex modifier, +2 at most", "5 minutes to put on, 1 to take off")
        }
        ItemKind::HeavyArmor => ("", "10 minutes to put on, 5 to take off"),
        _ => return None,
    };
    let mut text = format!("AC {}{dexterity}. ", armor.armor_class);
    if armor.strength > 0 && !encumbrance::has_tiers(&world.rulebook) {
        let slowing = engine::text("{armor.slowing}").written_for(world);
        text += &format!("Needs Strength {}, or speed drops by {slowing}. ", armor.strength);
    }
    if armor.noisy {
        text += "Disadvantage on Stealth. ";
    }
    Some(text + donning)
}

/// Its damage, AC or capacity, as this very item has it.
fn main_number(world: &World, item: &Item) -> Option<String> {
    if weapons::is_weapon(item) {
        return Some(weapons::damage(item).into());
    }
    let verb = if item.kind == ItemKind::Mount { "Carries" } else { "Holds" };
    let capacity = || format!("{verb} {}", world.units.weight(item.holds));
    armor(world, item).or_else(|| (item.holds > Weight::ZERO).then(capacity))
}

/// A few short sentences, or none for a thing that has no numbers.
pub fn facts(world: &World, item: &Item) -> String {
    let is_unedited =
        catalog::of(item).is_some_and(|it| it.holds == item.holds) && item.weapon.damage.is_empty();
    let (mut first, mut rest) = (main_number(world, item), Vec::new());
    for [wares, when, text, instead] in rows(FACTS) {
        if names(wares, item) && holds(&world.rulebook, when) {
            rest.push(engine::text(text).written_for(world));
            if is_unedited && !instead.is_empty() {
                first = Some(instead.into());
            }
        }
    }
    let mastery = rows::<2>(include_str!("../../../data/masteries.tsv"))
        .find(|[_, wares]| world.rulebook.is_2024() && names(wares, item))
        .map(|[key, _]| format!("Mastery: {}.", words::capitalized(key)));
    let first = first.map(|it| words::sentence(&it));
    first.into_iter().chain(rest).chain(mastery).collect::<Vec<_>>().join(" ")
}
