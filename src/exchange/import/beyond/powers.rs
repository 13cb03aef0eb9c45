//! A D&D Beyond character's spells, attacks and uses of features.

use crate::campaign::Profile;
use crate::campaign::weapon::AttackKind;
use crate::exchange::import::powers::{Known, Uses, damage};
use crate::exchange::import::{Imported, members, name, optional, small, whole, words};
use crate::game::language::Takes;
use crate::game::{Ability, ClassKind};
use crate::text::keyed::Keyed;
use serde_json::Value;

/// By their ids, from 1.
const DAMAGE_TYPES: &str = "bludgeoning piercing slashing necrotic acid cold fire lightning thunder \
    poison psychic radiant force";

fn ability(id: &Value) -> Option<Ability> {
    Ability::ALL.get((whole(id) - 1) as usize).copied()
}

/// The most, and how many are spent.
fn uses(limit: &Value, profile: &Profile) -> (i32, i32) {
    let most = small(&limit["maxUses"])
        + ability(&limit["statModifierUsesId"]).map_or(0, |it| profile.modifier(it).max(1))
        + if limit["useProficiencyBonus"] == true { profile.proficiency() } else { 0 };
    (most, small(&limit["numberUsed"]))
}

fn spell(entry: &Value, is_granted: bool, profile: &Profile) -> Known {
    let (definition, duration) = (&entry["definition"], &entry["definition"]["duration"]);
    Known {
        name: name(&definition["name"], "Unnamed spell"),
        level: small(&definition["level"]),
        school: words(&definition["school"]).into(),
        takes: match whole(&definition["activation"]["activationType"]) {
            3 => Takes::BonusAction,
            4 => Takes::Reaction,
            _ => Takes::Action,
        },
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
    let of_type = DAMAGE_TYPES.split(' ').nth((whole(&action["damageTypeId"]) - 1) as usize);
    draft.add_attack(title, kind, to_hit, damage(&dice, bonus, of_type.unwrap_or_default()));
}

pub fn read(sheet: &Value, draft: &mut Imported) {
    let profile = draft.profile().clone();
    let grouped = |list: &str| {
        ["race", "class", "background", "feat"].map(|it| members(&sheet[list][it])).concat()
    };
    let actions = grouped("actions");
    let stated = actions.iter().filter(|it| it["limitedUse"].is_object()).map(|it| {
        let (most, used) = uses(&it["limitedUse"], &profile);
        (name(&it["name"], ""), Some(most), used)
    });
    draft.add_counters(&stated.collect::<Vec<Uses>>());
    for action in actions.into_iter().chain(members(&sheet["customActions"])) {
        attack(sheet, action, draft);
    }
    let chosen = members(&sheet["classSpells"]).into_iter().flat_map(|it| members(&it["spells"]));
    let granted = grouped("spells").into_iter().map(|it| spell(it, true, &profile));
    draft.add_spells(chosen.map(|it| spell(it, false, &profile)).chain(granted).collect());
    let of_items = members(&sheet["spells"]["item"]).into_iter();
    draft
        .note("Spells of items, left out", of_items.map(|it| name(&it["definition"]["name"], "?")));
}
