//! Skill challenges that are simply won, or lost at a fixed number of failures.

use super::challenge;
use crate::engine::{Chapter, Rule};
use crate::passages;
use crate::rulebook::{Setting, number, switch};

pub static ON: Setting = switch("three-strikes", "Three strikes in skill challenges", &[])
    .when(|book| book.is_on(&challenge::ON));
pub static STRIKES: Setting =
    number("three-strikes.failures", "Failures that lose", 3).between(1, 20);

pub static RULE: Rule = Rule {
    id: "three-strikes",
    name: "Three strikes",
    chapter: Chapter::Basics,
    tool: Some("challenge"),
    switch: Some(&ON),
    active: |book| book.is_on(&challenge::ON),
    settings: &[&STRIKES],
    passages: passages! {
        text "A skill challenge is won as its successes reach the target, and lost at \
            {three-strikes.failures} failures. A natural 20 or 1 counts once, like any other roll.",
    },
    ..Rule::BASE
};
