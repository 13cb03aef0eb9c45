//! Turns another tool's flat list of items, each naming its container, into an inventory.

use super::Imported;
use crate::campaign::inventory::{Armor, Coin, Inventory, Item, ItemKind};
use crate::content::catalog;
use crate::game::{ItemId, Weight, limits};
use crate::text::keyed::Keyed;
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

/// A container has to hold something, so one without a number gets a backpack's.
pub fn capacity(number: Option<f64>) -> Weight {
    number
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

pub fn inventory(mut listed: Vec<Listed>, draft: &mut Imported) -> Inventory {
    let none = listed.iter().filter(|it| it.item.quantity < 1);
    draft.note("Gear with a quantity of 0", none.map(|it| it.item.name.clone()));
    listed.retain(|it| it.item.quantity > 0);
    // One past the limit is enough for validation to refuse it.
    listed.truncate(limits::ITEMS + 1);
    let (mut inventory, mut spares, mut wears_armor) = (Inventory::default(), Vec::new(), false);
    let id_of = |index: usize| ItemId::from_number(index as i32 + 1);
    for (index, Listed { item, .. }) in listed.iter().enumerate() {
        let id = id_of(index);
        let mut item = Item { id, ..item.clone() };
        if item.ware.is_empty() {
            catalog::identify(&mut item);
        }
        item.worn &= item.kind.is_armor() && !wears_armor;
        wears_armor |= item.worn;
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
        let fits = |&holder: &usize| !inventory.is_within(&inventory.items[holder], id_of(index));
        inventory.items[index].inside = holder.filter(fits).map(id_of);
    }
    for (twin, spare) in spares {
        inventory.add(Item { inside: inventory.item(twin).and_then(|it| it.inside), ..spare });
    }
    let is_idle = |it: &Listed| it.item.kind == ItemKind::Shield && !it.item.worn;
    let idle: Vec<ItemId> =
        (0..listed.len()).filter(|&index| is_idle(&listed[index])).map(id_of).collect();
    pack_shields(&mut inventory, &idle, &mut draft.notes);
    inventory
}

/// Keeps what the file says of a suit, where its name would suggest something else. What the file
/// leaves unsaid is taken from `make`, the standard suit that it is based on.
pub fn describe_armor(
    suit: &mut Item,
    make: &str,
    armor_class: i32,
    strength: Option<i32>,
    noisy: Option<bool>,
) {
    catalog::identify(suit);
    let by_name = catalog::of(suit).and_then(|ware| ware.armor());
    let made_as =
        catalog::resembling(make, &|ware| ware.kind.is_armor()).and_then(|ware| ware.armor());
    let usual = suit.armor.or(made_as).or(by_name).unwrap_or_default();
    let described = Armor {
        armor_class: if armor_class > 0 { armor_class } else { usual.armor_class },
        strength: strength.unwrap_or(usual.strength),
        noisy: noisy.unwrap_or(usual.noisy),
    };
    suit.armor = Some(described).filter(|&it| it.armor_class > 0 && Some(it) != by_name);
}

/// Whatever it is called, it is of its `make`, such as "Crossbow, Light", with the file's damage.
pub fn describe_weapon(weapon: &mut Item, make: &str, damage: &str) {
    catalog::identify(weapon);
    if let Some(ware) = catalog::find(&make.rsplit(',').collect::<String>()) {
        weapon.ware = ware.key.clone();
    }
    let is_usual = catalog::find(&weapon.name).is_some_and(|ware| ware.damage == damage);
    if !is_usual && crate::game::damage::read_damage(damage).is_ok() {
        weapon.weapon.damage = super::name(&damage.into(), "");
    }
}

/// Any shield that is out counts as held, so one that the file has not equipped is packed away.
fn pack_shields(inventory: &mut Inventory, idle: &[ItemId], notes: &mut Vec<String>) {
    let is_pack = |item: &&Item| item.holds >= Weight::pounds(30) && !item.weightless_contents;
    let pack =
        inventory.contents(None).filter(is_pack).map(|it| it.id).find(|it| !idle.contains(it));
    for shield in
        inventory.items.iter_mut().filter(|it| idle.contains(&it.id) && it.inside.is_none())
    {
        shield.inside = pack;
        notes.push(match pack {
            Some(_) => format!("{} is not equipped, so it is packed away.", shield.name),
            None => format!("{} is not equipped, so the AC leaves it out.", shield.name),
        });
    }
}
