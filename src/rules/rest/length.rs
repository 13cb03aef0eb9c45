//! How long rests take, and what a night's sleep counts as when a long rest takes days.

use super::havens;
use crate::engine::{Chapter, Event, Play, Rule, Step, Tally};
use crate::game::{CreatureId, RestLength, Seconds};
use crate::rulebook::{Rulebook, Setting, Takes as Written, choice, number};
use crate::text::words::count;
use crate::{keyed, passages};

keyed! {
    pub enum Length {
        Standard = "standard" "Standard",
        Gritty = "gritty" "Gritty realism",
        Heroic = "heroic" "Heroic",
        Quick = "quick" "Quick short rests",
    }
}

pub static VARIANT: Setting = choice::<Length>("rest-length", "Length of rests");

pub fn variant(book: &Rulebook) -> Length {
    book.variant(&VARIANT)
}

static SHORT: Setting = number("rests.short-minutes", "Minutes in a short rest", 60)
    .between(1, 1440)
    .when(|book| variant(book) == Length::Standard);
static LONG: Setting = number("rests.long-hours", "Hours in a long rest", 8)
    .between(1, 720)
    .when(|book| matches!(variant(book), Length::Standard | Length::Quick));
static GRITTY_SHORT: Setting = number("gritty.short-hours", "Hours in a short rest", 8)
    .between(1, 24)
    .when(|book| variant(book) == Length::Gritty);
static GRITTY_LONG: Setting = number("gritty.long-days", "Days in a long rest", 7)
    .between(2, 30)
    .when(|book| variant(book) == Length::Gritty);
static HEROIC_SHORT: Setting = number("heroic.short-minutes", "Minutes in a short rest", 5)
    .between(1, 60)
    .when(|book| variant(book) == Length::Heroic);
static HEROIC_LONG: Setting = number("heroic.long-minutes", "Minutes in a long rest", 60)
    .between(1, 480)
    .when(|book| variant(book) == Length::Heroic);
static QUICK_SHORT: Setting = number("quick-rests.minutes", "Minutes in a short rest", 10)
    .between(1, 60)
    .when(|book| variant(book) == Length::Quick);
static QUICK_MOST: Setting = number("quick-rests.most", "Short rests between long ones", 2)
    .between(1, 20)
    .taking(Written::Formula)
    .when(|book| variant(book) == Length::Quick);

const SHORT_RESTS: Tally = Tally::new("short-rests", "Short rests taken");
const QUIET_NIGHTS: Tally = Tally::new("quiet-nights", "Quiet nights in a row");

pub static RULE: Rule = Rule {
    id: "rest-length",
    name: "Length of rests",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    variant: Some(&VARIANT),
    settings: &[
        &SHORT,
        &LONG,
        &GRITTY_SHORT,
        &GRITTY_LONG,
        &HEROIC_SHORT,
        &HEROIC_LONG,
        &QUICK_SHORT,
        &QUICK_MOST,
    ],
    passages: passages! {
        text "A short rest takes {rests.short-minutes} minutes and a long one {rests.long-hours} \
            hours, once a day.".when(|book| variant(book) == Length::Standard),
        text "A short rest takes {gritty.short-hours} hours, and a long one {gritty.long-days} \
            days.".when(|book| variant(book) == Length::Gritty),
        text "A short rest takes {heroic.short-minutes} minutes, and a long one \
            {heroic.long-minutes} minutes.".when(|book| variant(book) == Length::Heroic),
        text "A short rest takes {quick-rests.minutes} minutes, and only {quick-rests.most} of them \
            do any good between long rests, which take {rests.long-hours} hours."
            .when(|book| variant(book) == Length::Quick),
        text "A night's sleep counts as a short rest.".when(takes_days),
        ruling "Days that are skipped make a long rest once there have been enough in a row with no \
            fight, wound, travel or spell slot.".essential().when(takes_days),
    },
    example: |world| {
        let [short, long] =
            [RestLength::Short, RestLength::Long].map(|it| duration(&world.rulebook, it));
        format!("A short rest takes {short}, and a long one {long}.")
    },
    react,
    tallies: |_| vec![SHORT_RESTS, QUIET_NIGHTS],
    ..Rule::BASE
};

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let cleared: &[Tally] = match event {
        Event::Rested(RestLength::Long) => &[SHORT_RESTS, QUIET_NIGHTS],
        Event::Hurt(_)
        | Event::LeftFight
        | Event::Cast(1.., _)
        | Event::Traveled { .. }
        | Event::Sleepless => &[QUIET_NIGHTS],
        _ => return Ok(()),
    };
    let character = play.character_mut(who)?;
    cleared.iter().for_each(|tally| tally.set(character, 0));
    Ok(())
}

pub fn duration(book: &Rulebook, length: RestLength) -> Seconds {
    let (unit, setting) = match (variant(book), length) {
        (Length::Standard, RestLength::Short) => (Seconds::MINUTE, &SHORT),
        (Length::Standard | Length::Quick, RestLength::Long) => (Seconds::HOUR, &LONG),
        (Length::Gritty, RestLength::Short) => (Seconds::HOUR, &GRITTY_SHORT),
        (Length::Gritty, RestLength::Long) => (Seconds::DAY, &GRITTY_LONG),
        (Length::Heroic, RestLength::Short) => (Seconds::MINUTE, &HEROIC_SHORT),
        (Length::Heroic, RestLength::Long) => (Seconds::MINUTE, &HEROIC_LONG),
        (Length::Quick, RestLength::Short) => (Seconds::MINUTE, &QUICK_SHORT),
    };
    unit * book.number(setting)
}

/// Whether a long rest is more than one night.
pub fn takes_days(book: &Rulebook) -> bool {
    duration(book, RestLength::Long) > Seconds::DAY
}

/// The sleep that a day needs.
pub fn night(book: &Rulebook) -> Seconds {
    if takes_days(book) { Seconds::HOUR * 8 } else { duration(book, RestLength::Long) }
}

pub fn is_sleep(book: &Rulebook, length: RestLength) -> bool {
    length == RestLength::Long || (takes_days(book) && duration(book, length) >= night(book))
}

/// What a night that the clock has assumed counts as.
pub fn of_a_night(play: &mut Play, who: CreatureId) -> Step<RestLength> {
    let nights = if takes_days(play.book()) { QUIET_NIGHTS.add(play, who, 1)?.1 } else { 1 };
    let is_enough = Seconds::DAY * nights >= duration(play.book(), RestLength::Long);
    Ok(havens::counts_as(&play.world, if is_enough { RestLength::Long } else { RestLength::Short }))
}

/// Counts a short rest that is no night's sleep, and says whether it does them any good.
pub fn allows_a_short_one(play: &mut Play, who: CreatureId) -> Step<bool> {
    if variant(play.book()) != Length::Quick {
        return Ok(true);
    }
    let (taken, most) = (
        SHORT_RESTS.of(play.character(who)?),
        play.world.number_for(&QUICK_MOST, play.character(who)?),
    );
    match taken < most {
        true => play.tell(who, &format!("takes short rest {} of {most}", taken + 1)),
        false => play.tell(
            who,
            &format!(
                "has had {} since a long one, so this does no good",
                count(taken, "short rest")
            ),
        ),
    }
    SHORT_RESTS.add(play, who, (taken < most).into())?;
    Ok(taken < most)
}
