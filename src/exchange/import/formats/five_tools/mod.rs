//! 5etools' JSON: a bestiary, or a homebrew file with its spells and items.

mod copies;
mod tags;

use super::fight_club::{DAMAGE, ITEMS, SIZES, spelled_out};
use super::plain::{self, joined, printed};
use super::{Fields, Found, Piece, list, value};
use crate::campaign::character::proficiency_at;
use crate::exchange::import::item::ItemParts;
use crate::exchange::import::spell::SpellParts;
use crate::exchange::import::stat_block::{Doubt, Entry, Field, Parts, scan};
use crate::exchange::import::{members, optional, small, words};
use crate::game::ability;
use crate::game::language::Takes;
pub use copies::Originals;
use serde_json::Value;
use tags::text;

const LISTS: [&str; 4] = ["monster", "spell", "item", "legendaryGroup"];
const SECTIONS: [(&str, Takes); 6] = [
    ("trait", Takes::Trait),
    ("action", Takes::Action),
    ("bonus", Takes::BonusAction),
    ("reaction", Takes::Reaction),
    ("legendary", Takes::Legendary),
    ("mythic", Takes::Legendary),
];
const ALIGNMENTS: &str =
    "L lawful N neutral C chaotic G good E evil U unaligned A any NX neutral NY neutral";
const SCHOOLS: &str = "A abjuration C conjuration D divination E enchantment V evocation I illusion N necromancy T transmutation";

pub fn is_a_file(top: &Fields) -> bool {
    LISTS.iter().any(|it| top.get(*it).is_some_and(|it| it.get().starts_with('[')))
}

pub fn pieces<'a>(top: &Fields<'a>, originals: &Originals<'a>) -> Vec<Piece<'a>> {
    let meta = top.get("_meta").map(|it| value(it)).unwrap_or_default();
    let titles = Vec::from_iter(
        members(&meta["sources"]).into_iter().map(|it| [&it["json"], &it["full"]].map(printed)),
    );
    let (titles, mut all) = (std::rc::Rc::new(titles), Vec::<Piece>::new());
    for (kind, raw) in LISTS.into_iter().flat_map(|kind| {
        top.get(kind).into_iter().flat_map(|it| list(it)).map(move |it| (kind, it))
    }) {
        originals.add(kind, raw);
        let (titles, originals) = (titles.clone(), originals.clone());
        all.push(Box::new(move || {
            let json = value(raw);
            let source = printed(&json["source"]);
            let found = match kind {
                "monster" => Some(monster(&json, &originals)),
                "spell" => Some(spell(&json)),
                "item" => Some(item(&json)),
                _ => None,
            };
            (
                titles.iter().find(|it| it[0] == source).map_or(source, |it| it[1].clone()),
                Vec::from_iter(found),
            )
        }));
    }
    all
}

/// A value that is plain, or else under one of these keys.
fn either(json: &Value, keys: &[&str]) -> String {
    let json = json.get(0).unwrap_or(json);
    if json.is_object() {
        joined(keys.iter().map(|it| text(&json[it]).replace('\n', ", ")), " ")
    } else {
        text(json)
    }
}

/// Those with a proviso come apart from the others.
fn defenses(json: &Value, key: &str) -> String {
    let (plain, others): (Vec<&Value>, Vec<&Value>) =
        members(&json[key]).into_iter().partition(|it| it.is_string());
    let others = others.into_iter().map(|it| either(it, &["preNote", key, "note", "special"]));
    joined([joined(plain.into_iter().map(printed), ", ")].into_iter().chain(others), "; ")
}

fn spellcasting(json: &Value) -> Entry {
    let is_hidden = |key: &str| members(&json["hidden"]).iter().any(|it| *it == key);
    let names =
        |all: &Value| joined(members(all).into_iter().map(|it| either(it, &["entry"])), ", ");
    let mut lines = vec![text(&json["headerEntries"])];
    lines.extend(
        json.get("will").filter(|_| !is_hidden("will")).map(|it| format!("At will: {}", names(it))),
    );
    for key in ["daily", "rest", "restLong"].into_iter().filter(|it| !is_hidden(it)) {
        let lists = json[key].as_object().into_iter().flatten().rev();
        lines.extend(
            lists.map(|(uses, all)| {
                format!("{}/day each: {}", uses.trim_end_matches('e'), names(all))
            }),
        );
    }
    for (level, it) in
        json["spells"].as_object().into_iter().flatten().filter(|_| !is_hidden("spells"))
    {
        let heading = if level == "0" {
            "Cantrips (at will)".into()
        } else {
            format!("{level}-level ({} slots)", small(&it["slots"]))
        };
        lines.push(format!("{heading}: {}", names(&it["spells"])));
    }
    let takes =
        SECTIONS.iter().find(|it| json["displayAs"] == it.0).map_or(Takes::Trait, |it| it.1);
    lines.push(text(&json["footerEntries"]));
    Entry::new(takes, &text(&json["name"]), &joined(lines, "\n"))
}

