//! A Foundry actor's gear.

use super::actor::Actor;
use super::body;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::magic::Slot;
use crate::exchange::import::gear::{self, Listed};
use crate::exchange::import::{decimal, members, name, optional, small, whole, words};
use crate::text::keyed::Keyed;
use serde_json::Value;

const GEAR: [&str; 7] =
    ["weapon", "equipment", "consumable", "tool", "loot", "backpack", "container"];

/// A part of the body, which is an attack rather than a thing to carry.
pub fn is_natural(item: &Value) -> bool {
    item["type"] == "weapon"
        && (body(item)["type"]["value"] == "natural"
            || body(item)["weaponType"] == "natural"
            || words(&item["name"]).to_ascii_lowercase().starts_with("unarmed strike"))
}

pub fn is_gear(item: &Value) -> bool {
    GEAR.contains(&words(&item["type"])) && !is_natural(item)
}

pub fn has_property(item: &Value, property: &str) -> bool {
    item["properties"][property] == true
        || members(&item["properties"]).iter().any(|it| *it == property)
}

fn is_attuned(item: &Value) -> bool {
    item["attuned"] == true || item["attunement"] == 2
}

fn needs_attunement(item: &Value) -> bool {
    item["attunement"] == 1 || item["attunement"] == 2 || item["attunement"] == "required"
}

fn has_its_magic(item: &Value) -> bool {
    is_attuned(item) || !needs_attunement(item)
}

/// Gear works only while it is equipped, and attuned if it has to be.
pub fn is_working(item: &Value) -> bool {
    !GEAR.contains(&words(&item["type"]))
        || (body(item)["equipped"] == true && has_its_magic(body(item)))
}

/// The AC of a suit, or what a shield adds.
pub fn protection(item: &Value) -> i32 {
    let armor = &body(item)["armor"];
    small(&armor["value"])
        + if has_its_magic(body(item)) { small(&armor["magicalBonus"]) } else { 0 }
}

pub fn kind(item: &Value) -> Option<ItemKind> {
    let body = body(item);
    let subtype = [
        &body["type"]["value"],
        &body["weaponType"],
        &body["armor"]["type"],
        &body["consumableType"],
    ]
    .map(words);
    Some(
        match (
            words(&item["type"]),
            subtype.into_iter().find(|it| !it.is_empty()).unwrap_or_default(),
        ) {
            ("weapon", "simpleR" | "martialR") => ItemKind::RangedWeapon,
            ("weapon", _) => ItemKind::MeleeWeapon,
            ("equipment", "light") => ItemKind::LightArmor,
            ("equipment", "medium") => ItemKind::MediumArmor,
            ("equipment", "heavy") => ItemKind::HeavyArmor,
            ("equipment", "shield") => ItemKind::Shield,
            ("consumable", "ammo") => ItemKind::Ammunition,
            ("tool", _) => ItemKind::Tool,
            _ => return None,
        },
    )
}

fn in_pounds(weight: &Value) -> Option<f64> {
    let factor = match words(&weight["units"]) {
        "kg" => 2.5,
        "tn" => 2000.0,
        "Mg" => 2500.0,
        _ => 1.0,
    };
    decimal(weight).or(decimal(&weight["value"])).map(|amount| amount * factor)
}

pub fn item(source: &Value, is_never_slowed: bool) -> Item {
    let body = body(source);
    let quantity = optional(&body["quantity"]).unwrap_or(1);
    let mut item = gear::item(
        &name(&source["name"], "Unnamed item"),
        quantity,
        in_pounds(&body["weight"]).unwrap_or(0.0),
    );
    (item.kind, item.worn) = (kind(source).unwrap_or(item.kind), body["equipped"] == true);
    if item.kind.is_armor() {
        let says_noise = body["properties"].is_array() || body["stealth"].is_boolean();
        let is_noisy = body["stealth"] == true || has_property(body, "stealthDisadvantage");
        gear::describe_armor(
            &mut item,
            words(&body["type"]["baseItem"]),
            protection(source),
            is_never_slowed.then_some(0).or(body.get("strength").map(small)),
            says_noise.then_some(is_noisy),
        );
    }
    if matches!(words(&source["type"]), "backpack" | "container") {
        let capacity = &body["capacity"];
        item.holds = gear::capacity(
            in_pounds(&capacity["weight"])
                .or(decimal(&capacity["value"]).filter(|_| capacity["type"] == "weight")),
        );
        item.weightless_contents =
            capacity["weightless"] == true || has_property(body, "weightlessContents");
    }
    item.magic.rarity =
        [&body["rarity"], &body["rarities"][0]].into_iter().find_map(|it| Keyed::read(words(it)));
    if needs_attunement(body) {
        (item.magic.slot, item.magic.attuned) = (Some(Slot::Held), is_attuned(body));
        item.magic.rarity.get_or_insert_default();
    }
    if source["type"] == "weapon" {
        let (base, part) = (&body["damage"]["base"], &body["damage"]["parts"][0]);
        let damage = match optional(&base["denomination"]) {
            Some(sides) => {
                format!("{}d{sides} {}", whole(&base["number"]).max(1), words(&base["types"][0]))
            }
            None => format!(
                "{} {}",
                words(&part[0]).split(['+', '[']).next().unwrap_or_default().trim(),
                words(&part[1])
            ),
        };
        let make = body["type"].get("baseItem").unwrap_or(&body["baseItem"]);
        gear::describe_weapon(&mut item, words(make), &damage);
        // Before there was a field for it, a +1 weapon had a bonus to its attack.
        let bonuses = [&body["magicalBonus"], &body["attack"]["bonus"], &body["attackBonus"]];
        item.weapon.bonus = bonuses.into_iter().find_map(optional).unwrap_or(0).clamp(-10, 10);
        item.weapon.magical = item.weapon.bonus > 0 || has_property(body, "mgc");
    }
    item
}

pub fn listed(actor: &mut Actor, is_never_slowed: bool) -> Vec<Listed> {
    let mut listed = gear::coins(actor.stored("currency"), "");
    for source in actor.items.iter().filter(|item| is_gear(item)) {
        let (key, parent) = (words(&source["_id"]), words(&body(source)["container"]));
        let mut item = item(source, is_never_slowed);
        super::features::power(actor, source).give_to(&mut item, &mut actor.draft);
        listed.push(Listed { key: key.into(), parent: parent.into(), item });
        listed.extend(gear::coins(&body(source)["currency"], key));
    }
    listed
}
