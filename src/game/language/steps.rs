//! A step: perhaps a cue, a cost, and an attack or a save, and then actions.

use super::Ongoing;
use super::{Action, Counted, Formula, Given, Name, OnlyIf, Reset, When};
use crate::game::{Ability, Skill, Test, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum AttackKind {
        Melee = "melee" "Melee weapon",
        Ranged = "ranged" "Ranged weapon",
        MeleeSpell = "melee-spell" "Melee spell",
        RangedSpell = "ranged-spell" "Ranged spell",
    }
}

impl AttackKind {
    pub fn is_ranged(self) -> bool {
        matches!(self, Self::Ranged | Self::RangedSpell)
    }

    pub fn is_spell(self) -> bool {
        matches!(self, Self::MeleeSpell | Self::RangedSpell)
    }
}

sparse! {
    pub struct Save {
        pub ability: Ability,
        /// It is a check of this skill, and no save.
        pub skill: Option<Skill>,
        pub dc: Formula,
        /// A success still takes half the damage.
        pub halves: bool,
        /// Each reason for it, with when that holds.
        pub advantage: Vec<(String, OnlyIf)>,
        pub disadvantage: Vec<(String, OnlyIf)>,
    }

    /// A roll of bare dice, which stands in for a save.
    pub struct Chance {
        pub dice: Formula,
        /// So much or less is a failure.
        pub at_most: Formula,
    }

    pub struct ToHit {
        pub kind: AttackKind,
        /// If it is not the user's spell attack bonus.
        pub bonus: Formula,
    }

    pub struct Trigger {
        pub when: When,
        /// The button's label, or the key of the tracker or the condition.
        pub subject: String,
        /// What an effect's button takes of a turn, if anything.
pub takes: Option<super::Takes>,
pub reaches: i32,
        #[serde(rename = "if")]
        pub only_if: OnlyIf,
        /// A question that the DM has to say yes to.
        pub asks: String,
        /// What its uses are counted under.
        pub key: String,
        /// How often it goes off before `per` comes round, if there is a limit.
        pub uses: i32,
        pub per: Reset,
        /// What pays for it. It is then offered, and may be declined.
        pub spends: Option<Counted>,
        /// If that is not one.
        pub cost: Formula,
        /// What paid for it comes back if the roll fails all the same.
        pub refund: bool,
        /// It takes their reaction as well.
        pub reaction: bool,
        /// When its cue comes to several at once, it goes off for the first alone.
        pub once: bool,
        pub chance: Option<Chance>,
        pub attack: Option<ToHit>,
        pub save: Option<Save>,
        /// How many rays or darts.
        pub times: Formula,
        /// So many HP, spent on the targets from the weakest up. It reaches those that are covered.
        pub pool: Formula,
        /// Its healing is rolled once and shared out, and lifts nobody past half their maximum.
        pub shared: bool,
        /// After this result of the save, its user cannot do it to that target for a day.
        pub immunity: Option<super::Outcome>,
        pub actions: Vec<Action>,
        /// For each target that was hit, or that failed.
        pub then: Vec<Trigger>,
    }
}

impl Save {
    pub fn test(&self) -> Test {
        self.skill.map_or(Test::Save(self.ability), Test::Skill)
    }
}

impl ToHit {
    pub fn formula(&self) -> Formula {
        match self.bonus.is_empty() {
            true => Formula::read(&Name::from(Given::ToHit).written()),
            false => self.bonus.clone(),
        }
    }
}

impl Trigger {
    pub fn of(actions: Vec<Action>) -> Self {
        Self { actions, ..Self::default() }
    }

    /// Whatever it rolls, it ends in a reminder or in a marker, and changes no number.
    pub fn only_says(&self) -> bool {
        self.all_actions()
            .iter()
            .all(|it| it.is_a_reminder() || it.effect().is_some_and(Ongoing::is_a_marker))
    }

    pub fn rolls(&self) -> bool {
        self.save.is_some() || self.attack.is_some() || self.chance.is_some()
    }

    pub fn reaches_another(&self) -> bool {
        self.when.is_about_another() || self.actions.iter().any(|it| it.to == super::Aim::Other)
    }

    /// How much it spends.
    pub fn price(&self) -> Formula {
        if self.cost.is_empty() { 1.into() } else { self.cost.clone() }
    }

    /// Its own, and those of the steps that follow it.
    pub fn all_actions(&self) -> Vec<&Action> {
        self.actions.iter().chain(self.then.iter().flat_map(Self::all_actions)).collect()
    }

    /// Gives this key and name to each effect in it that has none.
    pub fn complete(&mut self, key: &str, name: &str) {
        for effect in self.actions.iter_mut().filter_map(Action::effect_mut) {
            Rc::make_mut(effect).complete(key, name);
        }
        self.then.iter_mut().for_each(|step| step.complete(key, name));
    }

    /// Gives the new name to each effect in it that has the old.
    pub fn rename_effects(&mut self, old: &str, new: &str) {
        for effect in self.actions.iter_mut().filter_map(Action::effect_mut) {
            Rc::make_mut(effect).rename(old, new);
        }
        self.then.iter_mut().for_each(|step| step.rename_effects(old, new));
    }
}
