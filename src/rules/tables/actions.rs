//! Carrying out one action of a table's row or of a trigger.

use crate::campaign::Roller;
use crate::engine::durations::{self, Until};
use crate::engine::hit_points::{self, Damage, Healing};
use crate::engine::{Play, Step, World, conditions, refuse};
use crate::game::{Condition, Id, Seconds};
use crate::rulebook::tables::{Action, ActionKind};
use crate::rules::health::{exhaustion, injuries, injury_tables};
use crate::rules::own::state;
use crate::rules::rest::healing;
use crate::text::keyed::Keyed;

fn describe(world: &World, action: &Action) -> String {
    let Action { subject, amount, .. } = action;
    let by = if amount.starts_with(['+', '-', '−']) {
        amount.replace('-', "−")
    } else {
        format!("+{amount}")
    };
    let injury =
        |key: &str| injury_tables::kind(key).map_or(String::new(), |kind| kind.summary(world));
    match action.deed {
        ActionKind::Remind => subject.clone(),
        ActionKind::Damage => format!("{amount} {subject} damage").replace("  ", " "),
        ActionKind::Heal => format!("regain {amount} HP"),
        ActionKind::TemporaryHp => format!("{amount} temporary HP"),
        ActionKind::Exhaustion => format!("exhaustion {by}"),
        ActionKind::HitDice => format!("regain {amount} Hit Dice"),
        ActionKind::Tracker => format!("{subject} {by}"),
        ActionKind::Condition | ActionKind::Wound if amount.is_empty() => subject.clone(),
        ActionKind::Condition => {
            format!("{subject} for {amount} {}", if amount == "1" { "round" } else { "rounds" })
        }
        ActionKind::Cure => format!("no longer {subject}"),
        ActionKind::Table => format!("roll on {subject}"),
        ActionKind::Wound => format!("{subject} for {amount} days"),
        ActionKind::Injury => {
            injury(subject)
                + &action.instead.as_ref().map_or(String::new(), |(chance, other)| {
                    format!(". Or, {chance}% of the time, {}", injury(other))
                })
        }
        ActionKind::Die => "death".into(),
    }
}

pub fn describe_all(world: &World, actions: &[Action]) -> String {
    actions.iter().map(|action| describe(world, action)).collect::<Vec<_>>().join("; ")
}

/// Rolls a formula for this creature. An empty one is 0.
pub fn amount(play: &mut Play, who: Id, text: &str, cause: &str) -> Step<i32> {
    if text.is_empty() {
        return Ok(0);
    }
    let creature = play.character(who)?;
    let dice = creature.dice(text).or_else(|problem| {
        refuse(format!("{cause}: “{text}” fails for {}, as {problem}.", creature.name()))
    })?;
    // Nobody calls out a roll as below zero.
    let (dice, sign) = dice.without_minus();
    Ok(sign * play.roll_dice(Roller::Tables, cause, &dice)?)
}

pub fn perform(play: &mut Play, who: Id, action: &Action, cause: &str) -> Step {
    if play.character(who)?.dead {
        return Ok(());
    }
    let title = match action.deed {
        ActionKind::Damage => format!("{cause}: damage to {}", play.name(who)),
        ActionKind::Tracker => format!("{cause}: change in {}", action.subject),
        _ => cause.into(),
    };
    let (subject, amount) = (&action.subject, amount(play, who, &action.amount, &title)?);
    let span = |unit: Seconds| (!action.amount.is_empty()).then(|| unit * amount.max(1));
    match (action.deed, Condition::read(subject)) {
        (ActionKind::Remind, _) if play.world.is_player => {}
        (ActionKind::Remind, _) => {
            play.whisper(format!("{cause}, for {}: {subject}", play.name(who)))
        }
        (ActionKind::Damage, _) => {
            let kind = Keyed::read(subject).unwrap_or_default();
            hit_points::damage(
                play,
                who,
                Damage { amount: amount.max(0), kind, ..Damage::default() },
            )?;
        }
        (ActionKind::Heal, _) => _ = hit_points::try_to_heal(play, who, amount, Healing::Mundane)?,
        (ActionKind::TemporaryHp, _) => hit_points::grant_temporary(play, who, amount)?,
        (ActionKind::Exhaustion, _) if play.world.is_monster(who) => {}
        (ActionKind::Exhaustion, _) => exhaustion::change(play, who, amount, cause)?,
        (ActionKind::HitDice, _) => healing::return_hit_dice(play, who, amount)?,
        (ActionKind::Tracker, _) => _ = state::change_tracker(play, who, subject, amount)?,
        (ActionKind::Condition, Some(standard)) => durations::impose(
            play,
            who,
            standard,
            span(Seconds::ROUND).map_or(Until::Removed, Until::Passed),
        )?,
        (ActionKind::Condition, None) => state::mark(play, who, subject, span(Seconds::ROUND))?,
        (ActionKind::Cure, Some(standard)) => conditions::set(play, who, standard, false)?,
        (ActionKind::Cure, None) => state::lift(play, who, subject)?,
        (ActionKind::Table, _) => {
            if let Some(table) = play.book().own_table(subject).cloned() {
                super::roll(play, who, &table)?;
            }
        }
        (ActionKind::Injury, _) => {
            injuries::suffer_either(play, who, subject, action.instead.as_ref())?
        }
        (ActionKind::Wound, _) => injuries::write(play, who, subject, "", span(Seconds::DAY))?,
        (ActionKind::Die, _) => hit_points::die(play, who, cause)?,
    }
    Ok(())
}
