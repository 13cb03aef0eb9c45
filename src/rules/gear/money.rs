//! Coins and trade bars: what they weigh, and paying with change.

use super::handling::watch_load;
use crate::campaign::inventory::{Coin, Inventory, Item, ItemKind};
use crate::content::catalog;
use crate::engine::{Chapter, Command, Play, Rule, Step, Table, World, refuse, row};
use crate::game::{CreatureId, ItemId, Money, limits};
use crate::passages;
use crate::rulebook::Preset::{self, Everything, HardRoads};
use crate::rulebook::{Setting, number, switch};
use crate::text::keyed::Keyed;
use crate::text::typed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub static COINS_WEIGH: Setting = switch("coins", "Coins have weight", Preset::ALL);
pub static COINS_PER_POUND: Setting = number("coins.per-pound", "Coins to the pound", 50)
    .between(1, 1000)
    .when(|book| book.is_on(&COINS_WEIGH));
pub static AMMUNITION_WEIGHS: Setting =
    switch("coins.ammunition", "Ammunition has weight", Preset::ALL);
pub static TRADE_BARS: Setting = switch("trade-bars", "Trade bars", &[HardRoads, Everything]);

pub static RULE: Rule = Rule {
    id: "coins",
    name: "Coins",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    variant: Some(&COINS_WEIGH),
    settings: &[&COINS_PER_POUND, &AMMUNITION_WEIGHS],
    passages: passages! {
        text "{coins.per-pound} coins of any metal weigh a pound."
            .when(|book| book.is_on(&COINS_WEIGH)),
        text "Coins weigh nothing.".when(|book| !book.is_on(&COINS_WEIGH)),
        text "Ammunition weighs nothing.".when(|book| !book.is_on(&AMMUNITION_WEIGHS)),
        text "A character can spend the coins in any bag or on any mount of theirs, but not those \
            in a dropped pack. Small coins are spent first, and change comes as gold, silver and \
            copper.",
    },
    ..Rule::BASE
};

pub static TRADE_BAR_RULE: Rule = Rule {
    id: "trade-bars",
    name: "Trade bars",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    switch: Some(&TRADE_BARS),
    passages: passages! {
        text "Merchants move wealth as bars of silver or gold, bought and cashed in at face \
            value.",
    },
    table: bar_table,
    ..Rule::BASE
};

fn bar_table(_: &World) -> Table {
    let bars = catalog::WARES.iter().filter(|ware| ware.kind == ItemKind::TradeBar);
    let mut table = vec![row(&["Bar", "Worth"])];
    table.extend(bars.map(|bar| vec![bar.name.into(), bar.price.to_string()]));
    table
}

/// The worth of the coins, or of the trade bars, that are at hand.
pub fn worth(inventory: &Inventory, kind: ItemKind) -> Money {
    let at_hand =
        inventory.items.iter().filter(|item| item.kind == kind && inventory.is_at_hand(item));
    at_hand.map(|item| item.value * item.quantity).sum()
}

fn stacks_of(inventory: &Inventory, coin: Coin) -> impl Iterator<Item = &Item> {
    inventory
        .items
        .iter()
        .filter(move |item| item.kind == ItemKind::Coins && item.value == coin.value())
}

/// How many of each coin lie directly in one place.
pub fn coins_in(inventory: &Inventory, place: Option<ItemId>) -> Vec<i32> {
    let count = |&coin| {
        let here =
            stacks_of(inventory, coin).filter(|stack| stack.inside == place && !stack.dropped);
        here.fold(0_i32, |count, stack| count.saturating_add(stack.quantity))
    };
    Coin::ALL.iter().map(count).collect()
}

/// An amount in gold, silver and copper.
pub fn coins_for(amount: Money) -> Vec<Item> {
    let mut left = amount.0;
    let stack = |coin: Coin| {
        let quantity = i32::try_from(left / coin.value().0).unwrap_or(i32::MAX);
        left %= coin.value().0;
        Item::coins(coin, quantity)
    };
    [Coin::Gold, Coin::Silver, Coin::Copper]
        .map(stack)
        .into_iter()
        .filter(|it| it.quantity > 0)
        .collect()
}

/// The coins that a text such as "200 pp, 5 sp" names, or else the usual ones for its `amount`.
pub fn as_typed(text: &str, amount: Money) -> Vec<Item> {
    let (mut stacks, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (number, after) = rest.split_at(start);
        let (name, after) =
            after.split_at(after.find(|it: char| !it.is_alphabetic()).unwrap_or(after.len()));
        let count = typed::whole_between(
            number.trim_start_matches([',', '.', '&', ' ']),
            1,
            limits::QUANTITY,
        );
        stacks
            .extend(Coin::read(name).zip(count.ok()).map(|(coin, count)| Item::coins(coin, count)));
        rest = after;
    }
    if total(&stacks) == amount { stacks } else { coins_for(amount) }
}

pub fn total(coins: &[Item]) -> Money {
    coins.iter().map(|stack| stack.value * stack.quantity).sum()
}

pub fn receive(inventory: &mut Inventory, amount: Money, inside: Option<ItemId>) {
    coins_for(amount).into_iter().for_each(|stack| _ = inventory.add(Item { inside, ..stack }));
}

