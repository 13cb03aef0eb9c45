use crate::table::*;
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::engine::stats;
use houserules::rules::gear::encumbrance::{Load, Tier};
use houserules::rules::gear::handling::{AddItem, AddWare, Handle, Handling};
use houserules::rules::gear::money::{self, SetCoins, Transact};
use houserules::rules::gear::weighing;
use houserules::rules::party::sample::AddSampleParty;

fn tier(preset: Preset, thousandths: i64) -> Tier {
    Load::new(&Rulebook::of(preset), 10, Size::Medium, false, Weight(thousandths)).tier()
}

fn gold(who: CreatureId, place: Option<ItemId>, pieces: i32) -> SetCoins {
    SetCoins { who, places: vec![(place, vec![0, pieces, 0, 0, 0])] }
}

fn purse(table: &Table, who: CreatureId) -> Money {
    money::worth(&table.of(who).inventory, ItemKind::Coins)
}

#[test]
fn ten_tenths_of_a_pound_make_exactly_one() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.carry(who, lb(49), None);
    (0..10).for_each(|_| table.carry(who, Weight(100), None));
    assert_eq!((table.load(who).carried, table.load(who).tier()), (lb(50), Tier::Unencumbered));
}

#[test]
fn a_tier_begins_above_its_threshold() {
    use Tier::*;
    let expected = [Unencumbered, Encumbered, Encumbered, Heavy, Heavy, OverCapacity];
    let tight = [50_000, 50_020, 100_000, 100_020, 150_000, 150_020];
    let roomy = [100_000, 100_020, 200_000, 200_020, 300_000, 300_020];
    assert_eq!(tight.map(|weight| tier(Preset::Broken, weight)), expected);
    assert_eq!(roomy.map(|weight| tier(Preset::Consequences, weight)), expected);
    assert_eq!(
        [150_000, 150_020].map(|weight| tier(Preset::HardRoads, weight)),
        [Unencumbered, OverCapacity]
    );
}

#[test]
fn load_slows_and_hinders_by_the_rulebook() {
    let cases = [
        (Preset::Consequences, 120, 20, "d20 +0"),
        (Preset::HardRoads, 120, 30, "d20 +0"),
        (Preset::Broken, 120, 10, "d20 +0, disadvantage"),
        (Preset::HardRoads, 300, 5, "d20 +0"),
        (Preset::HardRoads, 301, 0, "d20 +0"),
        (Preset::Consequences, 600, 5, "d20 +0, disadvantage"),
    ];
    for (preset, pounds, speed, roll) in cases {
        let mut table = Table::under(preset);
        let who = table.anyone();
        table.carry(who, lb(pounds), None);
        assert_eq!(table.speed(who), speed, "{preset:?} {pounds}");
        assert_eq!(table.d20(who, Test::Skill(Skill::Stealth)), roll);
        assert_eq!(table.d20(who, Test::Save(Ability::Constitution)), roll);
        assert_eq!(table.d20(who, Test::Save(Ability::Wisdom)), "d20 +0");
    }
}

#[test]
fn powerful_build_is_one_size_up() {
    let capacity = |size, powerful| {
        Load::new(&Rulebook::of(Preset::Broken), 10, size, powerful, lb(0)).capacity
    };
    assert_eq!([capacity(Size::Small, true), capacity(Size::Medium, true)], [lb(150), lb(300)]);
    assert_eq!(
        [capacity(Size::Tiny, false), capacity(Size::Gargantuan, false)],
        [lb(75), lb(1200)]
    );
}

#[test]
fn metric_tiers_and_what_to_shed() {
    let load = Load::new(&Rulebook::of(Preset::Broken), 17, Size::Medium, false, lb(180));
    let limits: Vec<_> = load.tiers.iter().map(|(_, above)| Units::Metric.weight(*above)).collect();
    assert_eq!(limits, ["42.5 kg", "85 kg", "127.5 kg"]);
    assert_eq!(load.to_shed(), [(lb(10), Tier::Encumbered), (lb(95), Tier::Unencumbered)]);
}

