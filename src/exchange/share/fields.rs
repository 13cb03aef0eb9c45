//! A character as a flat list of named fields, which two versions can be compared by.

use super::secrets;
use crate::campaign::Character;
use crate::campaign::inventory::{Inventory, Item};
use crate::exchange::save::to_value;
use crate::exchange::tree;
use serde_json::Value;

/// Parts of a character whose own fields are compared one by one.
const SECTIONS: [&str; 5] = ["profile", "health", "story", "magic", "downtime"];
pub const ITEM: &str = "item";
pub const COUNTER: &str = "counter";

/// A section, which is empty at the top, and a name within it.
pub type Path = (String, String);
pub type Fields = Vec<(Path, Value)>;

/// Two devices give out the same numbers, so a new item goes by its name and its container's. One
/// that was handed out keeps the key it had then, wherever it has been moved.
pub fn item_keys(inventory: &Inventory, base: Option<&Character>) -> Vec<String> {
    let handed = base.map_or(Vec::new(), |base| {
        base.inventory.items.iter().zip(item_keys(&base.inventory, None)).collect()
    });
    let inherited = |item: &Item| {
        let found = handed.iter().find(|(old, _)| old.id == item.id && old.name == item.name);
        found.map_or(String::new(), |(_, key)| key.clone())
    };
    let mut keys: Vec<String> = inventory.items.iter().map(inherited).collect();
    for (index, item) in inventory.items.iter().enumerate() {
        let place = inventory
            .around(item)
            .next()
            .map_or(String::new(), |holder| format!(", in {}", holder.name));
        let numbered = |number| match number {
            1 => format!("{}{place}", item.name),
            _ => format!("{}{place} ({number})", item.name),
        };
        if keys[index].is_empty() {
            keys[index] = (1..).map(numbered).find(|key| !keys.contains(key)).unwrap_or_default();
        }
    }
    keys
}

pub fn flatten(character: &Character, base: Option<&Character>) -> Fields {
    let bare =
        Character { inventory: Default::default(), counters: Vec::new(), ..character.clone() };
    let (mut fields, mut json) = (Fields::new(), to_value(&bare));
    // Sections are left out of a save while they have their defaults.
    (json["health"], json["story"], json["magic"], json["downtime"]) = (
        to_value(&bare.health),
        to_value(&bare.story),
        to_value(&bare.magic),
        to_value(&bare.downtime),
    );
    json["inventory"] = character.inventory.unlisted.0.into();
    for (key, value) in json.as_object().into_iter().flatten() {
        match value.as_object().filter(|_| SECTIONS.contains(&key.as_str())) {
            Some(section) => fields.extend(
                section.iter().map(|(name, value)| ((key.clone(), name.clone()), value.clone())),
            ),
            None => fields.push(((String::new(), key.clone()), value.clone())),
        }
    }
    fields.extend(
        character.counters.iter().map(|it| ((COUNTER.into(), it.name.clone()), to_value(it))),
    );
    let (items, keys) = (&character.inventory.items, item_keys(&character.inventory, base));
    for (item, key) in items.iter().zip(&keys) {
        let mut value = to_value(&Item { id: 0, inside: None, ..item.clone() });
        value["inside"] = items
            .iter()
            .position(|holder| Some(holder.id) == item.inside)
            .map(|at| keys[at].clone())
            .into();
        fields.push(((ITEM.into(), key.clone()), value));
    }
    fields
}

pub fn at<'a>(fields: &'a Fields, path: &Path) -> &'a Value {
    fields.iter().find(|(other, _)| other == path).map_or(&Value::Null, |(_, value)| value)
}

/// The items among `fields`, with the numbers and the secrets that they had in `original`.
pub fn inventory(
    fields: &Fields,
    base: Option<&Character>,
    original: &Inventory,
    theirs: &Inventory,
) -> Result<Inventory, serde_json::Error> {
    let (old_keys, their_keys) = (item_keys(original, base), item_keys(theirs, base));
    let listed: Vec<_> = fields.iter().filter(|((section, _), _)| section == ITEM).collect();
    let is_gone = |key: &String| !listed.iter().any(|((_, other), _)| other == key);
    let mut gone: Vec<&Item> = old_keys
        .iter()
        .zip(&original.items)
        .filter(|(key, _)| is_gone(key))
        .map(|(_, item)| item)
        .collect();
    let (mut items, mut next_id) = (Vec::new(), original.items.last().map_or(0, |last| last.id));
    for ((_, key), value) in &listed {
        let mut bare = value.clone();
        bare["inside"] = Value::Null;
        let mut item: Item = tree::read(&bare)?;
        let kept = old_keys.iter().position(|old| old == key).map(|index| &original.items[index]);
        // An item that was renamed, or moved since the last return, has a new key, and must not lose its secrets by that.
        let their_id =
            their_keys.iter().position(|it| it == key).map(|index| theirs.items[index].id);
        let was = |old: &&Item| {
            old.name == item.name
                || (Some(old.id) == their_id
                    && old.magic.slot.is_some()
                    && old.magic.slot == item.magic.slot)
        };
        let moved =
            gone.iter().position(was).filter(|_| kept.is_none()).map(|index| gone.remove(index));
        let split_from = original.items.iter().find(|old| old.name == item.name);
        kept.or(moved)
            .or(split_from)
            .into_iter()
            .for_each(|old| secrets::restore_item(&mut item, old));
        next_id = next_id.saturating_add(kept.is_none().into());
        items.push(Item { id: kept.map_or(next_id, |old| old.id), ..item });
    }
    for (index, (_, value)) in listed.iter().enumerate() {
        let holder = listed.iter().position(|((_, key), _)| value["inside"] == key.as_str());
        items[index].inside =
            holder.filter(|&holder| items[holder].is_container()).map(|holder| items[holder].id);
    }
    Ok(Inventory { items, unlisted: original.unlisted })
}
