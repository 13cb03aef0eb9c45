//! Carrying out one action of a table's row or of a trigger.

use crate::campaign::{Campaign, Condition, Id, Roller, Seconds};
use crate::keyed::Keyed;
use crate::play::{Play, Step, refuse};
use crate::rulebook::formula;
use crate::rulebook::tables::{Action, Deed};
use crate::rules::health::durations::{self, Until};
use crate::rules::health::hit_points::{self, Damage, Healing};
use crate::rules::health::{conditions, exhaustion, injuries, injury_tables};
use crate::rules::own::state;
use crate::rules::rest::healing;

fn describe(campaign: &Campaign, action: &Action) -> String {
    let Action { subject, amount, .. } = action;
    let by = if amount.starts_with(['+', '-', '−']) {
        amount.replace('-', "−")
    } else {
        format!("+{amount}")
    };
    let injury =
        |key: &str| injury_tables::kind(key).map_or(String::new(), |kind| kind.summary(campaign));
    match action.deed {
        Deed::Remind => subject.clone(),
        Deed::Damage => format!("{amount} {subject} damage").replace("  ", " "),
        Deed::Heal => format!("regain {amount} HP"),
        Deed::TemporaryHp => format!("{amount} temporary HP"),
        Deed::Exhaustion => format!("exhaustion {by}"),
        Deed::HitDice => format!("regain {amount} Hit Dice"),
        Deed::Tracker => format!("{subject} {by}"),
        Deed::Condition | Deed::Wound if amount.is_empty() => subject.clone(),
        Deed::Condition => {
            format!("{subject} for {amount} {}", if amount == "1" { "round" } else { "rounds" })
        }
        Deed::Cure => format!("no longer {subject}"),
        Deed::Table => format!("roll on {subject}"),
        Deed::Wound => format!("{subject} for {amount} days"),
        Deed::Injury => {
            injury(subject)
                + &action.instead.as_ref().map_or(String::new(), |(chance, other)| {
                    format!(". Or, {chance}% of the time, {}", injury(other))
                })
        }
        Deed::Die => "death".into(),
    }
}

pub fn describe_all(campaign: &Campaign, actions: &[Action]) -> String {
    actions.iter().map(|action| describe(campaign, action)).collect::<Vec<_>>().join("; ")
}

/// Rolls a formula for this creature. An empty one is 0.
pub fn amount(play: &mut Play, who: Id, text: &str, cause: &str) -> Step<i32> {
    if text.is_empty() {
        return Ok(0);
    }
    let creature = play.character(who)?;
    let dice = formula::read(text, creature).or_else(|problem| {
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
        Deed::Damage => format!("{cause}: damage to {}", play.name(who)),
        Deed::Tracker => format!("{cause}: change in {}", action.subject),
        _ => cause.into(),
    };
    let (subject, amount) = (&action.subject, amount(play, who, &action.amount, &title)?);
    let span = |unit: Seconds| (!action.amount.is_empty()).then(|| unit * amount.max(1));
    match (action.deed, Condition::read(subject)) {
        (Deed::Remind, _) if play.campaign.is_player => {}
        (Deed::Remind, _) => play.whisper(format!("{cause}, for {}: {subject}", play.name(who))),
        (Deed::Damage, _) => {
            let kind = Keyed::read(subject).unwrap_or_default();
            hit_points::damage(
                play,
                who,
                Damage { amount: amount.max(0), kind, ..Damage::default() },
            )?;
        }
        (Deed::Heal, _) if hit_points::can_heal(play, who)? => {
            hit_points::heal(play, who, amount, Healing::Mundane)?;
        }
        (Deed::Heal, _) => play.tell(who, "cannot regain HP without air"),
        (Deed::TemporaryHp, _) => hit_points::grant_temporary(play, who, amount)?,
        (Deed::Exhaustion, _) if play.campaign.is_monster(who) => {}
        (Deed::Exhaustion, _) => exhaustion::change(play, who, amount, cause)?,
        (Deed::HitDice, _) => healing::return_hit_dice(play, who, amount)?,
        (Deed::Tracker, _) => _ = state::change_tracker(play, who, subject, amount)?,
        (Deed::Condition, Some(standard)) => durations::impose(
            play,
            who,
            standard,
            span(Seconds::ROUND).map_or(Until::Removed, Until::Passed),
        )?,
        (Deed::Condition, None) => state::mark(play, who, subject, span(Seconds::ROUND))?,
        (Deed::Cure, Some(standard)) => conditions::set(play, who, standard, false)?,
        (Deed::Cure, None) => state::lift(play, who, subject)?,
        (Deed::Table, _) => {
            if let Some(table) = play.book().own_table(subject).cloned() {
                super::roll(play, who, &table)?;
            }
        }
        (Deed::Injury, _) => injuries::suffer_either(play, who, subject, action.instead.as_ref())?,
        (Deed::Wound, _) => injuries::write(play, who, subject, "", span(Seconds::DAY))?,
        (Deed::Die, _) => hit_points::die(play, who, cause)?,
    }
    Ok(())
}
