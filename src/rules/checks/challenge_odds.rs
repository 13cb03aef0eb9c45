//! The exact chances of a skill challenge's four outcomes, if the rest of it is single checks.

use super::challenge::{doubles_naturals, ending, failures_to_lose};
use crate::campaign::challenge::Stakes;
use crate::engine::d20::D20;
use crate::rulebook::Rulebook;

/// In the order of `Outcome`, from a tally that has not reached the target.
pub fn outcome_chances(
    book: &Rulebook,
    stakes: &Stakes,
    successes: i32,
    failures: i32,
) -> [f64; 4] {
    let roll = D20 { naturals_decide: true, ..D20::flat(stakes.bonus) };
    let passing = (2..20).filter(|&face| roll.passes(face, stakes.dc)).count() as f64;
    let natural = 1 + usize::from(doubles_naturals(book));
    // Successes gained, failures gained, and the faces of the d20 that do it.
    let steps = [(natural, 0, 1.0), (1, 0, passing), (0, 1, 18.0 - passing), (0, natural, 1.0)];

    let (target, limit) = (stakes.target as usize, failures_to_lose(book, stakes) as usize);
    let side = (target.max(limit) + 2).max(successes.max(failures) as usize + 1);
    let mut reached = vec![0.0; side * side];
    reached[successes as usize * side + failures as usize] = 1.0;
    let mut chances = [0.0; 4];
    for tally in 0..reached.len() {
        let (won, lost, chance) = (tally / side, tally % side, reached[tally]);
        if won < target && lost < limit {
            for (wins, losses, faces) in steps {
                reached[tally + wins * side + losses] += chance * faces / 20.0;
            }
        } else if let Some(outcome) = ending(book, stakes, won as i32, lost as i32) {
            chances[outcome as usize] += chance;
        }
    }
    chances
}
