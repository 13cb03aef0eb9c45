//! What happens to a creature, as data.

use crate::engine::hit_points::{Healing, Hit};
use crate::game::{ActivityId, Condition, RestLength};

/// Something that happened to a character, which rules may react to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Joined,
    Hurt(Hit),
    /// Healing magic has reached them, and its HP are about to.
    Mended(Healing),
    Healed,
    /// The margin is unknown when only "fail" was called.
    DeathSaveFailed {
        by: Option<i32>,
    },
    ExhaustionChanged,
    Bloodied,
    /// A natural 20 or 1.
    Natural {
        high: bool,
        to_hit: bool,
    },
    Gained(Condition),
    /// Their spell of this level, and of this school if that is known, has taken effect.
    Cast(i32, Option<crate::game::language::School>),
    /// A spell has been cast on them. It is known by the id of its key.
    Enchanted(ActivityId),
    /// They have rolled a save or a check.
    Tested(super::RollOutcome),
    /// They have rolled to hit.
    Attacked,
    /// Their part in a fight is over.
    LeftFight,
    Rested(RestLength),
    /// They have had their night's sleep, whichever rest that counted as.
    Slept,
    Leveled,
    NewSession,
    FightStarts,
    RoundStarts,
    RoundEnds,
    /// A long rest has ended a wholly calm day.
    SleptCalmly,
    /// A whole day has passed without a long rest.
    Sleepless,
    /// A march has ended, which may not be the first of their day.
    Traveled {
        again: bool,
    },
    /// Time is about to pass. A state that was set by hand or by another rulebook may lack its timer.
    ClockStarts,
    TurnStarts,
    TurnEnds,
    Died,
    Revived,
    /// With its number. It happens to nobody, so no rule hears it.
    Began(crate::campaign::journal::Marker, i32),
}
