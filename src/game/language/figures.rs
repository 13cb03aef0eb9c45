//! What was settled as something was used: "slot", "dc", or whatever else its formulas name.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

type Key = Cow<'static, str>;

/// A few numbers by their keys. Every attack makes several, so it is lighter than a map.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, i32>", into = "BTreeMap<String, i32>")]
pub struct Figures(Vec<(Key, i32)>);

impl Figures {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn get(&self, key: &str) -> Option<i32> {
        self.0.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn insert(&mut self, key: Key, value: i32) {
        match self.0.iter_mut().find(|it| it.0 == key) {
            Some(known) => known.1 = value,
            None => self.0.push((key, value)),
        }
    }

    /// Takes in all of theirs, in place of any of its own.
    pub fn add(&mut self, others: &Self) {
        self.extend(others.0.iter().cloned());
    }

    pub fn retain(&mut self, keeps: fn(&str) -> bool) {
        self.0.retain(|it| keeps(&it.0));
    }

    pub fn values(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|it| it.1)
    }
}

impl PartialEq for Figures {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|it| other.get(&it.0) == Some(it.1))
    }
}

impl Extend<(Key, i32)> for Figures {
    fn extend<All: IntoIterator<Item = (Key, i32)>>(&mut self, all: All) {
        all.into_iter().for_each(|(key, value)| self.insert(key, value));
    }
}

impl FromIterator<(Key, i32)> for Figures {
    fn from_iter<All: IntoIterator<Item = (Key, i32)>>(all: All) -> Self {
        let mut figures = Self::new();
        figures.extend(all);
        figures
    }
}

impl<const COUNT: usize> From<[(Key, i32); COUNT]> for Figures {
    fn from(all: [(Key, i32); COUNT]) -> Self {
        Self::from_iter(all)
    }
}

impl From<BTreeMap<String, i32>> for Figures {
    fn from(saved: BTreeMap<String, i32>) -> Self {
        Self(saved.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl From<Figures> for BTreeMap<String, i32> {
    fn from(figures: Figures) -> Self {
        let mut saved = Self::new();
        figures.0.into_iter().for_each(|(key, value)| _ = saved.insert(key.into(), value));
        saved
    }
}
