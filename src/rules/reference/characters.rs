//! Choices that come with a new level.

use crate::engine::{Chapter, Rule};
use crate::passages;
use crate::rulebook::Rulebook;

pub static MULTICLASSING: Rule = Rule {
    id: "multiclassing",
    name: "Multiclassing",
    chapter: Chapter::Basics,
    passages: passages! {
        text "A new level can go to another class. You need 13 in the main abilities of that class, \
            and of each that you already have.",
        text "Those are Strength for a barbarian, Dexterity for a rogue and either for a fighter; \
            Intelligence for a wizard; Wisdom for a cleric or druid; Charisma for a bard, sorcerer \
            or warlock; Dexterity and Wisdom for a monk or ranger; and Strength and Charisma for a \
            paladin.",
        text "XP and the proficiency bonus go by your total level. A later class gives only some \
            of its proficiencies. Extra Attack from two classes does not stack.",
        text "Your slots go by all your bard, cleric, druid, sorcerer and wizard levels, plus half \
            of those in paladin and ranger, rounded down.".when(Rulebook::is_2014),
        text "Your slots go by all your bard, cleric, druid, sorcerer and wizard levels, plus half \
            of those in paladin and ranger, rounded up.".when(Rulebook::is_2024),
        text "That holds once two classes have Spellcasting. A warlock's slots are counted apart. \
            Each class picks its spells as if it were your only one.",
    },
    ..Rule::BASE
};

pub static FEATS: Rule = Rule {
    id: "feats",
    name: "Feats",
    chapter: Chapter::Basics,
    passages: passages! {
        text "If the DM allows feats, you can take one in place of an Ability Score Improvement. \
            The first of those comes at level 4 of a class.".when(Rulebook::is_2014),
        text "Your background gives an Origin feat. Each Ability Score Improvement is a feat too, \
            and you can take another in its place. The first comes at level 4 of a class."
            .when(Rulebook::is_2024),
        text "You must meet a feat's prerequisite, and can take it only once unless it says \
            otherwise.",
    },
    ..Rule::BASE
};
