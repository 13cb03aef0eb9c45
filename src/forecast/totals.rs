//! What the runs add up to. Totals add in any order to the same, so workers can share the runs.

use super::plan::PART_OF;
use super::run::{LAST_ROUND, Outcome};
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

crate::keyed! {
    pub enum Measure {
        Win =   "win" "Your side wins",
        Drop = "drop" "Someone drops",
        Death = "death" "Someone dies",
        Injury = "injury" "A lasting injury",
        Rounds = "rounds" "Rounds",
        HpLeft = "hp" "HP left",
        SlotsLeft = "slots" "Spell slots left",
    }
}

/// Every measure is counted in thousandths, which keeps the sums exact.
const ONE: i64 = 1000;
/// 19 times in 20, the truth is within so many standard errors.
const SPREAD: f64 = 1.96;
/// A loss, and then a win with each tenth of the party's HP.
const GRADES: usize = 12;

/// A number, and how far off it may be.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub margin: f64,
}

impl Estimate {
    /// What never happened in a few runs still has a margin.
    pub fn of_chance(times: i64, runs: i64) -> Self {
        let (times, runs) = (times as f64, runs.max(1) as f64);
        let hedged = (times + 2.0) / (runs + 4.0);
        Self {
            mean: times / runs,
            margin: SPREAD * (hedged * (1.0 - hedged) / (runs + 4.0)).sqrt(),
        }
    }

    /// For a difference: whether it may well be none.
    pub fn is_noise(self) -> bool {
        self.mean.abs() <= self.margin
    }
}

fn merge<T: Clone>(ours: &mut Vec<T>, theirs: &[T], add: fn(&mut T, &T)) {
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| add(ours, theirs));
    ours.extend_from_slice(theirs.get(ours.len()..).unwrap_or_default());
}

fn add_sums(ours: &mut Vec<(i64, i64)>, theirs: &[(i64, i64)]) {
    merge(ours, theirs, |ours, theirs| *ours = (ours.0 + theirs.0, ours.1 + theirs.1));
}

fn sums(values: impl Iterator<Item = i64>) -> Vec<(i64, i64)> {
    values.map(|it| (it, it * it)).collect()
}

fn estimate(sums: &[(i64, i64)], measure: Measure, runs: i64, hedge: f64) -> Estimate {
    let ((sum, squares), runs) =
        (sums.get(measure.index()).copied().unwrap_or_default(), runs.max(1) as f64);
    let (mean, squares) = (sum as f64 / ONE as f64 / runs, squares as f64 / (ONE * ONE) as f64);
    Estimate {
        mean,
        margin: SPREAD * (((squares + hedge) / runs - mean * mean).max(0.0) / runs).sqrt(),
    }
}

fn values(outcome: &Outcome) -> [i64; Measure::ALL.len()] {
    let (fates, share) =
        (&outcome.fates, |(left, most): (i32, i32)| i64::from(left) * ONE / i64::from(most.max(1)));
    let flags = [
        outcome.won,
        fates.iter().any(|it| it.dropped),
        fates.iter().any(|it| it.died),
        fates.iter().any(|it| it.injured),
    ];
    let [win, drop, death, injury] = flags.map(|it| i64::from(it) * ONE);
    [
        win,
        drop,
        death,
        injury,
        i64::from(outcome.rounds) * ONE,
        share(outcome.hp),
        share(outcome.slots),
    ]
}

/// Under one rulebook.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub runs: i64,
    /// For each measure, the sum of its values and of their squares.
    sums: Vec<(i64, i64)>,
    /// Each name, with how often they dropped and how often they died.
    pub risks: Vec<(String, i64, i64)>,
    /// How many runs took each number of rounds.
    pub lengths: Vec<i64>,
    pub stalled: i64,
    pub has_slots: bool,
    /// How many runs got each grade, and the first that did.
    grades: Vec<(i64, i32)>,
    /// How well it went, and its number.
    worst: (i64, i32),
}

impl Findings {
    fn of(number: i32, outcome: &Outcome) -> Self {
        let values = values(outcome);
        let (win, hp) = (values[Measure::Win.index()], values[Measure::HpLeft.index()]);
        let deaths = outcome.fates.iter().filter(|it| it.died).count() as i64;
        let grade = if outcome.won { 1 + (hp * 10 / ONE) as usize } else { 0 };
        let rounds = outcome.rounds.min(LAST_ROUND * 2);
        Self {
            runs: 1,
            sums: sums(values.into_iter()),
            risks: outcome
                .fates
                .iter()
                .map(|it| (it.name.clone(), it.dropped.into(), it.died.into()))
                .collect(),
            lengths: (0..=rounds).map(|it| (it == rounds).into()).collect(),
            stalled: outcome.stalled.into(),
            has_slots: outcome.slots.1 > 0,
            grades: (0..GRADES)
                .map(|it| if it == grade { (1, number) } else { (0, i32::MAX) })
                .collect(),
            worst: (win * 2 + hp - deaths * ONE * 4, number),
        }
    }

