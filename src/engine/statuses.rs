//! Laying a status on a creature, what it does while it lasts, and ending it with all that hangs on it.

use super::Tone;
use super::durations::{self, Until};
use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::{Badge, Event, Play, Severity, Step, What, World};
use crate::game::language::{Detail, Harm, Ongoing};
use crate::game::{Condition, CreatureId, Effect, StatusId, find};
use crate::text::keyed::Keyed;

/// The key of an effect that its bearer's next d20 roll uses up.
pub const NEXT_ROLL: &str = "next-roll";

/// What it does, for one that is written in the language and whose rule is in play.
pub fn definition<'a>(world: &'a World, kind: &'a StatusKind) -> Option<&'a Ongoing> {
    let book = &world.rulebook;
    match kind {
        StatusKind::Own(key) => book.own_conditions().find(|it| it.key == *key),
        StatusKind::Written(ongoing) => {
            let rule = (!ongoing.rule.is_empty())
                .then(|| world.rules.iter().find(|rule| rule.id == ongoing.rule))
                .flatten();
            rule.is_none_or(|rule| rule.is_on(book)).then_some(ongoing)
        }
        _ => None,
    }
}

pub fn defined<'a>(world: &'a World, creature: &'a Character) -> Vec<(&'a Status, &'a Ongoing)> {
    creature.statuses.iter().filter_map(|it| Some((it, definition(world, &it.kind)?))).collect()
}

/// None while it lies dormant.
pub fn name(world: &World, kind: &StatusKind) -> Option<String> {
    Some(match kind {
        StatusKind::Condition(condition) => condition.label().into(),
        StatusKind::Tag(tag) => tag.clone(),
        StatusKind::Concentration(spell) if spell.is_empty() => "Concentrating".into(),
        StatusKind::Concentration(spell) => format!("Concentrating on {spell}"),
        _ => definition(world, kind)?.name.clone(),
    })
}

/// What follows "is": "prone", or "affected by Bless".
pub fn state(world: &World, kind: &StatusKind) -> Option<String> {
    Some(match kind {
        StatusKind::Condition(condition) => condition.key().into(),
        StatusKind::Written(it) if it.shape.is_some() => {
            format!("in another form ({})", name(world, kind)?)
        }
        StatusKind::Written(_) => format!("affected by {}", name(world, kind)?),
        StatusKind::Tag(tag) => format!("tagged “{tag}”"),
        StatusKind::Concentration(_) => format!("c{}", &name(world, kind)?[1..]),
        StatusKind::Own(_) => name(world, kind)?,
    })
}

pub fn effects(world: &World, creature: &Character) -> Vec<Effect> {
    let mut effects = Vec::new();
    for lasting in world.active_effects(creature) {
        let value = world.numbers(creature, &lasting.details);
        for (index, modifier) in lasting.ongoing.modifiers.iter().enumerate() {
            if modifier.change(0).is_some()
                && lasting.stands(modifier)
                && modifier.only_if.holds(&value)
            {
                let rolled = modifier
                    .kind
                    .is_settled_at_once()
                    .then(|| lasting.details.get(Detail::Rolled(index)))
                    .flatten();
                let is_for_one_roll = lasting.ongoing.key == NEXT_ROLL;
                let each = Effect::each(&lasting.ongoing.name, &modifier.changes(rolled, &value));
                effects.extend(each.into_iter().map(|it| Effect { is_for_one_roll, ..it }));
            }
        }
    }
    effects
}

