//! What the campaign's files are written with.

pub(super) use crate::game::bounds::{Verdict, at_most, between, either_way, name, text};
pub(super) use crate::game::{
    Ability, Condition, Feet, Id, Money, Seconds, Skill, Time, is_default, limits,
};
pub(super) use crate::keyed;
pub(super) use crate::text::keyed::Keyed;
pub(super) use serde::{Deserialize, Serialize};
pub(super) use std::rc::Rc;
