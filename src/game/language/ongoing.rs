//! What lasts: the conditions and spells on a creature, and what they do to it.

use super::{Detail, Formula, Given, Harm, Name, Numbers, OnlyIf, Trigger};
use super::{Shape, Summons};
use crate::game::DamageType;
use crate::game::effect::BonusTarget;
use crate::game::{Ability, Movement};
use crate::game::{Change, Condition, Feet, Scope, Skill, Test, is_default, limits};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

sparse! {
    /// What a condition or a spell does for as long as it is on a creature.
    pub struct Ongoing {
        pub key: String,
        pub name: String,
        /// What the table has to remember.
        pub text: String,
        /// What is said of whoever gains it, where its name would not do.
        pub told: String,
        /// The id of a built-in rule without which it lies dormant.
        pub rule: String,
        pub conditions: Vec<Condition>,
        /// The one of its conditions that the others last with, as in "paralyzed while poisoned".
        #[serde(rename = "while")]
        pub lasts_while: Option<Condition>,
        /// The effect ends as soon as this holds of its bearer.
        pub ends_if: OnlyIf,
        pub modifiers: Vec<Modifier>,
        pub triggers: Vec<Trigger>,
        /// The DC of a check that ends it.
        pub escape: Formula,
        /// The checks to choose from for that, unless they are a grapple's.
        pub escape_with: Vec<BonusTarget>,
        pub stacks: bool,
        /// So much of something, such as decoys. The effect ends once that is used up.
        pub supply: i32,
        /// What follows it, until their next turn ends.
        pub leaves: Option<Rc<Ongoing>>,
        pub shape: Option<Shape>,
        pub summons: Option<Summons>,
    }
}

impl Ongoing {
    pub fn complete(&mut self, key: &str, name: &str) {
        for (own, given) in [(&mut self.key, key), (&mut self.name, name)] {
            if own.is_empty() {
                *own = given.into();
            }
        }
        self.triggers.iter_mut().for_each(|step| step.complete(key, name));
    }

    /// It only shows that something lasts.
    pub fn is_a_marker(&self) -> bool {
        let Self { key, name, text, told, .. } = self.clone();
        *self == Self { key, name, text, told, ..Self::default() }
    }

    /// Its bearer takes more damage from whoever laid it on.
    pub fn makes_a_quarry(&self) -> bool {
        self.modifiers.iter().any(|it| {
            it.kind == ModifierKind::TakesExtra
                && it.only_if.names().contains(&&Given::ByUser.into())
        })
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        if self.name == old {
            self.name = new.into();
        }
        self.triggers.iter_mut().for_each(|step| step.rename_effects(old, new));
    }

    /// The condition without which it gives no other. Whatever comes with a grapple rests on that.
    pub fn rests_on(&self) -> Option<Condition> {
        self.lasts_while.or(self.conditions.iter().copied().find(|&it| it == Condition::Grappled))
    }

    pub fn escape_tests(&self) -> Vec<Test> {
        let test = |it: &BonusTarget| match *it {
            BonusTarget::Rolls(Scope::Skill(skill)) => Some(Test::Skill(skill)),
            BonusTarget::Rolls(Scope::Check(ability)) => Some(Test::Check(ability)),
            _ => None,
        };
        let tests: Vec<Test> = self.escape_with.iter().filter_map(test).collect();
        match tests.is_empty() {
            true => [Skill::Acrobatics, Skill::Athletics].map(Test::Skill).into(),
            false => tests,
        }
    }
}

