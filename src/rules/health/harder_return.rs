//! A roll to come back from the dead, which is harder each time.

use crate::campaign::Roller;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Severity, Step, Tally};
use crate::game::CreatureId;
use crate::passages;
use crate::rulebook::{Setting, Takes as Written, number, switch};

static ON: Setting = switch("harder-return", "Returning from death takes a roll", &[]);
static DC: Setting =
    number("harder-return.dc", "DC of the first return", 10).between(2, 20).taking(Written::Dice);
static RISE: Setting = number("harder-return.rise", "Each return raises it by", 1).between(0, 10);

const RETURNS: Tally = Tally::new("returns", "Returns from death");

pub static RULE: Rule = Rule {
    id: "harder-return",
    name: "A harder return",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&ON),
    settings: &[&DC, &RISE],
    passages: passages! {
        text "Bringing a character back takes a bare d20 against DC {harder-return.dc}, plus \
            {harder-return.rise} for each time that they have come back before.",
        ruling "A failure uses up the spell and its diamond. Whether anyone may try again is for the \
            DM to say.",
    },
    tallies: |_| vec![RETURNS],
    ..Rule::BASE
};

/// Whether the soul answers.
pub fn succeeds(play: &mut Play, who: CreatureId) -> Step<bool> {
    if !play.book().is_on(&ON) || play.world.is_monster(who) {
        return Ok(true);
    }
    let dc = play.roll_number(&DC, who)? + play.number(&RISE) * RETURNS.of(play.character(who)?);
    let (title, bare) =
        (format!("{}: the way back", play.name(who)), D20 { terms: Vec::new(), ..D20::flat(0) });
    let returns = play.roll_d20(Roller::Players, &title, &bare, Some(dc))?.passed;
    RETURNS.add(play, who, returns.into())?;
    if !returns {
        play.tell_as(Severity::Death, who, "does not come back");
    }
    Ok(returns)
}
