//! Adding gear: a search of the standard equipment, or an item of the table's own.

use super::{item, loot};
use crate::app::gear::loot::Destination;
use crate::app::kit::{Page, Sheet, open_with, run, run_then, sheets};
use crate::app::widgets::{
    Icon, button, disclosure, icon, item_list, list_item, nothing, quiet, rich_button, row, span,
    text,
};
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::content::catalog::{self, Ware};
use houserules::game::{CreatureId, ItemId, Money, Weight, limits};
use houserules::rules::gear::handling::{AddItem, AddWare};
use houserules::rules::gear::money::{self, TRADE_BARS};
use houserules::rules::gear::stash::BuyFromStash;

sheets! {
    pub sheet(who: CreatureId) = "shop" => draw;
    own_item(who: CreatureId, inside: Option<ItemId>) = "own-item" => draw_own_item;
}

const MOST_SHOWN: usize = 30;

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let query = page.search("q", "Search equipment");
    let search = page.fields("fields type-first");
    let quantity = page.optional_whole("quantity", "How many", (1, limits::QUANTITY), None);
    let inside = item::place_field(page, "Put it", &character.inventory, None);
    let paying = page.switch("paying", "Pay the list price", false);
    let has_stash = money::worth(&world.stash, ItemKind::Coins) > Money::ZERO;
    let from_stash = paying && has_stash && page.switch("stash", "The stash pays", false);

    let mut wares = catalog::search(&query);
    wares.retain(|ware| ware.kind != ItemKind::TradeBar || world.rulebook.is_on(&TRADE_BARS));
    let line = |&ware: &&'static Ware| {
        let quantity = quantity.unwrap_or(ware.bundle);
        let item = ware.item(quantity);
        let price = if ware.price == Money::ZERO {
            String::new()
        } else {
            ware.price_of(quantity).to_string()
        };
        let weight = match ware.kind {
            ItemKind::Mount => format!("carries {}", world.units.weight(ware.holds)),
            _ => world.units.weight(item.weight * quantity),
        };
        let label = vec![
            icon(Icon::Plus),
            span("label", &item.counted()),
            text(" "),
            span("note", &price),
            text(" "),
            span("weight", &weight),
        ];
        let (add, next) = (
            AddWare { who, ware, quantity, inside, paying },
            vec![page.then_set(&[("quantity", None)])],
        );
        let add = if from_stash {
            run_then(BuyFromStash { purchase: add }, next)
        } else {
            run_then(add, next)
        };
        list_item(vec![rich_button("item", label, page.guard(add))])
    };
    let found = item_list(wares.iter().take(MOST_SHOWN).map(line).collect());
    let magical =
        loot::magic_items(&query, quantity.unwrap_or(1), Destination::Carried(who, inside));
    let more = match wares.len() {
        0 => quiet("No standard equipment has that name."),
        count if count > MOST_SHOWN => {
            quiet(&format!("Search to find the other {}.", count - MOST_SHOWN))
        }
        _ => nothing(),
    };
    let label = if query.is_empty() {
        "Add your own item".into()
    } else {
        format!("Add “{query}” as your own item")
    };
    let typed =
        [("name", query), ("quantity", quantity.map(|it| it.to_string()).unwrap_or_default())];
    let own = row(vec![button(&label, open_with(own_item(who, inside), &typed))]);
    let options = disclosure("Quantity, container and price", vec![page.fields("fields")]);
    Some(Sheet::new(
        &format!("Gear for {}", character.name()),
        vec![search, options, own, found, more, magical],
    ))
}

fn draw_own_item(page: &mut Page, who: CreatureId, inside: Option<ItemId>) -> Option<Sheet> {
    let inventory = page.world.character(who)?.inventory.clone();
    let mut item = item::description_fields(page, &Item::new("", 1, Weight::ZERO));
    item.inside = if item.kind == ItemKind::Mount {
        None
    } else {
        item::place_field(page, "Put it", &inventory, inside)
    };
    let own = page.sheet("Your own item", "fields").inside(sheet(who));
    Some(own.action("Add", run(AddItem { who, item })))
}
