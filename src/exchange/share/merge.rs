//! Three versions of a character, field by field: as handed out, the DM's, and the player's.

use super::fields::{COUNTER, ITEM, Path, at, flatten, inventory, item_keys};
use super::secrets;
use crate::campaign::Character;
use crate::campaign::inventory::Inventory;
use crate::exchange::save::{cause, to_value};
use crate::exchange::tree;
use crate::game::limits;
use crate::keyed;
use serde_json::Value;

/// Both changes at once, where that means something: 5 spent here and 3 gained there.
fn both(base: &Value, mine: &Value, theirs: &Value, key: &str) -> Option<Value> {
    const ADDITIVE: [&str; 7] =
        ["hp", "xp", "exhaustion", "stress", "quantity", "used", "inventory"];
    const LISTS: [&str; 8] =
        ["conditions", "injuries", "goals", "ledger", "skills", "tools", "languages", "bonuses"];
    match (mine, theirs) {
        _ if mine == base => Some(theirs.clone()),
        _ if theirs == base => Some(mine.clone()),
        (Value::Object(fields), Value::Object(others)) => {
            let mut merged = serde_json::Map::new();
            for key in fields.keys().chain(others.keys()) {
                merged.insert(key.clone(), both(&base[key], &mine[key], &theirs[key], key)?);
            }
            merged.retain(|key, value| !value.is_null() || key == "inside");
            Some(merged.into())
        }
        // A stack that is gone on one side, and has grown on the other.
        (Value::Null, rest) | (rest, Value::Null) if rest["quantity"].is_i64() => {
            let (mut rest, spent) = (rest.clone(), base["quantity"].as_i64()?);
            rest["quantity"] =
                rest["quantity"].as_i64().map(|it| it - spent).filter(|&it| it > 0)?.into();
            Some(rest)
        }
        _ if LISTS.contains(&key) => both_lists(base, mine, theirs),
        _ if ADDITIVE.contains(&key) => {
            let sum = mine.as_i64()? + theirs.as_i64()? - base.as_i64().unwrap_or(0);
            (sum > 0 || key != "quantity").then(|| sum.max(0).into())
        }
        _ => (mine == theirs).then(|| mine.clone()),
    }
}

/// What either side added, without what either removed.
fn both_lists(base: &Value, mine: &Value, theirs: &Value) -> Option<Value> {
    let [base, mut mine, theirs] =
        [base, mine, theirs].map(|list| list.as_array().cloned().unwrap_or_default());
    mine.retain(|it| theirs.contains(it) || !base.contains(it));
    for added in theirs.into_iter().filter(|it| !base.contains(it)) {
        if mine.contains(&added) {
            continue;
        }
        // Timers find an injury by its number, so two cannot share one.
        if mine.iter().any(|it| it["number"].is_i64() && it["number"] == added["number"]) {
            return None;
        }
        mine.push(added);
    }
    Some(mine.into())
}

keyed! {
    pub enum Side {
        Theirs = "theirs" "Theirs",
        Mine = "mine" "Yours",
        Both = "both" "Both",
    }
}

/// Something that the player changed.
pub struct Difference {
    path: Path,
    /// As it was handed out, in words, if that is known and is a number.
    pub was: Option<String>,
    mine: Value,
    theirs: Value,
    both: Option<Value>,
    /// The DM has changed it too.
    pub is_conflict: bool,
    /// It is a cursed item that is attuned, which the player could not know.
    pub clings: bool,
}

/// Without the player's version of the handout, whatever differs is a conflict.
pub fn differences(
    base: Option<&Character>,
    mine: &Character,
    theirs: &Character,
) -> Vec<Difference> {
    let keys = item_keys(&mine.inventory, base);
    let clings = |path: &Path| {
        path.0 == ITEM
            && keys
                .iter()
                .zip(&mine.inventory.items)
                .any(|(key, it)| *key == path.1 && it.magic.cursed && it.magic.attuned)
    };
    let (base, mine, theirs) = (
        base.map(|it| flatten(it, None)),
        flatten(&secrets::without(mine), base),
        flatten(&secrets::without(theirs), base),
    );
    let only_mine = mine.iter().filter(|(path, _)| !theirs.iter().any(|(other, _)| other == path));
    let mut differences = Vec::new();
    for (path, _) in theirs.iter().chain(only_mine) {
        let (mine, theirs, base) =
            (at(&mine, path), at(&theirs, path), base.as_ref().map(|base| at(base, path)));
        if mine != theirs && base != Some(theirs) {
            let is_conflict = base != Some(mine);
            let both =
                base.filter(|_| is_conflict).and_then(|base| both(base, mine, theirs, &path.1));
            differences.push(Difference {
                path: path.clone(),
                was: base.filter(|base| base.is_number()).map(in_words),
                mine: mine.clone(),
                theirs: theirs.clone(),
                both,
                is_conflict,
                clings: clings(path),
            });
        }
    }
    differences
}

