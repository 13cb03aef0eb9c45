//! Commands picked at random, sensible or not.

mod bookkeeping;
mod combat;
mod everyday;
mod pursuits;
mod rare;
mod table_talk;
mod tidying;
mod treasury;

use crate::table::*;
use houserules::dice::Random;
use houserules::engine::Command;
use houserules::game::Id;
use houserules::rules;
use houserules::rules::party::choices::Choose;
use houserules::text::keyed::Keyed;
use rand::RngExt;

pub struct RandomPlayer(pub Random);

/// In an order that owes nothing to their ids.
fn gear(world: &World, who: CreatureId) -> Vec<inventory::Item> {
    let Some(owner) = world.character(who) else { return Vec::new() };
    let mut items = owner.inventory.items.clone();
    items.sort_by_cached_key(|item| crate::recorded::item(owner, item));
    items
}

/// Of something that is not there.
fn gone<I: Id>() -> I {
    I::default().following()
}

fn named_it(world: &World) -> PreparedId {
    world.prepared.iter().find(|it| it.scene.name == "It").map_or(gone(), |it| it.id)
}

impl RandomPlayer {
    pub fn up_to(&mut self, most: i32) -> i32 {
        self.0.random_range(0..=most)
    }

    pub fn among<T: Copy + Default>(&mut self, options: impl Iterator<Item = T>) -> T {
        let options: Vec<T> = options.collect();
        options
            .get(self.up_to((options.len() as i32 - 1).max(0)) as usize)
            .copied()
            .unwrap_or_default()
    }

    pub fn any<K: Keyed + Default>(&mut self) -> K {
        self.among(K::ALL.iter().copied())
    }

    pub fn flip(&mut self) -> bool {
        self.up_to(1) == 1
    }

    /// A preset with about a third of the gallery's popular rules.
    pub fn rulebook(&mut self) -> Rulebook {
        let mut book = Rulebook::of(self.any());
        let popular = rules::gallery::all().iter().filter(|it| it.table.is_empty());
        popular.filter(|_| self.up_to(2) == 0).for_each(|it| it.add_to(&mut book));
        book
    }

    pub fn setting(&mut self) -> Choose {
        let setting = self.among(rules::settings().map(Some)).unwrap();
        let (least, most) = setting.range();
        Choose::Settings(vec![(setting, if self.flip() { least } else { most })])
    }

    pub fn command(&mut self, world: &World) -> Box<dyn Command> {
        match self.among(world.party().map(|it| Some(it.id))) {
            Some(who) if self.up_to(19) == 0 => self.treasury(world, who),
            _ => self.everyday(world),
        }
    }
}
