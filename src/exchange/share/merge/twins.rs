//! Each device draws its own ids, so a thing that both sides recorded has two. This gives the
//! player's the id of the DM's, after which it merges as one thing.

use super::rows::{Kind, Row, Side, Sum};
use super::{Merger, Versions, wording};
use crate::campaign::Character;
use crate::campaign::handout::{Amounts, Twins};
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::campaign::status::{Status, StatusKind};
use crate::game::language::Given;
use crate::game::{Identified, ItemId, PartId, find};
use crate::text::ordering::OrderBy;

pub(super) fn rename<T: Copy + PartialEq>(pairs: &[(T, T)], id: &mut T) {
    *id = pairs.iter().find(|pair| pair.0 == *id).map_or(*id, |pair| pair.1);
}

fn rename_items(character: &mut Character, pairs: &[(ItemId, ItemId)]) {
    let items = &mut character.inventory_mut().items;
    for Item { id, inside, dropped_from, split_from, .. } in items.iter_mut() {
        let ids = [inside, dropped_from, split_from].into_iter().flatten().chain([id]);
        ids.for_each(|id| rename(pairs, id));
    }
    items.order_by(|item| item.id);
    let weapons = character.profile.attacks.iter_mut().map(|attack| &mut attack.weapon);
    let wares = character.downtime.projects.iter_mut().map(|project| &mut project.item);
    weapons.chain(wares).flatten().for_each(|id| rename(pairs, id));
    for status in &mut character.statuses {
        if let Some(mut id) = status.details.item() {
            rename(pairs, &mut id);
            status.details.set(Given::ItemId, id.number());
        }
    }
    let renamed = |(path, number): (String, i64)| {
        let moved = |(old, new): &(ItemId, ItemId)| {
            Some(format!("items/{new}/{}", path.strip_prefix(&format!("items/{old}/"))?))
        };
        (pairs.iter().find_map(moved).unwrap_or(path), number)
    };
    for rest in &mut character.health.rests.recent {
        for amounts in rest.after.iter_mut().chain([&mut rest.changed]) {
            *amounts = Amounts::from_iter(std::mem::take(amounts).into_iter().map(renamed));
        }
    }
}

fn rename_others(character: &mut Character, pairs: &[(PartId, PartId)]) {
    let renamed = |mut id: PartId| {
        rename(pairs, &mut id);
        id
    };
    for status in &mut character.statuses {
        for id in status.hangs_on.iter_mut().chain([&mut status.id]) {
            *id = renamed(id.as_part()).as_status();
        }
    }
    for injury in &mut character.health.injuries {
        injury.id = renamed(injury.id.as_part()).as_injury();
    }
    for goal in &mut character.story.goals {
        goal.id = renamed(goal.id.as_part()).as_goal();
    }
    for project in &mut character.downtime.projects {
        project.id = renamed(project.id.as_part()).as_project();
    }
}

/// Of what only one side has, each of the player's with the first of the DM's that is like it.
fn alike<'a, T: Identified>(
    lists: Versions<&'a [T]>,
    is_like: impl Fn(&T, &T) -> bool,
) -> Vec<(&'a T, &'a T)> {
    let only = |list: &'a [T], other: &[T]| {
        let is_new = |it: &&T| {
            [lists.base.unwrap_or(&[]), other].iter().all(|list| find(list, it.id()).is_none())
        };
        Vec::from_iter(list.iter().filter(is_new))
    };
    let mut mine = only(lists.mine, lists.theirs);
    let paired = |theirs: &'a T| {
        Some((theirs, mine.remove(mine.iter().position(|mine| is_like(theirs, mine))?)))
    };
    only(lists.theirs, lists.mine).into_iter().filter_map(paired).collect()
}

/// The next of the player's new items that has a twin. Bags come before what is in them.
fn twin_item(all: Versions<&Inventory>, is_exact: bool) -> Option<(ItemId, ItemId)> {
    let handed = all.base.map_or(&[][..], |base| &base.items);
    let only = |inventory: &'_ Inventory, other: &Inventory| {
        let is_new = |it: &&Item| {
            other.item(it.id).is_none() && all.base.is_none_or(|base| base.item(it.id).is_none())
        };
        Vec::from_iter(inventory.items.iter().filter(is_new).cloned())
    };
    let origin =
        |item: &Item| Some(item.lot()).filter(|&lot| handed.iter().any(|it| it.lot() == lot));
    let is_like = |theirs: &Item, mine: &Item| {
        let Item { id, quantity, split_from, dropped_from, uses_spent, .. } = *mine;
        // A stack of something that they had already is told from others by where it lies.
        let stands_alone = mine.is_container()
            || mine.is_individual()
            || !handed.iter().any(|it| {
                it.name == mine.name || it.kind == ItemKind::Coins && it.kind == mine.kind
            });
        (&theirs.name, theirs.kind) == (&mine.name, mine.kind)
            && origin(theirs) == origin(mine)
            && match is_exact {
                true => {
                    *mine
                        == Item {
                            id,
                            quantity,
                            split_from,
                            dropped_from,
                            uses_spent,
                            ..theirs.clone()
                        }
                }
                false => stands_alone && theirs.is_container() == mine.is_container(),
            }
    };
    let (mut theirs, mine) = (only(all.theirs, all.mine), only(all.mine, all.theirs));
    theirs.order_by(|it| (super::stash::is_stashed(all.theirs, it), !it.is_container()));
    theirs.iter().find_map(|it| Some((it.id, mine.iter().find(|mine| is_like(it, mine))?.id)))
}

