//! How a fight looks to one creature just now, which turns a move's `Worth` into one number.

use super::cast::{Cast, Valued};
use super::plan::{Aiming, Wits};
use super::trial::stamina;
use crate::campaign::Character;
use crate::campaign::health::Role;
use crate::engine::{World, conditions};
use crate::game::Condition;
use crate::game::language::ModifierKind;
use crate::rules::combat::pacing;
use crate::rules::language::expected::{ROUNDS, Worth, ends_on_damage, over};

/// Damage past a foe's HP counts for this little: enough to break a tie, never to spend a slot.
const OVERKILL: f64 = 0.001;
/// How far plain play looks ahead.
const PLAIN_ROUNDS: f64 = 1.0;
/// The least and the most that an HP of one's own side is worth, in a foe's.
const RATES: (f64, f64) = (0.4, 2.5);
/// Healing someone who stands is of use only if they would have dropped without it.
const HEALING: f64 = 0.6;
/// A friend's guard counts for less than it seems to, since their foes fall as the fight goes on.
const DWINDLING: f64 = 0.6;
/// What is left of an effect's worth against someone who can choose to pass the save.
const IF_RESISTED: f64 = 0.25;
/// An action's effect comes too late for part of its round.
const LATE: f64 = 0.5;

/// Still in the fight.
pub fn stands(world: &World, creature: &Character) -> bool {
    creature.hp > 0 && (creature.statuses.is_empty() || !pacing::flees(world, creature))
}

pub fn is_out_of_reach(world: &World, creature: &Character) -> bool {
    !creature.statuses.is_empty() && world.source_of(creature, ModifierKind::OutOfReach).is_some()
}

/// They can go at others, and be gone at.
pub fn is_in_the_fray(world: &World, creature: &Character) -> bool {
    stands(world, creature) && !is_out_of_reach(world, creature)
}

#[derive(Clone)]
pub struct Seen<'a> {
    pub creature: &'a Character,
    pub position: usize,
    /// The damage of a round of theirs, as they now are.
    pub threat: f64,
    conditions: Vec<Condition>,
    /// How many more rounds they are likely to fight.
    life: f64,
    /// From when until when they are gone at, in rounds from now, and by what share of their opponents.
    attention: (f64, f64, f64),
}

pub struct Outlook<'a> {
    pub user: Seen<'a>,
    /// Those in the fray, the user among them.
    pub friends: Vec<Seen<'a>>,
    pub foes: Vec<Seen<'a>>,
    wits: Wits,
    /// What an HP of their own side is worth. Damage shortens the fight by the time that it would
    /// take to deal, and so saves what the foes deal in that time.
    rate: f64,
    /// All that is left to gain: the foes' HP, and the damage that they have yet to deal.
    stake: f64,
}

impl<'a> Seen<'a> {
    fn of(world: &World, cast: &Cast, creature: &'a Character) -> Self {
        let is_whole = creature.statuses.is_empty();
        let fighter = cast
            .fighter(world, creature)
            .filter(|_| is_whole || conditions::can_act(world, creature));
        Self {
            creature,
            position: Cast::position(world, creature),
            threat: fighter.map_or(0.0, |it| it.threat),
            conditions: if is_whole { Vec::new() } else { conditions::current(world, creature) },
            life: PLAIN_ROUNDS,
            attention: Default::default(),
        }
    }

    /// They cannot act until something hurts them.
    pub fn is_lulled(&self) -> bool {
        let mut effects = self.creature.statuses.iter().filter_map(|it| it.effect());
        self.threat == 0.0 && effects.any(ends_on_damage)
    }

    /// The lower it is, the more is gained by felling them first.
    fn toughness(&self) -> f64 {
        f64::from(stamina(self.creature)) / (self.threat + OVERKILL)
    }
}

