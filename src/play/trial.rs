//! A character's d20 test between the roll and its outcome, when rules may still change it.

use super::{Play, Rolled, Step};
use crate::campaign::{Change, Id};
use crate::rules::checks::d20::D20;
use crate::words::whole;

pub struct Trial {
    pub who: Id,
    pub title: String,
    pub roll: D20,
    pub dc: Option<i32>,
    pub rolled: Rolled,
}

impl Trial {
    /// "Pim: Stealth, 12 against DC 15".
    pub fn standing(&self) -> String {
        let result = self.rolled.result();
        let against =
            self.dc.map_or(String::new(), |dc| format!(" against {} {dc}", self.roll.against()));
        format!("{}, {result}{against}", self.title)
    }

    /// Whether adding as much as `most` might make a difference.
    pub fn could_gain_from(&self, most: i32) -> bool {
        let is_fumble = self.roll.naturals_decide && self.rolled.natural == Some(1);
        let is_out_of_reach =
            self.rolled.total.zip(self.dc).is_some_and(|(total, dc)| total + most < dc);
        !self.rolled.passed && !is_fumble && !is_out_of_reach
    }

    pub fn add(&mut self, play: &mut Play, amount: i32) -> Step {
        let rolled = &mut self.rolled;
        rolled.total = rolled.total.map(|total| total + amount);
        rolled.passed = match (rolled.total, self.dc) {
            (Some(total), Some(dc)) => total >= dc,
            (None, Some(_)) => {
                play.choose(&format!("Does {amount} more make it pass?"), &["No", "Yes"])? == 1
            }
            (_, None) => false,
        };
        self.announce(play);
        Ok(())
    }

    /// One more d20, with the same modifiers.
    pub fn reroll(&self, play: &mut Play, reason: &str) -> Step<Rolled> {
        let mut roll = self.roll.clone();
        roll.terms.retain(|term| matches!(term.change, Change::Bonus(..)));
        play.roll_d20(play.roller(self.who), &format!("{} ({reason})", self.title), roll, self.dc)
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
