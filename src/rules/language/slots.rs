//! Spell slots that come back, or are made, outside a rest.

use crate::campaign::Character;
use crate::campaign::health::Counter;
use crate::campaign::health::Role;
use crate::engine::{Play, Step, refuse};
use crate::game::{CounterId, CreatureId};
use crate::text::words::count;

/// The highest level that can be recovered.
const HIGHEST_RECOVERED: i32 = 5;

fn highest_spent(creature: &mut Character, most: i32) -> Option<&mut Counter> {
    let spent = creature.counters.iter_mut().filter(|it| it.used > 0);
    let fitting = spent.filter(|it| it.slot_level().is_some_and(|level| level <= most));
    fitting.max_by_key(|it| it.slot_level())
}

/// The highest that they have spent, of this level or below.
pub fn return_one(play: &mut Play, who: CreatureId, most: i32) -> Step {
    let Some(slots) = highest_spent(play.character_mut(who)?, most) else { return Ok(()) };
    slots.used -= 1;
    let level = slots.slot_level().unwrap_or(0);
    play.tell(who, &format!("gets back a level {level} slot"));
    Ok(())
}

/// They pick spent slots, one at a time, whose levels add up to no more than `levels`. A use that `is_chosen`
/// is refused where it would be wasted.
pub fn recover(play: &mut Play, who: CreatureId, levels: i32, is_chosen: bool) -> Step {
    let mut left = levels;
    loop {
        let counters = &play.character(who)?.counters;
        let is_spent =
            |&level: &i32| counters.iter().any(|it| it.slot_level() == Some(level) && it.used > 0);
        let spent: Vec<i32> = (1..=left.min(HIGHEST_RECOVERED)).rev().filter(is_spent).collect();
        let labels: Vec<String> = spent.iter().map(|level| format!("Level {level}")).collect();
        let (name, room) = (play.name(who), count(left, "level"));
        let level = match spent[..] {
            [] if left == levels && is_chosen => {
                return refuse(format!("{name} has spent no slot that {room} would bring back."));
            }
            [] => return Ok(()),
            [only] => only,
            _ => {
                let options: Vec<&str> = labels.iter().map(String::as_str).collect();
                spent[play.choose_for(
                    who,
                    &format!("{name} has {room} to recover. Which slot?"),
                    &options,
                )?]
            }
        };
        return_one(play, who, level)?;
        left -= level;
    }
}

fn created(level: i32) -> CounterId {
    CounterId::of(&format!("created-slots-{level}"))
}

/// A spent one comes back. With none spent, they have one more until their next long rest.
pub fn create(play: &mut Play, who: CreatureId, level: i32) -> Step {
    let (level, counters) = (level.clamp(1, 9), &mut play.character_mut(who)?.counters);
    let role = Role::Slots(level);
    if let Some(slots) = counters.iter_mut().find(|it| it.role == Some(role) && it.used > 0) {
        slots.used -= 1;
    } else if let Some(slots) = counters.iter_mut().find(|it| it.id == created(level)) {
        slots.most += 1;
    } else {
        let name = format!("{} (created)", role.name());
        counters.push(Counter { id: created(level), ..Counter::new(&name, 1) });
    }
    play.tell(who, &format!("gains a level {level} slot"));
    Ok(())
}

pub fn lose_created(creature: &mut Character) {
    creature.counters.retain(|it| it.slot_level().is_none_or(|level| it.id != created(level)));
}
