//! Monsters that the players have not noticed, or know by another name.

use super::monsters::unnumbered;
use crate::campaign::Character;
use crate::engine::{Command, Play, Step, refuse};
use crate::game::CreatureId;
use serde::{Deserialize, Serialize};

/// What it really is, if it goes by something else.
pub fn true_kind(creature: &Character) -> Option<&str> {
    let kind = creature.monster.as_ref()?.kind.as_str();
    (![creature.name(), unnumbered(creature)].contains(&kind)).then_some(kind)
}

pub fn set_hidden(play: &mut Play, who: CreatureId, is_hidden: bool) -> Step {
    let Some(monster) = &mut play.character_mut(who)?.monster else {
        return refuse("Only a monster can be hidden from the players.");
    };
    monster.is_hidden = is_hidden;
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct Hide {
    pub who: Vec<CreatureId>,
    pub is_hidden: bool,
}

impl Command for Hide {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = self.is_hidden;
        self.who.iter().try_for_each(|&who| set_hidden(play, who, self.is_hidden))?;
        let verb = if self.is_hidden { "Hid" } else { "Revealed" };
        Ok(format!("{verb} {}", play.names(&self.who)))
    }
}

/// A monster's name is what everyone but the DM knows it by. Each keeps its number.
#[derive(Serialize, Deserialize)]
pub struct Rename {
    pub who: Vec<CreatureId>,
    /// Without one, they are called what they are.
    pub name: Option<String>,
}

impl Command for Rename {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = self.name.is_some();
        let before = play.names(&self.who);
        for &who in &self.who {
            let creature = play.character_mut(who)?;
            let Some(monster) = &creature.monster else { return refuse("That is no monster.") };
            let number = &creature.name()[unnumbered(creature).len()..];
            creature.profile.name =
                format!("{}{number}", self.name.as_ref().unwrap_or(&monster.kind));
        }
        let after = play.names(&self.who);
        Ok(match self.name {
            Some(_) => format!("The players know {before} as {after}"),
            None => format!("{before} turned out to be {after}"),
        })
    }
}
