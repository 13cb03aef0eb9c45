//! The one interpreter: of a trigger, a table's row, a spell or a boon.

use crate::game::language::{Activity, Duration, Save, TurnEdge, formula};
use crate::rules::health::{concentration, exhaustion, injuries};
use crate::rules::kit::*;
use crate::rules::own::state;
use crate::rules::rest::healing;

/// What is being carried out.
#[derive(Clone)]
pub struct Cause {
    pub name: String,
    /// Whose figures its formulas use.
    pub source: Id,
    pub figures: Figures,
    pub roller: Roller,
    /// The status whose trigger it is.
    pub status: Option<Id>,
    /// What the effects that it lays on hang on, and how long they last.
    pub holder: Option<Id>,
    pub lasts: Until,
}

impl Cause {
    pub fn new(name: &str, source: Id) -> Self {
        let (figures, status, holder) = Default::default();
        Self {
            name: name.into(),
            source,
            figures,
            roller: Roller::Tables,
            status,
            holder,
            lasts: Until::Removed,
        }
    }

    fn roll(&self, play: &mut Play, formula: &str, what: &str) -> Step<i32> {
        let title = format!("{}{}{what}", self.name, if what.is_empty() { "" } else { ": " });
        play.roll_amount(
            self.roller,
            &title,
            play.dice(self.source, &self.figures, formula, &title)?,
        )
    }
}

/// A standard condition or one of the table's own, by its key.
pub fn condition(key: &str) -> StatusKind {
    Condition::read(key).map_or_else(|| StatusKind::Own(key.into()), StatusKind::Condition)
}

pub fn save_roll(world: &World, target: &Character, save: &Save, figures: &Figures) -> D20 {
    let mut roll = D20::of(world, target, &Test::Save(save.ability));
    let reasons =
        save.advantage.iter().filter(|it| formula::holds(&it.1, &world.figures(target, figures)));
    roll.terms.extend(reasons.filter_map(|(reason, _)| Edge::Advantage.effect(reason)));
    roll
}

fn saves(play: &mut Play, cause: &Cause, who: Id, save: &Save) -> Step<bool> {
    let dc = cause.roll(play, &save.dc, "the DC")?;
    let roll = save_roll(&play.world, play.character(who)?, save, &cause.figures);
    let title = format!("{}: {} ({})", play.name(who), Test::Save(save.ability).name(), cause.name);
    Ok(play.roll_for(who, &title, roll, Some(dc))?.passed)
}

/// Each amount is rolled once for all the targets. Says whether any of them failed to save.
pub fn run(
    play: &mut Play,
    cause: &Cause,
    save: Option<&Save>,
    actions: &[Action],
    targets: &[Id],
) -> Step<bool> {
    let is_halved = |it: &Action| it.kind == ActionKind::Damage && save.is_some_and(|it| it.halves);
    let victims = play.names(targets);
    let mut rolled = vec![None; actions.len()];
    let mut amount = |play: &mut Play, index: usize| {
        let Action { kind, subject, amount, .. } = &actions[index];
        let what = match (kind, play.book().tracker(subject)) {
            (ActionKind::Damage, _) => format!("damage to {victims}"),
            (ActionKind::Tracker, Some(tracker)) => format!("change in {}", tracker.name),
            _ => String::new(),
        };
        let amount = rolled[index].map_or_else(|| cause.roll(play, amount, &what), Ok)?;
        Ok(*rolled[index].insert(amount))
    };
    for index in (0..actions.len()).filter(|&index| is_halved(&actions[index])) {
        amount(play, index)?;
    }
    let mut has_struck = false;
    for &who in targets {
        let saved = save.map_or(Ok(false), |save| saves(play, cause, who, save))?;
        has_struck |= !saved;
        for (index, action) in actions.iter().enumerate() {
            let is_due = saved == (action.on == Outcome::Success);
            let reaches_the_dead = matches!(action.kind, ActionKind::Cure | ActionKind::Remind);
            if (is_due || is_halved(action)) && (reaches_the_dead || !play.character(who)?.dead) {
                let amount = amount(play, index)? / if is_due { 1 } else { 2 };
                perform(play, cause, who, action, amount)?;
            }
        }
    }
    Ok(has_struck)
}

