//! One clock: whatever moves it, timers fall due in order.

use crate::campaign::{Character, Timer};
use crate::engine::{Event, Play, Step, World};
use crate::game::{CreatureId, PartId, Seconds, Time};

#[derive(Clone, Copy)]
pub struct TimerKind {
    /// Stored in saves, so it never changes.
    pub key: &'static str,
    /// What it will bring. `None` while there is nothing for it to act on.
    pub label: fn(&World, &Character, &Timer) -> Option<String>,
    pub fire: fn(&mut Play, &Timer) -> Step,
}

impl TimerKind {
    pub fn about<'a>(&self, world: &'a World, who: CreatureId, about: PartId) -> Option<&'a Timer> {
        world.timers.iter().find(|it| (it.who, it.about) == (who, about) && it.kind == self.key)
    }

    pub fn is_set(&self, world: &World, who: CreatureId) -> bool {
        world.timers.iter().any(|timer| timer.who == who && timer.kind == self.key)
    }
}

fn label(world: &World, timer: &Timer) -> Option<String> {
    let character =
        world.character(timer.who).filter(|creature| !creature.dead && !creature.sitting_out)?;
    let (_, kind) =
        world.timer_kind(&timer.kind).filter(|(rule, _)| rule.is_on(&world.rulebook))?;
    (kind.label)(world, character, timer)
}

/// A timer that is not live keeps its distance from the present, so it never has to catch up.
fn is_live(world: &World, timer: &Timer) -> bool {
    label(world, timer).is_some()
}

/// The live timers, soonest first, each with what it will bring.
pub fn coming(world: &World) -> Vec<(&Timer, String)> {
    let mut coming: Vec<(&Timer, String)> = Vec::new();
    for timer in &world.timers {
        if let Some(label) = label(world, timer) {
            coming
                .insert(coming.partition_point(|(other, _)| other.at <= timer.at), (timer, label));
        }
    }
    coming
}

impl Play<'_> {
    pub fn schedule(&mut self, kind: &TimerKind, who: CreatureId, after: Seconds, about: PartId) {
        let at = self.world.now + after;
        self.world.timers.push(Timer { at, kind: kind.key.into(), who, about, detail: 0 });
    }

    /// Replaces any timer of this kind that the character has.
    pub fn restart(&mut self, kind: &TimerKind, who: CreatureId, after: Seconds) {
        self.cancel(kind, who);
        self.schedule(kind, who, after, PartId::NONE);
    }

    pub fn cancel(&mut self, kind: &TimerKind, who: CreatureId) {
        self.world.timers.retain(|timer| timer.who != who || timer.kind != kind.key);
    }

    /// Fires their live timer of this kind now, if they have one.
    pub fn fire_early(&mut self, kind: &TimerKind, who: CreatureId) -> Step {
        let is_it = |timer: &Timer| {
            timer.who == who && timer.kind == kind.key && is_live(&self.world, timer)
        };
        let Some(index) = self.world.timers.iter().position(is_it) else { return Ok(()) };
        let timer = self.world.timers.remove(index);
        (kind.fire)(self, &timer)?;
        self.settle()
    }

    /// Moves the clock, firing what falls due. A death stops it there, and then this returns false.
    pub fn pass_time(&mut self, span: Seconds) -> Step<bool> {
        let party = self.world.party_ids();
        party.into_iter().for_each(|who| self.emit(who, Event::ClockStarts));
        self.settle()?;
        let mut end = self.world.now + span;
        let living = self.world.party().count();
        let mut whole_span = true;
        while let Some(index) = self.next_due(end) {
            let timer = self.world.timers.remove(index);
            self.move_clock(timer.at.max(self.world.now));
            if let Some((_, kind)) = self.world.timer_kind(&timer.kind) {
                (kind.fire)(self, &timer)?;
            }
            self.settle()?;
            if self.world.party().count() < living && self.world.now < end {
                end = self.world.now;
                whole_span = false;
            }
        }
        self.move_clock(end);
        if !whole_span {
            self.say(format!("The clock stops at the death: {end}."));
        }
        Ok(whole_span)
    }

    /// As `pass_time`, while one character is kept busy. It is false if they are down at the end, too.
    pub fn spend_time(&mut self, who: CreatureId, span: Seconds) -> Step<bool> {
        self.awake = vec![who];
        Ok(self.pass_time(span)? && self.character(who)?.hp > 0)
    }

    /// The earliest live timer up to `end`; of equals, the one set first.
    fn next_due(&self, end: Time) -> Option<usize> {
        let mut earliest: Option<(usize, Time)> = None;
        for (index, timer) in self.world.timers.iter().enumerate() {
            let sooner = earliest.map_or(timer.at <= end, |(_, at)| timer.at < at);
            if sooner && is_live(&self.world, timer) {
                earliest = Some((index, timer.at));
            }
        }
        earliest.map(|(index, _)| index)
    }

    fn move_clock(&mut self, to: Time) {
        let elapsed = to.since(self.world.now);
        if elapsed == Seconds::ZERO {
            return;
        }
        for index in 0..self.world.timers.len() {
            if !is_live(&self.world, &self.world.timers[index]) {
                let dormant = &mut self.world.timers[index];
                dormant.at = dormant.at + elapsed;
            }
        }
        self.world.rules.iter().for_each(|rule| (rule.as_time_passes)(self, elapsed));
        self.world.now = to;
    }
}
