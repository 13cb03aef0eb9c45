//! Spending and receiving money, and setting the coins directly.

use super::item;
use crate::app::kit::{Page, Sheet, open, run, sheets};
use crate::app::widgets::{
    button, disclosure, labeled, nothing, paragraph, quiet, row, subheading,
};
use houserules::campaign::inventory::{Coin, ItemKind};
use houserules::game::{CreatureId, Money, limits};
use houserules::rules::gear::money::{self, ReceiveCoins, SetCoins, Transact};
use houserules::text::keyed::Keyed;

sheets! {
    pub sheet(who: CreatureId) = "coins" => draw;
    set_directly(who: CreatureId) = "set-coins" => draw_set_directly;
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let (amount, coins) = page.needed_coins("amount", "Amount");
    let bars = match money::worth(&character.inventory, ItemKind::TradeBar) {
        Money::ZERO => nothing(),
        worth => paragraph(&format!("Also {worth} in trade bars.")),
    };
    let body = vec![
        bars,
        page.fields("fields one type-first"),
        quiet("In gold, or such as “5 sp”. Change is made for you."),
        row(vec![button("Set the coins directly", open(set_directly(who)))]),
    ];
    let heading =
        format!("{} has {}", character.name(), money::worth(&character.inventory, ItemKind::Coins));
    let sheet = Sheet::new(&heading, body);
    Some(
        sheet
            .action("Spend", run(Transact { who, amount: amount * -1 }))
            .action("Receive", run(ReceiveCoins { who, coins })),
    )
}

fn draw_set_directly(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let inventory = page.world.character(who)?.inventory.clone();
    let (mut places, mut body, mut empty) = (Vec::new(), Vec::new(), Vec::new());
    for (place, label) in item::places(&inventory, None) {
        let mut counts = money::coins_in(&inventory, place);
        let is_used = place.is_none() || counts.iter().any(|&count| count > 0);
        for (coin, count) in Coin::ALL.iter().zip(&mut counts) {
            let key = format!("{}-{}", coin.key(), place.unwrap_or_default());
            *count = page.whole(&key, coin.label(), (0, limits::QUANTITY), *count);
        }
        let fields =
            labeled("stack", &label, vec![subheading(&label), page.fields("fields three")]);
        if is_used { &mut body } else { &mut empty }.push(fields);
        places.push((place, counts));
    }
    body.extend((!empty.is_empty()).then(|| disclosure("Other places", empty)));
    Some(Sheet::new("Set the coins", body).action("Save", run(SetCoins { who, places })))
}
