//! A Foundry dnd5e actor. Its layout changed often, so each figure is looked for by shape.

mod effects;

use super::gear::{self, Listed};
use super::{
    Imported, add_slots, class, decimal, learn, members, name, optional, small, whole, words,
};
use crate::campaign::character::Movement;
use crate::campaign::health::DamageType;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::magic::Slot;
use crate::campaign::weapon::read_damage;
use crate::campaign::{Ability, Character, Feet, Id, Profile, Size, Skill, catalog, limits};
use crate::keyed::Keyed;
use effects::{Extras, apply_effects};
use serde_json::Value;

/// In the order of `Skill`.
const SKILLS: [&str; 18] = [
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf",
    "per", "rel", "slt", "ste", "sur",
];
const GEAR: [&str; 7] =
    ["weapon", "equipment", "consumable", "tool", "loot", "backpack", "container"];

fn body(document: &Value) -> &Value {
    if document["system"].is_object() { &document["system"] } else { &document["data"] }
}

pub fn is_actor(root: &Value) -> bool {
    root["type"].is_string() && body(root)["attributes"].is_object()
}

fn has_property(item: &Value, property: &str) -> bool {
    item["properties"][property] == true
        || members(&item["properties"]).iter().any(|it| *it == property)
}

fn is_attuned(item: &Value) -> bool {
    item["attuned"] == true || item["attunement"] == 2
}

fn needs_attunement(item: &Value) -> bool {
    item["attunement"] == 1 || item["attunement"] == 2 || item["attunement"] == "required"
}

fn max_hp(
    hp: &Value,
    classes: &[&Value],
    profile: &Profile,
    extras: &Extras,
    notes: &mut Vec<String>,
) -> i32 {
    if let Some(stored) = optional(&hp["max"]) {
        return stored + whole(&hp["tempmax"]);
    }
    let mut total = extras.hp + extras.hp_a_level * profile.level() + small(&hp["tempmax"]);
    for (item, class) in classes.iter().zip(&profile.classes) {
        let advancement =
            members(&body(item)["advancement"]).into_iter().find(|it| it["type"] == "HitPoints");
        for level in 1..=class.level.min(limits::LEVEL) {
            let taken = advancement.map_or(&Value::Null, |it| &it["value"][level.to_string()]);
            let average = class.hit_die / 2 + 1;
            let rolled = if taken == "max" {
                class.hit_die
            } else {
                optional(taken).map_or(average, |_| small(taken))
            };
            notes.extend(
                taken
                    .is_null()
                    .then(|| format!("{} {level} has no HP, so it takes the average.", class.name)),
            );
            total += (rolled + profile.modifier(Ability::Constitution)).max(1);
        }
    }
    for (bonus, times) in
        [(&hp["bonuses"]["level"], profile.level()), (&hp["bonuses"]["overall"], 1)]
    {
        total += small(bonus) * times;
        notes.extend(
            (optional(bonus).is_none() && !words(bonus).is_empty()).then(|| {
                format!("The HP bonus “{}” is a formula, and is left out.", name(bonus, ""))
            }),
        );
    }
    total
}

fn kind(item: &Value) -> Option<ItemKind> {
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
    decimal(weight).or(decimal(&weight["value"])).map(|figure| figure * factor)
}

fn item(source: &Value) -> Item {
    let body = body(source);
    let quantity = optional(&body["quantity"]).unwrap_or(1);
    let mut item = gear::item(
        &name(&source["name"], "Unnamed item"),
        quantity,
        in_pounds(&body["weight"]).unwrap_or(0.0),
    );
    (item.kind, item.worn) = (kind(source).unwrap_or(item.kind), body["equipped"] == true);
    if matches!(words(&source["type"]), "backpack" | "container") {
        let capacity = &body["capacity"];
        item.holds = gear::capacity(
            in_pounds(&capacity["weight"])
                .or(decimal(&capacity["value"]).filter(|_| capacity["type"] == "weight")),
        );
        item.weightless_contents =
            capacity["weightless"] == true || has_property(body, "weightlessContents");
    }
    item.magic.rarity = Keyed::read(words(&body["rarity"]));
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
        if catalog::find(&item.name).is_none() && read_damage(&damage).is_ok() {
            item.weapon.damage = name(&damage.into(), "");
        }
        item.weapon.bonus = whole(&body["magicalBonus"]).clamp(-10, 10);
        item.weapon.magical = item.weapon.bonus > 0 || has_property(body, "mgc");
    }
    item
}

