//! What the figures of a formula stand for.

use super::{conditions, refuse};
use crate::campaign::inventory::ItemKind;
use crate::engine::kit::*;
use crate::game::language::Figures;
use crate::game::language::formula::{self, Figure};

/// Among the figures: the id of the item at hand.
pub const ITEM: &str = "item";

impl World {
    /// Those who stand with them, themselves and the fallen included: in their fight, or else the party.
    pub fn side_of<'a>(&'a self, creature: &Character) -> impl Iterator<Item = &'a Character> {
        let (is_foe, is_fighting) = (creature.is_foe(), self.is_fighting(creature.id));
        let is_there = move |it: &Character| {
            if is_fighting {
                self.is_fighting(it.id)
            } else {
                it.monster.is_some() == creature.monster.is_some()
            }
        };
        self.creatures().filter(move |it| it.is_foe() == is_foe && !it.sitting_out && is_there(it))
    }

    /// A setting that may be a formula, as it stands for this creature.
    pub fn dice_for(&self, setting: &Setting, creature: &Character) -> Dice {
        let (book, given) = (&self.rulebook, Figures::new());
        let written = book
            .formula(setting)
            .and_then(|it| formula::read(it, &self.figures(creature, &given)).ok());
        written.unwrap_or_else(|| Dice::flat(book.figure(setting)))
    }

    pub fn figure_for(&self, setting: &Setting, creature: &Character) -> i32 {
        let (least, most) = setting.range();
        (self.dice_for(setting, creature).range().0 as i32).clamp(least, most)
    }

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
                    Some(key) => Some(other.and_then(|it| self.fact(it, key, given)).unwrap_or(0)),
                    None => self.fact(creature, key, given),
                };
                let setting = || self.setting(key).map(|it| self.rulebook.figure(it));
                given.get(key).or_else(fact).or_else(setting).unwrap_or(0)
            }
        }
    }

    /// The maximum is the sheet's, since the effects that change it may themselves ask for a fact.
    fn fact(&self, creature: &Character, key: &str, given: &Figures) -> Option<i32> {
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
            ("side", "") => self.side_of(creature).count() as i32,
            ("fallen", "") => self.side_of(creature).filter(|it| it.hp == 0).count() as i32,
            ("party", "") => self.party().count() as i32,
            ("round", "") => self.fight.as_ref().map_or(0, |fight| fight.round),
            ("hour", "") => self.now.hour(),
            ("exhaustion", "") => creature.exhaustion,
            ("hit-dice", "") => creature.profile.hit_dice_left(),
            ("hit-die", "") => creature.profile.classes.iter().map(|it| it.hit_die).max()?,
            ("own", key) => {
                let item = given.get(ITEM).and_then(|id| creature.inventory.item(id));
                self.gauge(self.rulebook.tracker(key)?, creature, item).map_or(0, |it| it.value)
            }
            ("is", "monster") => creature.monster.is_some().into(),
            ("is", "fighting") => self.is_fighting(creature.id).into(),
            ("is", "armored") => creature.inventory.worn_armor().is_some().into(),
            ("is", "heavily-armored") => creature
                .inventory
                .worn_armor()
                .is_some_and(|it| it.kind == ItemKind::HeavyArmor)
                .into(),
            ("is", "concentrating") => {
                creature.status(&StatusKind::Concentration(String::new())).is_some().into()
            }
            ("is", "traveling") => {
                self.journey.iter().any(|it| it.travelers.contains(&creature.id)).into()
            }
            ("class", kind) if !kind.is_empty() => creature.profile.level_in(Keyed::read(kind)?),
            ("is", "hurt") => (hp < most).into(),
            ("is", "bloodied") => (hp <= most / 2).into(),
            ("is", "incapacitated") => (!conditions::can_act(self, creature)).into(),
            ("is", "unconscious") => conditions::current(self, creature)
                .iter()
                .any(|it| matches!(it, Condition::Unconscious | Condition::Asleep))
                .into(),
            ("is", condition) => {
                conditions::current(self, creature).contains(&Condition::read(condition)?).into()
            }
            ("immune", key) => self.is_warded(creature, key).into(),
            ("score", ability) => creature.profile.score(Keyed::read(ability)?),
            ("type", kind) => (creature.creature_type().key() == kind).into(),
            ("under", effect) => creature.is_under(effect).into(),
            _ => return None,
        })
    }
}

impl Play<'_> {
    /// As `World::figure_for`, with any dice in it rolled.
    pub fn roll_figure(&mut self, setting: &Setting, who: Id) -> Step<i32> {
        let (dice, (least, most)) =
            (self.world.dice_for(setting, self.character(who)?), setting.range());
        Ok(self.roll_amount(Roller::Tables, setting.label, dice)?.clamp(least, most))
    }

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
