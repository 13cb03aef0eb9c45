use crate::table::*;
use houserules::campaign::health::Counter;
use houserules::campaign::inventory::ItemKind;
use houserules::game::RestLength;
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::money;
use houserules::rules::gear::stash::Stash;
use houserules::rules::party::advancement::{AwardXp, LevelUp, SetCounters, has_earned_a_level};
use houserules::rules::party::roster::SitOut;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;

#[test]
fn each_rest_refills_its_own_counters() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    let counter = |name: &str, short_rest| Counter { used: 2, short_rest, ..Counter::new(name, 3) };
    table.play(SetCounters {
        who,
        counters: vec![counter("Ki", true), counter("Level 1 slots", false)],
    });
    for (length, used) in [(RestLength::Short, [0, 2]), (RestLength::Long, [0, 0])] {
        table.play(TakeRest { length, party: vec![Resting::plainly(who)] });
        assert!(table.of(who).counters.iter().map(|counter| counter.used).eq(used));
    }
}

#[test]
fn xp_earns_a_level_which_adds_a_die_and_hp() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, _) = (table.seat(|hero| hero.scores[2] = 14), table.anyone());
    table.play(AwardXp { total: 599 });
    assert!(!has_earned_a_level(table.of(who)));
    table.play(AwardXp { total: 2 });
    assert!(has_earned_a_level(table.of(who)));
    table.play(LevelUp { who, class: "Barbarian".into(), rolls_hp: false, ..Default::default() });
    table.roll(
        LevelUp { who, class: "barbarian".into(), rolls_hp: true, ..Default::default() },
        &[Total(12)],
    );
    assert_eq!(
        (table.max_hp(who), table.of(who).profile.class_line().as_str()),
        (10 + 9 + 14, "Adventurer 1 / Barbarian 2")
    );
}

#[test]
fn the_stash_holds_gear_and_splits_to_the_copper() {
    let mut table = Table::under(Preset::Standard2024);
    let party = [table.anyone(), table.anyone(), table.anyone()];
    table.gain(party[0], "Explorer's Pack", None);
    table.play(Handle {
        who: party[0],
        item: table.item(party[0], "Backpack"),
        handling: Handling::Stash(1),
    });
    table.play(Stash::Take { item: table.world.stash.items[0].id, quantity: 1, who: party[1] });
    assert_eq!(party.map(|who| table.load(who).carried), [lb(0), lb(55), lb(0)]);
    table.play(Stash::AddMoney(Money::gold(100)));
    table.play(Stash::Split);
    assert_eq!(
        party.map(|who| money::worth(&table.of(who).inventory, ItemKind::Coins)),
        [Money(3333); 3]
    );
    assert_eq!(money::worth(&table.world.stash, ItemKind::Coins), Money(1));
}

#[test]
fn someone_sitting_out_is_passed_by_until_they_return() {
    let mut table = Table::under(Preset::Standard2014);
    let (away, _) = (table.anyone(), table.anyone());
    table.play(hit(away, 10));
    table.play(SitOut { who: away, sits_out: true });
    table.play(skip(Seconds::DAY * 30));
    table.play(AwardXp { total: 100 });
    table.play(SitOut { who: away, sits_out: false });
    table.roll(skip(Seconds::ROUND), &[Passed(true)]);
    assert_eq!((table.of(away).hp, table.of(away).xp), (0, 0));
}
