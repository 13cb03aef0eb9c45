//! Who can see whom, and what stands between them.

use super::standard::either;
use crate::engine::{Chapter, Rule, Table, World, row};
use crate::passages;
use crate::rulebook::Rulebook;

pub static COVER: Rule = Rule {
    id: "cover",
    name: "Cover",
    chapter: Chapter::Combat,
    passages: passages! {
        text "Cover counts only against what comes from its far side. Only the best cover counts: \
            two kinds do not add up. An area can still reach someone in total cover, if a straight \
            line from its origin does.",
    },
    table: |_| {
        vec![
            row(&["Cover", "Behind", "Gives"]),
            row(&[
                "Half",
                "A low wall, furniture, or another creature, ally or foe",
                "+2 to AC and Dexterity saves",
            ]),
            row(&[
                "Three-quarters",
                "An arrow slit or a thick trunk",
                "+5 to AC and Dexterity saves",
            ]),
            row(&["Total", "Anything that blocks the whole body", "Cannot be targeted directly"]),
        ]
    },
    ..Rule::BASE
};

pub static HIDING: Rule = Rule {
    id: "hiding",
    name: "Hiding and unseen attackers",
    chapter: Chapter::Combat,
    passages: passages! {
        text "Hiding takes an action and a Stealth check, and the DM says where it can be tried. \
            You cannot hide from anyone who sees you clearly. The invisible can always try."
            .when(Rulebook::is_2014),
        text "Your total stands against each creature's passive Perception, and against the \
            Perception check of any that searches. Noise gives you away, and so does an attack, \
            hit or miss. Step out toward a foe and it sees you, unless the DM finds it distracted."
            .when(Rulebook::is_2014),
        text "Hiding takes an action and DC 15 Stealth. You must be out of every foe's sight, and \
            heavily obscured or behind three-quarters or total cover. While hidden you count as \
            invisible.".when(Rulebook::is_2024),
        text "Your total is the DC of a Perception check to find you. You are hidden until a foe \
            finds you, or you make an attack roll, cast a spell with a verbal component, or make \
            more noise than a whisper.".when(Rulebook::is_2024),
        text "You have advantage on attacks at a target that cannot see you, and disadvantage at \
            one that you cannot see. When both hold, they cancel. If you must guess where it is \
            and guess wrong, you miss.",
    },
    ..Rule::BASE
};

pub static VISION: Rule = Rule {
    id: "vision",
    name: "Light and vision",
    chapter: Chapter::Exploration,
    passages: passages! {
        text "Daylight is bright, even under cloud. A torch gives 20 feet of bright light, and 20 \
            of dim light beyond. A special sense works only as far as its range.",
    },
    table: vision,
    ..Rule::BASE
};

fn vision(world: &World) -> Table {
    let lightly = "Perception checks by sight have disadvantage, as in patchy fog or moderate \
        foliage. Attacks are not affected.";
    let heavily = "Whoever tries to see something there counts as blinded, as in thick fog or dense \
        foliage.";
    let darkvision = either(
        world,
        "See in darkness as in dim light, in grays with no color. Each species' or monster's own \
         darkvision also makes dim light bright. It does not pierce the Darkness spell.",
        "See in dim light as in bright, and in darkness as in dim light, in grays with no color. \
         It does not pierce the Darkness spell.",
    );
    let blindsight = either(
        world,
        "Perceive what is around you without sight.",
        "See whatever is not behind total cover, even if it is invisible, or you are blinded or in \
         darkness.",
    );
    let tremorsense =
        "Pinpoint what touches the same ground as you. It misses anything in the air.";
    let truesight = "See through any darkness, even magical, and see the invisible, true forms and \
        the Ethereal Plane. Saves against visual illusions always succeed.";
    vec![
        row(&["Light or sense", "What it means"]),
        row(&[
            "Dim light",
            "Lightly obscured, so Perception by sight has disadvantage. Twilight is dim.",
        ]),
        row(&[
            "Darkness",
            "Heavily obscured, so you count as blinded to what is in it. Most moonlit nights are dark.",
        ]),
        row(&["Lightly obscured", lightly]),
        row(&["Heavily obscured", heavily]),
        row(&["Darkvision", darkvision]),
        row(&["Blindsight", blindsight]),
        row(&["Tremorsense", tremorsense]),
        row(&["Truesight", truesight]),
    ]
}
