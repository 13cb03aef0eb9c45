//! Conditions that end by themselves: on a turn, on a save, or by the clock.

use super::{World, conditions, stats};
use crate::campaign::fight::{Ending, Turn};
use crate::campaign::{Campaign, Timer};
use crate::engine::d20::D20;
use crate::engine::{Event, Play, Step, TimerKind};
use crate::game::{Ability, Condition, Id, Seconds, Test};
use crate::text::keyed::Keyed;

#[derive(Clone, Copy)]
pub enum Until {
    Removed,
    /// That of the creature named, or else their own.
    StartOfNextTurn(Option<Id>),
    EndOfNextTurn(Option<Id>),
    /// In a fight, it ends as the turn on which it began comes round again.
    Passed(Seconds),
}

impl Until {
    pub fn span(self) -> Option<Seconds> {
        match self {
            Self::Removed => None,
            Self::Passed(span) => Some(span),
            _ => Some(Seconds::ROUND),
        }
    }
}

fn condition_of(timer: &Timer) -> Option<Condition> {
    Condition::ALL.get(timer.detail as usize).copied()
}

pub static WEARS_OFF: TimerKind = TimerKind {
    key: "condition-ends",
    label: |_, _, timer| Some(format!("no longer {}", condition_of(timer)?.key())),
    fire: |play, timer| {
        condition_of(timer)
            .map_or(Ok(()), |condition| conditions::set(play, timer.who, condition, false))
    },
};

/// A save each round, once there are no turns to make it on. Its detail holds the condition in
/// the thousands, the ability in the hundreds, and the DC.
pub static STRUGGLE: TimerKind = TimerKind {
    key: "condition-save",
    label: |_, _, timer| Some(format!("a save against being {}", struggle_of(timer)?.0.key())),
    fire: |play, timer| {
        let Some((condition, save)) = struggle_of(timer) else { return Ok(()) };
        play.schedule(&STRUGGLE, timer.who, Seconds::ROUND, timer.detail);
        match shakes_off(play, timer.who, condition, save)? {
            true => conditions::set(play, timer.who, condition, false),
            false => Ok(()),
        }
    },
};

fn struggle_of(timer: &Timer) -> Option<(Condition, (Ability, i32))> {
    let detail = Some(timer.detail as usize).filter(|_| timer.kind == STRUGGLE.key)?;
    let ability = *Ability::ALL.get(detail / 100 % 10)?;
    Some((*Condition::ALL.get(detail / 1000)?, (ability, timer.detail % 100)))
}

fn save_by_the_clock(timer: &Timer, who: Id, condition: Condition) -> Option<(Ability, i32)> {
    struggle_of(timer)
        .filter(|(its, _)| timer.who == who && *its == condition)
        .map(|(_, save)| save)
}

/// Hands to the clock whatever their turns would have ended.
pub fn leave_turns(play: &mut Play, who: Id) {
    let Some(fight) = &mut play.world.fight else { return };
    let theirs: Vec<Ending> = fight.endings.extract_if(.., |ending| ending.who == who).collect();
    let next_round = play.world.now + Seconds::ROUND;
    for Ending { condition, save, .. } in theirs {
        // It no longer needs the round that kept it behind the turns.
        for timer in play.world.timers.iter_mut().filter(|it| is_its_timer(it, who, condition)) {
            timer.at = (timer.at + Seconds::ROUND * -1).max(next_round);
        }
        struggle(play, who, condition, save);
    }
}

/// Has the clock call for the save, for a minute if nothing else ends the condition.
fn struggle(play: &mut Play, who: Id, condition: Condition, save: Option<(Ability, i32)>) {
    let Some((ability, dc)) = save else { return };
    let detail = (condition.index() * 1000 + ability.index() * 100) as i32 + dc.clamp(0, 99);
    play.schedule(&STRUGGLE, who, Seconds::ROUND, detail);
    if !play.world.timers.iter().any(|timer| is_its_timer(timer, who, condition)) {
        play.schedule(&WEARS_OFF, who, Seconds::MINUTE, condition.index() as i32);
    }
}

fn is_its_timer(timer: &Timer, who: Id, condition: Condition) -> bool {
    timer.who == who && timer.kind == WEARS_OFF.key && condition_of(timer) == Some(condition)
}

pub fn forget(campaign: &mut Campaign, who: Id, condition: Condition) {
    campaign.timers.retain(|timer| {
        !is_its_timer(timer, who, condition) && save_by_the_clock(timer, who, condition).is_none()
    });
    if let Some(fight) = &mut campaign.fight {
        fight.endings.retain(|ending| ending.who != who || ending.condition != condition);
    }
}

