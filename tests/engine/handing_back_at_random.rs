//! What must hold when a character comes back, whatever both sides have played.

mod ledger;
mod play;

use crate::handing_back::{all_added, merged, open, rows, settled};
use crate::random_player::RandomPlayer;
use crate::sharing::{player_of, sent_back};
use crate::table::*;
use houserules::campaign::inventory::{Inventory, Item, ItemKind};
use houserules::engine::{Command, conditions};
use houserules::exchange::share::handing::TakeBack;
use houserules::exchange::share::merge::Side;
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::money::Transact;
use houserules::rules::health::dying;
use houserules::rules::party::sample::AddSampleParty;
use houserules::text::keyed::Keyed;
use ledger::{CHARGES, NEW, amount, ledger, seen};
use play::{Repertoire, adventurer, is_stashed, step_on};
use std::collections::BTreeMap;

const SEEDS: u64 = 300;

fn only_in<'a>(lines: &'a [String], others: &[String]) -> Vec<&'a String> {
    lines.iter().filter(|it| !others.contains(it)).collect()
}

fn take_back(dm: &mut Table, command: TakeBack, seed: u64) {
    let applied = rolled(&dm.world, &command, seed).unwrap_or_else(|it| panic!("{seed}: {it:?}"));
    dm.report = applied.outcomes_and_rolls().0;
    dm.world = applied.world;
}

#[test]
fn the_same_commands_on_both_sides_merge_to_playing_them_once() {
    let (mut tried, mut kept) = (0, 0);
    for seed in 0..SEEDS {
        let (mut dm, who) = adventurer(seed);
        let mut player = player_of(&mut dm, who);
        // The player keeps their copy after handing it back, so the second round has older ids.
        for serial in 1..3 {
            for step in (0..12).map(|step| seed * 1000 + serial * 100 + step) {
                let mut after = [dm.clone(), player.clone()];
                after.iter_mut().for_each(|it| step_on(it, who, step, Repertoire::Everything));
                // A curse, or the party's luck, plays out only on the DM's device.
                if seen(&after[0], who) == seen(&after[1], who) {
                    ([dm, player], kept) = (after, kept + 1);
                }
                tried += 1;
            }
            let (once, parcel) = (dm.clone(), sent_back(&player, who, serial as i64));
            assert_eq!(open(&dm, &parcel), [""; 0], "{seed}: {:?}", rows(&dm, &parcel));
            take_back(&mut dm, TakeBack { parcel, choices: vec![] }, seed);
            let (got, wanted) = (seen(&dm, who), seen(&once, who));
            assert_eq!(only_in(&got, &wanted), only_in(&wanted, &got), "{seed}");
            assert_eq!(dm.of(who), once.of(who), "{seed}");
            assert_eq!(dm.world.stash, once.world.stash, "{seed}");
            let lasting = |it: &Table| {
                Vec::from_iter(
                    it.world.timers.iter().filter(|it| it.about != PartId::NONE).cloned(),
                )
            };
            assert_eq!(lasting(&dm), lasting(&once), "{seed}");
        }
    }
    assert!(kept * 10 > tried * 9, "only {kept} of {tried} commands came out alike");
}

#[test]
fn different_commands_make_and_lose_nothing_however_they_are_settled() {
    let mut contested = 0;
    for seed in 0..SEEDS {
        let (mut dm, who) = adventurer(seed);
        dm.world.stash = Default::default();
        let (mut player, handed) = (player_of(&mut dm, who), dm.of(who).inventory.clone());
        let base = ledger(&dm, who, &handed);
        for step in (0..14).map(|step| seed * 1000 + step) {
            step_on(&mut dm, who, step, Repertoire::NoRestsOrLevels);
            step_on(&mut player, who, step + 500, Repertoire::NoRestsOrLevels);
        }
        let [mine, theirs] = [&dm, &player].map(|it| ledger(it, who, &handed));
        for &side in Side::ALL {
            let mut dm = dm.clone();
            take_back(&mut dm, settled(sent_back(&player, who, 1), side), seed);
            let after = ledger(&dm, who, &handed);
            for key in [&base, &mine, &theirs, &after].into_iter().flat_map(|it| it.keys()) {
                if key.starts_with(CHARGES)
                    && [&mine, &theirs, &after].iter().any(|it| !it.contains_key(key))
                {
                    continue;
                }
                let [base, mine, theirs, after] = [&base, &mine, &theirs, &after]
                    .map(|it| it.get(key).copied().unwrap_or_default());
                let counter = dm.of(who).counters.iter().find(|it| it.name == *key);
                let wand = handed.items.iter().find(|it| *key == format!("{CHARGES}{}", it.id));
                let charges =
                    wand.and_then(|it| dm.world.magic_item(it)).map(|it| it.activity.uses);
                let clings = handed
                    .items
                    .iter()
                    .any(|it| it.magic.cursed && it.magic.attuned && it.lot().to_string() == *key);
                let wanted = match side {
                    // Each of these is a thing of its own, so only the total is known.
                    _ if key.starts_with(NEW) => {
                        let [mine, theirs, after] = [mine, theirs, after].map(|it| it[0] + it[1]);
                        assert!(
                            (mine.min(theirs)..=mine + theirs).contains(&after),
                            "{seed} {key}"
                        );
                        continue;
                    }
                    _ if theirs == base || theirs == mine => mine,
                    Side::Mine | Side::Both if clings => mine,
                    _ if mine == base => theirs,
                    Side::Theirs => theirs,
                    Side::Mine => mine,
                    Side::Both => {
                        contested += 1;
                        let [kept, stashed] = [0, 1].map(|it| mine[it] + theirs[it] - base[it]);
                        // What is not there cannot be spent, or go into the stash.
                        let most =
                            counter.map(|it| it.most).or(charges).map_or(i64::MAX, i64::from);
                        [kept.clamp(0, most), (stashed + kept.min(0)).max(mine[1])]
                    }
                };
                assert_eq!(after, wanted, "{seed}, {key}, {side:?}: {base:?} {mine:?} {theirs:?}");
            }
        }
    }
    assert!(contested > 80, "only {contested} amounts were changed differently on both sides");
}

