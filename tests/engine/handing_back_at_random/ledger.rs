//! A character as the table would count them up, with no regard for ids or stacks.

use super::play::is_stashed;
use crate::table::*;
use houserules::campaign::inventory::{Inventory, Item, ItemKind};
use houserules::exchange::share::{Parcel, Purpose};
use serde_json::Value;
use std::collections::BTreeMap;

const IDS: [&str; 7] = ["id", "inside", "split_from", "dropped_from", "hangs_on", "item", "rests"];

fn without_ids(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.retain(|key, _| !IDS.contains(&key.as_str()));
            fields.values_mut().for_each(without_ids);
        }
        Value::Array(list) => list.iter_mut().for_each(without_ids),
        _ => {}
    }
}

/// All that a player may see of their character, a line for each part.
pub fn seen(table: &Table, who: CreatureId) -> Vec<String> {
    let character = Parcel::of(&table.world, table.of(who), Purpose::ToDm).character.unwrap();
    let mut json = serde_json::to_value(&character).unwrap();
    without_ids(&mut json);
    json["health"] = serde_json::to_value(&character.health).unwrap();
    without_ids(&mut json["health"]);
    let inventory = json.as_object_mut().unwrap().remove("inventory").unwrap();
    let items = character.inventory.items.iter().zip(inventory["items"].as_array().unwrap());
    let mut lines: Vec<String> = items
        .filter(|(item, _)| !is_stashed(&character, item))
        .map(|(item, json)| format!("{} {json}", crate::recorded::item(&character, item)))
        .collect();
    lines.extend(json.as_object().unwrap().iter().map(|(key, value)| format!("{key} {value}")));
    lines.sort();
    lines
}

/// Copper for coins, and uses for all else.
pub fn amount(item: &Item) -> i64 {
    let each = if item.kind == ItemKind::Coins { item.value.0 } else { 10 };
    i64::from(item.quantity) * each - i64::from(item.uses_spent)
}

/// Of each thing: how much they have, and how much of it is in the stash.
pub type Ledger = BTreeMap<String, [i64; 2]>;

/// Begins the key of a bag or an attunable item that was not handed out.
pub const NEW: &str = "new ";

/// Begins the key of the charges spent of an item, for as long as they have it.
pub const CHARGES: &str = "charges of ";

pub fn ledger(table: &Table, who: CreatureId, handed: &Inventory) -> Ledger {
    let (character, mut ledger) = (table.of(who), Ledger::new());
    let own = character.inventory.items.iter().map(|it| (it, is_stashed(character, it)));
    for (item, is_stashed) in own.chain(table.world.stash.items.iter().map(|it| (it, true))) {
        let key = match item.kind {
            ItemKind::Coins => "coins".into(),
            _ if !item.is_container() && !item.is_individual() => item.name.clone(),
            _ if handed.items.iter().any(|it| it.lot() == item.lot()) => item.lot().to_string(),
            _ => format!("{NEW}{}", item.name),
        };
        ledger.entry(key).or_default()[usize::from(is_stashed)] += amount(item);
    }
    let charged = character.inventory.items.iter().filter(|it| !is_stashed(character, it));
    for item in charged.filter(|it| handed.item(it.id).is_some_and(|old| old.quantity == 1)) {
        ledger.insert(format!("{CHARGES}{}", item.id), [item.magic.charges_spent.into(), 0]);
    }
    ledger.insert("XP".into(), [character.xp.into(), 0]);
    ledger.extend(character.counters.iter().map(|it| (it.name.clone(), [it.used.into(), 0])));
    ledger
}
