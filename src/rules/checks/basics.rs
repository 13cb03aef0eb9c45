//! How a d20 test works, and the choice of edition.

use crate::engine::{Chapter, Rule, World, stats};
use crate::passages;
use crate::rulebook::EDITION;

pub static RULE: Rule = Rule {
    id: "d20-tests",
    name: "Checks, saves and attacks",
    chapter: Chapter::Basics,
    tool: Some("party"),
    variant: Some(&EDITION),
    passages: passages! {
        text "This table plays the {edition} game. A test is a d20 plus an ability modifier, plus \
            the proficiency bonus where it applies, doubled by expertise. Meeting the DC passes.",
        text "Advantage keeps the better of two d20s and disadvantage the worse. Any amount of one \
            cancels any amount of the other. An attack always hits on a natural 20 and misses on a \
            1. On a skill check or a save, a natural 20 is only a number.",
        text "Passive Perception is 10 plus the Perception bonus, moved by 5 for advantage or \
            disadvantage.",
        ruling "Speed takes bonuses first, then halving, then flat penalties, then any cap, and \
            stops at 0. No table gives an order, and a fixed one makes every result checkable.",
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let changes = crate::rules::health::exhaustion::changes(book, 2);
    format!("Two levels of exhaustion: {}.", stats::describe(&changes, world.units))
}
