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

mod actions;
mod activity;
mod figures;
pub mod formula;
mod ongoing;
mod own_rule;
mod tables;
pub mod validity;

pub use actions::{
    Action, ActionKind, Aim, AttackKind, Chance, Outcome, Save, ToHit, Trigger, TurnEdge, When,
};
pub use activity::{Activity, Coverage, Duration, Grant, School, Spell, Swings, Takes};
pub use figures::Figures;
pub use ongoing::{Modifier, ModifierKind, Ongoing};
pub use own_rule::{Binds, Holder, OwnRule, Reset, Tracker};
pub use tables::{RollTable, Row, span};
