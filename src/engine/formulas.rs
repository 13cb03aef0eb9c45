//! What the figures of a formula stand for.

use super::{conditions, refuse};
use crate::engine::kit::*;
use crate::game::language::formula::{self, Figure, Figures};

impl World {
    pub fn figures<'a>(
        &'a self,
        creature: &'a Character,
        given: &'a Figures,
    ) -> impl Fn(Figure) -> i32 {
        self.figures_with(creature, None, given)
    }

    /// Where there may be another creature in it, which formulas call the target.
    pub fn figures_with<'a>(
        &'a self,
        creature: &'a Character,
        other: Option<&'a Character>,
        given: &'a Figures,
    ) -> impl Fn(Figure) -> i32 {
        move |figure| match figure {
            Figure::Level => creature.profile.level(),
            Figure::Proficiency => creature.proficiency(),
            Figure::Modifier(ability) => creature.profile.modifier(ability),
            Figure::Keyed("target.is.foe") => {
                other.is_some_and(|it| it.is_foe() != creature.is_foe()).into()
            }
            Figure::Keyed(key) => {
                let fact = || match key.strip_prefix("target.") {
                    Some(key) => Some(other.and_then(|it| self.fact(it, key)).unwrap_or(0)),
                    None => self.fact(creature, key),
                };
                let setting = || self.setting(key).map(|it| self.rulebook.figure(it));
                given.get(key).copied().or_else(fact).or_else(setting).unwrap_or(0)
            }
        }
    }

    /// The maximum is the sheet's, since the effects that change it may themselves ask for a fact.
    fn fact(&self, creature: &Character, key: &str) -> Option<i32> {
        let (hp, most) = (creature.hp, creature.profile.max_hp);
        let is_ally = |it: &&Character| {
            it.id != creature.id
                && it.is_foe() == creature.is_foe()
                && self.is_fighting(it.id)
                && conditions::can_act(self, it)
        };
        Some(match key.split_once('.').unwrap_or((key, "")) {
            ("hp", "") => hp,
            ("max-hp", "") => most,
            ("size", "") => creature.profile.size.index() as i32,
            ("allies", "") => self.creatures().filter(is_ally).count() as i32,
            ("is", "hurt") => (hp < most).into(),
            ("is", "bloodied") => (hp <= most / 2).into(),
            ("is", condition) => {
                conditions::current(self, creature).contains(&Condition::read(condition)?).into()
            }
            ("type", kind) => (creature.creature_type().key() == kind).into(),
            ("under", effect) => creature.is_under(effect).into(),
            _ => return None,
        })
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
