//! Leaves out of a parcel whatever its reader can fill in: defaults, and what the catalog says.

use super::Unreadable;
use crate::campaign::inventory::Item;
use crate::content::catalog::WARES;
use crate::game::{ItemId, limits};
use crate::text::tree;
use serde_json::{Map, Value};

/// What a code's fields are when it does not say. It is part of the format, so it never changes.
const BLANK: &str = include_str!("../../../data/share-blank.json");

fn blank() -> Value {
    serde_json::from_str(BLANK).unwrap_or_default()
}

/// The JSON merge patch (RFC 7386) that turns `base` into `value`.
fn difference(base: &Value, value: Value) -> Value {
    let (Value::Object(base), Value::Object(fields)) = (base, &value) else { return value };
    let mut patch = Map::new();
    for (key, field) in
        fields.iter().filter(|(key, field)| base.get(*key).unwrap_or(&Value::Null) != *field)
    {
        patch.insert(key.clone(), difference(base.get(key).unwrap_or(&Value::Null), field.clone()));
    }
    for key in base.keys().filter(|key| !fields.contains_key(*key)) {
        patch.insert(key.clone(), Value::Null);
    }
    Value::Object(patch)
}

fn patched(base: Value, patch: Value) -> Value {
    let (mut fields, changes) = match (base, patch) {
        (Value::Object(fields), Value::Object(changes)) => (fields, changes),
        (_, patch) => return patch,
    };
    for (key, change) in changes {
        let old = fields.remove(&key).unwrap_or_default();
        if !change.is_null() {
            fields.insert(key, patched(old, change));
        }
    }
    Value::Object(fields)
}

/// An item is told from a catalog row, or from nothing, and by default follows on from the last.
fn likely_item(row: Option<usize>, last: &Value) -> Value {
    let item = row
        .and_then(|row| WARES.get(row))
        .map_or(Item::new("", 1, Default::default()), |ware| ware.item(1));
    let number = |key| last[key].as_i64().map(|number| number as i32);
    tree::of(&Item {
        id: ItemId::from_number(number("id").unwrap_or(0).wrapping_add(1)),
        inside: number("inside").map(ItemId::from_number),
        ..item
    })
}

fn items(parcel: &mut Value) -> &mut [Value] {
    parcel
        .pointer_mut("/character/inventory/items")
        .and_then(Value::as_array_mut)
        .map_or(&mut [], Vec::as_mut_slice)
}

pub fn shrink(mut parcel: Value) -> Value {
    let mut last = Value::Null;
    for item in items(&mut parcel) {
        let row = WARES.iter().position(|ware| item["name"] == ware.name);
        let patch = difference(&likely_item(row, &last), item.clone());
        let is_plain = patch.as_object().is_some_and(Map::is_empty);
        let short = match row {
            Some(row) if is_plain => row.into(),
            Some(row) => Value::Array(vec![row.into(), patch]),
            None => patch,
        };
        last = std::mem::replace(item, short);
    }
    difference(&blank(), parcel)
}

pub fn expand(patch: Value) -> Result<Value, Unreadable> {
    let (mut parcel, mut last) = (patched(blank(), patch), Value::Null);
    for item in items(&mut parcel).iter_mut().take(limits::ITEMS + 1) {
        let row = item.as_u64().or(item[0].as_u64()).map(|row| row.min(u32::MAX.into()) as usize);
        if row.is_some_and(|row| row >= WARES.len()) {
            return Err(Unreadable::Newer);
        }
        let patch = if row.is_none() {
            item.clone()
        } else {
            Some(item[1].clone()).filter(Value::is_object).unwrap_or(Map::new().into())
        };
        *item = patched(likely_item(row, &last), patch);
        last = item.clone();
    }
    Ok(parcel)
}