keyed! {
    pub enum ModifierKind {
        Disadvantage = "disadvantage" "Disadvantage",
        Advantage = "advantage" "Advantage",
        Bonus = "bonus" "A bonus or penalty",
        Fails = "fails" "Automatic failure",
        Speed = "speed" "Speed, in feet",
        SpeedHalved = "speed-halved" "Half speed",
        MaxHp = "max-hp" "Maximum HP",
        ArmorClass = "ac" "AC",
        LeastArmorClass = "ac-at-least" "AC at least",
        SaveDc = "save-dc" "Their save DCs",
        SpeedDoubled = "speed-doubled" "Double speed",
        SpeedZero = "speed-zero" "Speed 0",
        NoHealing = "no-healing" "No healing",
        Resists = "resists" "Resistance",
        Immune = "immune" "Immunity",
        Damage = "damage" "Extra damage on their hits",
        TakesExtra = "takes-extra" "Extra damage when hit",
        Exposed = "exposed" "Attackers have advantage",
        Obscured = "obscured" "Attackers have disadvantage",
        Attacks = "attacks" "Attacks in one action",
        CriticalFrom = "critical-from" "Critical hits from this roll up",
        MartialArts = "martial-arts" "Unarmed strikes use Dexterity, and a die of this size",
        LeastScore = "score-at-least" "An ability score is at least",
        Moves = "moves" "Another speed in feet, or 0 for their walking speed",
        Untrained = "untrained" "A bonus where they lack proficiency",
        SpellDamage = "spell-damage" "Extra damage on one roll of a spell",
        RayDamage = "ray-damage" "Extra damage on each roll of a spell",
        SpellHealing = "spell-healing" "Extra healing from their spells",
        RestHealing = "rest-healing" "Extra healing for all who spend Hit Dice",
        LeastWeaponDie = "weapon-dice-at-least" "Weapon dice count as at least",
        RerollsWeaponDie = "weapon-dice-reroll" "Weapon dice are rerolled up to",
        SoftensFalls = "softens-falls" "Less damage from a fall",
        SpareDie = "spare-die" "A die to add to one failed roll",
        MagicResistance = "magic-resistance" "Advantage on saves against magic",
        MagicWeapons = "magic-weapons" "Attacks count as magical",
        Evasion = "evasion" "Evasion",
        Lingers = "lingers" "Does not die at 0 HP",
        Unscathed = "unscathed" "No damage on a successful save",
        Floats = "floats" "No damage from a fall",
        Flees = "flees" "Flees, and counts as beaten",
        Suspends = "suspends" "A condition has no effect",
        WeaponDiceTwice = "weapon-dice-twice" "The better of two weapon rolls, once a turn",
        PotentCantrips = "potent-cantrips" "Cantrips deal half damage when avoided",
        FullHealing = "full-healing" "Healing dice count as their highest",
        Hasted = "hasted" "One more action, for one attack",
        Slowed = "slowed" "One attack, and an action or a bonus action",
        NoReactions = "no-reactions" "No reactions",
        NoSpells = "no-spells" "No spells",
        NoConcentration = "no-concentration" "No concentration",
        OutOfReach = "out-of-reach" "Out of reach",
    }
}

impl ModifierKind {
    pub fn has_rolls(self) -> bool {
        self <= Self::Fails || self == Self::Untrained
    }

    pub fn has_amount(self) -> bool {
        self.is_settled_at_once()
            || self.takes_any_dice()
            || self == Self::Bonus
            || (Self::Attacks..=Self::SoftensFalls).contains(&self)
    }

    /// Nothing would roll its dice later, so they are rolled as the effect is laid on.
    pub fn is_settled_at_once(self) -> bool {
        matches!(
            self,
            Self::Speed | Self::MaxHp | Self::ArmorClass | Self::LeastArmorClass | Self::SaveDc
        )
    }

    fn takes_any_dice(self) -> bool {
        matches!(self, Self::Damage | Self::TakesExtra | Self::SpareDie)
    }

    /// The others hold whatever their `if` says.
    pub fn takes_a_proviso(self) -> bool {
        self <= Self::SoftensFalls && self != Self::Attacks
    }

    pub fn has_damage_type(self) -> bool {
        matches!(self, Self::Resists | Self::Immune | Self::Damage | Self::TakesExtra)
    }
}

sparse! {
    pub struct Modifier {
        pub kind: ModifierKind,
        /// All d20 tests, unless it names some.
        pub rolls: Option<BonusTarget>,
        /// Dice in a bonus are rolled with each test, and others as the effect is laid on.
        pub amount: Formula,
        /// A type of damage, or a condition that it keeps off or suspends.
        pub subject: Harm,
        /// The keys of the only weapons, attacks or spells that it bears on.
        pub only: Vec<String>,
        /// That of `score-at-least`.
        pub ability: Option<Ability>,
        /// That of `moves`.
        pub movement: Option<Movement>,
        /// It holds against nonmagical attacks only.
        pub nonmagical: bool,
        #[serde(rename = "if")]
        pub only_if: OnlyIf,
        /// What the DM switches on for an attack, such as "In sunlight".
        pub situation: String,
    }
}

