//! The rolls of a command, as data, for showing the one that mattered.

use super::Rolled;
use crate::dice::{Face, Roll};
use crate::engine::{Play, What};
use crate::game::Audience;

/// More d20s than this are a crowd's, and none of them stands out.
const MOST_FEATURED: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Throw {
    pub total: i64,
    /// Empty if someone rolled real dice.
    pub faces: Vec<Face>,
    pub is_a_test: bool,
    pub to_hit: bool,
    pub natural: Option<i32>,
    pub passed: Option<bool>,
    pub dc: Option<i32>,
}

impl Throw {
    pub fn of(roll: &Roll) -> Self {
        let mut counted = roll.faces.iter().filter(|it| it.counts);
        let natural = counted
            .next()
            .filter(|it| it.sides == 20 && counted.next().is_none())
            .map(|it| it.value as i32);
        Self { total: roll.total, faces: roll.faces.clone(), natural, ..Self::default() }
    }

    pub(super) fn take_in(&mut self, rolled: Rolled, dc: Option<i32>) {
        self.total = rolled.total.map_or(self.total, i64::from);
        (self.natural, self.passed, self.dc) = (rolled.natural, dc.map(|_| rolled.passed), dc);
    }
}

/// Its few d20 tests, or else the dice that it began with.
pub(super) fn featured(all: Vec<Throw>) -> Vec<Throw> {
    let tests = all.iter().filter(|it| it.is_a_test).count();
    match tests {
        1..=MOST_FEATURED => all.into_iter().filter(|it| it.is_a_test).collect(),
        _ => all.into_iter().take(1).filter(|it| !it.is_a_test).collect(),
    }
}

impl Play<'_> {
    /// A secret roll makes no show.
    pub(super) fn show(&mut self, throw: Throw) {
        if self.audience == Audience::Everyone {
            self.throws.push(throw);
        }
    }

    /// For an attack whose target has raised their AC since it was rolled.
    pub fn amend_last_attack(&mut self, armor_class: i32, hits: bool) {
        if let Some(throw) = self.throws.iter_mut().rfind(|it| it.to_hit) {
            (throw.dc, throw.passed) = (Some(armor_class), Some(hits));
        }
        let attack = self.facts.iter_mut().rev().find_map(|it| match &mut it.what {
            What::Test(roll) if roll.to_hit => Some(roll),
            _ => None,
        });
        if let Some(roll) = attack {
            (roll.dc, roll.passed) = (Some(armor_class), hits && roll.passed);
        }
    }
}
