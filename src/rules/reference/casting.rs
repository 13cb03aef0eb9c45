//! Spells, magic items and potions.

use super::standard::either;
use crate::engine::{Chapter, Rule, Table, World, row};
use crate::passages;
use crate::rulebook::Rulebook;
use crate::rules::magic::{overcharging, potions};

pub static SPELLCASTING: Rule = Rule {
    id: "spellcasting",
    name: "Casting a spell",
    chapter: Chapter::Magic,
    passages: passages! {
        text "On a turn when you cast a spell as a bonus action, any other spell must be a cantrip \
            of one action. Without a bonus action spell, there is no such limit."
            .when(Rulebook::is_2014),
        text "You can spend only one spell slot on casting in a turn. Cantrips and other spells \
            that use no slot do not count, and a reaction on someone else's turn is free of it."
            .when(Rulebook::is_2024),
        text "Your spell save DC is 8 + your proficiency bonus + your spellcasting modifier. A \
            spell attack adds the same two to a d20. A ranged one has disadvantage with a foe \
            within 5 feet, as any ranged attack does.",
        text "A target must be in range, and not behind total cover. You can pick yourself, unless \
            the spell says otherwise. A target does not notice a spell that has no effect to be \
            seen or felt.",
        text "A casting of a minute or more takes your action each turn, and concentration. If it \
            is broken off, no slot is lost.",
        text "Different spells stack. Two castings of the same spell do not: only the stronger \
            counts.",
    },
    ..Rule::BASE
};

pub static SLOTS: Rule = Rule {
    id: "spell-slots",
    name: "Spell slots",
    chapter: Chapter::Magic,
    passages: passages! {
        text "A long rest brings back every slot. A short rest brings back a warlock's, and nobody \
            else's without a feature such as a wizard's Arcane Recovery.",
        text "A spell spends one slot of its own level or higher, whether or not it works. Upcast \
            with a higher slot, it counts as a spell of that level, but does more only if its \
            text says so. Lower slots cannot be added together.",
        text "Cantrips use no slot, and can be cast without limit. Nor do rituals, or spells cast \
            from an item.",
        text "At this table a spell can be forced without one: see Overcharging a focus."
            .when(|book| overcharging::RULE.is_on(book)),
    },
    ..Rule::BASE
};

pub static COMPONENTS: Rule = Rule {
    id: "components",
    name: "Spell components",
    chapter: Chapter::Magic,
    passages: passages! {
        text "A spell cannot be cast without every component that it lists.",
    },
    table: components,
    ..Rule::BASE
};

fn components(world: &World) -> Table {
    let verbal = either(
        world,
        "V: spoken words. Nobody who is gagged or in magical silence can say them.",
        "V: words in a normal speaking voice, so not a whisper. Nobody who is gagged or in magical \
         silence can say them.",
    );
    let material = "M: things that a free hand must reach, which can be the hand that gestures. A \
        component pouch stands in for them, and so does a focus that your class can use. Neither \
        replaces one that has a cost or is consumed. It is consumed only if the spell says so.";
    vec![
        row(&["Component", "What it takes"]),
        row(&["Verbal", verbal]),
        row(&["Somatic", "S: gestures, which need the use of one hand."]),
        row(&["Material", material]),
    ]
}

pub static PREPARING: Rule = Rule {
    id: "preparing-spells",
    name: "Preparing spells",
    chapter: Chapter::Magic,
    passages: passages! {
        text "A cleric or druid prepares as many spells as their class level + their Wisdom \
            modifier, and a wizard their level + Intelligence, from the spellbook. A paladin has \
            half their level, rounded down, + Charisma. Each has one at least."
            .when(Rulebook::is_2014),
        text "They can change the list after a long rest, taking a minute for each level of each \
            spell on it. A bard, ranger, sorcerer or warlock knows a fixed list instead, and can \
            swap one spell on gaining a level.".when(Rulebook::is_2014),
        text "Your class's table says how many spells you prepare. After a long rest a cleric, \
            druid or wizard can change any of them, and a paladin or ranger one. A bard, sorcerer \
            or warlock changes one on gaining a level.".when(Rulebook::is_2024),
        text "Casting a spell leaves it prepared. Cantrips do not count toward the number, and nor \
            do spells that a feature keeps always prepared.",
    },
    ..Rule::BASE
};

