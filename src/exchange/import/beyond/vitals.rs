//! A D&D Beyond character's HP, AC, speeds and resistances.

use super::adjusted;
use super::modifiers::{Modifier, Modifiers};
use crate::campaign::Profile;
use crate::campaign::inventory::ItemKind;
use crate::exchange::import::{Imported, SheetNumber, members, name, optional, small, whole};
use crate::game::DamageType::*;
use crate::game::{Ability, DamageType, Feet, Movement, include};
use crate::text::keyed::Keyed;
use serde_json::Value;

pub fn max_hp(sheet: &Value, modifiers: &Modifiers, profile: &Profile) -> i32 {
    let each_level = modifiers.all("bonus", "hit-points-per-level").into_iter();
    let each_level = each_level.map(|it| it.value() * it.class_level.unwrap_or(profile.level()));
    // Healing is a bonus to HP as well, but from an item or with dice.
    let once = modifiers.all("bonus", "hit-points").into_iter();
    let once =
        once.filter(|it| it.group != "item" && it.fields["dice"].is_null()).map(Modifier::value);
    let base =
        whole(&sheet["baseHitPoints"]) + profile.modifier(Ability::Constitution) * profile.level();
    optional(&sheet["overrideHitPoints"])
        .unwrap_or(each_level.chain(once).fold(base, i32::saturating_add))
        .saturating_add(whole(&sheet["bonusHitPoints"]))
}

/// The best that armor, a feature or a hide gives, before a shield.
fn base_armor_class(modifiers: &Modifiers, profile: &Profile) -> i32 {
    let dexterity = profile.modifier(Ability::Dexterity);
    let by_feature = |feature: &Modifier| {
        let beside = |kind, subject| {
            let mut all = modifiers.all(kind, subject).into_iter();
            all.find(|it| {
                it.group == feature.group
                    && it.fields["componentId"] == feature.fields["componentId"]
            })
        };
        let agility = match beside("set", "ac-max-dex-modifier").map(Modifier::value) {
            _ if beside("ignore", "unarmored-dex-ac-bonus").is_some() => 0,
            Some(0) => 0,
            cap => dexterity.min(cap.unwrap_or(dexterity)),
        };
        10 + agility + feature.amount(profile)
    };
    // Natural armor serves under a worse suit, and a monk's defense fails behind a shield.
    let serves = |it: &&Modifier| {
        let is_monks = it.group == "class" && it.ability() == Some(Ability::Wisdom);
        (modifiers.armor.is_none() || it.group == "race")
            && !(is_monks && modifiers.shield.is_some())
    };
    let features =
        modifiers.all("set", "unarmored-armor-class").into_iter().filter(serves).map(by_feature);
    let natural = features.fold(modifiers.highest_set("minimum-base-armor"), i32::max);
    let Some(armor) = modifiers.armor else {
        return natural.max(10 + dexterity) + modifiers.bonus("unarmored-armor-class", profile);
    };
    let caps =
        ["ac-max-dex-armored-modifier", "ac-max-dex-modifier"].map(|it| modifiers.highest_set(it));
    let agility = match modifiers.armor_kind() {
        Some(ItemKind::HeavyArmor) => 0,
        Some(ItemKind::MediumArmor) => dexterity.min(caps.into_iter().fold(2, i32::max)),
        _ => dexterity,
    };
    natural.max(small(&armor["definition"]["armorClass"]) + agility)
        + modifiers.bonus("armored-armor-class", profile)
}

pub fn armor_class(sheet: &Value, modifiers: &Modifiers, profile: &Profile) -> i32 {
    let [total, magic, other, base] = [1, 2, 3, 4].map(|kind| adjusted(sheet, kind, 0));
    let is_offhand = |item: &&Value| {
        item["equipped"] == true && *super::adjustment(sheet, 18, &item["id"]) == true
    };
    let wields_two = members(&sheet["inventory"]).iter().any(is_offhand);
    total.unwrap_or_else(|| {
        base.unwrap_or_else(|| base_armor_class(modifiers, profile))
            + modifiers.shield.map_or(0, |shield| small(&shield["definition"]["armorClass"]))
            + modifiers.bonus("armor-class", profile)
            + if wields_two { modifiers.bonus("dual-wield-armor-class", profile) } else { 0 }
            + magic.unwrap_or(0)
            + other.unwrap_or(0)
    })
}

