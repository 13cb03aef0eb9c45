//! A character's items and coins, merged so that none is made or lost.
//!
//! Stacks split and join, so amounts are added up over each pool of stacks that may hold the same
//! things: all coins, the parts of one lot, and whatever would stack.

use super::fields::{Field, Way};
use super::{Difference, Merger, Side};
use crate::campaign::inventory::ItemId;
use crate::exchange::kit::*;
use crate::exchange::share::secrets;
use crate::game::Money;
use crate::rules::gear::money;
use crate::rules::magic::attunement::clings;
use crate::text::words;
use std::collections::BTreeMap;

/// One stack as it was handed out, as the player has it, and as the DM does.
type Versions<'a> = [Option<&'a Item>; 3];

/// Coins are counted in copper, and all else in a kit's uses.
fn unit(item: &Item) -> i64 {
    if item.kind == ItemKind::Coins { item.value.0 } else { limits::KIT_USES.into() }
}

fn amount(item: Option<&Item>) -> i64 {
    item.map_or(0, |it| i64::from(it.quantity) * unit(it) - i64::from(it.uses_spent))
}

fn amount_in_words(like: &Item, amount: i64) -> String {
    match (amount / unit(like), amount % unit(like)) {
        _ if like.kind == ItemKind::Coins => Money(amount).to_string(),
        (0, 0) => "none".into(),
        (count, 0) => words::whole(count),
        _ => words::count(amount, "use"),
    }
}

fn pools<'a>(inventories: [&'a Inventory; 3]) -> Vec<Vec<Versions<'a>>> {
    let mut pool_of: BTreeMap<String, usize> = BTreeMap::new();
    let mut pools: Vec<Vec<ItemId>> = Vec::new();
    let ids: std::collections::BTreeSet<_> =
        inventories.iter().flat_map(|it| &it.items).map(|it| it.id).collect();
    for id in ids {
        let (index, mut pool) = (pools.len(), vec![id]);
        for item in inventories.iter().filter_map(|inventory| inventory.item(id)) {
            let likeness = match item.kind {
                ItemKind::Coins => Some(String::new()),
                _ => (!item.is_container() && !item.is_individual())
                    .then(|| format!("{:?}", item.name)),
            };
            for key in likeness.into_iter().chain([item.lot().to_string()]) {
                if let Some(other) = pool_of.insert(key, index).filter(|&other| other != index) {
                    pool.append(&mut pools[other]);
                    pool_of.values_mut().filter(|it| **it == other).for_each(|it| *it = index);
                }
            }
        }
        pools.push(pool);
    }
    pools.retain(|pool| !pool.is_empty());
    pools
        .iter()
        .map(|pool| pool.iter().map(|&id| inventories.map(|it| it.item(id))).collect())
        .collect()
}

fn place_in_words(inventory: &Inventory, item: &Item) -> String {
    match inventory.around(item).next() {
        Some(holder) => format!("in {}", holder.name),
        None if item.stashed => "in the stash".into(),
        None if item.dropped => "dropped".into(),
        None => if item.worn { "worn" } else { "carried" }.into(),
    }
}

/// All but how much there is of it, with where it is as one field.
fn description(item: &Item) -> Value {
    let mut json = tree::of(&Item { quantity: 1, uses_spent: 0, ..secrets::item_without(item) });
    (json["magic"], json["weapon"]) =
        (tree::of(&secrets::item_without(item).magic), tree::of(&item.weapon));
    for key in ["inside", "worn", "dropped", "dropped_from", "stashed"] {
        if let Some(value) = json.as_object_mut().and_then(|fields| fields.remove(key)) {
            json["place"][key] = value;
        }
    }
    json
}

fn described(mut json: Value) -> Option<Item> {
    let fields = json.as_object_mut()?;
    if let Some(Value::Object(place)) = fields.remove("place") {
        fields.extend(place);
    }
    tree::read(&json).ok()
}

