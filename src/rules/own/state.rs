//! What the table's own rules keep on a creature: tracker values and conditions.

use super::{binding, fire_all};
use crate::campaign::{Character, Timer};
use crate::engine::{Command, Gravity, Play, Step, TimerKind, World, refuse};
use crate::game::{Id, Seconds};
use crate::rulebook::own::{OwnCondition, Reset, Tracker, When};

pub fn value(creature: &Character, tracker: &Tracker) -> i32 {
    held(tracker, creature.trackers.iter().find(|(name, _)| *name == tracker.name))
}

fn held(tracker: &Tracker, kept: Option<&(String, i32)>) -> i32 {
    kept.map_or(tracker.start, |(_, value)| (*value).clamp(tracker.least, tracker.most))
}

pub fn in_play<'a>(
    world: &'a World,
    creature: &Character,
) -> impl Iterator<Item = &'a Tracker> + use<'a> {
    binding(world, creature).into_iter().flat_map(|rule| &rule.trackers)
}

/// The trackers in play for a creature, each with its value.
pub fn trackers<'a>(world: &'a World, creature: &Character) -> Vec<(&'a Tracker, i32)> {
    in_play(world, creature).map(|it| (it, value(creature, it))).collect()
}

/// The table's conditions that a creature has. One whose rule is off lies dormant.
pub fn conditions<'a>(world: &'a World, creature: &Character) -> Vec<&'a OwnCondition> {
    let in_play =
        world.rulebook.own.iter().filter(|rule| !rule.off).flat_map(|rule| &rule.conditions);
    in_play
        .filter(|condition| creature.marks.iter().any(|(name, _)| *name == condition.name))
        .collect()
}

/// Returns how far it moved.
pub fn change_tracker(play: &mut Play, who: Id, name: &str, by: i32) -> Step<i32> {
    let creature = play.character(who)?;
    let found = in_play(&play.world, creature).find(|tracker| tracker.name == name);
    let Some(tracker) = found.cloned() else { return Ok(0) };
    let index = creature.trackers.iter().position(|(other, _)| other == name);
    let before = held(&tracker, index.map(|index| &creature.trackers[index]));
    let after = (before + by).clamp(tracker.least, tracker.most);
    if after == before {
        return Ok(0);
    }
    let kept = &mut play.character_mut(who)?.trackers;
    index.map(|index| kept.swap_remove(index));
    kept.extend((after != tracker.start).then(|| (name.into(), after)));
    let direction = if after > before { "rises" } else { "falls" };
    let line = format!("{}'s {name} {direction} to {after}.", play.name(who));
    play.say_of(who, Gravity::Plain, line);
    play.hide_figures_of(who);
    let arrives = |at| {
        tracker.has_reached(after, at) && !tracker.has_reached(before, at)
            || (at == tracker.start && after == at)
    };
    fire_all(play, who, &|trigger| {
        trigger.when == When::Reaches && trigger.subject == name && arrives(trigger.reaches)
    })?;
    Ok(after - before)
}

pub fn reset(play: &mut Play, who: Id, occasions: &[Reset]) -> Step {
    let creature = play.character(who)?;
    let due = in_play(&play.world, creature).filter(|it| occasions.contains(&it.reset));
    let due = due.map(|tracker| (tracker, tracker.start - value(creature, tracker)));
    let due: Vec<_> =
        due.filter(|(_, by)| *by != 0).map(|(it, by)| (it.name.clone(), by)).collect();
    due.iter().try_for_each(|(name, by)| change_tracker(play, who, name, *by).map(drop))
}

fn mark_of<'a>(creature: &'a Character, timer: &Timer) -> Option<&'a String> {
    creature.marks.iter().find(|(_, number)| *number == timer.detail).map(|(name, _)| name)
}

pub static MARK_ENDS: TimerKind = TimerKind {
    key: "own-condition-ends",
    label: |world, creature, timer| {
        let name = mark_of(creature, timer)?;
        conditions(world, creature)
            .iter()
            .any(|it| it.name == *name)
            .then(|| format!("no longer {name}"))
    },
    fire: |play, timer| match mark_of(play.character(timer.who)?, timer).cloned() {
        Some(name) => lift(play, timer.who, &name),
        None => Ok(()),
    },
};

/// Says whether they had it.
fn forget(play: &mut Play, who: Id, name: &str) -> Step<bool> {
    let marks = &mut play.character_mut(who)?.marks;
    let Some(index) = marks.iter().position(|(other, _)| other == name) else { return Ok(false) };
    let (_, number) = marks.remove(index);
    play.world
        .timers
        .retain(|timer| timer.who != who || timer.kind != MARK_ENDS.key || timer.detail != number);
    Ok(true)
}

pub fn lift(play: &mut Play, who: Id, name: &str) -> Step {
    if forget(play, who, name)? {
        play.tell(who, &format!("is no longer {name}"));
    }
    Ok(())
}

pub fn mark(play: &mut Play, who: Id, name: &str, lasts: Option<Seconds>) -> Step {
    let mut in_play =
        play.book().own.iter().filter(|rule| !rule.off).flat_map(|rule| &rule.conditions);
    if !in_play.any(|condition| condition.name == name) {
        return Ok(());
    }
    forget(play, who, name)?;
    let marks = &mut play.character_mut(who)?.marks;
    let number = marks.iter().map(|(_, number)| number + 1).max().unwrap_or(0);
    marks.push((name.into(), number));
    // In a fight the clock moves as a round ends, so the round under way does not count.
    let grace = Seconds::ROUND * i32::from(play.world.is_fighting(who));
    lasts.into_iter().for_each(|span| play.schedule(&MARK_ENDS, who, span + grace, number));
    play.tell(who, &format!("is {name}"));
    Ok(())
}

pub struct ChangeTracker(pub Id, pub String, pub i32);

impl Command for ChangeTracker {
    fn run(&self, play: &mut Play) -> Step<String> {
        let by = change_tracker(play, self.0, &self.1, self.2)?;
        Ok(format!("{} {} for {}", self.1, crate::text::words::signed(by), play.name(self.0)))
    }
}

/// Gives one of the table's conditions, or takes it away if they have it.
pub struct ToggleMark(pub Id, pub String, pub Option<Seconds>);

impl Command for ToggleMark {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self(who, name, lasts) = self;
        if play.book().condition(name).is_none() {
            return refuse("That condition is no longer in the rulebook.");
        }
        let has_it = play.character(*who)?.marks.iter().any(|(other, _)| other == name);
        if has_it { lift(play, *who, name) } else { mark(play, *who, name, *lasts) }?;
        Ok(format!("{}: {name}", play.name(*who)))
    }
}
