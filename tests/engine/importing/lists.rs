use crate::table::*;
use houserules::exchange::import::list::{self, AddList, Reading};

#[test]
fn a_pasted_list_is_read_as_people_write_it() {
    let lists = [
        ("2x Torch", 2000),
        ("- torches x3", 3000),
        ("50' hempen rope\n50 ft. of rope\n10-foot pole", 17_000),
        ("Backpack:\n3 potions of healing", 1500),
        ("rations x5 days", 10_000),
        ("1,000 ball bearings", 2000),
        ("crowbar, tinderbox, 2 torches", 8000),
        ("Rope (50 ft), 10 lb", 10_000),
        ("Iron idol, 1,5 kg", 3000),
        ("Item\tQty\tWeight\r\nGlass eye\t4\t0.25\r\n", 1000),
        ("\u{feff}100 gp", 2000),
        ("Rations (10 days), 15 lb", 15_000),
        ("10 days of rations, 1 lb each", 10_000),
        ("```csv\nItem,Qty,Weight\n\"Idol, iron\",2,1.5\n,,\nTotal,2,3\n```", 3000),
    ];
    for (text, thousandths) in lists {
        let mut table = hard_roads();
        let who = table.anyone();
        table.play(AddList { who, lines: list::read(text, Units::Imperial).unwrap() });
        assert_eq!(table.load(who).carried, Weight(thousandths), "{text}");
    }
    let [Reading::Own(sword)] = &list::read("+1 longsword", Units::Imperial).unwrap()[..] else {
        panic!()
    };
    assert_eq!((sword.quantity, sword.weapon.bonus, sword.weight), (1, 1, lb(3)));
    let unknown = list::read("A strange key", Units::Imperial).unwrap();
    assert!(matches!(unknown[..], [Reading::Weightless(_)]));
    assert!(list::read(&"Torch\n".repeat(301), Units::Imperial).is_err());
}

#[test]
fn markers_measures_coins_and_curly_quotes_are_told_from_quantities() {
    let lists = [
        ("1. Dagger\n2. Shortbow", "1 Dagger, 1 Shortbow"),
        ("1. Dagger / 2. Shortbow", "1 Dagger, 1 Shortbow"),
        ("3) 2 daggers\nb) Torch\n[x] Tent\n• 4 darts", "2 Dagger, 1 Torch, 1 Tent, 4 Dart"),
        ("2 Shortbow\ntwo torches\na crowbar", "2 Shortbow, 2 Torch, 1 Crowbar"),
        ("Rations (10 days)", "10 Rations"),
        ("5 days of rations", "5 Rations"),
        ("5 days’ rations\nRations, 3 days", "5 Rations, 3 Rations"),
        ("Rations (1 day) x5\nRATIONS (10)", "5 Rations, 10 Rations"),
        ("100 ft of rope\nRope (50 feet)", "2 Rope, 1 Rope"),
        ("Arrows (20)\n2 flasks of oil\nOil (3 flasks)", "20 Arrows, 2 Oil, 3 Oil"),
        ("10 gp, 5 sp", "10 gp, 5 sp"),
        ("15gp", "15 gp"),
        ("1,200 GP 3cp\nGold: 15\n7 silver pieces", "1200 gp, 3 cp, 15 gp, 7 sp"),
        ("Dagger, 2 torches and 15gp", "1 Dagger, 2 Torch, 15 gp"),
        ("Thieves’ Tools", "1 Thieves' Tools"),
        ("2\u{a0}healer’s kits", "2 Healer's Kit"),
        ("Lantern, Hooded\nBlock and Tackle", "1 Lantern, Hooded, 1 Block and Tackle"),
        ("Two Moons Amulet\nRuby worth 50 gp", "1 Two Moons Amulet?, 1 Ruby worth 50 gp?"),
        ("A pouch containing 10 gp\n20 crossbow bolts", "1 Pouch, 10 gp, 20 Bolts"),
        ("0 torches\nItem,Qty,Weight\nBead,1,200,1", "unread, unread"),
    ];
    let said = |reading: &Reading| match reading {
        Reading::Standard(ware, quantity) => format!("{quantity} {}", ware.name),
        Reading::Own(coins) => format!("{} {}p", coins.quantity, coins.name[..1].to_lowercase()),
        Reading::Weightless(item) => format!("{} {}?", item.quantity, item.name),
        Reading::Unread(_) => "unread".into(),
    };
    for (text, expected) in lists {
        let read: Vec<_> = list::read(text, Units::Imperial).unwrap().iter().map(said).collect();
        assert_eq!(read.join(", "), expected, "{text}");
    }
}
