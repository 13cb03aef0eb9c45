//! What a step is to one target: whether it reaches them, its attack, and their save.

use super::describing::Describer;
use super::doing::Cause;
use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::campaign::weapon::Attack;
use crate::dice::Dice;
use crate::engine::blow::Wound;
use crate::engine::d20::{D20, Edge};
use crate::engine::durations::Until;
use crate::engine::{Decision, Play, Step, World, statuses};
use crate::game::damage::write_damage;
use crate::game::language::{
    Aim, Details, Does, Given, Ongoing, OnlyIf, Outcome, Save, ToHit, Trigger, When,
};
use crate::game::{CreatureId, DamageDice, Scope, Seconds, StatusId, limits};

impl Cause {
    pub(super) fn dealer(&self, victim: CreatureId) -> Option<CreatureId> {
        self.dealers.iter().copied().find(|&it| it != victim)
    }

    /// For what follows a blow, if there was one.
    pub(super) fn after(&self, wound: Option<Wound>) -> Self {
        wound.map_or_else(
            || self.clone(),
            |it| self.with(Given::Dealt, it.taken).with(Given::Dropped, it.dropped.into()),
        )
    }

    /// Whether a step reaches this target, which the DM may have to be asked.
    pub fn reaches(&self, play: &mut Play, step: &Trigger, target: CreatureId) -> Step<bool> {
        let is_immune = step.immunity.is_some()
            && play.world.character(target).is_some_and(|it| it.is_under(&self.immunity_key()));
        Ok(!is_immune
            && self.is_so(play, &step.only_if, target)?
            && self.is_confirmed(play, step, target)?)
    }

    /// As `holds`. Where only a player's own sheet can tell, the DM is asked about what is aimed at
    /// them, and a rule of their own does not go off.
    pub(super) fn is_so(
        &self,
        play: &mut Play,
        only_if: &OnlyIf,
        target: CreatureId,
    ) -> Step<bool> {
        let world = &play.world;
        let Some(user) = world.character(self.source).filter(|_| !only_if.is_empty()) else {
            return Ok(only_if.is_empty());
        };
        let other = world.character(self.other.unwrap_or(target));
        match world.judge(only_if, user, other, &self.details) {
            Some(verdict) => Ok(verdict),
            None if self.source == target || self.is_own_rule => Ok(false),
            None => {
                let words = Describer::new(world).only_if(only_if);
                let question = format!(
                    "{} works on {} only if {words}. Does it?",
                    self.name,
                    play.name(target)
                );
                Ok(play.choose(&question, &["No", "Yes"])? == 1)
            }
        }
    }

    fn immunity_key(&self) -> String {
        format!("faced-{}-{}", crate::text::words::slug(&self.name), self.source)
    }

    /// For a day, its source cannot do this to them again.
    pub(super) fn grant_immunity(&self, play: &mut Play, who: CreatureId) -> Step {
        let name = format!("Faced {}", self.name).chars().take(limits::NAME_LENGTH).collect();
        let told = format!("need not save against that {} again for a day", self.name);
        let effect = Ongoing { key: self.immunity_key(), name, told, ..Ongoing::default() };
        let status = Status::new(StatusId::NONE, StatusKind::Written(effect.into()));
        statuses::impose(play, who, status, Until::Passed(Seconds::DAY))
    }

    /// Whether the DM says yes to the step's question, if it has one.
    pub(super) fn is_confirmed(
        &self,
        play: &mut Play,
        step: &Trigger,
        target: CreatureId,
    ) -> Step<bool> {
        if step.asks.is_empty() {
            return Ok(true);
        }
        let is_an_aura =
            matches!(step.when, When::OtherTurnStarts | When::OtherTurnEnds | When::IsHit);
        if is_an_aura
            && let Some(advice) =
                play.advice(Decision::Nearness { who: self.source, other: target })
        {
            return Ok(advice == 1);
        }
        let about = if play.world.character(target).is_some() {
            format!(", {}", play.name(target))
        } else {
            String::new()
        };
        Ok(play.choose(&format!("{}{about}: {}", self.name, step.asks), &["No", "Yes"])? == 1)
    }

    /// The damage that a step deals this target without a save, and the rest of it.
    pub fn split(
        &self,
        play: &Play,
        step: &Trigger,
        target: CreatureId,
    ) -> Step<(DamageDice, Trigger)> {
        let (mut dice, mut rest) = (
            Vec::new(),
            Trigger { save: step.save.clone(), then: step.then.clone(), ..Trigger::default() },
        );
        for action in &step.actions {
            let joins = action.is_damage() && step.save.is_none() && action.to == Aim::Target;
            match action.on {
                Outcome::Success if step.save.is_none() => {}
                _ if !joins => rest.actions.push(action.clone()),
                _ if self.holds(&play.world, &action.only_if, target) => {
                    if let Does::Damage { amount, kind } = &action.does {
                        let amount = self.dice_against(play, amount, target)?;
                        let is_negative = amount.range().1 < 0;
                        dice.push((if is_negative { Dice::flat(0) } else { amount }, *kind));
                    }
                }
                _ => {}
            }
        }
        Ok((dice, rest))
    }

    pub fn attack(
        &self,
        play: &Play,
        roll: &ToHit,
        step: &Trigger,
        target: CreatureId,
    ) -> Step<Attack> {
        Ok(Attack {
            name: self.name.clone(),
            key: self.key.clone(),
            to_hit: self.dice_against(play, &roll.formula(), target)?.range().0 as i32,
            damage: write_damage(&self.split(play, step, target)?.0),
            kind: roll.kind,
            ..Attack::default()
        })
    }
}

pub fn save_roll(
    world: &World,
    target: &Character,
    step: &Trigger,
    save: &Save,
    details: &Details,
) -> D20 {
    if save.skill.is_some() {
        return D20::of(world, target, &save.test());
    }
    let mut against = Vec::new();
    // A later step with a save of its own is no part of this one.
    let later = step.then.iter().filter(|it| it.save.is_none()).flat_map(|it| &it.actions);
    for action in step
        .actions
        .iter()
        .chain(later)
        .filter(|it| it.to == Aim::Target && it.on != Outcome::Success)
    {
        against.extend(action.conditions().iter().copied().map(Scope::Against));
        if let Does::Damage { kind, .. } = action.does {
            against.push(Scope::AgainstDamage(kind));
        }
    }
    let mut roll = D20::save(world, target, save.ability, &against, details.has(Given::Magical));
    let reasons = save.advantage.iter().filter(|it| it.1.holds(&world.numbers(target, details)));
    roll.terms.extend(reasons.filter_map(|(reason, _)| Edge::Advantage.effect(reason)));
    let reasons = save.disadvantage.iter().filter(|it| it.1.holds(&world.numbers(target, details)));
    roll.terms.extend(reasons.filter_map(|(reason, _)| Edge::Disadvantage.effect(reason)));
    roll
}
