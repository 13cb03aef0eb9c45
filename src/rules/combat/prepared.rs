//! Fights that are kept for later.

use super::{monsters, setup};
use crate::campaign::fight::{Fight, Foes, Prepared, Scene};
use crate::campaign::removed::Removed;
use crate::campaign::status::StatusKind;
use crate::campaign::{Character, StoppedTimer};
use crate::engine::{Command, Play, Step, World, refuse};
use crate::game::{PreparedId, find, limits};
use crate::rulebook::{Preset, Rulebook};
use crate::rules::party::choices::replace_rulebook;
use crate::rules::party::keepers::Introduction;
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Unnumbered, but with its wounds, its conditions and the time that they have left.
pub fn as_it_stands(world: &World, monster: &Character) -> Foes {
    // What ties it to others, or to this fight's turns, stays behind.
    let mut statuses = monster.statuses.clone();
    statuses.retain(|it| it.hangs_on.is_none() && !matches!(it.kind, StatusKind::Concentration(_)));
    statuses.iter_mut().for_each(|status| status.countdown = None);
    let timers = StoppedTimer::all_of(world, monster.id);
    let monster = Character {
        hp: monster.hp,
        temporary_hp: monster.temporary_hp,
        statuses,
        counters: monster.counters.clone(),
        tallies: monster.tallies.clone(),
        monster: monster.monster.clone(),
        ..monsters::pattern(monster)
    };
    Foes { monster, count: 1, grouped: false, timers }
}

/// The scene, and the monsters that are still alive.
pub fn of(id: PreparedId, world: &World, fight: &Fight) -> Prepared {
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
    Prepared { id, scene: fight.scene.clone(), foes }
}

#[derive(Serialize, Deserialize)]
pub struct DiscardFight;

impl Command for DiscardFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let fight = play.fight()?.clone();
        let discarded = of(play.new_id(), &play.world, &fight);
        super::maneuvers::gather_weapons(play, true)?;
        if !play.world.prepared.iter().any(|it| *it == Prepared { id: it.id, ..discarded.clone() })
        {
            play.discard(Removed::Fight(discarded));
        }
        setup::clear(play).map(|name| format!("Discarded “{name}”"))
    }
}

/// Puts a fight that has not begun among the prepared ones, in place of any of the same name.
#[derive(Serialize, Deserialize)]
pub struct SaveForLater {
    pub name: String,
}

impl Command for SaveForLater {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let fight = play.fight()?.clone();
        if fight.is_running() {
            return refuse("That fight has already begun.");
        }
        let namesake = play.world.prepared.iter().find(|it| same_word(&it.scene.name, &self.name));
        let mut saved =
            of(play.id_or_new(namesake.map_or(PreparedId::NONE, |it| it.id)), &play.world, &fight);
        saved.scene.name = self.name.clone();
        super::maneuvers::gather_weapons(play, true)?;
        setup::clear(play)?;
        let earlier = crate::game::put(Rc::make_mut(&mut play.world.prepared), saved.clone());
        earlier
            .filter(|it| *it != saved)
            .into_iter()
            .for_each(|it| play.discard(Removed::Fight(it)));
        Ok(format!("Prepared “{}”", self.name))
    }
}

fn prepared(play: &Play, id: PreparedId) -> Step<Prepared> {
    find(&play.world.prepared, id)
        .cloned()
        .map_or_else(|| refuse("That fight is no longer prepared."), Ok)
}

/// `ours`, with the notes, scenery and lair of `theirs` as well.
fn joined(mut ours: Scene, theirs: &Scene) -> Scene {
    ours.is_their_lair |= theirs.is_their_lair;
    let texts = [&mut ours.notes, &mut ours.scenery, &mut ours.lair].into_iter();
    for (text, more) in texts.zip([&theirs.notes, &theirs.scenery, &theirs.lair]) {
        if !text.contains(more.as_str()) {
            *text = format!("{text}\n{more}").trim().chars().take(limits::TEXT_LENGTH).collect();
        }
    }
    if ours.aloud.is_empty() {
        ours.aloud = theirs.aloud.clone();
    }
    if ours.loot != theirs.loot {
        crate::rules::gear::stash::add(Rc::make_mut(&mut ours.loot), &theirs.loot);
    }
    ours
}

