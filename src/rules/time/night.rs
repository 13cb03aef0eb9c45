//! The long rest that the passing of a day takes for granted.

use crate::campaign::{Id, Seconds, Timer};
use crate::play::{Event, Play, Step, TimerKind};
use crate::rules::Rule;
use crate::rules::reference::{ruling, text};
use crate::rules::rest::outlook::Resting;
use crate::rules::rest::{Length, sleep, taking};

pub static RULE: Rule = Rule {
    id: "nights",
    name: "Passing time",
    passages: &[
        ruling(
            "As the clock advances, everyone is taken to finish a long rest once in every 24 hours unless the DM \
             says otherwise, so that skipping days harms nobody. Those rests use Medicine and Hit Dice, never a \
             kit. Setting the clock directly triggers nothing.",
        ),
        text(
            "A turn is one simple act. Turns make a scene, scenes a session, sessions a story, and stories the \
             campaign. Marking a new one writes it in the journal, and does not move the clock.",
        ),
    ],
    react: |play, who, event| {
        if matches!(event, Event::Joined | Event::Rested(Length::Long)) {
            rest_ends_in(play, who, Seconds::DAY);
        }
        sleep::note_rest(play, who, event);
        Ok(())
    },
    timers: &[&NIGHT],
    ..Rule::BASE
};

const IN_CAMP: i32 = 1;

pub static NIGHT: TimerKind =
    TimerKind { key: "night", label: |_, _, _| Some("a long rest is due".into()), fire };

fn fire(play: &mut Play, timer: &Timer) -> Step {
    let who = timer.who;
    rest_ends_in(play, who, Seconds::DAY);
    let character = play.character(who)?;
    if character.breath.is_some() || play.awake.contains(&who) {
        play.emit(who, Event::Sleepless);
        return Ok(());
    }
    let in_armor = timer.detail == IN_CAMP && character.health.sleeps_in_armor;
    taking::finish(
        play,
        Length::Long,
        Resting { in_armor, calm_day: play.calm, ..Resting::plainly(who) },
    )
}

pub fn rest_ends_in(play: &mut Play, who: Id, span: Seconds) {
    play.restart(&NIGHT, who, span);
}

/// As `rest_ends_in`, for a night on the road, where some keep their armor on.
pub fn camp_ends_in(play: &mut Play, who: Id, span: Seconds) {
    play.cancel(&NIGHT, who);
    play.schedule(&NIGHT, who, span, IN_CAMP);
}
