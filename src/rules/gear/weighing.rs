//! What things weigh, with containers, mounts and dropped packs taken into account.

use super::money::{AMMUNITION_WEIGHS, COINS_PER_POUND, COINS_WEIGH};
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::game::{ItemId, Weight};
use crate::rulebook::Rulebook;
use crate::text::memo::ByCopy;
use std::rc::Rc;

/// A stack's own weight, without what is inside it.
pub fn stack(book: &Rulebook, item: &Item) -> Weight {
    match item.kind {
        ItemKind::Mount => Weight::ZERO,
        ItemKind::Ammunition if !book.is_on(&AMMUNITION_WEIGHS) => Weight::ZERO,
        ItemKind::Coins if book.is_on(&COINS_WEIGH) => {
            Weight::pounds(item.quantity) / book.number(&COINS_PER_POUND)
        }
        _ => item.weight * item.quantity,
    }
}

/// Whether the weight inside `holder` presses on whatever holds it in turn.
fn passes_weight_on(holder: &Item) -> bool {
    !holder.weightless_contents && !holder.dropped && holder.kind != ItemKind::Mount
}

/// What rests on a container or mount, or with `None` on the character.
pub fn resting_on(inventory: &Inventory, bearer: Option<ItemId>) -> impl Iterator<Item = &Item> {
    let rests_on_bearer = move |item: &&Item| {
        let stop = inventory
            .around(item)
            .find(|holder| Some(holder.id) == bearer || !passes_weight_on(holder));
        !item.dropped && stop.map(|holder| holder.id) == bearer
    };
    inventory.items.iter().filter(rests_on_bearer)
}

pub fn borne_by(book: &Rulebook, inventory: &Inventory, bearer: Option<ItemId>) -> Weight {
    resting_on(inventory, bearer).map(|item| stack(book, item)).sum()
}

/// What a stack weighs to whoever picks it up.
pub fn lifted(book: &Rulebook, inventory: &Inventory, item: &Item) -> Weight {
    let full = item.is_container() && !item.weightless_contents && item.kind != ItemKind::Mount;
    stack(book, item) + if full { borne_by(book, inventory, Some(item.id)) } else { Weight::ZERO }
}

/// Every number on a sheet asks for this, so it is weighed once for each inventory.
pub fn load(book: &Rulebook, inventory: &Rc<Inventory>) -> Weight {
    thread_local!(static WEIGHED: ByCopy<Inventory, ([i32; 3], Weight)> = ByCopy::default());
    let scales = [&AMMUNITION_WEIGHS, &COINS_WEIGH, &COINS_PER_POUND].map(|it| book.number(it));
    let weigh = || (scales, borne_by(book, inventory, None) + inventory.unlisted);
    WEIGHED.with(|all| {
        all.known(inventory)
            .filter(|it| it.0 == scales)
            .unwrap_or_else(|| all.keep(inventory, weigh()))
            .1
    })
}
