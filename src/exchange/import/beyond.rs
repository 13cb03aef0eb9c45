//! A D&D Beyond character. The file holds choices rather than totals, so each figure is worked out.

use super::gear::{self, Listed};
use super::{
    Imported, add_slots, class, decimal, learn, members, name, optional, small, whole, words,
};
use crate::campaign::character::{Bonus, Movement};
use crate::campaign::effect::Boosted;
use crate::campaign::health::DamageType;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::magic::Slot;
use crate::campaign::weapon::read_damage;
use crate::campaign::{
    Ability, Character, Feet, Id, Profile, Scope, Size, Skill, catalog, include, limits,
};
use crate::keyed::Keyed;
use serde_json::Value;

pub fn is_character(root: &Value) -> bool {
    root["stats"].is_array() && root["classes"].is_array()
}

fn is_working(item: &Value) -> bool {
    item["equipped"] == true
        && (item["isAttuned"] == true || item["definition"]["canAttune"] != true)
}

/// The modifiers in force, each with where it comes from.
struct Modifiers<'a>(Vec<(&'static str, &'a Value)>);

impl<'a> Modifiers<'a> {
    fn of(sheet: &'a Value) -> Self {
        let is_score = |modifier: &Value| {
            modifier["type"] == "bonus" && words(&modifier["subType"]).ends_with("-score")
        };
        let background = &sheet["background"]["definition"];
        let grants_scores = members(&background["grantedFeats"])
            .iter()
            .any(|feat| words(&feat["name"]).contains("Ability Score"))
            || members(&sheet["modifiers"]["background"]).into_iter().any(is_score);
        // A customized origin leaves the bonuses of the trait that it replaces in the file.
        let origins = members(&sheet["optionalOrigins"]);
        let is_replaced = |modifier: &Value| {
            origins.iter().any(|it| {
                !it["affectedRacialTraitId"].is_null()
                    && it["affectedRacialTraitId"] == modifier["componentId"]
            })
        };
        let items = members(&sheet["inventory"]);
        let mut all = Vec::new();
        for source in ["race", "class", "background", "feat", "item"] {
            let counts = |modifier: &&Value| match source {
                "race" => !(is_replaced(modifier) || grants_scores && is_score(modifier)),
                "item" => items.iter().any(|item| {
                    item["definition"]["id"] == modifier["componentId"] && is_working(item)
                }),
                _ => true,
            };
            all.extend(
                members(&sheet["modifiers"][source])
                    .into_iter()
                    .filter(counts)
                    .map(|modifier| (source, modifier)),
            );
        }
        Self(all)
    }

    fn all(&self, kind: &str, subject: &str) -> Vec<&'a Value> {
        self.0
            .iter()
            .map(|(_, it)| *it)
            .filter(|it| it["type"] == kind && (subject.is_empty() || it["subType"] == subject))
            .collect()
    }

    fn bonus(&self, subject: &str) -> i32 {
        self.all("bonus", subject).iter().map(|it| small(&it["value"])).sum()
    }

    fn highest_set(&self, subject: &str) -> i32 {
        self.all("set", subject).iter().map(|it| small(&it["value"])).max().unwrap_or(0)
    }

    fn subjects<K: Keyed + PartialEq>(&self, kind: &str, suffix: &str) -> Vec<K> {
        let mut subjects = Vec::new();
        for subject in self
            .all(kind, "")
            .iter()
            .filter_map(|it| K::read(words(&it["subType"]).strip_suffix(suffix)?))
        {
            include(&mut subjects, subject, true);
        }
        subjects
    }
}

fn score(sheet: &Value, modifiers: &Modifiers, ability: Ability) -> i32 {
    let id = ability.index() as i32 + 1;
    let stat = |list: &str| {
        members(&sheet[list])
            .into_iter()
            .find(|it| whole(&it["id"]) == id)
            .filter(|it| whole(&it["value"]) != 0)
            .map(|it| small(&it["value"]))
    };
    let subject = format!("{}-score", ability.label().to_ascii_lowercase());
    let raises = modifiers
        .all("bonus", "ability-score-maximum")
        .into_iter()
        .filter(|it| whole(&it["statId"]) == id);
    let base = stat("stats").unwrap_or(10);
    let cap = (20 + raises.map(|it| small(&it["value"])).sum::<i32>()).max(base);
    let built = (base + modifiers.bonus(&subject)).min(cap) + stat("bonusStats").unwrap_or(0);
    stat("overrideStats").unwrap_or(built.max(modifiers.highest_set(&subject))).clamp(-1000, 1000)
}

