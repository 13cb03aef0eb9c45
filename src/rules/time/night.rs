//! The night's rest that the passing of a day takes for granted.

use crate::campaign::{Id, Seconds};
use crate::play::{Event, Play, TimerKind};
use crate::rules::Rule;
use crate::rules::health::exhaustion;
use crate::rules::reference::{ruling, text};

pub static RULE: Rule = Rule {
    id: "nights",
    name: "Passing days",
    passages: &[
        text("A night's rest removes one level of exhaustion."),
        ruling(
            "As the clock advances, everyone is taken to rest once in every 24 hours, so that skipping \
             days harms nobody. Setting the clock directly triggers nothing.",
        ),
    ],
    react: |play, who, event| {
        if event == Event::Joined {
            rest_ends_in(play, who, Seconds::DAY);
        }
        Ok(())
    },
    timers: &[&NIGHT],
    ..Rule::BASE
};

static NIGHT: TimerKind = TimerKind {
    key: "night",
    fire: |play, timer| {
        let character = play.character(timer.who)?;
        if character.breath.is_none() && !play.awake.contains(&timer.who) {
            exhaustion::change(play, timer.who, -1, "a night's rest")?;
            play.emit(timer.who, Event::Rested);
        }
        rest_ends_in(play, timer.who, Seconds::DAY);
        Ok(())
    },
};

pub fn rest_ends_in(play: &mut Play, who: Id, span: Seconds) {
    play.cancel(&NIGHT, who);
    play.schedule(&NIGHT, who, span, 0);
}
