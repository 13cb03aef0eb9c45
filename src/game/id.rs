//! What tells one thing from another, whatever it is called.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Random, so that ids from two devices do not meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

impl Id {
    pub const NONE: Self = Self(0);

    /// Keeps 48 bits, which JavaScript's numbers hold exactly.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits >> 16)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// For what has to come out the same on every device, such as a migration.
    pub fn of(text: &str) -> Self {
        let mix = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(16_777_619);
        Self(text.bytes().fold(2_166_136_261, mix).into())
    }

    pub fn make_distinct(mut ids: Vec<&mut Self>) {
        for index in 1..ids.len() {
            while ids[..index].contains(&ids[index]) {
                ids[index].0 = ids[index].0.wrapping_add(1);
            }
        }
    }

    pub fn read(text: &str) -> Option<Self> {
        text.trim().parse().ok().map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub trait Identified {
    fn id(&self) -> Id;
}

/// For types that have a field `id`.
#[macro_export]
macro_rules! identified {
    ($($kind:ty),+) => {
        $(impl $crate::game::Identified for $kind {
            fn id(&self) -> $crate::game::Id {
                self.id
            }
        })+
    };
}

pub fn find<T: Identified>(list: &[T], id: Id) -> Option<&T> {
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
