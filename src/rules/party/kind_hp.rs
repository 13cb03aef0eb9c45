//! Softening the roll for a new level's hit points.

use crate::campaign::Roller;
use crate::dice::Dice;
use crate::engine::{Chapter, Play, Rule, Step};
use crate::rulebook::{Rulebook, Setting, choice, number};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};

keyed! {
    pub enum Kindness {
        None = "none" "As rolled",
        Rerolls = "rerolls" "Low rolls are rerolled",
        Average = "average" "Never under the average",
    }
}

static VARIANT: Setting = choice::<Kindness>("kind-hp", "Rolling for HP");
static REROLLED: Setting = number("kind-hp.rerolled", "Highest roll that is rerolled", 1)
    .between(1, 3)
    .when(|book| variant(book) == Kindness::Rerolls);

fn variant(book: &Rulebook) -> Kindness {
    book.variant(&VARIANT)
}

pub static RULE: Rule = Rule {
    id: "kind-hp",
    name: "Kinder hit points",
    chapter: Chapter::Basics,
    tool: Some("party"),
    active: |book| variant(book) != Kindness::None,
    variant: Some(&VARIANT),
    settings: &[&REROLLED],
    passages: passages! {
        text "A Hit Die for a new level is rolled again for as long as it shows {kind-hp.rerolled} or \
            less.".when(|book| variant(book) == Kindness::Rerolls),
        text "A new level brings the better of the Hit Die's roll and its average, rounded up."
            .when(|book| variant(book) == Kindness::Average),
    },
    example: |world| {
        let fate = ["stands", "is rolled again", "counts as 6"][variant(&world.rulebook).index()];
        format!("A 1 on a fighter's d10 {fate}.")
    },
    ..Rule::BASE
};

/// A preview's luck never turns.
const MOST_REROLLS: usize = 20;

pub fn roll(play: &mut Play, title: &str, sides: i32) -> Step<i32> {
    let (kindness, low) = (variant(play.book()), play.number(&REROLLED).min(sides - 1));
    let mut rolled = play.roll_dice(Roller::Players, title, &Dice::pool(1, sides))?;
    for _ in 0..MOST_REROLLS {
        if kindness == Kindness::Rerolls && rolled <= low {
            rolled =
                play.roll_dice(Roller::Players, &format!("{title}, again"), &Dice::pool(1, sides))?;
        }
    }
    if kindness == Kindness::Average && rolled <= sides / 2 {
        rolled = sides / 2 + 1;
        play.say(format!("The average of {rolled} is better, and counts instead."));
    }
    Ok(rolled)
}
