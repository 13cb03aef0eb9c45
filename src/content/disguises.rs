//! Magic items that pass for others until they are found out.

use super::MagicItem;
use crate::campaign::inventory::Item;

/// The standard item with this key, and what it passes for, if anything.
pub fn disguise_of(key: &str) -> Option<(&'static MagicItem, &'static MagicItem)> {
    let real = super::shared().item(Some(key).filter(|it| !it.is_empty())?)?;
    Some((real, super::shared().item(Some(&real.seems).filter(|it| !it.is_empty())?)?))
}

/// What the players call it. A cursed item's true name would give it away.
pub fn known_name(item: &Item) -> String {
    let is_secret = |(real, _): &(&MagicItem, _)| real.cursed && item.magic.struggled_at.is_none();
    match disguise_of(&item.magic.key).filter(is_secret) {
        Some((real, seeming)) => item.name.replace(&real.activity.name, &seeming.activity.name),
        None => item.name.clone(),
    }
}
