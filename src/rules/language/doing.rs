//! One action of the language, done to one creature.

use super::{beings, counting, slots};
use crate::campaign::Roller;
use crate::campaign::removed::Removed;
use crate::campaign::status::{Status, StatusKind};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::durations::Until;
use crate::engine::hit_points::{self, Damage, Healing};
use crate::engine::{ActiveEffect, Play, Step, World, refuse, shapes, statuses};
use crate::game::language::{
    Action, ConditionKey, Detail, Details, Does, Formula, Given, Harm, Imposed, Modifier,
    ModifierKind, Ongoing, OnlyIf, RollResult, TurnEdge,
};
use crate::game::{Ability, Condition, CreatureId, ItemId, Seconds, StatusId, limits};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::companions;
use crate::rules::health::{dying, injuries, resurrection};
use crate::rules::rest::healing;
use crate::text::keyed::Keyed;
use std::cell::Cell;
use std::rc::Rc;

/// What a trigger has done to the roll, the damage or the healing that is waiting on it.
#[derive(Clone, Copy, Default)]
pub struct Adjustment {
    /// Added to a roll, or taken off an amount.
    pub amount: i32,
    pub set_to: Option<i32>,
    /// The HP that a blow leaves them, in place of none.
    pub stays_at: Option<i32>,
    /// With whether it has advantage.
    pub reroll: Option<bool>,
    pub result: Option<RollResult>,
}

impl Adjustment {
    pub fn applied_to(self, amount: i32) -> i32 {
        (self.set_to.unwrap_or(amount) - self.amount).max(0)
    }
}

/// What is being carried out.
#[derive(Clone)]
pub struct Cause {
    pub name: String,
    /// That of its activity.
    pub key: String,
    /// Whose numbers its formulas use.
    pub source: CreatureId,
    /// Its damage is dealt by the first of these who is not the victim: its source, or else whoever
    /// laid on the effect that does it.
    pub dealers: Vec<CreatureId>,
    /// The other creature in its cue. Without one, formulas take each target for that.
    pub other: Option<CreatureId>,
    pub details: Details,
    pub roller: Roller,
    /// The status whose trigger it is.
    pub status: Option<StatusId>,
    /// What the effects that it lays on hang on, and how long they last.
    pub holder: Option<StatusId>,
    pub lasts: Until,
    /// The circumstances of any attack in it.
    pub strike: Strike,
    /// How its damage lands, and the type of any that has none.
    pub manner: Damage,
    /// Those for whom the DM has called the result, with whether they get only half.
    pub called: Vec<(CreatureId, bool)>,
    /// Those who pass the save without a roll, with whether they take no damage either.
    pub spared: Vec<(CreatureId, bool)>,
    /// Whoever saves with disadvantage.
    pub hindered: Option<CreatureId>,
    /// It is one of the table's own rules, which the report names beside what it does.
    pub is_own_rule: bool,
    /// Its damage is no part of an attack's, since it hangs on a save, or else is the very thing
    /// that a critical hit adds. So a critical hit does not multiply it.
    pub is_rolled_once: bool,
    /// A bonus action or a reaction pays for it.
    pub is_rider: bool,
    pub adjustment: Rc<Cell<Adjustment>>,
}

impl Cause {
    pub fn new(name: &str, source: CreatureId) -> Self {
        let (key, other, details, status, holder, strike, manner, called, adjustment) =
            Default::default();
        let (name, roller, lasts) = (name.into(), Roller::Tables, Until::Removed);
        Self {
            name,
            key,
            source,
            dealers: vec![source],
            other,
            details,
            roller,
            status,
            holder,
            lasts,
            strike,
            manner,
            called,
            spared: Vec::new(),
            hindered: None,
            is_own_rule: false,
            is_rolled_once: false,
            is_rider: false,
            adjustment,
        }
    }

    /// A trigger of an effect that is on `who`.
    pub fn of(world: &World, who: CreatureId, lasting: &ActiveEffect) -> Self {
        let is_theirs = lasting.status.is_none() || lasting.details.has(Given::Dc);
        Self {
            details: lasting.details.clone().into_owned(),
            dealers: [who].into_iter().chain(lasting.status.and_then(|it| it.source)).collect(),
            status: lasting.status.map(|it| it.id),
            holder: lasting.status.and_then(|it| it.hangs_on),
            roller: match world.is_monster(lasting.status.and_then(|it| it.source).unwrap_or(who)) {
                _ if !is_theirs => Roller::Tables,
                true => Roller::Monsters,
                false => Roller::Players,
            },
            ..Self::new(&lasting.ongoing.name, who)
        }
    }