impl Merger<'_> {
    pub(super) fn gear(
        &mut self,
        base: Option<&Inventory>,
        mine: &Inventory,
        theirs: &Inventory,
    ) -> Inventory {
        let inventories = [base.unwrap_or(mine), theirs, mine];
        let mut merged = Inventory { items: Vec::new(), ..*mine };
        let mut change = Vec::new();
        for mut pool in pools(inventories) {
            // What both sides put there, each by itself, was put there once.
            pool.iter_mut()
                .filter(|[_, theirs, _]| theirs.is_some())
                .for_each(|[base, _, mine]| *base = base.or(*mine));
            let amounts = self.amounts(&pool, inventories, base.is_some());
            for (stack, amount) in pool.into_iter().zip(amounts) {
                let item = self.stack(stack, inventories, base.is_some());
                let Some(mut item) = item.filter(|_| amount > 0) else { continue };
                let (count, part) = (amount / unit(&item), amount % unit(&item));
                item.quantity = count.min(limits::QUANTITY.into()) as i32;
                if item.kind == ItemKind::Coins {
                    change.push((Money(part), item.inside));
                } else if part > 0 {
                    (item.quantity, item.uses_spent) =
                        (item.quantity + 1, limits::KIT_USES - part as i32);
                }
                let original =
                    mine.item(item.id).or(mine.items.iter().find(|it| it.lot() == item.lot()));
                original
                    .into_iter()
                    .for_each(|original| secrets::restore_item(&mut item, original));
                merged.items.extend((item.quantity > 0).then_some(item));
            }
        }
        merged.items.sort_by_key(|item| item.id);
        change.into_iter().for_each(|(coins, inside)| money::receive(&mut merged, coins, inside));
        let worn = theirs
            .worn_armor()
            .map(|it| it.id)
            .filter(|&id| merged.item(id).is_some_and(|it| it.worn));
        for index in 0..merged.items.len() {
            let holders: Vec<&Item> = merged.around(&merged.items[index]).collect();
            let is_held = holders.first().is_some_and(|it| it.is_container())
                && holders.len() <= limits::NESTING;
            let item = &mut merged.items[index];
            item.inside = item.inside.filter(|_| is_held);
            item.worn &= worn.is_none_or(|id| id == item.id);
        }
        merged
    }

    /// How much each stack of the pool is left with.
    fn amounts(
        &mut self,
        pool: &[Versions],
        inventories: [&Inventory; 3],
        has_base: bool,
    ) -> Vec<i64> {
        let [base, theirs, mine] =
            [0, 1, 2].map(|side| Vec::from_iter(pool.iter().map(|it| amount(it[side]))));
        let Some(like) = pool.iter().flatten().flatten().last().filter(|_| theirs != base) else {
            return mine;
        };
        let mut both: Vec<i64> =
            (0..pool.len()).map(|it| theirs[it] + mine[it] - base[it]).collect();
        let mut owed: i64 = both.iter().map(|amount| (-amount).max(0)).sum();
        // What one side spent of a stack, the other may have moved to a new one.
        for is_new in [true, false] {
            for (amount, _) in both.iter_mut().zip(pool).filter(|(_, it)| it[0].is_none() == is_new)
            {
                let paid = owed.min(*amount).max(0);
                (*amount, owed) = ((*amount - paid).max(0), owed - paid);
            }
        }
        let total = |amounts: &[i64]| amount_in_words(like, amounts.iter().sum());
        let mut outcomes = vec![total(&theirs), total(&mine)];
        for side in
            (0..2).filter(|_| total(&theirs) == total(&mine) || total(&theirs) == total(&base))
        {
            let part = |it: &Item| {
                format!(
                    "{} {}",
                    amount_in_words(it, amount(Some(it))),
                    place_in_words(inventories[side + 1], it)
                )
            };
            let parts: Vec<String> = pool.iter().filter_map(|it| it[side + 1]).map(part).collect();
            outcomes[side] = if parts.is_empty() { "none".into() } else { words::list(&parts) };
        }
        let is_conflict = !has_base || mine != base;
        outcomes.extend((has_base && is_conflict).then(|| total(&both)));
        let label: String = if like.kind == ItemKind::Coins { "Coins" } else { &like.name }.into();
        let side = self.decide(Difference {
            label: label.clone(),
            was: has_base.then(|| total(&base)),
            outcomes,
            is_conflict,
            clings: pool.iter().any(|it| it[2].is_some_and(clings)),
            ..Difference::default()
        });
        if side == Side::Both && owed > 0 {
            self.shortfalls.push(format!(
                "{label}: {} went on both sides at once.",
                amount_in_words(like, owed)
            ));
        }
        [theirs, mine, both].into_iter().nth(side as usize).unwrap_or_default()
    }

    fn stack(
        &mut self,
        stack: Versions,
        inventories: [&Inventory; 3],
        has_base: bool,
    ) -> Option<Item> {
        let [Some(base), Some(theirs), Some(mine)] = stack.map(|it| it.map(description)) else {
            return described(description(stack[2].or(stack[1])?));
        };
        if theirs == base || theirs == mine {
            return described(mine);
        }
        let (owner, label) = Default::default();
        let fields = Field {
            key: "",
            owner,
            label,
            way: Way::Pick,
            least: 0,
            base: Some(&base),
            mine: &mine,
            theirs: &theirs,
        };
        let both = Merger::new(self.world, &[]).field(fields);
        let is_conflict = !has_base || mine != base;
        let offers_both = has_base && is_conflict && both != mine;
        let versions: Vec<Item> = [theirs, mine]
            .into_iter()
            .chain(offers_both.then_some(both))
            .filter_map(described)
            .collect();
        let in_words = |it: &Item| {
            let knows =
                |inventory: &&Inventory| it.inside.is_some_and(|id| inventory.item(id).is_some());
            let place =
                place_in_words(inventories.into_iter().rfind(knows).unwrap_or(inventories[2]), it);
            format!("“{}”, {place}{}", it.name, if it.magic.attuned { ", attuned" } else { "" })
        };
        let mut outcomes: Vec<String> = versions.iter().map(in_words).collect();
        if outcomes.first() == outcomes.get(1) {
            *outcomes.first_mut()? += ", with other figures";
        }
        let (label, clings) = (stack[2]?.name.clone(), clings(stack[2]?));
        let side = self.decide(Difference {
            label,
            outcomes,
            is_conflict,
            clings,
            ..Difference::default()
        });
        versions.into_iter().nth(side as usize)
    }
}