fn max_hp(sheet: &Value, modifiers: &Modifiers, profile: &Profile) -> i32 {
    let levels = |&(source, modifier): &(&str, &Value)| {
        let has_it = |class: &&Value| {
            let lists = [
                &class["classFeatures"],
                &class["definition"]["classFeatures"],
                &class["subclassDefinition"]["classFeatures"],
            ];
            lists.into_iter().flat_map(members).any(|it| {
                it["id"] == modifier["componentId"]
                    || it["definition"]["id"] == modifier["componentId"]
            })
        };
        let class =
            members(&sheet["classes"]).into_iter().find(has_it).filter(|_| source == "class");
        small(&modifier["value"])
            .saturating_mul(class.map_or(profile.level(), |class| small(&class["level"])))
    };
    let each_level =
        modifiers.0.iter().filter(|(_, it)| it["subType"] == "hit-points-per-level").map(levels);
    let built = each_level.fold(
        whole(&sheet["baseHitPoints"]) + profile.modifier(Ability::Constitution) * profile.level(),
        i32::saturating_add,
    );
    optional(&sheet["overrideHitPoints"])
        .unwrap_or(built)
        .saturating_add(whole(&sheet["bonusHitPoints"]))
}

fn kind(definition: &Value) -> Option<ItemKind> {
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

fn item(sheet: &Value, source: &Value) -> Item {
    let (definition, id) = (&source["definition"], source["id"].to_string());
    let customized = |kind: i32| {
        let is_it = |it: &&Value| {
            whole(&it["typeId"]) == kind && it["valueId"].to_string().trim_matches('"') == id
        };
        members(&sheet["characterValues"])
            .into_iter()
            .find(is_it)
            .map_or(&Value::Null, |it| &it["value"])
    };
    let weight = decimal(customized(22)).or(decimal(&definition["weight"])).unwrap_or(0.0);
    let title = name(customized(8), &name(&definition["name"], "Unnamed item"));
    let mut item = gear::item(
        &title,
        optional(&source["quantity"]).unwrap_or(1),
        weight / f64::from(whole(&definition["bundleSize"]).max(1)),
    );
    (item.kind, item.worn) = (kind(definition).unwrap_or(item.kind), source["equipped"] == true);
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
        let damage = format!(
            "{} {}",
            words(&definition["damage"]["diceString"]),
            words(&definition["damageType"]).to_ascii_lowercase()
        );
        if catalog::find(&title).is_none() && read_damage(&damage).is_ok() {
            item.weapon.damage = name(&damage.into(), "");
        }
        let bonus = members(&definition["grantedModifiers"])
            .into_iter()
            .find(|it| it["subType"] == "magic");
        (item.weapon.magical, item.weapon.bonus) =
            (definition["magic"] == true, bonus.map_or(0, |it| whole(&it["value"]).clamp(-10, 10)));
    }
    item
}

