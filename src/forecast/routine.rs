//! The damage that a creature deals in a usual round, as things stand in some world.

use super::moves::{Blow, Deed, Move};
use super::outlook::is_out_of_reach;
use crate::campaign::Character;
use crate::engine::{Cost, World, conditions, economy};
use crate::game::language::{ModifierKind, Takes};
use crate::rules::language::expected::Matchup;

/// The share of their turns on which they use the best thing that they have to pay for.
const SPENDS: f64 = 1.0 / 3.0;
/// How many an area is taken to catch, and how many legendary actions are taken in a round.
const SEVERAL: f64 = 2.0;

/// Each blow with how often it is made.
#[derive(Default)]
pub struct Routine(Vec<(f64, Blow)>);

impl Routine {
    pub fn of(moves: &[Move], matchup: Matchup) -> Self {
        let reach = |it: &Move| if it.targets.is_none() { SEVERAL } else { 1.0 };
        let damage =
            |it: &Move| reach(it) * it.blows.iter().map(|it| it.worth(matchup).damage).sum::<f64>();
        let best = |takes: Takes, is_free: bool| {
            let all = moves.iter().filter(|it| {
                it.takes == takes && (it.cost == Cost::Free) == is_free && !it.is_for_friends
            });
            let usable = all.filter(|it| !matches!(it.deed, Deed::Button { .. }));
            usable.map(|it| (damage(it), it)).max_by(|one, other| one.0.total_cmp(&other.0))
        };
        let free = best(Takes::Action, true);
        let paid = best(Takes::Action, false).filter(|it| it.0 > free.map_or(0.0, |it| it.0));
        let shares = [
            (if paid.is_some() { 1.0 - SPENDS } else { 1.0 }, free),
            (SPENDS, paid),
            (SEVERAL, best(Takes::Legendary, true)),
        ];
        let made = shares.into_iter().filter_map(|(share, it)| Some((share, it?.1)));
        Self(
            made.flat_map(|(share, it)| {
                it.blows.iter().map(move |blow| (share * reach(it), blow.clone()))
            })
            .collect(),
        )
    }

    pub fn damage(&self, world: &World, user: &Character, target: &Character) -> f64 {
        if !conditions::can_act(world, user)
            || [user, target].iter().any(|it| is_out_of_reach(world, it))
        {
            return 0.0;
        }
        let (matchup, is) =
            (Matchup::new(world, user, target), |kind| economy::is_under(world, user, kind));
        let is_barred = |it: &Blow| matches!(it, Blow::Step(used, _) if used.what.obstacle(world, user).is_some());
        let made = self.0.iter().filter(|it| !is_barred(&it.1)).take(if is(ModifierKind::Slowed) {
            1
        } else {
            usize::MAX
        });
        let hasty = self.0.iter().find_map(|it| match &it.1 {
            Blow::Attack(strike) | Blow::Attacks(strike) if is(ModifierKind::Hasted) => {
                Some(matchup.of_attacks(strike, 1).damage)
            }
            _ => None,
        });
        made.map(|(share, blow)| share * blow.worth(matchup).damage).chain(hasty).sum()
    }
}
