//! The one expected value: the damage that a step can be expected to deal, by the interpreter's own
//! odds and the engine's defenses.

use super::usable::Usable;
use super::using::Use;
use crate::campaign::Character;
use crate::engine::World;
use crate::engine::hit_points::{Damage, after_defenses};
use crate::game::DamageType;
use crate::game::language::{
    Action, Activity, Aim, Detail, Does, Formula, ModifierKind, Name, Ongoing, Outcome, Trigger,
    When,
};
use crate::rules::combat::attack::Strike;
use std::rc::Rc;

/// How often an effect that lasts is taken to count.
const LASTS: f64 = 2.0;

/// One creature's prospects against another.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub world: &'a World,
    pub user: &'a Character,
    pub target: &'a Character,
}

pub fn is_an_aura(step: &Trigger) -> bool {
    matches!(step.when, When::OtherTurnStarts | When::OtherTurnEnds)
}

fn ends_within_a_round(action: &Action) -> bool {
    matches!(action.does, Does::Impose { until: Some(_), .. })
}

/// The button by which an effect lets its caster strike again on later turns.
pub fn encore(action: &Action) -> Option<(&Ongoing, &Trigger)> {
    let effect = action
        .effect()
        .filter(|it| !ends_within_a_round(action) && !it.triggers.iter().any(is_an_aura))?;
    let strikes = |it: &&Trigger| {
        it.when == When::Button
            && (it.attack.is_some() || it.save.is_some())
            && it.actions.iter().any(|it| it.is_damage())
    };
    Some((effect, effect.triggers.iter().find(strikes)?))
}

impl Matchup<'_> {
    fn taken(self, average: f64, kind: DamageType, mundane: bool) -> f64 {
        let blow = Damage { kind, mundane, ..Damage::default() };
        let taken = after_defenses(self.world, self.target, blow, (average.max(0.0) * 100.0) as i64)
            as f64
            / 100.0;
        if taken > 0.0 { taken + self.healing_stopped_by(kind) } else { taken }
    }

    /// What the target regains each turn, unless it takes damage of this type.
    fn healing_stopped_by(self, kind: DamageType) -> f64 {
        let fact = Name::Detail(Detail::Damage(kind));
        let stops = |it: &Trigger| it.when == When::Hurt && it.only_if.names().contains(&&fact);
        let traits = self
            .target
            .profile
            .activities
            .iter()
            .flat_map(|it| &it.passive)
            .filter(|it| it.triggers.iter().any(stops));
        let actions = traits
            .flat_map(|it| &it.triggers)
            .filter(|it| it.when == When::TurnStarts)
            .flat_map(|it| &it.actions);
        actions
            .filter(|it| it.is_healing())
            .filter_map(|it| it.does.formula()?.sample().ok())
            .map(|it| it.average())
            .sum()
    }

    pub fn of_attack(self, strike: &Strike) -> f64 {
        let Self { world, user, target } = self;
        let chance =
            strike.d20(world, user, Some(target)).chance(strike.armor_class(world, target));
        let (dice, mundane) = (strike.damage(world, user, false), !strike.is_magical(world, user));
        let bare = Use::new(user, Usable::new(user, Rc::default()), Vec::new());
        let riders: f64 = strike.attack.riders.iter().map(|it| self.of_step(&bare, it)).sum();
        chance
            * (riders
                + dice
                    .iter()
                    .map(|(dice, kind)| self.taken(dice.average(), *kind, mundane))
                    .sum::<f64>())
    }

    /// Any step, with the details of `used`.
    pub fn of_step(self, used: &Use, step: &Trigger) -> f64 {
        let (Self { world, user, target }, details) = (self, used.details());
        let value = world.numbers_with(user, Some(target), &details);
        if !step.only_if.holds(&value) || !(step.asks.is_empty() || is_an_aura(step)) {
            return 0.0;
        }
        let average = |formula: &Formula| formula.dice(&value).map_or(0.0, |it| it.average());
        let mut alone = Use { option: 0, ..used.clone() };
        alone.what.activity =
            Activity { options: vec![step.clone()], ..(*used.what.activity).clone() }.into();
        let lands = alone.chance(world, user, target).unwrap_or(1.0);
        // What is done to oneself harms no foe, but for the effects that it lays on.
        let is_on_self =
            used.what.activity.is_on_self() && used.what.activity.options.contains(step);
        let mut total: f64 = step.then.iter().map(|it| lands * self.of_step(used, it)).sum();
        for action in step.actions.iter().filter(|it| it.only_if.holds(&value)) {
            let is_theirs = action.to == Aim::Target && !is_on_self;
            let halves = step.save.as_ref().is_some_and(|it| it.halves) && action.is_damage();
            let share = match action.on {
                Outcome::Failure if halves => (1.0 + lands) / 2.0,
                Outcome::Failure => lands,
                Outcome::Success => 1.0 - lands,
                Outcome::Always => 1.0,
            };
            total += share
                * match (&action.does, action.effect()) {
                    (Does::Damage { amount, kind }, _) if is_theirs => {
                        self.taken(average(amount), *kind, false)
                    }
                    (Does::Die, _) if is_theirs => target.hp.into(),
                    (_, Some(effect)) => {
                        let adds =
                            if is_theirs { ModifierKind::TakesExtra } else { ModifierKind::Damage };
                        let extras = effect.modifiers.iter().filter(|it| it.kind == adds);
                        let recurs = |it: &&Trigger| {
                            if is_theirs {
                                matches!(it.when, When::TurnStarts | When::TurnEnds)
                            } else {
                                is_an_aura(it)
                            }
                        };
                        let again = encore(action).filter(|_| !is_theirs).map(|it| it.1);
                        let steps: f64 = effect
                            .triggers
                            .iter()
                            .filter(recurs)
                            .chain(again)
                            .map(|it| self.of_step(used, it))
                            .sum();
                        let extra: f64 = extras
                            .map(|it| self.taken(average(&it.amount), it.damage_type(), false))
                            .sum();
                        (steps + extra)
                            * if is_theirs && ends_within_a_round(action) { 1.0 } else { LASTS }
                    }
                    _ => 0.0,
                };
        }
        total * average(&step.times).max(1.0)
    }
}
