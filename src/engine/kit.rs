//! What the engine's files are written with.

pub(super) use crate::campaign::journal::Entry;
pub(super) use crate::campaign::status::{Status, StatusKind};
pub(super) use crate::campaign::{Campaign, Character, Roller, Timer};
pub(super) use crate::dice::Dice;
pub(super) use crate::engine::{
    Answers, Applied, Badge, Event, Fact, Gravity, PendingRoll, Play, Question, Step, TimerKind,
    What, World,
};
pub(super) use crate::game::bounds::Verdict;
pub(super) use crate::game::language::Given;
pub(super) use crate::game::{
    Ability, Audience, Change, Condition, DamageType, Effect, Feet, Id, Scope, Seconds, Skill,
    Test, Time, find, limits,
};
pub(super) use crate::rulebook::{Rulebook, Setting};
pub(super) use crate::text::keyed::Keyed;
pub(super) use crate::text::words::{signed, whole};
pub(super) use std::rc::Rc;