/// A spell on its own caster and their concentration on it are one badge.
pub fn badges(world: &World, creature: &Character) -> Vec<Badge> {
    let is_held_by = |spell: &Status, holder: &Status| {
        let is_on_it = |it| matches!(&holder.kind, StatusKind::Concentration(on) if *on == it);
        spell.hangs_on == Some(holder.id) && name(world, &spell.kind).is_some_and(is_on_it)
    };
    let badge = |status: &Status| {
        let mut text = vec![name(world, &status.kind)?];
        if creature.statuses.iter().any(|it| is_held_by(it, status)) {
            return None;
        } else if creature.statuses.iter().any(|it| is_held_by(status, it)) {
            text.push("concentrating".into());
        }
        text.extend(durations::remaining(world, creature.id, status));
        let is_magic = matches!(status.kind, StatusKind::Written(_) | StatusKind::Concentration(_));
        Some((if is_magic { Tone::Magic } else { Tone::Plain }, text.join(", ")))
    };
    creature.statuses.iter().filter_map(badge).collect()
}

/// Of a monster, the players learn its conditions and whatever they have laid on it themselves.
fn note(play: &mut Play, who: CreatureId, status: &Status, predicate: String) {
    if play.is_unread() {
        return;
    }
    let world = &play.world;
    let is_visible = match &status.kind {
        StatusKind::Condition(_) | StatusKind::Own(_) | StatusKind::Tag(_) => true,
        StatusKind::Written(_) => {
            status.source.is_some_and(|it| find(&world.characters, it).is_some())
        }
        StatusKind::Concentration(_) => false,
    };
    let name = name(world, &status.kind).unwrap_or_default();
    play.note_fact(who, Severity::Plain, What::Status { name, predicate, is_visible });
}

/// Returns its id, unless they are immune or it is out of play. Of two that are alike a condition
/// stays as it is, and anything else gives way to the new one.
pub fn lay(play: &mut Play, who: CreatureId, mut status: Status) -> Step<Option<StatusId>> {
    let (creature, kind) = (play.character(who)?, status.kind.clone());
    let Some(state) = state(&play.world, &kind) else { return Ok(None) };
    let ongoing = definition(&play.world, &kind).cloned().unwrap_or_default();
    let conditions =
        if let StatusKind::Condition(it) = kind { vec![it] } else { ongoing.conditions.clone() };
    let is_warded = |&it: &Condition| play.world.is_immune_to(creature, it);
    if !conditions.is_empty() && conditions.iter().all(is_warded) {
        play.tell(who, &format!("cannot be {}", conditions[0].key()));
        return Ok(None);
    }

    if matches!(&kind, StatusKind::Own(key) if play.world.is_warded(creature, &Harm::Own(key.clone())))
    {
        play.tell(who, &format!("cannot be {state}"));
        return Ok(None);
    }
    match (creature.status(&kind).map(|old| old.id), &kind) {
        (Some(old), StatusKind::Condition(_) | StatusKind::Own(_) | StatusKind::Tag(_)) => {
            return Ok(Some(old));
        }
        (Some(old), _) => {
            // What both hang on must not end between the two.
            let statuses = play.character_mut(who)?.statuses.iter_mut();
            statuses
                .filter(|it| it.id == old && it.hangs_on == status.hangs_on)
                .for_each(|it| it.hangs_on = None);
            end(play, who, old)?
        }
        (None, StatusKind::Condition(condition)) => play.emit(who, Event::Gained(*condition)),
        (None, _) => {}
    }
    // Dice in a speed or an AC are rolled now, since nothing rolls them later.
    for (index, modifier) in
        ongoing.modifiers.iter().enumerate().filter(|it| it.1.kind.is_settled_at_once())
    {
        let dice = play.dice((who, None), &status.details, &modifier.amount, &ongoing.name)?;
        if dice.range().0 != dice.range().1 {
            let rolled = play.roll_amount(play.roller(who), &ongoing.name, dice)?;
            status.details.set(Detail::Rolled(index), rolled);
        }
    }
    ongoing.conditions.iter().for_each(|&condition| play.emit(who, Event::Gained(condition)));
    let keys: Vec<String> = ongoing.conditions.iter().map(|it| it.key().into()).collect();
    let told = match () {
        _ if !ongoing.told.is_empty() => ongoing.told,
        _ if keys.is_empty() => format!("is {state}"),
        _ => format!("is {} ({})", crate::text::words::list(&keys), ongoing.name),
    };
    note(play, who, &status, told);
    let id = play.id_or_new(status.id);
    play.character_mut(who)?.statuses.push(Status { id, ..status });
    Ok(Some(id))
}

