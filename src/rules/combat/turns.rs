//! Turns and rounds, and what happens by itself as a turn starts or ends.

use super::{initiative, order};
use crate::campaign::Character;
use crate::campaign::fight::{Fight, Turn};
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, TimerKind, World, durations, refuse,
};
use crate::game::{Audience, CreatureId, Seconds};
use crate::passages;
use crate::rulebook::{Setting, alternative};
use crate::rules::exploration::suffocation;
use crate::rules::health::dying;
use crate::rules::health::wounds::ChangeHp;
use serde::{Deserialize, Serialize};

pub static CHARACTERS_WIN_TIES: Setting =
    alternative("initiative.ties", "A tie with a monster always goes to the character");

pub static RULE: Rule = Rule {
    id: "turns",
    name: "Initiative and turns",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    settings: &[&initiative::LAIR_COUNT],
    passages: passages! {
        text "Everyone acts in order of initiative, and each round moves the clock by six seconds. \
            A group shares one roll and one turn. A lair acts on {initiative.lair}, and loses \
            ties.",
        text "Death saves, recharge rolls and saves against inner injuries come as a turn starts. \
            Breath and saves to shake off a condition come as it ends.",
        text "As a fight ends, so does its last round, and the party picks up what was knocked \
            away unless it withdraws. Grapples end. A condition that a save ends goes on calling \
            for one each round, for a minute at most if it has no duration.",
        ruling "A tie goes to the higher initiative bonus, and then to the characters, so that \
            nobody has to roll again. The DM can move anyone.".unless(&CHARACTERS_WIN_TIES),
    },
    ..Rule::BASE
};

/// Timers that fall due every round. In a fight they go by their owner's turn, not by the clock.
static AS_TURN_STARTS: &TimerKind = &dying::SAVE;
static AS_TURN_ENDS: &TimerKind = &suffocation::ROUND;

fn takes_turns(world: &World, who: CreatureId) -> bool {
    world.character(who).is_some_and(|creature| !creature.dead && !creature.sitting_out)
}

pub fn has_a_turn(world: &World, place: &Turn) -> bool {
    place.members.is_empty() || place.members.iter().any(|&who| takes_turns(world, who))
}

fn is_anyone_left(world: &World) -> bool {
    world.fight.iter().flat_map(|it| &it.order).any(|place| has_a_turn(world, place))
}

/// Whoever acts after the present turn, unless that is still to be chosen or rolled.
pub fn up_next(world: &World, fight: &Fight) -> Option<String> {
    let mut places =
        order::candidates(world, fight, &|at| !fight.order[at].has_ended && at != fight.turn);
    if places.is_empty() && !order::is_rerolled(&world.rulebook) {
        let mut afresh = Fight { order: fight.order.clone(), ..Fight::default() };
        afresh.order.iter_mut().for_each(|place| place.has_started = false);
        places = order::candidates(world, &afresh, &|_| true);
    }
    if let [only] = places[..] { Some(initiative::name(world, &fight.order[only])) } else { None }
}

fn cross_edge(play: &mut Play, event: Event, timer: &TimerKind) -> Step {
    let members = play.fight()?.current().map(|place| place.members.clone()).unwrap_or_default();
    if members.is_empty() {
        durations::count_turn(play, Turn::LAIR, event)?;
    }
    for who in members {
        play.emit(who, Event::ClockStarts);
        play.settle()?;
        play.fire_early(timer, who)?;
        // The dead hear it too, since others' conditions may be counted by their turns.
        play.emit(who, event);
        play.settle()?;
    }
    Ok(())
}

/// Only the table's own rules wait for these.
fn tell_everyone(play: &mut Play, event: Event) -> Step {
    if play.book().own.is_empty() {
        return Ok(());
    }
    play.fight()?.members().into_iter().for_each(|who| play.emit(who, event));
    play.settle()
}

