//! Coins stay the coins that they are, and the stash can be spent from.

use crate::table::*;
use houserules::campaign::inventory::{Coin, Item, ItemKind};
use houserules::rules::gear::handling::AddWare;
use houserules::rules::gear::money::{self, ReceiveCoins, Transact};
use houserules::rules::gear::stash::{AddLoot, BuyFromStash, Hoard, Stash};

fn stashed(table: &Table) -> Money {
    money::worth(&table.world.stash, ItemKind::Coins)
}

#[test]
fn a_split_deals_out_each_metal_and_changes_only_the_odd_coins() {
    // In the order pp, gp, ep, sp, cp: what is stashed, and what each of four gets.
    let cases = [
        ([200, 0, 0, 0, 0], [50, 0, 0, 0, 0], 0),
        ([201, 0, 0, 0, 0], [50, 2, 0, 5, 0], 0),
        ([4, 8, 12, 400, 1003], [1, 2, 3, 100, 250], 3),
    ];
    for (hoard, share, left) in cases {
        let mut table = Table::under(Preset::Standard2014);
        let party = [(); 4].map(|()| table.anyone());
        let stacks = [Coin::Platinum, Coin::Gold, Coin::Electrum, Coin::Silver, Coin::Copper];
        let stacks = stacks.into_iter().zip(hoard).filter(|it| it.1 > 0);
        table.play(Stash::AddCoins(stacks.map(|(coin, count)| Item::coins(coin, count)).collect()));
        table.play(Stash::Split);
        for who in party {
            assert_eq!(money::coins_in(&table.of(who).inventory, None), share);
        }
        assert_eq!(stashed(&table), Money(left));
    }
}

#[test]
fn money_arrives_in_the_coins_that_were_typed() {
    let cases = [
        ("200 pp", 200_000, [200, 0, 0, 0, 0]),
        ("1,500 SP, 3ep", 15_150, [0, 0, 3, 1500, 0]),
        ("12.5", 1250, [0, 12, 0, 5, 0]),
        ("1.5 pp", 1500, [0, 15, 0, 0, 0]),
    ];
    for (typed, copper, expected) in cases {
        let mut table = Table::under(Preset::Standard2014);
        let who = table.anyone();
        table.play(ReceiveCoins { who, coins: money::as_typed(typed, Money(copper)) });
        assert_eq!(money::coins_in(&table.of(who).inventory, None), expected, "{typed}");
    }
}

#[test]
fn the_stash_pays_for_things_and_only_what_it_can() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(Stash::AddMoney(Money::gold(100)));
    table.play(Stash::Spend(Money::gold(30)));
    assert_eq!(
        table.refusal(Stash::Spend(Money::gold(71))),
        "The stash has 70 gp, which is 1 gp short."
    );
    let ware = catalog::find("Longsword").unwrap();
    table.play(BuyFromStash {
        purchase: AddWare { who, ware, quantity: 1, inside: None, paying: true },
    });
    assert_eq!((stashed(&table), table.gear(who)), (Money::gold(55), vec!["Longsword"]));

    table.fund(who, 5);
    let spending = || Transact { who, amount: Money::gold(-20) };
    assert!(table.obstacle(spending()).contains("15 gp short"));
    table.roll(spending(), &[YES]);
    assert_eq!((stashed(&table), &*table.purse(who)), (Money::gold(40), "0 gp"));
}

#[test]
fn what_is_removed_from_the_stash_can_be_brought_back() {
    let mut table = Table::under(Preset::Standard2014);
    table.play(AddLoot::one(Hoard::Stash, Item::new("Idol", 3, lb(1))));
    table.play(Stash::Remove { item: table.world.stash.items[0].id, quantity: 2 });
    assert_eq!(table.world.stash.items[0].quantity, 1);
    table.play(table.back(0));
    assert_eq!((table.world.stash.items[0].quantity, table.report.len()), (3, 0));
}
