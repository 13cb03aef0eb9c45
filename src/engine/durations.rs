//! How a status ends by itself: on a turn, on a save, or by the clock.

use super::d20::D20;
use super::statuses;
use crate::campaign::fight::Turn;
use crate::campaign::status::{Countdown, Status, StatusKind};
use crate::campaign::{Character, Timer};
use crate::engine::{Event, Play, Step, TimerKind, World};
use crate::game::language::Given;
use crate::game::{Ability, CreatureId, Scope, Seconds, StatusId, Test, find};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Until {
    Removed,
    /// That of the creature named, or else their own.
    StartOfNextTurn(Option<CreatureId>),
    EndOfNextTurn(Option<CreatureId>),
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

fn state(world: &World, creature: &Character, timer: &Timer) -> Option<String> {
    statuses::state(world, &find(&creature.statuses, timer.about.as_status())?.kind)
}

pub static WEARS_OFF: TimerKind = TimerKind {
    key: "status-ends",
    label: |world, creature, timer| Some(format!("no longer {}", state(world, creature, timer)?)),
    fire: |play, timer| statuses::end(play, timer.who, timer.about.as_status()),
};

/// A save each round, once there are no turns to make it on.
pub static STRUGGLE: TimerKind = TimerKind {
    key: "status-save",
    label: |world, it, timer| Some(format!("a save against being {}", state(world, it, timer)?)),
    fire: |play, timer| {
        play.schedule(&STRUGGLE, timer.who, Seconds::ROUND, timer.about);
        try_to_shake_off(play, timer.who, timer.about.as_status())
    },
};

pub(super) fn is_timed(world: &World, id: StatusId) -> bool {
    world.timers.iter().any(|timer| timer.about == id.as_part())
}

pub fn time_left(world: &World, who: CreatureId, id: StatusId) -> Option<Seconds> {
    WEARS_OFF.about(world, who, id.as_part()).map(|timer| timer.at.since(world.now))
}

pub(super) fn outlasts(world: &World, who: CreatureId, id: StatusId, until: Until) -> bool {
    let is_less = |span| time_left(world, who, id).is_none_or(|left| left > span + Seconds::ROUND);
    until.span().is_some_and(is_less)
}

/// Hands to the clock whatever their turns would have ended.
pub fn leave_turns(play: &mut Play, who: CreatureId) -> Step {
    let next_round = play.world.now + Seconds::ROUND;
    for status in play.character(who)?.statuses.clone() {
        let is_its = |it: &&mut Timer| {
            (it.who, it.about) == (who, status.id.as_part()) && it.kind == WEARS_OFF.key
        };
        // It no longer needs the round that kept it behind the turns.
        for timer in
            play.world.timers.iter_mut().filter(is_its).filter(|_| status.countdown.is_some())
        {
            timer.at = (timer.at + Seconds::ROUND * -1).max(next_round);
        }
        struggle(play, who, &status);
    }
    play.character_mut(who)?.statuses.iter_mut().for_each(|status| status.countdown = None);
    Ok(())
}

/// Has the clock call for its save, for a minute if nothing else ends it.
fn struggle(play: &mut Play, who: CreatureId, status: &Status) {
    for (kind, span) in [(&STRUGGLE, Seconds::ROUND), (&WEARS_OFF, Seconds::MINUTE)] {
        if status.save.is_some() && kind.about(&play.world, who, status.id.as_part()).is_none() {
            play.schedule(kind, who, span, status.id.as_part());
        }
    }
}

/// Sets when one of their statuses ends.
pub fn limit(
    play: &mut Play,
    who: CreatureId,
    id: StatusId,
    until: Until,
    save: Option<(Ability, i32)>,
) -> Step {
    play.world.timers.retain(|timer| (timer.who, timer.about) != (who, id.as_part()));
    let is_fighting = play.world.is_fighting(who);
    let countdown = play.world.fight.as_ref().filter(|_| is_fighting).and_then(|fight| {
        let acting = fight.current().map_or(who, Turn::leader);
        let (turn_of, at_start, turns_left) = match until {
            Until::Removed => return None,
            Until::StartOfNextTurn(whose) => (whose.unwrap_or(who), true, 1),
            Until::EndOfNextTurn(whose) => {
                (whose.unwrap_or(who), false, fight.ends_until_next(whose.unwrap_or(who)))
            }
            Until::Passed(span) => (acting, true, (span.0 / Seconds::ROUND.0).max(1) as i32),
        };
        Some(Countdown { turn_of, at_start, turns_left })
    });
    // The clock takes over if the fight ends first, so it must not come before the turn does.
    let grace = Seconds::ROUND * i32::from(is_fighting);
    until
        .span()
        .into_iter()
        .for_each(|span| play.schedule(&WEARS_OFF, who, span + grace, id.as_part()));
    let statuses = &mut play.character_mut(who)?.statuses;
    let Some(status) = statuses.iter_mut().find(|status| status.id == id) else { return Ok(()) };
    (status.countdown, status.save) = (countdown, save);
    if let (status, false) = (status.clone(), is_fighting) {
        struggle(play, who, &status);
    }
    Ok(())
}

fn try_to_shake_off(play: &mut Play, who: CreatureId, id: StatusId) -> Step {
    let (world, creature) = (&play.world, play.character(who)?);
    let Some(Status { kind, details, save: Some((ability, dc)), .. }) =
        find(&creature.statuses, id)
    else {
        return Ok(());
    };
    let (Some(state), test) = (statuses::state(world, kind), Test::Save(*ability)) else {
        return Ok(());
    };
    let conditions = match kind {
        StatusKind::Condition(condition) => vec![*condition],
        _ => statuses::definition(world, kind).map(|it| it.conditions.clone()).unwrap_or_default(),
    };
    let causes: Vec<Scope> = conditions.into_iter().map(Scope::Against).collect();
    let roll = D20::save(world, creature, *ability, &causes, details.has(Given::Magical));
    let title = format!("{}: {} against being {state}", creature.name(), test.name());
    if play.roll_for(who, &title, roll, Some(*dc))?.passed {
        statuses::end(play, who, id)
    } else {
        Ok(())
    }
}

/// "3 rounds", "until Pim's turn", "DC 13 Wis ends it", or nothing.
pub fn remaining(world: &World, who: CreatureId, status: &Status) -> Vec<String> {
    let by_turns = status.countdown.map(|Countdown { turn_of, at_start, turns_left }| {
        let whose = world.character(turn_of).map_or("the lair", Character::name);
        match (at_start, turns_left) {
            (true, 2..) => (Seconds::ROUND * turns_left).roughly().to_string(),
            (true, _) => format!("until {whose}'s turn"),
            (false, _) => format!("through {whose}'s turn"),
        }
    });
    let left = by_turns.or_else(|| Some(time_left(world, who, status.id)?.roughly().to_string()));
    let save = status.save.map(|(ability, dc)| format!("DC {dc} {} ends it", ability.short()));
    left.into_iter().chain(save).collect()
}

pub fn count_turn(play: &mut Play, whose: CreatureId, event: Event) -> Step {
    let (at_start, mut due) = (event == Event::TurnStarts, Vec::new());
    for creature in play.world.creatures_mut() {
        let may_save = creature.id == whose && !at_start && !creature.dead;
        for status in &mut creature.statuses {
            let is_over = status.countdown.as_mut().is_some_and(|it| {
                it.turns_left -= i32::from(it.turn_of == whose && it.at_start == at_start);
                it.turns_left <= 0
            });
            due.extend((is_over || may_save).then_some((creature.id, status.id, is_over)));
        }
    }
    due.into_iter().try_for_each(|(who, id, is_over)| match is_over {
        true => statuses::end(play, who, id),
        false if STRUGGLE.about(&play.world, who, id.as_part()).is_some() => Ok(()),
        false => try_to_shake_off(play, who, id),
    })
}
