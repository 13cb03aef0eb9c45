//! Looks for the fewest changes to a fight's monsters that bring a risk to where the DM wants it.

use super::{Estimate, Forecast, Measure, Plan};
use crate::campaign::fight::Foes;
use serde::{Deserialize, Serialize};

/// How near to its goal a risk has to come, in points.
pub const NEAR: f64 = 5.0;
pub const MOST_CHANGES: usize = 8;
/// The runs of a first look, and of a fight that looks near enough.
const RUNS: (i32, i32) = (80, 400);
/// How far off a first look may be.
const PROMISING: f64 = 13.0;
/// So many fights of each number of changes are changed further.
const KEPT: usize = 2;
/// Of a fight with more kinds, only those with the most XP are changed.
const MOST_KINDS: usize = 4;
/// Percent of its usual HP, which is about what rolling them could give.
const HP: [i32; 6] = [50, 75, 90, 110, 125, 150];

crate::keyed! {
    pub enum Risk {
        Drop = "drop" "Someone drops",
        Death = "death" "Someone dies",
        Loss = "loss" "The party loses",
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub risk: Risk,
    pub percent: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// For each kind in the fight: how many there are to be, and with how many HP.
    pub foes: Vec<(i32, i32)>,
    /// In how many of how many runs the risk came about.
    pub times: (i64, i64),
    /// If not, this is only the nearest that was found.
    pub is_near: bool,
}

impl Suggestion {
    pub fn risk(&self) -> Estimate {
        Estimate::of_chance(self.times.0, self.times.1)
    }

    /// A line for each kind that is changed.
    pub fn changes(&self, foes: &[Foes]) -> Vec<String> {
        let mut lines = Vec::new();
        for (it, &(count, hp)) in foes.iter().zip(&self.foes) {
            let (name, usual) = (it.monster.name(), it.monster.profile.max_hp);
            lines.extend(
                (count != it.count).then(|| format!("{name}: {count} in place of {}.", it.count)),
            );
            lines.extend(
                (hp != usual && count > 0).then(|| format!("{name}: {hp} HP in place of {usual}.")),
            );
        }
        lines
    }

    pub fn applied_to(&self, foes: &[Foes]) -> Vec<Foes> {
        with(foes, &self.foes)
    }
}

fn with(foes: &[Foes], numbers: &[(i32, i32)]) -> Vec<Foes> {
    let changed = |(it, &(count, hp)): (&Foes, _)| {
        let mut it = Foes { count, ..it.clone() };
        if hp != it.monster.profile.max_hp {
            (it.monster.hp, it.monster.profile.max_hp) = (hp, hp);
        }
        it
    };
    foes.iter().zip(numbers).map(changed).filter(|it| it.count > 0).collect()
}

struct Look {
    found: Suggestion,
    /// By how many points its risk is too high.
    excess: f64,
    /// The share of their HP that the party lost, which tells apart fights that are all safe or all lost.
    harm: f64,
}

impl Look {
    fn distance(&self) -> f64 {
        self.excess.abs() + self.harm * self.excess.signum()
    }
}

struct Search<'a> {
    plan: &'a Plan,
    foes: &'a [Foes],
    goal: Goal,
    before_each: &'a dyn Fn(),
}

impl Search<'_> {
    fn look(&self, foes: Vec<(i32, i32)>, runs: i32) -> Option<Look> {
        let mut plan = Plan { rival: None, ..self.plan.clone() };
        plan.fights.iter_mut().for_each(|it| it.foes = with(self.foes, &foes));
        let findings =
            Forecast::new(&plan).ok()?.play_each(0..runs, self.before_each).books.pop()?;
        let share = match self.goal.risk {
            Risk::Drop => findings.estimate(Measure::Drop).mean,
            Risk::Death => findings.estimate(Measure::Death).mean,
            Risk::Loss => 1.0 - findings.estimate(Measure::Win).mean,
        };
        let excess = share * 100.0 - f64::from(self.goal.percent);
        let times = ((share * findings.runs as f64).round() as i64, findings.runs);
        let harm = 1.0 - findings.estimate(Measure::HpLeft).mean;
        Some(Look {
            found: Suggestion { foes, times, is_near: excess.abs() <= NEAR },
            excess,
            harm,
        })
    }

    /// A second look at one that may be near enough.
    fn judge(&self, foes: Vec<(i32, i32)>) -> Option<Look> {
        let first = self.look(foes, RUNS.0)?;
        if first.excess.abs() > PROMISING {
            Some(first)
        } else {
            self.look(first.found.foes, RUNS.1)
        }
    }

    /// The fights that are one change away, toward the goal: a monster more or less, or else other HP.
    fn next_to(&self, look: &Look) -> Vec<Vec<(i32, i32)>> {
        let (now, step) = (&look.found.foes, if look.excess > 0.0 { -1 } else { 1 });
        let mut kinds = Vec::from_iter((0..now.len()).filter(|&at| self.foes[at].monster.is_foe()));
        kinds.sort_by_key(|&at| self.foes[at].monster.monster.as_ref().map(|it| -it.xp));
        kinds.truncate(MOST_KINDS);
        let counts =
            kinds.iter().map(|&at| (at, (now[at].0 + step, now[at].1))).filter(|it| it.1.0 >= 0);
        let strongest = kinds
            .iter()
            .copied()
            .find(|&at| now[at].0 > 0 && now[at].1 == self.foes[at].monster.profile.max_hp);
        let scaled = |at: usize| {
            let percents = HP.into_iter().filter(move |it| (it - 100).signum() == step);
            percents.map(move |it| (at, (now[at].0, (now[at].1 * it / 100).max(1))))
        };
        let changed = |(at, numbers)| {
            let mut all = now.clone();
            all[at] = numbers;
            all
        };
        counts.chain(strongest.into_iter().flat_map(scaled)).map(changed).collect()
    }
}

/// Every fight of the plan is taken to be its first.
pub fn suggest(plan: &Plan, goal: Goal, before_each: &dyn Fn()) -> Option<Suggestion> {
    let search = Search { plan, foes: &plan.fights.first()?.foes, goal, before_each };
    let usual = Vec::from_iter(search.foes.iter().map(|it| (it.count, it.monster.profile.max_hp)));
    let first = search.judge(usual.clone())?;
    let (mut nearest, mut tried) = ((first.distance(), first.found.clone()), vec![usual]);
    let mut kept = vec![first];
    for _ in 0..MOST_CHANGES {
        let next = Vec::from_iter(kept.drain(..).flat_map(|it| search.next_to(&it)));
        for foes in next {
            if nearest.1.is_near {
                return Some(nearest.1);
            }
            if crate::game::include(&mut tried, foes.clone(), true)
                && let Some(look) = search.judge(foes)
            {
                if look.found.is_near || look.distance() < nearest.0 {
                    nearest = (look.distance(), look.found.clone());
                }
                kept.push(look);
            }
        }
        kept.sort_by(|one, other| one.distance().total_cmp(&other.distance()));
        kept.truncate(KEPT);
    }
    Some(nearest.1)
}
