//! Stacks split and join, so gear is counted over each pool of stacks that may hold the same
//! things: all coins, the parts of one lot, and whatever would stack.

use super::Versions;
use super::stash::is_stashed;
use crate::campaign::inventory::{Coin, Inventory, Item, ItemKind};
use crate::game::{ItemId, Money};
use crate::rules::party::away::{amount, gear_key, in_common, unit};
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;
use crate::text::words;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Pool<'a> {
    pub ids: Vec<ItemId>,
    /// Without a hand-out, the base is the DM's.
    pub base: &'a Inventory,
    pub mine: &'a Inventory,
    pub theirs: &'a Inventory,
    /// What it is named after.
    pub like: &'a Item,
}

/// It does not stack with others of its name.
pub(super) fn is_single(item: &Item) -> bool {
    item.is_container() || item.is_individual()
}

pub(super) fn pools(all: Versions<&Inventory>) -> Vec<Pool<'_>> {
    let (base, mine, theirs) = (all.base.unwrap_or(all.mine), all.mine, all.theirs);
    let inventories = [mine, theirs, base];
    let mut pool_of: BTreeMap<String, usize> = BTreeMap::new();
    let mut pools: Vec<Vec<ItemId>> = Vec::new();
    for id in BTreeSet::from_iter(inventories.iter().flat_map(|it| &it.items).map(|it| it.id)) {
        let (index, mut pool) = (pools.len(), vec![id]);
        for item in inventories.iter().filter_map(|inventory| inventory.item(id)) {
            let likeness = (!is_single(item)).then(|| gear_key(item));
            for key in likeness.into_iter().chain([item.lot().to_string()]) {
                if let Some(other) = pool_of.insert(key, index).filter(|&other| other != index) {
                    pool.append(&mut pools[other]);
                    pool_of.values_mut().filter(|it| **it == other).for_each(|it| *it = index);
                }
            }
        }
        pools.push(pool);
    }
    let pool = |mut ids: Vec<ItemId>| {
        ids.sort_unstable();
        let like = inventories.iter().find_map(|it| ids.iter().find_map(|&id| it.item(id)))?;
        Some(Pool { ids, base, mine, theirs, like })
    };
    pools.into_iter().filter_map(pool).collect()
}

/// The stack with this id, unless it is marked for the stash.
pub(super) fn kept(inventory: &Inventory, id: ItemId) -> Option<&Item> {
    inventory.item(id).filter(|item| !is_stashed(inventory, item))
}

pub(super) fn place_in_words(holder: Option<&Item>, item: &Item) -> String {
    match holder {
        Some(holder) => format!("in {}", holder.name),
        None if item.dropped => "dropped".into(),
        None => if item.worn { "worn" } else { "carried" }.into(),
    }
}

impl<'a> Pool<'a> {
    /// Every version of every stack.
    pub fn items(&self) -> impl Iterator<Item = &'a Item> {
        let inventories = [self.mine, self.theirs, self.base];
        inventories.into_iter().flat_map(|it| self.ids.iter().filter_map(|&id| it.item(id)))
    }

    /// How much one version has in each stack.
    pub fn amounts(&self, inventory: &Inventory) -> Vec<i64> {
        self.ids.iter().map(|&id| kept(inventory, id).map_or(0, amount)).collect()
    }

    /// How much more of each stack the player has marked for the stash.
    pub fn newly_stashed(&self) -> Vec<i64> {
        let stashed = |inventory: &Inventory, id| {
            inventory.item(id).filter(|it| is_stashed(inventory, it)).map_or(0, amount)
        };
        self.ids.iter().map(|&id| stashed(self.theirs, id) - stashed(self.base, id)).collect()
    }

    /// Spreads a total over the stacks as both sides' moves have left them.
    pub fn spread(&self, total: i64) -> Vec<i64> {
        let [base, mine, theirs] = [self.base, self.mine, self.theirs].map(|it| self.amounts(it));
        let stacks = 0..self.ids.len();
        let alike = Vec::from_iter(
            stacks.clone().map(|it| in_common(mine[it] - base[it], theirs[it] - base[it])),
        );
        let mut amounts = Vec::from_iter(
            stacks.clone().map(|it| (mine[it] + theirs[it] - base[it] - alike[it]).max(0)),
        );
        let mut gap = total - amounts.iter().sum::<i64>();
        let mut shift = |stack: usize, most: Option<i64>| {
            let by = most.map_or(gap, |most| in_common(gap, most)).max(-amounts[stack]);
            (amounts[stack], gap) = (amounts[stack] + by, gap - by);
        };
        // First where both made a like change, which the total may count twice.
        stacks.clone().for_each(|stack| shift(stack, Some(alike[stack])));
        // What one side spent of a stack, the other may have moved to a new one.
        let mut order = Vec::from_iter(stacks.filter(|&it| mine[it] + theirs[it] > 0));
        order.order_by(|&it| (base[it] > 0, mine[it] == 0));
        order.into_iter().for_each(|stack| shift(stack, None));
        amounts
    }

    pub fn label(&self) -> String {
        if self.like.kind == ItemKind::Coins { "Coins" } else { &self.like.name }.into()
    }

    pub fn in_words(&self, amount: i64) -> String {
        match amount {
            _ if self.like.kind == ItemKind::Coins => Money(amount).to_string(),
            0 => "none".into(),
            _ if self.items().any(|it| it.uses_spent > 0) => words::count(amount, "use"),
            _ => words::whole(amount / unit(self.like)),
        }
    }

    /// "1 pp and 5 sp", or nothing if it is not of coins.
    pub fn coins(&self, amounts: &[i64]) -> String {
        let part = |coin: &Coin| {
            let is_it = |id| {
                self.items()
                    .any(|it| it.id == id && it.kind == ItemKind::Coins && it.value == coin.value())
            };
            let stacks = self.ids.iter().zip(amounts).filter(|(id, _)| is_it(**id));
            let count = stacks.map(|(_, amount)| amount / coin.value().0).sum::<i64>();
            (count > 0).then(|| format!("{} {}", words::whole(count), coin.key()))
        };
        words::list(&Vec::from_iter(Coin::ALL.iter().filter_map(part)))
    }

    /// "7 in Backpack and 3 carried".
    pub fn places(&self, amounts: &[i64], first: &'a Inventory) -> String {
        let find = |id| [first, self.theirs, self.mine].into_iter().find_map(|it| kept(it, id));
        let mut places: Vec<(String, i64)> = Vec::new();
        for (&id, &amount) in self.ids.iter().zip(amounts).filter(|it| *it.1 > 0) {
            let Some(item) = find(id) else { continue };
            let mut place = place_in_words(item.inside.and_then(find), item);
            if item.kind != ItemKind::Coins && item.name != self.like.name {
                place += &format!(" as “{}”", item.name);
            }
            match places.iter_mut().find(|it| it.0 == place) {
                Some((_, total)) => *total += amount,
                None => places.push((place, amount)),
            }
        }
        places.sort();
        let part = |(place, amount): &(String, i64)| format!("{} {place}", self.in_words(*amount));
        if places.is_empty() {
            "none".into()
        } else {
            words::list(&Vec::from_iter(places.iter().map(part)))
        }
    }
}
