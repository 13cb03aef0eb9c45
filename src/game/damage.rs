//! Types of damage, and damage as a stat block writes it.

use super::limits;
use crate::dice::Dice;
use crate::keyed;
use crate::text::keyed::Keyed;
use crate::text::memo::ByText;

keyed! {
    pub enum DamageType {
        Untyped = "untyped" "Any",
        Bludgeoning = "bludgeoning" "Bludgeoning",
        Piercing = "piercing" "Piercing",
        Slashing = "slashing" "Slashing",
        Acid = "acid" "Acid",
        Cold = "cold" "Cold",
        Fire = "fire" "Fire",
        Force = "force" "Force",
        Lightning = "lightning" "Lightning",
        Necrotic = "necrotic" "Necrotic",
        Poison = "poison" "Poison",
        Psychic = "psychic" "Psychic",
        Radiant = "radiant" "Radiant",
        Thunder = "thunder" "Thunder",
    }
}

/// Dice for each type of damage in one blow.
pub type DamageDice = Vec<(Dice, DamageType)>;

/// Reads "2d6+6 slashing + 1d8 acid", also as a stat block prints it. Empty text is no damage.
pub fn read_damage(text: &str) -> Result<DamageDice, String> {
    thread_local!(static READ: ByText<Result<DamageDice, String>> = ByText::default());
    READ.with(|read| read.of(text, read_afresh))
}

fn read_afresh(text: &str) -> Result<DamageDice, String> {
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
        return Err(format!("can be {} at most", crate::text::words::whole(limits::HIT_POINTS)));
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