/// Sets up a prepared fight, or adds it to the one on the table.
#[derive(Serialize, Deserialize)]
pub struct SetUpPrepared {
    pub id: PreparedId,
}

impl Command for SetUpPrepared {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let Prepared { scene, foes, .. } = prepared(play, self.id)?;
        let title = format!("Brought out “{}”", scene.name);
        let present = play.world.fight.as_ref().map(|fight| joined(fight.scene.clone(), &scene));
        setup::set_scene(play, present.unwrap_or(scene))?;
        crate::game::include(&mut play.fight()?.from, self.id, true);
        foes.iter().try_for_each(|foes| monsters::add(play, foes, false))?;
        Ok(title)
    }
}

/// As `SetUpPrepared`, once the DM has said what becomes of any fight that is on the table.
#[derive(Serialize, Deserialize)]
pub struct RunPrepared {
    pub id: PreparedId,
}

impl Command for RunPrepared {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let is_waiting = |it: &Fight| it.from == [self.id] && !it.is_running();
        let name = format!("“{}”", prepared(play, self.id)?.scene.name);
        if play.world.fight.as_ref().is_some_and(is_waiting) || !make_room(play, &name)? {
            return Ok(String::new());
        }
        SetUpPrepared { id: self.id }.run(play)
    }
}

/// Asks what becomes of any fight that is on the table. Says whether to go on with the new one.
fn make_room(play: &mut Play, new: &str) -> Step<bool> {
    let Some(fight) = &play.world.fight else { return Ok(true) };
    let question = format!("“{}” is still on the table.", fight.scene.name);
    let [replace, add] = ["Replace it with", "Add to it:"].map(|it| format!("{it} {new}"));
    let choice = play.choose(&question, &["Go back to it", &replace, &add])?;
    if choice == 1 {
        let discarded = DiscardFight.run(play)?;
        play.say(discarded + ".");
    }
    Ok(choice > 0)
}

/// Sets up a fight from nothing but monsters and some names.
#[derive(Serialize, Deserialize)]
pub struct QuickFight {
    /// For a campaign whose rules are still to be chosen.
    pub rules: Option<Preset>,
    /// Without any, it is the party.
    pub players: Vec<Introduction>,
    pub foes: Vec<Foes>,
}

impl Command for QuickFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        if !make_room(play, "the new fight")? {
            return Ok(String::new());
        }
        self.rules.into_iter().for_each(|it| replace_rulebook(play, Rulebook::of(it)));
        let named: Vec<_> = self.players.iter().map(|it| it.seat(play)).collect::<Step<_>>()?;
        if play.world.fight.is_none() && !named.is_empty() {
            setup::ensure(play).order.retain(|it| named.contains(&it.leader()));
        }
        named.iter().try_for_each(|&who| setup::JoinFight { who }.run(play).map(drop))?;
        self.foes.iter().try_for_each(|foes| monsters::add(play, foes, false))?;
        Ok("Set up a fight".into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct DeletePrepared {
    pub id: PreparedId,
}

impl Command for DeletePrepared {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let deleted = crate::engine::take(Rc::make_mut(&mut play.world.prepared), self.id)?;
        let title = format!("Deleted “{}”", deleted.scene.name);
        play.discard(Removed::Fight(deleted));
        Ok(title)
    }
}

/// Gives a prepared fight other monsters.
#[derive(Serialize, Deserialize)]
pub struct SetPreparedFoes {
    pub id: PreparedId,
    pub foes: Vec<Foes>,
}

impl Command for SetPreparedFoes {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let name = prepared(play, self.id)?.scene.name;
        let all = Rc::make_mut(&mut play.world.prepared).iter_mut();
        all.filter(|it| it.id == self.id).for_each(|it| it.foes = self.foes.clone());
        Ok(format!("Changed the monsters of “{name}”"))
    }
}
