//! One action of the language, done to one creature.

use crate::game::language::{Modifier, Ongoing, TurnEdge};
use crate::rules::combat::attack::Strike;
use crate::rules::gear::money;
use crate::rules::health::{dying, exhaustion, injuries, resurrection};
use crate::rules::kit::*;
use crate::rules::own::state::Tracked;
use crate::rules::party::advancement;
use crate::rules::rest::healing;
use crate::rules::story::inspiration;
use std::cell::Cell;

/// What a trigger has done to the roll or the damage that is waiting on it.
#[derive(Clone, Copy, Default)]
pub struct Adjustment {
    pub amount: i32,
    pub rerolls: bool,
}

/// What is being carried out.
#[derive(Clone)]
pub struct Cause {
    pub name: String,
    /// That of its activity.
    pub key: String,
    /// Whose figures its formulas use.
    pub source: Id,
    pub figures: Figures,
    pub roller: Roller,
    /// The status whose trigger it is.
    pub status: Option<Id>,
    /// What the effects that it lays on hang on, and how long they last.
    pub holder: Option<Id>,
    pub lasts: Until,
    /// The circumstances of any attack in it.
    pub strike: Strike,
    /// How its damage lands, and the type of any that has none.
    pub manner: Damage,
    /// Those for whom the DM has called the result, with whether they get only half.
    pub called: Vec<(Id, bool)>,
    pub adjustment: Rc<Cell<Adjustment>>,
}

impl Cause {
    pub fn new(name: &str, source: Id) -> Self {
        let (key, figures, status, holder, strike, manner, called, adjustment) = Default::default();
        let (name, roller, lasts) = (name.into(), Roller::Tables, Until::Removed);
        Self {
            name,
            key,
            source,
            figures,
            roller,
            status,
            holder,
            lasts,
            strike,
            manner,
            called,
            adjustment,
        }
    }

