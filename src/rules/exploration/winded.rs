//! Having the breath knocked out.

use super::suffocation::Lungs;
use crate::engine::{Chapter, Event, Play, Rule, Severity, Step};
use crate::game::{Ability, CreatureId, Test};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};

pub static ON: Setting = switch("winded", "Damage can knock the breath out", &[]);
static LEAST_DC: Setting = number("winded.dc", "Lowest DC", 10).between(1, 30);

pub static RULE: Rule = Rule {
    id: "winded",
    name: "Winded",
    chapter: Chapter::Exploration,
    tool: Some("suffocation"),
    switch: Some(&ON),
    settings: &[&LEAST_DC],
    passages: passages! {
        text "A character who takes damage while holding their breath makes a Constitution save, at \
            half the damage or DC {winded.dc}, whichever is higher. On a failure their air is gone.",
    },
    react,
    ..Rule::BASE
};

pub fn dc(book: &Rulebook, damage: i32) -> i32 {
    (damage / 2).max(book.number(&LEAST_DC))
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let Event::Hurt(hit) = event else { return Ok(()) };
    let character = play.character(who)?;
    let Some(lungs) = character
        .breath
        .map(|_| Lungs::of(&play.world, character))
        .filter(|it| it.left > 0 && !character.dead)
    else {
        return Ok(());
    };
    if !play.test(
        who,
        &Test::Save(Ability::Constitution),
        dc(play.book(), hit.damage.amount),
        "to keep their breath",
    )? {
        play.character_mut(who)?.breath.iter_mut().for_each(|breath| breath.used = lungs.full);
        play.tell_as(Severity::Harm, who, "is winded, and out of air");
    }
    Ok(())
}
