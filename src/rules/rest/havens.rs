//! Long rests only where it is safe.

use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World};
use crate::game::RestLength;
use crate::passages;
use crate::rulebook::{Setting, switch};
use serde::{Deserialize, Serialize};

pub static ON: Setting = switch("havens", "Long rests need a safe haven", &[]);

/// Among the party's tallies while they are in one.
const HAVEN: &str = "haven";

pub static RULE: Rule = Rule {
    id: "havens",
    name: "Safe havens",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    switch: Some(&ON),
    passages: passages! {
        text "A long rest needs a place that the DM calls safe, such as an inn or a temple. Anywhere \
            else a night counts as a short rest.",
        ruling "A haven holds for every night until the DM says otherwise, or the party travels.",
    },
    react: |play, _, event| {
        if matches!(event, Event::Traveled { .. }) && play.world.tallies.remove(HAVEN).is_some() {
            play.say("The party has left its haven.");
        }
        Ok(())
    },
    ..Rule::BASE
};

pub fn is_safe(world: &World) -> bool {
    world.tallies.contains_key(HAVEN)
}

pub fn counts_as(world: &World, length: RestLength) -> RestLength {
    if world.rulebook.is_on(&ON) && !is_safe(world) { RestLength::Short } else { length }
}

#[derive(Serialize, Deserialize)]
pub struct SetHaven {
    pub is_in_one: bool,
}

impl Command for SetHaven {
    fn run(&self, play: &mut Play) -> Step<String> {
        let tallies = &mut play.world.tallies;
        _ = if self.is_in_one { tallies.insert(HAVEN.into(), 1) } else { tallies.remove(HAVEN) };
        Ok(format!("The party is {} a safe haven", if self.is_in_one { "in" } else { "not in" }))
    }
}