#[test]
fn a_magic_bag_weighs_only_itself_even_inside_a_backpack() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let inside = Some(table.gain(who, "Backpack", None));
    let item =
        Item { inside, holds: lb(500), weightless_contents: true, ..Item::new("Bag", 1, lb(15)) };
    table.play(AddItem { who, item });
    table.carry(who, lb(200), Some(table.item(who, "Bag")));
    assert_eq!(table.load(who).carried, lb(20));
}

#[test]
fn a_dropped_pack_takes_its_contents_and_coins_with_it() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let item = table.gain(who, "Backpack", None);
    table.carry(who, lb(29), Some(item));
    table.play(gold(who, Some(item), 50));
    table.carry(who, lb(35), None);
    table.play(Handle { who, item, handling: Handling::Drop(1) });
    assert_eq!((table.load(who).carried, purse(&table, who)), (lb(35), Money::ZERO));
    table.play(Handle { who, item, handling: Handling::PickUp });
    assert_eq!((table.load(who).carried, purse(&table, who)), (lb(70), Money::gold(50)));
}

#[test]
fn coins_in_a_bag_of_holding_can_be_spent_but_weigh_nothing() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let bag = table.gain(who, "Bag of Holding", None);
    table.play(gold(who, Some(bag), 1000));
    table.play(gold(who, None, 25));
    assert_eq!(
        (purse(&table, who), table.load(who).carried),
        (Money::gold(1025), lb(5) + Weight(500))
    );
}

#[test]
fn a_bag_goes_neither_into_itself_nor_too_deep() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let item = table.gain(who, "Backpack", None);
    let innermost = (0..10).fold(item, |outer, _| table.gain(who, "Sack", Some(outer)));
    for into in [item, innermost] {
        let refusal = table.refusal(Handle { who, item, handling: Handling::Move(1, Some(into)) });
        assert_eq!(refusal, "Backpack cannot go inside itself.");
    }
    let item = Item { inside: Some(innermost), ..Item::new("Pea", 1, lb(0)) };
    assert!(table.refusal(AddItem { who, item }).contains("10 containers"));
}

#[test]
fn each_pack_unpacks_to_its_listed_weight() {
    let packs: Vec<_> = catalog::WARES.iter().filter(|ware| ware.kind == ItemKind::Pack).collect();
    assert_eq!(packs.len(), 7);
    for pack in packs {
        let mut table = Table::under(Preset::Standard2024);
        let who = table.anyone();
        table.gain(who, pack.name, None);
        assert_eq!(table.load(who).carried, pack.weight, "{}", pack.name);
        assert_eq!(table.of(who).inventory.contents(None).count(), 1);
    }
}

#[test]
fn a_mount_carries_its_own_load() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let mule = table.gain(who, "Mule", None);
    table.gain(who, "Explorer's Pack", Some(mule));
    let on_mule = weighing::borne_by(&table.world.rulebook, &table.of(who).inventory, Some(mule));
    assert_eq!((table.load(who).carried, on_mule), (lb(0), lb(55)));
}

#[test]
fn handing_over_takes_part_of_a_stack_or_a_whole_pack() {
    let mut table = Table::under(Preset::Broken);
    let (who, friend) = (table.anyone(), table.anyone());
    table.gain(who, "Explorer's Pack", None);
    table.play(Handle { who, item: table.item(who, "Torch"), handling: Handling::Give(4, friend) });
    assert_eq!([who, friend].map(|id| table.load(id).carried), [lb(51), lb(4)]);
    table.play(Handle {
        who,
        item: table.item(who, "Backpack"),
        handling: Handling::Give(1, friend),
    });
    assert_eq!([who, friend].map(|id| table.load(id).carried), [lb(0), lb(55)]);
    assert_eq!(table.of(friend).inventory.contents(None).count(), 2);
}

#[test]
fn buying_makes_change_and_prices_part_of_a_bundle() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.play(SetCoins { who, places: vec![(None, vec![1, 0, 0, 0, 3])] });
    table.play(AddWare {
        who,
        ware: catalog::find("arrows").unwrap(),
        quantity: 10,
        inside: None,
        paying: true,
    });
    assert_eq!(money::coins_in(&table.of(who).inventory, None), [0, 9, 0, 5, 3]);
    assert_eq!(table.load(who).carried, Weight(500 + 17 * 20));
    let refusal = table.refusal(Transact { who, amount: Money::gold(-10) });
    assert_eq!(refusal, "Hero 1 has 9.53 gp, which is 0.47 gp short.");
}

