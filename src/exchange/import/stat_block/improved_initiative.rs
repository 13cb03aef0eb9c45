//! Cuts Improved Initiative's JSON into the parts that a printed stat block has.

use super::super::{optional, small};
use super::tidy::one_line;
use super::{Entry, Field, Parts};
use crate::game::language::Takes;
use crate::game::{Ability, ability};
use crate::text::keyed::Keyed;
use serde_json::Value;

const FIELDS: [(&str, Field); 13] = [
    ("Type", Field::Kind),
    ("AC", Field::Armor),
    ("HP", Field::Hp),
    ("Speed", Field::Speed),
    ("Saves", Field::Saves),
    ("Skills", Field::Skills),
    ("DamageVulnerabilities", Field::Vulnerable),
    ("DamageResistances", Field::Resists),
    ("DamageImmunities", Field::Immune),
    ("ConditionImmunities", Field::ConditionImmune),
    ("Senses", Field::Senses),
    ("Languages", Field::Languages),
    ("Challenge", Field::Challenge),
];

const SECTIONS: [(&str, Takes); 6] = [
    ("Traits", Takes::Trait),
    ("Actions", Takes::Action),
    ("BonusActions", Takes::BonusAction),
    ("Reactions", Takes::Reaction),
    ("LegendaryActions", Takes::Legendary),
    ("MythicActions", Takes::Legendary),
];

fn printed(value: &Value) -> String {
    match value {
        Value::String(text) => one_line(text),
        Value::Number(number) => number.to_string(),
        Value::Array(all) => all.iter().map(printed).collect::<Vec<_>>().join(", "),
        Value::Object(_) => {
            ["Name", "Modifier", "Value", "Notes"].map(|key| printed(&value[key])).join(" ")
        }
        _ => String::new(),
    }
}

fn cut_one(json: &Value) -> Option<Parts> {
    // An export holds each one as an object, or as JSON in a string.
    let inner: Option<Value> = json.as_str().and_then(|it| serde_json::from_str(it).ok());
    let json = inner.as_ref().unwrap_or(json);
    json.get("HP").or(json.get("Abilities"))?;
    let mut parts = Parts { name: printed(&json["Name"]), ..Parts::default() };
    for (key, field) in FIELDS {
        parts.fields[field as usize] = printed(&json[key]);
    }
    let score = |it: &Ability| optional(&json["Abilities"][it.short()]);
    for score in Ability::ALL.iter().filter_map(score) {
        parts.fields[Field::Scores as usize] += &format!(" {score}");
    }
    // It is on top of Dexterity.
    let extra = small(&json["InitiativeModifier"]);
    if extra != 0 {
        let total = extra + ability::modifier(score(&Ability::Dexterity).unwrap_or(10));
        parts.fields[Field::Initiative as usize] = total.to_string();
    }
    for (key, takes) in SECTIONS {
        for it in json[key].as_array().into_iter().flatten() {
            let (name, usage) = (printed(&it["Name"]), printed(&it["Usage"]));
            let name = name.trim_end_matches('.');
            let title = if usage.is_empty() { name.into() } else { format!("{name} ({usage})") };
            parts.entries.push(Entry { takes, title, text: printed(&it["Content"]) });
        }
    }
    Some(parts)
}

pub fn cut(text: &str) -> Result<Vec<Parts>, String> {
    let json: Value = serde_json::from_str(text)
        .map_err(|error| if error.is_eof() { "is cut short" } else { "is not valid JSON" })?;
    Ok(match (cut_one(&json), &json) {
        (Some(only), _) => vec![only],
        (_, Value::Array(all)) => all.iter().filter_map(cut_one).collect(),
        (_, Value::Object(all)) => {
            let creatures = all.iter().filter(|it| it.0.contains("Creatures."));
            creatures.filter_map(|it| cut_one(it.1)).collect()
        }
        _ => Vec::new(),
    })
}
