//! A D&D Beyond character's gear.

use super::adjustment;
use super::modifiers::Modifiers;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::magic::Slot;
use crate::exchange::import::draft::Remark;
use crate::exchange::import::features::Filed;
use crate::exchange::import::gear::{self, Listed};
use crate::exchange::import::magic::Power;
use crate::exchange::import::{Imported, decimal, members, name, optional, small, whole, words};
use crate::game::limits;
use crate::text::keyed::Keyed;
use serde_json::Value;

pub fn kind(definition: &Value) -> Option<ItemKind> {
    Some(match (words(&definition["filterType"]), whole(&definition["armorTypeId"])) {
        ("Weapon", _) if whole(&definition["attackType"]) == 2 => ItemKind::RangedWeapon,
        ("Weapon", _) => ItemKind::MeleeWeapon,
        ("Armor", 1) => ItemKind::LightArmor,
        ("Armor", 2) => ItemKind::MediumArmor,
        ("Armor", 3) => ItemKind::HeavyArmor,
        ("Armor", 4) => ItemKind::Shield,
        _ => return None,
    })
}

pub fn has_its_magic(item: &Value) -> bool {
    item["isAttuned"] == true || item["definition"]["canAttune"] != true
}

/// Its modifiers of this type.
fn granted<'a>(item: &'a Value, kind: &str) -> Vec<&'a Value> {
    let all = members(&item["definition"]["grantedModifiers"]).into_iter();
    all.filter(|it| it["type"] == kind && has_its_magic(item)).collect()
}

fn power(sheet: &Value, source: &Value, draft: &mut Imported) -> Power {
    let (definition, limit) = (&source["definition"], &source["limitedUse"]);
    let dice = |it: &Value| {
        name(&it["dice"]["diceString"], &name(&it["value"].to_string().into(), "")).replace(' ', "")
    };
    let healing = granted(source, "bonus")
        .into_iter()
        .filter(|it| it["subType"] == "hit-points" && it["dice"].is_object());
    let is_its = |it: &&Value| it["componentId"] == definition["id"];
    let spells = Vec::from_iter(members(&sheet["spells"]["item"]).into_iter().filter(is_its));
    let spell = |it: &&Value| {
        (
            name(&it["definition"]["name"], ""),
            small(&it["limitedUse"]["minNumberConsumed"]),
            small(&it["castAtLevel"]),
        )
    };
    let mut extra_damage = Vec::new();
    for damage in
        granted(source, "damage").into_iter().filter(|_| definition["filterType"] == "Weapon")
    {
        let (title, when) = (name(&definition["name"], ""), name(&damage["restriction"], ""));
        match when.is_empty() {
            true => extra_damage.push((dice(damage), words(&damage["subType"]).into())),
            false => draft.unless_it_runs(
                &title,
                Remark::Note("Extra damage to add by hand", format!("{title} ({when})")),
            ),
        }
    }
    Power {
        filed: Filed {
            uses: (optional(&limit["maxUses"]), small(&limit["numberUsed"])),
            short_rest: words(&limit["resetType"]).starts_with("Short"),
            rolls: healing.map(|it| (dice(it), "healing".into())).collect(),
            ..Filed::default()
        },
        is_used_up: definition["isConsumable"] == true,
        dc: spells
            .iter()
            .find_map(|it| optional(&it["overrideSaveDc"]))
            .map(|it| it.clamp(1, limits::MODIFIER)),
        spells: spells.iter().map(spell).collect(),
        extra_damage,
        ..Power::default()
    }
}

