//! Turns another tool's flat list of items, each naming its container, into an inventory.

use crate::campaign::inventory::{Coin, Inventory, Item, ItemId, ItemKind};
use crate::campaign::{Weight, catalog, limits};
use crate::keyed::Keyed;
use serde_json::Value;

pub struct Listed {
    pub key: String,
    pub parent: String,
    pub item: Item,
}

pub fn pounds(pounds: f64) -> Weight {
    Weight((pounds.max(0.0) * 1000.0).round() as i64)
}

/// With the kind of the standard item of that name, if there is one.
pub fn item(name: &str, quantity: i32, weight: f64) -> Item {
    let standard = catalog::find(name)
        .map(|ware| ware.kind)
        .filter(|kind| !matches!(kind, ItemKind::Pack | ItemKind::Mount | ItemKind::TradeBar));
    Item { kind: standard.unwrap_or_default(), ..Item::new(name, quantity, pounds(weight)) }
}

/// A container has to hold something, so one without a figure gets a backpack's.
pub fn capacity(figure: Option<f64>) -> Weight {
    figure
        .map(pounds)
        .filter(|&holds| holds > Weight::ZERO)
        .unwrap_or(Weight::pounds(30))
        .min(limits::WEIGHT)
}

pub fn coins(purse: &Value, parent: &str) -> Vec<Listed> {
    let stacks = Coin::ALL.iter().map(|&coin| Item::coins(coin, super::whole(&purse[coin.key()])));
    stacks
        .filter(|stack| stack.quantity > 0)
        .map(|item| Listed { key: String::new(), parent: parent.into(), item })
        .collect()
}

pub fn inventory(mut listed: Vec<Listed>, notes: &mut Vec<String>) -> Inventory {
    let none: Vec<String> =
        listed.iter().filter(|it| it.item.quantity < 1).map(|it| it.item.name.clone()).collect();
    notes.extend(
        (!none.is_empty())
            .then(|| format!("Gear with a quantity of 0: {}.", crate::words::list(&none))),
    );
    listed.retain(|it| it.item.quantity > 0);
    // One past the limit is enough for validation to refuse it.
    listed.truncate(limits::ITEMS + 1);
    let (mut inventory, mut spares, mut wears_armor) = (Inventory::default(), Vec::new(), false);
    for (id, Listed { item, .. }) in (1..).zip(&listed) {
        let mut item = Item { id, ..item.clone() };
        item.worn &= item.kind.is_armor() && !std::mem::replace(&mut wears_armor, true);
        if item.is_container() && item.quantity > 1 {
            spares.push((
                id,
                Item { quantity: item.quantity - 1, holds: Weight::ZERO, ..item.clone() },
            ));
            item.quantity = 1;
        }
        inventory.items.push(item);
    }
    for (index, Listed { parent, .. }) in listed.iter().enumerate() {
        let holder = listed
            .iter()
            .position(|it| !parent.is_empty() && it.key == *parent && it.item.is_container());
        let fits =
            |&holder: &usize| !inventory.is_within(&inventory.items[holder], index as ItemId + 1);
        inventory.items[index].inside = holder.filter(fits).map(|holder| holder as ItemId + 1);
    }
    for (twin, spare) in spares {
        inventory.add(Item { inside: inventory.item(twin).and_then(|it| it.inside), ..spare });
    }
    inventory
}

/// From the AC and kind of the armor that is worn, or else `unarmored`.
pub fn armor_class(armor: Option<(i32, ItemKind)>, dexterity: i32, unarmored: i32) -> i32 {
    armor.map_or(unarmored, |(base, kind)| match kind {
        ItemKind::HeavyArmor => base,
        ItemKind::MediumArmor => base + dexterity.min(2),
        _ => base + dexterity,
    })
}
