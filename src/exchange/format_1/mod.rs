//! Brings saves, rulebook files and share codes of format 1 up to date.
//!
//! Format 1 knew things by their names, so ids are made from those. A DM's copy of a character, the
//! player's and the handout then agree, though each is migrated by itself.

mod creature;

use crate::campaign::journal::{Entry, Marker};
use crate::campaign::status::{Countdown, StatusKind};
use crate::campaign::{Character, Timer};
use crate::game::{CreatureId, PartId, PlannedId, RecordId, Seconds, TextId, Time};
use crate::rules::story::renown;
use crate::text::keyed::Keyed;
use crate::text::tree;
use serde::de::DeserializeOwned;
use serde_json::{Error, Value, json};

type Migrated<T = ()> = Result<T, Error>;

/// Removes a field, and reads it.
fn take<T: DeserializeOwned + Default>(json: &mut Value, path: &str) -> Migrated<T> {
    let (holder, key) = path.rsplit_once('/').unwrap_or(("", path));
    let field =
        json.pointer_mut(holder).and_then(Value::as_object_mut).and_then(|it| it.remove(key));
    field.map_or(Ok(T::default()), |field| tree::read(&field))
}

fn set(json: &mut Value, key: &str, value: Value) {
    json.as_object_mut().map(|fields| fields.insert(key.into(), value));
}

fn each<'a>(json: &'a mut Value, path: &str) -> &'a mut [Value] {
    json.pointer_mut(path).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn id_of(name: &str) -> Value {
    TextId::of(name).number().into()
}

/// A save or a rulebook file.
pub fn file(mut json: Value) -> Migrated<Value> {
    json.get_mut("rulebook").into_iter().for_each(rulebook);
    if let Some(saved) = json.get_mut("campaign") {
        campaign(saved)?;
        let journal = tree::of(&entries(&json["journal"])?);
        set(&mut json, "journal", journal);
    }
    set(&mut json, "version", super::save::VERSION.into());
    Ok(json)
}

pub fn entries(json: &Value) -> Migrated<Vec<Entry>> {
    let begun = |title: &str| {
        let (marker, number) = title.strip_suffix(" begins")?.split_once(' ')?;
        Marker::read(marker).zip(number.parse().ok())
    };
    let entries: Vec<Entry> = tree::read(json)?;
    Ok(entries.into_iter().map(|entry| Entry { begins: begun(&entry.title), ..entry }).collect())
}

fn rulebook(book: &mut Value) {
    ["/own", "/tables"].iter().for_each(|path| each(book, path).iter_mut().for_each(rule_part));
}

/// Its name becomes its key, so whatever referred to it still does.
fn rule_part(part: &mut Value) {
    part.as_array_mut().into_iter().flatten().for_each(rule_part);
    let Some(fields) = part.as_object_mut() else { return };
    for (key, mut value) in std::mem::take(fields) {
        rule_part(&mut value);
        let (key, value) = match key.as_str() {
            "deed" => ("do", value),
            "sway" => ("kind", value),
            key @ ("amount" | "most" | "start") if value.is_number() => {
                (key, value.to_string().into())
            }
            "binds_monsters" => {
                ("binds", if value == true { "everyone" } else { "characters" }.into())
            }
            "save" if value.is_array() => ("save", json!({ "ability": value[0], "dc": value[1] })),
            key => (key, value),
        };
        fields.extend((key == "name").then(|| ("key".into(), value.clone())));
        fields.insert(key.into(), value);
    }
}

fn handout_id(number: i32) -> Value {
    if number < 0 { id_of(&number.to_string()) } else { number.into() }
}

