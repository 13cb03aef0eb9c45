//! A character's d20 test between the roll and its outcome, when rules may still change it.

use super::Rolled;
use crate::engine::d20::{D20, Edge};
use crate::engine::{Play, Step};
use crate::game::language::{Detail, Details, Given, RollResult, When};
use crate::game::{Ability, Change, Condition, CreatureId, Scope, Skill, Test};
use crate::text::keyed::Keyed;
use crate::text::words::{signed, whole};

pub struct PendingRoll {
    pub who: CreatureId,
    pub title: String,
    pub roll: D20,
    pub dc: Option<i32>,
    pub rolled: Rolled,
    /// The triggers that have had their say, by their bearers, their cues and their positions.
    pub changed_by: Vec<(CreatureId, When, usize)>,
}

/// What the language may ask about a d20 roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollOutcome {
    /// An attack, a save or a check.
    kind: Given,
    is_death_save: bool,
    is_proficient: bool,
    ability: Option<Ability>,
    skill: Option<Skill>,
    /// Whether it is a save against each condition.
    against: [bool; Condition::ALL.len()],
    edge: Edge,
    natural: Option<i32>,
    total: Option<i32>,
    /// Above the DC or the AC, if there is one. A bare "pass" is 0, and a bare "fail" is −1.
    pub margin: i32,
    pub has_failed: bool,
}

impl RollOutcome {
    pub fn of(roll: &D20, rolled: Rolled, dc: Option<i32>) -> Self {
        let has_failed = dc.is_some() && !rolled.passed;
        let has_more_dice = roll.terms.iter().any(|it| matches!(it.change, Change::Dice(..)));
        let face =
            rolled.total.filter(|_| !has_more_dice).map(|it| (it - roll.bonus()).clamp(1, 20));
        Self {
            kind: match () {
                _ if roll.to_hit => Given::Attack,
                _ if roll.is_save => Given::Save,
                _ => Given::Check,
            },
            is_proficient: roll.is_proficient(),
            is_death_save: roll.test == Some(Test::DeathSave),
            ability: roll.test.as_ref().and_then(Test::ability),
            skill: if let Some(Test::Skill(skill)) = roll.test { Some(skill) } else { None },
            against: std::array::from_fn(|at| {
                roll.causes.contains(&Scope::Against(Condition::ALL[at]))
            }),
            edge: roll.edge(),
            natural: rolled.natural.or(face),
            total: rolled.total,
            margin: rolled.total.zip(dc).map_or(-i32::from(has_failed), |(total, dc)| total - dc),
            has_failed,
        }
    }

    pub fn is_save(self) -> bool {
        self.kind == Given::Save
    }

    pub fn details(self) -> Details {
        let mut details = Details::of(&[
            (self.kind, 1),
            (Given::Natural, self.natural.unwrap_or(0)),
            (Given::Total, self.total.unwrap_or(0)),
            (Given::PassedBy, self.margin),
            (Given::FailedBy, -self.margin),
        ]);
        details.mark(&[
            (Given::DeathSave, self.is_death_save),
            (Given::Proficient, self.is_proficient),
            (Given::Advantage, self.edge == Edge::Advantage),
            (Given::Disadvantage, self.edge == Edge::Disadvantage),
        ]);
        let with =
            self.ability.map(Detail::Ability).into_iter().chain(self.skill.map(Detail::Skill));
        let against = Condition::ALL.iter().filter(|it| self.against[it.index()]);
        with.chain(against.map(|&it| Detail::Against(it))).for_each(|it| details.set(it, 1));
        details
    }
}

impl PendingRoll {
    pub fn outcome(&self) -> RollOutcome {
        RollOutcome::of(&self.roll, self.rolled, self.dc)
    }

    /// A rule says how it comes out, whatever was rolled.
    pub fn declare(&mut self, play: &mut Play, result: RollResult, rule: &str) {
        self.rolled.passed = result != RollResult::Failure;
        let words = match (result, self.roll.to_hit) {
            (RollResult::Failure, true) => "a miss",
            (RollResult::Failure, false) => "a failure",
            (RollResult::Critical, true) => "a critical hit",
            (_, true) => "a plain hit",
            (_, false) => "a success",
        };
        play.say(format!("{rule} makes it {words}."));
    }

