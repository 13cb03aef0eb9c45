//! Carrying out one action of a table's row.

use crate::campaign::{Condition, Id, Roller, Seconds};
use crate::dice::Dice;
use crate::keyed::Keyed;
use crate::play::{Play, Step, refuse};
use crate::rulebook::tables::{Action, Deed};
use crate::rules::health::durations::{self, Until};
use crate::rules::health::exhaustion;
use crate::rules::health::hit_points::{self, Damage, Healing};

pub fn describe(action: &Action) -> String {
    let Action { subject, amount, .. } = action;
    match action.deed {
        Deed::Remind => subject.clone(),
        Deed::Damage => format!("{amount} {subject} damage"),
        Deed::Heal => format!("regains {amount} HP"),
        Deed::TemporaryHp => format!("{amount} temporary HP"),
        Deed::Exhaustion => format!("exhaustion {amount}"),
        Deed::Condition if amount.is_empty() => subject.clone(),
        Deed::Condition => {
            format!("{subject} for {amount} {}", if amount == "1" { "round" } else { "rounds" })
        }
    }
}

pub fn perform(play: &mut Play, who: Id, action: &Action, cause: &str) -> Step {
    let amount = match action.amount.as_str() {
        "" => 0,
        text => {
            let dice =
                Dice::read(text).or_else(|misread| refuse(format!("{cause}: {misread}.")))?;
            play.roll_dice(Roller::Tables, cause, &dice)?
        }
    };
    match action.deed {
        Deed::Remind => play.say(&action.subject),
        Deed::Damage => {
            let kind = Keyed::read(&action.subject).unwrap_or_default();
            hit_points::damage(
                play,
                who,
                Damage { amount: amount.max(0), kind, ..Damage::default() },
            )?;
        }
        Deed::Heal => hit_points::heal(play, who, amount, Healing::Magic)?,
        Deed::TemporaryHp => hit_points::grant_temporary(play, who, amount)?,
        Deed::Exhaustion => exhaustion::change(play, who, amount, cause)?,
        Deed::Condition => {
            let condition = Condition::read(&action.subject).unwrap_or_default();
            let until =
                if amount > 0 { Until::Passed(Seconds::ROUND * amount) } else { Until::Removed };
            durations::impose(play, who, condition, until)?;
        }
    }
    Ok(())
}
