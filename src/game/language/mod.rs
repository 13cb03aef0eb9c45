//! The rule language: what a table's own rules, spells, monsters' actions, class features and magic
//! items are written in. It is all data. `rules::language` runs it and puts it into words.

/// Structs whose fields may each be left out, and are when they have their default.
macro_rules! sparse {
    ($($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$about:meta])* pub $field:ident: $kind:ty,)*
    })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$about])* #[serde(skip_serializing_if = "is_default")] pub $field: $kind,)*
        }
    )+};
}

/// For a type that is stored as text, with the functions that read and write that.
macro_rules! as_text {
    ($name:ty, $read:expr, $write:expr) => {
        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                $read(text)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&$write(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(input).map(|text| $read(&text))
            }
        }
    };
}

mod actions;
mod activity;
mod beings;
mod cues;
mod details;
mod formula;
mod names;
mod ongoing;
mod own_rule;
mod pieces;
mod steps;
mod tables;
pub mod validity;
mod written;

pub use actions::{Action, Aim, ConditionKey, Does, Imposed, Outcome, RollResult, TurnEdge};
pub use activity::{
    Activity, Coverage, Duration, Grant, School, Spell, Swings, Takes, Targets, Twist,
};
pub use beings::{Beings, Shape, ShapeHp, Summons};
pub use cues::When;
pub use details::{Detail, Details, Given};
pub use formula::{Clause, Formula, Mistake, Numbers, OnlyIf, Phrases, Sign, Term};
pub use names::{Count, Counted, Harm, Name, Number, Scene, Stat, State};
pub use ongoing::{Modifier, ModifierKind, Ongoing};
pub use own_rule::{Binds, Holder, OwnRule, Reset, Tracker};
pub use pieces::Piece;
pub use steps::{AttackKind, Chance, Save, ToHit, Trigger};
pub use tables::{RollTable, Row, span};
pub use written::{ActionKind, Written};
