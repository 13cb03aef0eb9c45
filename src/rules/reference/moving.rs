//! Getting about in a fight: on foot, through the air and in the saddle.

use super::standard::either;
use crate::engine::{Chapter, Rule, Table, World, row};
use crate::passages;
use crate::rulebook::Rulebook;
use crate::rules::combat::maneuvers::TUMBLE_RULE;

pub static MOVEMENT: Rule = Rule {
    id: "movement",
    name: "Movement in combat",
    chapter: Chapter::Combat,
    passages: passages! {
        text "Each turn you may move as far as your speed, split as you like before, between and \
            after your attacks. If you switch to another speed, what you have already moved comes \
            off it.",
        text "At this table there is another way past a foe: see Tumble."
            .when(|book| TUMBLE_RULE.is_on(book)),
    },
    table: movement,
    ..Rule::BASE
};

fn movement(world: &World) -> Table {
    let difficult = "Each foot costs 2, in rubble, snow, undergrowth and the like. Several causes \
        cost no more than one.";
    let standing = either(
        world,
        "Costs half your speed, and cannot be done at speed 0. Dropping prone is free.",
        "Costs half your speed, rounded down. Dropping prone is free. Neither can be done at \
         speed 0.",
    );
    let check = either(world, "Athletics", "DC 15 Athletics");
    let slow = |speed: &str, hazard: &str| {
        format!(
            "Each foot costs 2, or 3 in difficult terrain. A {speed} speed spares you the extra \
             foot. The DM may ask for {check} {hazard}."
        )
    };
    let through = either(
        world,
        "You can pass through anyone who is not hostile, and a foe that is two or more sizes \
         larger or smaller. Their space is difficult terrain, and you cannot choose to stop in it.",
        "You can pass through an ally, anyone Tiny or incapacitated, and anyone two sizes larger \
         or smaller. Their space is difficult terrain unless they are an ally or Tiny. You cannot \
         choose to stop in it. End a turn there and you fall prone, unless you are Tiny or the \
         larger.",
    );
    let squeezing = either(
        world,
        "You fit a gap made for one size smaller. Each foot costs 1 more, your attacks and \
         Dexterity saves have disadvantage, and attackers have advantage.",
        "A gap made for one size smaller is difficult terrain.",
    );
    let flying = either(
        world,
        "A flier falls if it is knocked prone, has speed 0 or cannot move. One that hovers, or \
         that magic holds up, does not.",
        "A flier falls if it is prone or incapacitated, or its fly speed is 0. One that hovers \
         does not.",
    );
    let space = "A square with sides of 2½ feet if Tiny, 5 if Small or Medium, 10 if Large, 15 if \
        Huge and 20 if Gargantuan.";
    let mut rows = vec![
        row(&["Movement", "How it goes"]),
        row(&["Difficult terrain", difficult]),
        row(&["Standing up", standing]),
        row(&["Crawling", "Each foot costs 2, or 3 in difficult terrain."]),
        row(&["Climbing", &slow("climb", "on a slick or sheer surface")]),
        row(&["Swimming", &slow("swim", "in rough water")]),
        row(&["Moving through others", through]),
        row(&["Squeezing", squeezing]),
        row(&["Flying", flying]),
        row(&["Size and space", space]),
    ];
    // The 2014 SRD has no grid.
    let grid = "On a grid, each square is 5 feet, straight or diagonal. A diagonal step cannot cut \
        the corner of a wall.";
    rows.extend(world.rulebook.is_2024().then(|| row(&["Diagonals", grid])));
    rows
}

pub static JUMPING: Rule = Rule {
    id: "jumping",
    name: "Jumping",
    chapter: Chapter::Exploration,
    passages: passages! {
        text "After a run-up of 10 feet, a long jump covers your Strength score in feet, and a \
            high jump rises 3 feet + your Strength modifier. From a standstill, each is halved. \
            Neither needs a roll, and every foot jumped uses a foot of movement.",
        text "At the top of a high jump, your hands reach the jump plus 1½ times your height.",
        text "The DM may ask for DC 10 Athletics to clear a low obstacle, up to a quarter as tall \
            as the jump is long. Landing in difficult terrain takes DC 10 Acrobatics, or you fall \
            prone.",
        text "The DM may allow Athletics to jump higher than usual.".when(Rulebook::is_2014),
    },
    ..Rule::BASE
};

pub static MOUNTS: Rule = Rule {
    id: "mounts",
    name: "Mounted combat",
    chapter: Chapter::Combat,
    passages: passages! {
        text "A mount must be willing, built to be ridden, and a size larger than you or more. \
            Getting on from within 5 feet costs half your speed, and so does getting off.",
        text "You can control one that is trained for a rider. It takes your initiative and goes \
            where you steer it, even on the turn that you mount. Its only actions are Dash, \
            Disengage and Dodge. An independent mount keeps its own initiative, and does as it likes.",
        text "If it is moved against its will, or you are knocked prone, pass a DC 10 Dexterity \
            save or land prone within 5 feet of it.",
        text "If it is knocked prone, you land prone too, unless you spend your reaction to land \
            on your feet. An opportunity attack that it provokes can aim at either of you. You can \
            mount or dismount only once in a move.".when(Rulebook::is_2014),
        text "You make that save as well if the mount is knocked prone.".when(Rulebook::is_2024),
    },
    ..Rule::BASE
};
