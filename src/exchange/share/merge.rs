//! Three versions of a character, field by field: as handed out, the DM's, and the player's.

use super::secrets;
use crate::campaign::Character;
use crate::campaign::inventory::{Inventory, Item};
use crate::exchange::save::{cause, to_value};
use crate::exchange::tree;
use crate::keyed;
use serde_json::Value;

/// Parts of a character whose own fields are compared one by one.
const SECTIONS: [&str; 5] = ["profile", "health", "story", "magic", "downtime"];
const ITEM: &str = "item";
const COUNTER: &str = "counter";

/// A section, which is empty at the top, and a name within it.
type Path = (String, String);
type Fields = Vec<(Path, Value)>;

/// Two devices give out the same numbers, so an item goes by its name and its container's.
fn item_keys(inventory: &Inventory) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for item in &inventory.items {
        let place = inventory
            .around(item)
            .next()
            .map_or(String::new(), |holder| format!(", in {}", holder.name));
        let numbered = |number| {
            if number == 1 {
                format!("{}{place}", item.name)
            } else {
                format!("{}{place} ({number})", item.name)
            }
        };
        keys.extend((1..).map(numbered).find(|key| !keys.contains(key)));
    }
    keys
}

fn flatten(character: &Character) -> Fields {
    let bare =
        Character { inventory: Default::default(), counters: Vec::new(), ..character.clone() };
    let (mut fields, mut json) = (Fields::new(), to_value(&bare));
    // Sections are left out of a save while they have their defaults.
    (json["health"], json["story"], json["magic"], json["downtime"]) = (
        to_value(&bare.health),
        to_value(&bare.story),
        to_value(&bare.magic),
        to_value(&bare.downtime),
    );
    json["inventory"] = character.inventory.unlisted.0.into();
    for (key, value) in json.as_object().into_iter().flatten() {
        match value.as_object().filter(|_| SECTIONS.contains(&key.as_str())) {
            Some(section) => fields.extend(
                section.iter().map(|(name, value)| ((key.clone(), name.clone()), value.clone())),
            ),
            None => fields.push(((String::new(), key.clone()), value.clone())),
        }
    }
    fields.extend(
        character.counters.iter().map(|it| ((COUNTER.into(), it.name.clone()), to_value(it))),
    );
    let (items, keys) = (&character.inventory.items, item_keys(&character.inventory));
    for (item, key) in items.iter().zip(&keys) {
        let mut value = to_value(&Item { id: 0, inside: None, ..item.clone() });
        value["inside"] = items
            .iter()
            .position(|holder| Some(holder.id) == item.inside)
            .map(|at| keys[at].clone())
            .into();
        fields.push(((ITEM.into(), key.clone()), value));
    }
    fields
}

fn at<'a>(fields: &'a Fields, path: &Path) -> &'a Value {
    fields.iter().find(|(other, _)| other == path).map_or(&Value::Null, |(_, value)| value)
}

/// Both changes at once, where that means something: 5 spent here and 3 gained there.
fn both(base: &Value, mine: &Value, theirs: &Value, key: &str) -> Option<Value> {
    const ADDITIVE: [&str; 7] =
        ["hp", "xp", "exhaustion", "stress", "quantity", "used", "inventory"];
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
        _ if ADDITIVE.contains(&key) => {
            let sum = mine.as_i64()? + theirs.as_i64()? - base.as_i64().unwrap_or(0);
            (sum >= i64::from(key == "quantity")).then(|| sum.into())
        }
        _ => (mine == theirs).then(|| mine.clone()),
    }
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
    let keys = item_keys(&mine.inventory);
    let clings = |path: &Path| {
        path.0 == ITEM
            && keys
                .iter()
                .zip(&mine.inventory.items)
                .any(|(key, it)| *key == path.1 && it.magic.cursed && it.magic.attuned)
    };
    let (base, mine, theirs) =
        (base.map(flatten), flatten(&secrets::without(mine)), flatten(&secrets::without(theirs)));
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
        Value::Number(number) => crate::words::whole(number.as_i64().unwrap_or(0)),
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
        let mut label = match (self.path.0.as_str(), self.path.1.as_str()) {
            (ITEM | COUNTER, name) => name.into(),
            (_, "inventory") => "unlisted gear, in thousandths of a pound".into(),
            (_, name) => {
                name.replace('_', " ").replace("hp", "HP").replace("xp", "XP").replace("eXP", "exp")
            }
        };
        if let Some(first) = label.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        label
    }

    /// The app's own bookkeeping, which follows the player's side without a question.
    pub fn is_bookkeeping(&self) -> bool {
        self.path.0 != ITEM
            && self.path.0 != COUNTER
            && (self.path.1.ends_with("_at")
                || ["idle", "drops", "tried", "tried_with_kit", "animals"]
                    .contains(&self.path.1.as_str()))
    }

    pub fn sides(&self) -> &'static [Side] {
        &<Side as keyed::Keyed>::ALL[..2 + usize::from(self.both.is_some())]
    }

    pub fn likeliest(&self) -> Side {
        match () {
            _ if self.clings => Side::Mine,
            _ if self.both.is_some() => Side::Both,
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
                let mut parts = vec![format!("×{}", in_words(&value["quantity"]))];
                parts.extend(
                    states
                        .into_iter()
                        .filter(|(state, _)| *state == true)
                        .map(|(_, word)| word.into()),
                );
                parts.extend(value["uses_spent"].as_i64().map(|spent| format!("{spent} used")));
                parts.join(", ")
            }
            _ => in_words(value),
        }
    }
}

