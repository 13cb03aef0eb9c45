//! A character's items and coins, merged so that none is made or lost.

use super::fields::Field;
use super::pools::{Pool, is_single, kept, place_in_words, pools};
use super::rows::{Kind, Row, Side, Sum};
use super::stash::{Deliveries, portion};
use super::{Merger, Versions, wording};
use crate::campaign::handout::Amounts;
use crate::campaign::inventory::{Inventory, Item};
use crate::exchange::share::secrets;
use crate::game::{ItemId, limits};
use crate::rules::gear::money;
use crate::rules::magic::attunement::clings;
use crate::rules::party::away::{amount, gear_key};
use crate::text::ordering::OrderBy;
use crate::text::tree;
use serde_json::Value;
use std::collections::BTreeSet;

/// What a pool comes to.
struct Count {
    /// In each stack.
    kept: Vec<i64>,
    /// What goes into the stash beyond what the DM put there, or comes back out of it.
    to_stash: i64,
}

fn with_place(item: &Item, of: &Item) -> Item {
    let Item { inside, worn, dropped, dropped_from, .. } = *of;
    Item { inside, worn, dropped, dropped_from, stashed: false, ..item.clone() }
}

/// All but where it is, and how much there is of it.
fn description(item: &Item) -> Value {
    let mut json =
        tree::of(&Item { quantity: 1, uses_spent: 0, ..with_place(item, &Item::default()) });
    (json["magic"], json["weapon"]) = (tree::of(&item.magic), tree::of(&item.weapon));
    json["tallies"] = tree::of(&item.tallies);
    json
}

/// What an item that both sides added was like before either used it.
fn unused(item: &Item) -> Item {
    let mut item = with_place(item, &Item::default());
    (item.magic.attuned, item.magic.charges_spent, item.magic.overcharge) = (false, 0, 0);
    (item.weapon.hp_lost, item.weapon.peace_bonded) = (0, false);
    item
}

fn with_secrets(mut item: Item, original: &Inventory) -> Item {
    let known = original.item(item.id).or(original.items.iter().find(|it| it.lot() == item.lot()));
    known.into_iter().for_each(|known| secrets::restore_item(&mut item, known));
    item
}

/// Takes a pool's share of what the DM moved to the stash, which is noted only by name.
fn stashed_by_dm(pool: &Pool, noted: &mut Amounts, stash: &Inventory) -> i64 {
    let total = |amounts: Vec<i64>| amounts.iter().sum::<i64>();
    let is_there = || stash.items.iter().any(|it| pool.items().any(|own| own.lot() == it.lot()));
    let mut room = match total(pool.amounts(pool.base)) {
        _ if !is_single(pool.like) => i64::MAX,
        0 => total(pool.newly_stashed()).max(0),
        had if is_there() => (had - total(pool.amounts(pool.mine))).max(0),
        _ => 0,
    };
    let mut share = 0;
    for key in BTreeSet::from_iter(pool.items().map(gear_key)) {
        let Some(left) = noted.get_mut(&key) else { continue };
        let taken = room.min(*left).clamp(0, 1 << 40);
        (*left, room, share) = (*left - taken, room - taken, share + taken);
    }
    share
}

