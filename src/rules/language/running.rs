//! The one interpreter: of a trigger, a table's row, a spell, or a monster's action.

mod telling;

use super::aiming::save_roll;
use super::doing::{self, Cause};
use crate::dice::Dice;
use crate::engine::blow::Blow;
use crate::engine::d20::Edge;
use crate::engine::hit_points::Damage;
use crate::engine::{Play, RollOutcome, Stake, Step, conditions, economy};
use crate::game::language::{
    Action, Aim, Does, Given, ModifierKind, Name, Outcome, RollResult, ToHit, Trigger,
};
use crate::game::{Ability, CreatureId, DamageType, limits};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::{averages, criticals};
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;
use std::cell::RefCell;
use std::rc::Rc;

fn damage_of(kind: DamageType) -> String {
    if kind == DamageType::Untyped { "damage".into() } else { format!("{} damage", kind.key()) }
}

fn goes_by_the_target(action: &Action) -> bool {
    let of_theirs = [Given::Dealt, Given::PassedBy, Given::FailedBy].map(Name::from);
    let names = action.does.formula().map(|it| it.names()).unwrap_or_default();
    names.into_iter().any(|it| matches!(it, Name::Other(_)) || of_theirs.contains(it))
}

/// Whether a critical hit multiplies it. A share of the blow's damage has been multiplied already.
fn is_multiplied(action: &Action, dice: &Dice) -> bool {
    let (least, most) = dice.range();
    let is_a_share =
        least == most && action.does.formula().is_some_and(|it| it.reads(Given::Dealt));
    action.is_damage() && most > 0 && !is_a_share && !action.only_if.requires(Given::Critical)
}

/// What came of a step.
#[derive(Clone, Copy, Default)]
pub struct Struck {
    /// Those who were hit, who failed, or who had no say.
    pub struck: i32,
    pub dealt: i32,
    /// What it made of the spell that it answered.
    pub result: Option<RollResult>,
}

/// One step under way. Each amount is rolled once for all its targets.
struct Running {
    cause: Cause,
    step: Trigger,
    victims: String,
    /// Its damage is part of a critical hit's.
    is_critical: bool,
    rolled: RefCell<Vec<Option<i32>>>,
}

/// How a step's save fell for one creature.
#[derive(Clone, Copy, Default)]
struct Verdict {
    saved: bool,
    save: Option<(Ability, i32)>,
    roll: Option<RollOutcome>,
    /// The DM says that they get half.
    is_halved: bool,
}

impl Verdict {
    fn brings(self, action: &Action) -> bool {
        action.on == Outcome::Always || self.saved == (action.on == Outcome::Success)
    }
}

impl Running {
    fn new(play: &Play, cause: &Cause, step: &Trigger, targets: &[CreatureId]) -> Rc<Self> {
        Self::of(play, cause, step, targets).into()
    }

    fn of(play: &Play, cause: &Cause, step: &Trigger, targets: &[CreatureId]) -> Self {
        let (victims, rolled) = (play.names(targets), vec![None; step.actions.len()].into());
        Self { cause: cause.clone(), step: step.clone(), victims, is_critical: false, rolled }
    }

    fn is_halved(&self, action: &Action) -> bool {
        action.is_damage()
            && action.on == Outcome::Failure
            && self.step.save.as_ref().is_some_and(|it| it.halves)
    }