    /// Has the report name it beside whatever `action` does, if it is an own rule.
    pub(super) fn credited(&self, play: &mut Play, action: &dyn Fn(&mut Play) -> Step) -> Step {
        play.crediting(self.is_own_rule.then(|| self.name.clone()), action)
    }

    pub fn with(&self, detail: Given, value: i32) -> Self {
        let mut cause = self.clone();
        cause.details.set(detail, value);
        cause
    }

    /// Whether a condition is so, of its source and this target.
    pub fn holds(&self, world: &World, only_if: &OnlyIf, target: CreatureId) -> bool {
        let other = || world.character(self.other.unwrap_or(target));
        let is_so = |user| only_if.holds(&world.numbers_with(user, other(), &self.details));
        only_if.is_empty() || world.character(self.source).is_some_and(is_so)
    }

    pub fn dice(&self, play: &Play, formula: &Formula) -> Step<Dice> {
        play.dice((self.source, self.other), &self.details, formula, &self.name)
    }

    pub fn dice_against(&self, play: &Play, formula: &Formula, target: CreatureId) -> Step<Dice> {
        play.dice((self.source, self.other.or(Some(target))), &self.details, formula, &self.name)
    }

    pub fn roll(&self, play: &mut Play, formula: &Formula, what: &str) -> Step<i32> {
        self.roll_dice(play, self.dice(play, formula)?, what)
    }

    pub(super) fn roll_dice(&self, play: &mut Play, dice: Dice, what: &str) -> Step<i32> {
        let title = format!("{}{}{what}", self.name, if what.is_empty() { "" } else { ": " });
        play.roll_amount(self.roller, &title, dice)
    }

    pub(super) fn healing(&self) -> Healing {
        match (self.key.as_str(), self.details.get(Given::Slot)) {
            ("regenerate", _) => Healing::Regenerate,
            (_, Some(6..)) => Healing::Greater,
            _ if self.details.has(Given::Magical) => Healing::Magic,
            _ => Healing::Mundane,
        }
    }
}

impl From<&ConditionKey> for StatusKind {
    fn from(key: &ConditionKey) -> Self {
        match key {
            ConditionKey::Standard(condition) => Self::Condition(*condition),
            ConditionKey::Own(key) => Self::Own(key.clone()),
        }
    }
}

/// A tracker may be the party's, and count the blow that killed them.
pub fn reaches_the_dead(action: &Action) -> bool {
    matches!(action.does, Does::Cure { .. } | Does::Remind { .. } | Does::Revive)
        || action.does.counted().is_some_and(|it| it.tracker().is_some())
}

fn lay(
    play: &mut Play,
    cause: &Cause,
    who: CreatureId,
    what: &Imposed,
    (edge, rounds): (Option<TurnEdge>, Option<Seconds>),
    save: Option<(Ability, i32)>,
) -> Step {
    let kind = match what {
        Imposed::Condition(key) => key.into(),
        Imposed::Effect(effect) => StatusKind::Written(effect.clone()),
    };
    if let Some(condition) = kept_off(play, cause, who, what)? {
        play.tell(who, &format!("cannot be {} by {}", condition.key(), play.name(cause.source)));
        return Ok(());
    }
    let is_an_effect = !matches!(kind, StatusKind::Condition(_));
    let hangs_on = cause.holder.filter(|_| is_an_effect);
    let mut status = Status { save, hangs_on, ..Status::new(StatusId::NONE, kind) };
    if let Imposed::Effect(effect) = what {
        status.details = cause.details.clone();
        status.details.retain(Detail::outlasts_its_moment);
        if effect.supply > 0 {
            status.details.set(Given::SupplyLeft, effect.supply);
        }
        status.source = Some(cause.source).filter(|&source| source != who);
        // A mark that is laid again has been moved.
        if cause.status.is_some()
            && effect.modifiers.iter().any(|it| it.kind == ModifierKind::TakesExtra)
        {
            let marks = statuses::all_where(&play.world, &|it| {
                it.kind.is_like(&status.kind) && it.source == status.source
            });
            marks.into_iter().try_for_each(|(bearer, id)| statuses::end(play, bearer, id))?;
        }
    }
    let until = match (edge, rounds) {
        (Some(TurnEdge::Start), _) => Until::StartOfNextTurn(None),
        (Some(TurnEdge::End), _) => Until::EndOfNextTurn(None),
        (Some(TurnEdge::UserStart), _) => Until::StartOfNextTurn(Some(cause.source)),
        (Some(TurnEdge::UserEnd), _) => Until::EndOfNextTurn(Some(cause.source)),
        (None, Some(span)) => Until::Passed(span),
        _ if is_an_effect => cause.lasts,
        _ => Until::Removed,
    };
    beings::fill(play, cause, who, &mut status)?;
    if status.creatures.is_empty() {
        return statuses::impose(play, who, status, until);
    }
    let id = play.new_id();
    statuses::impose(play, who, Status { id, ..status }, until)?;
    shapes::take(play, who, id)?;
    if play.world.is_fighting(who) { companions::bring(play, who) } else { Ok(()) }
}

