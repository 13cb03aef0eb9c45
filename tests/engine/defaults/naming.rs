//! A name means the same item wherever it is typed.

use crate::importing::BEYOND;
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::engine::stats;
use houserules::exchange::import::{self, list};
use houserules::rules::gear::handling::{AddItem, Handle, Handling};
use houserules::rules::gear::naming;
use houserules::rules::magic::attunement::{Attunement, Bond};
use houserules::rules::party::importing::Import;
use serde_json::{Value, json};

fn pasted(text: &str) -> Vec<Item> {
    library();
    list::gathered(&list::read(text, Units::Imperial).unwrap()).unwrap().items
}

#[test]
fn every_standard_magic_item_is_found_by_its_pasted_name() {
    let standard = library().items().iter().map(|it| &it.activity);
    for it in standard.filter(|it| catalog::find(&it.name).is_none()) {
        let found: Vec<_> =
            pasted(&it.name).into_iter().map(|it| (it.magic.key, it.quantity)).collect();
        assert_eq!(found, [(it.key.clone(), 1)], "{}", it.name);
    }
}

#[test]
fn no_standard_equipment_is_taken_for_magic() {
    for ware in catalog::WARES.iter() {
        assert_eq!(naming::magic(ware.name), None, "{}", ware.name);
    }
    for name in ["Longsword (2)", "Ring", "Cloak of Grandma", "Sword", "Giant's toe", "Scroll case"]
    {
        assert_eq!(naming::magic(name), None, "{name}");
    }
}

#[test]
fn magic_items_are_found_as_people_write_them() {
    // What is typed; how many, of which magic item, made from which equipment.
    let cases = [
        ("- **cloak of protection** (attuned)", 1, "Cloak of Protection", ""),
        ("2 Potions of Greater Healing", 2, "Potion of Greater Healing", ""),
        ("Potion of Healing (Greater) x3", 3, "Potion of Greater Healing", ""),
        ("+1 longsword", 1, "Weapon +1", "longsword"),
        ("Longsword, +2", 1, "Weapon +2", "longsword"),
        ("+1 Shield", 1, "Shield +1", "shield"),
        ("Half Plate +1", 1, "Armor +1", "half-plate-armor"),
        ("20 Arrows +1", 20, "Ammunition +1", "arrows"),
        ("Flame Tongue (Greatsword)", 1, "Flame Tongue", "greatsword"),
        ("Vicious Mace", 1, "Vicious Weapon", "mace"),
        ("Ring of Fire Resistance", 1, "Ring of Resistance", ""),
        ("Luckstone", 1, "Stone of Good Luck (Luckstone)", ""),
    ];
    for (text, quantity, name, ware) in cases {
        let [item] = &pasted(text)[..] else { panic!("{text}") };
        let found = blank().magic_item(item).map(|it| &*it.activity.name);
        assert_eq!((item.quantity, found, &*item.ware), (quantity, Some(name), ware), "{text}");
    }
    assert_eq!(pasted("Cloak of Protection, Boots of Striding and Springing, 5 gp").len(), 3);
    for text in ["Scroll of Fireball", "Spell Scroll (Fireball)"] {
        let scroll = pasted(text).remove(0).magic.scroll.unwrap();
        assert_eq!((&*scroll.key, scroll.level), ("fireball", 3));
    }
}

fn defenses(table: &Table, who: CreatureId) -> (i32, String) {
    (stats::armor_class(&table.world, table.of(who)), table.d20(who, Test::Save(Ability::Wisdom)))
}

#[test]
fn a_typed_cloak_of_protection_protects_and_a_renamed_rag_does_not() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(AddItem { who, item: Item::new("Cloak of Protection", 1, lb(1)) });
    let cloak = table.item(who, "Cloak of Protection");
    table.play(Attunement { who, id: cloak, bond: Bond::Attune });
    assert_eq!(defenses(&table, who), (11, "d20 +1".into()));

    table.carry(who, lb(1), None);
    let handling = Handling::Edit(Item::new("Ring of Protection", 1, lb(1)).into());
    table.play(Handle { who, item: table.item(who, "Stone"), handling });
    assert!(table.of(who).inventory.items[1].magic.key.is_empty());
}

#[test]
fn an_imported_cloak_counts_once_and_stops_when_it_is_given_up() {
    let seated = |name: Option<&str>| {
        let mut file: Value = serde_json::from_str(BEYOND).unwrap();
        let bonus = |kind| json!({"type": "bonus", "subType": kind, "value": 1, "componentId": 90, "requiresAttunement": true});
        let bonuses = json!([bonus("armor-class"), bonus("saving-throws")]);
        if let Some(name) = name {
            let definition = json!({"id": 90, "name": name, "magic": true, "canAttune": true, "grantedModifiers": bonuses});
            let cloak =
                json!({"id": 91, "equipped": true, "isAttuned": true, "definition": definition});
            file["data"]["inventory"].as_array_mut().unwrap().push(cloak);
            file["data"]["modifiers"]["item"] = bonuses;
        } else {
            file["data"]["modifiers"]["item"] = json!([]);
        }
        let mut table = Table::under(Preset::Standard2024);
        table.play(Import { characters: vec![import::read(&file.to_string()).unwrap().character] });
        let who = table.world.characters[0].id;
        (table, who)
    };
    let [bare, unknown] =
        [None, Some("Odd cloak")].map(seated).map(|(table, who)| defenses(&table, who));
    assert_eq!(unknown.0, bare.0 + 1);
    let (mut table, who) = seated(Some("Cloak of Protection"));
    assert_eq!(defenses(&table, who), unknown);
    table.play(Handle {
        who,
        item: table.item(who, "Cloak of Protection"),
        handling: Handling::Stash(1),
    });
    assert_eq!(defenses(&table, who), bare);
}
