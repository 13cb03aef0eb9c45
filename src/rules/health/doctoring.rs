//! What the DM does about an injury: imposing, tending, straining and curing it.

use super::injuries::{TENDING_DC, cure, delay_healing, find, suffer, write};
use super::injury_tables::{Course, InjuryTable, Kind, kind};
use crate::campaign::health::Injury;
use crate::engine::{Command, Play, Step, conditions, refuse};
use crate::game::{Ability, Condition, CreatureId, InjuryId, Seconds, Skill, Test};
use serde::{Deserialize, Serialize};

pub fn can_be_tended(injury: &Injury) -> bool {
    match kind(&injury.kind).map(|kind| kind.course) {
        Some(Course::Rest(is_hastened)) => is_hastened && injury.times_tended == 0,
        course => matches!(course, Some(Course::Festers { .. })),
    }
}

/// Says whether it did any good.
fn tend(play: &mut Play, who: CreatureId, id: InjuryId, helper: CreatureId) -> Step<bool> {
    let now = play.world.now;
    let injury = find(play, who, id)?;
    if !can_be_tended(injury)
        || injury
            .tended_at
            .replace(now)
            .is_some_and(|last| (Seconds::ZERO..Seconds::DAY).contains(&now.since(last)))
    {
        return refuse("Tending it again so soon would do no good.");
    }
    if !play.test(
        helper,
        &Test::Skill(Skill::Medicine),
        play.number(&TENDING_DC),
        "to tend the wound",
    )? {
        return Ok(false);
    }
    let injury = find(play, who, id)?;
    injury.times_tended += 1;
    match kind(&injury.kind).map(|kind| kind.course) {
        Some(Course::Festers { tendings, .. }) if injury.times_tended >= tendings => {
            cure(play, who, id)
        }
        Some(Course::Rest(_)) => {
            let saved = play.number(&super::lingering::DAYS_SAVED);
            delay_healing(play, who, id, Seconds::DAY * -saved);
            play.pass_time(Seconds::ZERO).map(drop)
        }
        _ => Ok(()),
    }?;
    Ok(true)
}

pub fn strain(play: &mut Play, who: CreatureId, id: InjuryId) -> Step {
    let Some((ability, dc)) = kind(&find(play, who, id)?.kind).and_then(|kind| kind.strain) else {
        return refuse("That injury calls for no save.");
    };
    match (play.test(who, &Test::Save(ability), play.number(dc), "against the injury")?, ability) {
        (true, _) => {}
        (false, Ability::Dexterity) => conditions::set(play, who, Condition::Prone, true)?,
        (false, _) => play.tell(who, "loses the action, and reactions until their next turn"),
    }
    Ok(())
}

/// What the DM does about a character's injuries. The first id is the injury's.
#[derive(Serialize, Deserialize)]
pub enum Doctoring {
    Roll(&'static InjuryTable),
    Impose(&'static Kind),
    Write { name: String, note: String, days: Option<i32> },
    Tend(InjuryId, CreatureId),
    Strain(InjuryId),
    Cure(InjuryId),
}

#[derive(Serialize, Deserialize)]
pub struct Doctor {
    pub who: CreatureId,
    pub treatment: Doctoring,
}

impl Command for Doctor {
    fn run(&self, play: &mut Play) -> Step<String> {
        if let Doctoring::Tend(_, helper) = self.treatment {
            play.acts(helper)?;
        }
        let who = play.living(self.who)?.id;
        let verb = match &self.treatment {
            Doctoring::Roll(table) => table.rolled_on.roll(play, who).map(|()| "Rolled"),
            Doctoring::Impose(kind) => suffer(play, who, kind).map(|()| "Imposed"),
            Doctoring::Write { name, note, days } => {
                write(play, who, name, note, days.map(|days| Seconds::DAY * days))
                    .map(|()| "Imposed")
            }
            Doctoring::Tend(id, helper) => tend(play, who, *id, *helper)
                .map(|helped| if helped { "Tended" } else { "Failed to tend" }),
            Doctoring::Strain(id) => strain(play, who, *id).map(|()| "Rolled the save for"),
            Doctoring::Cure(id) => cure(play, who, *id).map(|()| "Cured"),
        }?;
        Ok(format!("{verb} {}'s injury", play.name(who)))
    }
}
