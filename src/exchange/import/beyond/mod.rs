//! A D&D Beyond character. The file holds choices rather than totals, so each number is worked out.

mod features;
mod items;
mod modifiers;
mod powers;
mod vitals;

use super::{
    Imported, SheetNumber, class, gear, learn, members, name, optional, small, whole, words,
};
use crate::campaign::inventory::ItemKind;
use crate::content::catalog;
use crate::content::slots::{self, Caster};
use crate::engine::d20::D20;
use crate::exchange::import::draft::Remark;
use crate::game::effect::BonusTarget::{self, Rolls};
use crate::game::{Ability, Condition, Scope, Size, Skill, Test, include, limits};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use modifiers::{Modifier, Modifiers, features};
use serde_json::Value;

/// In the order of `Skill`.
const SKILL_IDS: [i32; 18] = [3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15];

pub fn is_character(root: &Value) -> bool {
    root["stats"].is_array() && root["classes"].is_array()
}

/// What the player typed over, or added to, a number of the thing with this id.
fn adjustment<'a>(sheet: &'a Value, kind: i32, id: &Value) -> &'a Value {
    let text = |id: &Value| id.to_string().replace('"', "");
    let is_it = |it: &&Value| {
        whole(&it["typeId"]) == kind && (*id == 0 || text(&it["valueId"]) == text(id))
    };
    members(&sheet["characterValues"])
        .into_iter()
        .find(is_it)
        .map_or(&Value::Null, |it| &it["value"])
}

/// The id is 0 for a number that a character has only one of.
fn adjusted(sheet: &Value, kind: i32, id: i32) -> Option<i32> {
    optional(adjustment(sheet, kind, &id.into())).map(|it| it.clamp(-1000, 1000))
}

fn score(sheet: &Value, modifiers: &Modifiers, ability: Ability, draft: &mut Imported) -> i32 {
    let stat = |list: &str| {
        let stat = members(&sheet[list])
            .into_iter()
            .find(|it| whole(&it["id"]) == ability.index() as i32 + 1);
        stat.map(|it| small(&it["value"])).filter(|&it| it != 0)
    };
    if stat("stats").or(stat("overrideStats")).is_none() {
        let doubt = format!("The file has no base {}, so that is 10.", ability.label());
        draft.doubt(SheetNumber::Scores, doubt);
    }
    let subject = format!("{}-score", ability.label().to_ascii_lowercase());
    let (base, bonuses) = (stat("stats").unwrap_or(10), modifiers.all("bonus", &subject));
    let raises = modifiers.all("bonus", "ability-score-maximum").into_iter();
    let raised: i32 =
        raises.filter(|it| it.ability().is_none_or(|it| it == ability)).map(Modifier::value).sum();
    // As in "to a maximum of 24".
    let own_cap = |it: &&Modifier| {
        let after = words(&it.fields["restriction"]).split_once("aximum")?.1;
        after
            .split(|it: char| !it.is_ascii_digit())
            .find_map(|it| it.parse::<u8>().ok())
            .map(i32::from)
    };
    let cap = bonuses.iter().filter_map(own_cap).fold(base.max(20 + raised), i32::max);
    let built = (base + bonuses.iter().map(|it| it.value()).sum::<i32>()).min(cap)
        + stat("bonusStats").unwrap_or(0);
    stat("overrideStats").unwrap_or(built.max(modifiers.highest_set(&subject))).clamp(-1000, 1000)
}

/// What a bonus with this subject adds to, among rolls.
fn target(subject: &str) -> Option<BonusTarget> {
    let ability = |suffix| Ability::read(subject.strip_suffix(suffix)?);
    Some(match subject {
        "saving-throws" => Rolls(Scope::Saves),
        "ability-checks" => Rolls(Scope::Checks),
        "initiative" => Rolls(Scope::Initiative),
        "passive-perception" => BonusTarget::PassivePerception,
        _ => Rolls(
            Skill::read(subject)
                .map(Scope::Skill)
                .or(ability("-saving-throws").map(Scope::Save))
                .or(ability("-ability-checks").map(Scope::Check))?,
        ),
    })
}

/// Applies what the player typed for one roll: `first` is the kind of its override, which the kinds
/// of its two bonuses follow.
fn adjust_roll(sheet: &Value, first: i32, id: i32, test: Test, scope: Scope, draft: &mut Imported) {
    let [total, other, magic] = [0, 1, 2].map(|offset| adjusted(sheet, first + offset, id));
    let so_far = || D20::of(&crate::rules::blank(), &draft.character, &test).bonus();
    let amount = total.map_or(other.unwrap_or(0) + magic.unwrap_or(0), |total| total - so_far());
    draft.boost(Rolls(scope), amount, "D&D Beyond sheet");
}