fn armor_class(actor: &Value, profile: &Profile, extras: &Extras, notes: &mut Vec<String>) -> i32 {
    let stored = &body(actor)["attributes"]["ac"];
    let method = Some(extras.armor_method.as_str())
        .filter(|it| !it.is_empty())
        .unwrap_or(words(&stored["calc"]));
    if let Some(fixed) = optional(&stored["value"])
        .or(optional(&stored["flat"]).filter(|_| matches!(method, "flat" | "natural")))
    {
        return fixed;
    }
    let worn = members(&actor["items"]).into_iter().filter(|item| body(item)["equipped"] == true);
    let worn = worn.filter_map(|item| {
        Some((
            small(&body(item)["armor"]["value"]) + small(&body(item)["armor"]["magicalBonus"]),
            kind(item)?,
        ))
    });
    let (armor, shield) = (
        worn.clone().find(|(_, kind)| kind.is_armor()),
        worn.into_iter().find(|(_, kind)| *kind == ItemKind::Shield),
    );
    let dexterity = profile.modifier(Ability::Dexterity);
    let unarmored = 10
        + dexterity
        + match method {
            "unarmoredBarb" => profile.modifier(Ability::Constitution),
            "unarmoredMonk" => profile.modifier(Ability::Wisdom),
            "unarmoredBard" => profile.modifier(Ability::Charisma),
            "mage" | "draconic" => 3,
            _ => 0,
        };
    notes.extend(
        (method == "custom")
            .then(|| "Its AC is a formula, so check the one worked out here.".into()),
    );
    gear::armor_class(armor, dexterity, unarmored)
        + shield.map_or(0, |(bonus, _)| bonus)
        + extras.armor_class
}

fn training(actor: &Value, profile: &mut Profile) {
    let (body, traits) = (body(actor), &body(actor)["traits"]);
    profile.saves = Ability::ALL
        .iter()
        .copied()
        .filter(|it| whole(&body["abilities"][it.key()]["proficient"]) > 0)
        .collect();
    let trained = |least| {
        Skill::ALL
            .iter()
            .copied()
            .filter(|it| whole(&body["skills"][SKILLS[it.index()]]["value"]) >= least)
            .collect()
    };
    (profile.skills, profile.expertise) = (trained(1), trained(2));
    let tools = body["tools"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, tool)| whole(&tool["value"]) > 0)
        .map(|(key, _)| key.as_str());
    for key in tools.chain(members(&traits["toolProf"]["value"]).into_iter().map(words)) {
        let start = key.get(..4).unwrap_or(key).replace("navg", "navi");
        let is_it = |ware: &&catalog::Ware| {
            ware.kind == ItemKind::Tool && ware.name.to_ascii_lowercase().starts_with(&start)
        };
        learn(&mut profile.tools, catalog::WARES.iter().find(is_it).map_or(key, |ware| ware.name));
    }
    members(&traits["languages"]["value"])
        .into_iter()
        .for_each(|it| learn(&mut profile.languages, words(it)));
    let types = |list: &str| {
        members(&traits[list]["value"])
            .into_iter()
            .filter_map(|it| DamageType::read(words(it)))
            .collect()
    };
    (profile.resistances, profile.immunities, profile.vulnerabilities) =
        (types("dr"), types("di"), types("dv"));
}