fn inventory(
    fields: &Fields,
    original: &Inventory,
    theirs: &Inventory,
) -> Result<Inventory, serde_json::Error> {
    let (old_keys, their_keys) = (item_keys(original), item_keys(theirs));
    let listed: Vec<_> = fields.iter().filter(|((section, _), _)| section == ITEM).collect();
    let is_gone = |key: &String| !listed.iter().any(|((_, other), _)| other == key);
    let mut gone: Vec<&Item> = old_keys
        .iter()
        .zip(&original.items)
        .filter(|(key, _)| is_gone(key))
        .map(|(_, item)| item)
        .collect();
    let (mut items, mut next_id) = (Vec::new(), original.items.last().map_or(0, |last| last.id));
    for ((_, key), value) in &listed {
        let mut bare = value.clone();
        bare["inside"] = Value::Null;
        let mut item: Item = tree::read(&bare)?;
        let kept = old_keys.iter().position(|old| old == key).map(|index| &original.items[index]);
        // An item that was moved or renamed has a new key, and must not lose its secrets by that.
        let their_id =
            their_keys.iter().position(|it| it == key).map(|index| theirs.items[index].id);
        let was = |old: &&Item| {
            old.name == item.name
                || (Some(old.id) == their_id
                    && old.magic.slot.is_some()
                    && old.magic.slot == item.magic.slot)
        };
        let moved =
            gone.iter().position(was).filter(|_| kept.is_none()).map(|index| gone.remove(index));
        let split_from = original.items.iter().find(|old| old.name == item.name);
        kept.or(moved)
            .or(split_from)
            .into_iter()
            .for_each(|old| secrets::restore_item(&mut item, old));
        next_id = next_id.saturating_add(kept.is_none().into());
        items.push(Item { id: kept.map_or(next_id, |old| old.id), ..item });
    }
    for (index, (_, value)) in listed.iter().enumerate() {
        let holder = listed.iter().position(|((_, key), _)| value["inside"] == key.as_str());
        items[index].inside =
            holder.filter(|&holder| items[holder].is_container()).map(|holder| items[holder].id);
    }
    Ok(Inventory { items, unlisted: original.unlisted })
}

/// The DM's character with the chosen side of each difference, and with all of its secrets.
pub fn merged(
    mine: &Character,
    theirs: &Character,
    choices: &[(Difference, Side)],
) -> Result<Character, String> {
    let mut fields = flatten(&secrets::without(mine));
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
    let mut inventory =
        inventory(&fields, &mine.inventory, &theirs.inventory).map_err(|error| cause(&error))?;
    inventory.unlisted.0 = json["inventory"].as_i64().unwrap_or(0);
    (json["inventory"], json["counters"]) = (to_value(&Inventory::default()), counters.into());
    let mut character = Character {
        inventory: inventory.into(),
        ..tree::read(&json).map_err(|error| cause(&error))?
    };
    character.counters.iter_mut().for_each(|counter| counter.used = counter.used.min(counter.most));
    character.exhaustion = character.exhaustion.min(crate::rules::health::exhaustion::FATAL);
    secrets::restore(&mut character, mine);
    Ok(character)
}