#[test]
fn trade_bars_cash_in_at_face_value() {
    for (metal, values) in [("Silver", [5, 50, 125, 250]), ("Gold", [50, 500, 1250, 2500])] {
        for (pounds, value) in [1, 10, 25, 50].into_iter().zip(values) {
            let mut table = Table::under(Preset::HardRoads);
            let who = table.anyone();
            let item = table.gain(who, &format!("{metal} Bar ({pounds} lb)"), None);
            assert_eq!(table.load(who).carried, lb(pounds));
            table.play(Handle { who, item, handling: Handling::CashIn(1) });
            assert_eq!(purse(&table, who), Money::gold(value));
        }
    }
}

#[test]
fn armors_strength_requirement_gives_way_to_load_tiers() {
    for (preset, speed) in [(Preset::Standard2014, 20), (Preset::Consequences, 30)] {
        let mut table = Table::under(preset);
        let who = table.anyone();
        let item = table.gain(who, "Chain Mail", None);
        table.play(Handle { who, item, handling: Handling::Wear });
        assert_eq!(table.speed(who), speed);
        assert_eq!(table.d20(who, Test::Skill(Skill::Stealth)), "d20 +0, disadvantage");
    }
}

#[test]
fn part_of_a_stack_is_dropped_and_rejoins_it() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.play(AddItem { who, item: Item::new("Brick", 10, lb(2)) });
    table.play(Handle { who, item: table.item(who, "Brick"), handling: Handling::Drop(3) });
    assert_eq!(table.load(who).carried, lb(14));
    table.play(Handle { who, item: table.item(who, "Brick"), handling: Handling::PickUp });
    assert_eq!((table.load(who).carried, table.of(who).inventory.items.len()), (lb(20), 1));
}

#[test]
fn coins_are_set_in_every_place_at_once() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    let pouch = Some(table.gain(who, "Pouch", None));
    table.play(SetCoins {
        who,
        places: vec![(None, vec![0, 3, 0, 0, 0]), (pouch, vec![0, 0, 0, 5, 0])],
    });
    assert_eq!(table.purse(who), "3.5 gp");
}

#[test]
fn ac_goes_with_the_armor_and_the_shield() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(AddSampleParty);
    let [who, _, _, wizard] = table.world.party_ids()[..] else { unreachable!() };
    let ac = |table: &Table| [who, wizard].map(|it| stats::armor_class(&table.world, table.of(it)));
    let handle = |table: &mut Table, who, name, handling| {
        table.play(Handle { who, item: table.item(who, name), handling })
    };
    handle(&mut table, who, "Chain Mail", Handling::Give(1, wizard));
    assert_eq!(ac(&table), [10 + 1 + 2, 12]);
    handle(&mut table, wizard, "Chain Mail", Handling::Wear);
    handle(&mut table, who, "Shield", Handling::Drop(1));
    assert_eq!(ac(&table), [10 + 1, 16]);
    handle(&mut table, wizard, "Chain Mail", Handling::Give(1, who));
    handle(&mut table, who, "Chain Mail", Handling::Wear);
    handle(&mut table, who, "Shield", Handling::PickUp);
    assert_eq!(ac(&table), [18, 12]);
}

#[test]
fn dropped_torches_go_back_into_their_pack() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.gain(who, "Explorer's Pack", None);
    let packed = table.of(who).inventory.items.clone();
    table.play(Handle { who, item: table.item(who, "Torch"), handling: Handling::Drop(3) });
    table.play(Handle { who, item: table.item(who, "Torch"), handling: Handling::PickUp });
    assert_eq!(table.of(who).inventory.items, packed);
}

#[test]
fn everything_on_the_list_has_a_price() {
    let free: Vec<_> =
        catalog::WARES.iter().filter(|it| it.price == Money::ZERO).map(|it| it.name).collect();
    assert_eq!(free, [""; 0]);
    assert_eq!(catalog::find("Bag of Holding").unwrap().price, Money::gold(400));
}
