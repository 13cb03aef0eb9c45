//! How long what an action lays on can be expected to last.

use super::worth::ByRound;
use crate::game::Condition;
use crate::game::language::{Action, Does, Ongoing, Trigger, When};

/// The chance that concentration holds for a round of a hard fight.
const HOLDS: f64 = 0.6;
/// That no area wakes someone whom their foes are leaving alone.
const IS_LEFT_ALONE: f64 = 0.8;
/// The share of a round's attacks that an effect reaches, if the first of them ends it.
const ONE_ATTACK: f64 = 0.7;

fn ends_it(step: &Trigger) -> bool {
    step.asks.is_empty() && step.actions.iter().any(|it| it.does == Does::Cure { what: None })
}

pub fn ends_on_damage(effect: &Ongoing) -> bool {
    effect.triggers.iter().any(|it| it.when == When::Hurt && ends_it(it))
}

/// The chance that it is in force in each round. `fails` is that of failing its save.
pub fn chances(action: &Action, fails: f64, concentrates: bool) -> ByRound {
    let (mut first, mut goes_on) = (1.0, if concentrates { HOLDS } else { 1.0 });
    match action.does {
        // Standing up takes no action.
        Does::Impose { until, .. }
            if until.is_some() || action.conditions() == [Condition::Prone] =>
        {
            goes_on = 0.0
        }
        Does::Impose { repeats: true, .. } => goes_on *= fails,
        Does::Impose { .. } => {}
        _ => (first, goes_on) = (ONE_ATTACK, 0.0),
    }
    for step in action.effect().iter().flat_map(|it| &it.triggers).filter(|it| ends_it(it)) {
        match step.when {
            When::Attacks | When::IsAttacked | When::Hits | When::IsHit => {
                (first, goes_on) = (ONE_ATTACK, 0.0)
            }
            When::TurnStarts | When::TurnEnds if step.save.is_some() => goes_on *= fails,
            When::TurnStarts | When::TurnEnds => goes_on = 0.0,
            When::Hurt => goes_on *= IS_LEFT_ALONE,
            _ => {}
        }
    }
    let rounds = action.plain_rounds().map_or(usize::MAX, |it| it as usize);
    std::array::from_fn(
        |round| if round < rounds { first * goes_on.powi(round as i32) } else { 0.0 },
    )
}