/// In the order of `Movement`: how modifiers name it, and its id.
const MOVEMENTS: [(&str, i32); 5] =
    [("walking", 1), ("swimming", 5), ("climbing", 3), ("flying", 4), ("burrowing", 2)];

pub fn speeds(sheet: &Value, modifiers: &Modifiers, draft: &mut Imported) {
    let is_unarmored = modifiers.armor.is_none() && modifiers.shield.is_none();
    for (&movement, (word, id)) in Movement::ALL.iter().zip(MOVEMENTS) {
        let inborn = optional(&sheet["race"]["weightSpeeds"]["normal"][movement.key()]);
        if inborn.is_none() && movement == Movement::Walk {
            draft.doubt(SheetNumber::Speed, "The file has none, so it is the usual one.".into());
        }
        let profile = draft.profile();
        let subjects = [format!("innate-speed-{word}"), format!("speed-{word}")];
        let given: Vec<i32> =
            subjects.iter().flat_map(|it| modifiers.all("set", it)).map(Modifier::value).collect();
        let base = given
            .iter()
            .copied()
            .fold(inborn.unwrap_or(profile.speed(movement).0 as i32), i32::max);
        let bonus = modifiers.bonus("speed", profile)
            + modifiers.bonus(&subjects[1], profile)
            + if is_unarmored { modifiers.bonus("unarmored-movement", profile) } else { 0 };
        // One that is given without a number equals the walking speed.
        let least = if given.contains(&0) && movement != Movement::Walk {
            profile.speeds[0].0 as i32
        } else {
            0
        };
        let custom =
            members(&sheet["customSpeeds"]).into_iter().find(|it| whole(&it["movementId"]) == id);
        let built = if base > 0 { base + bonus } else { 0 }.max(least);
        profile.speeds[movement.index()] =
            Feet(custom.and_then(|it| optional(&it["distance"])).unwrap_or(built).into());
    }
}

/// The ids of hand-added defenses run through these for resistance from 1, for immunity from 17 and
/// for vulnerability from 33. Force has 47 to 49.
const ADJUSTED: [DamageType; 12] = [
    Bludgeoning,
    Piercing,
    Slashing,
    Lightning,
    Thunder,
    Poison,
    Cold,
    Radiant,
    Fire,
    Necrotic,
    Acid,
    Psychic,
];

pub fn resistances(sheet: &Value, modifiers: &Modifiers, draft: &mut Imported) {
    let mut lists =
        ["resistance", "immunity", "vulnerability"].map(|kind| modifiers.subjects(kind, ""));
    for other in
        modifiers.all("resistance", "").iter().filter(|it| DamageType::read(it.subject()).is_none())
    {
        let subject = name(&other.fields["subType"], "").replace('-', " ");
        let doubt = format!("“{subject}” is no type of damage, so it is left out.");
        draft.doubt(SheetNumber::Resistances, doubt);
    }
    for added in
        members(&sheet["customDefenseAdjustments"]).iter().filter(|it| whole(&it["type"]) == 2)
    {
        match whole(&added["adjustmentId"]) as usize {
            id @ 47..=49 => _ = include(&mut lists[id - 47], Force, true),
            id @ (1..=12 | 17..=28 | 33..=44) => {
                _ = include(&mut lists[id / 16], ADJUSTED[id % 16 - 1], true)
            }
            _ => draft
                .doubt(SheetNumber::Resistances, "One that was added by hand is left out.".into()),
        }
    }
    let profile = draft.profile();
    [profile.resistances, profile.immunities, profile.vulnerabilities] = lists;
}