fn listed(sheet: &Value) -> Vec<Listed> {
    let (mut listed, carried) =
        (gear::coins(&sheet["currencies"], ""), members(&sheet["inventory"]));
    for source in &carried {
        let key = source["id"].to_string();
        listed.extend(gear::coins(&source["currency"], &key));
        listed.push(Listed {
            key,
            parent: source["containerEntityId"].to_string(),
            item: item(sheet, source),
        });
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

/// Speeds and AC, both of which depend on what is worn.
fn outfit(sheet: &Value, modifiers: &Modifiers, profile: &mut Profile) {
    let worn = members(&sheet["inventory"]).into_iter().filter(|item| item["equipped"] == true);
    let worn = worn.filter_map(|item| {
        Some((small(&item["definition"]["armorClass"]), kind(&item["definition"])?))
    });
    let (armor, shield) = (
        worn.clone().find(|(_, kind)| kind.is_armor()),
        worn.into_iter().find(|(_, kind)| *kind == ItemKind::Shield),
    );
    let innate = ["walking", "swimming", "climbing", "flying", "burrowing"];
    for ((movement, speed), innate) in Movement::ALL.iter().zip(&mut profile.speeds).zip(innate) {
        let base = optional(&sheet["race"]["weightSpeeds"]["normal"][movement.key()])
            .unwrap_or(speed.0 as i32)
            .max(modifiers.highest_set(&format!("innate-speed-{innate}")));
        let unarmored = if armor.is_none() && shield.is_none() {
            modifiers.bonus("unarmored-movement")
        } else {
            0
        };
        let bonus =
            modifiers.bonus("speed") + modifiers.bonus(&format!("speed-{innate}")) + unarmored;
        *speed = Feet(if base > 0 { base + bonus } else { 0 }.into());
    }
    let by_feature = |it: &&Value| {
        small(&it["value"])
            + Ability::ALL
                .get((whole(&it["statId"]) - 1) as usize)
                .map_or(0, |&ability| profile.modifier(ability))
    };
    let dexterity = profile.modifier(Ability::Dexterity);
    let unarmored = 10
        + dexterity
        + modifiers.all("set", "unarmored-armor-class").iter().map(by_feature).max().unwrap_or(0);
    let bonus = modifiers.bonus("armor-class")
        + modifiers.bonus(if armor.is_some() {
            "armored-armor-class"
        } else {
            "unarmored-armor-class"
        });
    profile.armor_class = gear::armor_class(armor, dexterity, unarmored)
        + shield.map_or(0, |(bonus, _)| bonus)
        + bonus;
}

fn training(modifiers: &Modifiers, profile: &mut Profile, notes: &mut Vec<String>) {
    profile.saves = modifiers.subjects::<Ability>("proficiency", "-saving-throws");
    (profile.skills, profile.expertise) =
        (modifiers.subjects::<Skill>("proficiency", ""), modifiers.subjects("expertise", ""));
    profile.resistances = modifiers.subjects::<DamageType>("resistance", "");
    (profile.immunities, profile.vulnerabilities) =
        (modifiers.subjects("immunity", ""), modifiers.subjects("vulnerability", ""));
    let tools = modifiers
        .all("proficiency", "")
        .into_iter()
        .filter_map(|it| catalog::find(words(&it["subType"])));
    tools
        .filter(|ware| ware.kind == ItemKind::Tool)
        .for_each(|tool| learn(&mut profile.tools, tool.name));
    modifiers
        .all("language", "")
        .into_iter()
        .map(|it| words(&it["subType"]))
        .filter(|it| !it.starts_with("choose"))
        .for_each(|it| learn(&mut profile.languages, &it.replace('-', " ")));
    for (subject, scope) in [
        ("saving-throws", Scope::Saves),
        ("ability-checks", Scope::Checks),
        ("initiative", Scope::Initiative),
    ] {
        let amount = modifiers.bonus(subject);
        profile.bonuses.extend((amount != 0).then(|| Bonus {
            to: Boosted::Rolls(scope),
            amount,
            source: "features and items".into(),
        }));
    }
    let mut missed = Vec::new();
    for modifier in ["advantage", "disadvantage", "half-proficiency"]
        .into_iter()
        .flat_map(|kind| modifiers.all(kind, ""))
    {
        include(
            &mut missed,
            format!("{} on {}", words(&modifier["type"]), name(&modifier["subType"], ""))
                .replace('-', " "),
            true,
        );
    }
    notes.extend((!missed.is_empty()).then(|| {
        format!("Give these at the table, when they apply: {}.", crate::words::list(&missed))
    }));
}

pub fn read(sheet: &Value) -> Imported {
    let (modifiers, mut notes) = (Modifiers::of(sheet), Vec::new());
    let mut profile = Profile::named(&name(&sheet["name"], "Unnamed"));
    let classes: Vec<&Value> =
        members(&sheet["classes"]).into_iter().take(limits::CLASSES + 1).collect();
    profile.classes = classes
        .iter()
        .map(|it| {
            class(
                &it["definition"]["name"],
                &it["level"],
                optional(&it["definition"]["hitDice"]),
                whole(&it["hitDiceUsed"]),
            )
        })
        .collect();
    Ability::ALL
        .iter()
        .for_each(|&ability| profile.scores[ability.index()] = score(sheet, &modifiers, ability));
    for (id, ability) in (1..).zip(Ability::ALL) {
        let is_it = |it: &&Value| whole(&it["id"]) == id && whole(&it["value"]) != 0;
        let is_given =
            ["stats", "overrideStats"].iter().any(|list| members(&sheet[list]).iter().any(is_it));
        notes.extend(
            (!is_given).then(|| format!("It has no base {}, so that is 10.", ability.label())),
        );
    }
    let by_race = Size::ALL.get((whole(&sheet["race"]["sizeId"]) - 2) as usize).copied();
    profile.size = modifiers.subjects("size", "").pop().or(by_race).unwrap_or(Size::Medium);
    profile.powerful_build = modifiers
        .0
        .iter()
        .any(|(source, it)| *source == "race" && it["type"] == "carrying-capacity");
    profile.max_hp = max_hp(sheet, &modifiers, &profile).max(1);
    outfit(sheet, &modifiers, &mut profile);
    training(&modifiers, &mut profile, &mut notes);

    let mut character = Character::new(Id::default(), profile);
    character.inventory = gear::inventory(listed(sheet), &mut notes).into();
    character.hp = character.hp.saturating_sub(whole(&sheet["removedHitPoints"]));
    (character.temporary_hp, character.xp) =
        (whole(&sheet["temporaryHitPoints"]).max(0), whole(&sheet["currentXp"]));
    character.exhaustion = members(&sheet["conditions"])
        .into_iter()
        .find(|it| whole(&it["id"]) == 4)
        .map_or(0, |it| whole(&it["level"]));
    (character.health.death_successes, character.health.death_failures) =
        (whole(&sheet["deathSaves"]["successCount"]), whole(&sheet["deathSaves"]["failCount"]));
    character.story.inspired = sheet["inspiration"] == true;
    let casts = |class: &&&Value| {
        class["definition"]["canCastSpells"] == true
            || class["subclassDefinition"]["canCastSpells"] == true
    };
    match classes.iter().filter(casts).collect::<Vec<_>>()[..] {
        [] => {}
        [caster] => {
            let slots = &caster["definition"]["spellRules"]["levelSpellSlots"]
                [whole(&caster["level"]) as usize];
            (0..9).for_each(|index| {
                add_slots(
                    &mut character,
                    index as i32 + 1,
                    whole(&slots[index]),
                    whole(&sheet["spellSlots"][index]["used"]),
                )
            });
        }
        _ => notes.push(
            "Spell slots from several classes are not worked out. Add them on the \
                         sheet."
                .into(),
        ),
    }
    Imported { character, notes }
}
