//! A preview is the command itself, run on a copy with the dice falling each way that matters.

use super::facts::{LevelChange, Measure};
use super::luck::{Luck, Matters, Stake};
use super::{Command, apply, report};
use crate::campaign::Character;
use crate::engine::{Answers, Applied, Fact, Severity, What, World};
use crate::game::language::{OwnRule, When};
use crate::game::{CreatureId, Seconds};
use crate::text::ordering::OrderBy;
use std::collections::VecDeque;

/// Once the runs have come to so many facts, no more rows of tables are tried.
const MOST_FACTS: usize = 20_000;

pub struct Preview {
    before: World,
    /// The first has the highest rolls. There is one if nothing is rolled, and none if it would be
    /// refused.
    pub runs: Vec<Applied>,
    /// A death stops the clock, and so hides what the others face. Each list is the runs again,
    /// without all who could die in those before.
    without_the_dead: Vec<Vec<Applied>>,
    /// Those who could die as time passes.
    mortal: Vec<CreatureId>,
}

/// The worst that could come to one creature.
#[derive(Clone)]
pub struct Warning {
    pub who: CreatureId,
    pub severity: Severity,
    pub text: String,
}

/// Every combination of the ways in which its stakes can fall.
fn explore(world: &World, command: &dyn Command) -> Vec<Applied> {
    let triggers = || world.rulebook.own.iter().flat_map(OwnRule::all_triggers);
    let matters = Matters {
        naturals: triggers().any(|it| matches!(it.when, When::Natural1 | When::Natural20)),
        failed_death_saves: triggers().any(|it| it.when == When::FailsDeathSave),
    };
    let (mut runs, mut facts) = (Vec::new(), 0);
    let mut waiting = VecDeque::from([Vec::new()]);
    while let Some(picks) = waiting.pop_front() {
        let mut answers = Answers::imagined(Luck::new(picks.clone(), matters));
        runs.extend(apply(world, command, &mut answers).inspect(|it| facts += it.facts.len()));
        let met = answers.luck.map(|it| it.met).unwrap_or_default();
        for (place, (stake, ways)) in met.into_iter().enumerate().skip(picks.len()) {
            if facts > MOST_FACTS && matches!(stake, Stake::Table(..)) {
                continue;
            }
            let mut earlier = picks.clone();
            earlier.resize(place, 0);
            waiting.extend((1..ways).map(|way| [&earlier[..], &[way]].concat()));
        }
    }
    runs
}

/// The worst that one run brings someone, after its cause if it has one.
fn fate(run: &Applied, who: CreatureId) -> Vec<&Fact> {
    let grave: Vec<&Fact> =
        run.facts.iter().filter(|it| it.is_about(who) && it.severity <= Severity::Harm).collect();
    let Some((last, worst)) = grave.iter().enumerate().max_by_key(|(_, it)| badness(it)) else {
        return Vec::new();
    };
    grave[last.saturating_sub((worst.severity < Severity::Harm).into())..=last].into()
}

/// Lasting harm counts for more than lost HP.
fn badness(fact: &Fact) -> impl Ord + use<> {
    (std::cmp::Reverse(fact.severity), !matches!(fact.what, What::Hp(_)), report::size(fact))
}

