//! The one expected value: what a step can be expected to do, by the interpreter's own odds and the
//! engine's defenses. What an effect is worth for a round is for a `Trial` to find.

mod staying;
mod worth;

pub use staying::ends_on_damage;
pub use worth::{ByRound, ROUNDS, Worth, over};

use super::usable::{Price, Usable, usables_where};
use super::using::Use;
use crate::campaign::Character;
use crate::campaign::weapon::Attack;
use crate::engine::World;
use crate::engine::d20::Edge;
use crate::engine::hit_points::{Damage, after_defenses};
use crate::game::language::{
    Action, Activity, Aim, Detail, Does, Formula, Given, Name, Ongoing, Outcome, Takes, Trigger,
    TurnEdge, When,
};
use crate::game::{Condition, DamageType};
use crate::rules::combat::attack::Strike;
use std::rc::Rc;

/// What an action has changed about a creature, in HP.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    /// The damage that they deal in a round, with any creatures that it has called up.
    pub offense: f64,
    /// The damage that they would take in one, if all of their opponents went at them. For a quarry,
    /// that from its hunter.
    pub exposure: f64,
    pub healing: f64,
    /// Temporary HP and the like.
    pub guard: f64,
}

/// Does an action of this use to a creature, on a copy of the world, and sees what comes of it.
pub type Trial<'a> = &'a dyn Fn(&Use, &Action, &Character) -> Shift;

/// One creature's prospects against another.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub world: &'a World,
    pub user: &'a Character,
    pub target: &'a Character,
    /// Without it, only damage and healing count.
    pub trial: Option<Trial<'a>>,
}

/// The share of its pool that a step has for any one of its targets.
const OF_THE_POOL: f64 = 0.6;

pub fn is_an_aura(step: &Trigger) -> bool {
    matches!(step.when, When::OtherTurnStarts | When::OtherTurnEnds)
}

pub fn makes_a_quarry(action: &Action) -> bool {
    action.effect().is_some_and(|it| it.makes_a_quarry())
}

/// The button by which an effect lets its bearer do more harm on later turns.
pub fn encore(action: &Action) -> Option<(&Ongoing, &Trigger)> {
    let is_brief = matches!(action.does, Does::Impose { until: Some(_), .. });
    let effect = action.effect().filter(|_| !is_brief)?;
    // An aura's button is for whoever walks into it, unless it says that its bearer can bring that about.
    let is_theirs = |it: &Trigger| it.takes.is_some() || !effect.triggers.iter().any(is_an_aura);
    let harms = |it: &Action| {
        it.to == Aim::Target
            && (it.is_damage() || !it.conditions().is_empty() || makes_a_quarry(it))
    };
    let strikes =
        |it: &&Trigger| it.when == When::Button && is_theirs(it) && it.actions.iter().any(harms);
    Some((effect, effect.triggers.iter().find(strikes)?))
}

impl<'a> Matchup<'a> {
    pub fn new(world: &'a World, user: &'a Character, target: &'a Character) -> Self {
        Self { world, user, target, trial: None }
    }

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

    /// With all that effects add to it.
    fn damage_of_a_hit(self, mut strike: Strike) -> f64 {
        let Self { world, user, target, .. } = self;
        strike.target = target.id;
        strike.additions = strike.additions(world, user, Some(target), &strike.details(user));
        let (dice, mundane) = (
            strike.damage(world, user, strike.is_helpless(world)),
            !strike.is_magical(world, user),
        );
        dice.iter().map(|(dice, kind)| self.taken(dice.average(), *kind, mundane)).sum()
    }

    /// So many of it in one turn, with what is added for nothing to one hit of them.
    pub fn of_attacks(self, strike: &Strike, times: i32) -> Worth {
        let Self { world, user, target, .. } = self;
        let roll = strike.d20(world, user, Some(target));
        let chance = roll.chance(strike.armor_class(world, target));
        let bare = Use::new(user, Usable::new(user, Rc::default()), Vec::new());
        let riders: Worth = strike.attack.riders.iter().map(|it| self.of_step(&bare, it)).sum();
        let extra = |mut what: Usable| {
            what.details.add(&strike.details(user));
            what.details.mark(&[
                (Given::Advantage, roll.edge() == Edge::Advantage),
                (Given::Disadvantage, roll.edge() == Edge::Disadvantage),
            ]);
            let applies = what.price == Price::Free
                && what.activity.once
                && what.activity.only_if.holds(&world.numbers_with(
                    user,
                    Some(target),
                    &what.details,
                ));
            let used = applies.then(|| Use::new(user, what, Vec::new()))?;
            Some(self.of_step(&used, &used.step()).damage)
        };
        let extras =
            usables_where(world, user, &|it| it == Takes::OnHit).into_iter().filter_map(extra);
        (riders + Worth::of_damage(self.damage_of_a_hit(strike.clone())))
            * (chance * f64::from(times))
            + Worth::of_damage(extras.sum::<f64>() * (1.0 - (1.0 - chance).powi(times)))
    }

    /// The chance that a step takes hold of the target.
    fn lands(self, used: &Use, step: &Trigger) -> f64 {
        if !step.rolls() {
            return 1.0;
        }
        let mut alone = Use { option: 0, ..used.clone() };
        alone.what.activity =
            Activity { options: vec![step.clone()], ..Activity::default() }.into();
        alone.chance(self.world, self.user, self.target).unwrap_or(1.0)
    }

