//! What rules are written with. What one rule takes from another, it names itself.

pub(super) use crate::campaign::challenge::{Challenge, Stakes};
pub(super) use crate::campaign::character::Class;
pub(super) use crate::campaign::downtime::{Activity, Lifestyle, Project};
pub(super) use crate::campaign::fight::{Fight, Foes, Scene, Turn};
pub(super) use crate::campaign::health::{Counter, Injury};
pub(super) use crate::campaign::inventory::{Inventory, Item, ItemId, ItemKind};
pub(super) use crate::campaign::journal::Marker;
pub(super) use crate::campaign::journey::{Means, Pace, Plan};
pub(super) use crate::campaign::magic::{Boon, Scroll};
pub(super) use crate::campaign::monster::Monster;
pub(super) use crate::campaign::record::Record;
pub(super) use crate::campaign::removed::Removed;
pub(super) use crate::campaign::status::{Status, StatusKind};
pub(super) use crate::campaign::story::{Morality, Order, alignment_name};
pub(super) use crate::campaign::weapon::Attack;
pub(super) use crate::campaign::{Campaign, Character, Profile, Roller, Timer, valid_creature};
pub(super) use crate::content::catalog::{self, Ware};
pub(super) use crate::dice::Dice;
pub(super) use crate::engine::d20::{D20, Edge};
pub(super) use crate::engine::durations::{self, Until};
pub(super) use crate::engine::hit_points::{self, Damage, Healing, Hit, is_bloodied};
pub(super) use crate::engine::{
    Badge, Chapter, Command, Cost, Days, Event, Gravity, Halt, Lasting, Matter, Measure, Passage,
    PendingRoll, Play, Preview, Rolled, Rule, Stake, Step, Table, Tally, TimerKind, Tone, What,
    World, conditions, economy, overrule, refuse, row, stats, statuses, take,
};
pub(super) use crate::game::ClassKind;
pub(super) use crate::game::CreatureType;
pub(super) use crate::game::bounds::{Verdict, unused_name};
pub(super) use crate::game::damage::{read_damage, write_damage};
pub(super) use crate::game::language::{
    Action, ActionKind, Details, Does, Given, ModifierKind, Outcome, OwnRule, Reset, RollTable,
    Takes, Tracker, Trigger, When,
};
pub(super) use crate::game::{
    Ability, Audience, Change, Condition, DamageDice, DamageType, Effect, Feet, Id, Money,
    Movement, RestLength, Scope, Seconds, Size, Skill, Test, Time, Weight, find, include, limits,
};
pub(super) use crate::rulebook::Preset::*;
pub(super) use crate::rulebook::{
    Preset, Rounding, Rulebook, Setting, Takes as Written, alternative, choice, figure, switch,
};
pub(super) use crate::rules::terms::Terms;
pub(super) use crate::text::keyed::{Keyed, same_word};
pub(super) use crate::text::words::{count, list, signed, whole};
pub(super) use crate::{keyed, passages};
pub(super) use std::rc::Rc;
