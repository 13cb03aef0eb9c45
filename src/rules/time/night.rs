//! The long rest that the passing of a day takes for granted.

use crate::campaign::{Character, Timer};
use crate::engine::{Chapter, Days, Event, Play, Rule, Step, TimerKind};
use crate::game::{CreatureId, RestLength, Seconds, Time};
use crate::passages;
use crate::rules::rest::care::{Care, Resting};
use crate::rules::rest::{havens, length, sleep, taking};

pub static RULE: Rule = Rule {
    id: "nights",
    name: "Passing time",
    chapter: Chapter::Rest,
    passages: passages! {
        ruling "As the clock advances, everyone is taken to get a night's rest once in every 24 \
            hours unless the DM says otherwise, so that skipping days harms nobody. It waits until \
            they have had the idle hours for it, and never ends while they are busy. Those rests \
            use Medicine and Hit Dice, never a kit. Setting the clock directly triggers nothing.",
        text "A turn is one simple act. Turns make a scene, scenes a session, sessions a story, \
            and stories the campaign. Marking a new one writes it in the journal, and does not \
            move the clock.",
    },
    react: |play, who, event| match event {
        Event::Joined | Event::Slept => start_the_day(play, who),
        _ => Ok(()),
    },
    timers: &[NIGHT],
    as_time_passes: count_idle_time,
    ..Rule::BASE
};

static NIGHT: TimerKind = TimerKind {
    key: "night",
    label: |world, _, _| {
        let is_long = !length::takes_days(&world.rulebook)
            && havens::counts_as(world, RestLength::Long) == RestLength::Long;
        Some(if is_long { "a long rest is due" } else { "a night's sleep is due" }.into())
    },
    fire,
};

fn start_the_day(play: &mut Play, who: CreatureId) -> Step {
    play.health(who)?.idle = Seconds::ZERO;
    rest_ends_in(play, who, Seconds::DAY);
    sleep::note_rest(play, who);
    Ok(())
}

fn is_idle(character: &Character, awake: &[CreatureId]) -> bool {
    character.hp > 0 && character.breath.is_none() && !awake.contains(&character.id)
}

fn count_idle_time(play: &mut Play, elapsed: Seconds) {
    for character in play.world.characters.iter_mut().filter(|character| !character.sitting_out) {
        if is_idle(character, &play.awake) {
            character.health.idle = (character.health.idle + elapsed).min(Seconds::DAY);
        }
    }
}

/// The DM's word that nobody sleeps, which also cancels any sleep assumed so far.
pub fn stay_up(play: &mut Play, who: Vec<CreatureId>) -> Step {
    for &who in &who {
        play.health(who)?.idle = Seconds::ZERO;
    }
    play.awake = who;
    Ok(())
}

fn sleep_owed(play: &Play, who: CreatureId) -> Step<Seconds> {
    Ok(length::night(play.book()) - play.character(who)?.health.idle)
}

/// Whether they are taken to have slept, though the night has yet to be counted.
pub fn has_slept(play: &Play, who: CreatureId) -> Step<bool> {
    Ok(sleep_owed(play, who)? <= Seconds::ZERO)
}

/// Counts a night that they have slept now, if it would fall due within `span`.
pub fn end_early(play: &mut Play, who: CreatureId, span: Seconds) -> Step {
    let is_due = due(play, who).is_some_and(|at| at <= play.world.now + span);
    if is_due && has_slept(play, who)? { play.fire_early(&NIGHT, who) } else { Ok(()) }
}

fn fire(play: &mut Play, timer: &Timer) -> Step {
    let who = timer.who;
    let (owed, in_armor) = (sleep_owed(play, who)?, play.character(who)?.health.sleeps_in_armor);
    let (is_owed, is_busy) = (owed > Seconds::ZERO, play.awake.contains(&who));
    if is_owed != is_busy {
        // One that ended in a fight or a short rest would heal wounds that it never had the time to.
        rest_ends_in(play, who, if is_owed { owed } else { length::night(play.book()) });
        return Ok(());
    }
    rest_ends_in(play, who, Seconds::DAY);
    if is_owed {
        play.emit(who, Event::Sleepless);
        return Ok(());
    }
    let care = if play.days == Days::Nursed { Care::Physician } else { Care::Medicine };
    let calm_day = matches!(play.days, Days::Calm | Days::Nursed) || play.at_ease.contains(&who);
    let length = length::of_a_night(play, who)?;
    taking::finish(play, length, Resting { in_armor, calm_day, care, ..Resting::plainly(who) })
}

pub fn rest_ends_in(play: &mut Play, who: CreatureId, span: Seconds) {
    play.restart(&NIGHT, who, span);
}

pub fn due(play: &Play, who: CreatureId) -> Option<Time> {
    let mut timers = play.world.timers.iter();
    timers.find(|timer| timer.who == who && timer.kind == NIGHT.key).map(|timer| timer.at)
}
