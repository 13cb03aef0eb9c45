//! The policy: which move a creature makes and on whom, and its answers to the engine's questions.

use super::moves::{Fighter, Move, MoveKind};
use super::plan::{Aiming, Spending, Tactics};
use crate::campaign::Character;
use crate::dice::{self, Random};
use crate::engine::economy::Economy;
use crate::engine::{Adviser, Cost, Decision, World, stats};
use crate::game::language::Takes;
use crate::game::{CounterId, CreatureId};
use crate::rules::combat::pacing;
use crate::rules::gear::weapons;
use crate::rules::health::concentration::is_concentrating;
use crate::rules::language::usable::{Price, usables};
use crate::rules::language::using::Use;
use rand::RngExt;
use std::cell::RefCell;
use std::rc::Rc;

/// What is paid for has to be this much better than what is free, for each level of its slot.
const THRIFT: f64 = 0.15;
/// Damage past a foe's HP counts for this little: enough to break a tie, never to spend a slot.
const OVERKILL: f64 = 0.001;
/// Of a pool such as Lay on Hands.
const POINTS_FOR_THE_FALLEN: i32 = 10;

/// For one fight of one run.
pub struct Policy {
    cast: Rc<[Fighter]>,
    tactics: Tactics,
    /// Each character's counters, with how many of their uses may be gone by the end.
    allowances: Vec<(CreatureId, CounterId, i32)>,
    random: RefCell<Random>,
}

pub struct Choice<'a> {
    pub chosen: &'a Move,
    pub targets: Vec<CreatureId>,
    /// It can be expected to fell the last of the foes.
    pub finishes: bool,
}

/// Still in the fight.
pub fn stands(world: &World, creature: &Character) -> bool {
    creature.hp > 0 && (creature.statuses.is_empty() || !pacing::flees(world, creature))
}

impl Policy {
    pub fn new(world: &World, cast: Rc<[Fighter]>, tactics: Tactics, seed: u64) -> Self {
        let mut allowances = Vec::new();
        for character in &world.characters {
            allowances.extend(character.counters.iter().map(|it| match tactics.spending {
                Spending::Freely => (character.id, it.id, it.most),
                Spending::Half => (character.id, it.id, it.most - it.left() / 2),
                Spending::Never => (character.id, it.id, 0),
            }));
        }
        Self { cast, tactics, allowances, random: dice::seeded(seed).into() }
    }

    pub fn fighter(&self, world: &World, who: CreatureId) -> Option<&Fighter> {
        self.cast.get(world.creatures().position(|it| it.id == who)?)
    }

    fn may_spend(&self, user: &Character, cost: Cost) -> bool {
        let is_allowed = |id: CounterId, used: i32| {
            self.allowances.iter().any(|it| (it.0, it.1) == (user.id, id) && used < it.2)
        };
        match cost {
            Cost::Free => true,
            _ if user.monster.is_some() => true,
            Cost::Slot(level) => user
                .counters
                .iter()
                .any(|it| it.slot_level() == Some(level) && is_allowed(it.id, it.used)),
            Cost::Counter(id) => {
                user.counters.iter().any(|it| it.id == id && is_allowed(id, it.used))
            }
            Cost::Other => self.tactics.spending == Spending::Freely,
        }
    }

