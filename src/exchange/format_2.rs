//! What format 2 wrote that the language no longer has. Format 3 otherwise only added fields.

use crate::campaign::monster::Trait;
use crate::content::bestiary::known_trait;
use crate::text::tree;
use serde_json::Value;

/// Undead Fortitude was a kind of modifier, and is now a trigger.
pub(super) fn upgrade(json: &mut Value) {
    if let Some(Value::Array(modifiers)) = json.get_mut("modifiers")
        && modifiers.iter().any(|it| it["kind"] == "fortitude")
    {
        modifiers.retain(|it| it["kind"] != "fortitude");
        let mut triggers = json["triggers"].as_array().cloned().unwrap_or_default();
        let passive = known_trait(Trait::UndeadFortitude).passive.iter();
        triggers.extend(passive.flat_map(|it| &it.triggers).map(tree::of));
        json["triggers"] = triggers.into();
    }
    match json {
        Value::Array(items) => items.iter_mut().for_each(upgrade),
        Value::Object(fields) => fields.values_mut().for_each(upgrade),
        _ => {}
    }
}
