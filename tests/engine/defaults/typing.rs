//! A slip of the finger is put right or named, and never taken without a word.

use crate::table::*;
use houserules::campaign::character::Class;
use houserules::engine::d20::D20;
use houserules::exchange::import::list::{self, Reading};
use houserules::game::ClassKind;
use houserules::rules::checks::called;
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::basics::Basics;
use houserules::rules::party::basics::SaveBasics;
use houserules::rules::party::roster::SaveCharacter;
use houserules::text::typed::{self, Unreadable};

#[test]
fn a_misspelled_class_has_a_nearest_name_and_a_homebrew_one_has_none() {
    use ClassKind::*;
    let slips = [
        ("Barbarain", Barbarian),
        ("rouge", Rogue),
        ("Sorceror", Sorcerer),
        ("Paliden", Paladin),
        ("Barb", Barbarian),
        (" WIZZARD", Wizard),
    ];
    for (typed, meant) in slips {
        assert_eq!(classes::meant_by(typed), Some(meant), "{typed}");
    }
    for typed in
        ["Wizard", "Battle Master Fighter", "Blood Hunter", "Warden", "Witch", "Adventurer", ""]
    {
        assert_eq!(classes::meant_by(typed), None, "{typed}");
    }
}

#[test]
fn a_level_past_20_waits_for_the_dms_word_however_it_is_reached() {
    let mut table = Table::under(Preset::Standard2014);
    let warning = "Ann would be level 21, and the rules end at 20.";
    let basics = Basics { name: "Ann".into(), level: 21, ..Basics::blank() };
    assert_eq!(table.obstacle(SaveBasics { rows: vec![basics] }), warning);
    let classes = vec![Class::new("Fighter", 12), Class::new("Wizard", 9)];
    let profile = Profile { classes, ..Profile::named("Ann") };
    assert_eq!(table.obstacle(SaveCharacter { who: None, profile }), warning);

    let who = table.seat(|it| (it.name, it.classes) = ("Ann".into(), vec![Class::new("Monk", 20)]));
    let level_up = || LevelUp { who, class: "Monk".into(), rolls_hp: false, ..Default::default() };
    assert_eq!(table.obstacle(level_up()), warning);
    table.roll(level_up(), &[YES]);
    table.play(SaveCharacter { who: Some(who), profile: table.of(who).profile.clone() });
}

#[test]
fn a_total_that_the_dice_cannot_give_is_doubted() {
    let mut roll = D20::flat(5);
    assert_eq!(called::doubt(&roll, 99).unwrap(), "can only come to 6 to 25, not 99");
    assert_eq!(
        [5, 6, 25, 26].map(|it| called::doubt(&roll, it).is_some()),
        [true, false, false, true]
    );
    roll.terms.push(Effect::new("Bless", Change::Dice(Scope::Everything, 1, 4)));
    assert_eq!(called::reach(&roll), (7, 29));
    roll.terms.push(Effect::new("Bane", Change::Dice(Scope::Everything, -1, 4)));
    assert_eq!(called::reach(&roll), (3, 28));
}

#[test]
fn two_numbers_are_not_one() {
    for text in ["1 2", "12 50", "1\u{a0}2", "1 2345"] {
        assert_eq!(typed::number(text, 0), Err(Unreadable::Spaced), "{text}");
        assert!(damage::read_damage(text).is_err(), "{text}");
    }
    assert_eq!([" 12 ", "1 200", "- 3"].map(|it| typed::number(it, 0).unwrap()), [12, 1200, -3]);
}

fn read(text: &str) -> String {
    let said = |reading: &Reading| match reading {
        Reading::Standard(ware, quantity) => format!("{quantity} {}", ware.name),
        Reading::Own(item) | Reading::Weightless(item) => {
            format!("{} {}", item.quantity, item.name)
        }
        Reading::Unread(cause) if cause.contains("no minus") => "minus".into(),
        Reading::Unread(_) => "unread".into(),
    };
    list::read(text, Units::Imperial).unwrap().iter().map(said).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_minus_in_a_list_is_told_from_a_bullet() {
    for text in ["-5 gp", "−5gp", "- -5 gp", "Gold: -5", "-2 torches", "Item,Qty\nTorch,-2"] {
        assert_eq!(read(text), "minus", "{text}");
    }
    assert_eq!(read("10 gp, -5 sp, Torch"), "10 Gold pieces | minus | 1 Torch");
    assert_eq!(read("10 gp, -5 sp"), "10 Gold pieces | minus");
    assert_eq!(read("- 5 gp"), "5 Gold pieces");
    assert_eq!(read("-Torch\n-5 gp"), "1 Torch | 5 Gold pieces");
}

#[test]
fn quotes_and_markdown_are_no_part_of_a_name() {
    let lists = [
        ("Item,Qty,Weight\n\"Idol,\r\ncracked\",2,1\nTorch,1,1", "2 Idol, cracked | 1 Torch"),
        ("Item\tQty\tNotes\nTorch\t2\t\"lit\nonce\"\nTent\t1\t", "2 Torch | 1 Tent"),
        ("Item;Qty\n\"The \"\"Eye\"\"\";3", "3 The \"Eye\""),
        ("12\" idol\n6\" nail", "1 12\" idol | 1 6\" nail"),
        ("\"Lucky\" coin\nTorch", "1 \"Lucky\" coin | 1 Torch"),
        ("**Torch**", "1 Torch"),
        (
            "## Gear\n**Camp:**\n* *Tent*\n- 2x __Torch__\n- `Crowbar` x3",
            "1 Tent | 2 Torch | 3 Crowbar",
        ),
        ("- [x] [Torch](https://example.org/torch)\n- ~~Tent~~", "1 Torch | unread"),
        ("| Item | Qty |\n|---|--:|\n| **Torch** | 4 |", "4 Torch"),
    ];
    for (text, expected) in lists {
        assert_eq!(read(text), expected, "{text}");
    }
}