impl Merger<'_> {
    /// Returns all that are paired, `known` from earlier returns of this copy or found now.
    pub(super) fn pair_up(&mut self, all: &mut Versions<Character>, known: &Twins) -> Twins {
        let mut twins = known.clone();
        for version in all.base.iter_mut().chain([&mut all.theirs]) {
            rename_items(version, &known.items);
            rename_others(version, &known.others);
        }
        loop {
            let inventories = all.as_ref().map(|it| &*it.inventory);
            let pair = twin_item(inventories, true).or_else(|| twin_item(inventories, false));
            let Some(pair) = pair else { break };
            rename_items(&mut all.theirs, &[pair]);
            twins.items.push(pair);
        }
        let others = self.twin_others(all.as_ref());
        rename_others(&mut all.theirs, &others);
        // The DM's copy knows who laid it on, and what it ends with.
        for status in all
            .theirs
            .statuses
            .iter_mut()
            .filter(|it| others.iter().any(|pair| pair.1 == it.id.as_part()))
        {
            find(&all.mine.statuses, status.id).into_iter().for_each(|mine| *status = mine.clone());
        }
        twins.others.extend(others);
        self.choose_between_rivals(all);
        twins
    }

    fn twin_others(&mut self, all: Versions<&Character>) -> Vec<(PartId, PartId)> {
        let mut pairs = Vec::new();
        let is_same = |one: &Status, other: &Status| match one.kind {
            StatusKind::Written(_) => (&one.kind, &one.details) == (&other.kind, &other.details),
            _ => one.kind == other.kind,
        };
        for (theirs, mine) in alike(all.map(|it| &it.statuses[..]), is_same) {
            let (name, stacks) =
                (wording::status(self.world, &mine.kind), !mine.kind.is_like(&mine.kind));
            pairs.extend(
                (!stacks || self.is_one(mine.id.as_part(), name))
                    .then_some((theirs.id.as_part(), mine.id.as_part())),
            );
        }
        let injuries = all.map(|it| &it.health.injuries[..]);
        for (theirs, mine) in alike(injuries, |one, other| one.name == other.name) {
            let name = format!("{} (injury)", mine.name);
            pairs.extend(
                self.is_one(mine.id.as_part(), name)
                    .then_some((theirs.id.as_part(), mine.id.as_part())),
            );
        }
        let goals = alike(all.map(|it| &it.story.goals[..]), |one, other| {
            (&one.text, one.long_term) == (&other.text, other.long_term)
        });
        pairs.extend(goals.iter().map(|(theirs, mine)| (theirs.id.as_part(), mine.id.as_part())));
        let projects = alike(all.map(|it| &it.downtime.projects[..]), |one, other| {
            (one.activity, &one.subject) == (other.activity, &other.subject)
        });
        pairs
            .extend(projects.iter().map(|(theirs, mine)| (theirs.id.as_part(), mine.id.as_part())));
        pairs
    }

    /// For what a character can have two of.
    fn is_one(&mut self, id: PartId, label: String) -> bool {
        let path = format!("twins/{id}");
        let row = Row::new(&path, Kind::Same, label, ["one".into(), "one".into()]);
        self.decide(Row { sum: Sum::Own("two".into()), ..row }) != Side::Both
    }

    /// Two new statuses that cannot both hold, such as concentration on two spells.
    fn choose_between_rivals(&mut self, all: &mut Versions<Character>) {
        let statuses = all.as_ref().map(|it| it.statuses.clone());
        let mut rivals =
            alike(statuses.as_ref().map(|it| &it[..]), |one, other| one.kind.is_like(&other.kind));
        // What hangs on concentration goes with it, and is then no rival.
        rivals.order_by(|(theirs, _)| theirs.hangs_on.is_some());
        for (theirs, mine) in rivals {
            if find(&all.theirs.statuses, theirs.id)
                .and(find(&all.mine.statuses, mine.id))
                .is_none()
            {
                continue;
            }
            let (label, options) = match (&theirs.kind, &mine.kind) {
                (StatusKind::Concentration(one), StatusKind::Concentration(other)) => {
                    let spell =
                        |name: &String| if name.is_empty() { "a spell" } else { name }.into();
                    ("Concentrating on".into(), [one, other].map(spell))
                }
                _ => (wording::status(self.world, &mine.kind), wording::versions()),
            };
            let path = format!("rivals/{}", mine.id);
            let (winner, loser, lost) =
                match self.decide(Row::new(&path, Kind::Differs, label, options)) {
                    Side::Theirs => (theirs, &mut all.mine, mine.id),
                    _ => (mine, &mut all.theirs, theirs.id),
                };
            loser.statuses.retain(|it| it.id != lost && it.hangs_on != Some(lost));
            loser.statuses.push(winner.clone());
        }
    }
}

/// Format 1 gave out the same ids on both devices, and gave them out again.
pub(super) fn tell_apart(base: &mut Inventory, mine: &mut Inventory, theirs: &Inventory) {
    fn shift(inventory: &mut Inventory, ids: &[ItemId], by: i32) {
        for Item { id, inside, .. } in &mut inventory.items {
            inside
                .iter_mut()
                .chain([id])
                .filter(|id| ids.contains(id))
                .for_each(|id| *id = id.counted_from(ItemId::from_number(by)));
        }
        inventory.items.order_by(|item| item.id);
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
