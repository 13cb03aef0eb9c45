//! Rolls that the DM calls for. They change nothing but the journal.

use crate::campaign::Character;
use crate::engine::d20::D20;
use crate::engine::{Command, Play, Step, World};
use crate::game::{CreatureId, Effect, Test};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct RollTest {
    pub who: CreatureId,
    pub test: Test,
    pub dc: Option<i32>,
    /// What the DM adds for this roll.
    pub added: Vec<Effect>,
    /// What the DM leaves out of it.
    pub waived: Vec<Effect>,
}

impl RollTest {
    pub fn new(who: CreatureId, test: Test) -> Self {
        Self { who, test, dc: None, added: Vec::new(), waived: Vec::new() }
    }

    pub fn d20(&self, world: &World, character: &Character) -> D20 {
        let mut roll = D20::of(world, character, &self.test);
        roll.terms.extend_from_slice(&self.added);
        roll.terms.retain(|term| !self.waived.contains(term));
        roll
    }
}

impl Command for RollTest {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.test.takes_effort() {
            play.acts(self.who)?;
        }
        let roll = self.d20(&play.world, play.character(self.who)?);
        let (name, test) = (play.name(self.who), self.test.name());
        let rolled = play.roll_for(self.who, &format!("{name}: {test}"), roll, self.dc)?;
        let total = rolled
            .total
            .map_or(String::new(), |total| format!(" {}", crate::text::words::whole(total)));
        let verdict = match (self.dc.is_some() || rolled.total.is_none(), rolled.passed) {
            (false, _) => "",
            (true, true) => ", success",
            (true, false) => ", failure",
        };
        Ok(format!("{name}: {test}{total}{verdict}"))
    }
}
