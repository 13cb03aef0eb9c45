//! Two ways to make death saves weigh more: hiding them, and keeping the failures.

use super::dying::has_death_saves;
use crate::campaign::health::Health;
use crate::rules::kit::*;

pub static SECRET: Setting =
    switch("secret-saves", "Secret death saves", &[]).when(has_death_saves);
pub static LASTING: Setting =
    switch("lasting-failures", "Failed death saves last", &[]).when(has_death_saves);

pub static SECRET_RULE: Rule = Rule {
    id: "secret-saves",
    name: "Secret death saves",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&SECRET),
    active: has_death_saves,
    passages: passages! {
        text "Only the DM sees death saves. The players' recap, the display and their phones show \
            that someone is down, and then that they have died or come round.",
    },
    ..Rule::BASE
};

pub static LASTING_RULE: Rule = Rule {
    id: "lasting-failures",
    name: "Lasting failures",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&LASTING),
    active: has_death_saves,
    passages: passages! {
        text "Failed death saves stay through healing and becoming stable. Only a long rest, or \
            coming back from the dead, clears them.",
    },
    react: |play, who, event| {
        if event == Event::Rested(RestLength::Long)
            && std::mem::take(&mut play.health(who)?.death_failures) > 0
        {
            tell(play, Gravity::Plain, who, "is rid of their failed death saves");
        }
        Ok(())
    },
    badges: |world, it| {
        let failures = it.health.death_failures;
        Tone::Poor.when(
            failures > 0 && it.hp > 0 && !are_hidden(world),
            &count(failures, "failed death save"),
        )
    },
    ..Rule::BASE
};

/// Whether whoever is looking at this campaign may not know of them.
pub fn are_hidden(world: &World) -> bool {
    world.is_player && world.rulebook.is_on(&SECRET)
}

/// Whatever `action` says is for the DM alone, if death saves are.
pub fn in_private<T>(play: &mut Play, action: &dyn Fn(&mut Play) -> Step<T>) -> Step<T> {
    if play.book().is_on(&SECRET) { play.in_secret(action) } else { action(play) }
}

pub fn tell(play: &mut Play, gravity: Gravity, who: Id, predicate: &str) {
    play.tell_as(gravity, who, predicate);
    if play.book().is_on(&SECRET) {
        play.keep_secret();
    }
}

/// Gives `health` the tally that `other` has.
pub fn copy(health: &mut Health, other: &Health) {
    (health.death_successes, health.death_failures, health.stable) =
        (other.death_successes, other.death_failures, other.stable);
}

/// As they become stable, or get up.
pub fn clear(health: &mut Health, failures_last: bool, stable: bool) {
    let death_failures = if failures_last { health.death_failures } else { 0 };
    copy(health, &Health { death_failures, stable, ..Health::default() });
}
