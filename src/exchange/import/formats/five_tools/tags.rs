//! 5etools' nested entries and its `{@tag …}` marks, as plain text.

use crate::exchange::import::formats::plain::{joined, printed};
use crate::exchange::import::{members, words};
use crate::game::Ability;
use crate::text::keyed::Keyed;
use serde_json::Value;

fn attack(kinds: &str, is_a_roll: bool) -> String {
    let reach = [('m', "Melee"), ('r', "Ranged")]
        .map(|it| if kinds.contains(it.0) { it.1.into() } else { String::new() });
    let kind = match () {
        _ if is_a_roll => "Attack Roll",
        _ if kinds.contains('s') => "Spell Attack",
        _ => "Weapon Attack",
    };
    format!("{} {kind}:", joined(reach, " or "))
}

fn shown(tag: &str) -> String {
    let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    let parts = Vec::from_iter(rest.split('|'));
    let (first, part) = (parts[0], |at: usize| parts.get(at).copied().filter(|it| !it.is_empty()));
    match (name, first) {
        ("atk" | "atkr", _) => attack(first, name == "atkr"),
        ("h", _) => "Hit: ".into(),
        ("m", _) => "Miss: ".into(),
        ("hom", _) => "Hit or Miss: ".into(),
        ("hit", _) if !first.starts_with(['+', '-']) => format!("+{first}"),
        ("dc", _) => format!("DC {first}"),
        ("recharge", "" | "6") => "(Recharge 6)".into(),
        ("recharge", _) => format!("(Recharge {first}-6)"),
        ("actSave", _) => {
            format!("{} Saving Throw:", Ability::read(first).map_or(first, |it| it.label()))
        }
        ("actSaveFail", "2") => "Second Failure:".into(),
        ("actSaveFail", _) => "Failure:".into(),
        ("actSaveFailBy", _) => format!("Failure by {first} or More:"),
        ("actSaveSuccess", _) => "Success:".into(),
        ("actSaveSuccessOrFail", _) => "Failure or Success:".into(),
        ("actTrigger", _) => "Trigger:".into(),
        ("actResponse", _) => "Response:".into(),
        ("hitYourSpellAttack", "") => "your spell attack modifier".into(),
        ("dcYourSpellSave", "") => "your spell save DC".into(),
        ("chance", _) => format!("{first} percent"),
        ("dice" | "damage" | "d20", _) => part(1).unwrap_or(first).into(),
        ("filter" | "book" | "adventure" | "link" | "footnote", _) => first.into(),
        ("quickref", _) => part(4).unwrap_or(first).into(),
        _ => part(2).unwrap_or(first).into(),
    }
}

pub fn untagged(text: &str) -> String {
    let (mut plain, mut open) = (String::new(), Vec::new());
    for piece in text.split_inclusive(['{', '}']) {
        plain += piece;
        if piece.ends_with('{') {
            open.push(plain.len() - 1);
        } else if piece.ends_with('}')
            && let Some(start) = open.pop()
        {
            // Far longer than any real tag, and deep nests would take long.
            let tag = plain[start + 1..plain.len() - 1]
                .strip_prefix('@')
                .filter(|it| it.len() < 2000)
                .map(shown);
            tag.inspect(|it| plain.replace_range(start.., it));
        }
    }
    plain
}

/// With a line for each paragraph. One with a name starts with that.
pub fn text(entries: &Value) -> String {
    match entries {
        Value::String(line) => printed(&untagged(line).into()),
        Value::Array(all) => joined(all.iter().map(text), "\n"),
        Value::Object(_) => {
            let rows = joined(
                members(&entries["rows"]).into_iter().map(|it| text(it).replace('\n', ": ")),
                "\n",
            );
            let body = joined(
                ["entry", "entries", "items"]
                    .map(|it| text(&entries[it]))
                    .into_iter()
                    .chain([rows]),
                "\n",
            );
            match untagged(words(&entries["name"])).trim_end_matches(['.', ':']) {
                "" => body,
                name => format!("{name}. {body}"),
            }
        }
        other => printed(other),
    }
}