fn in_words(value: &Value) -> String {
    let joined =
        |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
    match value {
        Value::Null => "none".into(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::String(text) if text.is_empty() => "none".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) => crate::text::words::whole(number.as_i64().unwrap_or(0)),
        Value::Array(items) => joined(items.iter().map(in_words).collect()),
        Value::Object(fields) => {
            let titles = ["name", "text", "what", "subject", "region", "spell", "source"]
                .iter()
                .find_map(|key| fields.get(*key));
            let details = ["level", "amount"].iter().filter_map(|key| fields.get(*key));
            let mut parts: Vec<String> = titles.into_iter().chain(details).map(in_words).collect();
            parts.extend(fields.get("dice_spent").map(|spent| format!("({spent} Hit Dice spent)")));
            parts.join(" ")
        }
    }
}

impl Difference {
    /// Such as "Max HP" or "Torch, in Backpack".
    pub fn label(&self) -> String {
        let label = match (self.path.0.as_str(), self.path.1.as_str()) {
            (ITEM | COUNTER, name) => name.into(),
            (_, "inventory") => "unlisted gear, in thousandths of a pound".into(),
            (_, name) => {
                name.replace('_', " ").replace("hp", "HP").replace("xp", "XP").replace("eXP", "exp")
            }
        };
        crate::text::words::capitalized(&label)
    }

    /// The app's own bookkeeping, which follows the player's side without a question.
    pub fn is_bookkeeping(&self) -> bool {
        self.path.0 != ITEM
            && self.path.0 != COUNTER
            && (self.path.1.ends_with("_at")
                || [
                    "idle",
                    "marched",
                    "armor_counted",
                    "drops",
                    "tried",
                    "tried_with_kit",
                    "animals",
                ]
                .contains(&self.path.1.as_str()))
    }

    pub fn sides(&self) -> &'static [Side] {
        &<Side as crate::text::keyed::Keyed>::ALL[..2 + usize::from(self.both.is_some())]
    }

    pub fn likeliest(&self) -> Side {
        match () {
            _ if self.clings => Side::Mine,
            _ if self.both.is_some() => Side::Both,
            _ if self.is_conflict && !self.is_bookkeeping() => Side::Mine,
            _ => Side::Theirs,
        }
    }

    fn value(&self, side: Side) -> &Value {
        match side {
            Side::Mine => &self.mine,
            Side::Theirs => &self.theirs,
            Side::Both => self.both.as_ref().unwrap_or(&self.theirs),
        }
    }

    pub fn show(&self, side: Side) -> String {
        let value = self.value(side);
        match self.path.0.as_str() {
            _ if value.is_null() => in_words(value),
            COUNTER => format!("{} of {} used", value["used"], value["most"]),
            ITEM => {
                let states = [
                    (&value["worn"], "worn"),
                    (&value["dropped"], "dropped"),
                    (&value["magic"]["attuned"], "attuned"),
                ];
                let mut parts = vec![format!("has {}", in_words(&value["quantity"]))];
                parts.extend(
                    states
                        .into_iter()
                        .filter(|(state, _)| *state == true)
                        .map(|(_, word)| word.into()),
                );
                if self.mine["inside"] != self.theirs["inside"] {
                    parts.push(
                        value["inside"]
                            .as_str()
                            .map_or("loose".into(), |place| format!("in {place}")),
                    );
                }
                parts.extend(value["uses_spent"].as_i64().map(|spent| format!("{spent} used")));
                parts.join(", ")
            }
            _ => in_words(value),
        }
    }
}

/// The DM's character with the chosen side of each difference, and with all of its secrets.
pub fn merged(
    base: Option<&Character>,
    mine: &Character,
    theirs: &Character,
    choices: &[(Difference, Side)],
) -> Result<Character, String> {
    let mut fields = flatten(&secrets::without(mine), base);
    for (difference, side) in choices {
        let value = difference.value(*side).clone();
        match fields.iter_mut().find(|(path, _)| *path == difference.path) {
            Some((_, old)) => *old = value,
            None => fields.push((difference.path.clone(), value)),
        }
    }
    fields.retain(|(_, value)| !value.is_null());
    let (mut json, mut counters) = (Value::Null, Vec::new());
    for ((section, name), value) in &fields {
        match section.as_str() {
            ITEM => {}
            COUNTER => counters.push(value.clone()),
            "" => json[name] = value.clone(),
            _ => json[section][name] = value.clone(),
        }
    }
    let mut inventory = inventory(&fields, base, &mine.inventory, &theirs.inventory)
        .map_err(|error| cause(&error))?;
    inventory.unlisted.0 = json["inventory"].as_i64().unwrap_or(0);
    (json["inventory"], json["counters"]) = (to_value(&Inventory::default()), counters.into());
    let mut character = Character {
        inventory: inventory.into(),
        ..tree::read(&json).map_err(|error| cause(&error))?
    };
    character.counters.iter_mut().for_each(|counter| counter.used = counter.used.min(counter.most));
    character.exhaustion = character.exhaustion.min(limits::EXHAUSTION);
    secrets::restore(&mut character, mine);
    Ok(character)
}
