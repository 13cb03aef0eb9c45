//! A field for a list of monsters, such as "2 Ogre, Troll".

use crate::app::kit::library;
use crate::app::kit::page::Page;
use crate::app::widgets::Keyboard;
use houserules::campaign::fight::Foes;
use houserules::content::bestiary::Wanted;
use houserules::content::compendium::{Kind, Listing};
use houserules::content::{File, shared};
use houserules::engine::World;
use houserules::game::{bounds, limits};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::text::keyed::same_word;
use houserules::text::words;
use std::rc::Rc;

/// The table's own come first, and then the standard ones and the library's, whichever is the nearer.
fn foe(world: &World, typed: &str) -> Result<Foes, String> {
    let wanted = Wanted::read(typed);
    let own = world.own_monsters.iter().find(|it| same_word(it.name(), &wanted.name)).cloned();
    let listed = || {
        let (library, standard) = (
            library::get(),
            wanted.among(shared().monsters(world.rulebook.edition())).first().copied(),
        );
        let kept = library
            .named(Kind::Monster, &wanted.name)
            .next()
            .or_else(|| library.monsters(&wanted).first().copied());
        let is_nearer = |it: &&Rc<Listing>| {
            standard
                .is_none_or(|other| wanted.distance(&it.name) < wanted.distance(&other.name).min(2))
        };
        let monster = kept
            .filter(is_nearer)
            .and_then(|it| library.monster(it))
            .or_else(|| Some(standard?.monster()))?;
        Some(AddMonsters::standard(Foes::new(monster, 1, true), false).foes.monster)
    };
    let monster = own.or_else(listed).filter(|_| !wanted.name.is_empty());
    let count =
        Some(wanted.count.unwrap_or(1)).filter(|it| (1..=limits::MONSTERS as i32).contains(it));
    Ok(Foes::new(
        monster.ok_or(format!("has no monster like “{}” in this edition", bounds::short(typed)))?,
        count.ok_or(format!("takes 1 to {} of a monster", limits::MONSTERS))?,
        true,
    ))
}

/// "2 goblins and a wolf" is two kinds, unless one is called that.
fn foes_in(world: &World, typed: &str) -> Vec<Result<Foes, String>> {
    match foe(world, typed) {
        Err(_) => typed.split(" and ").take(limits::LIST).map(|it| foe(world, it)).collect(),
        one => vec![one],
    }
}

impl Page {
    /// There are none until the edition's monsters have arrived.
    pub fn foes(&mut self, key: &str, label: &str, default: &str) -> Vec<Foes> {
        let foes = match words::items(self.raw(key).unwrap_or(default)) {
            _ if shared().text(File::Monsters(self.world.rulebook.edition())).is_none() => {
                Ok(Vec::new())
            }
            all if all.len() > limits::LIST => Err(format!("takes {} kinds at most", limits::LIST)),
            all => all.iter().flat_map(|it| foes_in(&self.world, it)).collect(),
        };
        self.checked_text(key, label, default, Keyboard::Search, &|_| foes.as_ref().err().cloned());
        self.widen();
        foes.unwrap_or_default()
    }
}
