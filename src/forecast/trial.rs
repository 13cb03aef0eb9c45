//! Finds what an effect is worth by laying it on in a copy of the world, and asking the engine's
//! odds again. So it knows no spell, and a DM's own rule is judged as any other.

use super::moves;
use super::routine::Routine;
use crate::campaign::Character;
use crate::engine::{Adviser, Answers, Decision, Play, Rehearsal, Step, World};
use crate::game::CreatureId;
use crate::game::language::{
    Action, Aim, Does, Given, ModifierKind, Name, OnlyIf, Outcome, Piece, ShapeHp, Trigger,
};
use crate::rules::combat::companions::bond;
use crate::rules::combat::monsters::unnumbered;
use crate::rules::language::doing::Cause;
use crate::rules::language::expected::{Matchup, Shift, makes_a_quarry};
use crate::rules::language::running;
use crate::rules::language::using::Use;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// So many kinds of opponent stand for all of them, which keeps a large fight quick to size up.
const PANEL: usize = 2;
/// Of the HP that stand between a side and its foes' blows, such as temporary ones, so many are hit.
const IS_HIT: f64 = 0.5;
/// What each point of a die that is kept for one failed roll adds to a round's damage, once.
const FOR_EACH_PIP: f64 = 0.025;

/// With those that are put aside, or that come first.
pub fn stamina(creature: &Character) -> i32 {
    let aside = creature.shape().filter(|it| it.1.hp == ShapeHp::Shapes).map_or(0, |it| it.0.hp);
    creature.hp + creature.temporary_hp + aside
}

/// Whether the two fight alike.
pub fn are_alike(one: &Character, other: &Character) -> bool {
    one.id == other.id
        || (one.monster.is_some()
            && one.is_foe() == other.is_foe()
            && unnumbered(one) == unnumbered(other)
            && one.profile.max_hp == other.profile.max_hp)
}

/// A foe is made the weakest creature there is, and a friend the strongest.
pub fn pick_a_being(world: &World, who: CreatureId, bearer: CreatureId, options: usize) -> usize {
    let is_foe = |id| world.character(id).map(Character::is_foe);
    if is_foe(who) == is_foe(bearer) { 0 } else { options.saturating_sub(1) }
}

struct SpendsNothing;

impl Adviser for SpendsNothing {
    fn choose(&self, world: &World, matter: Decision) -> usize {
        match matter {
            Decision::Being { who, bearer, options } => pick_a_being(world, who, bearer, options),
            _ => 0,
        }
    }
}

/// One action of a use, with no roll and at no price.
fn take_hold(play: &mut Play, used: &Use, action: &Action, bearer: CreatureId) -> Step {
    let cause = Cause {
        key: used.what.activity.key.clone(),
        details: used.details(),
        ..Cause::new(&used.what.activity.name, used.who)
    };
    let action = Action {
        on: Outcome::Failure,
        to: Aim::Target,
        only_if: OnlyIf::default(),
        ..action.clone()
    };
    running::run(play, &cause, &Trigger::of(vec![action]), &[bearer]).map(drop)
}

/// The user, the bearer, the activity's key and any level that matters.
type Occasion = (CreatureId, CreatureId, String, i32);

pub struct Trials<'a> {
    pub world: &'a World,
    routines: RefCell<BTreeMap<CreatureId, Rc<Routine>>>,
    /// Each creature's offense and exposure, before anything is done to them.
    usual: RefCell<BTreeMap<CreatureId, (f64, f64)>>,
    known: RefCell<Vec<(Occasion, Action, Shift)>>,
    /// Each shape that was taken and each creature that was called up, with the world that it was in.
    pub beings: RefCell<Vec<(World, CreatureId)>>,
}

/// The first of each kind of their opponents, with how many of all of those it stands for.
pub fn panel<'a>(world: &'a World, creature: &Character) -> Vec<(&'a Character, f64)> {
    let opponents =
        || world.creatures().filter(|it| it.is_foe() != creature.is_foe() && bond(it).is_none());
    let mut kinds: Vec<(&Character, f64)> = Vec::new();
    for it in opponents() {
        match kinds.iter_mut().find(|kind| are_alike(kind.0, it)) {
            Some(kind) => kind.1 += 1.0,
            None => kinds.push((it, 1.0)),
        }
    }
    kinds.sort_by_key(|it| -it.0.profile.max_hp * it.1 as i32);
    kinds.truncate(PANEL);
    let scale = opponents().count() as f64 / kinds.iter().map(|it| it.1).sum::<f64>();
    kinds.into_iter().map(|(it, count)| (it, count * scale)).collect()
}

fn routine(world: &World, user: &Character) -> Routine {
    let Some(&(opponent, _)) = panel(world, user).first() else { return Routine::default() };
    Routine::of(&moves::all(world, user, opponent), Matchup::new(world, user, opponent))
}

