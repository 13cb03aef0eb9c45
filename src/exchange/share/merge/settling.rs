//! Puts a merged character through the rules, since two sound changes can add up to an impossible one.

use super::Merged;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::{Character, Timer};
use crate::engine::{Event, Halt, Play, Severity, Step, hit_points, statuses};
use crate::game::{Money, PartId, Weight, find, limits, put};
use crate::rules::party::away::{GEAR, difference, holdings};
use crate::rules::time::clock;
use crate::text::words;
use std::rc::Rc;

fn keep_within_bounds(it: &mut Character) {
    it.counters.iter_mut().for_each(|it| it.used = it.used.min(it.most));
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

/// Seats a character whom the campaign does not have.
pub fn admit(play: &mut Play, mut new: Character, timers: Vec<Timer>) -> Step {
    let before = play.world.stash.clone();
    for item in new.inventory.clone().items.iter().filter(|item| item.stashed) {
        let taken = new.inventory_mut().take(item.id, item.quantity);
        Rc::make_mut(&mut play.world.stash).put(taken, None);
    }
    seat(play, new.clone(), &new, timers)?;
    tell_of_the_stash(play, &before);
    Ok(())
}

/// Seats them in place of the DM's copy, and tells what has changed once the rules have had their say.
pub fn settle(play: &mut Play, merged: &Merged, theirs: &Character) -> Step {
    let (who, stash) = (theirs.id, play.world.stash.clone());
    let before = play.character(who)?.clone();
    if merged.stash != *stash {
        play.world.stash = merged.stash.clone().into();
    }
    seat(play, merged.character.clone().map_err(Halt::Refused)?, theirs, merged.timers.clone())?;
    play.settle()?;
    hit_points::keep_within_maximum(&mut play.world, &|it| it == who);
    let changes = super::changes(&play.world, &before, play.character(who)?);
    changes.into_iter().for_each(|line| play.say(line));
    tell_of_the_stash(play, &stash);
    merged.shortfalls.iter().for_each(|line| play.say_of(who, Severity::Harm, line.clone()));
    Ok(())
}

fn tell_of_the_stash(play: &mut Play, before: &Inventory) {
    for (key, change) in difference(&holdings(before), &holdings(&play.world.stash)) {
        let each = i64::from(limits::KIT_USES);
        let things = match (&key[GEAR.len()..], change.abs()) {
            ("", copper) => Money(copper).to_string(),
            (name, uses) if uses % each > 0 => format!("{name} ({})", words::count(uses, "use")),
            (name, uses) => Item::new(name, (uses / each) as i32, Weight::ZERO).counted(),
        };
        play.say(format!(
            "The stash {} {things}.",
            if change > 0 { "gains" } else { "gives back" }
        ));
    }
}

fn seat(play: &mut Play, mut merged: Character, theirs: &Character, timers: Vec<Timer>) -> Step {
    let (who, now) = (merged.id, play.world.now);
    merged.exhaustion = merged.exhaustion.min(crate::rules::health::exhaustion::fatal(play.book()));
    let was = play.character(who).unwrap_or(theirs).clone();
    keep_within_bounds(&mut merged);
    clock::moments(&mut merged).into_iter().for_each(|moment| *moment = now.min(*moment));
    let is_there = |id: PartId| {
        id == PartId::NONE
            || find(&merged.statuses, id.as_status()).is_some()
            || find(&merged.health.injuries, id.as_injury()).is_some()
    };
    play.world.timers.extend(timers);
    play.world.timers.retain(|timer| timer.who != who || is_there(timer.about));

    // Where one side dropped them, that side has played out what follows.
    let (dies, drops) = (merged.dead && !was.dead, merged.hp == 0 && was.hp > 0 && theirs.hp > 0);
    let revives = was.dead && !merged.dead;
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
    } else if revives {
        hit_points::return_to_life(play, who)?;
    } else if drops {
        hit_points::drop_to_zero(play, who, "takes both sides' damage")?;
    }
    let events =
        [(tires, Event::ExhaustionChanged), (true, Event::Healed), (true, Event::ClockStarts)];
    events.into_iter().filter(|it| it.0).for_each(|(_, event)| play.emit(who, event));
    Ok(())
}
