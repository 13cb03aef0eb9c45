//! What an expected value is made of.

use std::iter::Sum;
use std::ops::{Add, Mul};

/// How far ahead anything is looked at.
pub const ROUNDS: usize = 4;

/// A number for this round, and for each of the next.
pub type ByRound = [f64; ROUNDS];

/// All in HP, and as the user's side sees it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Worth {
    /// Dealt at once.
    pub damage: f64,
    /// Of use only to someone who is hurt.
    pub healing: f64,
    /// The further damage that their side deals for it.
    pub deals: ByRound,
    /// As much again, if all of their side go at its target.
    pub exposes: ByRound,
    /// The damage that their side is spared by it.
    pub spares: ByRound,
}

/// Over so many rounds, of which the last may be a part.
pub fn over(rounds: f64, all: &ByRound) -> f64 {
    (0..).zip(all).map(|(round, it)| it * (rounds - f64::from(round)).clamp(0.0, 1.0)).sum()
}

impl Worth {
    pub fn of_damage(damage: f64) -> Self {
        Self { damage, ..Self::default() }
    }

    /// It comes about again in each round, with that round's chance.
    pub fn recurring(self, chances: ByRound) -> Self {
        let (deals, spares) = (self.damage + self.deals[0], self.spares[0]);
        Self {
            deals: chances.map(|it| it * deals),
            spares: chances.map(|it| it * spares),
            ..Self::default()
        }
    }

    pub fn is_of_any_use(&self) -> bool {
        self.damage > 0.0
            || self.healing > 0.0
            || [self.deals, self.exposes, self.spares].as_flattened().iter().any(|it| *it > 0.0)
    }

    fn with(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        let each =
            |ours: ByRound, theirs: ByRound| std::array::from_fn(|at| join(ours[at], theirs[at]));
        Self {
            damage: join(self.damage, other.damage),
            healing: join(self.healing, other.healing),
            deals: each(self.deals, other.deals),
            exposes: each(self.exposes, other.exposes),
            spares: each(self.spares, other.spares),
        }
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(other, f64::add)
    }
}

impl Mul<f64> for Worth {
    type Output = Self;

    fn mul(self, share: f64) -> Self {
        self.with(self, |it, _| it * share)
    }
}

impl Sum for Worth {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::default(), Self::add)
    }
}
