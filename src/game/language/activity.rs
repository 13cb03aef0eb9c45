//! What a creature can do or has: a spell, a monster's action or trait, a class feature, an item's power.

use super::{Formula, Given, Name, Ongoing, OnlyIf, Term, Trigger};
use crate::game::is_default;
use crate::keyed;
use crate::text::words::slug;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum Takes {
        Action = "action" "Action",
        BonusAction = "bonus-action" "Bonus action",
        Reaction = "reaction" "Reaction",
        Legendary = "legendary" "Legendary action",
        Free = "free" "No action",
        Trait = "trait" "Trait",
        OnHit = "on-hit" "After a hit",
        OnMiss = "on-miss" "After a miss",
        WhenHit = "when-hit" "Reaction, when hit",
        WhenDamaged = "when-damaged" "Reaction, to an attack's damage",
        WhenCast = "when-cast" "Reaction, to a spell",
        WithSpell = "with-spell" "As a spell is cast",
        OnDeath = "on-death" "As it dies",
        Lair = "lair" "Lair action",
    }

    /// What is done to a spell as it is cast.
    pub enum Twist {
        Plain = "plain" "Nothing that has a number",
        Quickened = "quickened" "It takes a bonus action",
        Twinned = "twinned" "One more target",
        Extended = "extended" "It lasts twice as long",
        Heightened = "heightened" "One target saves with disadvantage",
        Careful = "careful" "Allies pass their saves",
        Sculpted = "sculpted" "Allies pass their saves, and take no damage",
        Transmuted = "transmuted" "Another element",
        Slotless = "slotless" "It takes no slot",
    }

    pub enum School {
        Abjuration = "abjuration" "Abjuration",
        Conjuration = "conjuration" "Conjuration",
        Divination = "divination" "Divination",
        Enchantment = "enchantment" "Enchantment",
        Evocation = "evocation" "Evocation",
        Illusion = "illusion" "Illusion",
        Necromancy = "necromancy" "Necromancy",
        Transmutation = "transmutation" "Transmutation",
    }
}

impl Takes {
    pub fn is_reaction(self) -> bool {
        matches!(self, Self::Reaction | Self::WhenHit | Self::WhenDamaged | Self::WhenCast)
    }

    /// The app offers it in the course of an attack or a spell, and nothing else gives it a use.
    pub fn is_part_of_another(self) -> bool {
        matches!(self, Self::OnHit | Self::OnMiss | Self::WhenDamaged | Self::WithSpell)
    }
}

sparse! {
    pub struct Duration {
        #[serde(rename = "if")]
        pub only_if: OnlyIf,
        /// Without any, until it is dispelled.
        pub minutes: Option<i32>,
        pub concentration: bool,
    }

    /// So many attacks, each with any of these.
    pub struct Swings {
        pub count: i32,
        /// The keys of its attacks or activities. One that casts stands for any of its spells, and
        /// "spellcasting/shatter" for that one.
        pub of: Vec<String>,
        /// It may be left out, and is whenever it is not ready.
        pub optional: bool,
        /// It reaches every foe, unless the DM picks some.
        pub everyone: bool,
    }

    /// A spell that something lets its user cast.
    pub struct Grant {
        pub spell: String,
        /// If above the spell's own.
        pub level: i32,
        /// A day, for this spell alone.
        pub uses: i32,
        /// In charges, if not one.
        pub cost: i32,
        pub slots: bool,
        /// The highest level that more charges raise it to, at one for each.
        pub up_to: i32,
        /// In a feature, the level from which they have it.
        pub from: i32,
        /// The spell itself, if it is not a standard one.
        pub written: Option<Rc<Activity>>,
    }

    pub struct Spell {
        pub school: School,
        /// The keys of the classes that have it on their list.
        pub classes: Vec<String>,
        /// If it takes longer than a turn.
        pub time: String,
        pub components: String,
        pub ritual: bool,
        pub duration: String,
    }

    /// `docs/content.md` explains each field.
    pub struct Activity {
        pub key: String,
        pub name: String,
        pub text: String,
        pub partly: bool,
        /// An import made it, so a newer file may replace it.
        pub imported: bool,
        pub takes: Takes,
        #[serde(rename = "if")]
        pub only_if: OnlyIf,
        pub once: bool,
        /// The keys of the attacks, weapons or Multiattacks whose hits alone it follows.
        pub only: Vec<String>,
        pub twist: Twist,
        /// The lowest slot that casts it.
        pub level: i32,
        pub spell: Option<Spell>,
        pub range: String,
        pub area: String,
        pub targets: Targets,
        /// The first that holds counts.
        pub lasts: Vec<Duration>,
        /// Its user picks one, by its label.
        pub options: Vec<Trigger>,
        pub passive: Option<Rc<Ongoing>>,
        pub uses: i32,
        pub recharge: i32,
        pub short_rest: bool,
        pub spends: String,
        pub cost: Formula,
        pub makes: Vec<Swings>,
        pub casts: Vec<Grant>,
        pub dc: Option<i32>,
        pub to_hit: Option<i32>,
        pub caster_level: Option<i32>,
    }
}