fn item(sheet: &Value, modifiers: &Modifiers, source: &Value) -> Item {
    let definition = &source["definition"];
    let customized = |kind| adjustment(sheet, kind, &source["id"]);
    let weight = decimal(customized(22)).or(decimal(&definition["weight"])).unwrap_or(0.0);
    let title = name(customized(8), &name(&definition["name"], "Unnamed item"));
    let mut item = gear::item(
        &title,
        optional(&source["quantity"]).unwrap_or(1),
        weight / f64::from(whole(&definition["bundleSize"]).max(1)),
    );
    (item.kind, item.worn) = (kind(definition).unwrap_or(item.kind), source["equipped"] == true);
    if item.kind.is_armor() {
        item.worn = modifiers.armor.is_some_and(|worn| std::ptr::eq(worn, source));
        let granted =
            members(&definition["grantedModifiers"]).into_iter().filter(|_| has_its_magic(source));
        let magic = granted.filter(|it| it["type"] == "bonus" && it["subType"] == "armor-class");
        let magic: i32 = magic.map(|it| small(&it["value"])).sum();
        let is_waived = |kind, subject| !modifiers.all(kind, subject).is_empty();
        let is_muffled =
            item.kind == ItemKind::MediumArmor && is_waived("remove", "stealth-disadvantage");
        let strength = definition.get("strengthRequirement").map(small);
        gear::describe_armor(
            &mut item,
            words(&definition["baseArmorName"]),
            small(&definition["armorClass"]) + magic,
            is_waived("ignore", "heavy-armor-speed-reduction").then_some(0).or(strength),
            is_muffled.then_some(false).or(optional(&definition["stealthCheck"]).map(|it| it == 2)),
        );
    }
    if definition["isContainer"] == true {
        item.holds = gear::capacity(decimal(&definition["capacityWeight"]));
        item.weightless_contents = decimal(&definition["weightMultiplier"]) == Some(0.0);
    }
    if definition["magic"] == true {
        item.magic.rarity = Some(Keyed::read(words(&definition["rarity"])).unwrap_or_default());
        (item.magic.slot, item.magic.consumable) = (
            (definition["canAttune"] == true).then_some(Slot::Held),
            definition["isConsumable"] == true,
        );
        item.magic.attuned = item.magic.slot.is_some() && source["isAttuned"] == true;
    }
    if definition["filterType"] == "Weapon" {
        let replaced = granted(source, "replace-damage-type").first().map(|it| &it["subType"]);
        let of_type = words(replaced.unwrap_or(&definition["damageType"])).to_ascii_lowercase();
        let damage = format!("{} {of_type}", words(&definition["damage"]["diceString"]));
        gear::describe_weapon(&mut item, words(&definition["type"]), &damage);
        let bonus = members(&definition["grantedModifiers"])
            .into_iter()
            .find(|it| it["subType"] == "magic");
        (item.weapon.magical, item.weapon.bonus) =
            (definition["magic"] == true, bonus.map_or(0, |it| whole(&it["value"]).clamp(-10, 10)));
    }
    item
}

pub fn listed(sheet: &Value, modifiers: &Modifiers, draft: &mut Imported) -> Vec<Listed> {
    let (mut listed, carried) =
        (gear::coins(&sheet["currencies"], ""), members(&sheet["inventory"]));
    for source in &carried {
        let key = source["id"].to_string();
        listed.extend(gear::coins(&source["currency"], &key));
        let mut item = item(sheet, modifiers, source);
        power(sheet, source, draft).give_to(&mut item, draft);
        if members(&source["definition"]["properties"]).iter().any(|it| it["name"] == "Finesse") {
            draft.add_finesse(&item);
        }
        listed.push(Listed { key, parent: source["containerEntityId"].to_string(), item });
    }
    // Newer files list a custom item in the inventory as well.
    let is_apart = |custom: &&Value| {
        !carried.iter().any(|it| {
            it["definition"]["id"] == custom["id"] && it["definition"]["name"] == custom["name"]
        })
    };
    for custom in members(&sheet["customItems"]).into_iter().filter(is_apart) {
        let item = gear::item(
            &name(&custom["name"], "Unnamed item"),
            optional(&custom["quantity"]).unwrap_or(1),
            decimal(&custom["weight"]).unwrap_or(0.0),
        );
        listed.push(Listed { key: String::new(), parent: String::new(), item });
    }
    listed
}
