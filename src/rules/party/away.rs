//! Notes on a character who is on two devices, from which a merge tells one event from two.

use crate::campaign::Character;
use crate::campaign::handout::{Amounts, Rest, RestCount};
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::engine::{Event, Play, Step, World, stats};
use crate::game::{CreatureId, RestLength, limits};
use std::rc::Rc;

/// More than fall between two scans. Beyond them, the DM is asked.
const RESTS_KEPT: usize = 10;
/// Begins the key of an amount of gear.
pub const GEAR: &str = "gear/";

pub fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let Event::Rested(length) = event else { return Ok(()) };
    if !play.world.is_player && !play.world.handouts.iter().any(|it| it.who == who) {
        return Ok(());
    }
    let rests = &mut play.health(who)?.rests;
    let RestCount { long, short } = rests.count;
    rests.count = match length {
        RestLength::Long => RestCount { long: long.saturating_add(1), short: 0 },
        RestLength::Short => RestCount { long, short: short.saturating_add(1) },
    };
    rests.recent.pop_if(|it| it.after.is_none());
    rests.recent.push(Rest { count: rests.count, ..Rest::default() });
    rests.recent.drain(..rests.recent.len().saturating_sub(RESTS_KEPT));
    Ok(())
}

pub fn follow(play: &mut Play, before: &World) -> Step {
    for old in &before.characters {
        note_rest(play, before, old)?;
        note_stashing(play, before, old);
    }
    Ok(())
}

fn note_rest(play: &mut Play, before: &World, old: &Character) -> Step {
    let is_open =
        |it: &&Character| it.health.rests.recent.last().is_some_and(|it| it.after.is_none());
    let Some(new) = play.world.character(old.id).filter(is_open) else { return Ok(()) };
    let mut after = numbers(&play.world, new);
    let mut changed = difference(&numbers(before, old), &after);
    changed.extend(difference(&holdings(&old.inventory), &holdings(&new.inventory)));
    after.retain(|_, number| *number != 0);
    if let Some(rest) = play.health(old.id)?.rests.recent.last_mut() {
        (rest.after, rest.changed) = (Some(after), changed);
    }
    Ok(())
}

fn note_stashing(play: &mut Play, before: &World, old: &Character) {
    let world = &play.world;
    // A command that replaces the hand-out has dealt with the stash itself.
    let latest = world.handouts.iter().rposition(|it| it.who == old.id).filter(|&index| {
        !Rc::ptr_eq(&world.stash, &before.stash) && before.handouts.contains(&world.handouts[index])
    });
    let Some((latest, new)) = latest.zip(world.character(old.id)) else { return };
    let lost = difference(&holdings(&new.inventory), &holdings(&old.inventory));
    for (key, gained) in difference(&holdings(&before.stash), &holdings(&world.stash)) {
        let moved = in_common(gained, lost.get(&key).copied().unwrap_or(0));
        let stashed = &mut play.world.handouts[latest].stashed;
        let total = stashed.remove(&key).unwrap_or(0).saturating_add(moved);
        stashed.extend((total > 0).then_some((key, total)));
    }
}

/// As much of two changes as goes the same way.
pub fn in_common(one: i64, other: i64) -> i64 {
    one.clamp(other.min(0), other.max(0))
}

pub fn difference(before: &Amounts, after: &Amounts) -> Amounts {
    let mut changes = after.clone();
    before.iter().for_each(|(key, amount)| *changes.entry(key.clone()).or_default() -= amount);
    changes.retain(|_, change| *change != 0);
    changes
}

/// Every number that a rest may change, by the path that `share::merge` gives its field.
fn numbers(world: &World, it: &Character) -> Amounts {
    let mut all = Amounts::new();
    let mut note = |path: &str, number: i32| _ = all.insert(path.into(), number.into());
    note("hp", it.hp);
    note("wounds", stats::max_hp(world, it).value - it.hp);
    note("temporary_hp", it.temporary_hp);
    note("exhaustion", it.exhaustion);
    note("health/death_failures", it.health.death_failures);
    note("health/nights_in_armor", it.health.nights_in_armor);
    note("health/half_days_hungry", it.health.half_days_hungry);
    note("health/used_hit_die_feature", it.health.used_hit_die_feature.into());
    note("magic/rites_spent", it.magic.rites_spent.into());
    for counter in &it.counters {
        note(&format!("counters/{}/used", counter.id), counter.used);
    }
    for class in &it.profile.classes {
        note(&format!("profile/classes/{}/dice_spent", class.id), class.dice_spent);
    }
    for (index, &lost) in it.profile.drained.iter().enumerate() {
        note(&format!("profile/drained/{index}"), lost);
    }
    for tally in world.tallies() {
        note(&format!("tallies/{}", tally.key), tally.of(it));
    }
    for Item { id, magic, tallies, .. } in &it.inventory.items {
        note(&format!("items/{id}/magic/charges_spent"), magic.charges_spent);
        note(&format!("items/{id}/magic/overcharge"), magic.overcharge);
        tallies.iter().for_each(|(key, &value)| note(&format!("items/{id}/tallies/{key}"), value));
    }
    all
}

/// Coins are counted in copper, and all else in a kit's uses.
pub fn unit(item: &Item) -> i64 {
    if item.kind == ItemKind::Coins { item.value.0 } else { limits::KIT_USES.into() }
}

pub fn amount(item: &Item) -> i64 {
    i64::from(item.quantity) * unit(item) - i64::from(item.uses_spent)
}

/// What it is counted under: its name, which for coins is left out.
pub fn gear_key(item: &Item) -> String {
    format!("{GEAR}{}", if item.kind == ItemKind::Coins { "" } else { &item.name })
}

pub fn holdings(inventory: &Inventory) -> Amounts {
    let mut all = Amounts::new();
    inventory.items.iter().for_each(|item| *all.entry(gear_key(item)).or_default() += amount(item));
    all
}
