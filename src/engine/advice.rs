//! What a choice is about, for whatever makes it in a person's place.

use crate::engine::{Play, Step, World};
use crate::game::language::Takes;
use crate::game::{CounterId, CreatureId};

/// What it takes to use something.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Free,
    /// Of this level.
    Slot(i32),
    Counter(CounterId),
    /// An item or its charges, inspiration, or points.
    Other,
}

/// One way to use something at its cue.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub key: &'a str,
    pub takes: Takes,
    pub option: usize,
    pub cost: Cost,
    pub target: CreatureId,
}

/// A choice that is not listed here takes its first option.
#[derive(Clone, Copy)]
pub enum Decision<'a> {
    /// Option 0 spends nothing, and each of the others takes an offer.
    Spending { who: CreatureId, offers: &'a [Offer<'a>] },
    /// Each option is one of these to attack, and one more is nobody.
    Target { who: CreatureId, among: &'a [CreatureId] },
    /// Option 1 says that `other` is within the aura of `who`.
    Nearness { who: CreatureId, other: CreatureId },
    /// Each option is a creature that `who` makes of `bearer`, or calls up for them, the strongest first.
    Being { who: CreatureId, bearer: CreatureId, options: usize },
    /// Each option is one of these to take the next turn.
    Next { among: &'a [CreatureId] },
}

pub trait Adviser {
    fn choose(&self, world: &World, matter: Decision) -> usize;
}

impl Play<'_> {
    /// The adviser's choice, where one stands in for the people at the table.
    pub fn advice(&mut self, matter: Decision) -> Option<usize> {
        let chosen = self.answers.adviser.as_ref()?.choose(&self.world, matter);
        self.answers.heard += 1;
        Some(chosen)
    }

    /// Asks whether they spend something, which the second of `options` says that they do.
    pub fn offer(&mut self, who: CreatureId, question: &str, options: [&str; 2]) -> Step<bool> {
        let offer =
            Offer { key: "", takes: Takes::Free, option: 0, cost: Cost::Other, target: who };
        let advice = self.advice(Decision::Spending { who, offers: &[offer] });
        Ok(advice.map_or_else(|| self.choose_for(who, question, &options), Ok)? == 1)
    }
}
