//! What a player's copy of their character must not contain.

use crate::campaign::Character;
use crate::campaign::inventory::Item;
use crate::campaign::story::Faction;
use crate::engine::World;
use crate::rules::story::renown;

fn item_without(item: &Item) -> Item {
    let mut item = item.clone();
    (item.magic.cursed, item.magic.struggled_at) = (false, None);
    if let Some(scroll) = item.magic.scroll.as_mut().filter(|scroll| !scroll.deciphered) {
        // The number keeps two unread scrolls from stacking.
        (scroll.spell, scroll.level, scroll.unique) =
            (format!("unknown spell {}", item.id), 0, false);
    }
    item
}

pub fn without(character: &Character) -> Character {
    let mut copy = character.clone();
    // Lore is kept by what each monster really is.
    (copy.story.marker, copy.story.unlucky_spent, copy.dm_notes, copy.lore) = Default::default();
    copy.inventory_mut().items.iter_mut().for_each(|item| *item = item_without(item));
    copy
}

pub fn factions_known(world: &World, character: &Character) -> Vec<Faction> {
    let mut factions = world.factions.clone();
    factions.retain(|faction| character.story.renown.iter().any(|(name, _)| *name == faction.name));
    for faction in &mut factions {
        let earned = renown::with(character, faction);
        faction.ranks.retain(|(needed, _)| *needed <= earned);
    }
    factions
}

/// Gives an item from a player the secrets of the DM's `original`.
pub fn restore_item(item: &mut Item, original: &Item) {
    (item.magic.cursed, item.magic.struggled_at) =
        (original.magic.cursed, original.magic.struggled_at);
    if original.magic.scroll.as_ref().is_some_and(|scroll| !scroll.deciphered) {
        (item.name, item.magic.scroll) = (original.name.clone(), original.magic.scroll.clone());
    }
}

/// All but those of items, which `restore_item` sees to.
pub fn restore(character: &mut Character, original: &Character) {
    (character.story.marker, character.story.unlucky_spent) =
        (original.story.marker, original.story.unlucky_spent);
    (character.dm_notes, character.lore) = (original.dm_notes.clone(), original.lore.clone());
}
