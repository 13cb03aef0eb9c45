//! What the party owns together. It lies somewhere safe, so nobody carries it.

use super::handling::{AddWare, watch_load};
use super::money;
use crate::campaign::Campaign;
use crate::campaign::inventory::{Coin, Inventory, Item, ItemKind};
use crate::campaign::removed::Removed;
use crate::engine::{Command, Play, Step, refuse};
use crate::game::PlannedId;
use crate::game::{CreatureId, ItemId, Money};
use crate::text::keyed::Keyed;
use crate::text::words::list;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const GONE: &str = "That item is no longer there.";

#[derive(Serialize, Deserialize)]
pub enum Stash {
    AddMoney(Money),
    AddCoins(Vec<Item>),
    Spend(Money),
    /// Gives each member of the party an equal share of the coins, and keeps the odd copper.
    Split,
    Take {
        item: ItemId,
        quantity: i32,
        who: CreatureId,
    },
    Remove {
        item: ItemId,
        quantity: i32,
    },
}

impl Command for Stash {
    fn run(&self, play: &mut Play) -> Step<String> {
        let party = play.world.party_ids();
        watch_load(play, &party, &mut |play| {
            let stash = Rc::make_mut(&mut play.world.stash);
            match *self {
                Self::AddMoney(amount) => Self::AddCoins(money::coins_for(amount)).run(play),
                Self::AddCoins(ref coins) => {
                    coins.iter().for_each(|stack| _ = stash.add(stack.clone()));
                    Ok(format!("Stashed {}", money::total(coins)))
                }
                Self::Spend(price) => {
                    pay(play, price).map(|()| format!("Spent {price} from the stash"))
                }
                Self::Split => split(play, &party),
                Self::Take { item, quantity, who } => {
                    let taken = stash.take(item, quantity.max(1));
                    let Some(what) = taken.first().map(Item::counted) else { return refuse(GONE) };
                    play.character_mut(who)?.inventory_mut().put(taken, None);
                    Ok(format!("{} took {what} from the stash", play.name(who)))
                }
                Self::Remove { item, quantity } => {
                    let taken = stash.take(item, quantity.max(1));
                    let Some(what) = taken.first().map(Item::counted) else { return refuse(GONE) };
                    play.discard(Removed::Items(CreatureId::NONE, taken));
                    Ok(format!("Removed {what} from the stash"))
                }
            }
        })
    }
}

fn pay(play: &mut Play, price: Money) -> Step {
    let held = money::worth(&play.world.stash, ItemKind::Coins);
    if held < price {
        return refuse(format!("The stash has {held}, which is {} short.", price - held));
    }
    money::part_with(Rc::make_mut(&mut play.world.stash), price);
    play.say(format!("The stash pays {price} and has {} left.", held - price));
    Ok(())
}

/// Each metal is dealt out as it is, so that the weight stays the same. Only odd coins are changed.
fn split(play: &mut Play, party: &[CreatureId]) -> Step<String> {
    let (stash, ways) = (Rc::make_mut(&mut play.world.stash), party.len().max(1) as i32);
    let total = money::worth(stash, ItemKind::Coins);
    let share = total / ways;
    if party.is_empty() || share == Money::ZERO {
        return refuse("There is not enough in the stash to split.");
    }
    let each = |&coin: &Coin| {
        let stacks =
            stash.items.iter().filter(|it| it.kind == ItemKind::Coins && it.value == coin.value());
        Item::coins(coin, stacks.fold(0_i32, |count, it| count.saturating_add(it.quantity)) / ways)
    };
    let mut coins: Vec<Item> = Coin::ALL.iter().map(each).filter(|it| it.quantity > 0).collect();
    coins.extend(money::coins_for(share - money::total(&coins)));
    stash.items.retain(|item| item.kind != ItemKind::Coins);
    money::receive(stash, total - share * ways, None);
    for &who in party {
        let inventory = play.character_mut(who)?.inventory_mut();
        coins.iter().for_each(|stack| _ = inventory.add(stack.clone()));
    }
    Ok(format!("Split the stash: {share} each"))
}

/// A purchase for one character that the party pays for.
#[derive(Serialize, Deserialize)]
pub struct BuyFromStash {
    pub purchase: AddWare,
}

impl Command for BuyFromStash {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = AddWare { paying: false, ..self.purchase }.run(play)?;
        pay(play, self.purchase.ware.price_of(self.purchase.quantity)).map(|()| title)
    }
}

/// Copies all of `loot` into `store`, and names it.
pub fn add(store: &mut Inventory, loot: &Inventory) -> String {
    let mut loot = loot.clone();
    let top: Vec<Item> = loot.contents(None).cloned().collect();
    for item in &top {
        let taken = loot.take(item.id, item.quantity);
        // They may be brought out many times, so each copy is an item of its own.
        let offset = store.highest_id();
        let anew = |it: Item| Item {
            id: it.id.counted_from(offset),
            inside: it.inside.map(|it| it.counted_from(offset)),
            split_from: None,
            ..it
        };
        store.put(taken.into_iter().map(anew).collect(), None);
        store.last_id = store.highest_id();
    }
    list(&top.iter().map(Item::counted).collect::<Vec<_>>())
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Hoard {
    Stash,
    /// What the fight on the table will yield.
    Fight,
    Part(PlannedId),
}

impl Hoard {
    pub fn label(self) -> &'static str {
        match self {
            Self::Stash => "the stash",
            Self::Fight => "the fight's loot",
            Self::Part(_) => "the loot",
        }
    }

    /// What waits in it to be found.
    pub fn prepared(self, campaign: &Campaign) -> Option<&Inventory> {
        match self {
            Self::Stash => None,
            Self::Fight => Some(&campaign.fight.as_ref()?.scene.loot),
            Self::Part(id) => Some(&crate::game::find(&campaign.parts, id)?.loot),
        }
    }

    fn open<'a>(self, play: &'a mut Play) -> Step<&'a mut Inventory> {
        play.is_dm_only = self != Self::Stash;
        Ok(Rc::make_mut(match self {
            Self::Stash => &mut play.world.stash,
            Self::Fight => &mut play.fight()?.scene.loot,
            Self::Part(id) => {
                match Rc::make_mut(&mut play.world.parts).iter_mut().find(|it| it.id == id) {
                    Some(part) => &mut part.loot,
                    None => return refuse("That is no longer prepared."),
                }
            }
        }))
    }
}

#[derive(Serialize, Deserialize)]
pub struct AddLoot {
    pub hoard: Hoard,
    pub loot: Inventory,
}

impl AddLoot {
    pub fn one(hoard: Hoard, item: Item) -> Self {
        let mut loot = Inventory::default();
        loot.add(item);
        Self { hoard, loot }
    }
}

impl Command for AddLoot {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.loot.items.is_empty() {
            return refuse("There is nothing to add.");
        }
        let added = add(self.hoard.open(play)?, &self.loot);
        play.say(format!("{added}."));
        Ok(format!("Added to {}", self.hoard.label()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct RemoveLoot {
    pub hoard: Hoard,
    pub item: ItemId,
}

impl Command for RemoveLoot {
    fn run(&self, play: &mut Play) -> Step<String> {
        let taken = self.hoard.open(play)?.take(self.item, i32::MAX);
        taken
            .first()
            .map_or_else(|| refuse(GONE), |it| Ok(format!("Took {} out of the loot", it.counted())))
    }
}
