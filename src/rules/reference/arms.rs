//! Weapons and armor, fists and furniture.

use super::standard::either;
use crate::engine::{Chapter, Rule, Table, World, row};
use crate::passages;
use crate::rulebook::Rulebook;
use crate::rules::combat::sundering;
use crate::rules::magic::casting;

pub static PROPERTIES: Rule = Rule {
    id: "weapon-properties",
    name: "Weapon properties",
    chapter: Chapter::Gear,
    passages: passages! {
        text "A melee weapon uses Strength for its attack and damage, and a ranged one Dexterity. \
            Anyone can wield any weapon, but only the proficient add their bonus to the attack.",
        text "A weapon's mastery works only for someone with a feature that unlocks it."
            .when(Rulebook::is_2024),
    },
    table: properties,
    ..Rule::BASE
};

fn properties(world: &World) -> Table {
    let ammunition = "Each attack uses a piece, and loading a one-handed weapon needs a free hand. \
        A minute's search after the fight recovers half.";
    let heavy = either(
        world,
        "Small creatures attack with it at disadvantage.",
        "Attacks have disadvantage below Strength 13 for a melee weapon, or Dexterity 13 for a \
         ranged one.",
    );
    let thrown = either(
        world,
        "It can make a ranged attack, with the ability that it uses in melee.",
        "It can make a ranged attack, with the ability that it uses in melee. Drawing it is part \
         of the throw.",
    );
    vec![
        row(&["Property", "What it means"]),
        row(&["Ammunition", ammunition]),
        row(&["Finesse", "Use Strength or Dexterity, the same one for the attack and the damage."]),
        row(&["Heavy", heavy]),
        row(&["Light", "It can be one of a pair, for fighting with two weapons."]),
        row(&[
            "Loading",
            "One shot for each action, bonus action or reaction, even with Extra Attack.",
        ]),
        row(&["Reach", "It reaches 5 feet farther, for opportunity attacks too."]),
        row(&["Thrown", thrown]),
        row(&["Two-handed", "It needs both hands when you attack."]),
        row(&["Versatile", "In two hands, a melee attack rolls the larger die."]),
    ]
}

pub static ARMOR_TRAINING: Rule = Rule {
    id: "armor-training",
    name: "Donning armor, and training in it",
    chapter: Chapter::Gear,
    passages: passages! {
        text "In armor or with a shield that you are not proficient with, you cannot cast spells, \
            and every Strength or Dexterity d20 roll has disadvantage.".when(Rulebook::is_2014),
        text "In armor that you are not trained in, you cannot cast spells, and every Strength or \
            Dexterity d20 roll has disadvantage. Without training, a shield adds nothing to AC."
            .when(Rulebook::is_2024),
        text "This table is stricter about spells: see Casting in armor."
            .when(|book| casting::RULE.is_on(book)),
        text "Help halves the time to take armor off.".when(Rulebook::is_2014),
    },
    table: |_| {
        vec![
            row(&["Kind", "To put on", "To take off"]),
            row(&["Light armor", "1 minute", "1 minute"]),
            row(&["Medium armor", "5 minutes", "1 minute"]),
            row(&["Heavy armor", "10 minutes", "5 minutes"]),
            row(&["A shield", "An action", "An action"]),
        ]
    },
    ..Rule::BASE
};

pub static RANGED: Rule = Rule {
    id: "ranged-attacks",
    name: "Ranged attacks",
    chapter: Chapter::Combat,
    passages: passages! {
        text "A range of 80/320 feet has two parts. Past the first, the normal range, the attack \
            has disadvantage. Past the second, the long range, it cannot be made.",
        text "Any ranged attack, with a weapon or a spell, has disadvantage while a foe is within \
            5 feet of you, whoever the target is. A foe that is incapacitated or cannot see you \
            does not count. A spell that calls for a save is not affected.",
        text "Shooting into a melee has no penalty of its own, and a miss hits nobody else. \
            Someone in the way gives half cover.",
    },
    ..Rule::BASE
};

pub static TWO_WEAPONS: Rule = Rule {
    id: "two-weapons",
    name: "Two-weapon fighting",
    chapter: Chapter::Combat,
    passages: passages! {
        text "If your Attack action uses a light melee weapon in one hand, a bonus action gives \
            one attack with a light melee weapon in the other. Either can be thrown, if it is made \
            for that.".when(Rulebook::is_2014),
        text "If your Attack action uses a light weapon, a bonus action later that turn gives one \
            attack with a different light weapon. The Nick mastery makes that attack part of the \
            Attack action instead, once a turn.".when(Rulebook::is_2024),
        text "It rolls to hit as usual. Its damage leaves out your ability modifier, unless that \
            is negative or you have the Two-Weapon Fighting style.",
    },
    ..Rule::BASE
};

pub static UNARMED: Rule = Rule {
    id: "unarmed-strikes",
    name: "Unarmed strikes",
    chapter: Chapter::Combat,
    passages: passages! {
        text "A punch, a kick or a headbutt is a melee attack with Strength, and everyone adds \
            their proficiency bonus. It deals 1 + your Strength modifier in bludgeoning damage.",
        text "It counts as a melee weapon attack, but a fist is not a weapon."
            .when(Rulebook::is_2014),
        text "It can grapple or shove instead of dealing damage.".when(Rulebook::is_2024),
    },
    ..Rule::BASE
};

pub static IMPROVISED: Rule = Rule {
    id: "improvised-weapons",
    name: "Improvised weapons",
    chapter: Chapter::Combat,
    passages: passages! {
        text "A bottle, a chair or a pan deals 1d4 damage of a type that the DM picks, with no \
            proficiency bonus to hit. Thrown, it has a range of 20/60 feet. The same goes for a \
            bow swung in melee, or a sword that is thrown.",
        text "The DM may treat something as the weapon that it resembles, such as a table leg as \
            a club.",
    },
    ..Rule::BASE
};

pub static OBJECTS: Rule = Rule {
    id: "objects",
    name: "Breaking objects",
    chapter: Chapter::Exploration,
    passages: passages! {
        text "An object's AC goes by what it is made of: cloth, paper or rope 11, glass or ice 13, \
            wood 15, stone 17, iron or steel 19, mithral 21 and adamantine 23.",
        text "It is immune to poison and psychic damage, and breaks at 0 HP. Anything bigger than \
            Large is broken a section at a time.",
        text "Weapons have their own numbers at this table: see Sundering."
            .when(|book| sundering::RULE.is_on(book)),
    },
    table: |_| {
        vec![
            row(&["Object", "HP if fragile", "HP if sturdy"]),
            row(&["Tiny, like a bottle or a lock", "2", "5"]),
            row(&["Small, like a chest", "3", "10"]),
            row(&["Medium, like a barrel", "4", "18"]),
            row(&["Large, like a cart", "5", "27"]),
        ]
    },
    ..Rule::BASE
};
