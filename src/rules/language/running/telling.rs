//! What a step says aloud, where it has nobody's HP to change.

use super::{Running, damage_of};
use crate::campaign::Character;
use crate::engine::{Play, Severity, Step, What, World};
use crate::game::CreatureId;
use crate::game::language::{Action, Aim, Does, Outcome};
use crate::rules::language::aiming::save_roll;
use crate::text::keyed::Keyed;

impl Running {
    /// Whether its save decides nothing but how much damage they take, and their player keeps their HP.
    pub(super) fn is_left_to(&self, world: &World, who: CreatureId) -> bool {
        let Self { cause, step, .. } = self;
        let is_plain = |it: &Action| {
            it.is_damage()
                && it.to == Aim::Target
                && it.on == Outcome::Failure
                && it.only_if.is_empty()
        };
        // With a condition that bears on the roll, they are asked for it like anyone else.
        let is_all_theirs = |it: &Character| {
            let roll =
                step.save.as_ref().map(|save| save_roll(world, it, step, save, &cause.details));
            !it.is_tracked() && it.hp > 0 && roll.is_some_and(|it| it.terms.is_empty())
        };
        world.character(who).is_some_and(is_all_theirs)
            && step.attack.is_none()
            && step.then.is_empty()
            && !step.actions.is_empty()
            && step.actions.iter().all(is_plain)
            && cause.called.iter().all(|it| it.0 != who)
    }

    /// Gives the DM what to say to these players, who then roll and subtract for themselves.
    pub(super) fn leave_to(&self, play: &mut Play, players: &[CreatureId]) -> Step {
        let Self { cause, step, .. } = self;
        let (Some(save), Some(&anyone)) = (&step.save, players.first()) else { return Ok(()) };
        let (mut parts, mut half) = (Vec::new(), 0);
        for (index, action) in step.actions.iter().enumerate() {
            let Does::Damage { kind, .. } = action.does else { continue };
            let amount = self.amount(play, cause, index, anyone)?;
            parts.push(format!("{amount} {}", damage_of(kind)));
            half += amount / 2;
        }
        let (dc, names) = (cause.roll(play, &save.dc, "the DC")?, play.names(players));
        let saved = if save.halves { half.to_string() } else { "none".into() };
        let (test, damage) = (save.test().name(), parts.join(" and "));
        let call = format!("{names}: DC {dc} {test}. {damage}, or {saved} on a success.");
        play.note_fact(CreatureId::NONE, Severity::Peril, What::Call(call));
        play.keep_secret();
        Ok(())
    }

    /// With nobody to do it to, as on a player's device, the dice are rolled and the details told.
    pub(super) fn aloud(&self, play: &mut Play) -> Step {
        let Self { cause, step, .. } = self;
        if let Some(roll) = &step.attack {
            return self.attack(play, roll, CreatureId::NONE).map(drop);
        }
        let mut parts = Vec::new();
        if let Some(save) = &step.save {
            let half = if save.halves { " for half" } else { "" };
            parts.push(format!(
                "DC {} {} save{half}",
                cause.roll(play, &save.dc, "the DC")?,
                save.ability.label()
            ));
        }
        for (index, action) in step
            .actions
            .iter()
            .enumerate()
            .filter(|it| it.1.to == Aim::Target && it.1.only_if.is_empty())
        {
            let noun = match action.does {
                Does::Damage { kind, .. } => damage_of(kind),
                Does::Heal { .. } => "HP of healing".into(),
                Does::TemporaryHp { .. } => "temporary HP".into(),
                _ => continue,
            };
            parts.push(format!("{} {noun}", self.amount(play, cause, index, CreatureId::NONE)?));
        }
        if !parts.is_empty() {
            play.say_of(
                cause.source,
                Severity::Plain,
                format!("{}: {}.", cause.name, parts.join("; ")),
            );
        }
        Ok(())
    }
}