impl Modifier {
    /// It depends on the attack at hand, and so is no part of their standing effects.
    pub fn is_situational(&self) -> bool {
        use Given::*;
        let is_about_it = |name: &&Name| match name {
            Name::Detail(Detail::Given(it)) => {
                [Melee, Ranged, Weapon, Unarmed, TwoHanded, OffHand, ByUser, Critical].contains(it)
            }
            name => matches!(name, Name::Other(_)),
        };
        !self.situation.is_empty()
            || !self.only.is_empty()
            || self.only_if.names().iter().any(is_about_it)
    }

    pub fn damage_type(&self) -> DamageType {
        self.subject.damage_type().unwrap_or_default()
    }

    pub fn scope(&self) -> Scope {
        if let Some(BonusTarget::Rolls(scope)) = self.rolls { scope } else { Scope::Everything }
    }

    /// None for those that a rule looks for by their kind.
    pub fn change(&self, amount: i32) -> Option<Change> {
        let scope = self.scope();
        Some(match self.kind {
            ModifierKind::Disadvantage => Change::Disadvantage(scope),
            ModifierKind::Advantage => Change::Advantage(scope),
            ModifierKind::Bonus => Change::Bonus(scope, amount),
            ModifierKind::Fails => Change::Fails(scope),
            ModifierKind::Untrained => Change::Untrained(scope, amount),
            ModifierKind::Speed => Change::Speed(Feet(amount.into())),
            ModifierKind::SpeedHalved => Change::SpeedHalved,
            ModifierKind::MaxHp => Change::MaxHp(amount),
            ModifierKind::ArmorClass => Change::ArmorClass(amount),
            ModifierKind::LeastArmorClass => Change::LeastArmorClass(amount),
            ModifierKind::SpeedDoubled => Change::SpeedDoubled,
            ModifierKind::SaveDc => Change::SaveDc(amount),
            ModifierKind::SpeedZero => Change::SpeedAtMost(Feet::ZERO),
            ModifierKind::NoHealing => Change::NoHealing,
            ModifierKind::Resists if !self.nonmagical => {
                Change::Resists(self.subject.damage_type()?)
            }
            ModifierKind::Immune if !self.nonmagical => Change::Immune(self.subject.damage_type()?),
            _ => return None,
        })
    }

    /// A formula that fails for this creature counts as 0.
    pub fn changes(&self, rolled: Option<i32>, numbers: Numbers) -> Vec<Change> {
        if self.change(0).is_none() {
            return Vec::new();
        }
        let sum = || self.amount.dice(numbers).ok()?.as_sum();
        let (dice, flat) = rolled.map(|it| (Vec::new(), it)).or_else(sum).unwrap_or_default();
        let change = self.change(flat);
        let Some(Change::Bonus(scope, _)) = change else { return Vec::from_iter(change) };
        let flat = change.filter(|_| flat != 0 || dice.is_empty());
        dice.into_iter()
            .map(|(count, sides)| Change::Dice(scope, count, sides))
            .chain(flat)
            .collect()
    }

    /// What is wrong with its amount. A tracker's effect is not laid on, so has no moment for dice.
    pub fn problem(&self, is_laid_on: bool) -> Option<String> {
        let dice = match self.amount.sample() {
            _ if self.amount.is_empty() => {
                return self.kind.has_amount().then(|| "cannot be empty".into());
            }
            Ok(dice) => dice,
            Err(problem) => return Some(format!("fails, as {problem}")),
        };
        let ((least, most), is_bonus) = (dice.range(), self.kind == ModifierKind::Bonus);
        Some(match dice.as_sum() {
            _ if self.kind.takes_any_dice() => return None,
            _ if most.max(-least) > limits::MODIFIER.into() => {
                format!("must be from −{0} to {0}", limits::MODIFIER)
            }
            None if is_bonus => "takes only dice that are added or taken away".into(),
            _ if least != most && !is_bonus && !is_laid_on => "cannot have dice here".into(),
            _ => return None,
        })
    }
}
