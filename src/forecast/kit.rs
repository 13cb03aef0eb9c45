//! What the forecast's files are written with.

pub(super) use crate::campaign::{Campaign, Character};
pub(super) use crate::engine::{Command, Cost, Halt, Step, World, conditions, stats};
pub(super) use crate::game::language::{Takes, Trigger};
pub(super) use crate::game::{Id, Seconds};
pub(super) use crate::rules::combat::attack::Strike;
pub(super) use crate::rules::language::usable::{Price, Usable};
pub(super) use crate::rules::language::using::Use;
pub(super) use std::rc::Rc;
