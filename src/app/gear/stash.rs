//! The party's shared money and gear.

use super::loot;
use crate::app::kit::{Page, Sheet, open, run, sheets};
use crate::app::widgets::{
    block, button, group, item_list, large, list_item, paragraph, primary, quiet, rich_button, row,
    span, title,
};
use houserules::campaign::Character;
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::game::{ItemId, Money};
use houserules::rules::gear::money;
use houserules::rules::gear::stash::{Hoard, Stash};
use leptos::prelude::AnyView;

sheets! {
    add_money() = "stash-money" => draw_add_money;
    spend() = "stash-spend" => draw_spend;
    take(id: ItemId) = "stash-item" => draw_take;
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    if world.is_player {
        let advice = "The DM keeps the stash. What you hand to it goes there with your character.";
        return vec![title("Party stash", vec![]), paragraph(advice)];
    }
    let (coins, ways) = (money::worth(&world.stash, ItemKind::Coins), world.party().count() as i32);
    let mut buttons = vec![
        button("Add money", open(add_money())),
        button("Add loot", open(loot::sheet(Hoard::Stash))),
    ];
    if coins > Money::ZERO {
        buttons.push(button("Spend", open(spend())));
    }
    if coins / ways > Money::ZERO {
        buttons.push(primary(&format!("Split: {} each", coins / ways), run(Stash::Split)));
    }
    let line = |item: &Item| {
        let id = item.id;
        list_item(vec![rich_button("item", vec![span("label", &item.counted())], open(take(id)))])
    };
    let items = item_list(world.stash.contents(None).map(line).collect());
    vec![
        title("Party stash", vec![]),
        block("card", vec![large(&coins.to_string()), row(buttons), items]),
        quiet("Nobody carries the stash. Tap something in it to hand it over or remove it."),
    ]
}

fn draw_add_money(page: &mut Page) -> Option<Sheet> {
    let (_, coins) = page.needed_coins("amount", "Amount");
    let sheet = page.sheet("Add to the stash", "fields one type-first");
    Some(sheet.action("Add", run(Stash::AddCoins(coins))))
}

fn draw_spend(page: &mut Page) -> Option<Sheet> {
    let amount = page.needed_money("amount", "Amount");
    let heading = format!("The stash has {}", money::worth(&page.world.stash, ItemKind::Coins));
    Some(page.sheet(&heading, "fields one type-first").action("Spend", run(Stash::Spend(amount))))
}

fn draw_take(page: &mut Page, id: ItemId) -> Option<Sheet> {
    let world = page.world.clone();
    let item = world.stash.item(id)?;
    let quantity = page.whole("quantity", "How many", (1, item.quantity), item.quantity);
    let taker = |character: &Character| {
        button(
            character.name(),
            page.guard(run(Stash::Take { item: id, quantity, who: character.id })),
        )
    };
    let takers = group("row", "Hand to", world.party().map(taker).collect());
    let remove = row(vec![button("Remove", page.guard(run(Stash::Remove { item: id, quantity })))]);
    Some(Sheet::new(&item.counted(), vec![page.fields("fields"), takers, remove]))
}