    /// Their foes who still stand, each with its position, beginning with any one of them.
    fn foes<'a>(&self, world: &'a World, user: &Character) -> Vec<(usize, &'a Character)> {
        let mut foes: Vec<_> = world
            .creatures()
            .enumerate()
            .filter(|(_, it)| it.is_foe() != user.is_foe() && stands(world, it))
            .collect();
        let first = self.random.borrow_mut().random_range(0..foes.len().max(1) as u32);
        foes.rotate_left(first as usize);
        foes
    }

    fn focuses(&self, user: &Character) -> bool {
        Aiming::Focused == if user.is_foe() { self.tactics.foes } else { self.tactics.party }
    }

    /// Those whom an area of theirs catches.
    pub fn caught(&self, world: &World, user: &Character) -> Vec<CreatureId> {
        self.foes(world, user).iter().take(self.tactics.catches).map(|it| it.1.id).collect()
    }

    fn can_pay(world: &World, user: &Character, used: &Use) -> bool {
        let has_item = !matches!(used.what.price, Price::Item(id) | Price::Charges(id, _) if user.inventory.item(id).is_none());
        let terms = used.terms(world, user);
        has_item
            && terms.lacks.is_empty()
            && terms.bars.is_empty()
            && used.what.fits(world, Economy::of(world, user))
    }

    fn can_make(&self, world: &World, user: &Character, it: &Move, target: &Character) -> bool {
        match &it.kind {
            MoveKind::Attack(strike, _) => {
                strike.attack.weapon.is_none() || weapons::held_for(user, &strike.attack).is_some()
            }
            MoveKind::Button(_) => user.is_under(&it.effect),
            MoveKind::Use(_)
                if user.is_under(&it.effect) || (it.concentrates && is_concentrating(user)) =>
            {
                false
            }
            MoveKind::Use(used) => {
                let numbers = world.numbers_with(user, Some(target), &used.what.details);
                self.may_spend(user, it.cost)
                    && used.what.activity.only_if.holds(&numbers)
                    && Self::can_pay(world, user, used)
                    && (it.paid.is_empty() || {
                        let mut all = usables(world, user);
                        all.retain(|part| it.paid.contains(&part.key));
                        all.iter().all(|part| part.is_ready(world, user))
                    })
            }
        }
    }

    /// The move with the best expected damage, of which no more counts than a foe has HP.
    pub fn best(
        &self,
        world: &World,
        user: &Character,
        takes: Takes,
        may_use_a_slot: bool,
    ) -> Option<Choice<'_>> {
        let is_open =
            |it: &&Move| it.takes == takes && (may_use_a_slot || !matches!(it.cost, Cost::Slot(_)));
        let mut moves = self.fighter(world, user.id)?.moves.iter().filter(is_open).peekable();
        moves.peek()?;
        let scattered = self.foes(world, user);
        let mut singled_out = scattered.clone();
        if self.focuses(user) {
            singled_out.sort_by_key(|it| it.1.hp);
        }
        let aim = |it: &'_ Move| {
            let (foes, most) =
                it.targets.map_or((&scattered, self.tactics.catches), |most| (&singled_out, most));
            (foes.iter().copied(), most)
        };
        let (mut best, mut to_beat) = (None, 0.0);
        for it in moves {
            let (foes, most) = aim(it);
            let mut victims = foes.filter(|foe| it.worth[foe.0] > 0.0).take(most);
            let dealt: f64 = victims
                .clone()
                .map(|(at, foe)| it.worth[at].min(f64::from(foe.hp) + it.worth[at] * OVERKILL))
                .sum();
            let caught = self.tactics.catches.min(scattered.len()).saturating_sub(1);
            let score = (dealt + it.splash * caught as f64)
                / (1.0
                    + THRIFT
                        * match it.cost {
                            Cost::Free => 0.0,
                            Cost::Slot(level) => level.into(),
                            _ => 1.0,
                        });
            if score > to_beat
                && victims.next().is_some_and(|first| self.can_make(world, user, it, first.1))
            {
                (best, to_beat) = (Some(it), score);
            }
        }
        let (chosen, (foes, most)) = best.map(|it| (it, aim(it)))?;
        Some(Choice {
            chosen,
            finishes: foes.len() <= most
                && foes.clone().all(|(at, foe)| chosen.worth[at] >= foe.hp.into()),
            targets: foes
                .filter(|foe| chosen.worth[foe.0] > 0.0)
                .take(most)
                .map(|it| it.1.id)
                .collect(),
        })
    }

    /// Healing for the fallen, or else their own for themselves once they are down to half.
    pub fn cure(&self, world: &World, user: &Character) -> Option<Use> {
        let cures = &self.fighter(world, user.id)?.cures;
        cures.first()?;
        let can_heal = |it: &&Character| {
            stats::effects(world, it).iter().all(|it| it.change != crate::game::Change::NoHealing)
        };
        let fallen: Vec<CreatureId> = world
            .creatures()
            .filter(|it| it.hp == 0 && !it.dead && it.is_foe() == user.is_foe())
            .filter(can_heal)
            .map(|it| it.id)
            .collect();
        let is_wanted = |it: &&Use| match it.what.activity.is_on_self() {
            true => {
                it.what.takes == Takes::BonusAction
                    && user.hp * 2 <= user.profile.max_hp
                    && self.may_spend(user, it.cost())
            }
            false => {
                !fallen.is_empty()
                    && (user.monster.is_some()
                        || it.cost() == Cost::Free
                        || self.tactics.spending != Spending::Never)
            }
        };
        let mut wanted = cures.iter().filter(is_wanted).filter(|it| Self::can_pay(world, user, it));
        let mut used =
            wanted.clone().find(|it| !it.what.activity.is_on_self()).or(wanted.next())?.clone();
        if !used.what.activity.is_on_self() {
            used.targets =
                fallen.into_iter().take(used.most_targets(world, user).unwrap_or(1)).collect();
        }
        used.value = used.what.uses(user).map_or(1, |(left, _)| left.min(POINTS_FOR_THE_FALLEN));
        Some(used)
    }

    pub fn surge(&self, world: &World, user: &Character) -> Option<Use> {
        let surge = self.fighter(world, user.id)?.surge.as_ref()?;
        (self.may_spend(user, surge.cost()) && Self::can_pay(world, user, surge))
            .then(|| surge.clone())
    }
}

impl Adviser for Policy {
    fn choose(&self, world: &World, decision: Decision) -> usize {
        let (Decision::Spending { who, .. }
        | Decision::Target { who, .. }
        | Decision::Nearness { who, .. }) = decision;
        let Some(user) = world.character(who) else { return 0 };
        match decision {
            Decision::Spending { offers, .. } => {
                let free = offers.iter().position(|it| it.1 == Cost::Free);
                let Some(index) =
                    free.or_else(|| offers.iter().position(|it| self.may_spend(user, it.1)))
                else {
                    return 0;
                };
                self.fighter(world, who).inspect(|it| it.note_use(offers[index].0));
                index + 1
            }
            Decision::Target { among, .. } => {
                let foes = self.foes(world, user).into_iter();
                let next = foes.min_by_key(|it| if self.focuses(user) { it.1.hp } else { 0 });
                next.and_then(|(_, next)| among.iter().position(|&it| it == next.id))
                    .unwrap_or(among.len())
            }
            Decision::Nearness { other, .. } => self.caught(world, user).contains(&other).into(),
        }
    }
}