    /// It is rolled once, unless it goes by who the target is or by what came of it for them.
    fn amount(
        &self,
        play: &mut Play,
        cause: &Cause,
        index: usize,
        target: CreatureId,
    ) -> Step<i32> {
        let action = &self.step.actions[index];
        let Some(formula) = action.does.formula() else { return Ok(0) };
        let known = action.plain_rounds().or(self.rolled.borrow()[index]);
        let is_healed_in_full = |it| economy::is_under(&play.world, it, ModifierKind::FullHealing);
        if action.is_healing() && play.world.character(target).is_some_and(is_healed_in_full) {
            return Ok(cause.dice_against(play, formula, target)?.range().1 as i32);
        }
        if let Some(amount) = known.filter(|_| !goes_by_the_target(action)) {
            return Ok(amount);
        }
        let what = match &action.does {
            Does::Damage { kind, .. } => {
                let to = if self.victims.is_empty() { "" } else { " to " };
                format!("{}{to}{}", damage_of(*kind), self.victims)
            }
            does => match does.counted().and_then(|it| play.book().tracker(it.tracker()?)) {
                Some(tracker) => format!("change in {}", tracker.name),
                None => String::new(),
            },
        };
        let mut dice = cause.dice_against(play, formula, target)?;
        if self.is_critical && is_multiplied(action, &dice) {
            let by_monster = play.world.is_monster(cause.source);
            dice = criticals::dice(play.book(), &dice, cause.is_rider, by_monster);
        }
        let rolled = match action.is_damage() && averages::stand_in_for(play.book(), cause.roller) {
            true => averages::of(&dice),
            false => play.staking(Stake::Amount(action.does.kind().key()), &|play| {
                cause.roll_dice(play, dice.clone(), &what)
            })?,
        };
        let rolled = if action.is_damage() { rolled.max(0) } else { rolled };
        Ok(*self.rolled.borrow_mut()[index].insert(rolled))
    }

    /// Damage that comes whatever the save is rolled before it.
    fn roll_ahead(&self, play: &mut Play) -> Step {
        for (index, action) in self.step.actions.iter().enumerate() {
            if self.is_halved(action) && action.only_if.is_empty() && !goes_by_the_target(action) {
                self.amount(play, &self.cause, index, CreatureId::NONE)?;
            }
        }
        Ok(())
    }

    fn save(&self, play: &mut Play, who: CreatureId) -> Step<Verdict> {
        let Self { cause, step, .. } = self;
        if let Some(&(_, is_halved)) = cause.called.iter().find(|it| it.0 == who) {
            return Ok(Verdict { is_halved, ..Verdict::default() });
        }
        if step.save.is_some() && cause.spared.iter().any(|it| it.0 == who) {
            play.tell(who, &format!("is spared by {}", play.name(cause.source)));
            return Ok(Verdict { saved: true, ..Verdict::default() });
        }
        if let Some(chance) = step.chance.as_ref().filter(|_| step.save.is_none()) {
            let at_most = cause.roll(play, &chance.at_most, "the number to beat")?;
            let what = format!("{}, on {at_most} or less", play.name(who));
            let rolled =
                play.staking(Stake::Save, &|play| cause.roll(play, &chance.dice, &what))?;
            return Ok(Verdict { saved: rolled > at_most, ..Verdict::default() });
        }
        let Some(save) = &step.save else { return Ok(Verdict::default()) };
        let dc = cause.roll_dice(play, cause.dice_against(play, &save.dc, who)?, "the DC")?;
        let mut roll = save_roll(&play.world, play.character(who)?, step, save, &cause.details);
        roll.terms.extend(
            Edge::Disadvantage.effect("a heightened spell").filter(|_| cause.hindered == Some(who)),
        );
        let title = format!("{}: {} ({})", play.name(who), save.test().name(), cause.name);
        let rolled = play.roll_for(who, &title, roll.clone(), Some(dc))?;
        if step
            .immunity
            .is_some_and(|on| on == Outcome::Always || rolled.passed == (on == Outcome::Success))
        {
            cause.grant_immunity(play, who)?;
        }
        let (save, roll) =
            (Some((save.ability, dc)), Some(RollOutcome::of(&roll, rolled, Some(dc))));
        Ok(Verdict { saved: rolled.passed, save, roll, is_halved: false })
    }

