//! The built-in spells, boons, effects and tables that are written in the rule language.

use crate::game::language::{Activity, RollTable};
use crate::text::tree;

fn read<T: serde::de::DeserializeOwned>(json: &str) -> Vec<T> {
    tree::read(&serde_json::from_str(json).unwrap_or_default()).unwrap_or_default()
}

pub fn all() -> Vec<Activity> {
    read(include_str!("../../data/activities.json"))
}

/// The durations and steps of the spells that both editions share with saves of format 1, which
/// have to open before any spell has been fetched.
pub fn spells() -> Vec<Activity> {
    all().into_iter().filter(|it| it.level > 0).collect()
}

pub fn table(key: &str) -> RollTable {
    let tables: Vec<RollTable> = read(include_str!("../../data/tables.json"));
    RollTable {
        key: String::new(),
        ..tables.into_iter().find(|it| it.key == key).unwrap_or_default()
    }
}

/// One that does nothing, if there is none with this key.
pub fn named(key: &str) -> Activity {
    all().into_iter().find(|activity| activity.key == key).unwrap_or_default()
}
