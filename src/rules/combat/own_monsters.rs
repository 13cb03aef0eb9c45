//! The monsters that the DM has made and kept.

use super::monsters::{is_alike, pattern};
use crate::campaign::removed::Removed;
use crate::campaign::{Campaign, Character};
use crate::engine::{Command, Play, Step};
use crate::game::Audience;
use crate::game::bounds::unused_name;
use crate::text::keyed::same_word;
use std::rc::Rc;

fn position(campaign: &Campaign, name: &str) -> Option<usize> {
    campaign.own_monsters.iter().position(|own| same_word(own.name(), name))
}

fn take(campaign: &mut Campaign, name: &str) -> Option<Character> {
    position(campaign, name).map(|index| Rc::make_mut(&mut campaign.own_monsters).remove(index))
}

/// Prepared fights follow the change, but for a monster that was altered just for one of them.
fn update_prepared(campaign: &mut Campaign, old: &Character, new: &Character) {
    let foes = Rc::make_mut(&mut campaign.prepared).iter_mut().flat_map(|fight| &mut fight.foes);
    for monster in foes.map(|foes| &mut foes.monster).filter(|it| is_alike(it, old)) {
        let Character { conditions, temporary_hp, trackers, marks, .. } = monster.clone();
        let mut updated = Character { conditions, temporary_hp, trackers, marks, ..new.clone() };
        updated.hp = (new.hp - (monster.profile.max_hp - monster.hp)).max(1);
        if monster.name() != old.name() {
            updated.profile.name = monster.name().into();
        }
        *monster = updated;
    }
}

pub struct KeepMonster {
    pub monster: Character,
    /// The name of the one that this is an edit of.
    pub was: Option<String>,
}

impl Command for KeepMonster {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let mut kept = pattern(&self.monster);
        let index = self.was.as_ref().and_then(|was| position(&play.world, was));
        let mut old = self.was.as_ref().and_then(|was| take(&mut play.world, was));
        // One from a fight loses its number, but a name that was typed stands.
        let mut name = if self.was.is_some() { &self.monster } else { &kept }.name().to_string();
        if position(&play.world, &name).is_some() {
            let question = format!("You already have a monster called {name}.");
            if play.choose(&question, &["Keep both", "Replace it"])? == 0 {
                name = unused_name(&name, &|name| position(&play.world, name).is_some());
            } else if let Some(replaced) = take(&mut play.world, &name) {
                play.world.discard(Removed::OwnMonster(replaced.clone().into()));
                old = old.or(Some(replaced));
            }
        }
        (kept.profile.name, kept.monster.get_or_insert_default().kind) =
            (name.clone(), name.clone());
        if let Some(old) = old {
            update_prepared(&mut play.world, &old, &kept);
        }
        let own = Rc::make_mut(&mut play.world.own_monsters);
        own.insert(index.unwrap_or(usize::MAX).min(own.len()), kept);
        Ok(format!("Kept {name} among your monsters"))
    }
}

pub struct ForgetMonster(pub String);

impl Command for ForgetMonster {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if let Some(monster) = take(&mut play.world, &self.0) {
            play.world.discard(Removed::OwnMonster(monster.into()));
        }
        Ok(format!("Deleted {} from your monsters", self.0))
    }
}