/// Lays it on for a time, unless they already have it for longer.
pub fn impose(play: &mut Play, who: CreatureId, status: Status, until: Until) -> Step {
    let save = status.save;
    let old = play.character(who)?.status(&status.kind).map(|old| old.id);
    match lay(play, who, status)? {
        Some(id) if old != Some(id) || !durations::outlasts(&play.world, who, id, until) => {
            durations::limit(play, who, id, until, save)
        }
        _ => Ok(()),
    }
}

/// Ends the one of this kind, if they have it.
pub fn lift(play: &mut Play, who: CreatureId, kind: &StatusKind) -> Step {
    let id = play.character(who)?.status(kind).map(|status| status.id);
    id.map_or(Ok(()), |id| end(play, who, id))
}

/// Ends each of theirs that gives this condition.
pub fn cure(play: &mut Play, who: CreatureId, condition: Condition) -> Step {
    let effects = defined(&play.world, play.character(who)?).into_iter();
    let ids: Vec<StatusId> =
        effects.filter(|it| it.1.conditions.contains(&condition)).map(|it| it.0.id).collect();
    ids.into_iter().try_for_each(|id| end(play, who, id))?;
    lift(play, who, &condition.into())
}

pub fn end(play: &mut Play, who: CreatureId, id: StatusId) -> Step {
    let Ok(status) = super::take(&mut play.character_mut(who)?.statuses, id) else { return Ok(()) };
    play.world.timers.retain(|timer| (timer.who, timer.about) != (who, id.as_part()));
    let told = match definition(&play.world, &status.kind) {
        Some(ongoing) if !ongoing.told.is_empty() => {
            Some(format!("no longer has “{}”", ongoing.name))
        }
        _ => state(&play.world, &status.kind).map(|state| format!("is no longer {state}")),
    };
    told.into_iter().for_each(|told| note(play, who, &status, told));
    super::shapes::leave(play, who, &status)?;
    let leaves = status.effect().and_then(|it| it.leaves.clone());
    if let Some(effect) = leaves.filter(|_| play.character(who).is_ok_and(|it| !it.dead)) {
        let next = Status::new(StatusId::NONE, StatusKind::Written(effect));
        impose(play, who, next, Until::EndOfNextTurn(None))?;
    }
    release(play, &status)
}

pub fn all_where(
    world: &World,
    is_wanted: &dyn Fn(&Status) -> bool,
) -> Vec<(CreatureId, StatusId)> {
    let all = world.creatures().flat_map(|it| it.statuses.iter().map(|status| (it.id, status)));
    all.filter(|(_, status)| is_wanted(status)).map(|(who, status)| (who, status.id)).collect()
}

pub fn holds_any(world: &World, id: StatusId) -> bool {
    !all_where(world, &|status| status.hangs_on == Some(id)).is_empty()
}

/// Ends what hung on a status that has gone, and what it hung on if that now holds nothing.
fn release(play: &mut Play, gone: &Status) -> Step {
    let idle = gone.hangs_on.filter(|&holder| {
        !holds_any(&play.world, holder) && !durations::is_timed(&play.world, holder)
    });
    let ending = all_where(&play.world, &|it| it.hangs_on == Some(gone.id) || Some(it.id) == idle);
    ending.into_iter().try_for_each(|(who, id)| end(play, who, id))
}

/// A command may take a status away with its bearer, or by replacing them.
pub(super) fn follow(play: &mut Play, before: &World) -> Step {
    for old in before.creatures() {
        for status in &old.statuses {
            if play.world.character(old.id).is_none_or(|it| find(&it.statuses, status.id).is_none())
            {
                release(play, status)?;
            }
        }
    }
    Ok(())
}
