//! The trackers that the table's own rules keep on a creature.

use super::binding;
use crate::rules::kit::*;
use crate::rules::language::fire_all;

pub fn tally(tracker: &Tracker) -> Tally {
    let (key, name) = (format!("own/{}", tracker.key).into(), tracker.name.clone().into());
    let Tracker { least, most, start, .. } = *tracker;
    Tally { key, name, least, most, start, ..Tally::new("", "") }
}

pub fn tallies(world: &World) -> Vec<Tally> {
    let mut tallies = Vec::new();
    for rule in world.rulebook.own.iter() {
        let badge = (!rule.off).then_some(Tone::Fair);
        tallies.extend(rule.trackers.iter().map(|tracker| Tally { badge, ..tally(tracker) }));
    }
    tallies
}

pub fn in_play<'a>(
    world: &'a World,
    creature: &Character,
) -> impl Iterator<Item = &'a Tracker> + use<'a> {
    binding(world, creature).into_iter().flat_map(|rule| &rule.trackers)
}

pub fn effects(world: &World, creature: &Character) -> Vec<Effect> {
    let mut effects = Vec::new();
    for tracker in in_play(world, creature).filter(|it| !it.thresholds.is_empty()) {
        let value = tally(tracker).of(creature);
        for (_, modifier) in
            tracker.thresholds.iter().filter(|(at, _)| tracker.has_reached(value, *at))
        {
            let given = Figures::from([("value".into(), value)]);
            let changes = modifier.changes(None, &world.figures(creature, &given));
            effects.extend(Effect::each(&format!("{} {value}", tracker.name), &changes));
        }
    }
    effects
}

/// Returns how far it moved.
pub fn change_tracker(play: &mut Play, who: Id, key: &str, by: i32) -> Step<i32> {
    let found = in_play(&play.world, play.character(who)?).find(|tracker| tracker.key == key);
    let Some(tracker) = found.cloned() else { return Ok(0) };
    let (before, after) = tally(&tracker).add(play, who, by)?;
    if after == before {
        return Ok(0);
    }
    let direction = if after > before { "rises" } else { "falls" };
    let line = format!("{}'s {} {direction} to {after}.", play.name(who), tracker.name);
    play.say_of(who, Gravity::Plain, line);
    play.hide_figures_of(who);
    let arrives = |at| {
        tracker.has_reached(after, at) && !tracker.has_reached(before, at)
            || (at == tracker.start && after == at)
    };
    fire_all(play, who, &|it| {
        it.when == When::Reaches && it.subject == key && arrives(it.reaches)
    })?;
    Ok(after - before)
}

pub fn reset(play: &mut Play, who: Id, occasions: &[Reset]) -> Step {
    let creature = play.character(who)?;
    let due = in_play(&play.world, creature).filter(|it| occasions.contains(&it.reset));
    let due = due.map(|tracker| (tracker.key.clone(), tracker.start - tally(tracker).of(creature)));
    let due: Vec<_> = due.filter(|(_, by)| *by != 0).collect();
    due.iter().try_for_each(|(key, by)| change_tracker(play, who, key, *by).map(drop))
}

/// By its key.
pub struct ChangeTracker(pub Id, pub String, pub i32);

impl Command for ChangeTracker {
    fn run(&self, play: &mut Play) -> Step<String> {
        let by = crate::text::words::signed(change_tracker(play, self.0, &self.1, self.2)?);
        let name = play.book().tracker(&self.1).map_or("", |tracker| &tracker.name);
        Ok(format!("{name} {by} for {}", play.name(self.0)))
    }
}