fn top(json: &Value) -> Parts {
    let mut parts = plain::parts(json);
    let alignment =
        members(&json["alignment"]).into_iter().map(|it| spelled_out(ALIGNMENTS, words(it)));
    let kind = json["type"]["type"]
        .get("choose")
        .map_or_else(|| either(&json["type"], &["type"]), printed);
    parts[Field::Kind] = format!(
        "{} {kind}, {}",
        spelled_out(SIZES, &either(&json["size"], &[])),
        joined(alignment, " ")
    );
    parts[Field::Armor] = either(&json["ac"], &["ac", "special", "from"]);
    parts[Field::Hp] = either(&json["hp"], &["average", "special", "formula"]);
    parts[Field::Challenge] = either(&json["cr"], &["cr"]);
    let speed = |it: &str| {
        Some(either(&json["speed"][it], &["number", "condition"]))
            .filter(|it| !it.is_empty())
            .map(|feet| format!("{it} {feet}"))
    };
    if json["speed"].is_object() {
        parts[Field::Speed] =
            joined(["walk", "burrow", "climb", "fly", "swim"].into_iter().filter_map(speed), ", ");
    }
    let proficiency = proficiency_at(parts[Field::Challenge].parse::<u8>().map_or(1, i32::from));
    let trained = optional(&json["initiative"]["proficiency"])
        .map(|it| ability::modifier(small(&json["dex"])) + it.min(2) * proficiency);
    let initiative =
        optional(&json["initiative"]).or(optional(&json["initiative"]["initiative"])).or(trained);
    parts[Field::Initiative] = initiative.map(|it| it.to_string()).unwrap_or_default();
    for (field, key) in [
        (Field::Vulnerable, "vulnerable"),
        (Field::Resists, "resist"),
        (Field::Immune, "immune"),
        (Field::ConditionImmune, "conditionImmune"),
    ] {
        parts[field] = defenses(json, key);
    }
    for field in [Field::Senses, Field::Languages, Field::Name] {
        parts[field] = tags::untagged(&parts[field]);
    }
    parts
}

pub fn monster(json: &Value, originals: &Originals) -> Found {
    let (json, is_exact) = match originals.whole(json) {
        Ok(whole) => whole,
        Err(cause) => return Found::LeftOut(printed(&json["name"]), cause),
    };
    let mut parts = top(&json);
    parts.entries = vec![Entry::new(Takes::Legendary, "", &printed(&json["legendaryActions"]))];
    for (key, takes) in SECTIONS {
        parts.entries.extend(
            members(&json[key])
                .into_iter()
                .map(|it| Entry::new(takes, &text(&it["name"]), &text(&it["entries"]))),
        );
    }
    parts.entries.extend(members(&json["spellcasting"]).into_iter().map(spellcasting));
    let lair = originals.find("legendaryGroup", &json["legendaryGroup"]).unwrap_or_default();
    let effects = members(&lair["lairActions"]).into_iter().flat_map(|it| members(&it["items"]));
    parts.entries.extend(effects.map(|it| Entry::new(Takes::Lair, "", &text(it))));
    let why = "It is a copy of another, with a template or a change that is not applied.";
    parts.doubts.extend((!is_exact).then(|| Doubt::of(Field::Name, why)));
    Found::Monster(parts.into())
}

pub fn spell(json: &Value) -> Found {
    let (lasts, has) = (&json["duration"][0], |it: &str| {
        json["components"].get(it).map(|_| it.to_uppercase()).unwrap_or_default()
    });
    let concentration = if lasts["concentration"] == true { "concentration" } else { "" };
    Found::Spell(SpellParts {
        name: printed(&json["name"]),
        level: small(&json["level"]),
        school: spelled_out(SCHOOLS, words(&json["school"])),
        time: either(&json["time"], &["number", "unit"]),
        range: either(&json["range"]["distance"], &["amount", "type"]),
        components: ["v", "s", "m"].map(has).concat(),
        duration: format!(
            "{concentration} {}",
            lasts
                .get("duration")
                .map_or_else(|| printed(&lasts["type"]), |it| either(it, &["amount", "type"]))
        ),
        is_ritual: json["meta"]["ritual"] == true,
        classes: printed(&json["classes"]["fromClassList"]),
        text: joined([text(&json["entries"]), text(&json["entriesHigherLevel"])], "\n"),
    })
}

fn item(json: &Value) -> Found {
    if json.get("_copy").is_some() {
        return Found::LeftOut(printed(&json["name"]), "It is a copy of another item.".into());
    }
    let bonus = |key: &str| scan::number(words(&json[key])).unwrap_or(0);
    let attunes =
        if json["reqAttune"] == true || json["reqAttune"].is_string() { "attunement" } else { "" };
    Found::Item(ItemParts {
        name: printed(&json["name"]),
        kind: format!(
            "{} {} {attunes}",
            spelled_out(ITEMS, scan::before(words(&json["type"]), "|")),
            printed(&json["rarity"])
        ),
        pounds: printed(&json["weight"]),
        damage: joined([printed(&json["dmg1"]), spelled_out(DAMAGE, words(&json["dmgType"]))], " "),
        two_handed: printed(&json["dmg2"]),
        weapon_bonus: bonus("bonusWeapon"),
        armor_bonus: bonus("bonusAc"),
        armor_class: small(&json["ac"]),
        text: text(&json["entries"]),
    })
}
