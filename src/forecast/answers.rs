//! The policy's answers to the questions that the engine asks in the middle of a command.

use super::moves::Deed;
use super::plan::Wits;
use super::tactics::{Policy, net};
use super::trial::pick_a_being;
use crate::campaign::Character;
use crate::engine::{Adviser, Cost, Decision, Offer, World};
use crate::game::language::Takes;
use crate::rules::health::concentration::is_concentrating;

/// The share of a foe's spell that a counter is taken to stop.
const IS_COUNTERED: f64 = 0.5;

impl Policy {
    /// What a sharp player makes of it, where that can be told.
    fn judge(&self, world: &World, user: &Character, offer: &Offer) -> Option<f64> {
        match offer.takes {
            Takes::WhenCast => return Some(net(self.last.get().1 * IS_COUNTERED, offer.cost)),
            Takes::WhenHit | Takes::WhenDamaged => return Some(net(self.last.get().1, offer.cost)),
            _ => {}
        }
        let option = self.cast.fighter(world, user)?.moves.iter().find(|it| match &it.it.deed {
            Deed::Use(used) => {
                used.what.key == offer.key
                    && used.option == offer.option
                    && it.it.cost == offer.cost
            }
            _ => false,
        })?;
        let outlook = self.outlook(world, user);
        let target = outlook.foes.iter().find(|it| it.creature.id == offer.target);
        Some(net(
            outlook.of_own(option) + target.map_or(0.0, |it| outlook.of_target(option, it)),
            offer.cost,
        ))
    }

    /// Plain play takes the first that is free, or else the first that it can pay for.
    fn take_up(&self, world: &World, user: &Character, offers: &[Offer]) -> Option<usize> {
        let is_weighed = self.wits(user) == Wits::Sharp
            && offers
                .iter()
                .any(|it| offers.len() > 1 || it.takes != Takes::Free && it.cost != Cost::Free);
        let score = |it: &Offer| {
            let judged = is_weighed.then(|| self.judge(world, user, it)).flatten();
            (it.cost == Cost::Free, judged.unwrap_or(f64::MIN_POSITIVE))
        };
        let ends_their_spell = |it: &Offer| {
            is_concentrating(user)
                && world.spell(it.key).is_some_and(|it| it.lasts.iter().any(|it| it.concentration))
        };
        let open = offers
            .iter()
            .enumerate()
            .filter(|it| self.may_spend(user, it.1.cost) && !ends_their_spell(it.1));
        let scored = open
            .map(|(index, it)| (score(it), index))
            .filter(|((is_free, score), _)| *is_free || *score > 0.0);
        scored
            .rev()
            .max_by(|(one, _), (other, _)| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)))
            .map(|it| it.1)
    }

    fn answer(&self, world: &World, decision: Decision) -> Option<usize> {
        Some(match decision {
            Decision::Spending { who, offers } => {
                let index = self.take_up(world, world.character(who)?, offers)?;
                self.fighter(world, who).inspect(|it| it.abilities.note_use(offers[index].key));
                index + 1
            }
            Decision::Target { who, among } => {
                let outlook = self.outlook(world, world.character(who)?);
                let next = outlook
                    .foes
                    .iter()
                    .find_map(|foe| among.iter().position(|&it| it == foe.creature.id));
                next.unwrap_or(among.len())
            }
            Decision::Nearness { who, other } => {
                self.caught(world, world.character(who)?).contains(&other).into()
            }
            Decision::Being { who, bearer, options } => pick_a_being(world, who, bearer, options),
            // Whoever has just acted hands on to their own side.
            Decision::Next { among } => {
                let is_theirs = |&it: &_| {
                    world.character(it).is_some_and(|it| it.is_foe() == self.last.get().0)
                };
                among.iter().position(is_theirs)?
            }
        })
    }
}

impl Adviser for Policy {
    fn choose(&self, world: &World, decision: Decision) -> usize {
        self.answer(world, decision).unwrap_or(0)
    }
}
