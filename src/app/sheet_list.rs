//! Every file that has sheets, by the area of the download that holds them.

use super::kit::areas::{Area, SheetLists};
use super::{
    actions, downtime, fight, forecast, gear, health, homebrew, importing, journal, library, live,
    magic, party, prep, rules, settings, sharing, tools,
};

pub const PLAY: SheetLists = &[health::vitals::SHEETS];

pub const CHARACTERS: SheetLists = &[
    actions::attack::SHEETS,
    actions::own_state::SHEETS,
    actions::roll::SHEETS,
    actions::spells::SHEETS,
    actions::using::SHEETS,
    gear::coins::SHEETS,
    gear::gear_list::SHEETS,
    gear::item::SHEETS,
    gear::loot::SHEETS,
    gear::shop::SHEETS,
    gear::stash::SHEETS,
    health::first_aid::SHEETS,
    health::injury::SHEETS,
    health::revival::SHEETS,
    health::stress::SHEETS,
    journal::entries::SHEETS,
    journal::notes::SHEETS,
    party::clock::SHEETS,
    party::growth::SHEETS,
    party::level_up::SHEETS,
    party::own_sheets::SHEETS,
    party::profile::SHEETS,
    party::quick_entry::SHEETS,
    party::rest::SHEETS,
    sharing::receive::SHEETS,
    tools::challenge_sheets::SHEETS,
    tools::travel::SHEETS,
];

pub const FIGHT: SheetLists = &[
    actions::maneuver::SHEETS,
    fight::bestiary::SHEETS,
    fight::combatant::SHEETS,
    fight::monster::SHEETS,
    fight::sheets::SHEETS,
    health::afflict::SHEETS,
    health::area::SHEETS,
    prep::overview::SHEETS,
    prep::part_editor::SHEETS,
];

pub const DOWNTIME: SheetLists = &[
    downtime::activity::SHEETS,
    downtime::town::SHEETS,
    gear::magic_items::SHEETS,
    magic::rites::SHEETS,
    party::renown::SHEETS,
    party::story_sheets::SHEETS,
    tools::journey::SHEETS,
];

pub const RULES: SheetLists = &[
    forecast::findings::SHEETS,
    homebrew::activity_editor::SHEETS,
    homebrew::features::SHEETS,
    homebrew::parts::SHEETS,
    homebrew::rule::SHEETS,
    homebrew::table::SHEETS,
    homebrew::trigger::SHEETS,
    rules::numbers::SHEETS,
    rules::rulebooks::SHEETS,
    rules::search::SHEETS,
];

pub const SHARING: SheetLists = &[party::removed::SHEETS, settings::saves::SHEETS];

pub const IMPORTING: SheetLists =
    &[importing::correcting::SHEETS, importing::door::SHEETS, library::entries::SHEETS];

pub const LIVE: SheetLists = &[live::acting::SHEETS, live::desk::SHEETS, live::table::SHEETS];

/// Only ever read while compiling, or it would lead to every area.
const ALL: [(Area, SheetLists); 8] = [
    (Area::Play, PLAY),
    (Area::Characters, CHARACTERS),
    (Area::Fight, FIGHT),
    (Area::Downtime, DOWNTIME),
    (Area::Rules, RULES),
    (Area::Sharing, SHARING),
    (Area::Live, LIVE),
    (Area::Importing, IMPORTING),
];

/// The key of each kind of sheet, with its area.
pub static AREAS: [(&str, Area); list(&mut [])] = {
    let mut areas = [("", Area::Play); list(&mut [])];
    list(&mut areas);
    areas
};

/// Fills as much of `areas` as there is, and says how many kinds there are.
const fn list(areas: &mut [(&'static str, Area)]) -> usize {
    let (mut count, mut all) = (0, ALL.as_slice());
    while let &[(area, mut files), ref later @ ..] = all {
        while let &[mut kinds, ref later @ ..] = files {
            while let [kind, later @ ..] = kinds {
                if count < areas.len() {
                    areas[count] = (kind.key, area);
                }
                (count, kinds) = (count + 1, later);
            }
            files = later;
        }
        all = later;
    }
    count
}
