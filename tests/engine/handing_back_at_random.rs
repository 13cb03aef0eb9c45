//! What must hold when a character comes back, whatever both sides have played.

use crate::handing_back::merged;
use crate::random_player::RandomPlayer;
use crate::sharing::{player_of, sent_back};
use crate::table::*;
use houserules::campaign::inventory::{Inventory, Item, ItemKind};
use houserules::engine::{Command, conditions};
use houserules::exchange::share::handing::TakeBack;
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::money::Transact;
use houserules::rules::health::dying;
use houserules::rules::party::sample::AddSampleParty;
use houserules::text::keyed::Keyed;
use std::collections::BTreeMap;

/// Copper for coins, and uses for all else, by what each thing is in the catalog.
fn holdings(inventory: &Inventory, sign: i64, totals: &mut BTreeMap<String, i64>) {
    for it in &inventory.items {
        let (key, each) =
            if it.kind == ItemKind::Coins { ("coins", it.value.0) } else { (&*it.ware, 10) };
        *totals.entry(key.into()).or_default() +=
            sign * (i64::from(it.quantity) * each - i64::from(it.uses_spent));
    }
}

fn with_gear(luck: &mut RandomPlayer, world: &World, who: Id) -> Box<dyn Command> {
    let items = world.character(who).map_or(&[][..], |it| &it.inventory.items);
    let Some(item) = luck.among(items.iter().map(Some)) else { return luck.command(world) };
    let some = if luck.flip() { item.quantity } else { 1 + luck.up_to(item.quantity - 1) };
    let handling = match luck.up_to(9) {
        0..=3 => Handling::Move(
            some,
            luck.among(
                items.iter().filter(|it| it.is_container()).map(|it| Some(it.id)).chain([None]),
            ),
        ),
        4 => Handling::Edit(
            Item { name: format!("Thing {}", luck.up_to(999)), ..item.clone() }.into(),
        ),
        5 => Handling::Stash(some),
        6 => Handling::Drop(some),
        7 => Handling::Remove(1),
        _ => return Box::new(Transact { who, amount: Money((luck.up_to(300) - 200).into()) }),
    };
    Box::new(Handle { who, item: item.id, handling })
}

#[test]
fn whatever_both_sides_play_no_coin_or_item_is_made_or_lost_and_nobody_is_impossible() {
    let mut exact = 0;
    for seed in 0..150_u64 {
        let mut luck = RandomPlayer(houserules::dice::seeded(seed));
        let mut dm = Table::under(Preset::ALL[seed as usize % Preset::ALL.len()]);
        dm.play(AddSampleParty);
        let who = dm.world.characters[seed as usize % 4].id;
        dm.world.characters.retain(|it| it.id == who);
        dm.world.timers.retain(|it| it.who == who);
        let mut player = player_of(&mut dm, who);
        for serial in 1..3 {
            let base = player.of(who).inventory.clone();
            for (table, step) in
                (0..24).map(|step| (step % 2, seed * 1000 + serial as u64 * 100 + step))
            {
                let world = if table == 0 { &mut dm.world } else { &mut player.world };
                let command = if luck.flip() {
                    luck.command(world)
                } else {
                    with_gear(&mut luck, world, who)
                };
                let next = rolled(world, &*command, step).ok().map(|it| it.world);
                let is_still_out =
                    |it: &World| it.character(who).is_some() && !it.handouts.is_empty();
                *world = next.filter(is_still_out).unwrap_or(world.clone());
            }
            let parcel = sent_back(&player, who, serial);
            let shortfalls = merged(&dm, &parcel).shortfalls;
            let world = rolled(&dm.world, &TakeBack(parcel, vec![]), seed)
                .unwrap_or_else(|it| panic!("{seed}: {it:?}"))
                .world;
            let (after, mut made) = (world.character(who).unwrap(), BTreeMap::new());
            [&after.inventory, &world.stash, &base]
                .into_iter()
                .for_each(|it| holdings(it, 1, &mut made));
            let before = [&dm.of(who).inventory, &dm.world.stash, &player.of(who).inventory];
            before.into_iter().for_each(|it| holdings(it, -1, &mut made));
            made.retain(|_, amount| *amount != 0);
            // Only what both sides used up can be over, and the DM is told of that.
            assert!(
                made.len() <= shortfalls.len() && made.values().all(|&it| it > 0),
                "{seed}: {made:?} {shortfalls:?}"
            );
            exact += i32::from(shortfalls.is_empty());

            let is_dying = dying::is_dying(&world, after);
            assert!(!after.dead || after.hp == 0, "{seed}");
            assert!(after.hp > 0 || !conditions::can_act(&world, after), "{seed}");
            assert!(!is_dying || dying::SAVE.is_set(&world, who), "{seed}");
            assert!(
                after.hp == 0
                    || !dying::has_death_saves(&world.rulebook)
                    || after.health.death_failures == 0,
                "{seed}"
            );
            assert!(after.inventory.items.iter().filter(|it| it.worn).count() <= 1, "{seed}");
            assert!(
                after
                    .inventory
                    .items
                    .iter()
                    .all(|it| !(it.stashed || it.worn && it.inside.is_some())),
                "{seed}"
            );
            assert!(after.statuses.iter().all(|it| after.status(&it.kind) == Some(it)), "{seed}");
            dm.world = world;
        }
    }
    assert!(exact > 150, "only {exact} of 300 returns had nothing used up twice");
}