    /// What the actions that are aimed so come to in damage, after the save and Evasion.
    fn damage(
        &self,
        play: &mut Play,
        who: CreatureId,
        aim: Aim,
        verdict: Verdict,
        cause: &Cause,
    ) -> Step<Vec<(i32, DamageType)>> {
        let (world, creature) = (&play.world, play.character(who)?);
        let evades = verdict.save.is_some_and(|it| it.0 == Ability::Dexterity)
            && self.step.actions.iter().any(|it| self.is_halved(it))
            && conditions::can_act(world, creature)
            && world.source_of(creature, ModifierKind::Evasion).is_some();
        let is_unscathed = verdict.saved
            && (cause.spared.contains(&(who, true))
                || world.source_of(creature, ModifierKind::Unscathed).is_some());
        let mut parts = Vec::new();
        let actions = self.step.actions.iter().enumerate();
        for (index, it) in actions.filter(|(_, it)| it.to == aim) {
            let Does::Damage { kind, .. } = it.does else { continue };
            let halvings = match self.is_halved(it) {
                true => u8::from(verdict.saved) + u8::from(evades || is_unscathed),
                false => 2 * u8::from(!verdict.brings(it)),
            } + u8::from(verdict.is_halved);
            if halvings < 2 && cause.is_so(play, &it.only_if, who)? {
                parts.push((self.amount(play, cause, index, who)? >> halvings, kind));
            }
        }
        if evades {
            play.tell(who, if verdict.saved { "evades all of it" } else { "evades half of it" });
        }
        Ok(parts)
    }

    /// An action that is not damage.
    fn perform(
        &self,
        play: &mut Play,
        who: CreatureId,
        index: usize,
        verdict: Verdict,
        cause: &Cause,
    ) -> Step {
        let action = &self.step.actions[index];
        let is_past_it = play.character(who)?.dead && !doing::reaches_the_dead(action);
        if is_past_it || !cause.is_so(play, &action.only_if, who)? {
            return Ok(());
        }
        let amount = self.amount(play, cause, index, who)? >> u8::from(verdict.is_halved);
        cause.credited(play, &|play| {
            doing::perform(play, cause, who, &action.does, amount, verdict.save)
        })
    }

    /// Adds to `blow` the actions that are aimed so. Returns what their own damage would take off.
    fn gather(
        self: &Rc<Self>,
        play: &mut Play,
        blow: &mut Blow,
        aim: Aim,
        verdict: Verdict,
        cause: &Cause,
    ) -> Step<Option<i32>> {
        let (who, mut own, mut has_rolled) = (blow.who, None, false);
        for (index, action) in self.step.actions.iter().enumerate().filter(|it| it.1.to == aim) {
            if !action.is_damage() {
                let (running, cause) = (self.clone(), cause.clone());
                if verdict.brings(action) {
                    blow.then(play, own, move |play, wound| {
                        running.perform(play, who, index, verdict, &cause.after(wound))
                    })?;
                }
            } else if !std::mem::replace(&mut has_rolled, true) && !play.character(who)?.dead {
                let parts = self.damage(play, who, aim, verdict, cause)?;
                own = blow.add(play, &parts)?;
            }
        }
        Ok(own)
    }

    /// Adds to `blow` what the step and those after it do to its target. Says whether it struck,
    /// and what its own damage would take off.
    fn aim(self: &Rc<Self>, play: &mut Play, blow: &mut Blow) -> Step<(bool, Option<i32>)> {
        let verdict = self.save(play, blow.who)?;
        let mut cause = self.cause.clone();
        verdict.roll.into_iter().for_each(|it| cause.details.add(&it.details()));
        let own = self.gather(play, blow, Aim::Target, verdict, &cause)?;
        for next in self.step.then.iter().filter(|_| !verdict.saved) {
            join(play, blow, &cause, next, own)?;
        }
        Ok((!verdict.saved, own))
    }

