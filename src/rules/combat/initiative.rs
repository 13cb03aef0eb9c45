//! The turn order: rolling for it, breaking its ties and changing it by hand.

use super::monsters::unnumbered;
use super::order;
use super::surprise;
use crate::campaign::Character;
use crate::campaign::Roller;
use crate::campaign::fight::{Fight, Turn};
use crate::engine::d20::D20;
use crate::engine::{Command, Event, Play, Step, World, refuse};
use crate::game::{CreatureId, Test};
use crate::rulebook::{Setting, number};
use serde::{Deserialize, Serialize};

pub static LAIR_COUNT: Setting =
    number("initiative.lair", "A lair acts on initiative", 20).between(1, 40);

/// "Brakka", "Goblin ×3" or "Lair". The dead and the hidden count only if all of them are.
pub fn name(world: &World, place: &Turn) -> String {
    let mut members: Vec<&Character> =
        place.members.iter().filter_map(|&who| world.character(who)).collect();
    if members.iter().any(|it| !it.dead) {
        members.retain(|it| !it.dead);
    }
    if members.iter().any(|it| !it.is_hidden()) {
        members.retain(|it| !it.is_hidden());
    }
    let Some(first) = members.first() else { return "Lair".into() };
    // The players see this, so it is what most of them are called, and never what they really are.
    let called: Vec<&str> = members.iter().map(|it| unnumbered(it)).collect();
    let runs = called.chunk_by(|one, next| one == next).map(|run| run[0]);
    let commonest = runs.max_by_key(|name| called.iter().filter(|it| *it == name).count());
    match (commonest, called.len()) {
        (Some(name), count @ 2..) => format!("{name} ×{count}"),
        _ => first.name().into(),
    }
}

pub fn d20(world: &World, place: &Turn) -> Option<D20> {
    Some(D20::of(world, world.character(*place.members.first()?)?, &Test::Initiative))
}

/// Higher goes first: the count, then the bonus, then characters. A lair loses every tie.
fn rank(world: &World, place: &Turn) -> (Option<i32>, bool, Option<i32>, bool) {
    if order::is_by_sides(&world.rulebook) {
        let side = order::side(world, place);
        return (place.initiative, side == Some(false), None, side.is_some());
    }
    let is_character = place.members.first().is_some_and(|&who| !world.is_monster(who));
    (
        place.initiative,
        is_character && world.rulebook.is_on(&super::turns::CHARACTERS_WIN_TIES),
        d20(world, place).map(|roll| roll.bonus()),
        is_character,
    )
}

fn insert(play: &mut Play, place: Turn) -> Step<usize> {
    let order = play.fight()?.order.clone();
    let its_rank = rank(&play.world, &place);
    let is_behind =
        |other: &Turn| place.initiative.is_some() && rank(&play.world, other) < its_rank;
    let index = order.iter().position(is_behind).unwrap_or(order.len());
    let fight = play.fight()?;
    fight.turn += usize::from(fight.current().is_some() && index <= fight.turn);
    fight.order.insert(index, place);
    Ok(index)
}

/// Takes a place out of the order. If it was its turn, `turns::resume` must follow.
pub fn take_place(fight: &mut Fight, index: usize) -> Turn {
    let place = fight.order.remove(index);
    fight.turn -= usize::from(index < fight.turn);
    if fight.turn >= fight.order.len() {
        fight.turn = 0;
    }
    place
}

pub fn leave_place(fight: &mut Fight, who: CreatureId) {
    let Some(index) = fight.place_of(who) else { return };
    fight.order[index].members.retain(|&member| member != who);
    if fight.order[index].members.is_empty() {
        take_place(fight, index);
    }
}

/// `others` may have settled the count of its side.
fn roll(play: &mut Play, place: &mut Turn, others: &[Turn]) -> Step {
    if let Some(is_foe) =
        order::side(&play.world, place).filter(|_| order::is_by_sides(play.book()))
    {
        place.initiative = Some(order::count_of_side(play, is_foe, others)?);
    }
    if let (None, Some(roll)) = (place.initiative, d20(&play.world, place)) {
        let title = format!("{}: initiative", name(&play.world, place));
        place.initiative = play.roll_for(place.members[0], &title, roll, None)?.total.or(Some(0));
    }
    Ok(())
}

/// Gives newcomers one place. Once the fight has begun, they roll for it at once.
pub fn enter(play: &mut Play, members: Vec<CreatureId>) -> Step {
    let mut place = Turn::new(None, members);
    let is_running = play.fight()?.is_running();
    if is_running {
        let others = play.fight()?.order.clone();
        roll(play, &mut place, &others)?;
    }
    if is_running {
        place.members.iter().for_each(|&who| play.emit(who, Event::FightStarts));
    }
    arrive(play, place)
}

/// One whose count has passed waits for the next round.
fn arrive(play: &mut Play, place: Turn) -> Step {
    let index = insert(play, place)?;
    let fight = play.fight()?;
    fight.order[index].has_ended = index < fight.turn;
    super::turns::resume(play)
}