pub fn read(actor: &Value) -> Result<Imported, String> {
    if actor["type"] != "character" {
        return Err(format!(
            "It is a Foundry actor of the type “{}”, not a character.",
            name(&actor["type"], "")
        ));
    }
    let (body, items, mut notes) = (body(actor), members(&actor["items"]), Vec::new());
    let attributes = &body["attributes"];
    let of_type = |kind: &str| {
        items
            .iter()
            .copied()
            .filter(|item| item["type"] == kind)
            .take(limits::CLASSES + 1)
            .collect::<Vec<_>>()
    };
    let (mut profile, classes) =
        (Profile::named(&name(&actor["name"], "Unnamed")), of_type("class"));
    let as_class = |item: &&Value| {
        let body = self::body(item);
        let die = [&body["hd"]["denomination"], &body["hitDice"]]
            .into_iter()
            .find_map(|die| words(die).strip_prefix('d')?.parse::<u8>().ok());
        class(
            &item["name"],
            &body["levels"],
            die.map(i32::from),
            whole(&body["hd"]["spent"]).max(whole(&body["hitDiceUsed"])),
        )
    };
    profile.classes = classes.iter().map(as_class).collect();
    let race = of_type("race").first().map_or(&Value::Null, |race| &self::body(race)["movement"]);
    for (&movement, speed) in Movement::ALL.iter().zip(&mut profile.speeds) {
        let in_feet = |speeds: &Value| {
            Some(decimal(&speeds[movement.key()])? / if speeds["units"] == "m" { 0.3 } else { 1.0 })
        };
        *speed = in_feet(&attributes["movement"])
            .or(in_feet(race))
            .map_or(*speed, |feet| Feet(feet.round().clamp(0.0, 1e4) as i64));
    }
    for (&ability, score) in Ability::ALL.iter().zip(&mut profile.scores) {
        let stored = &body["abilities"][ability.key()]["value"];
        notes.extend(
            optional(stored)
                .is_none()
                .then(|| format!("It has no {}, so that is 10.", ability.label())),
        );
        *score = optional(stored).map_or(10, |_| small(stored));
    }
    let size = ["tiny", "sm", "med", "lg", "huge", "grg"]
        .iter()
        .position(|size| body["traits"]["size"] == *size);
    (profile.size, profile.powerful_build) = (
        size.map_or(Size::Medium, |index| Size::ALL[index]),
        actor["flags"]["dnd5e"]["powerfulBuild"] == true,
    );
    training(actor, &mut profile);
    let extras = apply_effects(actor, &mut profile, &mut notes);
    profile.max_hp = max_hp(&attributes["hp"], &classes, &profile, &extras, &mut notes).max(1);
    profile.armor_class = armor_class(actor, &profile, &extras, &mut notes);

    let mut listed = gear::coins(&body["currency"], "");
    for source in items.iter().filter(|item| GEAR.contains(&words(&item["type"]))) {
        let (key, parent) = (words(&source["_id"]), words(&self::body(source)["container"]));
        listed.push(Listed { key: key.into(), parent: parent.into(), item: item(source) });
        listed.extend(gear::coins(&self::body(source)["currency"], key));
    }
    let mut character = Character::new(Id::default(), profile);
    character.inventory = gear::inventory(listed, &mut notes).into();
    character.hp = optional(&attributes["hp"]["value"]).unwrap_or(character.hp);
    (character.temporary_hp, character.exhaustion) =
        (whole(&attributes["hp"]["temp"]).max(0), whole(&attributes["exhaustion"]));
    (character.health.death_successes, character.health.death_failures) =
        (whole(&attributes["death"]["success"]), whole(&attributes["death"]["failure"]));
    (character.xp, character.story.inspired) =
        (whole(&body["details"]["xp"]["value"]), attributes["inspiration"] == true);
    for level in 1..=9 {
        let slots = &body["spells"][format!("spell{level}")];
        let most = optional(&slots["override"])
            .or(optional(&slots["max"]))
            .unwrap_or(whole(&slots["value"]));
        add_slots(&mut character, level, most, most - whole(&slots["value"]));
    }
    let has_only_remainders =
        !character.counters.is_empty() && body["spells"]["spell1"]["max"].is_null();
    notes.extend(
        has_only_remainders.then(|| {
            "The file has only the spell slots that are left, so check their number.".into()
        }),
    );
    Ok(Imported { character, notes })
}
