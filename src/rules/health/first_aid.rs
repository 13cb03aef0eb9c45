//! One character's Medicine, or a healer's kit, for another who is down or in danger.

use super::{broken, dying};
use crate::campaign::fight::Spent;
use crate::campaign::{Character, Timer};
use crate::engine::d20::{D20, Edge};
use crate::engine::hit_points::{self, Healing};
use crate::engine::{Command, Play, Step, World, conditions, refuse};
use crate::game::{CreatureId, Skill, Test};
use crate::keyed;
use crate::rules::gear::healers_kit;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Aid {
        Stabilize = "stabilize" "Stabilize",
        SaveLife = "save-life" "Save their life",
        GetUp = "get-up" "Get them up",
    }
}

impl Aid {
    /// The DC, if the patient needs this.
    pub fn dc(self, world: &World, patient: &Character) -> Option<i32> {
        let fatal = broken::has_fatal_injury(world, patient);
        let dc = match self {
            Self::Stabilize => dying::is_dying(world, patient).then_some(&dying::STABILIZE_DC),
            Self::SaveLife => fatal.then_some(&broken::FATAL_DC),
            Self::GetUp => broken::is_broken(world, patient).then_some(if fatal {
                &broken::FATAL_DC
            } else {
                &broken::GET_UP_DC
            }),
        };
        dc.map(|setting| world.rulebook.number(setting))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FirstAid {
    pub patient: CreatureId,
    pub helper: CreatureId,
    pub aid: Aid,
    pub with_kit: bool,
}

impl FirstAid {
    /// The helper's roll, or why they cannot make one.
    pub fn d20(
        &self,
        world: &World,
        patient: &Character,
        helper: &Character,
    ) -> Result<D20, &'static str> {
        let tried =
            if self.with_kit { &patient.health.tried_with_kit } else { &patient.health.tried };
        if !conditions::can_act(world, helper) {
            return Err("cannot act");
        }
        if self.aid == Aid::SaveLife
            && (tried.contains(&helper.id) || patient.health.tried_with_kit.contains(&helper.id))
        {
            return Err("has already tried");
        }
        let mut roll = D20::of(world, helper, &Test::Skill(Skill::Medicine));
        roll.terms.extend(
            Edge::Disadvantage.effect("treating themselves").filter(|_| helper.id == patient.id),
        );
        Ok(roll)
    }

    pub fn needs_no_roll(&self) -> bool {
        self.aid == Aid::Stabilize && self.with_kit
    }
}

impl Command for FirstAid {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (patient, helper) = (play.living(self.patient)?, play.living(self.helper)?);
        let Some(dc) = self.aid.dc(&play.world, patient) else {
            return refuse(format!("{} does not need that.", patient.name()));
        };
        let roll = self
            .d20(&play.world, patient, helper)
            .or_else(|cause| refuse(format!("{} {cause}.", helper.name())))?;
        let title = format!("{}'s first aid for {}", helper.name(), patient.name());
        if self.with_kit && !healers_kit::spend_use(play, self.helper)? {
            return refuse("Nobody has a healer's kit.");
        }
        play.spend(self.helper, Spent::Action)?;
        let name = play.name(self.helper);
        let question = format!("{name}: Medicine ({})", self.aid.label().to_ascii_lowercase());
        let passed =
            self.needs_no_roll() || play.roll_for(self.helper, &question, roll, Some(dc))?.passed;
        let health = play.health(self.patient)?;
        match (self.aid, passed) {
            (Aid::Stabilize, true) => dying::stabilize(play, self.patient)?,
            (Aid::GetUp, true) => {
                _ = hit_points::try_to_heal(play, self.patient, 1, Healing::Mundane)?
            }
            (Aid::SaveLife, true) => {
                health.injuries.iter_mut().for_each(|injury| injury.fatal = false);
                play.cancel(&broken::FATAL, self.patient);
                play.tell(self.patient, "is out of danger");
            }
            (Aid::SaveLife, false) if self.with_kit => health.tried_with_kit.push(self.helper),
            (Aid::SaveLife, false) => health.tried.push(self.helper),
            (_, false) => {}
        }
        Ok(if passed { title } else { title + " fails" })
    }
}

/// Whether a timer decides what becomes of someone who is down or in danger.
pub fn is_urgent(timer: &Timer) -> bool {
    [&dying::WAKING, &broken::GETTING_UP, &broken::FATAL].iter().any(|kind| kind.key == timer.kind)
}