fn warning(runs: &[Applied], before: &World, who: CreatureId) -> Option<Warning> {
    let fates: Vec<Vec<&Fact>> = runs.iter().map(|run| fate(run, who)).collect();
    let rank = |fate: &&Vec<&Fact>| fate.last().map(|it| badness(it));
    let soonest = |fate: &&Vec<&Fact>| std::cmp::Reverse(fate.last().map(|it| it.at));
    let worst = fates.iter().max_by_key(|it| (rank(it), soonest(it)))?;
    let mildest = fates.iter().min_by_key(rank)?;
    let worded = |odds: &str, fate: &[&Fact]| {
        let when = match fate.last()?.at.since(before.now).roughly() {
            Seconds::ZERO => "at once".into(),
            span => format!("in {span}"),
        };
        let lines: Vec<String> = fate.iter().map(|it| it.sentence()).collect();
        Some(format!("{odds}, {when}: {}", lines.join(" ")))
    };
    let text = match rank(&mildest) == rank(&worst) {
        true => worded("Certain", worst)?,
        false => {
            let parts = [worded("With bad rolls", worst), worded("At best", mildest)];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
    };
    Some(Warning { who, severity: worst.last()?.severity, text })
}

impl Preview {
    pub fn of(world: &World, command: &dyn Command) -> Self {
        let (runs, without_the_dead, mortal) = (explore(world, command), Vec::new(), Vec::new());
        let mut preview = Self { before: world.clone(), runs, without_the_dead, mortal };
        let mut rest = world.clone();
        while command.passes_time() {
            let runs = preview.without_the_dead.last().unwrap_or(&preview.runs);
            let could_die = |who: &CreatureId| {
                runs.iter().any(|run| run.world.character(*who).is_some_and(|it| it.dead))
            };
            let (dead, others): (Vec<CreatureId>, Vec<CreatureId>) =
                rest.party_ids().into_iter().partition(could_die);
            preview.mortal.extend(&dead);
            if dead.is_empty() || others.is_empty() {
                break;
            }
            rest.characters
                .iter_mut()
                .filter(|it| dead.contains(&it.id))
                .for_each(|it| it.sitting_out = true);
            preview.without_the_dead.push(explore(&rest, command));
        }
        preview
    }

    /// The lists of runs that they take part in.
    fn with(&self, who: CreatureId) -> impl Iterator<Item = &Vec<Applied>> {
        let takes_part = move |runs: &&Vec<Applied>| {
            runs.first().and_then(|it| it.world.character(who)).is_some_and(|it| !it.sitting_out)
        };
        [&self.runs].into_iter().chain(self.without_the_dead.iter().filter(takes_part))
    }

    /// The least and the most that a number of theirs could come to.
    pub fn range(&self, who: CreatureId, number: &dyn Fn(&Character) -> i32) -> Option<(i32, i32)> {
        let runs = || self.with(who).flatten();
        let mut numbers: Vec<i32> =
            runs().filter_map(|run| run.world.character(who)).map(number).collect();
        // Another's death can stop the clock at any point on their way.
        if let Some(first) =
            self.before.character(who).filter(|_| self.mortal.iter().any(|&it| it != who))
        {
            numbers.push(number(first));
            for fact in runs().flat_map(|run| &run.facts).filter(|it| it.is_about(who)) {
                numbers.push(match &fact.what {
                    What::Hp(change) => number(&Character { hp: change.now, ..first.clone() }),
                    What::Level(LevelChange { measure: Measure::Exhaustion, to, .. }) => {
                        number(&Character { exhaustion: *to, ..first.clone() })
                    }
                    _ => continue,
                });
            }
        }
        numbers.iter().copied().min().zip(numbers.iter().copied().max())
    }

    /// What comes to someone beyond HP and short of a warning, each with whether it is certain.
    pub fn outlook(&self, who: CreatureId) -> Vec<(Fact, bool)> {
        let is_shown = |it: &Fact| {
            it.is_about(who) && it.severity > Severity::Harm && !matches!(it.what, What::Hp(_))
        };
        let runs: Vec<Vec<Fact>> = self
            .with(who)
            .flatten()
            .map(|run| run.outcomes().into_iter().filter(is_shown).collect())
            .collect();
        // Uses that come back are one thing, however many they are.
        let is_same = |one: &Fact, other: &Fact| match (&one.what, &other.what) {
            (What::Regained { many: one, .. }, What::Regained { many: other, .. }) => one == other,
            _ => one.sentence() == other.sentence(),
        };
        let mut outlook: Vec<(Fact, bool)> = Vec::new();
        for fact in runs.iter().flatten() {
            if outlook.iter().any(|(known, _)| is_same(known, fact)) {
                continue;
            }
            let in_each: Vec<Option<&Fact>> =
                runs.iter().map(|run| run.iter().find(|it| is_same(it, fact))).collect();
            let mut fact = fact.clone();
            if let What::Regained { least, most, .. } = &mut fact.what {
                for other in in_each.iter().flatten() {
                    if let What::Regained { most: amount, .. } = other.what {
                        (*least, *most) = (amount.min(*least), amount.max(*most));
                    }
                }
            }
            outlook.push((fact, in_each.iter().all(Option::is_some)));
        }
        outlook
    }

    /// Who would die or suffer, and why, the worst first.
    pub fn warnings(&self) -> Vec<Warning> {
        let before = &self.before;
        let worst = |it: &Character| {
            // The last list that they are in is the one that runs longest.
            let warnings = self.with(it.id).filter_map(|runs| warning(runs, before, it.id));
            warnings
                .reduce(|worst, next| if next.severity <= worst.severity { next } else { worst })
        };
        let mut warnings: Vec<Warning> = before.party().filter_map(worst).collect();
        warnings.order_by(|it| it.severity);
        warnings
    }
}
