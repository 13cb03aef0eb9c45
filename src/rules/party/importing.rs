//! Seating the characters that files have brought, or updating those of the same name.

use super::roster::seat;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::removed::Removed;
use crate::campaign::{Character, valid_creature};
use crate::content::{bestiary, classes};
use crate::engine::{Command, Halt, Play, Step};
use crate::game::CreatureId;
use crate::text::keyed::same_word;
use crate::text::words;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Import {
    pub characters: Vec<Character>,
}

/// Gives a character the sheet, gear and counters of a newer file. What has happened to them at this
/// table stays, and so do the features that were written for them here.
fn update(play: &mut Play, who: CreatureId, filed: &Character) -> Step {
    let (old, edition) = (play.character(who)?.clone(), play.book().edition());
    let Character { profile, hp, temporary_hp, exhaustion, inventory, counters, .. } =
        filed.clone();
    let xp = filed.xp.max(old.xp);
    let mut new =
        Character { profile, hp, temporary_hp, exhaustion, inventory, counters, xp, ..old.clone() };
    new.statuses.retain(|it| it.effect().is_none_or(|it| it.shape.is_none()));
    new.hp *= i32::from(!old.dead);
    new.keeper = crate::campaign::Keeper::Device;
    new.inventory_mut().renumber(old.inventory.highest_id());
    for own in old.profile.activities.iter().filter(|it| !it.imported) {
        new.profile.activities.retain(|it| it.key != own.key);
        new.profile.activities.push(own.clone());
        bestiary::add_counters(&mut new.counters, own);
    }
    classes::fill_in(&mut new, None, edition);
    let is_gone = |it: &&Item| {
        it.kind != ItemKind::Coins && new.inventory.items.iter().all(|new| new.name != it.name)
    };
    for item in old.inventory.items.iter().filter(is_gone) {
        play.tell(who, &format!("no longer has {}, which the file lacks", item.counted()));
        play.discard(Removed::Items(who, vec![Item { inside: None, ..item.clone() }]));
    }
    let hp = |it: &Character| format!("{} of {} HP", it.hp, it.profile.max_hp);
    if hp(&new) != hp(&old) {
        play.tell(who, &format!("has {}, as in the file, where they had {}", hp(&new), hp(&old)));
    }
    *play.character_mut(who)? = new;
    Ok(())
}

impl Command for Import {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (mut added, mut updated) = (Vec::new(), Vec::new());
        for character in &self.characters {
            valid_creature(character).map_err(Halt::Refused)?;
            let name = character.name();
            let namesake = play.world.characters.iter().find(|it| same_word(it.name(), name));
            let question = format!("{name} is in the party already.");
            match namesake.map(|it| it.id).filter(|it| !added.contains(it)) {
                Some(who) if play.choose(&question, &["Update them", "Add another"])? == 0 => {
                    update(play, who, character)?;
                    updated.push(who);
                }
                _ => {
                    let id = play.new_id();
                    added.push(seat(play, Character { id, ..character.clone() }));
                }
            }
        }
        let parts =
            [("imported", added), ("updated", updated)].into_iter().filter(|it| !it.1.is_empty());
        let parts = Vec::from_iter(parts.map(|(verb, who)| format!("{verb} {}", play.names(&who))));
        Ok(words::capitalized(&parts.join(", and ")))
    }
}
