//! One action of the language, done to one creature.

use crate::game::language::TurnEdge;
use crate::rules::combat::attack::Strike;
use crate::rules::health::{dying, exhaustion, injuries, resurrection};
use crate::rules::kit::*;
use crate::rules::own::state;
use crate::rules::rest::healing;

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
}

impl Cause {
    pub fn new(name: &str, source: Id) -> Self {
        let (key, figures, status, holder, strike) = Default::default();
        let (name, roller, lasts) = (name.into(), Roller::Tables, Until::Removed);
        Self { name, key, source, figures, roller, status, holder, lasts, strike }
    }

    /// A trigger of an effect that is on `who`.
    pub fn of(world: &World, who: Id, lasting: &Lasting) -> Self {
        let is_theirs = lasting.status.is_none() || lasting.figures.contains_key("dc");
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

    pub fn with(&self, figure: &str, value: i32) -> Self {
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
            _ if self.figures.contains_key(MAGICAL) => Healing::Magic,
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

pub fn reaches_the_dead(action: &Action) -> bool {
    matches!(action.kind, ActionKind::Cure | ActionKind::Remind | ActionKind::Revive)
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
    if let Some(effect) = &action.effect {
        status.kind = StatusKind::Written(effect.clone());
        (status.hangs_on, status.figures) = (cause.holder, cause.figures.clone());
        // The facts of this attack must not be taken for those of a later one.
        let passing = "melee ranged weapon finesse advantage disadvantage critical wielded by-user";
        status
            .figures
            .retain(|key, _| !key.starts_with("damage.") && passing.split(' ').all(|it| it != key));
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
        _ if action.effect.is_some() => cause.lasts,
        _ => Until::Removed,
    };
    statuses::impose(play, who, status, until)
}

/// A spell above the slot takes a check of the caster's.
fn dispel(play: &mut Play, cause: &Cause, who: Id) -> Step {
    let (slot, casting) =
        ["slot", "casting"].map(|it| cause.figures.get(it).copied().unwrap_or(0)).into();
    for status in play.character(who)?.statuses.clone() {
        let Some((&level, name)) =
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
    match action.kind {
        ActionKind::Damage | ActionKind::Lessen => {}
        ActionKind::Remind if play.world.is_player && cause.roller == Roller::Tables => {}
        ActionKind::Remind if play.world.is_player => play.say(format!("{name}: {subject}")),
        ActionKind::Remind => play.whisper(format!("{name}, for {}: {subject}", play.name(who))),
        ActionKind::Heal => _ = hit_points::try_to_heal(play, who, amount, cause.healing())?,
        ActionKind::TemporaryHp => hit_points::grant_temporary(play, who, amount)?,
        ActionKind::Exhaustion if play.world.is_monster(who) => {}
        ActionKind::Exhaustion => exhaustion::change(play, who, amount, name)?,
        ActionKind::HitDice => healing::return_hit_dice(play, who, amount)?,
        ActionKind::Tracker => _ = state::change_tracker(play, who, subject, amount)?,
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