/// Offers what they lack of a price from the stash, if it has that much.
pub fn draw_on_stash(play: &mut Play, who: CreatureId, price: Money) -> Step {
    let short = price - worth(&play.character(who)?.inventory, ItemKind::Coins);
    let stashed = worth(&play.world.stash, ItemKind::Coins);
    if short <= Money::ZERO || stashed < short {
        return Ok(());
    }
    let question = format!("{} is {short} short, and the stash has {stashed}.", play.name(who));
    if play.choose(&question, &["Leave the stash alone", "The stash pays the rest"])? == 1 {
        part_with(Rc::make_mut(&mut play.world.stash), short);
        receive(play.character_mut(who)?.inventory_mut(), short, None);
        play.tell(who, &format!("takes {short} from the stash"));
    }
    Ok(())
}

pub fn pay(play: &mut Play, who: CreatureId, price: Money) -> Step {
    draw_on_stash(play, who, price)?;
    let name = play.name(who);
    let inventory = play.character_mut(who)?.inventory_mut();
    let purse = worth(inventory, ItemKind::Coins);
    if purse < price {
        return refuse(format!("{name} has {purse}, which is {} short.", price - purse));
    }
    part_with(inventory, price);
    play.tell(who, &format!("pays {price} and has {} left", purse - price));
    Ok(())
}

/// Asks where a component comes from: someone's gear, their purse, the stash, or nowhere.
pub fn supply(play: &mut Play, component: &str, price: Money, purpose: &str) -> Step {
    let world = &play.world;
    // The dead can pay for their own return.
    let present = world.characters.iter().filter(|character| !character.sitting_out);
    let mut holders: Vec<_> = present.map(|it| (Some(it.id), it.name(), &it.inventory)).collect();
    holders.push((None, "The stash", &world.stash));
    let mut sources = Vec::new();
    for &(who, name, inventory) in &holders {
        let is_it = |item: &&Item| inventory.is_at_hand(item) && item.ware == component;
        let owned = inventory.items.iter().filter(is_it);
        sources.extend(owned.map(|it| (format!("{name} gives up {}", it.name), who, Some(it.id))));
    }
    holders.retain(|(.., inventory)| worth(inventory, ItemKind::Coins) >= price);
    sources
        .extend(holders.iter().map(|(who, name, _)| (format!("{name} pays {price}"), *who, None)));
    let mut options: Vec<&str> = sources.iter().map(|(label, ..)| label.as_str()).collect();
    options.push("Someone else provides it");
    let lack = if sources.is_empty() { ", which the party cannot afford" } else { "" };
    let question = format!("{purpose} uses up a {component} worth {price}{lack}.");
    let Some((line, who, item)) = sources.get(play.choose(&question, &options)?) else {
        play.say(format!("Someone else provides the {component}."));
        return Ok(());
    };
    let inventory = match who {
        Some(who) => play.character_mut(*who)?.inventory_mut(),
        None => std::rc::Rc::make_mut(&mut play.world.stash),
    };
    match item {
        Some(item) => _ = inventory.take(*item, 1),
        None => part_with(inventory, price),
    }
    play.say(format!("{line} for {purpose}."));
    Ok(())
}

/// Takes coins for a price that they can afford, and leaves the change.
pub fn part_with(inventory: &mut Inventory, price: Money) {
    let mut owed = price;
    let mut last_place = None;
    for &coin in Coin::ALL.iter().rev() {
        let stacks: Vec<Item> = stacks_of(inventory, coin)
            .filter(|stack| inventory.is_at_hand(stack))
            .cloned()
            .collect();
        for stack in stacks {
            let needed = (owed.0 + stack.value.0 - 1) / stack.value.0;
            if needed > 0 {
                let spent = needed.min(stack.quantity.into()) as i32;
                inventory.take(stack.id, spent);
                owed = owed - stack.value * spent;
                last_place = stack.inside;
            }
        }
    }
    receive(inventory, owed * -1, last_place);
}

/// Receives an amount, or below zero spends it.
#[derive(Serialize, Deserialize)]
pub struct Transact {
    pub who: CreatureId,
    pub amount: Money,
}

impl Command for Transact {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, amount } = *self;
        if amount >= Money::ZERO {
            return ReceiveCoins { who, coins: coins_for(amount) }.run(play);
        }
        watch_load(play, &[who], &mut |play| {
            pay(play, who, amount * -1)?;
            Ok(format!("{} spent {}", play.name(who), amount * -1))
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReceiveCoins {
    pub who: CreatureId,
    pub coins: Vec<Item>,
}

impl Command for ReceiveCoins {
    fn run(&self, play: &mut Play) -> Step<String> {
        watch_load(play, &[self.who], &mut |play| {
            let inventory = play.character_mut(self.who)?.inventory_mut();
            self.coins.iter().for_each(|stack| _ = inventory.add(stack.clone()));
            Ok(format!("{} received {}", play.name(self.who), total(&self.coins)))
        })
    }
}

/// Sets the number of each coin, in the order of `Coin`, in each of these places.
#[derive(Serialize, Deserialize)]
pub struct SetCoins {
    pub who: CreatureId,
    pub places: Vec<(Option<ItemId>, Vec<i32>)>,
}

impl Command for SetCoins {
    fn run(&self, play: &mut Play) -> Step<String> {
        watch_load(play, &[self.who], &mut |play| {
            let inventory = play.character_mut(self.who)?.inventory_mut();
            for &(inside, ref counts) in &self.places {
                if coins_in(inventory, inside) == *counts {
                    continue;
                }
                let is_here = |item: &Item| item.inside == inside && !item.dropped;
                inventory.items.retain(|item| item.kind != ItemKind::Coins || !is_here(item));
                for (&coin, &count) in Coin::ALL.iter().zip(counts).filter(|(_, it)| **it != 0) {
                    inventory.add(Item { inside, ..Item::coins(coin, count) });
                }
            }
            Ok(format!("Set {}'s coins", play.name(self.who)))
        })
    }
}