impl<'a> Outlook<'a> {
    pub fn of(
        world: &'a World,
        cast: &Cast,
        user: &'a Character,
        wits: Wits,
        aiming: Aiming,
    ) -> Self {
        let standing = world
            .creatures()
            .filter(|it| is_in_the_fray(world, it))
            .map(|it| Seen::of(world, cast, it));
        let (mut friends, mut foes): (Vec<_>, Vec<_>) =
            standing.partition(|it| it.creature.is_foe() == user.is_foe());
        let threat = |side: &[Seen]| side.iter().map(|it| it.threat).sum::<f64>().max(1.0);
        let hp = |it: &Seen| f64::from(stamina(it.creature));
        let (ours, theirs) = (threat(&friends), threat(&foes));
        let (longest, rate) = match wits {
            Wits::Plain => (PLAIN_ROUNDS, 0.0),
            Wits::Sharp => (
                (friends.iter().map(hp).sum::<f64>() / theirs + 1.0).min(ROUNDS as f64),
                (ours / theirs).clamp(RATES.0, RATES.1),
            ),
        };
        let toughness = |it: &Seen| {
            if wits == Wits::Sharp { it.toughness() } else { hp(it) }
        };
        foes.sort_by(|one, other| toughness(one).total_cmp(&toughness(other)));
        let (all_told, share) =
            ((foes.iter().map(hp).sum::<f64>() / ours).min(longest), 1.0 / foes.len() as f64);
        let mut so_far = 0.0;
        for foe in &mut foes {
            let until = (so_far + hp(foe) / ours).min(longest);
            foe.attention = if aiming == Aiming::Focused {
                (so_far, until, 1.0)
            } else {
                (0.0, all_told, share)
            };
            (foe.life, so_far) = (foe.attention.1, until);
        }
        let mut user = Seen::of(world, cast, user);
        friends
            .iter_mut()
            .chain([&mut user])
            .for_each(|it| it.life = (all_told + LATE).min(longest));
        let stake = foes.iter().map(|it| hp(it) + rate * it.threat * it.life).sum();
        Self { user, friends, foes, wits, rate, stake }
    }

    fn value(&self, worth: &Worth, of: &Seen, lasts: f64) -> f64 {
        let Character { hp, profile, .. } = of.creature;
        let is_the_user = of.creature.id == self.user.creature.id;
        let healing = match self.wits {
            _ if worth.healing <= 0.0 || hp * 2 > profile.max_hp => 0.0,
            Wits::Plain if !is_the_user => 0.0,
            _ => {
                worth.healing.min(f64::from(profile.max_hp - hp)) * HEALING * self.rate.max(RATES.0)
            }
        };
        let damage = worth.damage.min(f64::from(stamina(of.creature)) + worth.damage * OVERKILL);
        let (from, until, share) = of.attention;
        let deals = over(of.life, &worth.deals)
            + share * (over(until, &worth.exposes) - over(from, &worth.exposes));
        let is_a_friend = of.creature.is_foe() == self.user.creature.is_foe();
        let spares = over(of.life, &worth.spares) * if is_a_friend { DWINDLING } else { 1.0 };
        damage + healing + lasts * (deals + self.rate * spares)
    }

    /// What a move would do to this target.
    pub fn of_target(&self, option: &Valued, target: &Seen) -> f64 {
        let (it, creature) = (&option.it, target.creature);
        let has_it = !creature.statuses.is_empty()
            && (it.effects.iter().any(|key| creature.is_under(key))
                || it.conditions.iter().any(|it| target.conditions.contains(it)));
        // They can be left alone only while there is someone else to go at.
        let others = || {
            self.foes
                .iter()
                .filter(|it| it.creature.id != creature.id)
                .map(|it| f64::from(it.creature.hp))
                .sum::<f64>()
        };
        let is_out = target.threat == 0.0 && !it.conditions.is_empty();
        let resists = || {
            creature
                .counters
                .iter()
                .any(|it| it.role == Some(Role::LegendaryResistance) && it.left() > 0)
        };
        let lasts = match () {
            _ if has_it || is_out => 0.0,
            _ if it.is_fragile && !it.is_for_friends => {
                (others() / f64::from(creature.hp)).min(1.0)
            }
            _ if !it.conditions.is_empty() && resists() => IF_RESISTED,
            _ => 1.0,
        };
        let mut worth = option.worth[target.position];
        if worth.healing > 0.0 && it.used().is_some_and(|it| it.step().shared) {
            worth.healing = worth.healing.min(f64::from(creature.profile.max_hp / 2 - creature.hp));
        }
        self.value(&worth, target, lasts)
    }

    /// No move does more than end the fight.
    pub fn within_the_stake(&self, gain: f64) -> f64 {
        gain.min(self.stake + gain * OVERKILL)
    }

    /// What it would do for its user.
    pub fn of_own(&self, option: &Valued) -> f64 {
        self.value(&option.own, &self.user, 1.0)
    }
}