#[test]
fn no_row_or_line_shows_an_id_or_a_key_and_the_journal_has_the_final_hp() {
    for seed in 0..SEEDS {
        let (mut dm, who) = adventurer(seed);
        let mut player = player_of(&mut dm, who);
        for step in (0..14).map(|step| seed * 1000 + step) {
            step_on(&mut dm, who, step, Repertoire::Everything);
            step_on(&mut player, who, step + 500, Repertoire::Everything);
        }
        let (parcel, hp) = (sent_back(&player, who, 1), dm.of(who).hp);
        let rows = rows(&dm, &parcel);
        take_back(&mut dm, settled(parcel, Side::ALL[seed as usize % 3]), seed);
        for line in rows.iter().chain(&dm.report) {
            let digits = line.split(|it: char| !it.is_ascii_digit() && it != ',');
            let is_raw = line.contains(['_', '{', '"']) || line.contains("own/");
            assert!(!is_raw && digits.map(str::len).all(|it| it < 7), "{seed}: {line}");
        }
        let after = dm.of(who);
        let said = dm.report.iter().find_map(|it| it.strip_prefix("HP: "));
        let wanted = (after.hp != hp).then(|| format!("{}.", after.hp));
        assert!(after.dead || said == wanted.as_deref(), "{seed}: {:?}", dm.report);
    }
}

/// What it is in the catalog, whatever it is called.
fn kind(item: &Item) -> &str {
    if item.kind == ItemKind::Coins { "coins" } else { &item.ware }
}

fn holdings(inventory: &Inventory, sign: i64, totals: &mut BTreeMap<String, i64>) {
    for item in &inventory.items {
        *totals.entry(kind(item).into()).or_default() += sign * amount(item);
    }
}

fn with_gear(luck: &mut RandomPlayer, world: &World, who: CreatureId) -> Box<dyn Command> {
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
fn with_everything_added_up_no_coin_or_item_is_made_or_lost_and_nobody_is_impossible() {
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
            // What a rest on both sides used up counts once.
            let have_rested =
                [&dm, &player].iter().all(|it| !it.of(who).health.rests.recent.is_empty());
            let choices = all_added(&dm, &parcel);
            let shortfalls = merged(&dm, &parcel, &choices).shortfalls;
            let world = rolled(&dm.world, &TakeBack { parcel, choices }, seed)
                .unwrap_or_else(|it| panic!("{seed}: {it:?}"))
                .world;
            let (after, mut made) = (world.character(who).unwrap(), BTreeMap::new());
            [&after.inventory, &world.stash, &base]
                .into_iter()
                .for_each(|it| holdings(it, 1, &mut made));
            let before = [&dm.of(who).inventory, &dm.world.stash, &player.of(who).inventory];
            before.into_iter().for_each(|it| holdings(it, -1, &mut made));
            // What both sides got rid of altogether cannot have gone twice.
            let is_gone = |item: &&Item| {
                [dm.of(who), player.of(who)].iter().all(|owner| {
                    let mut items = owner.inventory.items.iter();
                    !items.any(|it| it.lot() == item.lot() && !is_stashed(owner, it))
                })
            };
            let gone = Vec::from_iter(base.items.iter().filter(is_gone).map(kind));
            made.retain(|key, amount| *amount != 0 && !gone.contains(&key.as_str()));
            // Only what both sides used up can be over, and the DM is told of that.
            assert!(
                (have_rested || made.len() <= shortfalls.len()) && made.values().all(|&it| it > 0),
                "{seed}: {made:?} {shortfalls:?} {:?}",
                rows(&dm, &sent_back(&player, who, serial))
            );
            exact += i32::from(made.is_empty());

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
