//! Setting a fight up, and who takes part.

use super::{features, initiative, prepared, turns};
use crate::campaign::Character;
use crate::campaign::fight::{Fight, Scene, Turn};
use crate::campaign::removed::Removed;
use crate::engine::{Command, Event, Play, Step, World, durations};
use crate::game::CreatureId;
use serde::{Deserialize, Serialize};

/// The fight on the table, or a new one with the whole party in it.
pub fn ensure<'a>(play: &'a mut Play) -> &'a mut Fight {
    let party = play.world.party_ids();
    play.world.fight.get_or_insert_with(|| Fight {
        scene: Scene { name: Scene::UNNAMED.into(), ..Scene::default() },
        order: party.into_iter().map(|who| Turn::new(None, vec![who])).collect(),
        ..Fight::default()
    })
}

pub fn set_scene(play: &mut Play, scene: Scene) -> Step {
    let fight = ensure(play);
    let lair = fight.order.iter().position(|place| place.members.is_empty());
    let has_lair = scene.has_a_lair_turn();
    fight.scene = scene;
    match (lair, has_lair) {
        (None, true) => initiative::add_lair(play)?,
        (Some(index), false) => {
            initiative::take_place(fight, index);
            turns::resume(play)?;
        }
        _ => {}
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct SetScene {
    pub scene: Scene,
}

impl Command for SetScene {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        set_scene(play, self.scene.clone())
            .map(|()| format!("Set the scene of “{}”", self.scene.name))
    }
}

/// Brings a character into the fight.
#[derive(Serialize, Deserialize)]
pub struct JoinFight {
    pub who: CreatureId,
}

impl Command for JoinFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.living(self.who)?;
        if ensure(play).place_of(self.who).is_none() {
            initiative::enter(play, vec![self.who])?;
        }
        Ok(format!("{} joins the fight", play.name(self.who)))
    }
}

/// Takes someone out of the fight, if they are in it. A monster leaves the campaign too.
pub fn withdraw(play: &mut Play, who: CreatureId) -> Step {
    if play.world.is_fighting(who) {
        play.emit(who, Event::LeftFight);
        play.settle()?;
    }
    durations::leave_turns(play, who)?;
    features::leave_prompts(&mut play.world, who);
    super::companions::send_back(&mut play.world, who);
    let Some(fight) = &mut play.world.fight else { return Ok(()) };
    // What was counted by their turn goes by the rest of their group, or else by its bearer's.
    let group = fight.place_of(who).map_or(&[][..], |index| &fight.order[index].members);
    let heir = group.iter().copied().find(|&member| member != who);
    initiative::leave_place(fight, who);
    for creature in play.world.creatures_mut() {
        let countdowns = creature.statuses.iter_mut().flat_map(|status| &mut status.countdown);
        countdowns
            .filter(|it| it.turn_of == who)
            .for_each(|it| it.turn_of = heir.unwrap_or(creature.id));
    }
    let campaign = &mut *play.world;
    let Some(fight) = &mut campaign.fight else { return Ok(()) };

    if fight.monsters.iter().any(|monster| monster.id == who) {
        fight.monsters.retain(|monster| monster.id != who);
        campaign.timers.retain(|timer| timer.who != who);
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct LeaveFight {
    pub who: CreatureId,
}

impl Command for LeaveFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        let creature = play.character(self.who)?.clone();
        let title = format!("{} leaves the fight", creature.name());
        let is_beaten = super::pacing::is_beaten(&play.world, &creature);
        let slain =
            creature.monster.as_ref().filter(|it| !it.ally && is_beaten).map_or(0, |it| it.xp);
        if creature.monster.is_some() && !is_beaten {
            let foe = prepared::as_it_stands(&play.world, &creature);
            play.discard(Removed::Foe(foe.into()));
        }
        let fight = play.fight()?;
        fight.banked_xp = (fight.banked_xp + slain).min(crate::game::limits::XP);
        withdraw(play, self.who)?;
        turns::resume(play)?;
        Ok(title)
    }
}

/// Clears the table, and returns the fight's name.
pub fn clear(play: &mut Play) -> Step<String> {
    let fight = play.fight()?.clone();
    fight.members().into_iter().try_for_each(|who| withdraw(play, who))?;
    play.world.fight = None;
    Ok(fight.scene.name)
}

/// Those still alive in the fight, in turn order.
pub fn combatants(world: &World) -> Vec<&Character> {
    let members = world.fight.as_ref().map(Fight::members).unwrap_or_default();
    let present = members.into_iter().filter_map(|who| world.character(who));
    present.filter(|creature| !creature.dead && !creature.sitting_out).collect()
}
