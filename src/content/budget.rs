//! How hard a fight is, by the XP budget of the 2024 game.

use crate::keyed;
use crate::text::keyed::Keyed;
use crate::text::rows;

keyed! {
    pub enum Difficulty {
        Low = "low" "Low",
        Moderate = "moderate" "Moderate",
        High = "high" "High",
        Beyond = "beyond" "Beyond High",
    }
}

/// The most XP that a Low, a Moderate and a High fight may have.
pub struct Budget(pub [i32; 3]);

impl Budget {
    /// A level past the table's last counts as that one.
    pub fn of(levels: impl IntoIterator<Item = i32>) -> Self {
        let mut sums = [0; 3];
        for level in levels {
            let row =
                rows::<4>(include_str!("../../data/xp-budget.tsv")).take(level as usize).last();
            for (sum, cell) in sums.iter_mut().zip(&row.unwrap_or_default()[1..]) {
                *sum += cell.parse().unwrap_or(0);
            }
        }
        Self(sums)
    }

    pub fn difficulty(&self, xp: i32) -> Difficulty {
        Difficulty::ALL[self.0.iter().filter(|&&most| xp > most).count()]
    }
}
