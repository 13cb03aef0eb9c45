//! What is done, to whom, and when.

use super::{Ongoing, Reset};
use crate::game::{Ability, Condition, Skill, Test, is_default};
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum ActionKind {
        Remind = "remind" "Remind the DM",
        Damage = "damage" "Deal damage",
        Heal = "heal" "Heal",
        TemporaryHp = "temporary-hp" "Give temporary HP",
        Exhaustion = "exhaustion" "Change exhaustion",
        Tracker = "tracker" "Change a tracker",
        SetTracker = "set-tracker" "Set a tracker",
        Condition = "condition" "Add a condition",
        Cure = "cure" "Remove a condition",
        HitDice = "hit-dice" "Return Hit Dice",
        SpendHitDice = "spend-hit-dice" "Let them spend Hit Dice",
        Slot = "slot" "Return a spell slot",
        Inspire = "inspire" "Give inspiration",
        Gold = "gold" "Give or take gold",
        Xp = "xp" "Give XP",
        NextBonus = "next-bonus" "Add to their next d20 roll",
        NextAdvantage = "next-advantage" "Give advantage on their next d20 roll",
        Table = "table" "Roll on a table",
        Injury = "injury" "Give a listed injury",
        Wound = "wound" "Give an injury of your own",
        Die = "die" "Kill them",
        Stabilize = "stabilize" "Stabilize them",
        Revive = "revive" "Bring them back to life",
        Dispel = "dispel" "End the spells on them",
        Lessen = "lessen" "Lessen the damage",
        AddToRoll = "add-to-roll" "Add to the roll",
        Reroll = "reroll" "Roll it again",
        UseUp = "use-up" "Use the item up",
    }

    /// Of the save, if there is one.
    pub enum Outcome {
        Failure = "failure" "On a failure",
        Success = "success" "On a success",
        Always = "always" "Either way",
    }

    pub enum Aim {
        Target = "target" "The target",
        User = "user" "The user",
        Side = "side" "All of the user's side",
    }

    pub enum AttackKind {
        Melee = "melee" "Melee weapon",
        Ranged = "ranged" "Ranged weapon",
        MeleeSpell = "melee-spell" "Melee spell",
        RangedSpell = "ranged-spell" "Ranged spell",
    }

    pub enum TurnEdge {
        Start = "start" "until their next turn starts",
        End = "end" "until their next turn ends",
        UserStart = "user-start" "until the user's next turn starts",
        UserEnd = "user-end" "until the user's next turn ends",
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
    pub struct Action {
        #[serde(rename = "do")]
        pub kind: ActionKind,
        /// The type of damage, the words of a reminder, or the key of what it acts with. A cure without
        /// one ends the effect whose trigger this is.
        pub subject: String,
        /// A formula. A condition lasts so many rounds and an injury so many days, or if empty for good.
        pub amount: String,
        pub until: Option<TurnEdge>,
        pub on: Outcome,
        pub to: Aim,
        #[serde(rename = "if")]
        pub only_if: String,
        /// The save is made again as each of their turns ends, and ends the condition.
        pub repeats: bool,
        /// The percent chance of another injury in its place.
        pub instead: Option<(i32, String)>,
        /// A condition that is written out here. It lasts as long as its activity does.
        pub effect: Option<Rc<Ongoing>>,
    }
}

impl Action {
    /// A condition's rounds, where they are a plain number. That may be past what a formula takes.
    pub fn plain_rounds(&self) -> Option<i32> {
        let rounds =
            self.amount.parse().ok().filter(|it| (1..=crate::game::limits::QUANTITY).contains(it));
        rounds.filter(|_| self.kind == ActionKind::Condition)
    }

    /// Whether it lays on something that ends with the spell or the action that it is part of.
    pub fn lays_an_effect(&self) -> bool {
        self.kind == ActionKind::Condition
            && (self.effect.is_some() || Condition::read(&self.subject).is_none())
    }

    pub fn new(kind: ActionKind, subject: &str, amount: &str) -> Self {
        Self { kind, subject: subject.into(), amount: amount.into(), ..Self::default() }
    }
}

sparse! {
    pub struct Save {
        pub ability: Ability,
        /// It is a check of this skill, and no save.
        pub skill: Option<Skill>,
        /// A formula.
        pub dc: String,
        /// A success still takes half the damage.
        pub halves: bool,
        /// Each reason for it, with when that holds.
        pub advantage: Vec<(String, String)>,
    }

    /// A roll of bare dice, which stands in for a save. Both are formulas.
    pub struct Chance {
        pub dice: String,
        /// So much or less is a failure.
        pub at_most: String,
    }
}

impl Save {
    pub fn test(&self) -> Test {
        self.skill.map_or(Test::Save(self.ability), Test::Skill)
    }
}

