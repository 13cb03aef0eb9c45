//! The rules that the table wrote: whom they bind, and their buttons.

pub mod editing;
pub mod state;

use super::language::fire_all;
use super::tables;
use crate::rules::health::injury_tables;
use crate::rules::kit::*;

pub fn validate(world: &World) -> Verdict {
    let book = &world.rulebook;
    if let Some((key, _)) = book.tables.iter().find(|(key, _)| tables::built_in(key).is_none()) {
        return Err(format!("No rule has the table “{key}”."));
    }
    let actions = book.tables.iter().flat_map(|it| it.1.actions());
    let actions = actions.chain(book.own.iter().flat_map(OwnRule::actions));
    let injuring = actions.filter(|it| it.kind == ActionKind::Injury);
    let mut keys = injuring.flat_map(|it| it.instead.iter().map(|it| &it.1).chain([&it.subject]));
    let unknown = keys.find(|key| injury_tables::kind(key).is_none());
    unknown.map_or(Ok(()), |key| Err(format!("There is no injury “{key}”.")))
}

/// The table's rules that bind this creature.
pub fn binding<'a>(world: &'a World, creature: &Character) -> Vec<&'a OwnRule> {
    world
        .rulebook
        .own
        .iter()
        .filter(|rule| !rule.off && (rule.binds_monsters || creature.monster.is_none()))
        .collect()
}

/// The labels of the buttons that the table's rules give a creature, each once.
pub fn buttons<'a>(world: &'a World, creature: &Character) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for trigger in binding(world, creature)
        .into_iter()
        .flat_map(|rule| &rule.triggers)
        .filter(|it| it.when == When::Button)
    {
        crate::game::include(&mut labels, trigger.subject.as_str(), true);
    }
    labels
}

/// Presses the button with this label for each of them.
pub struct Press(pub Vec<Id>, pub String);

impl Command for Press {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        if self.0.is_empty() {
            return refuse("Choose whom it happens to.");
        }
        for &who in &self.0 {
            fire_all(play, who, &|trigger| {
                trigger.when == When::Button && trigger.subject == self.1
            })?;
        }
        Ok(format!("{}: {}", self.1, play.names(&self.0)))
    }
}
