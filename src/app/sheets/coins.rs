//! Spending and receiving money, and setting the coins directly.

use super::item;
use crate::app::kit::*;
use houserules::campaign::inventory::{Coin, ItemKind};
use houserules::rules::gear::money::{self, SetCoins, Transact};

pub fn sheet(page: &mut Page, who: Id) -> Option<Sheet> {
    let campaign = page.campaign.clone();
    let character = campaign.character(who)?;
    let amount = page.needed_money("amount", "Amount");
    let bars = match money::worth(&character.inventory, ItemKind::TradeBar) {
        Money::ZERO => nothing(),
        worth => paragraph(&format!("Also {worth} in trade bars.")),
    };
    let body = vec![
        bars,
        page.fields("fields one type-first"),
        quiet("0.1 gp is a silver piece and 0.01 a copper. Change is made for you."),
        row(vec![button("Set the coins directly", open(move |page| set_directly(page, who)))]),
    ];
    let heading =
        format!("{} has {}", character.name(), money::worth(&character.inventory, ItemKind::Coins));
    Some(
        Sheet::new(&heading, body)
            .action("Spend", run(Transact { who, amount: amount * -1 }))
            .action("Receive", run(Transact { who, amount })),
    )
}

fn set_directly(page: &mut Page, who: Id) -> Option<Sheet> {
    let inventory = page.campaign.character(who)?.inventory.clone();
    let place = item::place_field(page, "The coins kept", &inventory, None);
    let mut counts = money::coins_in(&inventory, place);
    for (coin, count) in Coin::ALL.iter().zip(&mut counts) {
        *count = page.whole(
            &format!("{}-{}", coin.key(), place.unwrap_or(0)),
            coin.label(),
            (0, limits::QUANTITY),
            *count,
        );
    }
    Some(
        Sheet::new("Set the coins", vec![page.fields("fields three")])
            .action("Save", run(SetCoins { who, place, counts })),
    )
}