fn campaign(json: &mut Value) -> Migrated {
    json.get_mut("rulebook").into_iter().for_each(rulebook);
    let (whole, mut timers) = (json.clone(), take::<Vec<Timer>>(json, "timers")?);
    let mut stash: crate::campaign::inventory::Inventory = take(json, "stash")?;
    stash.items.iter_mut().for_each(crate::content::catalog::identify);
    for path in ["/characters", "/fight/monsters"] {
        for old in each(json, path) {
            let mut new = creature::migrate(old, Some(&whole), &mut timers)?;
            add_turn_counts(&mut new, &whole["fight"])?;
            // A player's stash now goes back to the DM with their character.
            if whole["is_player"] == true && new.monster.is_none() {
                creature::carry_stash(&mut new, std::mem::take(&mut stash));
            }
            *old = tree::of(&new);
        }
    }
    stash.renumber(crate::campaign::inventory::Inventory::first_id(TextId::of("stash").number()));
    set(json, "stash", tree::of(&stash));
    set(json, "timers", tree::of(&timers));
    for path in ["/fight/endings", "/fight/stunts"] {
        take::<Value>(json, path)?;
    }
    for (number, prompt) in (1..).zip(each(json, "/fight/prompts")) {
        *prompt = json!({ "id": number, "owner": prompt[0], "feature": prompt[1] });
    }
    for old in each(json, "/own_monsters") {
        let new = creature::migrate(old, None, &mut Vec::new())?;
        *old = tree::of(&Character { id: CreatureId::of(new.name()), ..new });
    }
    for prepared in each(json, "/prepared") {
        set(prepared, "id", id_of(&format!("fight:{}", text(&prepared["scene"]["name"]))));
        for old in each(prepared, "/foes").iter_mut().filter_map(|it| it.get_mut("monster")) {
            *old = tree::of(&creature::migrate(old, None, &mut Vec::new())?);
        }
    }
    for key in each(json, "/running_order").iter_mut().filter_map(|it| it.get_mut(0)) {
        let challenge = text(key).strip_prefix("challenge:").and_then(PlannedId::read);
        *key = challenge.unwrap_or(PlannedId::of(text(key))).number().into();
    }
    for handout in each(json, "/handouts") {
        let id = handout_id(take(handout, "number")?);
        set(handout, "id", id);
    }
    let mut factions = Vec::new();
    for mut old in take::<Vec<Value>>(json, "factions")? {
        let name: String = take(&mut old, "name")?;
        factions.push(renown::faction(RecordId::of(&name), &name, &take(&mut old, "ranks")?));
    }
    set(json, "records", tree::of(&factions));
    Ok(())
}

/// The fight kept these for everyone.
fn add_turn_counts(creature: &mut Character, fight: &Value) -> Migrated {
    let id = creature.id;
    let theirs = |list: &str| {
        let all = fight[list].as_array().into_iter().flatten();
        all.filter(|it| it["who"] == id.number()).cloned().collect::<Vec<_>>()
    };
    for stunt in theirs("stunts") {
        let mut status =
            creature::written(if stunt["helps"] == true { "stunt" } else { "failed-stunt" }, 0);
        let turns_left = tree::read(&stunt["turns_left"])?;
        status.countdown = Some(Countdown { turn_of: id, at_start: false, turns_left });
        creature.statuses.push(status);
    }
    for mut ending in theirs("endings") {
        let kind = StatusKind::Condition(take(&mut ending, "condition")?);
        let (turn_of, at_start) = (take(&mut ending, "turn_of")?, take(&mut ending, "at_start")?);
        let turns_left: Option<i32> = take(&mut ending, "turns_left")?;
        for status in creature.statuses.iter_mut().filter(|status| status.kind == kind) {
            status.countdown =
                turns_left.map(|turns_left| Countdown { turn_of, at_start, turns_left });
            status.save = take(&mut ending, "save")?;
        }
    }
    Ok(())
}

pub fn parcel(mut json: Value) -> Migrated<Value> {
    json.get_mut("rulebook").into_iter().for_each(rulebook);
    let id = handout_id(take(&mut json, "handout")?);
    set(&mut json, "handout", id);
    let stopped: Vec<(String, i32, Seconds)> = take(&mut json, "timers")?;
    if let Some(old) = json.get_mut("character").filter(|it| !it.is_null()) {
        let (who, about) = (tree::read(&old["id"])?, PartId::NONE);
        let timer = |(kind, detail, left)| Timer { at: Time(0) + left, kind, who, about, detail };
        let mut timers = stopped.into_iter().map(timer).collect();
        *old = tree::of(&creature::migrate(old, None, &mut timers)?);
        let stopped =
            timers.iter().map(|it| json!([it.kind, it.detail, it.at.0, it.about.number()]));
        set(&mut json, "timers", stopped.collect());
    }
    Ok(json)
}
