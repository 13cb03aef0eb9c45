//! A 5etools monster that is a `_copy` of another, with changes.

use super::super::value;
use crate::exchange::import::{members, small, words};
use serde_json::Value;
use serde_json::value::RawValue;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Of copies. No real one is past the third.
const LONGEST_CHAIN: u8 = 6;
const MOST_CHANGES: usize = 20;
const SECTIONS: [&str; 7] =
    ["trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting"];

/// The monsters and the lairs of all the files of one import.
#[derive(Clone, Default)]
pub struct Originals<'a>(Rc<RefCell<BTreeMap<String, &'a RawValue>>>);

fn key(list: &str, name: &Value, source: &Value) -> String {
    format!("{list}|{}|{}", words(name), words(source)).to_lowercase()
}

fn one_or_many(json: &Value) -> Vec<&Value> {
    if json.is_array() { members(json) } else { vec![json] }
}

fn replace_text(json: &mut Value, old: &str, new: &str) {
    match json {
        Value::String(text) if text.len() < 10_000 && new.len() < 200 => {
            *text = text.replace(old, new).replace(
                &crate::text::words::capitalized(old),
                &crate::text::words::capitalized(new),
            )
        }
        Value::Array(all) => all.iter_mut().for_each(|it| replace_text(it, old, new)),
        Value::Object(all) => all.values_mut().for_each(|it| replace_text(it, old, new)),
        _ => {}
    }
}

/// None if it is a change that is not known.
fn change(field: &mut Value, how: &Value) -> Option<()> {
    let (items, mode) = (
        one_or_many(&how["items"]).into_iter().cloned(),
        how.as_str().unwrap_or(words(&how["mode"])),
    );
    if mode == "replaceTxt" {
        let (old, new) = (words(&how["replace"]), words(&how["with"]));
        // Most only rename it, which changes no number, so a pattern for that need not be followed.
        let is_a_pattern = old.is_empty() || old.contains(['(', '[', '\\', '|', '^', '*', '?']);
        if !is_a_pattern {
            replace_text(field, old, new);
        }
        return (!is_a_pattern
            || !new.replace("$1", "").replace("$2", "").contains(char::is_numeric))
        .then_some(());
    }
    let mut all = field.as_array().cloned().unwrap_or_default();
    let is_called = |it: &Value, names: &Value| {
        one_or_many(names).iter().any(|name| it == *name || it["name"] == **name)
    };
    let place = match mode {
        "appendArr" | "appendIfNotExistsArr" => all.len()..all.len(),
        "prependArr" => 0..0,
        "insertArr" => {
            Some((small(&how["index"]).max(0) as usize).min(all.len())).map(|at| at..at)?
        }
        "replaceArr" | "replaceOrAppendArr" => {
            all.iter().position(|it| is_called(it, &how["replace"])).map(|at| at..at + 1)?
        }
        "removeArr" | "remove" => {
            all.retain(|it| {
                mode == "removeArr" && !is_called(it, how.get("names").unwrap_or(&how["items"]))
            });
            *field = all.into();
            return Some(());
        }
        _ => return None,
    };
    all.splice(place, items);
    *field = all.into();
    Some(())
}

impl<'a> Originals<'a> {
    pub fn add(&self, list: &str, json: &'a RawValue) {
        let fields = super::super::fields(json);
        let [name, source] =
            ["name", "source"].map(|it| fields.get(it).map(|it| value(it)).unwrap_or_default());
        self.0.borrow_mut().insert(key(list, &name, &source), json);
    }

    pub fn find(&self, list: &str, named: &Value) -> Option<Value> {
        self.0
            .borrow()
            .get(&key(list, &named["name"], &named["source"]))
            .map(|it| value(it))
            .filter(Value::is_object)
    }

    /// With all that it inherits, and whether every change could be made.
    pub fn whole(&self, json: &Value) -> Result<(Value, bool), String> {
        self.resolved(json, LONGEST_CHAIN)
    }

    fn resolved(&self, json: &Value, further: u8) -> Result<(Value, bool), String> {
        let Some(copy) = json.get("_copy") else { return Ok((json.clone(), true)) };
        let missing = || {
            format!(
                "It is a copy of “{}” from {}. Choose that file along with this one.",
                words(&copy["name"]),
                words(&copy["source"])
            )
        };
        let original = self.find("monster", copy).filter(|_| further > 0).ok_or_else(missing)?;
        let (mut whole, mut is_exact) = self.resolved(&original, further - 1)?;
        for (key, field) in json.as_object().into_iter().flatten().filter(|it| it.0 != "_copy") {
            whole[key] = field.clone();
        }
        for (key, changes) in copy["_mod"].as_object().into_iter().flatten().take(MOST_CHANGES) {
            let keys = if key == "*" { &SECTIONS[..] } else { &[key.as_str()] };
            for (key, how) in keys.iter().flat_map(|key| {
                one_or_many(changes).into_iter().take(MOST_CHANGES).map(move |it| (key, it))
            }) {
                is_exact &= change(&mut whole[key], how).is_some();
            }
        }
        Ok((whole, is_exact && copy.get("_templates").or(copy.get("_trait")).is_none()))
    }
}
