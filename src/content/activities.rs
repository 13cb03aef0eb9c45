//! The built-in spells, boons and effects that are written in the rule language.

use crate::game::language::Activity;
use crate::text::tree;

pub fn all() -> Vec<Activity> {
    let json = serde_json::from_str(include_str!("../../data/activities.json")).unwrap_or_default();
    tree::read(&json).unwrap_or_default()
}

/// One that does nothing, if there is none with this key.
pub fn named(key: &str) -> Activity {
    all().into_iter().find(|activity| activity.key == key).unwrap_or_default()
}
