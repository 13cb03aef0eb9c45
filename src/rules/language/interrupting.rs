//! What steps in between a roll and its outcome, or between a blow and its wound.

use super::doing::Cause;
use super::firing::Cue;
use crate::engine::hit_points::Parts;
use crate::rules::kit::*;

pub fn after_roll(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let is_used_up =
        |it: &&Status| matches!(&it.kind, StatusKind::Written(it) if it.key == statuses::NEXT_ROLL);
    let used: Vec<Id> =
        play.character(pending.who)?.statuses.iter().filter(is_used_up).map(|it| it.id).collect();
    used.into_iter().try_for_each(|id| statuses::end(play, pending.who, id))?;
    if pending.rolled.passed {
        return Ok(());
    }
    offer_spare_die(play, pending)?;
    offer_own_rules(play, pending)
}

fn offer_spare_die(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let (who, world) = (pending.who, &play.world);
    let mut dice = world.modifiers(play.character(who)?, ModifierKind::SpareDie);
    dice.retain(|(_, it)| it.rolls.is_none() || pending.roll.is_save);
    let Some((lasting, modifier)) = dice.first() else { return Ok(()) };
    let cause = Cause::of(world, who, lasting);
    let die = play.dice(who, &cause.figures, &modifier.amount, &cause.name)?;
    let question = format!("{}. Add {die} from {}?", pending.standing(), cause.name);
    if pending.could_gain_from(die.range().1 as i32)
        && play.offer(who, &question, ["Keep it", "Add it"])?
    {
        let rolled = play.roll_dice(play.roller(who), &cause.name, &die)?;
        pending.add(play, rolled)?;
        cause.status.into_iter().try_for_each(|id| statuses::end(play, who, id))?;
    }
    Ok(())
}

/// Initiative cannot fail, and a question for each character would hold up every fight.
fn offer_own_rules(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let D20 { to_hit, is_save, is_initiative, .. } = pending.roll;
    if is_initiative || play.book().own.is_empty() {
        return Ok(());
    }
    let kind = if to_hit {
        "roll.attack"
    } else if is_save {
        "roll.save"
    } else {
        "roll.check"
    };
    let cue = Cue {
        who: pending.who,
        other: None,
        facts: &[(kind.into(), 1)].into(),
        picks: &|it| it.when == When::WouldFail,
    };
    for (index, mut firing) in cue.firings(&play.world).into_iter().enumerate() {
        firing.cause.roller = play.roller(pending.who);
        let (cause, actions) = (&firing.cause, &firing.trigger.actions);
        let most = |it: &Action| {
            play.dice(pending.who, &cause.figures, &it.amount, &cause.name)
                .map_or(0, |it| it.range().1 as i32)
        };
        let is_futile =
            |it: &Action| it.kind == ActionKind::AddToRoll && !pending.could_gain_from(most(it));
        if pending.rolled.passed
            || !pending.has_dice()
            || actions.iter().all(is_futile)
            || pending.changed_by.contains(&index)
        {
            continue;
        }
        pending.changed_by.push(index);
        let Some(adjustment) = firing.offer(play, &pending.standing())? else { continue };
        if adjustment.rerolls {
            let again = pending.reroll(play, &cause.name)?;
            pending.replace(play, again);
        }
        if adjustment.amount != 0 {
            pending.add(play, adjustment.amount)?;
        }
    }
    Ok(())
}

/// What the language may ask about a blow.
pub fn facts_of(parts: &Parts, blow: Damage) -> Figures {
    let mut facts: Figures = parts
        .iter()
        .map(|(amount, kind)| (format!("damage.{}", kind.key()).into(), *amount))
        .collect();
    facts.extend(
        [
            ("dealt", blow.amount),
            ("critical", blow.critical.into()),
            ("roll.attack", blow.from_attack.into()),
        ]
        .map(|(key, value)| (key.into(), value)),
    );
    facts
}

pub fn before_damage(play: &mut Play, who: Id, parts: &mut Parts, blow: Damage) -> Step {
    let amount = parts.iter().map(|(amount, _)| amount).sum();
    if amount <= 0 || play.book().own.is_empty() {
        return Ok(());
    }
    let cue = Cue {
        who,
        other: None,
        facts: &facts_of(parts, Damage { amount, ..blow }),
        picks: &|it| it.when == When::BeforeDamage,
    };
    for firing in cue.firings(&play.world) {
        let left: i32 = parts.iter().map(|(amount, _)| amount).sum();
        let situation = format!("{} is about to take {left} damage", play.name(who));
        if let Some(adjustment) = if left > 0 { firing.offer(play, &situation)? } else { None } {
            let spared = hit_points::lessen(parts, adjustment.amount);
            (spared > 0).then(|| {
                play.say_of(
                    who,
                    Gravity::Plain,
                    format!("{} takes {spared} off.", firing.cause.name),
                )
            });
        }
    }
    Ok(())
}