/// Whom an activity can be aimed at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Targets {
    #[default]
    Any,
    User,
    AtMost(Formula),
}

impl Targets {
    fn read(text: &str) -> Self {
        match text.trim() {
            "" => Self::Any,
            "self" => Self::User,
            _ => Self::AtMost(text.into()),
        }
    }

    fn text(&self) -> &str {
        match self {
            Self::Any => "",
            Self::User => "self",
            Self::AtMost(most) => most.text(),
        }
    }

    pub fn most(&self) -> Option<&Formula> {
        if let Self::AtMost(most) = self { Some(most) } else { None }
    }
}

as_text!(Targets, Targets::read, Targets::text);

keyed! {
    /// How much of something the app does.
    pub enum Coverage {
        Runs = "runs" "Runs",
        Reminds = "reminds" "Reminds",
        Numberless = "numberless" "No effect on numbers",
    }
}

impl Activity {
    /// Fills in the keys and names that were left to their defaults.
    pub fn completed(mut self) -> Self {
        if self.key.is_empty() {
            self.key = slug(&self.name);
        }
        if self.spends.is_empty() && self.uses + self.recharge > 0 {
            self.spends = self.name.clone();
        }
        for name in self.makes.iter_mut().flat_map(|it| &mut it.of) {
            *name = name.split('/').map(slug).collect::<Vec<_>>().join("/");
        }
        self.passive.iter_mut().for_each(|it| Rc::make_mut(it).complete(&self.key, &self.name));
        self.options.iter_mut().for_each(|step| step.complete(&self.key, &self.name));
        self
    }

    /// The effects that were named after it take the new name too. No key changes.
    pub fn rename(&mut self, name: &str) {
        let old = std::mem::replace(&mut self.name, name.into());
        self.passive.iter_mut().for_each(|it| Rc::make_mut(it).rename(&old, name));
        self.options.iter_mut().for_each(|step| step.rename_effects(&old, name));
    }

    pub fn is_on_self(&self) -> bool {
        self.targets == Targets::User
    }

    /// Its user chooses how much to spend on it, which formulas call `value`.
    pub fn costs_a_choice(&self) -> bool {
        self.cost.tree() == Some(&Term::Name(Name::from(Given::Value)))
    }

    /// The name that its counter was made with.
    pub fn counter(&self) -> Option<&str> {
        Some(self.spends.as_str()).filter(|it| !it.is_empty())
    }

    pub fn is_only_text(&self) -> bool {
        let steps = self.options.len() + self.makes.len() + self.casts.len();
        steps == 0 && self.passive.is_none() && self.twist == Twist::Plain
    }

    pub fn coverage(&self) -> Coverage {
        let is_idle = self.options.iter().all(|it| it.only_says() && !it.rolls())
            && Self { options: Vec::new(), ..self.clone() }.is_only_text();
        let reminds =
            || self.options.iter().flat_map(Trigger::all_actions).any(|it| it.is_a_reminder());
        match () {
            _ if self.partly || is_idle && reminds() => Coverage::Reminds,
            _ if is_idle => Coverage::Numberless,
            _ => Coverage::Runs,
        }
    }
}