/// Format 1 gave out the same ids on both devices, and gave them out again.
pub fn tell_apart(base: &mut Inventory, mine: &mut Inventory, theirs: &Inventory) {
    fn shift(inventory: &mut Inventory, ids: &[ItemId], by: ItemId) {
        for Item { id, inside, .. } in &mut inventory.items {
            inside
                .iter_mut()
                .chain([id])
                .filter(|id| ids.contains(id))
                .for_each(|id| *id = id.saturating_add(by));
        }
        inventory.items.sort_by_key(|item| item.id);
    }
    let is_same = |one: &Item, other: &Item| {
        one.name == other.name
            || (one.kind, one.weight, one.value, one.magic.slot)
                == (other.kind, other.weight, other.value, other.magic.slot)
    };
    let is_apart =
        |it: &&Item| base.item(it.id).map_or(theirs.item(it.id).is_some(), |old| !is_same(old, it));
    let apart: Vec<ItemId> = mine.items.iter().filter(is_apart).map(|it| it.id).collect();
    shift(mine, &apart, 50_000);
    let reused =
        base.items.iter().filter(|old| theirs.item(old.id).is_some_and(|it| !is_same(old, it)));
    let reused: Vec<ItemId> = reused.map(|it| it.id).collect();
    [base, mine].into_iter().for_each(|inventory| shift(inventory, &reused, 100_000));
}
