//! What a player's copy of their character must not contain.

use crate::campaign::Character;
use crate::campaign::inventory::Item;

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
    (copy.story.marker, copy.story.unlucky_spent, copy.dm_notes) = Default::default();
    copy.inventory_mut().items.iter_mut().for_each(|item| *item = item_without(item));
    copy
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
    character.dm_notes = original.dm_notes.clone();
}
