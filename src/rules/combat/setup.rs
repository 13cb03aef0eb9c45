//! Setting a fight up, saving it for later, and who takes part.

use super::{initiative, monsters, turns};
use crate::campaign::fight::{Fight, Foes, Place, Prepared, Scene};
use crate::campaign::{Audience, Campaign, Character, Id};
use crate::keyed::same_word;
use crate::play::{Command, Play, Step, refuse};
use std::rc::Rc;

/// The fight on the table, or a new one with the whole party in it.
pub fn ensure<'a>(play: &'a mut Play) -> &'a mut Fight {
    let party = play.campaign.party_ids();
    play.campaign.fight.get_or_insert_with(|| Fight {
        scene: Scene { name: Scene::UNNAMED.into(), ..Scene::default() },
        order: party.into_iter().map(|who| Place::new(None, vec![who])).collect(),
        ..Fight::default()
    })
}

fn set_scene(play: &mut Play, scene: Scene) -> Step {
    let fight = ensure(play);
    let lair = fight.order.iter().position(|place| place.members.is_empty());
    let has_lair = !scene.lair.is_empty();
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

pub struct SetScene(pub Scene);

impl Command for SetScene {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        set_scene(play, self.0.clone()).map(|()| format!("Set the scene of “{}”", self.0.name))
    }
}

/// Brings a character into the fight.
pub struct JoinFight(pub Id);

impl Command for JoinFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.living(self.0)?;
        if ensure(play).place_of(self.0).is_none() {
            initiative::enter(play, vec![self.0])?;
        }
        Ok(format!("{} joins the fight", play.name(self.0)))
    }
}

/// Takes someone out of the fight, if they are in it. A monster is then gone for good.
pub fn withdraw(campaign: &mut Campaign, who: Id) {
    let Some(fight) = &mut campaign.fight else { return };
    initiative::leave_place(fight, who);
    fight.endings.retain(|ending| ending.who != who);
    for ending in fight.endings.iter_mut().filter(|ending| ending.turn_of == who) {
        ending.turn_of = ending.who;
    }
    fight.stunts.retain(|stunt| stunt.who != who);
    fight.prompts.retain(|(monster, _)| *monster != who);
    if fight.monsters.iter().any(|monster| monster.id == who) {
        fight.monsters.retain(|monster| monster.id != who);
        campaign.timers.retain(|timer| timer.who != who);
    }
}

pub struct LeaveFight(pub Id);

impl Command for LeaveFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("{} leaves the fight", play.character(self.0)?.name());
        let slain =
            play.character(self.0)?.monster.as_ref().filter(|it| !it.ally).map_or(0, |it| it.xp)
                * i32::from(play.character(self.0)?.dead);
        let fight = play.fight()?;
        fight.banked_xp = (fight.banked_xp + slain).min(crate::campaign::limits::XP);
        withdraw(&mut play.campaign, self.0);
        turns::resume(play)?;
        Ok(title)
    }
}

/// Clears the table, and returns the fight's name.
pub fn clear(play: &mut Play) -> Step<String> {
    let fight = play.fight()?.clone();
    fight.monsters.iter().for_each(|monster| withdraw(&mut play.campaign, monster.id));
    play.campaign.fight = None;
    Ok(fight.scene.name)
}

pub struct DiscardFight;

impl Command for DiscardFight {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        clear(play).map(|name| format!("Discarded “{name}”"))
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
        let mut foes: Vec<Foes> = Vec::new();
        for place in &fight.order {
            for monster in fight.monsters.iter().filter(|it| place.members.contains(&it.id)) {
                let (monster, grouped) = (monsters::pattern(monster), place.members.len() > 1);
                match foes.iter_mut().find(|it| it.monster == monster && it.grouped == grouped) {
                    Some(same) => same.count += 1,
                    None => foes.push(Foes { monster, count: 1, grouped }),
                }
            }
        }
        clear(play)?;
        let saved = Prepared { scene: Scene { name: self.0.clone(), ..fight.scene }, foes };
        let prepared = Rc::make_mut(&mut play.campaign.prepared);
        match prepared.iter_mut().find(|other| same_word(&other.scene.name, &self.0)) {
            Some(earlier) => *earlier = saved,
            None => prepared.push(saved),
        }
        Ok(format!("Prepared “{}”", self.0))
    }
}

fn prepared(play: &Play, name: &str) -> Step<Prepared> {
    let found = play.campaign.prepared.iter().find(|prepared| prepared.scene.name == name);
    found.cloned().map_or_else(|| refuse("That fight is no longer prepared."), Ok)
}

/// Sets up the prepared fight of this name, or adds its monsters to the one on the table.
pub struct BringOut(pub String);

impl Command for BringOut {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let Prepared { scene, foes } = prepared(play, &self.0)?;
        if play.campaign.fight.is_none() {
            set_scene(play, scene)?;
        }
        foes.iter().try_for_each(|foes| monsters::add(play, foes, false))?;
        Ok(format!("Brought out “{}”", self.0))
    }
}

pub struct DeletePrepared(pub String);

impl Command for DeletePrepared {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        prepared(play, &self.0)?;
        Rc::make_mut(&mut play.campaign.prepared).retain(|other| other.scene.name != self.0);
        Ok(format!("Deleted “{}”", self.0))
    }
}

/// Those still alive in the fight, in turn order.
pub fn combatants(campaign: &Campaign) -> Vec<&Character> {
    let members = campaign.fight.as_ref().map(Fight::members).unwrap_or_default();
    let present = members.into_iter().filter_map(|who| campaign.character(who));
    present.filter(|creature| !creature.dead && !creature.sitting_out).collect()
}
