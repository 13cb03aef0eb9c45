//! Summoned creatures. In a fight they are monsters, and between fights they wait in the status
//! that called them up.

use super::{initiative, monsters, setup, turns};
use crate::campaign::Character;
use crate::campaign::fight::Foes;
use crate::campaign::status::Status;
use crate::engine::{Chapter, Play, Rule, Step, World, statuses};
use crate::game::language::Summons;
use crate::game::{CreatureId, StatusId};
use crate::passages;

pub static RULE: Rule = Rule {
    id: "companions",
    name: "Summons and companions",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    passages: passages! {
        text "A summoned creature fights on its summoner's side, and joins each fight that they \
            begin. It keeps its wounds between fights, and is gone once it dies or its spell ends.",
        ruling "One that is there before a fight begins acts right after its summoner.",
    },
    follow: |play, _| follow(play),
    ..Rule::BASE
};

fn summons(status: &Status) -> Option<&Summons> {
    status.effect()?.summons.as_ref()
}

/// The status that has called it up.
pub fn bond(creature: &Character) -> Option<StatusId> {
    creature.monster.as_ref()?.bond
}

/// Those that wait on this summoner join the fight, if the summoner is in one.
pub fn bring(play: &mut Play, who: CreatureId) -> Step {
    let summoner = play.character(who)?;
    let is_waiting = |it: &&Status| summons(it).is_some() && !it.creatures.is_empty();
    let waiting: Vec<Status> = summoner.statuses.iter().filter(is_waiting).cloned().collect();
    let ally = !summoner.is_foe();
    if play.world.fight.as_ref().is_none_or(|it| it.place_of(who).is_none()) {
        return Ok(());
    }
    for status in waiting {
        let own = play.character_mut(who)?.statuses.iter_mut();
        own.filter(|it| it.id == status.id).for_each(|it| it.creatures.clear());
        let rolls =
            summons(&status).is_some_and(|it| it.rolls_initiative) && play.fight()?.is_running();
        let mut members = Vec::new();
        for mut creature in status.creatures {
            creature.monster.iter_mut().for_each(|it| (it.bond, it.ally) = (Some(status.id), ally));
            members.extend(monsters::spawn(play, &Foes::new(creature, 1, true), false)?);
        }
        if rolls {
            initiative::enter(play, members)
        } else {
            initiative::enter_after(play, who, members)
        }?;
    }
    Ok(())
}

pub fn bring_all(play: &mut Play) -> Step {
    play.fight()?.members().into_iter().try_for_each(|who| bring(play, who))
}

/// A living one that leaves the fight goes back to waiting.
pub fn send_back(world: &mut World, who: CreatureId) {
    let Some(creature) = world.character(who).filter(|it| !it.dead && bond(it).is_some()) else {
        return;
    };
    let (bond, kept) =
        (bond(creature), Character { hp: creature.hp, ..monsters::pattern(creature) });
    let statuses = world.creatures_mut().flat_map(|it| &mut it.statuses);
    statuses.filter(|it| Some(it.id) == bond).for_each(|it| it.creatures.push(kept.clone()));
}

/// Ends each summons that has nobody left, and sends away those whose summons has ended.
fn follow(play: &mut Play) -> Step {
    let world = &play.world;
    let is_empty = |it: &Status| {
        summons(it).is_some()
            && it.creatures.is_empty()
            && !world.creatures().any(|other| bond(other) == Some(it.id) && !other.dead)
    };
    for (who, id) in statuses::all_where(world, &is_empty) {
        statuses::end(play, who, id)?;
    }
    let world = &play.world;
    let has_ended = |id| statuses::all_where(world, &|it| it.id == id).is_empty();
    let unbound = world.creatures().filter(|it| bond(it).is_some_and(has_ended));
    for (who, is_dead) in Vec::from_iter(unbound.map(|it| (it.id, it.dead))) {
        if !is_dead {
            play.tell(who, "vanishes");
        }
        setup::withdraw(play, who)?;
        turns::resume(play)?;
    }
    Ok(())
}

/// They themselves, and then whatever they have brought into the fight.
pub fn with_theirs<'a>(world: &'a World, summoner: &'a Character) -> Vec<&'a Character> {
    let is_theirs = |it: &&Character| {
        bond(it).is_some_and(|id| crate::game::find(&summoner.statuses, id).is_some())
    };
    [summoner].into_iter().chain(world.creatures().filter(is_theirs)).collect()
}