keyed! {
    pub enum When {

        Button = "button" "A button is pressed",
        Reaches = "reaches" "A tracker reaches a number",
        FightStarts = "fight-starts" "Their fight starts",
        FightEnds = "fight-ends" "Their fight ends",
        RoundStarts = "round-starts" "A round starts",
        RoundEnds = "round-ends" "A round ends",
        TurnStarts = "turn-starts" "Their turn starts",
        TurnEnds = "turn-ends" "Their turn ends",
        OtherTurnStarts = "other-turn-starts" "Another's turn starts",
        OtherTurnEnds = "other-turn-ends" "Another's turn ends",
        Attacks = "attacks" "They make an attack",
        Hits = "hits" "They hit someone",
        Misses = "misses" "They miss someone",
        Fells = "fells" "Their attack drops someone",
        IsAttacked = "is-attacked" "They have been attacked",
        IsHit = "is-hit" "Someone hits them",
        BeforeDamage = "before-damage" "They are about to take damage",
        Hurt = "hurt" "They take damage",
        Critical = "critical" "They take a critical hit",
        Bloodied = "bloodied" "They are bloodied",
        Drops = "drops" "They drop to 0 HP",
        Dies = "dies" "They die",
        BeforeHealing = "before-healing" "They are about to be healed",
        Gains = "gains" "They gain a condition",
        Lands = "lands" "They land from a fall",
        AllyFalls = "ally-falls" "An ally falls",
        LeaderFalls = "leader-falls" "Their leader falls",
        WouldFail = "would-fail" "A d20 roll of theirs would fail",
        Fumbles = "attack-1" "They roll a natural 1 to hit",
        Crits = "attack-20" "They roll a natural 20 to hit",
        Natural1 = "natural-1" "They roll any natural 1",
        Natural20 = "natural-20" "They roll any natural 20",
        Saves = "saves" "They have made a save",
        FailsSave = "fails-save" "They fail a save",
        FailsDeathSave = "fails-death-save" "They fail a death save",
        FailsCheck = "fails-check" "They fail a check",
        Casts = "casts" "They cast a spell",
        UsesItem = "uses-item" "They use an item",
        Levels = "levels" "They gain a level",
        ShortRest = "short-rest" "They finish a short rest",
        LongRest = "long-rest" "They finish a long rest",
        Hour = "hour" "An hour passes",
        Day = "day" "A day passes",
        TravelDay = "travel-day" "They finish a day's travel",
        Session = "session" "A session begins",
    }
}

sparse! {
    pub struct Trigger {
        pub when: When,
        /// The button's label, or the key of the tracker or the condition.
        pub subject: String,
        pub reaches: i32,
        #[serde(rename = "if")]
        pub only_if: String,
        /// A question that the DM has to say yes to.
        pub asks: String,
        /// What its uses are counted under.
        pub key: String,
        /// How often it goes off before `per` comes round, if there is a limit.
        pub uses: i32,
        pub per: Reset,
        /// The key of a tracker whose points pay for it. It is then offered, and may be declined.
        pub spends: String,
        /// A formula, if that is not one point.
        pub cost: String,
        /// When its cue comes to several at once, it goes off for the first alone.
        pub once: bool,
        pub chance: Option<Chance>,
        pub attack: Option<ToHit>,
        pub save: Option<Save>,
        /// A formula: how many rays or darts.
        pub times: String,
        pub actions: Vec<Action>,
        /// For each target that was hit, or that failed.
        pub then: Vec<Trigger>,
    }

    pub struct ToHit {
        pub kind: AttackKind,
        /// A formula, if it is not the user's spell attack bonus.
        pub bonus: String,
    }
}

impl ToHit {
    pub fn formula(&self) -> &str {
        if self.bonus.is_empty() { "{to-hit}" } else { &self.bonus }
    }
}

impl When {
    /// Its actions reach the other creature, rather than the bearer.
    pub fn is_about_another(self) -> bool {
        use When::*;
        matches!(self, Hits | Misses | Fells | IsHit | OtherTurnStarts | OtherTurnEnds)
    }

    pub fn is_their_attack(self) -> bool {
        use When::*;
        matches!(self, Attacks | Hits | Misses | Fells | Fumbles | Crits)
    }

    /// It comes to the whole party at one moment.
    pub fn is_shared(self) -> bool {
        (Self::FightStarts..=Self::RoundEnds).contains(&self) || self >= Self::ShortRest
    }
}

impl Trigger {
    /// Its own, and those of the steps that follow it.
    pub fn all_actions(&self) -> Vec<&Action> {
        self.actions.iter().chain(self.then.iter().flat_map(Self::all_actions)).collect()
    }

    /// Every formula and condition in it.
    pub fn formulas(&self) -> Vec<&str> {
        let mut all: Vec<&str> = vec![&self.only_if, &self.cost];
        all.extend(self.save.iter().map(|it| &*it.dc));
        all.extend(self.chance.iter().flat_map(|it| [&*it.dice, &it.at_most]));
        all.extend(self.actions.iter().flat_map(|it| [&*it.amount, &it.only_if]));
        all
    }

    /// Gives this key and name to each effect in it that has none.
    pub fn complete(&mut self, key: &str, name: &str) {
        for effect in self.actions.iter_mut().flat_map(|it| &mut it.effect) {
            Rc::make_mut(effect).complete(key, name);
        }
        self.then.iter_mut().for_each(|step| step.complete(key, name));
    }

    /// Gives the new name to each effect in it that has the old.
    pub fn rename_effects(&mut self, old: &str, new: &str) {
        for effect in self.actions.iter_mut().flat_map(|it| &mut it.effect) {
            Rc::make_mut(effect).rename(old, new);
        }
        self.then.iter_mut().for_each(|step| step.rename_effects(old, new));
    }
}
