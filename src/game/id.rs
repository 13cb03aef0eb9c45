//! What tells one thing from another, whatever it is called. Each kind of thing has its own type.

use serde::{Deserialize, Serialize};
use std::fmt;

/// What is the same for every kind of id that is drawn at random.
pub trait Id: Copy + Default + Eq {
    /// Keeps 48 bits, which JavaScript's numbers hold exactly.
    fn drawn(random: u64) -> Self;

    fn following(self) -> Self;
}

/// Each is stored as its bare number, so a kind adds no code to the download.
macro_rules! ids {
    ($number:ty: $($(#[$meta:meta])* $name:ident,)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name($number);

        impl $name {
            pub const NONE: Self = Self(0);

            pub const fn from_number(number: $number) -> Self {
                Self(number)
            }

            pub fn number(self) -> $number {
                self.0
            }

            pub fn read(text: &str) -> Option<Self> {
                text.trim().parse().ok().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )+};
}

/// Random, so that ids from two devices do not meet.
macro_rules! random_ids {
    ($($(#[$meta:meta])* $name:ident,)+) => {$(
        ids!(u64: $(#[$meta])* $name,);

        impl $name {
            /// For what has to come out the same on every device, such as a migration.
            pub fn of(text: &str) -> Self {
                Self(digest(text))
            }
        }

        impl Id for $name {
            fn drawn(random: u64) -> Self {
                Self(random >> 16)
            }

            fn following(self) -> Self {
                Self(self.0.wrapping_add(1))
            }
        }
    )+};
}

/// The only conversions between kinds. Taken as the wrong kind, an id finds nothing.
macro_rules! one_of {
    ($wide:ident $widen:ident: $($kind:ident $narrow:ident),+) => {$(
        impl $kind {
            pub fn $widen(self) -> $wide {
                $wide(self.0)
            }
        }

        impl $wide {
            pub fn $narrow(self) -> $kind {
                $kind(self.0)
            }
        }
    )+};
}

random_ids! {
    CampaignId,
    /// A browser's tab, as the writer of a save.
    TabId,
    /// A character or a monster.
    CreatureId,
    ClassId,
    CounterId,
    StatusId,
    InjuryId,
    GoalId,
    ProjectId,
    /// A creature's status, injury, goal or project.
    PartId,
    /// Made from the key of a spell or a feature.
    ActivityId,
    ChallengeId,
    /// A prepared fight.
    PreparedId,
    /// Anything in the running order: a part of an adventure, a challenge or a prepared fight.
    PlannedId,
    PromptId,
    HandoutId,
    /// What a rule lists for the campaign, such as a faction.
    RecordId,
    DiscardedId,
    /// Stands for a longer text, which is only ever compared.
    TextId,
}

ids! {
    i32:
    /// Each inventory counts on from a number of its own, on each device, so that no two items meet.
    ItemId,
}

impl ItemId {
    /// Moved into the range that begins after `base`.
    pub fn counted_from(self, base: Self) -> Self {
        Self(self.0.saturating_add(base.0))
    }

    /// The next that an inventory gives out, which is always above `NONE`.
    pub fn following(self) -> Self {
        Self(self.0.checked_add(1).unwrap_or(1).max(1))
    }
}

one_of!(PartId as_part: StatusId as_status, InjuryId as_injury, GoalId as_goal, ProjectId as_project);
one_of!(PlannedId as_planned: ChallengeId as_challenge, PreparedId as_prepared);

fn digest(text: &str) -> u64 {
    let mix = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(16_777_619);
    text.bytes().fold(2_166_136_261, mix).into()
}

pub fn make_distinct<I: Id>(mut ids: Vec<&mut I>) {
    for index in 1..ids.len() {
        while ids[..index].contains(&ids[index]) {
            *ids[index] = ids[index].following();
        }
    }
}

pub trait Identified {
    type Id: Id;

    fn id(&self) -> Self::Id;
}

/// For types that have a field `id`.
#[macro_export]
macro_rules! identified {
    ($($kind:ty: $id:ty),+ $(,)?) => {
        $(impl $crate::game::Identified for $kind {
            type Id = $id;

            fn id(&self) -> Self::Id {
                self.id
            }
        })+
    };
}

pub fn find<T: Identified>(list: &[T], id: T::Id) -> Option<&T> {
    list.iter().find(|it| it.id() == id)
}

/// In place of the one with its id, which is returned, or else at the end.
pub fn put<T: Identified>(list: &mut Vec<T>, thing: T) -> Option<T> {
    match list.iter().position(|it| it.id() == thing.id()) {
        Some(index) => return Some(std::mem::replace(&mut list[index], thing)),
        None => list.push(thing),
    }
    None
}
