//! The six abilities and the eighteen skills.

use crate::keyed;
use crate::text::keyed::Keyed;

keyed! {
    pub enum Ability {
        Strength = "str" "Strength",
        Dexterity = "dex" "Dexterity",
        Constitution = "con" "Constitution",
        Intelligence = "int" "Intelligence",
        Wisdom = "wis" "Wisdom",
        Charisma = "cha" "Charisma",
    }
}

impl Ability {
    /// "Str", "Dex" and so on.
    pub fn short(self) -> &'static str {
        &self.label()[..3]
    }
}

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

keyed! {
    pub enum Skill {
        Acrobatics = "acrobatics" "Acrobatics",
        AnimalHandling = "animal-handling" "Animal Handling",
        Arcana = "arcana" "Arcana",
        Athletics = "athletics" "Athletics",
        Deception = "deception" "Deception",
        History = "history" "History",
        Insight = "insight" "Insight",
        Intimidation = "intimidation" "Intimidation",
        Investigation = "investigation" "Investigation",
        Medicine = "medicine" "Medicine",
        Nature = "nature" "Nature",
        Perception = "perception" "Perception",
        Performance = "performance" "Performance",
        Persuasion = "persuasion" "Persuasion",
        Religion = "religion" "Religion",
        SleightOfHand = "sleight-of-hand" "Sleight of Hand",
        Stealth = "stealth" "Stealth",
        Survival = "survival" "Survival",
    }
}

impl Skill {
    pub fn ability(self) -> Ability {
        use Skill::*;
        match self {
            Athletics => Ability::Strength,
            Acrobatics | SleightOfHand | Stealth => Ability::Dexterity,
            Arcana | History | Investigation | Nature | Religion => Ability::Intelligence,
            AnimalHandling | Insight | Medicine | Perception | Survival => Ability::Wisdom,
            Deception | Intimidation | Performance | Persuasion => Ability::Charisma,
        }
    }
}
