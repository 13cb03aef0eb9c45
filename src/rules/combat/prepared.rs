//! Fights that are kept for later.

use super::{monsters, setup};
use crate::campaign::Character;
use crate::campaign::fight::{Fight, Foes, Prepared, Scene};
use crate::campaign::removed::Removed;
use crate::engine::{Command, Play, Step, World, refuse};
use crate::game::{Audience, limits};
use crate::text::keyed::same_word;
use std::rc::Rc;

/// Unnumbered, but with its wounds, its conditions and the time that they have left.
pub fn as_it_stands(world: &World, monster: &Character) -> Foes {
    let timers = world.timers.iter().filter(|timer| timer.who == monster.id);
    let timers = timers.map(|it| (it.kind.clone(), it.at.since(world.now), it.detail)).collect();
    let monster = Character {
        hp: monster.hp,
        temporary_hp: monster.temporary_hp,
        conditions: monster.conditions.clone(),
        counters: monster.counters.clone(),
        trackers: monster.trackers.clone(),
        marks: monster.marks.clone(),
        monster: monster.monster.clone(),
        ..monsters::pattern(monster)
    };
    Foes { monster, count: 1, grouped: false, timers }
}

/// The scene, and the monsters that are still alive.
fn of(world: &World, fight: &Fight) -> Prepared {
    let mut foes: Vec<Foes> = Vec::new();
    for place in &fight.order {
        for monster in fight.monsters.iter().filter(|it| place.members.contains(&it.id) && !it.dead)
        {
            let foe = Foes { grouped: place.members.len() > 1, ..as_it_stands(world, monster) };
            match foes.iter_mut().find(|it| **it == Foes { count: it.count, ..foe.clone() }) {
                Some(same) => same.count += 1,
                None => foes.push(foe),
            }
        }
    }
    Prepared { scene: fight.scene.clone(), foes }
}

pub struct DiscardFight;

impl Command for DiscardFight {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let fight = play.fight()?.clone();
        let discarded = of(&play.world, &fight);
        super::maneuvers::gather_weapons(play, true)?;
        if !play.world.prepared.contains(&discarded) {
            play.world.discard(Removed::Fight(discarded));
        }
        setup::clear(play).map(|name| format!("Discarded “{name}”"))
    }
}

/// Puts a fight that has not begun among the prepared ones, in place of any of the same name.
pub struct SaveForLater(pub String);

impl Command for SaveForLater {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let fight = play.fight()?.clone();
        if fight.is_running() {
            return refuse("That fight has already begun.");
        }
        let mut saved = of(&play.world, &fight);
        saved.scene.name = self.0.clone();
        super::maneuvers::gather_weapons(play, true)?;
        setup::clear(play)?;
        let prepared = Rc::make_mut(&mut play.world.prepared);
        match prepared.iter_mut().find(|other| same_word(&other.scene.name, &self.0)) {
            Some(earlier) if *earlier == saved => {}
            Some(earlier) => {
                let replaced = std::mem::replace(earlier, saved);
                play.world.discard(Removed::Fight(replaced));
            }
            None => prepared.push(saved),
        }
        Ok(format!("Prepared “{}”", self.0))
    }
}

fn named(play: &Play, name: &str) -> Step<Prepared> {
    let found = play.world.prepared.iter().find(|prepared| prepared.scene.name == name);
    found.cloned().map_or_else(|| refuse("That fight is no longer prepared."), Ok)
}

/// `ours`, with the notes, scenery and lair of `theirs` as well.
fn joined(mut ours: Scene, theirs: &Scene) -> Scene {
    let texts = [&mut ours.notes, &mut ours.scenery, &mut ours.lair].into_iter();
    for (text, more) in texts.zip([&theirs.notes, &theirs.scenery, &theirs.lair]) {
        if !text.contains(more.as_str()) {
            *text = format!("{text}\n{more}").trim().chars().take(limits::TEXT_LENGTH).collect();
        }
    }
    ours
}

/// Sets up the prepared fight of this name, or adds it to the one on the table.
pub struct SetUpPrepared(pub String);

impl Command for SetUpPrepared {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let Prepared { scene, foes } = named(play, &self.0)?;
        let present = play.world.fight.as_ref().map(|fight| joined(fight.scene.clone(), &scene));
        setup::set_scene(play, present.unwrap_or(scene))?;
        foes.iter().try_for_each(|foes| monsters::add(play, foes, false))?;
        Ok(format!("Brought out “{}”", self.0))
    }
}

/// As `SetUpPrepared`, once the DM has said what becomes of any fight that is on the table.
pub struct RunPrepared(pub String);

impl Command for RunPrepared {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if let Some(fight) = &play.world.fight {
            let question = format!("“{}” is still on the table.", fight.scene.name);
            let [replace, add] =
                ["Replace it with", "Add to it:"].map(|it| format!("{it} “{}”", self.0));
            match play.choose(&question, &["Go back to it", &replace, &add])? {
                0 => return Ok(String::new()),
                1 => {
                    let discarded = DiscardFight.run(play)?;
                    play.say(discarded + ".");
                }
                _ => {}
            }
        }
        SetUpPrepared(self.0.clone()).run(play)
    }
}

pub struct DeletePrepared(pub String);

impl Command for DeletePrepared {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let deleted = named(play, &self.0)?;
        Rc::make_mut(&mut play.world.prepared).retain(|other| other.scene.name != self.0);
        play.world.discard(Removed::Fight(deleted));
        Ok(format!("Deleted “{}”", self.0))
    }
}