/// Gives newcomers the place right after someone else's.
pub fn enter_after(play: &mut Play, leader: CreatureId, members: Vec<CreatureId>) -> Step {
    let fight = play.fight()?;
    let Some(index) = fight.place_of(leader) else { return enter(play, members) };
    let place = Turn {
        has_ended: fight.order[index].has_ended,
        ..Turn::new(fight.order[index].initiative, members)
    };
    fight.turn += usize::from(index < fight.turn);
    fight.order.insert(index + 1, place);
    Ok(())
}

pub fn add_lair(play: &mut Play) -> Step {
    let initiative = Some(play.number(&LAIR_COUNT));
    arrive(play, Turn::new(initiative, Vec::new()))
}

/// Rolls for each place that has no count, and sorts them all.
pub fn settle(play: &mut Play, mut places: Vec<Turn>) -> Step {
    let mut ranked = Vec::new();
    for index in 0..places.len() {
        let mut place = places[index].clone();
        roll(play, &mut place, &places)?;
        places[index] = place;
    }
    for place in places {
        let its_rank = rank(&play.world, &place);
        ranked.insert(ranked.partition_point(|(other, _)| *other >= its_rank), (its_rank, place));
    }
    play.fight()?.order = ranked.into_iter().map(|(_, place)| place).collect();
    Ok(())
}

/// As a round begins, for all but the lair and the dead.
pub fn reroll(play: &mut Play) -> Step {
    let mut places = play.fight()?.order.clone();
    let by_sides = order::is_by_sides(play.book());
    for place in places.iter_mut().filter(|it| !it.members.is_empty()) {
        place.initiative.take_if(|_| {
            by_sides
                || super::turns::has_a_turn(&play.world, &Turn::new(None, place.members.clone()))
        });
    }
    settle(play, places)
}

/// Begins the fight, with the counts that were called out for the turns of these leaders.
#[derive(Default, Serialize, Deserialize)]
pub struct Begin {
    pub counts: Vec<(CreatureId, i32)>,
    pub surprised: Vec<CreatureId>,
}

impl Command for Begin {
    fn run(&self, play: &mut Play) -> Step<String> {
        if super::setup::ensure(play).is_running() {
            return refuse("The fight has already begun.");
        }
        if super::setup::combatants(&play.world).is_empty() {
            return refuse("Add someone to the fight first.");
        }

        surprise::catch(play, &self.surprised)?;
        let mut places = play.fight()?.order.clone();
        for place in &mut places {
            let called = self.counts.iter().find(|(leader, _)| *leader == place.leader());
            place.initiative = called.map(|(_, count)| *count).or(place.initiative);
            // The DM has left this player's box empty, and so wants a roll without their bonus.
            let is_open = place.initiative.is_none()
                && !order::is_by_sides(play.book())
                && !play.is_seated(place.leader());
            if let Some(roll) = d20(&play.world, place).filter(|it| is_open && it.is_called) {
                let title =
                    format!("{}: initiative, without their bonus", name(&play.world, place));
                let bare = D20 { is_called: false, ..roll };
                place.initiative = play.roll_d20(Roller::Players, &title, &bare, None)?.total;
            }
        }
        settle(play, places)?;
        surprise::after_initiative(play, &self.surprised)?;
        let aloud = play.fight()?.scene.aloud.clone();
        if !aloud.is_empty() {
            play.read_aloud(aloud);
        }
        super::milestones::refresh(play);
        super::turns::first_turn(play)?;
        Ok("Round 1 begins".into())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Move {
    Earlier,
    Later,
    To(i32),
    /// Each member of a group gets a turn of their own.
    Ungroup,
}

/// Changes the turn that this creature leads. Moving whoever is up past others delays their turn.
#[derive(Serialize, Deserialize)]
pub struct Reorder {
    pub who: CreatureId,
    pub change: Move,
}

impl Command for Reorder {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (Self { who: leader, change }, fight) = (self, play.fight()?);
        let Some((index, place)) =
            fight.order.iter().cloned().enumerate().find(|it| it.1.leader() == *leader)
        else {
            return refuse("That place is no longer in the order.");
        };
        let current = fight.current().map(Turn::leader);
        match *change {
            Move::Earlier | Move::Later => {
                let other =
                    if matches!(change, Move::Later) { index + 1 } else { index.wrapping_sub(1) };
                let Some(passed) = fight.order.get(other).map(|place| place.initiative) else {
                    return refuse("It can go no further.");
                };
                // Taking the count that it passes keeps the order sorted for late arrivals.
                fight.order[index].initiative = passed.or(place.initiative);
                fight.order.swap(index, other);
            }
            Move::To(count) => {
                take_place(fight, index);
                insert(play, Turn { initiative: Some(count), ..place.clone() })?;
            }
            Move::Ungroup => {
                for &who in place.members.iter().skip(1).rev() {
                    fight.order.insert(index + 1, Turn { members: vec![who], ..place.clone() });
                }
                fight.order[index].members.truncate(1);
            }
        }
        let fight = play.fight()?;
        let is_current = |place: &Turn| Some(place.leader()) == current;
        fight.turn = fight.order.iter().position(is_current).unwrap_or(0);
        if current == Some(place.leader()) {
            super::turns::start_turn(play)?;
        }
        let verb = if matches!(change, Move::Ungroup) { "Split up" } else { "Moved" };
        Ok(format!("{verb} {}", name(&play.world, &place)))
    }
}
