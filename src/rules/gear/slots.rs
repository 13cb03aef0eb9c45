//! Counting a load in slots.

use super::encumbrance::is_in_slots;
use super::money::{AMMUNITION_WEIGHS, COINS_WEIGH};
use super::weighing;
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::game::Weight;
use crate::rulebook::{Rulebook, Setting, number};

pub static PER_STRENGTH: Setting =
    number("slots.per-strength", "Slots for each point of Strength", 1)
        .between(1, 5)
        .when(is_in_slots);
pub static POUNDS: Setting =
    number("slots.pounds", "An item takes a slot for each", 5).pounds(1, 50).when(is_in_slots);
pub static COINS: Setting =
    number("slots.coins", "Coins to a slot", 100).between(1, 5000).when(is_in_slots);
pub static SMALL: Setting =
    number("slots.small", "Small things weigh under", 1).pounds(0, 10).when(is_in_slots);

/// For one thing, or for weight that nobody has itemized.
pub fn of_weight(book: &Rulebook, weight: Weight) -> i64 {
    let each = Weight::pounds(book.number(&POUNDS)).0;
    (weight.0 + each - 1) / each
}

fn of_coins(book: &Rulebook, coins: i64) -> i64 {
    let each = i64::from(book.number(&COINS));
    if book.is_on(&COINS_WEIGH) { (coins + each - 1) / each } else { 0 }
}

/// Without what is inside it.
pub fn of_stack(book: &Rulebook, item: &Item) -> i64 {
    match item.kind {
        ItemKind::Mount => 0,
        ItemKind::Ammunition if !book.is_on(&AMMUNITION_WEIGHS) => 0,
        ItemKind::Coins => of_coins(book, item.quantity.into()),
        _ if item.weight < Weight::pounds(book.number(&SMALL)) => 1,
        _ => of_weight(book, item.weight) * i64::from(item.quantity),
    }
}

/// Coins of every metal share their slots.
pub fn filled(book: &Rulebook, inventory: &Inventory) -> i64 {
    let (coins, gear): (Vec<&Item>, Vec<&Item>) =
        weighing::resting_on(inventory, None).partition(|it| it.kind == ItemKind::Coins);
    of_coins(book, coins.iter().map(|it| i64::from(it.quantity)).sum())
        + gear.iter().map(|it| of_stack(book, it)).sum::<i64>()
        + of_weight(book, inventory.unlisted)
}
