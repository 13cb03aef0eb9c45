//! The game's vocabulary, which knows nothing of any campaign or rule.

pub mod ability;
mod body;
pub mod bounds;
mod clock;
mod condition;
mod creature;
pub mod damage;
pub mod effect;
mod id;
pub mod language;
pub mod limits;
pub mod units;

pub use ability::{Ability, Skill};
pub use body::{Movement, Size};
pub use clock::{RestLength, Seconds, Time};
pub use condition::Condition;
pub use creature::{ClassKind, CreatureType};
pub use damage::{DamageDice, DamageType};
pub use effect::{Change, Effect, Scope, Test};
pub use id::{
    ActivityId, CampaignId, ChallengeId, ClassId, CounterId, CreatureId, DiscardedId, GoalId,
    HandoutId, Id, Identified, InjuryId, ItemId, PartId, PlannedId, PreparedId, ProjectId,
    PromptId, RecordId, StatusId, TabId, TextId, find, make_distinct, put,
};
pub use units::{Feet, Money, Units, Weight};

crate::keyed! {
    pub enum Audience {
        Everyone = "everyone" "Everyone",
        Dm = "dm" "DM only",
    }
}

/// Puts `member` in a list that stands for a set, or takes it out. Says whether that was a change.
pub fn include<T: PartialEq>(set: &mut Vec<T>, member: T, included: bool) -> bool {
    match (set.iter().position(|other| *other == member), included) {
        (None, true) => set.push(member),
        (Some(index), false) => drop(set.remove(index)),
        _ => return false,
    }
    true
}

/// Leaves a field out of the save when it has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