/// A condition in it that they are immune to from such a creature as its source.
fn kept_off(
    play: &Play,
    cause: &Cause,
    who: CreatureId,
    what: &Imposed,
) -> Step<Option<Condition>> {
    let (world, bearer, action) =
        (&play.world, play.character(who)?, Action::from(Does::impose(what.clone())));
    let is_kept_off = |&condition: &Condition| {
        world.active_effects(bearer).iter().any(|on| {
            let numbers = world.numbers_with(bearer, world.character(cause.source), &on.details);
            let mut wards = on.ongoing.modifiers.iter().filter(|it| {
                it.kind == ModifierKind::Immune && it.subject == Harm::Condition(condition)
            });
            wards.any(|it| it.only_if.asks_about_the_other() && it.only_if.holds(&numbers))
        })
    };
    Ok(action.conditions().iter().copied().find(is_kept_off))
}

/// Lays on what their next d20 roll uses up.
fn ready(
    play: &mut Play,
    cause: &Cause,
    who: CreatureId,
    kind: ModifierKind,
    amount: Formula,
) -> Step {
    let modifiers = vec![Modifier { kind, amount, ..Modifier::default() }];
    let (key, name, told) = (
        statuses::NEXT_ROLL.into(),
        cause.name.clone(),
        format!("has {} for their next d20 roll", cause.name),
    );
    let effect = Ongoing { key, name, told, modifiers, stacks: true, ..Ongoing::default() };
    statuses::lay(play, who, Status::new(StatusId::NONE, StatusKind::Written(effect.into())))
        .map(drop)
}

fn use_up(play: &mut Play, who: CreatureId, item: Option<ItemId>) -> Step {
    let inventory = play.character_mut(who)?.inventory_mut();
    let Some(stack) = item.and_then(|id| inventory.item(id)).cloned() else { return Ok(()) };
    let taken = inventory.take(stack.id, stack.quantity);
    play.discard(Removed::Items(who, taken));
    play.tell(who, &format!("has used up their {}", stack.name));
    Ok(())
}

/// A spell of a level above `up_to` takes a check of the caster's.
fn overcomes(play: &mut Play, cause: &Cause, up_to: i32, level: i32, name: &str) -> Step<bool> {
    let check = D20::flat(cause.details.get(Given::Casting).unwrap_or(0));
    let title = format!("{}: {} against {name}", play.name(cause.source), cause.name);
    Ok(level <= up_to || play.roll_for(cause.source, &title, check, Some(10 + level))?.passed)
}

fn dispel(play: &mut Play, cause: &Cause, who: CreatureId) -> Step {
    let slot = cause.details.get(Given::Slot).unwrap_or(0);
    for status in play.character(who)?.statuses.clone() {
        let spell = status.details.get(Given::Slot).zip(statuses::name(&play.world, &status.kind));
        if let Some((level, name)) = spell
            && overcomes(play, cause, slot, level, &name)?
        {
            statuses::end(play, who, status.id)?;
        }
    }
    Ok(())
}