fn rolls(sheet: &Value, modifiers: &Modifiers, draft: &mut Imported) {
    let profile = draft.profile().clone();
    let has = |kind, subject: &str| !modifiers.all(kind, subject).is_empty();
    for bonus in modifiers.all("bonus", "") {
        if let Some(to) = target(bonus.subject()) {
            draft.boost(to, bonus.amount(&profile), &bonus.source);
        }
    }
    if has("half-proficiency", "initiative") {
        draft.boost(
            Rolls(Scope::Initiative),
            profile.proficiency() / 2,
            crate::engine::d20::HALF_PROFICIENCY,
        );
    }
    for (id, &ability) in (1..).zip(Ability::ALL) {
        let is_trained = has("proficiency", "saving-throws")
            || modifiers.subjects("proficiency", "-saving-throws").contains(&ability);
        include(
            &mut draft.profile().saves,
            ability,
            adjusted(sheet, 41, id).map_or(is_trained, |it| it >= 3),
        );
        adjust_roll(sheet, 38, id, Test::Save(ability), Scope::Save(ability), draft);
    }
    for (&skill, id) in Skill::ALL.iter().zip(SKILL_IDS) {
        // A typed level runs from 1 for none to 4 for expertise.
        let times = match adjusted(sheet, 26, id) {
            Some(level) => [0.0, 0.5, 1.0, 2.0][level.clamp(1, 4) as usize - 1],
            None if has("expertise", skill.key()) || has("twice-proficiency", skill.key()) => 2.0,
            None if has("proficiency", skill.key()) => 1.0,
            None if has("half-proficiency", skill.key())
                || has("half-proficiency", "ability-checks") =>
            {
                0.5
            }
            None => 0.0,
        };
        draft.train(skill, times);
        if let Some(&ability) =
            adjusted(sheet, 27, id).and_then(|it| Ability::ALL.get((it - 1) as usize))
        {
            let gain = profile.modifier(ability) - profile.modifier(skill.ability());
            draft.boost(Rolls(Scope::Skill(skill)), gain, ability.label());
        }
        adjust_roll(sheet, 23, id, Test::Skill(skill), Scope::Skill(skill), draft);
    }
    draft.perceive_with_edge(
        i32::from(has("advantage", "perception")) - i32::from(has("disadvantage", "perception")),
    );
    if let Some(passive) = adjusted(sheet, 5, 0) {
        draft.boost(
            BonusTarget::PassivePerception,
            passive - draft.passive_perception(),
            "D&D Beyond sheet",
        );
    }
    // Armor's own disadvantage on Stealth comes with the armor.
    let edges = ["advantage", "disadvantage", "half-proficiency-round-up"]
        .into_iter()
        .flat_map(|it| modifiers.all(it, ""));
    let edges = edges.filter(|it| {
        !(it.group == "item" && it.subject() == "stealth" && it.fields["type"] == "disadvantage")
    });
    let worded = |it: &Modifier| {
        format!("{} on {}", words(&it.fields["type"]), name(&it.fields["subType"], ""))
            .replace('-', " ")
    };
    for edge in edges {
        draft.unless_it_runs(
            &edge.source,
            Remark::Note(
                "Give these at the table, when they apply",
                format!("{} ({})", worded(edge), edge.source),
            ),
        );
    }
}

fn tools_and_languages(sheet: &Value, modifiers: &Modifiers, draft: &mut Imported) {
    let profile = draft.profile();
    for (kind, known) in
        [("proficiency", &mut profile.tools), ("expertise", &mut profile.tool_expertise)]
    {
        let wares = modifiers
            .all(kind, "")
            .into_iter()
            .filter_map(|it| catalog::find(it.subject().trim_end_matches("-set")));
        wares.filter(|ware| ware.kind == ItemKind::Tool).for_each(|tool| learn(known, tool.name));
    }
    for language in
        modifiers.all("language", "").iter().filter(|it| !it.subject().starts_with("choose"))
    {
        learn(&mut profile.languages, &language.subject().replace('-', " "));
    }
    for custom in members(&sheet["customProficiencies"]) {
        match whole(&custom["type"]) {
            2 => learn(&mut profile.tools, words(&custom["name"])),
            3 => learn(&mut profile.languages, words(&custom["name"])),
            _ => {}
        }
    }
}

