//! Bringing back what was removed, and erasing it for good.

use super::choices::Choose;
use crate::campaign::removed::Removed;
use crate::campaign::{Timer, valid_creature};
use crate::engine::{Command, Halt, Play, Step, refuse, take};
use crate::game::bounds::unused_name;
use crate::game::{CreatureId, DiscardedId, Seconds};
use crate::rules::combat::monsters;
use crate::rules::combat::own_monsters::KeepMonster;
use crate::rules::time::clock;
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Serialize, Deserialize)]
pub struct BringBack {
    pub id: DiscardedId,
}

impl Command for BringBack {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let thing = take(Rc::make_mut(&mut play.world.removed), self.id)?.thing;
        let name = thing.label().0;
        put_back(play, thing)?;
        play.world.validate().map_err(Halt::Refused)?;
        Ok(format!("Brought back {name}"))
    }
}

fn put_back(play: &mut Play, thing: Removed) -> Step {
    let campaign = &mut *play.world;
    match thing {
        Removed::Character(character, ..) if campaign.character(character.id).is_some() => {
            return refuse(format!("{} is already in the campaign.", character.name()));
        }
        Removed::Character(mut character, stopped, timers, handouts) => {
            let away = campaign.now.since(stopped);
            // The clock may have been set back since, and nothing that they remember lies ahead.
            for moment in clock::moments(&mut character) {
                *moment = *moment + away.min(Seconds::ZERO);
            }
            campaign.timers.extend(timers.into_iter().map(|it| Timer { at: it.at + away, ..it }));
            campaign.handouts.extend(handouts);
            campaign.characters.push(*character);
        }
        Removed::Rulebook(book) => {
            crate::rules::valid_rulebook(&book).map_err(Halt::Refused)?;
            Choose::Rulebook(book).run(play)?;
        }
        Removed::OwnRule(rule) => {
            let rules = Rc::make_mut(&mut campaign.rulebook.own);
            match rules.iter_mut().find(|other| other.key == rule.key) {
                Some(later) => {
                    let later = std::mem::replace(later, rule);
                    play.discard(Removed::OwnRule(later));
                    play.say("Its later version is now among the removed things.");
                }
                None => rules.push(rule),
            }
        }
        Removed::OwnMonster(monster) => {
            valid_creature(&monster).map_err(Halt::Refused)?;
            KeepMonster { monster: *monster }.run(play)?;
        }
        Removed::Foe(foe) => monsters::add(play, &foe, false)?,
        Removed::Fight(mut fight) => {
            let is_taken =
                |name: &str| campaign.prepared.iter().any(|it| same_word(&it.scene.name, name));
            fight.scene.name = unused_name(&fight.scene.name, &is_taken);
            if crate::game::find(&campaign.prepared, fight.id).is_some() {
                fight.id = play.new_id();
            }
            let line = format!("“{}” is among the prepared fights.", fight.scene.name);
            Rc::make_mut(&mut play.world.prepared).push(fight);
            play.say(line);
        }
        Removed::Challenge(mut challenge) => {
            if campaign.challenge(challenge.id).is_some() {
                challenge.id = play.new_id();
            }
            play.world.challenges.push(challenge);
        }
        Removed::Part(mut part) => {
            if crate::game::find(&campaign.parts, part.id).is_some() {
                part.id = play.new_id();
            }
            Rc::make_mut(&mut play.world.parts).push(part);
        }
        Removed::Record(record) => _ = super::records::SaveRecord { record }.run(play)?,
        Removed::Items(who, items) => match play.character_mut(who) {
            Ok(owner) => owner.inventory_mut().put(items, None),
            Err(_) => {
                Rc::make_mut(&mut play.world.stash).put(items, None);
                if who != CreatureId::NONE {
                    play.say("Its owner is gone, so it is in the stash.");
                }
            }
        },
        Removed::Goal(who, goal) => play.character_mut(who)?.story.goals.push(goal),
    }
    Ok(())
}

/// Frees the room that the removed things take.
#[derive(Serialize, Deserialize)]
pub struct EraseRemoved;

impl Command for EraseRemoved {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        play.world.removed = Rc::default();
        Ok("Erased the removed things".into())
    }
}
