//! The monsters that the DM has made and kept.

use super::monsters::{is_alike, pattern};
use crate::campaign::removed::Removed;
use crate::campaign::{Campaign, Character};
use crate::engine::{Command, Play, Step, take};
use crate::game::bounds::unused_name;
use crate::game::{CreatureId, find, put};
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Prepared fights follow the change, but for a monster that was altered just for one of them.
fn update_prepared(campaign: &mut Campaign, old: &Character, new: &Character) {
    let foes = Rc::make_mut(&mut campaign.prepared).iter_mut().flat_map(|fight| &mut fight.foes);
    for monster in foes.map(|foes| &mut foes.monster).filter(|it| is_alike(it, old)) {
        let Character { id, statuses, temporary_hp, tallies, .. } = monster.clone();
        let mut updated = Character { id, statuses, temporary_hp, tallies, ..new.clone() };
        updated.monster.iter_mut().for_each(|it| it.is_hidden = monster.is_hidden());
        updated.hp = (new.hp - (monster.profile.max_hp - monster.hp)).max(1);
        if monster.name() != old.name() {
            updated.profile.name = monster.name().into();
        }
        *monster = updated;
    }
}

/// Changes the kept one with its id, or else adds it.
#[derive(Serialize, Deserialize)]
pub struct KeepMonster {
    pub monster: Character,
}

impl Command for KeepMonster {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let (mut kept, mut old) =
            (pattern(&self.monster), find(&play.world.own_monsters, self.monster.id).cloned());
        let is_new = self.monster.id == CreatureId::NONE || play.world.is_monster(self.monster.id);
        kept.id = if is_new { play.new_id() } else { self.monster.id };
        // One from a fight loses its number, but a name that was typed stands.
        let mut name = if old.is_some() { &self.monster } else { &kept }.name().to_string();
        let others = play.world.own_monsters.clone();
        let namesake =
            |name: &str| others.iter().find(|it| it.id != kept.id && same_word(it.name(), name));
        if let Some(namesake) = namesake(&name).cloned() {
            let question = format!("You already have a monster called {name}.");
            if play.choose(&question, &["Keep both", "Replace it"])? == 0 {
                name =
                    unused_name(&name, &|name| others.iter().any(|it| same_word(it.name(), name)));
            } else {
                ForgetMonster { id: namesake.id }.run(play)?;
                old = old.or(Some(namesake));
            }
        }
        let monster = kept.monster.get_or_insert_default();
        if is_new {
            monster.key = kept.id.to_string();
        }
        (monster.kind, kept.profile.name) = (name.clone(), name.clone());
        **monster = monster.clone().identified();
        if let Some(old) = old {
            update_prepared(&mut play.world, &old, &kept);
        }
        put(Rc::make_mut(&mut play.world.own_monsters), kept);
        Ok(format!("Kept {name} among your monsters"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ForgetMonster {
    pub id: CreatureId,
}

impl Command for ForgetMonster {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let monster = take(Rc::make_mut(&mut play.world.own_monsters), self.id)?;
        let title = format!("Deleted {} from your monsters", monster.name());
        play.discard(Removed::OwnMonster(monster.into()));
        Ok(title)
    }
}