    /// What any step does to the target, with the details of `used`. For a step on its user alone, that
    /// is whatever aura it lays on.
    pub fn of_step(self, used: &Use, step: &Trigger) -> Worth {
        let (Self { world, user, target, .. }, details) = (self, used.details());
        let value = world.numbers_with(user, Some(target), &details);
        let average = |formula: &Formula| formula.dice(&value).map_or(0.0, |it| it.average());
        let is_out_of_reach =
            !step.pool.is_empty() && f64::from(target.hp) > average(&step.pool) * OF_THE_POOL;
        if is_out_of_reach
            || !step.only_if.holds(&value)
            || !(step.asks.is_empty() || is_an_aura(step))
        {
            return Worth::default();
        }
        let lands = self.lands(used, step);
        let is_on_self =
            used.what.activity.is_on_self() && used.what.activity.options.contains(step);
        let mut total: Worth = step.then.iter().map(|it| self.of_step(used, it) * lands).sum();
        if let Some(roll) = &step.attack {
            let attack = Attack {
                kind: roll.kind,
                key: used.what.activity.key.clone(),
                damage: "0".into(),
                ..Attack::default()
            };
            let strike = Strike { attacker: user.id, attack, ..Strike::default() };
            total.damage += lands * self.damage_of_a_hit(strike);
        }
        for action in step.actions.iter().filter(|it| it.only_if.holds(&value)) {
            let halves = step.save.as_ref().is_some_and(|it| it.halves) && action.is_damage();
            let share = match action.on {
                Outcome::Failure if halves => (1.0 + lands) / 2.0,
                Outcome::Failure => lands,
                Outcome::Success => 1.0 - lands,
                Outcome::Always => 1.0,
            };
            let worth = match action.to == Aim::Target && !is_on_self {
                true => self.of_action(used, action, lands),
                false => self.of_triggers(used, action, lands, &is_an_aura),
            };
            total = total + worth * share;
        }
        total * average(&step.times).max(1.0)
    }

    /// What a use does for its user, who is the target here.
    pub fn for_the_user(self, used: &Use) -> Worth {
        let (step, details) = (used.step(), used.details());
        let value = self.world.numbers_with(self.user, Some(self.user), &details);
        let is_theirs = |it: &&Action| {
            let is_on_self = used.what.activity.is_on_self() && it.to == Aim::Target;
            (is_on_self || matches!(it.to, Aim::User | Aim::Side | Aim::Ally))
                && it.only_if.holds(&value)
        };
        step.actions.iter().filter(is_theirs).map(|it| self.of_action(used, it, 1.0)).sum()
    }

    /// The chance that what this action of a use lays on is in force in each round.
    pub fn chances(self, used: &Use, action: &Action, fails: f64) -> ByRound {
        let concentrates = used.duration(self.world, self.user).is_some_and(|it| it.concentration);
        staying::chances(action, fails, concentrates)
    }

    /// What those of an effect's triggers that come each round do to the target.
    fn of_triggers(
        self,
        used: &Use,
        action: &Action,
        fails: f64,
        recurs: &dyn Fn(&Trigger) -> bool,
    ) -> Worth {
        let Some(effect) = action.effect() else { return Worth::default() };
        let steps = effect.triggers.iter().filter(|it| recurs(it));
        let each_round: Worth =
            steps.map(|it| Self { trial: None, ..self }.of_step(used, it)).sum();
        each_round.recurring(self.chances(used, action, fails))
    }

    /// Once it has taken hold of the target.
    fn of_action(self, used: &Use, action: &Action, fails: f64) -> Worth {
        let (Self { world, user, target, .. }, details) = (self, used.details());
        let value = world.numbers_with(user, Some(target), &details);
        let average = |formula: &Formula| formula.dice(&value).map_or(0.0, |it| it.average());
        let is_a_foe = target.is_foe() != user.is_foe();
        let harm = if is_a_foe { 1.0 } else { -1.0 };
        let shift = match (&action.does, self.trial) {
            (Does::Damage { amount, kind }, _) => {
                return Worth::of_damage(harm * self.taken(average(amount), *kind, false));
            }
            (Does::Die, _) => return Worth::of_damage(harm * f64::from(target.hp)),
            (Does::Heal { amount }, _) => Shift {
                healing: average(amount) * if used.step().shared { OF_THE_POOL } else { 1.0 },
                ..Shift::default()
            },
            (Does::Remind { .. }, _) | (_, None) => Shift::default(),
            (_, Some(trial)) => trial(used, action, target),
        };
        // What is over by the time that a foe acts takes nothing from their turn.
        let is_soon_over = action.conditions() == [Condition::Prone]
            || matches!(action.does, Does::Impose { until: Some(TurnEdge::Start), .. });
        let chances = self.chances(used, action, fails);
        let (mut worth, lasting) =
            (Worth::default(), |each_round: f64| chances.map(|it| it * each_round));
        if is_a_foe && makes_a_quarry(action) {
            worth.deals = lasting(shift.exposure);
        } else if is_a_foe {
            (worth.exposes, worth.spares) =
                (lasting(shift.exposure), lasting(if is_soon_over { 0.0 } else { -shift.offense }));
        } else {
            let side = world.creatures().filter(|it| it.is_foe() == user.is_foe()).count();
            (worth.deals, worth.spares) =
                (lasting(shift.offense), lasting(-shift.exposure / side as f64));
            worth.healing = shift.healing;
        }
        worth.spares[0] -= harm * shift.guard;
        let on_their_turns = |it: &Trigger| matches!(it.when, When::TurnStarts | When::TurnEnds);
        worth + self.of_triggers(used, action, fails, &on_their_turns)
    }
}