pub fn pass_round(play: &mut Play) -> Step {
    let members = play.fight()?.members();
    members.iter().for_each(|&who| play.emit(who, Event::ClockStarts));
    play.settle()?;
    let end = play.world.now + Seconds::ROUND;
    for timer in &mut play.world.timers {
        let by_turns = [AS_TURN_STARTS.key, AS_TURN_ENDS.key].contains(&timer.kind.as_str());
        if by_turns && members.contains(&timer.who) {
            timer.at = end + Seconds::ROUND;
        }
    }
    play.awake = members;
    // A death stops the clock, but not the round.
    while !play.pass_time(end.since(play.world.now))? {}
    Ok(())
}

/// Gives the turn to the first place that is still to act, passing over the dead.
pub fn start_turn(play: &mut Play) -> Step {
    if !is_anyone_left(&play.world) {
        return Ok(());
    }
    for _ in 0..2 * play.fight()?.order.len() {
        let fight = play.fight()?;
        if fight.order.iter().all(|place| place.has_ended) {
            tell_everyone(play, Event::RoundEnds)?;
            let fight = play.fight()?;
            fight
                .order
                .iter_mut()
                .for_each(|place| (place.has_started, place.has_ended) = (false, false));
            (fight.turn, fight.round) = (0, fight.round + 1);
            pass_round(play)?;
            if order::is_rerolled(play.book()) {
                initiative::reroll(play)?;
            }
            tell_everyone(play, Event::RoundStarts)?;
        }
        order::pick_next(play)?;
        let fight = play.fight()?;
        fight.turn = fight.order.iter().position(|place| !place.has_ended).unwrap_or(0);
        let place = fight.order[fight.turn].clone();
        fight.order[fight.turn].has_started = true;
        let acts = has_a_turn(&play.world, &place);
        if !place.has_started {
            cross_edge(play, Event::TurnStarts, AS_TURN_STARTS)?;
        }
        if acts {
            break;
        }
        end_turn(play)?;
    }
    Ok(())
}

fn end_turn(play: &mut Play) -> Step {
    cross_edge(play, Event::TurnEnds, AS_TURN_ENDS)?;
    let fight = play.fight()?;
    fight.stunted.clear();
    fight.called.clear();
    fight.order[fight.turn].has_ended = true;
    Ok(())
}

pub fn first_turn(play: &mut Play) -> Step {
    super::companions::bring_all(play)?;
    play.fight()?.round = 1;
    tell_everyone(play, Event::FightStarts)?;
    tell_everyone(play, Event::RoundStarts)?;
    start_turn(play)
}

/// Hands the turn on, if whoever had it has gone.
pub fn resume(play: &mut Play) -> Step {
    let current = play.world.fight.as_ref().and_then(Fight::current);
    if current.is_some_and(|place| !place.has_started || place.has_ended) {
        start_turn(play)
    } else {
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct NextTurn;

impl Command for NextTurn {
    fn undertaking(&self) -> &'static str {
        "the change of turn"
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if !play.fight()?.is_running() {
            return refuse("Roll initiative first.");
        }
        if !is_anyone_left(&play.world) {
            return refuse("Nobody is left to take a turn.");
        }
        end_turn(play)?;
        start_turn(play)?;
        let fight = play.fight()?;
        let (round, place) = (fight.round, fight.order[fight.turn].clone());
        let is_hidden =
            |&who: &CreatureId| play.world.character(who).is_some_and(Character::is_hidden);
        if !place.members.is_empty() && place.members.iter().all(is_hidden) {
            play.is_dm_only = play.facts().iter().all(|it| it.audience == Audience::Dm);
            return Ok(format!("Round {round}"));
        }
        Ok(format!("Round {round}: {}", initiative::name(&play.world, &place)))
    }
}

/// A hit that was called out, and with it the end of the turn.
#[derive(Serialize, Deserialize)]
pub struct LastHit {
    pub hit: ChangeHp,
}

impl Command for LastHit {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = self.hit.run(play)?;
        play.settle()?;
        if is_anyone_left(&play.world) {
            let was_dm_only = play.is_dm_only;
            NextTurn.run(play)?;
            play.is_dm_only = was_dm_only;
        }
        Ok(title)
    }
}