fn spell_slots(sheet: &Value, draft: &mut Imported) {
    let (mut casters, mut own_table, mut pacts) = (Vec::new(), [0; 9], Vec::new());
    for class in members(&sheet["classes"]).into_iter().take(limits::CLASSES) {
        let (definition, level) = (&class["definition"], small(&class["level"]).max(1));
        let rules = &definition["spellRules"];
        let row: [i32; 9] =
            std::array::from_fn(|index| small(&rules["levelSpellSlots"][level as usize][index]));
        let caster = Caster {
            level,
            divisor: small(&rules["multiClassSpellSlotDivisor"]).max(1),
            rounds_up: whole(&rules["multiClassSpellSlotRounding"]) == 2,
        };
        if definition["canCastSpells"] != true
            && class["subclassDefinition"]["canCastSpells"] != true
        {
            continue;
        } else if definition["name"] == "Warlock"
            || features(class).any(|it| it["name"] == "Pact Magic")
        {
            pacts.push((level, (1..).zip(row).filter(|&(_, slots)| slots > 0).last()));
        } else if row[0] > 0 || rules.is_null() {
            own_table = row;
            if rules.is_null() {
                let doubt = "A class has no table, and counts as a full caster.".into();
                draft.doubt(SheetNumber::Slots, doubt);
            }
            casters.push(caster);
        }
    }
    let used = |list: &str, level: i32| {
        let mut pools = (1..).zip(members(&sheet[list]));
        let pool = pools.find(|(place, it)| optional(&it["level"]).unwrap_or(*place) == level);
        pool.map_or(0, |(_, it)| small(&it["used"]))
    };
    let (level, most) = match pacts[..] {
        [(_, Some(own))] => own,
        _ => slots::pact(pacts.iter().map(|(level, _)| level).sum()),
    };
    if pacts.len() > 1 {
        draft.doubt(
            SheetNumber::Slots,
            "Two classes have Pact Magic, and count as one warlock.".into(),
        );
    }
    slots::add(&mut draft.character, level, true, most, used("pactMagic", level));
    let table =
        if casters.len() == 1 && own_table[0] > 0 { own_table } else { slots::leveled(&casters) };
    for (level, most) in (1..).zip(table) {
        slots::add(&mut draft.character, level, false, most, used("spellSlots", level));
    }
}

pub fn read(sheet: &Value, edition: Option<Edition>) -> Imported {
    let mut draft = Imported::named(&name(&sheet["name"], "Unnamed"), edition);
    let modifiers = Modifiers::of(sheet, &mut draft);
    let as_class = |it: &Value| {
        let definition = &it["definition"];
        class(
            &definition["name"],
            &it["level"],
            optional(&definition["hitDice"]),
            whole(&it["hitDiceUsed"]),
        )
    };
    draft.profile().classes =
        members(&sheet["classes"]).into_iter().take(limits::CLASSES + 1).map(as_class).collect();
    for &ability in Ability::ALL {
        draft.profile().scores[ability.index()] = score(sheet, &modifiers, ability, &mut draft);
    }
    let profile = draft.profile();
    let by_race = Size::ALL.get((whole(&sheet["race"]["sizeId"]) - 2) as usize).copied();
    profile.size = modifiers.subjects("size", "").pop().or(by_race).unwrap_or(Size::Medium);
    profile.powerful_build =
        modifiers.all("carrying-capacity", "").iter().any(|it| it.group == "race");
    profile.max_hp = vitals::max_hp(sheet, &modifiers, profile).max(1);
    profile.armor_class = vitals::armor_class(sheet, &modifiers, profile);
    vitals::speeds(sheet, &modifiers, &mut draft);
    vitals::resistances(sheet, &modifiers, &mut draft);
    rolls(sheet, &modifiers, &mut draft);
    tools_and_languages(sheet, &modifiers, &mut draft);
    spell_slots(sheet, &mut draft);
    powers::read(sheet, &mut draft);

    // The ids run through the conditions in alphabetical order, with exhaustion as the fourth.
    let conditions = members(&sheet["conditions"]).into_iter();
    let (exhaustion, others): (Vec<_>, Vec<_>) = conditions.partition(|it| whole(&it["id"]) == 4);
    let others = others.iter().map(|it| whole(&it["id"])).filter(|id| (1..=15).contains(id));
    let named = |id: i32| Condition::ALL[(id - 1 - i32::from(id > 4)) as usize].label().into();
    draft.note("Passing effects left out", others.map(named));
    draft.character.inventory =
        gear::inventory(items::listed(sheet, &modifiers, &mut draft), &mut draft).into();
    let character = &mut draft.character;
    character.hp = character.profile.max_hp.saturating_sub(whole(&sheet["removedHitPoints"]));
    (character.temporary_hp, character.xp) =
        (whole(&sheet["temporaryHitPoints"]).max(0), whole(&sheet["currentXp"]));
    character.exhaustion = exhaustion.first().map_or(0, |it| whole(&it["level"]));
    (character.health.death_successes, character.health.death_failures) =
        (whole(&sheet["deathSaves"]["successCount"]), whole(&sheet["deathSaves"]["failCount"]));
    character.story.inspired = sheet["inspiration"] == true;
    draft
}
