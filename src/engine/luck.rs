//! How the dice fall in one dry run. All that are rolled for one stake fall the same way.

use super::{Answer, Ask};
use crate::engine::Question;
use crate::engine::d20::D20;

/// A streak of passes less likely than this ends. Someone who has to save every round would
/// otherwise last for as many days as are skipped.
const LEAST_LIKELY: f64 = 1e-9;

/// What a roll decides. Dice that heal and dice that harm are at their worst at opposite ends, so a
/// preview tries each stake apart from the others.
#[derive(Clone, PartialEq)]
pub enum Stake {
    /// A save, or bare dice in place of one, for which high is good.
    Save,
    DeathSave,
    /// Any other d20.
    Check,
    /// An amount of whatever has this name.
    Amount(&'static str),
    /// A table by its name, with a roll for each thing that it can do.
    Table(String, Vec<i32>),
}

impl Default for Stake {
    fn default() -> Self {
        Self::Amount("")
    }
}

/// What can set off one of the table's rules, and so takes more ways to cover.
#[derive(Clone, Copy)]
pub(super) struct Matters {
    pub naturals: bool,
    pub failed_death_saves: bool,
}

/// The faces that a d20 is tried with. The last two only where a natural 1 or 20 does something.
const FACES: [i32; 4] = [20, 1, 19, 2];
/// The most death saves that someone is tried with failing before they come round.
const LONGEST_CLOSE_CALL: usize = 5;

#[derive(Clone)]
pub(super) struct Luck {
    /// For each stake in the order in which they come up, the way that it falls: 0 unless given.
    picks: Vec<usize>,
    matters: Matters,
    /// The stakes that have come up, each with how many ways it has.
    pub met: Vec<(Stake, usize)>,
    /// The titles of tests, with how often each has come up in its streak.
    streaks: Vec<(String, i32)>,
    /// The title of each death save that has failed on the way to a close call.
    failed: Vec<String>,
}

impl Luck {
    pub fn new(picks: Vec<usize>, matters: Matters) -> Self {
        Self { picks, matters, met: Vec::new(), streaks: Vec::new(), failed: Vec::new() }
    }

    fn pick(&mut self, stake: &Stake, ways: usize) -> usize {
        let place = self.met.iter().position(|(met, _)| met == stake).unwrap_or_else(|| {
            self.met.push((stake.clone(), ways));
            self.met.len() - 1
        });
        self.picks.get(place).copied().unwrap_or(0)
    }

    fn face(&mut self, stake: &Stake) -> i32 {
        FACES[self.pick(stake, if self.matters.naturals { FACES.len() } else { 2 })]
    }

    /// Where a failure leaves a mark, the worst that a survivor can face is to fail and then come round.
    fn death_save(&mut self, title: &String) -> i32 {
        let close_calls = if self.matters.failed_death_saves { LONGEST_CLOSE_CALL } else { 0 };
        let way = self.pick(&Stake::DeathSave, FACES.len() + close_calls);
        match way.checked_sub(FACES.len()) {
            None => FACES[way],
            Some(more) if self.failed.iter().filter(|it| *it == title).count() > more => 20,
            Some(_) => {
                self.failed.push(title.clone());
                2
            }
        }
    }

    fn runs_out(&mut self, title: String, roll: &D20, dc: i32) -> bool {
        let known = self.streaks.iter().position(|(other, _)| *other == title);
        let times = known.map_or(0, |index| self.streaks.swap_remove(index).1) + 1;
        // Odds take a while to work out.
        let runs_out = times % 10 == 0 && roll.chance(dc).powi(times) < LEAST_LIKELY;
        self.streaks.push((title, if runs_out { 0 } else { times }));
        runs_out
    }

    /// Every choice gets its first answer.
    pub fn answer(&mut self, Question { title, ask, .. }: Question, stake: &Stake) -> Answer {
        match (ask, stake) {
            (Ask::Choice(_), _) => Answer::Option(0),
            (Ask::D20 { roll, dc }, _) => {
                let face = match roll {
                    D20 { naturals_decide: true, to_hit: false, .. } => self.death_save(&title),
                    D20 { is_save: true, .. } => self.face(&Stake::Save),
                    _ => self.face(&Stake::Check),
                };
                let runs_out =
                    dc.is_some_and(|dc| roll.passes(face, dc) && self.runs_out(title, &roll, dc));
                Answer::Natural(if runs_out { 1 } else { face })
            }
            (Ask::Dice(_), Stake::Table(_, rolls)) => {
                Answer::Total(rolls[self.pick(stake, rolls.len())])
            }
            (Ask::Dice(dice), _) => {
                let is_high = if *stake == Stake::Save {
                    self.face(stake) > 10
                } else {
                    self.pick(stake, 2) == 0
                };
                Answer::Total(if is_high { dice.range().1 } else { dice.range().0 } as i32)
            }
        }
    }
}
