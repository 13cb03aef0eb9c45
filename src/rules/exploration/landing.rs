//! Falling onto someone.

use crate::engine::{Chapter, Play, Rule, Step};
use crate::game::{Ability, CreatureId, Test};
use crate::passages;
use crate::rulebook::{Setting, number, switch};

pub static ON: Setting = switch("landing-on-someone", "Landing on someone", &[]);
pub static DC: Setting =
    number("landing-on-someone.dc", "Dexterity DC to get out of the way", 15).between(1, 40);

pub static RULE: Rule = Rule {
    id: "landing-on-someone",
    name: "Landing on someone",
    chapter: Chapter::Exploration,
    tool: Some("falling"),
    switch: Some(&ON),
    settings: &[&DC],
    passages: passages! {
        text "Whoever is under a faller makes a DC {landing-on-someone.dc} Dexterity save. On a \
            failure they fall prone, and each of the two takes half of the damage, rounded down.",
    },
    ..Rule::BASE
};

pub const SAVE: Test = Test::Save(Ability::Dexterity);

/// Whether they fail to get out of the way.
pub fn is_hit(play: &mut Play, who: CreatureId) -> Step<bool> {
    Ok(play.book().is_on(&ON)
        && !play.character(who)?.dead
        && !play.test(who, &SAVE, play.number(&DC), "to get out from under")?)
}
