//! The two spells that a table has changed. Their entries in `data` read these settings.

use crate::campaign::Character;
use crate::engine::{Chapter, Rule};
use crate::game::CreatureType;
use crate::passages;
use crate::rulebook::Preset::{self, Everything, HardRoads};
use crate::rulebook::{Setting, switch};

pub const LAUGHTER: &str = "hideous-laughter";

const TABLES: &[Preset] = &[HardRoads, Everything];
pub static MIRTHLESS: Setting =
    switch("spells.laughter", "What cannot laugh resists Hideous Laughter", TABLES);
static LONG_CURSES: Setting = switch("spells.curse", "Bestow Curse lasts longer", TABLES);

pub static RULE: Rule = Rule {
    id: "changed-spells",
    name: "Hideous Laughter and Bestow Curse",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    settings: &[&MIRTHLESS, &LONG_CURSES],
    passages: passages! {
        text "Hideous Laughter leaves its target prone and incapacitated for up to a minute. It \
            saves again as each turn ends, and with advantage when hurt.",
        text "A creature with no way to laugh, such as an ooze or a construct, saves against \
            Hideous Laughter with advantage.".when(|book| book.is_on(&MIRTHLESS)),
        ruling "That goes for its later saves too, and low Intelligence gives no immunity[, or the \
            change would do nothing].".when(|book| book.is_on(&MIRTHLESS)),
        text "Bestow Curse takes concentration for 1 minute, or 10 at level 4. Without it, it \
            lasts 8 hours from level 5, a day from level 7, and until dispelled at level 9."
            .when(|book| !book.is_on(&LONG_CURSES)),
        text "Bestow Curse takes concentration for 10 minutes. From a higher slot it needs none: \
            it lasts a day at level 4, and until dispelled from level 5."
            .when(|book| book.is_on(&LONG_CURSES)),
    },
    ..Rule::BASE
};

pub fn seems_unable_to_laugh(creature: &Character) -> bool {
    use CreatureType::*;
    creature
        .monster
        .as_ref()
        .is_some_and(|monster| matches!(monster.creature_type, Ooze | Construct | Plant))
}