    /// "Pim: Stealth, 12 against DC 15".
    pub fn standing(&self) -> String {
        let result = self.rolled.result();
        let against =
            self.dc.map_or(String::new(), |dc| format!(" against {} {dc}", self.roll.against()));
        format!("{}, {result}{against}", self.title)
    }

    /// An automatic failure has no die to change.
    pub fn has_dice(&self) -> bool {
        self.roll.fails_because().is_none()
    }

    /// Whether adding as much as `most` might make a difference.
    pub fn could_gain_from(&self, most: i32) -> bool {
        let is_fumble = self.roll.naturals_decide && self.rolled.natural == Some(1);
        let is_out_of_reach =
            self.rolled.total.zip(self.dc).is_some_and(|(total, dc)| total + most < dc);
        self.has_dice() && !self.rolled.passed && !is_fumble && !is_out_of_reach
    }

    pub fn add(&mut self, play: &mut Play, amount: i32) -> Step {
        let rolled = &mut self.rolled;
        rolled.total = rolled.total.map(|total| total + amount);
        rolled.passed = match (rolled.total, self.dc) {
            _ if self.roll.naturals_decide && rolled.natural == Some(20) => true,
            (Some(total), Some(dc)) => total >= dc,
            (None, Some(_)) => {
                play.choose(&format!("With {}, does it pass?", signed(amount)), &["No", "Yes"])?
                    == 1
            }
            (_, None) => false,
        };
        self.announce(play);
        Ok(())
    }

    /// One more d20, with the same modifiers.
    pub fn roll_another(&self, play: &mut Play, reason: &str) -> Step<Rolled> {
        self.ask(play, reason, self.single_die(), self.dc)
    }

    /// Rolls the d20 again, or of two the lower, so that advantage or disadvantage still holds.
    pub fn reroll(&self, play: &mut Play, reason: &str) -> Step<Rolled> {
        let edge = self.roll.edge();
        if edge == Edge::Straight {
            return self.roll_another(play, reason);
        }
        let reason = format!("{reason}, the lower die again");
        let Some(kept) = self.rolled.highest else {
            return self.ask(play, &reason, self.roll.clone(), self.dc);
        };
        let bonus = self.roll.bonus();
        let face = self.ask(play, &reason, self.single_die(), None)?.total.unwrap_or(0) - bonus;
        let natural = if edge == Edge::Advantage { face.max(kept) } else { face.min(kept) };
        Ok(Rolled {
            total: Some(natural + bonus),
            natural: Some(natural),
            highest: Some(face.max(kept)),
            passed: self.dc.is_some_and(|dc| self.roll.passes(natural, dc)),
        })
    }

    /// The whole test again, with advantage.
    pub fn roll_with_advantage(&self, play: &mut Play, reason: &str) -> Step<Rolled> {
        let mut roll = self.roll.clone();
        roll.terms.extend(Edge::Advantage.effect(reason));
        self.ask(play, reason, roll, self.dc)
    }

    fn single_die(&self) -> D20 {
        let mut roll = self.roll.clone();
        roll.terms.retain(|term| matches!(term.change, Change::Bonus(..) | Change::Dice(..)));
        roll
    }

    fn ask(&self, play: &mut Play, reason: &str, roll: D20, dc: Option<i32>) -> Step<Rolled> {
        play.roll_d20(play.roller(self.who), &format!("{} ({reason})", self.title), &roll, dc)
    }

    pub fn is_bettered_by(&self, other: Rolled) -> bool {
        (other.passed, other.total) > (self.rolled.passed, self.rolled.total)
    }

    pub fn replace(&mut self, play: &mut Play, rolled: Rolled) {
        self.rolled = rolled;
        self.announce(play);
    }

    fn announce(&self, play: &mut Play) {
        let mut result = Vec::from_iter(self.rolled.total.map(whole));
        result.extend(
            self.dc.map(|_| if self.rolled.passed { "a success" } else { "a failure" }.into()),
        );
        play.say(format!("That makes it {}.", result.join(", ")));
    }
}
