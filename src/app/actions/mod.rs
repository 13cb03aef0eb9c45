//! What a creature does: rolling, attacking, casting and using things.

pub mod abilities;
pub mod attack;
pub mod maneuver;
pub mod on_their_turn;
pub mod own_state;
pub mod roll;
pub mod spells;
pub mod stat_block;
pub mod using;
