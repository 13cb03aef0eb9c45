//! A preview is the command itself, run on a copy with the best rolls and with the worst.

use super::answers::Luck;
use super::{Command, apply};
use crate::engine::kit::*;

pub struct Preview {
    /// The luckiest first. There is one if nothing is rolled, and none if it would be refused.
    pub runs: Vec<Applied>,
}

/// The worst that could come to one creature.
#[derive(Clone)]
pub struct Warning {
    pub who: Id,
    pub gravity: Gravity,
    pub text: String,
}

impl Preview {
    pub fn of(world: &World, command: &dyn Command) -> Self {
        let mut runs = Vec::new();
        // High dice are good for healing and bad for damage, so poor d20s are tried with both.
        for (high_d20s, high_dice) in [(true, true), (false, false), (false, true)] {
            let mut answers = Answers::imagined(Luck { high_d20s, high_dice });
            let Ok(run) = apply(world, command, &mut answers) else { continue };
            let is_certain = run.said.iter().all(|said| said.gravity != Gravity::Roll);
            runs.push(run);
            if is_certain {
                break;
            }
        }
        Self { runs }
    }

    /// The least and the most that a figure of the campaign could come to.
    pub fn range(&self, figure: &dyn Fn(&World) -> i32) -> (i32, i32) {
        let figures = || self.runs.iter().map(|run| figure(&run.world));
        (figures().min().unwrap_or(0), figures().max().unwrap_or(0))
    }

    /// What is said of someone however the dice fall, short of a warning.
    pub fn certainties(&self, who: Id) -> Vec<String> {
        let Some((first, others)) = self.runs.split_first() else { return Vec::new() };
        let is_certain = |said: &&Said| {
            others.iter().all(|run| run.said.iter().any(|other| other.line == said.line))
        };
        let theirs =
            first.said.iter().filter(|it| it.who == Some(who) && it.gravity > Gravity::Harm);
        theirs.filter(is_certain).map(|said| said.line.text.clone()).collect()
    }

    /// Who would die or suffer, and why, the worst first.
    pub fn warnings(&self, before: &World) -> Vec<Warning> {
        let mut warnings: Vec<Warning> = Vec::new();
        for warning in before.party().filter_map(|character| self.warning(before, character.id)) {
            warnings.insert(warnings.partition_point(|it| it.gravity <= warning.gravity), warning);
        }
        warnings
    }

    fn warning(&self, before: &World, who: Id) -> Option<Warning> {
        let is_grave = |said: &&Said| said.who == Some(who) && said.gravity <= Gravity::Harm;
        let fates: Vec<Vec<&Said>> =
            self.runs.iter().map(|run| run.said.iter().filter(is_grave).collect()).collect();
        let gravity = fates.iter().flatten().map(|said| said.gravity).min()?;
        let last_in = |fate: &[&Said]| fate.iter().rposition(|said| said.gravity == gravity);
        let (fate, last) = fates.iter().find_map(|fate| Some((fate, last_in(fate)?)))?;
        // The line before a death or a collapse is its cause.
        let first = last.saturating_sub((gravity < Gravity::Harm).into());
        let lines: Vec<&str> = fate[first..=last].iter().map(|it| it.line.text.as_str()).collect();
        let is_certain = fates.iter().all(|fate| last_in(fate).is_some());
        let when = match fate[last].at.since(before.now).roughly() {
            Seconds::ZERO => "at once".into(),
            span => format!("in {span}"),
        };
        let odds = if is_certain { "Certain" } else { "With bad rolls" };
        Some(Warning { who, gravity, text: format!("{odds}, {when}: {}", lines.join(" ")) })
    }
}
