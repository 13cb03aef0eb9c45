//! The one describer: whatever is written in the language, in plain words.

mod actions;
mod formulas;
mod rules;
mod steps;

pub use rules::limit;
pub use steps::{brief, of_use, offer};

use crate::campaign::Character;
use crate::engine::World;
use crate::game::language::{Details, Name};

/// Whatever it knows of a use is worked into the amounts, and the rest is named.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    world: &'a World,
    user: Option<&'a Character>,
    details: &'a Details,
}

impl<'a> Describer<'a> {
    /// For nobody in particular.
    pub fn new(world: &'a World) -> Self {
        Self { world, user: None, details: Details::NONE }
    }

    pub fn with(self, details: &'a Details) -> Self {
        Self { details, ..self }
    }

    pub fn used_by(self, user: &'a Character) -> Self {
        Self { user: Some(user), ..self }
    }

    fn number(self, name: &Name) -> Option<i32> {
        match name {
            Name::Detail(detail) => self.details.get(*detail),
            Name::Own(stat) => Some(self.world.stat(self.user?, stat, self.details)),
            Name::Setting(key) => Some(self.world.rulebook.number(self.world.setting(key)?)),
            Name::Other(_) | Name::Scene(_) => None,
        }
    }
}

fn lowered(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|it| it.to_ascii_lowercase()).into_iter().chain(letters).collect()
}