/// Sets when a condition that they have ends.
pub fn limit(
    play: &mut Play,
    who: Id,
    condition: Condition,
    until: Until,
    save: Option<(Ability, i32)>,
) {
    forget(&mut play.world, who, condition);
    let mut span = until.span();
    let is_fighting = play.world.is_fighting(who);
    if let Some(fight) = play.world.fight.as_mut().filter(|_| is_fighting) {
        let acting = fight.current().map_or(who, Turn::leader);
        let (turn_of, at_start, turns_left) = match until {
            Until::Removed => (who, true, None),
            Until::StartOfNextTurn(whose) => (whose.unwrap_or(who), true, Some(1)),
            Until::EndOfNextTurn(whose) => {
                let whose = whose.unwrap_or(who);
                (whose, false, Some(fight.ends_until_next(whose)))
            }
            Until::Passed(span) => (acting, true, Some((span.0 / Seconds::ROUND.0).max(1) as i32)),
        };
        fight.endings.push(Ending { who, condition, turn_of, at_start, turns_left, save });
        // The clock takes over if the fight ends first, so it must not come before the turn does.
        span = span.map(|span| span + Seconds::ROUND);
    }
    if let Some(span) = span {
        play.schedule(&WEARS_OFF, who, span, condition.index() as i32);
    }
    if !is_fighting {
        struggle(play, who, condition, save);
    }
}

/// Gives a condition for a time, unless they are immune or already have it for longer.
pub fn impose(play: &mut Play, who: Id, condition: Condition, until: Until) -> Step {
    let world = &play.world;
    let left = world
        .timers
        .iter()
        .find(|timer| is_its_timer(timer, who, condition))
        .map(|timer| timer.at.since(world.now));
    let is_outlasted = play.character(who)?.conditions.contains(&condition)
        && until.span().is_some_and(|span| left.is_none_or(|left| left > span + Seconds::ROUND));
    conditions::set(play, who, condition, true)?;
    if play.character(who)?.conditions.contains(&condition) && !is_outlasted {
        limit(play, who, condition, until, None);
    }
    Ok(())
}

fn shakes_off(
    play: &mut Play,
    who: Id,
    condition: Condition,
    (ability, dc): (Ability, i32),
) -> Step<bool> {
    let (creature, test) = (play.character(who)?, Test::Save(ability));
    let mut roll = D20::of(&play.world, creature, &test);
    let wards = D20::wards(stats::effects(&play.world, creature));
    roll.terms.extend(wards.filter(|ward| ward.0 == condition).map(|ward| ward.1));
    let title = format!("{}: {} against being {}", creature.name(), test.name(), condition.key());
    Ok(play.roll_for(who, &title, roll, Some(dc))?.passed)
}

/// "3 rounds", "until Pim's turn ends", or nothing.
pub fn remaining(world: &World, who: Id, condition: Condition) -> Vec<String> {
    let mut endings = world.fight.iter().flat_map(|fight| &fight.endings);
    let ends_it = |(ability, dc): (Ability, i32)| format!("DC {dc} {} ends it", ability.short());
    let Some(ending) = endings.find(|ending| ending.who == who && ending.condition == condition)
    else {
        let timer = world.timers.iter().find(|timer| is_its_timer(timer, who, condition));
        let left = timer.map(|timer| timer.at.since(world.now).to_string());
        let save = world.timers.iter().find_map(|it| save_by_the_clock(it, who, condition));
        return left.into_iter().chain(save.map(ends_it)).collect();
    };
    let whose = world.character(ending.turn_of).map_or("the lair", |creature| creature.name());
    let mut parts = Vec::from_iter(ending.turns_left.map(|turns| match (ending.at_start, turns) {
        (true, 2..) => (Seconds::ROUND * turns).to_string(),
        (true, _) => format!("until {whose}'s turn"),
        (false, _) => format!("through {whose}'s turn"),
    }));
    parts.extend(ending.save.map(ends_it));
    parts
}

pub fn count_turn(play: &mut Play, whose: Id, event: Event) -> Step {
    let at_start = event == Event::TurnStarts;
    for ending in &mut play.fight()?.endings {
        if let Some(turns) = &mut ending.turns_left {
            *turns -= i32::from(ending.turn_of == whose && ending.at_start == at_start);
        }
    }
    for Ending { who, condition, turns_left, save, .. } in play.fight()?.endings.clone() {
        let may_save = who == whose && !at_start && !play.character(who)?.dead;
        let ends = match save.filter(|_| may_save) {
            _ if turns_left.is_some_and(|turns| turns <= 0) => true,
            Some(save) => shakes_off(play, who, condition, save)?,
            None => false,
        };
        if ends {
            conditions::set(play, who, condition, false)?;
        }
    }
    Ok(())
}
