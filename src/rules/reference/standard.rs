//! The parts of the standard game that the app explains and does not run. They stay out of
//! `rules::ALL`, which would put their text in Play's download and their names in the rulebook.

use super::{acting, arms, casting, characters, moving, seeing};
use crate::engine::{Rule, World};

/// In the order in which each chapter has them.
pub static STANDARD: &[&Rule] = &[
    &characters::MULTICLASSING,
    &characters::FEATS,
    &arms::PROPERTIES,
    &arms::ARMOR_TRAINING,
    &seeing::VISION,
    &moving::JUMPING,
    &arms::OBJECTS,
    &acting::ACTIONS,
    &moving::MOVEMENT,
    &acting::OPPORTUNITY,
    &seeing::COVER,
    &seeing::HIDING,
    &acting::GRAPPLING,
    &arms::RANGED,
    &arms::TWO_WEAPONS,
    &arms::UNARMED,
    &arms::IMPROVISED,
    &acting::NONLETHAL,
    &moving::MOUNTS,
    &casting::SPELLCASTING,
    &casting::SLOTS,
    &casting::COMPONENTS,
    &casting::PREPARING,
    &casting::RITUALS,
    &casting::AREAS,
    &casting::MAGIC_ITEMS,
    &casting::POTIONS,
];

/// Whichever is of the campaign's edition.
pub(super) fn either<T>(world: &World, in_2014: T, in_2024: T) -> T {
    if world.rulebook.is_2024() { in_2024 } else { in_2014 }
}
