//! The formats that keep a stat block's lines under keys: Open5e, Obsidian's Fantasy Statblocks,
//! Improved Initiative and Fight Club 5. `data/import-keys.tsv` has what they call each.

use super::{Found, inline};
use crate::exchange::import::item::ItemParts;
use crate::exchange::import::spell::SpellParts;
use crate::exchange::import::stat_block::{Entry, Field, Parts};
use crate::exchange::import::{members, optional, whole, words};
use crate::game::Ability;
use crate::game::language::Takes;
use crate::text::keyed::Keyed;
use serde_json::Value;

const KEYS: &str = include_str!("../../../../data/import-keys.tsv");
/// An object with any of these is just their values.
const OWN_WORDS: [&str; 7] = ["Name", "name", "Modifier", "Value", "Notes", "desc", "as_string"];

pub fn joined(all: impl IntoIterator<Item = String>, between: &str) -> String {
    Vec::from_iter(all.into_iter().filter(|it| !it.is_empty())).join(between)
}

/// As a stat block would have it.
pub fn printed(value: &Value) -> String {
    let pair = |(key, value): (&String, &Value)| match value {
        Value::Bool(true) => key.clone(),
        _ if key == "unit" || printed(value).is_empty() => String::new(),
        _ => format!("{} {}", key.replace('_', " "), printed(value)),
    };
    match value {
        Value::String(text) => inline(text),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Array(all) => joined(all.iter().map(printed), ", "),
        Value::Object(all) if OWN_WORDS.iter().any(|it| all.contains_key(*it)) => {
            joined(OWN_WORDS.map(|it| printed(&value[it])), " ")
        }
        Value::Object(all) => joined(all.iter().map(pair), ", "),
        _ => String::new(),
    }
}

fn values<'a>(json: &'a Value, what: &str) -> impl Iterator<Item = &'a Value> {
    let keys = crate::text::rows(KEYS).find(|[it, _]| *it == what).map_or("", |[_, keys]| keys);
    keys.split_whitespace()
        .map(move |key| key.split('/').fold(json, |parent, part| &parent[part]))
        .filter(|it| !it.is_null())
}

/// All that the file has under the keys for this.
fn line(json: &Value, what: &str) -> String {
    joined(values(json, what).map(printed), " ")
}

fn prose(json: &Value) -> String {
    let paragraphs =
        values(json, "text").flat_map(|it| if it.is_array() { members(it) } else { vec![it] });
    joined(paragraphs.map(printed), "\n")
}

/// Open5e and Fight Club have a field for what others put after the name.
fn limit(json: &Value) -> String {
    let (usage, recharge) = (&json["usage_limits"], words(&json["recharge"]));
    let limit = match (words(&usage["type"]), whole(&usage["param"]), recharge.strip_prefix('D')) {
        ("PER_DAY", uses, _) => format!("{uses}/Day"),
        ("RECHARGE_AFTER_REST", ..) => "Recharges after a Short or Long Rest".into(),
        ("RECHARGE_ON_ROLL" | "RECHARGE", least, _) => format!("Recharge {least}"),
        (.., Some(least)) => format!("Recharge {least}"),
        _ if matches!(recharge, "SHORT" | "LONG") => format!("Recharges after a {recharge} rest"),
        _ => joined([recharge.into(), printed(&json["Usage"])], " "),
    };
    let cost = optional(&json["legendary_action_cost"]).filter(|&it| it > 1);
    joined([limit, cost.map(|it| format!("Costs {it} Actions")).unwrap_or_default()], ", ")
}

pub fn entry(takes: Takes, json: &Value) -> Entry {
    let (name, text) = match json {
        Value::Array(pair) => (
            joined(pair.iter().take(1).map(printed), ""),
            joined(pair.iter().skip(1).map(printed), "\n"),
        ),
        Value::String(_) => (String::new(), printed(json)),
        _ => (line(json, "name"), prose(json)),
    };
    let lower = name.to_ascii_lowercase();
    let takes = match words(&json["action_type"]) {
        "BONUS_ACTION" => Takes::BonusAction,
        "REACTION" => Takes::Reaction,
        "LEGENDARY_ACTION" => Takes::Legendary,
        _ if json["category"] == "lair" || lower == "lair actions" => Takes::Lair,
        _ if lower.contains("(bonus action") => Takes::BonusAction,
        _ => takes,
    };
    let limit = limit(json);
    let title = match name.trim_end_matches('.') {
        _ if lower.starts_with("legendary actions") || lower == "lair actions" => {
            return Entry::new(
                takes,
                "",
                &format!("{} {text}", &name[name.find('(').unwrap_or(name.len())..]),
            );
        }
        name if limit.is_empty()
            || lower.contains("recharge")
            || lower.contains("/day")
            || lower.contains("(costs") =>
        {
            name.into()
        }
        name => format!("{name} ({limit})"),
    };
    Entry::new(takes, &title, &text)
}

