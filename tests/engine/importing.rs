use crate::table::*;
use houserules::exchange::import::list::{self, Reading};
use houserules::exchange::import::{self, Imported};
use houserules::rules::{gear::handling::AddList, party::roster::Import};

pub const FOUNDRY: &str = include_str!("../fixtures/foundry-actor.json");
pub const BEYOND: &str = include_str!("../fixtures/beyond-character.json");

fn seated(text: &str) -> (Table, Id, Vec<String>) {
    let Imported { character, notes } = import::read(text).unwrap();
    let mut table = hard_roads();
    table.play(Import(vec![character]));
    let who = table.campaign.characters[0].id;
    (table, who, notes)
}

#[test]
fn a_foundry_actor_is_worked_out_from_its_items() {
    let (table, who, notes) = seated(FOUNDRY);
    let profile = &table.of(who).profile;
    assert_eq!(profile.scores, [19, 14, 14, 8, 12, 10]);
    // 10 + 6 + 4 from the dice, and at each level 2 for Constitution and 1 as a bonus.
    assert_eq!((table.of(who).hp, table.max_hp(who), profile.armor_class), (20, 29, 16));
    // 45 + 5 + 4, and 50 coins.
    assert_eq!(table.load(who).carried, lb(55));
    let torch = table.of(who).inventory.item(table.item(who, "Torch")).unwrap();
    assert_eq!(torch.inside, Some(table.item(who, "Backpack")));
    assert_eq!(notes, ["Effects not applied, in whole or in part: Might."]);
}

#[test]
fn older_foundry_layouts_and_windows_files_read_the_same() {
    let read = |text: &str| import::read(text).unwrap().character;
    assert_eq!(read(&FOUNDRY.replace("\"system\":", "\"data\":")), read(FOUNDRY));
    assert_eq!(
        read(&format!("```json\n{}```", BEYOND.replace("\"id\":2,", "\"id\":\"2\","))).profile,
        read(BEYOND).profile
    );
    assert_eq!(read(&format!("\u{feff}{}", BEYOND.replace('\n', "\r\n"))), read(BEYOND));
}

#[test]
fn a_beyond_character_counts_bundles_and_ignores_what_is_not_attuned() {
    let (table, who, _) = seated(BEYOND);
    let profile = &table.of(who).profile;
    assert_eq!(profile.scores, [8, 17, 14, 16, 10, 14]);
    assert_eq!((table.of(who).hp, table.max_hp(who), profile.armor_class), (19, 24, 14));
    // Two bundles of arrows, the armor, and 25 coins.
    assert_eq!((table.load(who).carried, table.speed(who)), (Weight(12_500), 25));
}

#[test]
fn a_bad_character_file_is_refused_by_cause() {
    let cases = [
        ("", "empty"),
        ("name,hp", "not JSON"),
        ("{}", "neither"),
        (&FOUNDRY[..200], "cut short"),
        (&"[".repeat(100_000), "nested too deeply"),
        (&" ".repeat(21 << 20), "20 MB"),
        (&FOUNDRY.replace("\"character\"", "\"npc\""), "“npc”"),
        (&FOUNDRY.replace("\"value\":8", "\"value\":800"), "from 1 to 99"),
        (include_str!("../fixtures/format-1.json"), "Restore a campaign"),
    ];
    for (text, expected) in cases {
        let cause = import::read(text).err().unwrap();
        assert!(cause.contains(expected), "{cause}");
    }
}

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
    ];
    for (text, thousandths) in lists {
        let mut table = hard_roads();
        let who = table.anyone();
        table.play(AddList(who, list::read(text, Units::Imperial).unwrap()));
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
