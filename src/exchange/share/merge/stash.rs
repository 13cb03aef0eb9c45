//! The party's stash is on the DM's device. A player's copy only marks what is to go into it.

use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::game::{ItemId, Money, limits};
use crate::rules::gear::money;
use crate::rules::party::away::{amount, gear_key, unit};
use crate::text::ordering::OrderBy;

pub(super) fn is_stashed(inventory: &Inventory, item: &Item) -> bool {
    item.stashed || inventory.around(item).any(|holder| holder.stashed)
}

/// So much of a stack, if that is any, and for coins the change that is left over.
pub(super) fn portion(mut item: Item, amount: i64) -> (Option<Item>, Money) {
    let (count, part) = (amount / unit(&item), amount % unit(&item));
    let is_opened = item.kind != ItemKind::Coins && part > 0;
    item.quantity = (count + i64::from(is_opened)).min(limits::QUANTITY.into()) as i32;
    item.uses_spent = if is_opened { limits::KIT_USES - part as i32 } else { 0 };
    let change = Money(if item.kind == ItemKind::Coins { part } else { 0 });
    ((item.quantity > 0).then_some(item), change)
}

/// The stash as a merge changes it.
pub(super) struct Deliveries {
    stash: Inventory,
    /// Each with how many containers are around it.
    arriving: Vec<(usize, Item)>,
}

impl Deliveries {
    pub fn to(stash: &Inventory) -> Self {
        Self { stash: stash.clone(), arriving: Vec::new() }
    }

    pub fn bring(&mut self, item: Item, amount: i64, depth: usize) {
        let (item, change) = portion(item, amount);
        self.arriving.extend(item.map(|item| (depth, item)));
        money::receive(&mut self.stash, change, None);
    }

    /// Takes back as much as is still there, from these lots first.
    pub fn withdraw(&mut self, like: &Item, lots: &[ItemId], mut owed: i64) {
        let mut stacks = self.stash.items.clone();
        stacks.retain(|it| gear_key(it) == gear_key(like));
        stacks.order_by(|it| !lots.contains(&it.lot()));
        for stack in stacks {
            let taken = owed.min(amount(&stack));
            if taken == 0 {
                break;
            }
            owed -= taken;
            let (left, change) = portion(stack.clone(), amount(&stack) - taken);
            match left {
                Some(left) => self.stash.replace(left),
                None => {
                    let contents =
                        self.stash.items.iter_mut().filter(|it| it.inside == Some(stack.id));
                    contents.for_each(|it| it.inside = None);
                    self.stash.take(stack.id, stack.quantity);
                }
            }
            money::receive(&mut self.stash, change, None);
        }
    }

    pub fn finish(mut self) -> Inventory {
        self.arriving.order_by(|(depth, _)| *depth);
        self.stash.put(self.arriving.into_iter().map(|(_, item)| item).collect(), None);
        self.stash
    }
}