/// A lair's actions are often the lines of one text.
pub fn push(parts: &mut Parts, entry: Entry) {
    match entry.takes == Takes::Lair && entry.title.is_empty() {
        true => parts.entries.extend(entry.text.lines().map(|it| Entry::new(Takes::Lair, "", it))),
        false => parts.entries.push(entry),
    }
}

pub fn parts(json: &Value) -> Parts {
    let mut parts = Parts::default();
    Field::ALL.iter().for_each(|&it| parts[it] = line(json, it.key()).replace('\n', " "));
    parts[Field::Kind] = format!("{}, {}", parts[Field::Kind], line(json, "alignment"));
    parts[Field::Challenge] = values(json, "cr").next().map(printed).unwrap_or_default();
    let save = |it: &Ability| {
        optional(&json[format!("{}_save", it.label().to_ascii_lowercase())])
            .map(|bonus| format!("{} {bonus}", it.key()))
    };
    parts[Field::Saves] = joined(
        [parts[Field::Saves].clone()].into_iter().chain(Ability::ALL.iter().filter_map(save)),
        ", ",
    );
    let ranges = ["blindsight", "darkvision", "tremorsense", "truesight"]
        .map(|it| optional(&json[format!("{it}_range")]).map(|feet| format!("{it} {feet} ft.")));
    let passive =
        values(json, "passive").find_map(optional).map(|it| format!("passive Perception {it}"));
    parts[Field::Senses] = joined(
        [parts[Field::Senses].clone()]
            .into_iter()
            .chain(ranges.into_iter().flatten())
            .chain(passive),
        ", ",
    );
    for &takes in Takes::ALL {
        let mut listed = Vec::from_iter(
            values(json, takes.key())
                .flat_map(|it| if it.is_array() { members(it) } else { vec![it] }),
        );
        listed.sort_by_key(|it| whole(&it["order_in_statblock"]));
        listed.into_iter().for_each(|it| push(&mut parts, entry(takes, it)));
    }
    parts
}

pub fn spell(json: &Value) -> SpellParts {
    let flags = [("verbal", "V"), ("somatic", "S"), ("material", "M")]
        .map(|it| if json[it.0] == true { it.1.into() } else { String::new() });
    let is_so = |what: &str| {
        values(json, what).any(|it| *it == true || words(it).eq_ignore_ascii_case("yes"))
    };
    SpellParts {
        name: line(json, "name"),
        level: values(json, "level").find_map(optional).unwrap_or(0),
        school: line(json, "school"),
        time: line(json, "time").replace('_', " "),
        range: values(json, "range").next().map(printed).unwrap_or_default(),
        components: line(json, "components") + &flags.concat(),
        duration: format!(
            "{} {}",
            if is_so("concentration") { "concentration" } else { "" },
            line(json, "duration")
        ),
        is_ritual: is_so("ritual"),
        classes: line(json, "classes"),
        text: prose(json),
    }
}

pub fn item(json: &Value) -> ItemParts {
    let attunes = values(json, "attunement").any(|it| *it == true || !words(it).is_empty());
    ItemParts {
        name: line(json, "name"),
        kind: format!("{} {}", line(json, "item"), if attunes { "attunement" } else { "" }),
        pounds: printed(&json["weight"]),
        text: prose(json),
        ..ItemParts::default()
    }
}

pub fn read(json: &Value) -> Option<Found> {
    let has = |what: &str| values(json, what).next().is_some();
    Some(match () {
        _ if has("ac") || has("hp") => Found::Monster(parts(json).into()),
        _ if has("school") => Found::Spell(spell(json)),
        _ if json.get("rarity").is_some() => Found::Item(item(json)),
        _ => return None,
    })
}
