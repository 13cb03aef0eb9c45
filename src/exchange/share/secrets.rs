//! What a player's copy of their character must not contain.

use crate::campaign::StoppedTimer;
use crate::campaign::record::Record;
use crate::exchange::kit::*;
use crate::game::find;
use crate::rules::health::{death_saves, dying};

fn hides_death_saves(world: &World) -> bool {
    death_saves::SECRET_RULE.is_on(&world.rulebook)
}

/// Without those that would tell whether they are stable.
pub fn timers(world: &World, who: Id) -> Vec<StoppedTimer> {
    let mut timers = StoppedTimer::all_of(world, who);
    timers.retain(|it| {
        !hides_death_saves(world) || ![dying::SAVE.key, dying::WAKING.key].contains(&&*it.0.0)
    });
    timers
}

pub fn item_without(item: &Item) -> Item {
    let mut item = item.clone();
    (item.magic.cursed, item.magic.struggled_at) = (false, None);
    if let Some(scroll) = item.magic.scroll.as_mut().filter(|scroll| !scroll.deciphered) {
        (scroll.spell, scroll.level, scroll.unique) = ("an unknown spell".into(), 0, false);
        scroll.key.clear();
    }
    item
}

/// Also without what means something only on this device.
pub fn without(world: &World, character: &Character) -> Character {
    let mut copy = character.clone();
    // Lore is kept by what each monster really is.
    (copy.dm_notes, copy.lore, copy.tallies) = Default::default();
    for tally in world.tallies().iter().filter(|tally| tally.audience == Audience::Everyone) {
        tally.set(&mut copy, tally.of(character));
    }
    copy.statuses.iter_mut().for_each(|status| status.countdown = None);
    if hides_death_saves(world) {
        death_saves::copy(&mut copy.health, &Default::default());
    }
    copy.inventory_mut().last_id = 0;
    copy.inventory_mut().items.iter_mut().for_each(|item| *item = item_without(item));
    copy
}

pub fn records_known(world: &World, character: &Character) -> Vec<Record> {
    world.records.iter().filter_map(|it| (world.register(it)?.known_to)(character, it)).collect()
}

/// Gives an item from a player the secrets of the DM's `original`.
pub fn restore_item(item: &mut Item, original: &Item) {
    (item.magic.cursed, item.magic.struggled_at) =
        (original.magic.cursed, original.magic.struggled_at);
    if original.magic.scroll.as_ref().is_some_and(|scroll| !scroll.deciphered) {
        item.magic.scroll = original.magic.scroll.clone();
    }
}

/// All but those of items, which `restore_item` sees to.
pub fn restore(world: &World, character: &mut Character, original: &Character) {
    let merged = character.clone();
    (character.dm_notes, character.lore) = (original.dm_notes.clone(), original.lore.clone());
    character.tallies = original.tallies.clone();
    if hides_death_saves(world) {
        death_saves::copy(&mut character.health, &original.health);
    }
    for tally in world.tallies().iter().filter(|tally| tally.audience == Audience::Everyone) {
        tally.set(character, tally.of(&merged));
    }
    for status in &mut character.statuses {
        status.countdown = find(&original.statuses, status.id).and_then(|it| it.countdown);
    }
}
