//! What the figures of a formula stand for.

use super::refuse;
use crate::engine::kit::*;
use crate::game::language::formula::{self, Figure, Figures};

impl World {
    pub fn figures<'a>(
        &'a self,
        creature: &'a Character,
        given: &'a Figures,
    ) -> impl Fn(Figure) -> i32 {
        move |figure| match figure {
            Figure::Level => creature.profile.level(),
            Figure::Proficiency => creature.proficiency(),
            Figure::Modifier(ability) => creature.profile.modifier(ability),
            Figure::Keyed(key) => {
                let setting = || self.setting(key).map_or(0, |it| self.rulebook.figure(it));
                given.get(key).copied().unwrap_or_else(setting)
            }
        }
    }
}

impl Play<'_> {
    /// A formula with this creature's figures. An empty one is 0.
    pub fn dice(&self, who: Id, given: &Figures, text: &str, cause: &str) -> Step<Dice> {
        let (creature, text) = (self.character(who)?, if text.is_empty() { "0" } else { text });
        formula::read(text, &self.world.figures(creature, given)).or_else(|problem| {
            refuse(format!("{cause}: “{text}” fails for {}, as {problem}.", creature.name()))
        })
    }

    /// Nobody calls out a roll as below zero, so its sign is put on afterward.
    pub fn roll_amount(&mut self, roller: Roller, title: &str, dice: Dice) -> Step<i32> {
        let (dice, sign) = dice.without_minus();
        Ok(sign * self.roll_dice(roller, title, &dice)?)
    }
}