    /// Returns the damage that they took, unless it missed.
    fn attack(&self, play: &mut Play, roll: &ToHit, who: CreatureId) -> Step<Option<i32>> {
        let Self { cause, step, .. } = self;
        let attack = cause.attack(play, roll, step, who)?;
        let strike = Strike { attacker: cause.source, target: who, attack, ..cause.strike.clone() };
        let mut on_a_hit = cause.split(play, step, who)?.1;
        on_a_hit.actions.retain(|it| it.to == Aim::Target);
        let taken =
            strike.resolve_with(play, vec![(cause.clone(), on_a_hit)])?.map(|(taken, _)| taken);
        if taken.is_none() && play.world.character(who).is_some() {
            let mut on_a_miss = Trigger { actions: step.actions.clone(), ..Trigger::default() };
            on_a_miss.actions.retain(|it| it.on != Outcome::Failure && it.to == Aim::Target);
            on_a_miss.actions.iter_mut().for_each(|it| it.on = Outcome::Failure);
            run(play, &cause.with(Given::Dealt, 0), &on_a_miss, &[who])?;
        }
        Ok(taken)
    }

    /// Does the actions that are aimed at the user's side, at the user, and at the other in its cue.
    fn rebound(&self, play: &mut Play, is_spared: bool, cause: &Cause) -> Step {
        for aim in [Aim::Side, Aim::User, Aim::Other, Aim::Ally, Aim::Giver]
            .into_iter()
            .filter(|&aim| self.step.actions.iter().any(|it| it.to == aim))
        {
            let user = play.character(cause.source)?;
            let reached: Vec<CreatureId> = match aim {
                Aim::Side => {
                    play.world.side_of(user).filter(|it| !it.dead).map(|it| it.id).collect()
                }
                Aim::Other => {
                    Vec::from_iter(cause.other.filter(|&it| play.world.character(it).is_some()))
                }
                Aim::Giver => Vec::from_iter(
                    cause.dealer(user.id).filter(|&it| play.world.character(it).is_some()),
                ),
                Aim::Ally => vec![choose_an_ally(play, cause)?],
                _ => vec![user.id],
            };
            let running = Self::new(play, cause, &self.step, &reached);
            for who in reached {
                let mut blow =
                    Blow::new(who, Damage { by: cause.dealer(who), ..Damage::default() });
                running.gather(
                    play,
                    &mut blow,
                    aim,
                    Verdict { saved: is_spared, ..Verdict::default() },
                    cause,
                )?;
                blow.land(play)?;
                blow.finish(play)?;
            }
        }
        Ok(())
    }
}

/// The worst hurt come first.
fn choose_an_ally(play: &mut Play, cause: &Cause) -> Step<CreatureId> {
    let mut side =
        Vec::from_iter(play.world.side_of(play.character(cause.source)?).filter(|it| !it.dead));
    side.order_by(|it| it.hp - it.usual_max_hp());
    let (ids, labels): (Vec<CreatureId>, Vec<String>) =
        side.iter().map(|it| (it.id, format!("{}, {} HP", it.name(), it.hp))).unzip();
    let labels = Vec::from_iter(labels.iter().map(String::as_str));
    let index = if ids.len() > 1 && !play.is_unread() {
        play.choose_for(cause.source, &format!("{}: who is helped?", cause.name), &labels)?
    } else {
        0
    };
    Ok(ids.get(index).copied().unwrap_or(cause.source))
}

/// Runs a step on those of `targets` whom it reaches, if there are any.
pub fn follow(
    play: &mut Play,
    cause: &Cause,
    step: &Trigger,
    targets: &[CreatureId],
) -> Step<Struck> {
    let mut reached = Vec::new();
    for &who in targets {
        reached.extend(cause.reaches(play, step, who)?.then_some(who));
    }
    if reached.is_empty() { Ok(Struck::default()) } else { run(play, cause, step, &reached) }
}

/// Whether it deals its target damage with no attack roll of its own, and so can be part of a blow.
pub fn adds_damage(step: &Trigger) -> bool {
    let is_damage = |it: &&Action| it.is_damage() && it.to == Aim::Target;
    step.attack.is_none() && step.times.is_empty() && step.all_actions().iter().any(is_damage)
}

