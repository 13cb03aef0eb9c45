//! Puts a merged character through the rules, since two sound changes can add up to an impossible one.

use crate::engine::{Event, hit_points, statuses};
use crate::exchange::kit::*;
use crate::game::{find, put};
use crate::rules::time::clock;

fn keep_within_bounds(it: &mut Character) {
    it.counters.iter_mut().for_each(|it| it.most = it.most.max(1));
    it.counters.iter_mut().for_each(|it| it.used = it.used.min(it.most));
    it.profile.classes.iter_mut().for_each(|it| it.level = it.level.max(1));
    it.profile.classes.iter_mut().for_each(|it| it.dice_spent = it.dice_spent.min(it.level));

    it.downtime.is_busy &= !it.downtime.projects.is_empty();
    it.downtime.ledger.drain(..it.downtime.ledger.len().saturating_sub(limits::LEDGER));
    if it.dead {
        it.hp = 0;
        it.inventory_mut().items.iter_mut().for_each(|item| item.magic.attuned = false);
    } else {
        (it.health.died_at, it.health.died_on_count) = (None, None);
    }
}

/// Seats them in place of the DM's copy, with the timers that began on the player's side.
pub fn settle(
    play: &mut Play,
    mut merged: Character,
    theirs: &Character,
    timers: Vec<Timer>,
) -> Step {
    let (who, now) = (merged.id, play.world.now);
    merged.exhaustion = merged.exhaustion.min(crate::rules::health::exhaustion::fatal(play.book()));
    let was = play.character(who).unwrap_or(theirs).clone();
    keep_within_bounds(&mut merged);
    merged.temporary_hp = merged.temporary_hp.min(was.temporary_hp.max(theirs.temporary_hp));
    clock::moments(&mut merged).into_iter().for_each(|moment| *moment = now.min(*moment));
    for item in merged.inventory.clone().items.iter().filter(|item| item.stashed) {
        let taken = merged.inventory_mut().take(item.id, item.quantity);
        Rc::make_mut(&mut play.world.stash).put(taken, None);
        play.say(format!("{} goes into the stash.", item.counted()));
    }
    let is_there = |id: Id| {
        id == Id::NONE
            || find(&merged.statuses, id).is_some()
            || find(&merged.health.injuries, id).is_some()
    };
    play.world.timers.extend(timers);
    play.world.timers.retain(|timer| timer.who != who || is_there(timer.about));

    // Where one side dropped them, that side has played out what follows.
    let (dies, drops) = (merged.dead && !was.dead, merged.hp == 0 && was.hp > 0 && theirs.hp > 0);
    let (all, tires) = (merged.statuses.clone(), merged.exhaustion != was.exhaustion);
    merged.dead &= !dies;
    put(&mut play.world.characters, merged);
    for (index, status) in all.iter().enumerate() {
        if all[..index].iter().any(|earlier| earlier.kind.is_like(&status.kind)) {
            play.in_silence(&|play| statuses::end(play, who, status.id))?;
        }
    }
    if dies {
        hit_points::die(play, who, "what befell them with their player")?;
    } else if drops {
        hit_points::drop_to_zero(play, who, "takes both sides' damage")?;
    }
    let events =
        [(tires, Event::ExhaustionChanged), (true, Event::Healed), (true, Event::ClockStarts)];
    events.into_iter().filter(|it| it.0).for_each(|(_, event)| play.emit(who, event));
    Ok(())
}
