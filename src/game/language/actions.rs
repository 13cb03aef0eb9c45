//! What is done, to whom, and when.

use super::Ongoing;
use crate::game::{Ability, is_default};
use crate::keyed;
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
        Condition = "condition" "Add a condition",
        Cure = "cure" "Remove a condition",
        HitDice = "hit-dice" "Return Hit Dice",
        Table = "table" "Roll on a table",
        Injury = "injury" "Give a listed injury",
        Wound = "wound" "Give an injury of your own",
        Die = "die" "Kill them",
        Stabilize = "stabilize" "Stabilize them",
        Revive = "revive" "Bring them back to life",
        Dispel = "dispel" "End the spells on them",
        Lessen = "lessen" "Lessen the damage",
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

    pub fn new(kind: ActionKind, subject: &str, amount: &str) -> Self {
        Self { kind, subject: subject.into(), amount: amount.into(), ..Self::default() }
    }
}

sparse! {
    pub struct Save {
        pub ability: Ability,
        /// A formula.
        pub dc: String,
        /// A success still takes half the damage.
        pub halves: bool,
        /// Each reason for it, with when that holds.
        pub advantage: Vec<(String, String)>,
    }
}

keyed! {
    pub enum When {
        Button = "button" "A button is pressed",
        Drops = "drops" "They drop to 0 HP",
        Bloodied = "bloodied" "They are bloodied",
        Hurt = "hurt" "They take damage",
        Critical = "critical" "They take a critical hit",
        Dies = "dies" "They die",
        Attacks = "attacks" "They make an attack",
        Casts = "casts" "They cast a spell",
Fumbles = "attack-1" "They roll a natural 1 to hit",
        Crits = "attack-20" "They roll a natural 20 to hit",
        Natural1 = "natural-1" "They roll any natural 1",
        Natural20 = "natural-20" "They roll any natural 20",
        TurnStarts = "turn-starts" "Their turn starts",
        TurnEnds = "turn-ends" "Their turn ends",
        FightEnds = "fight-ends" "Their fight ends",
        ShortRest = "short-rest" "They finish a short rest",
        LongRest = "long-rest" "They finish a long rest",
        Day = "day" "A day passes",
        Reaches = "reaches" "A tracker reaches a number",
        Saves = "saves" "They have made a save",
        IsAttacked = "is-attacked" "They have been attacked",
        Hits = "hits" "They hit someone",
        IsHit = "is-hit" "Someone hits them",
        OtherTurnStarts = "other-turn-starts" "Another's turn starts",
        OtherTurnEnds = "other-turn-ends" "Another's turn ends",
    }
}

sparse! {
    pub struct Trigger {
        pub when: When,
        /// The button's label, or the tracker's key.
        pub subject: String,
        pub reaches: i32,
        #[serde(rename = "if")]
        pub only_if: String,
        /// A question that the DM has to say yes to.
        pub asks: String,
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
        self as usize >= Self::Hits as usize
    }
}

impl Trigger {
    /// Its own, and those of the steps that follow it.
    pub fn all_actions(&self) -> Vec<&Action> {
        self.actions.iter().chain(self.then.iter().flat_map(Self::all_actions)).collect()
    }

    /// Gives this key and name to each effect in it that has none.
    pub fn complete(&mut self, key: &str, name: &str) {
        for effect in self.actions.iter_mut().flat_map(|it| &mut it.effect) {
            Rc::make_mut(effect).complete(key, name);
        }
        self.then.iter_mut().for_each(|step| step.complete(key, name));
    }
}