impl Merger<'_> {
    /// Returns their gear, and the stash.
    pub(super) fn gear(
        &mut self,
        all: Versions<&Inventory>,
        original: &Inventory,
        stashed: &Amounts,
    ) -> (Inventory, Inventory) {
        let mut merged = Inventory { items: Vec::new(), ..*original };
        let (mut deliveries, mut noted) = (Deliveries::to(&self.world.stash), stashed.clone());
        let (mut change, mut extras, mut pools) = (Vec::new(), Vec::new(), pools(all));
        // What was handed out has first claim on what the DM stashed.
        pools.order_by(|pool| pool.ids.iter().all(|&id| pool.base.item(id).is_none()));
        for pool in pools {
            let stashed = stashed_by_dm(&pool, &mut noted, &self.world.stash);
            let is_cursed = pool.ids.iter().any(|&id| original.item(id).is_some_and(clings));
            let count = self.count(&pool, all.base.is_some(), stashed, is_cursed);
            for (&id, &left) in pool.ids.iter().zip(&count.kept).filter(|it| *it.1 > 0) {
                let Some(item) = self.stack(all, id, original) else { continue };
                // Counted twice, a bag or a suit is two things and not a stack of two.
                let [mine, theirs] = [all.mine, all.theirs].map(|it| kept(it, id));
                let most = [mine, theirs].into_iter().flatten().map(amount).max().unwrap_or(left);
                let extra = if is_single(&item) || item.worn { (left - most).max(0) } else { 0 };
                let another =
                    Item { id: ItemId::NONE, split_from: None, ..unused(theirs.unwrap_or(&item)) };
                extras.extend(portion(another, extra).0);
                let inside = item.inside;
                let (item, coins) = portion(item, left - extra);
                merged.items.extend(item);
                change.push((coins, inside));
            }
            deliver(&pool, count.to_stash, original, &mut deliveries);
        }
        merged.items.order_by(|item| item.id);
        extras.into_iter().for_each(|item| _ = merged.add(item));
        change.into_iter().for_each(|(coins, inside)| money::receive(&mut merged, coins, inside));
        for index in 0..merged.items.len() {
            let holders: Vec<&Item> = merged.around(&merged.items[index]).collect();
            let is_held = holders.first().is_some_and(|it| it.is_container())
                && holders.len() <= limits::NESTING;
            let item = &mut merged.items[index];
            item.inside = item.inside.filter(|_| is_held);
        }
        self.wear_one_suit(all.theirs, &mut merged);
        (merged, deliveries.finish())
    }

    fn count(&mut self, pool: &Pool, has_base: bool, dm_stashed: i64, clings: bool) -> Count {
        let [base, mine, theirs] = [pool.base, pool.mine, pool.theirs].map(|it| pool.amounts(it));
        let totals = Versions { base: has_base.then_some(&base), mine: &mine, theirs: &theirs };
        let keys = Vec::from_iter(BTreeSet::from_iter(pool.items().map(gear_key)));
        let paths =
            Vec::from_iter(keys.iter().map(String::as_str).filter(|_| !is_single(pool.like)));
        let mut totals = totals.map(|amounts| amounts.iter().sum::<i64>());
        let mut stashed: i64 = pool.newly_stashed().iter().sum();
        // A player cannot take back what has since left the stash.
        let there = self.world.stash.items.iter().filter(|it| keys.contains(&gear_key(it)));
        let gone = -stashed - there.map(amount).sum::<i64>();
        if gone > 0 {
            (stashed, totals.theirs) = (stashed + gone, (totals.theirs - gone).max(0));
            let (label, gone) = (pool.label(), pool.in_words(gone));
            self.shortfalls.push(format!("{label}: {gone} had already left the stash."));
        }
        let it = self.rests.compare(&paths, totals);
        let path = format!("pools/{}", pool.ids[0]);
        let is_same = (it.theirs, stashed) == (it.mine, dm_stashed);
        let kind = match it.by_dm || dm_stashed != 0 {
            _ if !it.by_player && stashed == 0 || is_same && !has_base => {
                let kept = self.arrange(pool, &path, has_base, clings);
                return Count { kept, to_stash: 0 };
            }
            _ if is_same => Kind::Same,
            true => Kind::Differs,
            false => Kind::Player,
        };

        // What is not there cannot be spent, or go into the stash.
        let sum = it.sum.unwrap_or(it.mine);
        let (left, owed) = (sum.max(0), (-sum).max(0));
        let arriving = if has_base { stashed - owed.min(stashed.max(0)) } else { 0 };
        let overspent = (owed - stashed.max(0)).max(0);
        let in_words = |kept: i64, stashed: i64| match stashed {
            0 => pool.in_words(kept),
            1.. if kept == 0 => format!("{} to the stash", pool.in_words(stashed)),
            1.. => format!("{} kept, {} to the stash", pool.in_words(kept), pool.in_words(stashed)),
            _ => format!(
                "{}, with {} back from the stash",
                pool.in_words(kept),
                pool.in_words(-stashed)
            ),
        };
        let sum = match (left, arriving) {
            _ if overspent > 0 && kind == Kind::Differs => {
                Sum::Own(in_words(left, dm_stashed + arriving))
            }
            both if both == (it.mine, 0) => Sum::Like(Side::Mine),
            both if both == (it.theirs, stashed - dm_stashed) => Sum::Like(Side::Theirs),
            _ => Sum::Own(in_words(left, dm_stashed + arriving)),
        };
        let options = [in_words(it.theirs, stashed), in_words(it.mine, dm_stashed)];
        let row = Row::new(&path, kind, pool.label(), options);
        let was = it.was.map(|was| pool.in_words(was));
        let (kept, to_stash) = match self.decide(Row { was, sum, clings, ..row }) {
            Side::Mine if kind == Kind::Same => (pool.spread(it.mine), 0),
            Side::Mine => (mine, 0),
            Side::Theirs if kind == Kind::Player || gone > 0 => (pool.spread(it.theirs), stashed),
            Side::Theirs => (theirs, stashed - dm_stashed),
            Side::Both => {
                let twice = format!(
                    "{}: {} went on both sides at once.",
                    pool.label(),
                    pool.in_words(overspent)
                );
                self.shortfalls.extend((overspent > 0).then_some(twice));
                (pool.spread(left), arriving)
            }
        };
        Count { kept, to_stash }
    }

    /// For a pool whose total is the DM's, in which the player may have moved things about.
    fn arrange(&mut self, pool: &Pool, path: &str, has_base: bool, clings: bool) -> Vec<i64> {
        let mine = pool.amounts(pool.mine);
        let moved = pool.spread(mine.iter().sum());
        let mut options = [pool.places(&moved, pool.theirs), pool.places(&mine, pool.mine)];
        if options[0] == options[1] {
            options = [&moved, &mine].map(|amounts| pool.coins(amounts));
        }
        if moved == mine || options[0] == options[1] {
            return moved;
        }
        let kind = if has_base { Kind::Player } else { Kind::Differs };
        let row = Row { clings, ..Row::new(path, kind, pool.label(), options) };
        if self.decide(row) == Side::Theirs { moved } else { mine }
    }

    /// What one stack is, and where.
    fn stack(
        &mut self,
        all: Versions<&Inventory>,
        id: ItemId,
        original: &Inventory,
    ) -> Option<Item> {
        let stacks = all.map(|inventory| kept(inventory, id));
        let (Some(mine), Some(theirs)) = (stacks.mine, stacks.theirs) else {
            let theirs = || stacks.theirs.map(|it| with_secrets(it.clone(), original));
            return original.item(id).cloned().or_else(theirs);
        };
        let base = stacks.base.map(|base| base.cloned().unwrap_or_else(|| unused(mine)));
        let stacks = Versions { base: base.as_ref(), mine, theirs };
        // Charges that a rest gave back and that were spent again look unchanged.
        let is_plain = theirs.magic == Default::default() && theirs.tallies.is_empty();
        if stacks.base == Some(theirs) && is_plain {
            return original.item(id).cloned();
        }
        let (path, descriptions) = (format!("items/{id}"), stacks.map(description));
        let clings = original.item(id).is_some_and(clings);
        let charges = self.world.magic_item(mine).map_or(limits::MODIFIER, |it| it.activity.uses);
        let root = Field::root(path.clone(), mine.name.clone(), descriptions.as_ref());
        let item = self.field(Field { clings, bounds: (0, charges.into()), ..root });

        let places = stacks.map(|it| (it.inside, it.worn, it.dropped));
        let mut place = mine;
        if places.theirs != places.mine && places.base != Some(places.theirs) {
            let kind = if places.base == Some(places.mine) { Kind::Player } else { Kind::Differs };
            let options = [(all.theirs, theirs), (all.mine, mine)]
                .map(|(inventory, it)| place_in_words(inventory.around(it).next(), it));
            let options = if options[0] == options[1] { wording::versions() } else { options };
            let row = Row::new(&path, kind, mine.name.clone(), options);
            if self.decide(Row { clings: clings && theirs.dropped, ..row }) == Side::Theirs {
                place = theirs;
            }
        }
        let item = Item { split_from: mine.split_from, ..tree::read(&item).ok()? };
        Some(with_secrets(with_place(&item, place), original))
    }

    /// Each side may have put on another.
    fn wear_one_suit(&mut self, theirs: &Inventory, merged: &mut Inventory) {
        let mut worn = Vec::from_iter(merged.items.iter_mut().filter(|item| item.worn));
        worn.order_by(|item| theirs.item(item.id).is_none_or(|it| !it.worn));
        if let [theirs, mine, ..] = &worn[..] {
            let options = [theirs.name.clone(), mine.name.clone()];
            let side = self.decide(Row::new("worn", Kind::Differs, "Armor worn".into(), options));
            worn.remove((side != Side::Theirs).into());
            worn.into_iter().for_each(|item| item.worn = false);
        }
    }
}

fn deliver(pool: &Pool, mut left: i64, original: &Inventory, deliveries: &mut Deliveries) {
    if left < 0 {
        return deliveries.withdraw(pool.like, &Vec::from_iter(pool.items().map(Item::lot)), -left);
    }
    for (&id, stashed) in pool.ids.iter().zip(pool.newly_stashed()) {
        if let Some(item) = pool.theirs.item(id).filter(|_| stashed.min(left) > 0) {
            let depth = pool.theirs.around(item).count();
            deliveries.bring(with_secrets(item.clone(), original), stashed.min(left), depth);
            left -= stashed.min(left);
        }
    }
}