/// The damage of a round of theirs.
fn offense(world: &World, user: &Character, routine: &Routine) -> f64 {
    let panel = panel(world, user);
    let sum: f64 = panel.iter().map(|(it, count)| count * routine.damage(world, user, it)).sum();
    sum / panel.iter().map(|it| it.1).sum::<f64>().max(1.0)
}

pub fn threat(world: &World, user: &Character) -> f64 {
    offense(world, user, &routine(world, user))
}

impl<'a> Trials<'a> {
    pub fn new(world: &'a World) -> Self {
        let (routines, usual, known, beings) = Default::default();
        Self { world, routines, usual, known, beings }
    }

    fn routine(&self, who: CreatureId) -> Rc<Routine> {
        let find = || {
            self.world.character(who).map(|it| routine(self.world, it)).unwrap_or_default().into()
        };
        self.routines.borrow_mut().entry(who).or_insert_with(find).clone()
    }

    /// All that their opponents could deal them in a round.
    fn exposure(&self, world: &World, creature: &Character) -> f64 {
        let from = |(it, count): (&Character, f64)| {
            count * self.routine(it.id).damage(world, it, creature)
        };
        panel(world, creature).into_iter().map(from).sum()
    }

    /// Their offense and their exposure.
    pub fn usual(&self, creature: &Character) -> (f64, f64) {
        let find = || {
            (
                offense(self.world, creature, &self.routine(creature.id)),
                self.exposure(self.world, creature),
            )
        };
        *self.usual.borrow_mut().entry(creature.id).or_insert_with(find)
    }

    pub fn shift(&self, used: &Use, action: &Action, bearer: &Character) -> Shift {
        let names = Piece::Action(action).names();
        let grows = [Given::Slot, Given::Higher].iter().any(|&it| names.contains(&&Name::from(it)));
        let occasion = (
            used.who,
            bearer.id,
            used.what.activity.key.clone(),
            if grows { used.level } else { 0 },
        );
        let known = self
            .known
            .borrow()
            .iter()
            .find(|it| it.0 == occasion && it.1 == *action)
            .map(|it| it.2);
        known.unwrap_or_else(|| {
            let shift = self.try_out(used, action, bearer).unwrap_or_default();
            self.known.borrow_mut().push((occasion, action.clone(), shift));
            shift
        })
    }

    fn try_out(&self, used: &Use, action: &Action, before: &Character) -> Option<Shift> {
        if action.effect().is_some_and(|it| it.is_a_marker()) {
            return None;
        }
        let (mut stage, heals) =
            (Rehearsal::new(self.world.clone()), matches!(action.does, Does::SpendHitDice { .. }));
        stage
            .world
            .creatures_mut()
            .filter(|it| heals && it.id == before.id)
            .for_each(|it| it.hp = 1);
        stage
            .arrange(
                &|play| take_hold(play, used, action, before.id),
                Answers::advised(0, Rc::new(SpendsNothing)),
            )
            .ok()?;
        let (world, (offense_before, exposure_before)) = (&stage.world, self.usual(before));
        let after = world.character(before.id)?;
        if heals {
            return Some(Shift { healing: f64::from(after.hp - 1), ..Shift::default() });
        }
        let called =
            Vec::from_iter(world.creatures().filter(|it| self.world.character(it.id).is_none()));
        let is_shaped = after.shape().is_some() && before.shape().is_none();
        let beings = called.first().copied().into_iter().chain(is_shaped.then_some(after));
        self.beings.borrow_mut().extend(beings.map(|it| (world.clone(), it.id)));
        let own = if is_shaped {
            threat(world, after)
        } else {
            offense(world, after, &self.routine(after.id))
        };
        let theirs = called.first().map_or(0.0, |it| threat(world, it) * called.len() as f64);
        let spare_dice = action
            .effect()
            .into_iter()
            .flat_map(|it| &it.modifiers)
            .filter(|it| it.kind == ModifierKind::SpareDie);
        let details = used.details();
        let pips: f64 = spare_dice
            .filter_map(|it| it.amount.dice(&world.numbers(after, &details)).ok())
            .map(|it| it.average())
            .sum();
        let more_hp = stamina(after) - stamina(before) + called.iter().map(|it| it.hp).sum::<i32>();
        let from_the_user = |world: &World, quarry| {
            Some(self.routine(used.who).damage(world, world.character(used.who)?, quarry))
        };
        let exposure = match makes_a_quarry(action) {
            true => from_the_user(world, after)? - from_the_user(self.world, before)?,
            false => self.exposure(world, after) - exposure_before,
        };
        Some(Shift {
            offense: own * (1.0 + pips * FOR_EACH_PIP) + theirs - offense_before,
            exposure,
            healing: 0.0,
            guard: f64::from(more_hp) * IS_HIT,
        })
    }
}
