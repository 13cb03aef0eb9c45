//! A D&D Beyond character's spells, and attacks.

use crate::campaign::Profile;
use crate::campaign::weapon::AttackKind;
use crate::exchange::import::powers::{Known, damage};
use crate::exchange::import::{Imported, members, name, optional, small, whole, words};
use crate::game::language::Takes;
use crate::game::{Ability, ClassKind};
use crate::text::keyed::Keyed;
use serde_json::Value;

/// By their ids, from 1.
const DAMAGE_TYPES: &str = "bludgeoning piercing slashing necrotic acid cold fire lightning thunder \
    poison psychic radiant force";

pub fn damage_type(action: &Value) -> &'static str {
    DAMAGE_TYPES.split(' ').nth((whole(&action["damageTypeId"]) - 1) as usize).unwrap_or_default()
}

pub fn ability(id: &Value) -> Option<Ability> {
    Ability::ALL.get((whole(id) - 1) as usize).copied()
}

/// The most, and how many are spent.
pub fn uses(limit: &Value, profile: &Profile) -> (i32, i32) {
    let most = small(&limit["maxUses"])
        + ability(&limit["statModifierUsesId"]).map_or(0, |it| profile.modifier(it).max(1))
        + if limit["useProficiencyBonus"] == true { profile.proficiency() } else { 0 };
    (most, small(&limit["numberUsed"]))
}

pub fn takes(action: &Value) -> Option<Takes> {
    match whole(&action["activation"]["activationType"]) {
        1 => Some(Takes::Action),
        3 => Some(Takes::BonusAction),
        4 => Some(Takes::Reaction),
        _ => None,
    }
}

fn spell(entry: &Value, is_granted: bool, profile: &Profile) -> Known {
    let (definition, duration) = (&entry["definition"], &entry["definition"]["duration"]);
    Known {
        name: name(&definition["name"], "Unnamed spell"),
        level: small(&definition["level"]),
        school: words(&definition["school"]).into(),
        takes: takes(definition).unwrap_or(Takes::Action),
        concentration: definition["concentration"] == true,
        ritual: definition["ritual"] == true,
        lasts: (small(&duration["durationInterval"]), words(&duration["durationUnit"]).into()),
        prepared: is_granted || entry["prepared"] == true || entry["alwaysPrepared"] == true,
        free: (is_granted && entry["usesSpellSlot"] == false)
            .then(|| uses(&entry["limitedUse"], profile)),
    }
}

fn martial_die(sheet: &Value, level: i32) -> String {
    let classes = members(&sheet["classes"]).into_iter();
    let mut features = classes.flat_map(|it| members(&it["classFeatures"]));
    let feature = features.find(|it| it["definition"]["name"] == "Martial Arts");
    let usual = format!("1d{}", 4 + 2 * ((level + 1) / 6));
    name(feature.map_or(&Value::Null, |it| &it["levelScale"]["dice"]["diceString"]), &usual)
}

/// A feature's action and one that the player typed spell their fields differently.
fn attack(sheet: &Value, action: &Value, draft: &mut Imported) {
    let either = |one: &str, other: &str| action.get(one).unwrap_or(&action[other]);
    let (profile, range) = (&draft.character.profile, whole(either("attackTypeRange", "rangeId")));
    let (mut title, monk) = (name(&action["name"], "Attack"), profile.level_in(ClassKind::Monk));
    let (is_martial, sides) =
        (action["isMartialArts"] == true && monk > 0, small(&action["diceType"]));
    let dice = match words(&action["dice"]["diceString"]) {
        "" if sides > 0 => format!("{}d{sides}", small(&action["diceCount"]).max(1)),
        "" if is_martial && title == "Unarmed Strike" => {
            title = "Martial Arts".into();
            martial_die(sheet, monk)
        }
        dice => dice.replace(' ', ""),
    };
    let is_attack = range > 0 || (sides > 0 && action["displayAsAttack"] == true);
    if dice.is_empty() || !is_attack || !action["saveStatId"].is_null() {
        return;
    }
    let usual = (action["attackTypeRange"] == 1).then_some(Ability::Strength);
    let stat = ability(either("abilityModifierStatId", "statId")).or(usual);
    let stat = if is_martial { Some(profile.melee_ability()) } else { stat };
    let modifier = stat.map_or(0, |it| profile.modifier(it));
    let proficiency = if action["isProficient"] == true { profile.proficiency() } else { 0 };
    let to_hit = optional(&action["fixedToHit"])
        .unwrap_or(modifier + proficiency + small(&action["toHitBonus"]));
    let kind = match (range == 2, action["actionType"] == 2) {
        (false, false) => AttackKind::Melee,
        (true, false) => AttackKind::Ranged,
        (false, true) => AttackKind::MeleeSpell,
        (true, true) => AttackKind::RangedSpell,
    };
    let bonus = modifier + small(&action["fixedValue"]) + small(&action["damageBonus"]);

    draft.add_attack(title, kind, to_hit, damage(&dice, bonus, damage_type(action)));
}

pub fn read(sheet: &Value, draft: &mut Imported) {
    let profile = draft.profile().clone();
    let grouped = |list: &str| {
        ["race", "class", "background", "feat"].map(|it| members(&sheet[list][it])).concat()
    };
    for action in grouped("actions").into_iter().chain(members(&sheet["customActions"])) {
        attack(sheet, action, draft);
    }
    super::features::read(sheet, draft);
    let chosen = members(&sheet["classSpells"]).into_iter().flat_map(|it| members(&it["spells"]));
    let granted = grouped("spells").into_iter().map(|it| spell(it, true, &profile));
    draft.add_spells(chosen.map(|it| spell(it, false, &profile)).chain(granted).collect());
}
