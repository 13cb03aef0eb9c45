//! What can be done with a turn, and to a foe within reach.

use super::standard::either;
use crate::engine::{Chapter, Rule, Table, World, row};
use crate::passages;
use crate::rulebook::Rulebook;
use crate::rules::combat::maneuvers::SHOVE_RULE;

pub static ACTIONS: Rule = Rule {
    id: "actions",
    name: "Actions in combat",
    chapter: Chapter::Combat,
    passages: passages! {
        text "A turn has one action and a move, in either order. A few words or a gesture cost \
            nothing. For anything not listed, the DM says whether it can be tried and what to roll.",
    },
    table: actions,
    ..Rule::BASE
};

fn actions(world: &World) -> Table {
    let attack = either(
        world,
        "One melee or ranged attack, or more with Extra Attack. You may move between them.",
        "One attack with a weapon or an unarmed strike, or more with Extra Attack. You may move \
         between them. With each, you may draw or stow one weapon.",
    );
    let dodge = "Attackers that you can see have disadvantage, and your Dexterity saves have \
        advantage. It lasts until your next turn starts, or you are incapacitated, or your speed \
        is 0.";
    let help = either(
        world,
        "Give an ally advantage on one check, for a task that you could try alone. Or give it on \
         their first attack at a foe within 5 feet of you. It lapses as your next turn starts.",
        "Give a nearby ally advantage on one check, with a skill or tool that you are proficient \
         in. Or give it on any ally's next attack at a foe within 5 feet of you. It lapses as your \
         next turn starts.",
    );
    let hide = either(
        world,
        "Roll Stealth, where foes cannot see you clearly.",
        "Roll DC 15 Stealth, out of every foe's sight.",
    );
    let ready = "Name a trigger that you could notice, and one action or a move. If it comes before \
        your next turn, you may spend your reaction just after it. Only a spell of one action can \
        be readied. It is cast now, slot and all, and held with concentration.";
    let search = either(
        world,
        "Look for something, with Perception or Investigation as the DM picks.",
        "A Wisdom check to notice something: Insight, Medicine, Perception or Survival.",
    );
    let magic = either(
        world,
        ["Cast a spell", "For a spell whose casting time is one action."],
        ["Magic", "Cast a spell of one action, or work any feature or item that calls for this."],
    );
    let object = "Work an object that takes an action, or handle a second one in the same turn.";
    let mut rows = vec![
        row(&["Action", "What it does"]),
        row(&["Attack", attack]),
        row(&magic),
        row(&["Dash", "Move your speed again this turn: 60 feet in all, at a speed of 30."]),
        row(&[
            "Disengage",
            "Your movement draws no opportunity attacks for the rest of this turn.",
        ]),
        row(&["Dodge", dodge]),
        row(&["Help", help]),
        row(&["Hide", hide]),
        row(&["Ready", ready]),
        row(&["Search", search]),
        row(&[either(world, "Use an object", "Utilize"), object]),
    ];
    if world.rulebook.is_2024() {
        let influence = "Urge a monster with Deception, Intimidation, Performance, Persuasion or \
            Animal Handling. Roll only if it hesitates. The DC is 15, or its Intelligence score \
            if that is higher. After a failure, the same approach must wait 24 hours.";
        let study = "An Intelligence check to recall or work out something: Arcana, History, \
            Investigation, Nature or Religion.";
        rows.extend([row(&["Influence", influence]), row(&["Study", study])]);
    }
    let bonus = "One at most on your turn, and only when a feature, a spell or another rule grants \
        it. Whoever cannot take actions has none.";
    let reaction = "An answer to a trigger, on anyone's turn. You have one, and it comes back as \
        your turn starts.";
    let free = "Once a turn, handle one object as you move or act: draw a sword, open a door or \
        pick something up. A second takes your action.";
    rows.extend([
        row(&["Bonus action", bonus]),
        row(&["Reaction", reaction]),
        row(&["Free interaction", free]),
    ]);
    rows
}

pub static OPPORTUNITY: Rule = Rule {
    id: "opportunity-attacks",
    name: "Opportunity attacks",
    chapter: Chapter::Combat,
    passages: passages! {
        text "When a foe that you can see leaves your reach, you may spend your reaction on one \
            melee attack at it.".when(Rulebook::is_2014),
        text "When any creature that you can see leaves your reach, you may spend your reaction on \
            one melee attack at it, armed or unarmed.".when(Rulebook::is_2024),
        text "The attack comes just before it gets away. Reach is 5 feet, or 10 with a reach \
            weapon. Coming closer, standing up and circling inside that reach provoke nothing.",
        text "Nor does a creature provoke if it took the Disengage action, teleports, falls, or is \
            pushed or dragged. It does if it is made to spend its own movement, action or reaction \
            on leaving.",
    },
    ..Rule::BASE
};

fn challenger_wins_ties(book: &Rulebook) -> bool {
    crate::rules::setting("contests.ties").is_some_and(|it| book.is_on(it))
}

pub static GRAPPLING: Rule = Rule {
    id: "grappling",
    name: "Grappling and shoving",
    chapter: Chapter::Combat,
    passages: passages! {
        text "Either takes the place of one attack of your Attack action. Roll Athletics against \
            the Athletics or Acrobatics of a target in reach, whichever it picks.".when(Rulebook::is_2014),
        text "A tie changes nothing.".when(|book| book.is_2014() && !challenger_wins_ties(book)),
        text "Either is an unarmed strike with no attack roll. A target within 5 feet makes a \
            Strength or Dexterity save, whichever it picks. The DC is 8 + your Strength modifier + \
            your proficiency bonus.".when(Rulebook::is_2024),
        text "The target can be one size larger than you at most.",
        text "A grapple needs a free hand, and makes the target's speed 0. You can let go at any \
            time. It also ends if you are incapacitated, or the target is moved out of reach.",
        text "To escape, it spends an action on Athletics or Acrobatics against your Athletics. \
            Dragging it halves your speed, unless it is two or more sizes smaller."
            .when(Rulebook::is_2014),
        text "It has disadvantage on attacks at anyone but you. To escape, it spends an action on \
            Athletics or Acrobatics against the same DC. Dragging it doubles the cost of your \
            movement, unless it is Tiny or two or more sizes smaller.".when(Rulebook::is_2024),
        text "A shove knocks the target prone, or pushes it 5 feet away.",
        text "At this table it can also go sideways: see Shove aside."
            .when(|book| SHOVE_RULE.is_on(book)),
    },
    ..Rule::BASE
};

pub static NONLETHAL: Rule = Rule {
    id: "nonlethal",
    name: "Nonlethal blows",
    chapter: Chapter::Combat,
    passages: passages! {
        text "When your melee attack would drop a creature to 0 HP, you may knock it out instead. \
            You choose as the blow lands, with no penalty. A ranged attack cannot do this.",
        text "It is left at 0 HP, unconscious and stable.".when(Rulebook::is_2014),
        text "It is left unconscious at 1 HP, and begins a short rest. It wakes on regaining any \
            HP, or when someone spends an action and passes DC 10 Medicine."
            .when(Rulebook::is_2024),
    },
    ..Rule::BASE
};
