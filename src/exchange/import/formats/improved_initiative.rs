//! Improved Initiative's creatures, characters and spells, alone or in its backup.

use super::{Fields, Found, Piece, plain, value};
use crate::campaign::character::{Bonus, Class};
use crate::campaign::{Character, Profile};
use crate::exchange::import::stat_block::{Field, Parts};
use crate::exchange::import::{Imported, finished, optional, small, words};
use crate::game::{Ability, ClassKind, CreatureId, ability};
use crate::text::keyed::Keyed;
use serde_json::Value;

/// What the keys of a backup begin with, before an id.
const LISTS: [&str; 4] = ["Creatures.", "PersistentCharacters.", "PlayerCharacters.", "Spells."];

fn is_listed(key: &str) -> bool {
    LISTS.iter().any(|it| key.trim_start_matches("ImprovedInitiative.").starts_with(it))
}

pub fn is_a_backup(top: &Fields) -> bool {
    top.keys().any(|it| is_listed(it))
}

pub fn pieces(top: Fields) -> Vec<Piece> {
    let piece = |(key, raw): (String, _)| {
        Box::new(move || {
            // Each is an object, or JSON in a string.
            let json = value(raw);
            let json = json.as_str().and_then(|it| serde_json::from_str(it).ok()).unwrap_or(json);
            let found = if key.contains("Spells.") {
                Found::Spell(plain::spell(&json))
            } else {
                read(&json)
            };
            ("Improved Initiative".into(), vec![found])
        }) as Piece
    };
    top.into_iter().filter(|it| is_listed(&it.0)).map(piece).collect()
}

/// Its stat block has whole numbers, and neither gear nor features.
fn character(mut parts: Parts, hp: Option<i32>) -> Result<Imported, String> {
    let level = std::mem::take(&mut parts[Field::Challenge]).trim().parse().unwrap_or(1);
    let class = parts[Field::Kind]
        .split([' ', ','])
        .find_map(ClassKind::read)
        .map_or("Adventurer", Keyed::label);
    let block = parts.read().map_err(|cause| format!("It {cause}."))?.block;
    let mut draft = Imported::named(&block.name, None);
    let Profile {
        scores,
        size,
        speeds,
        armor_class,
        max_hp,
        passive_perception,
        languages,
        resistances,
        immunities,
        vulnerabilities,
        attacks,
        bonuses,
        ..
    } = block.monster().profile;
    let bonuses =
        bonuses.into_iter().map(|it| Bonus { source: "Their sheet".into(), ..it }).collect();
    let profile = Profile {
        classes: vec![Class::new(class, level)],
        scores,
        size,
        speeds,
        armor_class,
        max_hp,
        passive_perception,
        languages,
        resistances,
        immunities,
        vulnerabilities,
        attacks,
        bonuses,
        ..draft.character.profile
    };
    draft.character =
        Character { hp: hp.unwrap_or(max_hp), ..Character::new(CreatureId::NONE, profile) };
    draft.note("Traits and actions left out", block.activities.into_iter().map(|it| it.name));
    finished(draft)
}

pub fn read(json: &Value) -> Found {
    let block = json.get("StatBlock").unwrap_or(json);
    let mut parts = plain::parts(block);
    // It is on top of Dexterity.
    let extra = small(&block["InitiativeModifier"]);
    if extra != 0 {
        let dexterity = ability::modifier(small(&block["Abilities"][Ability::Dexterity.short()]));
        parts[Field::Initiative] = (extra + dexterity).to_string();
    }
    if words(&block["Player"]) != "player" {
        return Found::Monster(parts.into());
    }
    let name = parts[Field::Name].clone();
    character(parts, optional(&json["CurrentHP"]))
        .map_or_else(|cause| Found::LeftOut(name, cause), |it| Found::Character(it.into()))
}
