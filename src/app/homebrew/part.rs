//! Naming one part of a rule, a table or a monster in an address, and putting it back.

use crate::app::kit::Subject;
use houserules::game::language::{Activity, Ongoing, OwnRule, RollTable, Row, Tracker, Trigger};
use houserules::rulebook::Rulebook;
use serde::Serialize;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

/// A position would name a neighbor once an earlier part had gone.
pub trait Part {
    fn id(&self) -> String;
}

/// What has no key is known by all that it says.
fn checksum(part: &impl Serialize) -> String {
    let mut hasher = DefaultHasher::new();
    serde_json::to_string(part).ok().hash(&mut hasher);
    (hasher.finish() as u32).to_string()
}

impl Part for Trigger {
    fn id(&self) -> String {
        checksum(self)
    }
}

impl Part for Row {
    fn id(&self) -> String {
        checksum(self)
    }
}

macro_rules! keyed_parts {
    ($($kind:ty),+) => {$(
        impl Part for $kind {
            fn id(&self) -> String {
                checksum(&self.key)
            }
        }
    )+};
}
keyed_parts!(Tracker, Ongoing, RollTable, Rc<Activity>);

/// Without an id, it is the place of a new one.
pub fn position<T: Part>(parts: &[T], id: Option<&str>) -> Option<usize> {
    id.map_or(Some(parts.len()), |id| parts.iter().position(|it| it.id() == id))
}

/// Puts `part` at `index`, or at the end. Without a part, it removes what is there.
pub fn put<T>(parts: &mut Vec<T>, index: usize, part: Option<T>) {
    let index = index.min(parts.len());
    parts.splice(index..parts.len().min(index + 1), part);
}

/// A part of an own rule, or without an id a new one.
#[derive(Clone)]
pub struct PartOf {
    pub rule: String,
    pub id: Option<String>,
}

impl PartOf {
    pub fn rule(&self, book: &Rulebook) -> Option<OwnRule> {
        book.own.iter().find(|it| it.key == self.rule).cloned()
    }

    pub fn among<T: Part>(&self, parts: &[T]) -> Option<usize> {
        position(parts, self.id.as_deref())
    }
}

impl Subject for PartOf {
    fn write(&self) -> String {
        format!("{}:{}", self.rule, self.id.write())
    }

    fn read(text: &str) -> Option<Self> {
        let (rule, id) = text.rsplit_once(':')?;
        Some(Self { rule: rule.into(), id: Subject::read(id)? })
    }
}
