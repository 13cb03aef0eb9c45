//! Two ways to make death saves weigh more: hiding them, and keeping the failures.

use super::dying::has_death_saves;
use crate::campaign::Character;
use crate::campaign::health::Health;
use crate::campaign::unseen::Unseen;
use crate::engine::{Chapter, Event, Play, Rule, Severity, Step, Tone, What, World};
use crate::game::{CreatureId, RestLength};
use crate::passages;
use crate::rulebook::{Setting, switch};
use crate::text::words::{count, list};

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
            that someone is down, and then that they have died or come round. Until then they show \
            nothing that the saves have brought, such as an injury.",
    },
    react: |play, who, event| match event {
        Event::Healed if play.character(who)?.hp > 0 => reveal(play, who),
        _ => Ok(()),
    },
    follow: |play, _| {
        let world = &play.world;
        let is_down = |it: &Character| it.hp == 0 && !it.dead && SECRET_RULE.is_on(&world.rulebook);
        let mut unseen = world.unseen.clone();
        unseen.retain(|it| world.character(it.who).is_some_and(is_down));
        if unseen.len() < world.unseen.len() {
            play.world.unseen = unseen;
        }
        Ok(())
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
            note(
                play,
                who,
                Severity::Plain,
                What::Predicate("is rid of their failed death saves".into()),
            );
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

/// As `in_private`, and all that follows for them stays unseen while they are down.
pub fn unseen<T>(
    play: &mut Play,
    who: CreatureId,
    action: &dyn Fn(&mut Play) -> Step<T>,
) -> Step<T> {
    if !play.book().is_on(&SECRET) {
        return action(play);
    }
    if play.world.unseen_of(who).is_none() {
        play.world.unseen.push(Unseen { who, ..Unseen::default() });
    }
    let before = play.character(who)?.clone();
    let outcome = play.in_secret(&|play| action(play).and_then(|it| play.settle().map(|()| it)))?;
    let after = play.character(who)?.clone();
    play.world.unseen.iter_mut().filter(|it| it.who == who).for_each(|it| it.add(&before, &after));
    Ok(outcome)
}

/// Tells everyone what their death saves have left them with.
fn reveal(play: &mut Play, who: CreatureId) -> Step {
    let Some(unseen) = play.world.unseen_of(who).cloned() else { return Ok(()) };
    play.world.unseen.retain(|it| it.who != who);
    let character = play.character(who)?;
    let injuries =
        character.health.injuries.iter().filter(|it| unseen.gained.contains(&it.id.as_part()));
    let mut marks: Vec<String> = injuries.map(|it| it.name.clone()).collect();
    marks.extend((unseen.exhaustion > 0).then(|| format!("exhaustion {}", character.exhaustion)));
    if !marks.is_empty() {
        play.tell(who, &format!("turns out to have {}", list(&marks)));
    }
    Ok(())
}

/// Notes it for the DM alone, if death saves are.
pub fn note(play: &mut Play, who: CreatureId, severity: Severity, what: What) {
    play.note_fact(who, severity, what);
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