/// Makes a step part of `blow`. One that adds no damage is judged once that has landed, when the
/// target's HP are known. `share` is the damage of the step that it follows, if that had any.
pub fn join(
    play: &mut Play,
    blow: &mut Blow,
    cause: &Cause,
    step: &Trigger,
    share: Option<i32>,
) -> Step {
    let who = blow.who;
    if !adds_damage(step) {
        let (cause, step) = (cause.clone(), step.clone());
        return blow.then(play, share, move |play, wound| {
            follow(play, &cause.after(wound), &step, &[who]).map(drop)
        });
    }
    let mut cause = cause.after(blow.so_far(play)?);
    cause.is_rolled_once |= step.save.is_some() || step.only_if.requires(Given::Critical);
    if play.character(who)?.dead || !cause.reaches(play, step, who)? {
        return Ok(());
    }
    let is_critical = blow.is_critical() && !cause.is_rolled_once;
    let running = Rc::new(Running { is_critical, ..Running::of(play, &cause, step, &[who]) });
    running.roll_ahead(play)?;
    let (struck, own) = running.aim(play, blow)?;
    blow.then(play, own.or(Some(0)), move |play, wound| {
        cause.credited(play, &|play| running.rebound(play, !struck, &cause.after(wound)))
    })
}

pub fn run(play: &mut Play, cause: &Cause, step: &Trigger, targets: &[CreatureId]) -> Step<Struck> {
    let times =
        if step.times.is_empty() { 0 } else { cause.roll(play, &step.times, "how many")? };
    let (mut running, mut result) = (Running::new(play, cause, step, targets), Struck::default());
    // All are hurt at the same moment, before anything follows for any of them.
    let mut landed: Vec<Blow> = Vec::new();
    if times == 0 {
        running.roll_ahead(play)?;
    }
    let is_left = |&who: &CreatureId| {
        times == 0 && !play.is_seated(who) && running.is_left_to(&play.world, who)
    };
    let left_to_players = Vec::from_iter(targets.iter().copied().filter(is_left));
    running.leave_to(play, &left_to_players)?;
    for turn in 0..(times.min(limits::MODIFIER) as usize).max(targets.len()).max(1) {
        let target = targets.get(turn % targets.len().max(1)).copied();
        if times > 0 {
            landed.drain(..).try_for_each(|it| it.finish(play))?;
            play.settle()?;
            running = Running::new(
                play,
                &cause.with(Given::Later, (turn > 0).into()),
                step,
                target.as_slice(),
            );
        }
        let Some(who) = target else {
            running.aloud(play)?;
            continue;
        };
        if left_to_players.contains(&who) {
            continue;
        }
        if play.character(who)?.dead && !step.actions.iter().any(doing::reaches_the_dead) {
            // What follows a killing blow still does its part for the user.
            result.struck += i32::from(step.save.is_none() && step.attack.is_none());
            continue;
        }
        let (struck, dealt) = match &step.attack {
            Some(roll) => {
                running.attack(play, roll, who).map(|it| (it.is_some(), it.unwrap_or(0)))?
            }
            None => {
                let mut blow = Blow::new(who, Damage { by: cause.dealer(who), ..cause.manner });
                let (struck, own) = running.aim(play, &mut blow)?;
                let taken = blow.land(play)?;
                landed.push(blow);
                (struck, own.unwrap_or(0).min(taken))
            }
        };
        result.struck += i32::from(struck);
        result.dealt += dealt;
    }
    landed.into_iter().try_for_each(|it| it.finish(play))?;
    let has_dealt = step.actions.iter().any(|it| it.is_damage() && it.to == Aim::Target);
    let cause = if has_dealt { &cause.with(Given::Dealt, result.dealt) } else { cause };
    running.rebound(play, result.struck == 0 && !targets.is_empty(), cause)?;
    Ok(Struck { result: cause.adjustment.get().result, ..result })
}
