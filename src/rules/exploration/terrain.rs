//! Terrain: how fast it can be crossed, its DCs, and how far off an encounter begins.

use crate::campaign::Roller;
use crate::campaign::journey::{Pace, Terrain};
use crate::dice::Dice;
use crate::engine::{Chapter, Command, Play, Rule, Step, Table, World, row};
use crate::game::{Feet, Skill};
use crate::passages;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "terrain",
    name: "Terrain",
    chapter: Chapter::Exploration,
    tool: Some("travel"),
    passages: passages! {
        text "Terrain limits the pace on land, and a good road lifts that limit by one step. A \
            fast pace in the arctic takes skis or the like. Foraging and navigating are Survival \
            checks, and searching is Perception.",
        text "The 2014 game has no such table, so this one serves for both.",
    },
    table,
    ..Rule::BASE
};

pub const TASKS: [(&str, Skill); 3] =
    [("Forage", Skill::Survival), ("Navigate", Skill::Survival), ("Search", Skill::Perception)];

const ENCOUNTER_STEP: Feet = Feet(10);

pub struct Land {
    pub top_pace: Pace,
    /// In the order of `TASKS`.
    pub dcs: [i32; 3],
    encounter_dice: (i32, i32),
}

pub fn land(terrain: Terrain) -> Land {
    let (top_pace, encounter_dice, dcs) = match terrain {
        Terrain::Arctic => (Pace::Fast, (6, 6), [20, 10, 10]),
        Terrain::Coastal => (Pace::Normal, (2, 10), [10, 5, 15]),
        Terrain::Desert => (Pace::Normal, (6, 6), [20, 10, 10]),
        Terrain::Forest => (Pace::Normal, (2, 8), [10, 15, 15]),
        Terrain::Grassland => (Pace::Fast, (6, 6), [15, 5, 15]),
        Terrain::Hill => (Pace::Normal, (2, 10), [15, 10, 15]),
        Terrain::Mountain => (Pace::Slow, (4, 10), [20, 15, 20]),
        Terrain::Swamp => (Pace::Slow, (2, 8), [10, 15, 20]),
        Terrain::Underdark => (Pace::Normal, (2, 6), [20, 10, 20]),
        Terrain::Urban => (Pace::Normal, (2, 6), [20, 15, 15]),
        // The vessel sets the speed, so the water sets no limit.
        Terrain::Waterborne => (Pace::Fast, (6, 6), [15, 10, 15]),
    };
    Land { top_pace, dcs, encounter_dice }
}

impl Land {
    fn dice(&self) -> Dice {
        Dice::pool(self.encounter_dice.0, self.encounter_dice.1)
    }

    /// "2d8 × 10 ft".
    pub fn encounter_distance(&self, world: &World) -> String {
        format!("{} × {}", self.dice(), world.units.length(ENCOUNTER_STEP))
    }
}

fn table(world: &World) -> Table {
    let mut table =
        vec![row(&["Terrain", "Top pace", "Encounter", "Forage", "Navigate", "Search"])];
    for &terrain in Terrain::ALL {
        let land = land(terrain);
        let pace = if terrain == Terrain::Waterborne { "By vessel" } else { land.top_pace.label() };
        let mut cells = row(&[terrain.label(), pace, &land.encounter_distance(world)]);
        cells.extend(land.dcs.map(|dc| dc.to_string()));
        table.push(cells);
    }
    table
}

#[derive(Serialize, Deserialize)]
pub struct RollEncounterDistance {
    pub terrain: Terrain,
}

impl Command for RollEncounterDistance {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("{} encounter distance", self.terrain.label());
        let steps = play.roll_dice(Roller::Tables, &title, &land(self.terrain).dice())?;
        Ok(format!("An encounter begins {} away", play.world.units.length(ENCOUNTER_STEP * steps)))
    }
}