pub static RITUALS: Rule = Rule {
    id: "rituals",
    name: "Rituals",
    chapter: Chapter::Magic,
    passages: passages! {
        text "A spell that is marked as a ritual can be cast with no slot, by taking 10 minutes \
            more than usual. It needs concentration meanwhile, and cannot be upcast.",
        text "It takes a ritual casting feature, as a bard, cleric, druid or wizard has. The spell \
            must be prepared or known.".when(Rulebook::is_2014),
        text "Anyone who has the spell prepared can do this.".when(Rulebook::is_2024),
        text "A wizard needs it only in their spellbook.",
    },
    ..Rule::BASE
};

pub static AREAS: Rule = Rule {
    id: "areas",
    name: "Areas of effect",
    chapter: Chapter::Magic,
    passages: passages! {
        text "An area spreads in straight lines from its origin, and only total cover stops them. \
            It catches allies as well as foes, unless the spell says otherwise. Aimed at an unseen \
            point beyond a wall, it starts on your side of the wall.",
    },
    table: areas,
    ..Rule::BASE
};

fn areas(world: &World) -> Table {
    let optional = "Only if you wish";
    let mut rows = vec![
        row(&["Area", "How it is measured", "Includes its origin"]),
        row(&["Cone", "As wide at any point as it is far from its origin", optional]),
        row(&["Cube", "By its side, with the origin anywhere on one face", optional]),
        row(&["Cylinder", "By radius and height, from the middle of one end", "Yes"]),
        row(&["Line", "By length and width, straight out from its origin", optional]),
        row(&["Sphere", "By its radius, from the middle", "Yes"]),
    ];
    let emanation =
        ["Emanation", "All around a creature or an object, and moving with it", optional];
    rows.extend(world.rulebook.is_2024().then(|| row(&emanation)));
    rows
}

pub static MAGIC_ITEMS: Rule = Rule {
    id: "magic-items",
    name: "Using magic items",
    chapter: Chapter::Magic,
    passages: passages! {
        text "An item says what it takes to activate. If that is an action, it is not Use an \
            object, so Fast Hands does not speed it up.".when(Rulebook::is_2014),
        text "Activating an item takes the Magic action, unless it says otherwise."
            .when(Rulebook::is_2024),
        text "A spell from an item is cast at its lowest level, with no slot and no components, \
            unless the item says otherwise. Its casting time and concentration are as usual. A \
            spoken command word fails in magical silence. Each item says how its charges come back.",
        text "The Identify spell tells what an item does. So does a short rest spent handling it, \
            which reveals no curse.".when(Rulebook::is_2024),
        text "You can normally wear one each of armor, cloak, headwear, boots, gloves and bracers. \
            Half of a pair does nothing.",
    },
    ..Rule::BASE
};

fn is_quick(book: &Rulebook) -> bool {
    potions::RULE.is_on(book)
}

pub static POTIONS: Rule = Rule {
    id: "potions",
    name: "Potions",
    chapter: Chapter::Magic,
    passages: passages! {
        text "Drinking a potion takes an action, not a bonus action. So does giving one to someone \
            else.".when(|book| book.is_2014() && !is_quick(book)),
        text "At this table a healing potion takes a bonus action, or an action for the most that \
            its dice could show: see Quick potions.".when(is_quick),
        text "Any other potion takes an action, to drink or to give to someone else."
            .when(|book| book.is_2014() && is_quick(book)),
        text "Drinking a potion takes a bonus action. So does giving one to someone else. A sip \
            tells what a potion is.".when(Rulebook::is_2024),
        text "It works at once, and is used up. A common healing potion restores 2d4 + 2 HP.",
    },
    ..Rule::BASE
};
