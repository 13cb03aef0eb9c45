//! Characters, monsters, spells and items from other tools' files, and gear from a pasted list.

pub mod batch;
mod beyond;
mod choices;
mod draft;
mod features;
mod fight_club;
mod formats;
mod foundry;
mod gear;
mod item;
pub mod list;
mod magic;
mod powers;
mod spell;
pub mod stat_block;

use super::save::MOST_BYTES;
use crate::campaign::character::Class;
use crate::campaign::valid_creature;
use crate::game::limits;
use crate::rulebook::Edition;
use crate::rules::party::advancement::xp_at;
pub use draft::{Imported, SheetNumber};
use serde_json::Value;

/// For a campaign of either edition: only what both have counts as standard.
pub fn read(text: &str) -> Result<Imported, String> {
    read_for(text, None)
}

pub fn read_for(text: &str, edition: Option<Edition>) -> Result<Imported, String> {
    if text.len() > MOST_BYTES {
        return Err("It is larger than 20 MB.".into());
    }
    // What is pasted from a chat may come in a code fence.
    let bare =
        text.trim_start_matches('\u{feff}').trim().trim_start_matches("```json").trim_matches('`');
    finished(if bare.starts_with('<') {
        fight_club::read(bare, edition)?
    } else {
        read_json(bare, edition)?
    })
}

fn finished(mut imported: Imported) -> Result<Imported, String> {
    let character = &mut imported.character;
    if character.profile.classes.is_empty() {
        character.profile.classes.push(Class::new("Adventurer", 1));
        imported.notes.push("It has no class, so it is taken to be level 1.".into());
    }
    character.hp = character.hp.clamp(0, character.profile.max_hp.max(0));
    valid_creature(character)?;
    // A table that levels by milestones keeps no XP.
    character.xp = character.xp.max(xp_at(character.profile.level()));
    magic::recognize(&mut imported);
    imported.sum_up();
    Ok(imported)
}

fn read_json(text: &str, edition: Option<Edition>) -> Result<Imported, String> {
    let json: Value = serde_json::from_str(text).map_err(|error| match () {
        _ if text.trim().is_empty() => "It is empty.".into(),
        _ if error.is_eof() => "It is cut short.".into(),
        _ if error.to_string().starts_with("recursion") => {
            "It is nested too deeply to be a character.".into()
        }
        _ => format!("It is not JSON: {error}."),
    })?;
    let roots = [&json, &json["actor"], &json["data"], &json["character"]];
    Ok(if let Some(actor) = roots.into_iter().find(|root| foundry::is_actor(root)) {
        foundry::read(actor, edition)?
    } else if let Some(sheet) = roots.into_iter().find(|root| beyond::is_character(root)) {
        beyond::read(sheet, edition)
    } else if words(&json["app"]).starts_with("houserules") {
        return Err("It is a Houserules file. Restore a campaign in Settings, and import a \
                    rulebook under Rulebook."
            .into());
    } else {
        return Err("It is neither a Foundry dnd5e actor nor a D&D Beyond character.".into());
    })
}

/// Files write numbers as text now and then.
fn decimal(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| Some(crate::text::typed::number(value.as_str()?, 3).ok()? as f64 / 1000.0))
}

/// Bounded, so that sums of many cannot overflow. Validation refuses what is out of range.
fn optional(value: &Value) -> Option<i32> {
    decimal(value).map(|number| number.clamp(-1e8, 1e8) as i32)
}

fn whole(value: &Value) -> i32 {
    optional(value).unwrap_or(0)
}

/// A number that is added to many others.
fn small(value: &Value) -> i32 {
    whole(value).clamp(-1000, 1000)
}

fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

fn name(value: &Value, otherwise: &str) -> String {
    let name = Some(words(value)).filter(|name| !name.is_empty()).unwrap_or(otherwise);
    name.replace('\u{a0}', " ").chars().take(limits::NAME_LENGTH).collect()
}

/// The members of a list or of an object, up to far more than any character has.
fn members(value: &Value) -> Vec<&Value> {
    const MOST: usize = 3000;
    match value {
        Value::Array(items) => items.iter().take(MOST).collect(),
        Value::Object(fields) => fields.values().take(MOST).collect(),
        _ => Vec::new(),
    }
}

fn class(name: &Value, level: &Value, hit_die: Option<i32>, spent: i32) -> Class {
    let class = Class::new(&self::name(name, "Adventurer"), small(level).max(1));
    Class {
        hit_die: hit_die.unwrap_or(class.hit_die),
        dice_spent: spent.clamp(0, class.level),
        ..class
    }
}

/// Adds a tool or a language once, with a capital.
fn learn(known: &mut Vec<String>, subject: &str) {
    let subject = crate::text::words::capitalized(&name(&subject.into(), ""));
    if !subject.is_empty() && known.len() < limits::LIST {
        crate::game::include(known, subject, true);
    }
}
