//! A monster from the parts of a stat block, whatever format they came in.

mod attacks;
mod comparing;
pub(super) mod effects;
mod entries;
pub(super) mod layout;
mod multiattack;
mod numbers;
mod outcomes;
pub mod printing;
pub(super) mod scan;
pub(super) mod sentence;
mod spells;
mod splitting;
pub(super) mod tidy;
mod traits;

pub(super) use entries::is_valid;
pub(super) use outcomes::effect_of;
pub(super) use spells::standard as standard_spell;

use crate::campaign::valid_creature;
use crate::content::bestiary::StatBlock;
use crate::game::language::Takes;
use crate::text::keyed::Keyed;

crate::keyed! {
    /// A line at the top of a stat block.
    pub enum Field {
        Name = "name" "Name",
        Kind = "kind" "Size, type and alignment",
        Armor = "ac" "Armor Class",
        Initiative = "initiative" "Initiative",
        Hp = "hp" "Hit Points",
        Speed = "speed" "Speed",
        Scores = "scores" "Scores",
        Saves = "saves" "Saving Throws",
        Skills = "skills" "Skills",
        Vulnerable = "vulnerable" "Damage Vulnerabilities",
        Resists = "resists" "Damage Resistances",
        Immune = "immune" "Damage Immunities",
        ConditionImmune = "condition-immune" "Condition Immunities",
        Gear = "gear" "Gear",
        Senses = "senses" "Senses",
        Languages = "languages" "Languages",
        Proficiency = "proficiency" "Proficiency Bonus",
        Challenge = "cr" "Challenge",
    }
}

/// A trait or an action. Without a title, it is what stands between a heading and the first one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub takes: Takes,
    pub title: String,
    pub text: String,
    /// What it does in the rule language, as JSON, where its words would not say all of that.
    pub rule: String,
}

impl Entry {
    pub fn new(takes: Takes, title: &str, text: &str) -> Self {
        let title = title.trim().trim_end_matches(['.', ':']).into();
        Self { takes, title, text: text.trim().into(), rule: String::new() }
    }
}

/// A stat block cut up but not yet understood, which is what every format comes down to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub(super) fields: [String; Field::ALL.len()],
    pub entries: Vec<Entry>,
    /// What its format left unsettled.
    pub doubts: Vec<Doubt>,
}

impl std::ops::Index<Field> for Parts {
    type Output = String;

    fn index(&self, field: Field) -> &String {
        &self.fields[field.index()]
    }
}

impl std::ops::IndexMut<Field> for Parts {
    fn index_mut(&mut self, field: Field) -> &mut String {
        &mut self.fields[field.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Field(Field),
    /// By its position among the parts.
    Entry(usize),
}

/// A number that was guessed, or an attack, a save or a Multiattack that could not be settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub at: Place,
    pub why: String,
}

impl Doubt {
    pub fn of(field: Field, why: &str) -> Self {
        Self { at: Place::Field(field), why: why.into() }
    }
}

#[derive(Default)]
pub struct Reading {
    pub block: StatBlock,
    pub doubts: Vec<Doubt>,
}

impl Parts {
    /// A refusal follows the word "It", as in "has no Armor Class".
    pub fn read(&self) -> Result<Reading, String> {
        let mut reading = Reading { doubts: self.doubts.clone(), ..Reading::default() };
        numbers::read(self, &mut reading)?;
        entries::read(self, &mut reading);
        reading.doubts.extend(comparing::from_the_standard(&reading.block, self));
        valid_creature(&reading.block.monster())
            .map_err(|fault| format!("is out of bounds. {}", fault.trim_end_matches('.')))?;
        Ok(reading)
    }
}