/// `amount` is what its formula came to, and `save` the one that it follows. Damage is not done here,
/// since several types make one blow.
pub(super) fn perform(
    play: &mut Play,
    cause: &Cause,
    who: CreatureId,
    does: &Does,
    amount: i32,
    save: Option<(Ability, i32)>,
) -> Step {
    let span =
        |formula: &Formula, unit: Seconds| (!formula.is_empty()).then(|| unit * amount.max(1));
    let (name, mut adjustment) = (&cause.name, cause.adjustment.get());
    match does {
        Does::Damage { .. } => {}
        Does::Lessen { .. } | Does::AddToRoll { .. } => adjustment.amount += amount,
        Does::SetAmount { .. } => adjustment.set_to = Some(amount),
        Does::StayUp { .. } => adjustment.stays_at = Some(amount.max(1)),
        Does::Reroll { has_advantage } => adjustment.reroll = Some(*has_advantage),
        Does::Counter { up_to } => {
            let level = cause.details.get(Given::SpellLevel).unwrap_or(0);
            if up_to.is_empty() || overcomes(play, cause, amount, level, "the spell")? {
                adjustment.result = Some(RollResult::Failure);
            }
        }
        Does::RecoverSlots { .. } => slots::recover(play, who, amount, !cause.key.is_empty())?,
        Does::CreateSlot { .. } => slots::create(play, who, amount)?,
        Does::Make { result } => adjustment.result = Some(*result),
        Does::NextBonus { .. } => {
            let bonus = amount.clamp(-limits::MODIFIER, limits::MODIFIER);
            ready(play, cause, who, ModifierKind::Bonus, bonus.into())?
        }
        Does::NextAdvantage => {
            ready(play, cause, who, ModifierKind::Advantage, Formula::default())?
        }
        Does::SpendHitDice { .. } => healing::offer_hit_dice(play, who, amount)?,
        Does::ReturnSlot { .. } => slots::return_one(play, who, amount)?,
        Does::UseUp => use_up(play, who, cause.details.item())?,
        Does::Change { what, .. } => counting::change(play, cause, who, what, amount)?,
        Does::Set { what, .. } => {
            let held = counting::held(&play.world, play.character(who)?, what, &cause.details);
            if held != amount {
                counting::change(play, cause, who, what, amount.saturating_sub(held))?
            }
        }
        Does::Remind { .. } if play.world.is_player && cause.roller == Roller::Tables => {}
        Does::Remind { text } if play.world.is_player => play.say(format!("{name}: {text}")),
        Does::Remind { text } => play.whisper(format!("{name}, for {}: {text}", play.name(who))),
        Does::Heal { .. } => _ = hit_points::try_to_heal(play, who, amount, cause.healing())?,
        Does::TemporaryHp { .. } => hit_points::grant_temporary(play, who, amount)?,
        Does::Impose { what, rounds, until, repeats } => {
            let lasts = (*until, span(rounds, Seconds::ROUND));
            lay(play, cause, who, what, lasts, save.filter(|_| *repeats))?
        }
        Does::Cure { what: None } => {
            cause.status.into_iter().try_for_each(|id| statuses::end(play, cause.source, id))?
        }
        Does::Cure { what: Some(ConditionKey::Standard(it)) } => statuses::cure(play, who, *it)?,
        Does::Cure { what: Some(own) } => statuses::lift(play, who, &own.into())?,
        Does::RollOn { table } => {
            if let Some(table) = play.book().own_table(table).cloned() {
                crate::rules::tables::roll(play, who, &table)?;
            }
        }
        Does::Injury { key, instead } => injuries::suffer_either(play, who, key, instead.as_ref())?,
        Does::Wound { name, days } => {
            injuries::write(play, who, name, "", span(days, Seconds::DAY))?
        }
        // A trait of its own, such as a troll's Regeneration, only says when.
        Does::Die if who == cause.source && play.world.is_monster(who) && !cause.is_own_rule => {
            hit_points::die(play, who, "")?
        }
        Does::Die => hit_points::die(play, who, name)?,
        Does::Stabilize if dying::is_dying(&play.world, play.character(who)?) => {
            dying::stabilize(play, who)?
        }
        Does::Stabilize => play.tell(who, "is not dying"),
        Does::Revive => resurrection::by_spell(play, who, &cause.key)?,
        Does::Dispel => dispel(play, cause, who)?,
        Does::Misread(it) => return refuse(format!("{name}: “{}” is not known.", it.subject)),
    }
    cause.adjustment.set(adjustment);
    Ok(())
}
