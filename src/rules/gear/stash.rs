//! What the party owns together. It lies somewhere safe, so nobody carries it.

use super::handling::watch_load;
use super::money;
use crate::rules::kit::*;

pub enum Stash {
    AddMoney(Money),
    /// Gives each member of the party an equal share of the coins, and keeps the odd copper.
    Split,
    Take {
        item: ItemId,
        quantity: i32,
        who: Id,
    },
}

impl Command for Stash {
    fn run(&self, play: &mut Play) -> Step<String> {
        let party = play.world.party_ids();
        watch_load(play, &party, &mut |play| {
            let stash = Rc::make_mut(&mut play.world.stash);
            match *self {
                Self::AddMoney(amount) => {
                    money::receive(stash, amount, None);
                    Ok(format!("Stashed {amount}"))
                }
                Self::Split => {
                    let (total, ways) = (money::worth(stash, ItemKind::Coins), party.len() as i32);
                    let share = total / ways;
                    if share == Money::ZERO {
                        return refuse("There is not enough in the stash to split.");
                    }
                    stash.items.retain(|item| item.kind != ItemKind::Coins);
                    money::receive(stash, total - share * ways, None);
                    for &who in &party {
                        money::receive(play.character_mut(who)?.inventory_mut(), share, None);
                    }
                    Ok(format!("Split the stash: {share} each"))
                }
                Self::Take { item, quantity, who } => {
                    let taken = stash.take(item, quantity.max(1));
                    let Some(what) = taken.first().map(|item| item.counted()) else {
                        return refuse("That item is no longer there.");
                    };
                    play.character_mut(who)?.inventory_mut().put(taken, None);
                    Ok(format!("{} took {what} from the stash", play.name(who)))
                }
            }
        })
    }
}

/// Copies all of `loot` into `store`, and names it.
pub fn add(store: &mut Inventory, loot: &Inventory) -> String {
    let mut loot = loot.clone();
    let top: Vec<Item> = loot.contents(None).cloned().collect();
    for item in &top {
        let taken = loot.take(item.id, item.quantity);
        // They may be brought out many times, so each copy is an item of its own.
        let offset = store.items.last().map_or(0, |it| it.id).max(store.last_id);
        let anew = |it: Item| Item {
            id: it.id.saturating_add(offset),
            inside: it.inside.map(|it| it.saturating_add(offset)),
            split_from: None,
            ..it
        };
        store.put(taken.into_iter().map(anew).collect(), None);
        store.last_id = store.items.last().map_or(0, |it| it.id).max(store.last_id);
    }
    list(&top.iter().map(Item::counted).collect::<Vec<_>>())
}

crate::keyed! {
    pub enum Hoard {
        Stash = "stash" "the stash",
        Fight = "fight" "the fight's loot",
    }
}

/// Puts things straight into the stash, or among what the fight on the table will yield.
pub struct AddLoot(pub Hoard, pub Inventory);

impl AddLoot {
    pub fn one(hoard: Hoard, item: Item) -> Self {
        let mut loot = Inventory::default();
        loot.add(item);
        Self(hoard, loot)
    }
}

impl Command for AddLoot {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.1.items.is_empty() {
            return refuse("There is nothing to add.");
        }
        play.is_backstage = self.0 == Hoard::Fight;
        let store = if self.0 == Hoard::Fight {
            &mut play.fight()?.scene.loot
        } else {
            &mut play.world.stash
        };
        let added = add(Rc::make_mut(store), &self.1);
        play.say(format!("{added}."));
        Ok(format!("Added to {}", self.0.label()))
    }
}

pub struct RemoveLoot(pub ItemId);

impl Command for RemoveLoot {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_backstage = true;
        let taken = Rc::make_mut(&mut play.fight()?.scene.loot).take(self.0, i32::MAX);
        taken.first().map_or_else(
            || refuse("That item is no longer there."),
            |it| Ok(format!("Took {} out of the loot", it.counted())),
        )
    }
}
