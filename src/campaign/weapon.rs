//! Attacks, the damage that they deal, and what marks one weapon out from others of its name.

use super::health::DamageType;
use super::{is_default, limits};
use crate::dice::Dice;
use crate::keyed;
use crate::keyed::Keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum AttackKind {
        Melee = "melee" "Melee weapon",
        Ranged = "ranged" "Ranged weapon",
        MeleeSpell = "melee-spell" "Melee spell",
        RangedSpell = "ranged-spell" "Ranged spell",
    }
}

impl AttackKind {
    pub fn is_ranged(self) -> bool {
        matches!(self, Self::Ranged | Self::RangedSpell)
    }

    pub fn is_spell(self) -> bool {
        matches!(self, Self::MeleeSpell | Self::RangedSpell)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    pub to_hit: i32,
    /// As `read_damage` takes it.
    pub damage: String,
    pub kind: AttackKind,
    /// Made with the item of the same name, and lost with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// Empty where the standard weapon of the item's name says it.
    pub damage: String,
    pub magical: bool,
    /// To hit and to damage.
    pub bonus: i32,
    /// The DM's figure, in place of the one that follows from the damage dice.
    pub most_hp: Option<i32>,
    pub hp_lost: i32,
    pub peace_bonded: bool,
}

/// Dice for each type of damage in one blow.
pub type DamageDice = Vec<(Dice, DamageType)>;

/// Reads "2d6+6 slashing + 1d8 acid", also as a stat block prints it. Empty text is no damage.
pub fn read_damage(text: &str) -> Result<DamageDice, String> {
    let mut parts: Vec<(String, DamageType)> = Vec::new();
    let mut dice = String::new();
    let spaced = text
        .trim_end()
        .trim_end_matches('.')
        .replace(", ", " ")
        .replace(['[', ']', '&'], " ")
        .replace('+', " + ");
    for word in spaced.split_whitespace() {
        match (DamageType::read(word), word.to_ascii_lowercase().as_str()) {
            (Some(kind), _) => parts.push((std::mem::take(&mut dice), kind)),
            (None, "damage") => {}
            (None, "+" | "and" | "plus") if dice.is_empty() => {}
            (None, _) => dice += &format!(" {word}"),
        }
    }
    match parts.last_mut() {
        _ if dice.is_empty() => {}
        Some((last, _)) => {
            *last += &format!("{}{dice}", if dice.starts_with(" -") { "" } else { " +" })
        }
        None => parts.push((dice, DamageType::Untyped)),
    }
    parts.iter().map(|(dice, kind)| Ok((read_dice(dice.trim())?, *kind))).collect()
}

fn read_dice(text: &str) -> Result<Dice, String> {
    let after_average = text.split_once(" (").filter(|(average, _)| average.parse::<i32>().is_ok());
    let text = after_average.and_then(|(_, dice)| dice.strip_suffix(')')).unwrap_or(text);
    let dice = Dice::read(text).map_err(|misread| {
        format!("needs dice and a type of damage, like 1d8+3 slashing: {}", misread.problem)
    })?;
    if dice.range().1 > limits::HIT_POINTS.into() {
        return Err(format!("can be {} at most", crate::words::whole(limits::HIT_POINTS)));
    }
    Ok(dice)
}

/// "2d6 + 6 slashing + 1d8 acid".
pub fn write_damage(parts: &DamageDice) -> String {
    let written = parts.iter().map(|(dice, kind)| match kind {
        DamageType::Untyped => dice.to_string(),
        _ => format!("{dice} {}", kind.key()),
    });
    written.collect::<Vec<_>>().join(" + ")
}
