//! The one interpreter: of a trigger, a table's row, a spell, or a monster's action.

use super::doing::{self, Cause};
use crate::game::language::{Aim, Save, ToHit, formula};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::averages;
use crate::rules::kit::*;

impl Cause {
    /// Whether a condition of the language is so, of its source and this target.
    pub fn holds(&self, world: &World, condition: &str, target: Id) -> bool {
        let is_so = |user| {
            formula::holds(
                condition,
                &world.figures_with(user, world.character(target), &self.figures),
            )
        };
        condition.is_empty() || world.character(self.source).is_some_and(is_so)
    }

    /// Whether a step reaches this target, which the DM may have to be asked.
    pub fn reaches(&self, play: &mut Play, step: &Trigger, target: Id) -> Step<bool> {
        let holds = self.holds(&play.world, &step.only_if, target);
        if !holds || step.asks.is_empty() {
            return Ok(holds);
        }
        let is_an_aura =
            matches!(step.when, When::OtherTurnStarts | When::OtherTurnEnds | When::IsHit);
        if is_an_aura
            && let Some(advice) = play.advice(Matter::Nearness { who: self.source, other: target })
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
    pub fn split(&self, play: &Play, step: &Trigger, target: Id) -> Step<(DamageDice, Trigger)> {
        let (mut dice, mut rest) = (
            Vec::new(),
            Trigger { save: step.save.clone(), then: step.then.clone(), ..Trigger::default() },
        );
        for action in &step.actions {
            let joins = action.kind == ActionKind::Damage
                && step.save.is_none()
                && action.to == Aim::Target;
            match action.on {
                Outcome::Success if step.save.is_none() => {}
                _ if !joins => rest.actions.push(action.clone()),
                _ if self.holds(&play.world, &action.only_if, target) => dice.push((
                    play.dice(self.source, &self.figures, &action.amount, &self.name)?,
                    doing::damage_type(action),
                )),
                _ => {}
            }
        }
        Ok((dice, rest))
    }

    pub fn attack(&self, play: &Play, roll: &ToHit, step: &Trigger, target: Id) -> Step<Attack> {
        Ok(Attack {
            name: self.name.clone(),
            to_hit: play.dice(self.source, &self.figures, roll.formula(), &self.name)?.range().0
                as i32,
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
    figures: &Figures,
) -> D20 {
    if save.skill.is_some() {
        return D20::of(world, target, &save.test());
    }
    let given = |it: &Action| {
        it.effect.as_ref().map_or_else(
            || Vec::from_iter(Condition::read(&it.subject)),
            |it| it.conditions.clone(),
        )
    };
    let against: Vec<Condition> =
        step.actions.iter().filter(|it| it.kind == ActionKind::Condition).flat_map(given).collect();
    let mut roll = D20::save(world, target, save.ability, &against, figures.has(MAGICAL));
    let reasons =
        save.advantage.iter().filter(|it| formula::holds(&it.1, &world.figures(target, figures)));
    roll.terms.extend(reasons.filter_map(|(reason, _)| Edge::Advantage.effect(reason)));
    roll
}

/// What came of a step.
#[derive(Clone, Copy, Default)]
pub struct Struck {
    /// Those who were hit, who failed, or who had no say.
    pub struck: i32,
    pub dealt: i32,
}

/// One step under way. Each amount is rolled once for all its targets.
struct Running<'a> {
    cause: &'a Cause,
    step: &'a Trigger,
    victims: String,
    rolled: Vec<Option<i32>>,
}

impl Running<'_> {
    fn is_halved(&self, action: &Action) -> bool {
        action.kind == ActionKind::Damage
            && action.on == Outcome::Failure
            && self.step.save.as_ref().is_some_and(|it| it.halves)
    }

    fn amount(&mut self, play: &mut Play, cause: &Cause, index: usize) -> Step<i32> {
        let Action { kind, subject, amount, .. } = &self.step.actions[index];
        let what = match (kind, play.book().tracker(subject)) {
            (ActionKind::Damage, _) if self.victims.is_empty() => "damage".into(),
            (ActionKind::Damage, _) => format!("damage to {}", self.victims),
            (ActionKind::Tracker | ActionKind::SetTracker, Some(tracker)) => {
                format!("change in {}", tracker.name)
            }
            _ => String::new(),
        };
        let known = self.step.actions[index]
            .plain_rounds()
            .or(self.rolled[index])
            .filter(|_| !amount.contains("{dealt}"));

        let roll = |play: &mut Play| match *kind == ActionKind::Damage
            && averages::stand_in_for(play.book(), cause.roller)
        {
            true => {
                Ok(averages::of(&play.dice(cause.source, &cause.figures, amount, &cause.name)?))
            }
            false => cause.roll(play, amount, &what),
        };
        Ok(*self.rolled[index].insert(known.map_or_else(|| roll(play), Ok)?))
    }

    /// Whether they passed, and the save that they made.
    fn save(&self, play: &mut Play, who: Id) -> Step<(bool, Option<(Ability, i32)>)> {
        if let Some(chance) = self.step.chance.as_ref().filter(|_| self.step.save.is_none()) {
            let at_most = self.cause.roll(play, &chance.at_most, "the number to beat")?;
            let what = format!("{}, on {at_most} or less", play.name(who));
            return Ok((self.cause.roll(play, &chance.dice, &what)? > at_most, None));
        }
        let Some(save) = &self.step.save else { return Ok((false, None)) };
        let dc = self.cause.roll(play, &save.dc, "the DC")?;
        let roll =
            save_roll(&play.world, play.character(who)?, self.step, save, &self.cause.figures);
        let title = format!("{}: {} ({})", play.name(who), save.test().name(), self.cause.name);
        Ok((play.roll_for(who, &title, roll, Some(dc))?.passed, Some((save.ability, dc))))
    }

    /// Does to `who` the actions that are aimed so. All their damage is one blow. Returns what it took.
    fn act(
        &mut self,
        play: &mut Play,
        who: Id,
        aim: Aim,
        saved: bool,
        save: Option<(Ability, i32)>,
        mut cause: Cause,
    ) -> Step<i32> {
        let is_due = |it: &Action| it.on == Outcome::Always || saved == (it.on == Outcome::Success);
        let (step, creature) = (self.step, play.character(who)?);
        let evades = save.is_some_and(|it| it.0 == Ability::Dexterity)
            && conditions::can_act(&play.world, creature)
            && play.world.source_of(creature, ModifierKind::Evasion).is_some();

        let is_unscathed =
            saved && play.world.source_of(creature, ModifierKind::Unscathed).is_some();
        let (mut dealt, mut has_landed) = (0, false);
        for (index, action) in step.actions.iter().enumerate().filter(|it| it.1.to == aim) {
            let is_damage = action.kind == ActionKind::Damage;
            if play.character(who)?.dead && !doing::reaches_the_dead(action)
                || (is_damage && has_landed)
            {
                continue;
            }
            if !is_damage {
                if is_due(action) && cause.holds(&play.world, &action.only_if, who) {
                    let amount = self.amount(play, &cause, index)?;
                    doing::perform(
                        play,
                        &cause,
                        who,
                        action,
                        amount,
                        save.filter(|_| action.repeats),
                    )?;
                }
                continue;
            }
            let mut parts = Vec::new();
            for (index, it) in step
                .actions
                .iter()
                .enumerate()
                .filter(|it| it.1.kind == ActionKind::Damage && it.1.to == aim)
            {
                let halvings = if self.is_halved(it) {
                    u8::from(saved) + u8::from(evades || is_unscathed)
                } else {
                    2 * u8::from(!is_due(it))
                };
                if halvings < 2 && cause.holds(&play.world, &it.only_if, who) {
                    parts.push((
                        self.amount(play, &cause, index)?.max(0) >> halvings,
                        doing::damage_type(it),
                    ));
                }
            }
            if evades && self.is_halved(action) {
                play.tell(who, if saved { "evades all of it" } else { "evades half of it" });
            }
            if !parts.is_empty() {
                dealt = hit_points::mixed_damage(play, who, &parts, Damage::default())?;
                cause.figures.insert("dealt".into(), dealt);
            }
            has_landed = true;
        }
        Ok(dealt)
    }

    /// Whether it struck, and the damage that they took.
    fn on(&mut self, play: &mut Play, who: Id) -> Step<(bool, i32)> {
        let (cause, step) = (self.cause, self.step);
        let Some(roll) = &step.attack else {
            let (saved, save) = self.save(play, who)?;
            let dealt = self.act(play, who, Aim::Target, saved, save, cause.clone())?;
            if !saved {
                let cause = if dealt > 0 { cause.with("dealt", dealt) } else { cause.clone() };
                step.then
                    .iter()
                    .try_for_each(|next| follow(play, &cause, next, &[who]).map(drop))?;
            }
            return Ok((!saved, dealt));
        };
        let attack = cause.attack(play, roll, step, who)?;
        let strike = Strike { attacker: cause.source, target: who, attack, ..cause.strike.clone() };
        let landed = strike.resolve(play)?.map(|(taken, _)| taken);
        if play.world.character(who).is_some() {
            let mut rest = cause.split(play, step, who)?.1;
            if landed.is_none() {
                rest = Trigger { actions: step.actions.clone(), ..Trigger::default() };
                rest.actions.retain(|it| it.on != Outcome::Failure);
                rest.actions.iter_mut().for_each(|it| it.on = Outcome::Failure);
            }
            rest.actions.retain(|it| it.to == Aim::Target);
            run(play, &cause.with("dealt", landed.unwrap_or(0)), &rest, &[who])?;
        }
        Ok((landed.is_some(), landed.unwrap_or(0)))
    }

    /// With nobody to do it to, as on a player's device, the dice are rolled and the figures told.
    fn aloud(&mut self, play: &mut Play) -> Step {
        let (cause, step) = (self.cause, self.step);
        if step.attack.is_some() {
            return self.on(play, Id::NONE).map(drop);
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
            parts.push(match action.kind {
                ActionKind::Damage => {
                    format!("{} {} damage", self.amount(play, cause, index)?, action.subject)
                }
                ActionKind::Heal => format!("{} HP of healing", self.amount(play, cause, index)?),
                ActionKind::TemporaryHp => {
                    format!("{} temporary HP", self.amount(play, cause, index)?)
                }
                _ => continue,
            });
        }
        if !parts.is_empty() {
            play.say(format!("{}: {}.", cause.name, parts.join("; ")));
        }
        Ok(())
    }
}

/// Runs a step on those of `targets` whom it reaches, if there are any.
pub fn follow(play: &mut Play, cause: &Cause, step: &Trigger, targets: &[Id]) -> Step<Struck> {
    let mut reached = Vec::new();
    for &who in targets {
        reached.extend(cause.reaches(play, step, who)?.then_some(who));
    }
    if reached.is_empty() { Ok(Struck::default()) } else { run(play, cause, step, &reached) }
}

pub fn run(play: &mut Play, cause: &Cause, step: &Trigger, targets: &[Id]) -> Step<Struck> {
    let times =
        if step.times.is_empty() { 0 } else { cause.roll(play, &step.times, "how many")? };
    let afresh = |play: &Play, targets: &[Id]| Running {
        cause,
        step,
        victims: play.names(targets),
        rolled: vec![None; step.actions.len()],
    };
    let (mut running, mut result) = (afresh(play, targets), Struck::default());
    for index in 0..step.actions.len() {
        if times == 0
            && running.is_halved(&step.actions[index])
            && step.actions[index].only_if.is_empty()
        {
            running.amount(play, cause, index)?;
        }
    }
    for turn in 0..(times.min(limits::MODIFIER) as usize).max(targets.len()).max(1) {
        let target = targets.get(turn % targets.len().max(1)).copied();
        if times > 0 {
            play.settle()?;
            running = afresh(play, target.as_slice());
        }
        match target {
            None => running.aloud(play)?,
            Some(who)
                if play.character(who)?.dead
                    && !step.actions.iter().any(doing::reaches_the_dead) => {}
            Some(who) => {
                let (struck, dealt) = running.on(play, who)?;
                result = Struck {
                    struck: result.struck + i32::from(struck),
                    dealt: result.dealt + dealt,
                };
            }
        }
    }

    let is_spared = result.struck == 0 && !targets.is_empty();
    if step.actions.iter().any(|it| it.to == Aim::Side) {
        let side = play.world.side_of(play.character(cause.source)?).filter(|it| !it.dead);
        let side: Vec<Id> = side.map(|it| it.id).collect();
        running.victims = play.names(&side);
        side.into_iter().try_for_each(|who| {
            running.act(play, who, Aim::Side, is_spared, None, cause.clone()).map(drop)
        })?;
    }
    if step.actions.iter().any(|it| it.to == Aim::User) {
        let cause = if step
            .actions
            .iter()
            .any(|it| it.kind == ActionKind::Damage && it.to == Aim::Target)
        {
            cause.with("dealt", result.dealt)
        } else {
            cause.clone()
        };
        running.victims = play.name(cause.source);
        running.act(play, cause.source, Aim::User, is_spared, None, cause)?;
    }
    Ok(result)
}
