//! Giving a character who comes back from a player the secrets that `view::sheet` left out.

use crate::campaign::Character;
use crate::campaign::inventory::Item;
use crate::content::disguises::{disguise_of, known_name};
use crate::engine::World;
use crate::game::{Audience, find};
use crate::rules::health::death_saves;
use crate::view::sheet;

/// Gives an item from a player the secrets of the DM's `original`.
pub fn restore_item(item: &mut Item, original: &Item) {
    if item.name == known_name(original) {
        item.name = original.name.clone();
    }
    let (magic, whole) = (&mut item.magic, &original.magic);
    (magic.cursed, magic.struggled_at) = (whole.cursed, whole.struggled_at);
    if whole.scroll.as_ref().is_some_and(|scroll| !scroll.deciphered) {
        magic.scroll = whole.scroll.clone();
    }
    if disguise_of(&whole.key).is_some() {
        (magic.key, magic.rarity) = (whole.key.clone(), whole.rarity);
    }
}

/// All but those of items, which `restore_item` sees to.
pub fn restore(world: &World, character: &mut Character, original: &Character) {
    let merged = character.clone();
    (character.dm_notes, character.lore) = (original.dm_notes.clone(), original.lore.clone());
    character.tallies = original.tallies.clone();
    (character.keeper, character.portrait) = (original.keeper, original.portrait.clone());
    if sheet::hides_death_saves(world) {
        death_saves::copy(&mut character.health, &original.health);
    }
    for tally in world.tallies().iter().filter(|tally| tally.audience == Audience::Everyone) {
        tally.set(character, tally.of(&merged));
    }
    for status in &mut character.statuses {
        let whole = find(&original.statuses, status.id);
        status.countdown = whole.and_then(|it| it.countdown);
        if let Some(whole) = whole.filter(|it| sheet::status(it).kind == status.kind) {
            status.kind = whole.kind.clone();
        }
    }
    world.unseen_of(original.id).into_iter().for_each(|it| it.return_to(character, original));
}
