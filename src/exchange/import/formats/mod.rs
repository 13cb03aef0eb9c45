//! Tells what a file is, and cuts it into pieces that can be read one at a time.

mod fight_club;
mod five_tools;
mod improved_initiative;
mod markdown;
mod plain;
mod tetra_cube;

use super::item::ItemParts;
use super::spell::SpellParts;
use super::stat_block::{Parts, layout};
use super::{Imported, foundry, read_for, words};
use crate::content::compendium::Backup;
use crate::content::compendium::Body;
use crate::exchange::save::{MOST_BYTES, Unopenable};
use crate::rulebook::Edition;
use crate::text::tree;
pub use five_tools::Originals;
pub use markdown::inline;
pub use plain::joined;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub enum Found {
    Character(Box<Imported>),
    Monster(Box<Parts>),
    Spell(SpellParts),
    Item(ItemParts),
    /// From a backup of the library.
    Kept(Body),
    /// Its name, and why.
    LeftOut(String, String),
}

/// What it comes to, with the source that the file gives for that, if any.
pub type Piece<'a> = Box<dyn FnOnce() -> (String, Vec<Found>) + 'a>;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

const UNKNOWN: &str =
    "It holds no character, monster, spell or item in a format that is known here.";

fn fields(json: &RawValue) -> Fields<'_> {
    serde_json::from_str(json.get()).unwrap_or_default()
}

fn list(json: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(json.get()).unwrap_or_default()
}

/// Null, if it is nested past all reason.
fn value(json: &RawValue) -> Value {
    serde_json::from_str(json.get()).unwrap_or_default()
}

fn character(text: &str, edition: Option<Edition>) -> Found {
    read_for(text, edition)
        .map_or_else(|cause| Found::LeftOut(String::new(), cause), |it| Found::Character(it.into()))
}

/// One thing, in whichever format its fields show.
fn one(raw: &RawValue, edition: Option<Edition>) -> (String, Vec<Found>) {
    let json = value(raw);
    let has = |key: &str| json.get(key).is_some();
    let actor = [&json, &json["actor"]].into_iter().find(|it| foundry::is_actor(it));
    let found = match actor {
        Some(actor) if actor["type"] == "npc" => foundry::npc::read(actor),
        _ if has("strPoints") => vec![Found::Monster(tetra_cube::parts(&json).into())],
        _ if has("Abilities") || has("StatBlock") || has("HP") => {
            vec![improved_initiative::read(&json)]
        }
        _ if has("str") && has("source") => vec![five_tools::monster(&json, &Originals::default())],
        _ if has("entries") && has("school") => vec![five_tools::spell(&json)],
        None if has("school")
            || has("School")
            || !["classes", "data", "character", "app"].into_iter().any(has) =>
        {
            vec![
                plain::read(&json)
                    .unwrap_or_else(|| Found::LeftOut(words(&json["name"]).into(), UNKNOWN.into())),
            ]
        }
        _ => vec![character(raw.get(), edition)],
    };
    let sources = [&json["document__title"], &json["document"]["name"]];
    (sources.map(words).concat(), found)
}

fn kept(entry: &RawValue) -> (String, Vec<Found>) {
    match tree::read::<(String, Body)>(&value(entry)) {
        Ok((source, body)) => (source, vec![Found::Kept(body)]),
        Err(error) => (
            String::new(),
            vec![Found::LeftOut(String::new(), format!("It is damaged: {}", tree::cause(&error)))],
        ),
    }
}

fn json_pieces<'a>(
    text: &'a str,
    originals: &Originals<'a>,
    edition: Option<Edition>,
) -> Result<Vec<Piece<'a>>, String> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => "It is cut short.".into(),
        false => format!("It is not sound JSON: {error}."),
    })?;
    let top = fields(root);
    let each = |all: Vec<&'a RawValue>| {
        all.into_iter().map(|it| Box::new(move || one(it, edition)) as Piece).collect()
    };
    Ok(match () {
        _ if top.get("app").is_some_and(|it| value(it) == Backup::KIND) => {
            let version = top.get("version").and_then(|it| value(it).as_i64()).unwrap_or(0);
            if version > Backup::VERSION {
                return Err(Unopenable::Newer(version).to_string());
            }
            let entries = top.get("entries").map(|it| list(it)).unwrap_or_default();
            entries.into_iter().map(|it| Box::new(|| kept(it)) as Piece).collect()
        }
        _ if five_tools::is_a_file(&top) => five_tools::pieces(&top, originals),
        _ if improved_initiative::is_a_backup(&top) => improved_initiative::pieces(top),
        _ if text.starts_with('[') => each(list(root)),
        _ => each(
            ["results", "creatures"]
                .iter()
                .find_map(|it| top.get(*it))
                .map_or(vec![root], |it| list(it)),
        ),
    })
}

/// A 5etools monster may be a copy of one in another file, so the files of one import share `originals`.
pub fn pieces<'a>(
    text: &'a str,
    originals: &Originals<'a>,
    edition: Option<Edition>,
) -> Result<Vec<Piece<'a>>, String> {
    if text.len() > MOST_BYTES {
        return Err(Unopenable::TooLarge.to_string());
    }
    let text = text.trim_start_matches('\u{feff}').trim();
    // What is pasted from a chat may come in a code fence.
    let bare = ["```json", "```xml", "```"]
        .iter()
        .fold(text, |it, fence| it.trim_start_matches(fence))
        .trim_end_matches('`')
        .trim();
    let is_json = bare.strip_prefix(['{', '[']).is_some_and(|it| {
        it.trim_start().starts_with(['"', '}', ']'])
            || bare.starts_with('[') && it.trim_start().starts_with('{')
    });
    let all = match () {
        _ if text.is_empty() => return Err("It is empty.".into()),
        _ if is_json => json_pieces(bare, originals, edition)?,
        _ if ["<?xml", "<compendium", "<pc", "<monster", "<campaign", "<data"]
            .iter()
            .any(|it| bare.starts_with(it)) =>
        {
            fight_club::pieces(bare, edition)?
        }
        _ if markdown::is_likely(text) => markdown::pieces(text),
        _ => monsters(layout::cut(text)),
    };
    Some(all).filter(|it| !it.is_empty()).ok_or(UNKNOWN.into())
}

fn monsters<'a>(all: Vec<Parts>) -> Vec<Piece<'a>> {
    all.into_iter()
        .map(|it| Box::new(|| (String::new(), vec![Found::Monster(it.into())])) as Piece)
        .collect()
}