    /// A trigger of an effect that is on `who`.
    pub fn of(world: &World, who: Id, lasting: &Lasting) -> Self {
        let is_theirs = lasting.status.is_none() || lasting.figures.has("dc");
        Self {
            figures: lasting.figures.clone().into_owned(),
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

    pub fn with(&self, figure: &'static str, value: i32) -> Self {
        let mut cause = self.clone();
        cause.figures.insert(figure.into(), value);
        cause
    }

    pub(super) fn roll(&self, play: &mut Play, formula: &str, what: &str) -> Step<i32> {
        let title = format!("{}{}{what}", self.name, if what.is_empty() { "" } else { ": " });
        let dice = play.dice(self.source, &self.figures, formula, &title)?;
        play.roll_amount(self.roller, &title, dice)
    }

    fn healing(&self) -> Healing {
        match (self.key.as_str(), self.figures.get("slot")) {
            ("regenerate", _) => Healing::Regenerate,
            (_, Some(6..)) => Healing::Greater,
            _ if self.figures.has(MAGICAL) => Healing::Magic,
            _ => Healing::Mundane,
        }
    }
}

/// A standard condition or one of the table's own, by its key.
pub fn condition(key: &str) -> StatusKind {
    Condition::read(key).map_or_else(|| StatusKind::Own(key.into()), StatusKind::Condition)
}

pub fn damage_type(action: &Action) -> DamageType {
    Keyed::read(&action.subject).unwrap_or_default()
}

/// A tracker may be the party's, and count the blow that killed them.
pub fn reaches_the_dead(action: &Action) -> bool {
    use ActionKind::*;
    matches!(action.kind, Cure | Remind | Revive | Tracker | SetTracker)
}

fn lay(
    play: &mut Play,
    cause: &Cause,
    who: Id,
    action: &Action,
    rounds: Option<Seconds>,
    save: Option<(Ability, i32)>,
) -> Step {
    let mut status = Status { save, ..Status::new(Id::NONE, condition(&action.subject)) };

    status.hangs_on = cause.holder.filter(|_| action.lays_an_effect());
    if let Some(effect) = &action.effect {
        status.kind = StatusKind::Written(effect.clone());
        status.figures = cause.figures.clone();
        // The facts of this attack must not be taken for those of a later one.
        const PASSING: &str = "melee ranged weapon finesse advantage disadvantage critical wielded item fumble by-user roll.attack dropped";
        status
            .figures
            .retain(|key| !key.starts_with("damage.") && PASSING.split(' ').all(|it| it != key));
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
    let until = match (action.until, rounds) {
        (Some(TurnEdge::Start), _) => Until::StartOfNextTurn(None),
        (Some(TurnEdge::End), _) => Until::EndOfNextTurn(None),
        (Some(TurnEdge::UserStart), _) => Until::StartOfNextTurn(Some(cause.source)),
        (Some(TurnEdge::UserEnd), _) => Until::EndOfNextTurn(Some(cause.source)),
        (None, Some(span)) => Until::Passed(span),
        _ if action.lays_an_effect() => cause.lasts,
        _ => Until::Removed,
    };
    statuses::impose(play, who, status, until)
}

/// Lays on what their next d20 roll uses up.
fn ready(play: &mut Play, cause: &Cause, who: Id, kind: ModifierKind, amount: &str) -> Step {
    let modifiers = vec![Modifier { kind, amount: amount.into(), ..Modifier::default() }];
    let (key, name, told) = (
        statuses::NEXT_ROLL.into(),
        cause.name.clone(),
        format!("has {} for their next d20 roll", cause.name),
    );
    let effect = Ongoing { key, name, told, modifiers, stacks: true, ..Ongoing::default() };
    statuses::lay(play, who, Status::new(Id::NONE, StatusKind::Written(effect.into()))).map(drop)
}

/// The highest that they have spent, of this level or below.
fn return_slot(play: &mut Play, who: Id, most: i32) -> Step {
    let spent = play.character_mut(who)?.counters.iter_mut().filter(|it| it.used > 0);
    let Some(slots) = spent
        .filter(|it| it.slot_level().is_some_and(|level| level <= most))
        .max_by_key(|it| it.slot_level())
    else {
        return Ok(());
    };
    slots.used -= 1;
    let level = slots.slot_level().unwrap_or(0);
    play.tell(who, &format!("gets back a level {level} slot"));
    Ok(())
}

/// They lose no more than they have.
fn change_gold(play: &mut Play, who: Id, gold: i32) -> Step {
    let inventory = play.character_mut(who)?.inventory_mut();
    let sum = if gold < 0 {
        Money::gold(-gold).min(money::worth(inventory, ItemKind::Coins))
    } else {
        Money::gold(gold)
    };
    if gold < 0 {
        money::pay(play, who, sum)?
    } else {
        money::receive(inventory, sum, None)
    }
    play.tell(who, &format!("{} {sum}", if gold < 0 { "loses" } else { "gains" }));
    Ok(())
}

fn use_up(play: &mut Play, who: Id, item: Option<ItemId>) -> Step {
    let inventory = play.character_mut(who)?.inventory_mut();
    let Some(stack) = item.and_then(|id| inventory.item(id)).cloned() else { return Ok(()) };
    let taken = inventory.take(stack.id, stack.quantity);
    play.discard(Removed::Items(who, taken));
    play.tell(who, &format!("has used up their {}", stack.name));
    Ok(())
}

/// A spell above the slot takes a check of the caster's.
fn dispel(play: &mut Play, cause: &Cause, who: Id) -> Step {
    let (slot, casting) = ["slot", "casting"].map(|it| cause.figures.get(it).unwrap_or(0)).into();
    for status in play.character(who)?.statuses.clone() {
        let Some((level, name)) =
            status.figures.get("slot").zip(statuses::name(&play.world, &status.kind))
        else {
            continue;
        };
        let title = format!("{}: {} against {name}", play.name(cause.source), cause.name);
        if level <= slot
            || play.roll_for(cause.source, &title, D20::flat(casting), Some(10 + level))?.passed
        {
            statuses::end(play, who, status.id)?;
        }
    }
    Ok(())
}

/// `save` ends a condition that it lays on. Damage is not done here, since several types make one blow.
pub(super) fn perform(
    play: &mut Play,
    cause: &Cause,
    who: Id,
    action: &Action,
    amount: i32,
    save: Option<(Ability, i32)>,
) -> Step {
    let (subject, name) = (&action.subject, &cause.name);
    let span = |unit: Seconds| (!action.amount.is_empty()).then(|| unit * amount.max(1));

    let (tracked, so_far) = (Tracked::new(who, subject, &cause.figures), cause.adjustment.get());
    match action.kind {
        ActionKind::Damage => {}
        ActionKind::Lessen | ActionKind::AddToRoll => {
            cause.adjustment.set(Adjustment { amount: so_far.amount + amount, ..so_far })
        }
        ActionKind::Reroll => cause.adjustment.set(Adjustment { rerolls: true, ..so_far }),
        ActionKind::NextBonus => ready(
            play,
            cause,
            who,
            ModifierKind::Bonus,
            &amount.clamp(-limits::MODIFIER, limits::MODIFIER).to_string(),
        )?,
        ActionKind::NextAdvantage => ready(play, cause, who, ModifierKind::Advantage, "")?,
        ActionKind::SpendHitDice => healing::offer_hit_dice(play, who, amount)?,
        ActionKind::Slot => return_slot(play, who, amount)?,
        ActionKind::Inspire | ActionKind::Gold | ActionKind::Xp if play.world.is_monster(who) => {}
        ActionKind::Inspire => inspiration::grant(play, who)?,
        ActionKind::Gold => change_gold(play, who, amount)?,
        ActionKind::Xp => {
            play.tell(who, &format!("gets {} XP", signed(amount)));
            advancement::gain_xp(play, who, amount)?
        }
        ActionKind::UseUp => use_up(play, who, tracked.item)?,
        ActionKind::SetTracker => _ = tracked.change(play, &|_| amount)?,
        ActionKind::Remind if play.world.is_player && cause.roller == Roller::Tables => {}
        ActionKind::Remind if play.world.is_player => play.say(format!("{name}: {subject}")),
        ActionKind::Remind => play.whisper(format!("{name}, for {}: {subject}", play.name(who))),
        ActionKind::Heal => _ = hit_points::try_to_heal(play, who, amount, cause.healing())?,
        ActionKind::TemporaryHp => hit_points::grant_temporary(play, who, amount)?,
        ActionKind::Exhaustion if play.world.is_monster(who) => {}
        ActionKind::Exhaustion => exhaustion::change(play, who, amount, name)?,
        ActionKind::HitDice => healing::return_hit_dice(play, who, amount)?,
        ActionKind::Tracker => _ = tracked.change(play, &|value| value + amount)?,
        ActionKind::Condition => lay(play, cause, who, action, span(Seconds::ROUND), save)?,
        ActionKind::Cure => match (cause.status.filter(|_| subject.is_empty()), condition(subject))
        {
            (Some(itself), _) => statuses::end(play, cause.source, itself)?,
            (None, StatusKind::Condition(it)) => statuses::cure(play, who, it)?,
            (None, own) => statuses::lift(play, who, &own)?,
        },
        ActionKind::Table => {
            if let Some(table) = play.book().own_table(subject).cloned() {
                crate::rules::tables::roll(play, who, &table)?;
            }
        }
        ActionKind::Injury => injuries::suffer_either(play, who, subject, action.instead.as_ref())?,
        ActionKind::Wound => injuries::write(play, who, subject, "", span(Seconds::DAY))?,
        ActionKind::Die => hit_points::die(play, who, name)?,
        ActionKind::Stabilize if dying::is_dying(&play.world, play.character(who)?) => {
            dying::stabilize(play, who)?
        }
        ActionKind::Stabilize => play.tell(who, "is not dying"),
        ActionKind::Revive => resurrection::by_spell(play, who, &cause.key)?,
        ActionKind::Dispel => dispel(play, cause, who)?,
    }
    Ok(())
}
