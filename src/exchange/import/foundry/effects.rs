//! Active effects. An export holds each number as it was typed, and the changes to it apart.

use super::body;
use super::formula::{Lookup, evaluate};
use super::items::is_working;
use crate::exchange::import::{decimal, members, name, optional, words};
use serde_json::Value;

const MOST_CHANGES: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Left to a module. The usual one adds, unless the value begins with an operator.
    Custom,
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
    Subtract,
}

/// In the order of their numbers in older files, with the names that newer ones use.
const MODES: [(Mode, &str); 7] = [
    (Mode::Custom, "custom"),
    (Mode::Multiply, "multiply"),
    (Mode::Add, "add"),
    (Mode::Downgrade, "downgrade"),
    (Mode::Upgrade, "upgrade"),
    (Mode::Override, "override"),
    (Mode::Subtract, "subtract"),
];

pub struct Change<'a> {
    /// Without its leading `system.` or `data.`.
    pub key: &'a str,
    pub value: &'a Value,
    pub source: String,
    /// It holds only while a filter does, such as being bloodied.
    pub is_occasional: bool,
    mode: Mode,
    priority: i32,
}

/// A number, a switch or a formula.
pub fn amount(value: &Value, lookup: Lookup) -> Option<f64> {
    let switch = value.as_bool().map(f64::from);
    let number = || value.as_str().and_then(|text| evaluate(text, lookup)).or(decimal(value));
    switch.or_else(number).map(|it| it.clamp(-1e5, 1e5))
}

impl Change<'_> {
    pub fn on_number(&self, old: Option<f64>, lookup: Lookup) -> Option<f64> {
        let (text, base) = (words(self.value), old.unwrap_or(0.0));
        if self.mode == Mode::Custom && text.starts_with(['*', '/']) {
            return Some((base * evaluate(&format!("1{text}"), lookup)?).clamp(-1e5, 1e5));
        }
        let amount = amount(self.value, lookup)?;
        let new = match self.mode {
            Mode::Custom | Mode::Add => base + amount,
            Mode::Subtract => base - amount,
            Mode::Multiply => base * amount,
            Mode::Downgrade => old.unwrap_or(amount).min(amount),
            Mode::Upgrade => old.unwrap_or(amount).max(amount),
            Mode::Override => amount,
        };
        Some(new.clamp(-1e5, 1e5))
    }

    /// A member with a minus before it is taken out.
    pub fn on_set(&self, set: &mut Vec<Value>) {
        if self.mode == Mode::Override {
            set.clear();
        }
        let listed =
            words(self.value).split([',', ';']).map(|it| it.trim_matches([' ', '[', ']', '"']));
        let members = listed.chain(members(self.value).into_iter().map(words));
        for member in members.filter(|it| !it.is_empty()).take(50) {
            let bare = member.trim_start_matches(['-', ' ']);
            set.retain(|it| it != bare);
            set.extend((bare == member && self.mode != Mode::Subtract).then(|| bare.into()));
        }
    }
}

pub fn title(effect: &Value) -> String {
    name(&effect["name"], &name(&effect["label"], "An effect"))
}

fn listed_changes(effect: &Value) -> &Value {
    effect.get("changes").unwrap_or(&effect["system"]["changes"])
}

/// They are JSON in a string, and empty ones always hold.
fn has_conditions(part: &Value) -> bool {
    let filter = serde_json::from_str::<Value>(words(&part["conditions"]));
    !members(filter.as_ref().unwrap_or(&part["conditions"])).is_empty()
}

/// In the order in which they apply.
pub fn changes<'a>(effects: &[&'a Value]) -> Vec<Change<'a>> {
    let read = |effect: &Value, change: &'a Value| {
        let named = MODES.iter().position(|(_, name)| change["type"] == *name);
        let number = named.or(optional(&change["mode"]).map(|it| it as usize)).unwrap_or(2);
        let (key, mode) =
            (words(&change["key"]), MODES.get(number).map_or(Mode::Custom, |it| it.0));
        let rank = if mode == Mode::Subtract { Mode::Add } else { mode } as i32;
        Change {
            key: key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key),
            value: &change["value"],
            source: title(effect),
            is_occasional: [&effect["system"], change].into_iter().any(has_conditions),
            mode,
            priority: optional(&change["priority"]).unwrap_or(rank * 10),
        }
    };
    let all = effects.iter().flat_map(|&effect| {
        members(listed_changes(effect)).into_iter().map(move |change| read(effect, change))
    });
    let mut changes: Vec<Change> = Vec::new();
    for change in all.filter(|it| !it.key.is_empty()).take(MOST_CHANGES) {
        changes.insert(changes.partition_point(|it| it.priority <= change.priority), change);
    }
    changes
}

fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment" || effect["flags"]["dnd5e"]["type"] == "enchantment"
}

fn comes_from(effect: &Value, item: &Value) -> bool {
    words(&effect["origin"]).split('.').any(|part| !part.is_empty() && item["_id"] == part)
}

fn is_timed(effect: &Value) -> bool {
    let length = |unit| decimal(&effect["duration"][unit]);
    ["seconds", "rounds", "turns", "value"].into_iter().filter_map(length).any(|it| it > 0.0)
        || !words(&effect["duration"]["expiry"]).is_empty()
}

/// The item under its lasting enchantments. Those that it only offers to other items do nothing.
pub fn enchanted(item: &Value) -> Value {
    let activities = members(&body(item)["activities"]).into_iter();
    let offered: Vec<&Value> = activities.flat_map(|it| members(&it["effects"])).collect();
    let mut effects = members(&item["effects"]);
    effects.retain(|effect| {
        let is_offered = offered.iter().any(|it| it["_id"] == effect["_id"]);
        let giver = words(&effect["origin"]).rsplit('.').next().unwrap_or_default();
        let is_applied = !giver.is_empty() && item["_id"] != giver && !is_offered;
        is_enchantment(effect) && is_applied && !is_timed(effect) && effect["disabled"] != true
    });
    let mut item = item.clone();
    for change in changes(&effects) {
        if change.key == "name" && item.is_object() {
            let (old, new) = (name(&item["name"], ""), change.value.as_str().unwrap_or("{}"));
            let new =
                if change.mode == Mode::Override { new.replacen("{}", &old, 1) } else { old + new };
            item["name"] = new.into();
            continue;
        }
        let path = ["system"].into_iter().chain(change.key.split('.').take(4));
        let field = path.into_iter().try_fold(&mut item, |parent, part| {
            (parent.is_object() || parent.is_null()).then(|| &mut parent[part])
        });
        match field {
            Some(Value::Array(set)) => change.on_set(set),
            Some(field) => {
                let number = change.on_number(decimal(field), &|_| None);
                *field = number.map_or_else(|| change.value.clone(), Value::from);
            }
            None => {}
        }
    }
    item
}

/// The effects that are on the actor: those that last, and those that will pass.
pub fn in_force<'a>(actor: &'a Value, items: &'a [Value]) -> [Vec<&'a Value>; 2] {
    let own = members(&actor["effects"]);
    let mut all: Vec<(&Value, Option<&Value>)> = own
        .iter()
        .map(|&effect| (effect, items.iter().find(|it| comes_from(effect, it))))
        .collect();
    for item in items {
        // Older versions copy an item's effects onto the actor, and they must not count twice.
        let is_copied = |effect: &Value| {
            own.iter().any(|copy| {
                title(copy) == title(effect)
                    && (comes_from(copy, item) || listed_changes(copy) == listed_changes(effect))
            })
        };
        let riders = members(&item["flags"]["dnd5e"]["riders"]["effect"]);
        let reaches = |it: &&Value| {
            it["transfer"] == true
                && !is_enchantment(it)
                && !riders.contains(&&it["_id"])
                && !is_copied(it)
        };
        all.extend(
            members(&item["effects"]).into_iter().filter(reaches).map(|it| (it, Some(item))),
        );
    }
    let mut sorted = [Vec::new(), Vec::new()];
    for (effect, item) in all {
        let is_status = !effect["statuses"][0].is_null()
            || !words(&effect["flags"]["core"]["statusId"]).is_empty();
        let passes = is_timed(effect) || item.map_or(is_status, |item| item["type"] == "spell");
        let is_off = effect["disabled"] == true || effect["duration"]["expired"] == true;
        if !is_off && item.is_none_or(is_working) {
            sorted[usize::from(passes)].push(effect);
        }
    }
    sorted
}