    fn add(&mut self, other: &Self) {
        (self.runs, self.stalled) = (self.runs + other.runs, self.stalled + other.stalled);
        self.worst = self.worst.min(other.worst);
        add_sums(&mut self.sums, &other.sums);
        merge(&mut self.risks, &other.risks, |ours, theirs| {
            (ours.1, ours.2) = (ours.1 + theirs.1, ours.2 + theirs.2)
        });
        merge(&mut self.lengths, &other.lengths, |ours, theirs| *ours += theirs);
        merge(&mut self.grades, &other.grades, |ours, theirs| {
            *ours = (ours.0 + theirs.0, ours.1.min(theirs.1))
        });
    }

    pub fn estimate(&self, measure: Measure) -> Estimate {
        match self.sums.get(measure.index()) {
            Some((sum, _)) if measure < Measure::Rounds => {
                Estimate::of_chance(sum / ONE, self.runs)
            }
            _ => estimate(&self.sums, measure, self.runs, 0.0),
        }
    }

    /// The number of a run that half the others went better than, by the HP that were left.
    pub fn typical(&self) -> i32 {
        let mut so_far = 0;
        let median = self.grades.iter().find(|(count, _)| {
            so_far += count;
            so_far * 2 > self.runs
        });
        median.map_or(0, |it| it.1)
    }

    /// That of the one with the most deaths, and then with the least left.
    pub fn worst(&self) -> i32 {
        self.worst.1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// By rulebook, once any run has been played out.
    pub books: Vec<Findings>,
    /// As the sums of `Findings`, of what the second rulebook changed in each run.
    changes: Vec<(i64, i64)>,
    /// The runs in which the engine refused a command. They count toward nothing else.
    pub stopped: i64,
    /// The number of the first of those, and why.
    pub first_stop: Option<(i32, String)>,
    pub(super) unused: Option<Vec<(String, String)>>,
}

impl Totals {
    pub(super) fn of(number: i32, outcomes: &[Outcome]) -> Self {
        let changes = match outcomes {
            [first, second] => sums(
                values(second).into_iter().zip(values(first)).map(|(second, first)| second - first),
            ),
            _ => Vec::new(),
        };
        Self {
            books: outcomes.iter().map(|it| Findings::of(number, it)).collect(),
            changes,
            ..Self::default()
        }
    }

    pub(super) fn stopped(number: i32, cause: String) -> Self {
        Self { stopped: 1, first_stop: Some((number, cause)), ..Self::default() }
    }

    pub fn add(&mut self, other: Self) {
        merge(&mut self.books, &other.books, Findings::add);
        add_sums(&mut self.changes, &other.changes);
        self.stopped += other.stopped;
        self.first_stop = self.first_stop.take().into_iter().chain(other.first_stop).min();
        match (&mut self.unused, other.unused) {
            (Some(ours), Some(theirs)) => ours.retain(|it| theirs.contains(it)),
            (ours, theirs) => *ours = ours.take().or(theirs),
        }
    }

    /// Whose they are, and the abilities that no run used, or that ran only in part.
    pub fn unused(&self) -> Vec<(String, String)> {
        let all = self.unused.as_deref().unwrap_or_default();
        let is_listed_whole = |(whose, name): &(String, String)| {
            name.strip_prefix(PART_OF)
                .is_some_and(|name| all.iter().any(|it| it.0 == *whose && it.1 == name))
        };
        all.iter().filter(|it| !is_listed_whole(it)).cloned().collect()
    }

    /// Whether the second rulebook changed no number of any run.
    pub fn are_alike(&self) -> bool {
        self.changes.iter().all(|(_, squares)| *squares == 0)
    }

    /// Those that stopped included.
    pub fn runs(&self) -> i64 {
        self.stopped + self.books.first().map_or(0, |it| it.runs)
    }

    /// What the second rulebook changes. Each run is held against its twin, so their shared luck
    /// drops out.
    pub fn change(&self, measure: Measure) -> Estimate {
        // A chance that differed in a run or two has not been shown to differ.
        let hedge = if measure < Measure::Rounds { 1.0 } else { 0.0 };
        estimate(&self.changes, measure, self.runs() - self.stopped, hedge)
    }
}