fn perform(play: &mut Play, cause: &Cause, who: Id, action: &Action, amount: i32) -> Step {
    let (subject, name) = (&action.subject, &cause.name);
    let span = |unit: Seconds| (!action.amount.is_empty()).then(|| unit * amount.max(1));
    match action.kind {
        ActionKind::Remind if play.world.is_player => {}
        ActionKind::Remind => play.whisper(format!("{name}, for {}: {subject}", play.name(who))),
        ActionKind::Damage => {
            let kind = Keyed::read(subject).unwrap_or_default();
            hit_points::damage(
                play,
                who,
                Damage { amount: amount.max(0), kind, ..Damage::default() },
            )?;
        }
        ActionKind::Heal => _ = hit_points::try_to_heal(play, who, amount, Healing::Mundane)?,
        ActionKind::TemporaryHp => hit_points::grant_temporary(play, who, amount)?,
        ActionKind::Exhaustion if play.world.is_monster(who) => {}
        ActionKind::Exhaustion => exhaustion::change(play, who, amount, name)?,
        ActionKind::HitDice => healing::return_hit_dice(play, who, amount)?,
        ActionKind::Tracker => _ = state::change_tracker(play, who, subject, amount)?,
        ActionKind::Condition => {
            let mut status = Status::new(Id::NONE, condition(subject));
            if let Some(effect) = &action.effect {
                status.kind = StatusKind::Written(effect.clone());
                (status.hangs_on, status.figures) = (cause.holder, cause.figures.clone());
            }
            let until = match (action.until, span(Seconds::ROUND)) {
                (Some(TurnEdge::Start), _) => Until::StartOfNextTurn(None),
                (Some(TurnEdge::End), _) => Until::EndOfNextTurn(None),
                (None, Some(span)) => Until::Passed(span),
                _ if action.effect.is_some() => cause.lasts,
                _ => Until::Removed,
            };
            statuses::impose(play, who, status, until)?;
        }
        ActionKind::Cure => match cause.status.filter(|_| subject.is_empty()) {
            Some(itself) => statuses::end(play, who, itself)?,
            None => statuses::lift(play, who, &condition(subject))?,
        },
        ActionKind::Table => {
            if let Some(table) = play.book().own_table(subject).cloned() {
                crate::rules::tables::roll(play, who, &table)?;
            }
        }
        ActionKind::Injury => injuries::suffer_either(play, who, subject, action.instead.as_ref())?,
        ActionKind::Wound => injuries::write(play, who, subject, "", span(Seconds::DAY))?,
        ActionKind::Die => hit_points::die(play, who, name)?,
    }
    Ok(())
}

/// One use of an activity.
#[derive(Clone, Default)]
pub struct Use {
    pub activity: Activity,
    /// The position of the one that was picked.
    pub option: usize,
    pub figures: Figures,
}

impl Use {
    /// Of the built-in one with this key.
    pub fn of(key: &str) -> Self {
        Self { activity: crate::content::activities::named(key), ..Self::default() }
    }

    pub fn step(&self) -> Trigger {
        self.activity.options.get(self.option).cloned().unwrap_or_default()
    }

    pub fn duration(&self, world: &World, user: &Character) -> Duration {
        let holds =
            |it: &&Duration| formula::holds(&it.only_if, &world.figures(user, &self.figures));
        self.activity.lasts.iter().find(holds).cloned().unwrap_or_default()
    }

    /// Says whether it took hold of anyone.
    pub fn on(&self, play: &mut Play, user: Id, targets: &[Id]) -> Step<bool> {
        let (duration, step) = (self.duration(&play.world, play.character(user)?), self.step());
        let cause = Cause {
            figures: self.figures.clone(),
            roller: play.roller(user),
            holder: duration.concentration.then(|| play.new_id()),
            lasts: duration
                .minutes
                .map_or(Until::Removed, |it| Until::Passed(Seconds::MINUTE * it)),
            ..Cause::new(&self.activity.name, user)
        };
        if duration.concentration {
            concentration::end(play, user)?;
        }
        let has_struck = run(play, &cause, step.save.as_ref(), &step.actions, targets)?;
        if let Some(id) = cause.holder.filter(|&id| statuses::holds_any(&play.world, id)) {
            statuses::lay(play, user, Status::new(id, StatusKind::Concentration(cause.name)))?;
        }
        Ok(has_struck)
    }
}
