//! The kinds of creature.

crate::keyed! {
    pub enum ClassKind {
        Artificer = "artificer" "Artificer",
        Barbarian = "barbarian" "Barbarian",
        Bard = "bard" "Bard",
        Cleric = "cleric" "Cleric",
        Druid = "druid" "Druid",
        Fighter = "fighter" "Fighter",
        Monk = "monk" "Monk",
        Paladin = "paladin" "Paladin",
        Ranger = "ranger" "Ranger",
        Rogue = "rogue" "Rogue",
        Sorcerer = "sorcerer" "Sorcerer",
        Warlock = "warlock" "Warlock",
        Wizard = "wizard" "Wizard",
    }
}

crate::keyed! {
    pub enum CreatureType {
        Humanoid = "humanoid" "Humanoid",
        Aberration = "aberration" "Aberration",
        Beast = "beast" "Beast",
        Celestial = "celestial" "Celestial",
        Construct = "construct" "Construct",
        Dragon = "dragon" "Dragon",
        Elemental = "elemental" "Elemental",
        Fey = "fey" "Fey",
        Fiend = "fiend" "Fiend",
        Giant = "giant" "Giant",
        Monstrosity = "monstrosity" "Monstrosity",
        Ooze = "ooze" "Ooze",
        Plant = "plant" "Plant",
        Undead = "undead" "Undead",
    }
}
