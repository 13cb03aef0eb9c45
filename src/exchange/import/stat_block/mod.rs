//! A monster from a pasted stat block, or from Improved Initiative's JSON.

mod effects;
mod entries;
mod improved_initiative;
mod layout;
mod multiattack;
mod numbers;
mod scan;
mod spells;
mod tidy;
mod traits;

use crate::campaign::valid_creature;
use crate::content::bestiary::StatBlock;
use crate::game::bounds::short;
use crate::game::language::Takes;

pub const MOST_BYTES: usize = 2 << 20;

pub struct Reading {
    pub block: StatBlock,
    /// A sentence for each part that was left out, guessed, or kept as text only.
    pub doubts: Vec<String>,
}

/// A labelled line at the top of a stat block.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Kind,
    Armor,
    Initiative,
    Hp,
    Speed,
    Scores,
    Saves,
    Skills,
    Vulnerable,
    Resists,
    Immune,
    ConditionImmune,
    Gear,
    Senses,
    Languages,
    Proficiency,
    Challenge,
}

/// A trait or an action. Without a title, it is what stands between a heading and the first one.
struct Entry {
    takes: Takes,
    title: String,
    text: String,
}

/// A stat block cut up but not yet understood, which is what both formats come down to.
#[derive(Default)]
struct Parts {
    name: String,
    fields: [String; Field::Challenge as usize + 1],
    entries: Vec<Entry>,
    doubts: Vec<String>,
}

fn understand(parts: Parts) -> Result<Reading, String> {
    let mut reading = Reading { block: StatBlock::default(), doubts: parts.doubts.clone() };
    numbers::read(&parts, &mut reading)?;
    entries::read(&parts.entries, &mut reading);
    valid_creature(&reading.block.monster())
        .map_err(|fault| format!("is out of bounds. {}", fault.trim_end_matches('.')))?;
    Ok(reading)
}

/// A refusal follows the word "That", as in "has no Armor Class".
pub fn read(text: &str) -> Result<Vec<Reading>, String> {
    if text.len() > MOST_BYTES {
        return Err("is larger than 2 MB".into());
    }
    let bare = text.trim_start_matches('\u{feff}').trim().trim_start_matches("```json");
    let bare = bare.trim_matches('`').trim();
    // Homebrewery opens a block with two braces.
    let is_json = bare.starts_with(['{', '[']) && !bare.starts_with("{{");
    let all = if is_json { improved_initiative::cut(bare)? } else { layout::cut(bare) };
    let (mut readings, mut refused) = (Vec::new(), Vec::new());
    for parts in all {
        let name = short(&parts.name);
        match understand(parts) {
            Ok(reading) => readings.push(reading),
            Err(cause) => refused.push((name, cause)),
        }
    }
    let Some(first) = readings.first_mut() else {
        return Err(refused.into_iter().next().map_or("holds no stat block".into(), |it| it.1));
    };
    let told = refused.iter().take(20);
    first.doubts.extend(told.map(|(name, cause)| format!("“{name}” is left out: it {cause}.")));
    if refused.len() > 20 {
        first.doubts.push(format!("{} more are left out.", refused.len() - 20));
    }
    Ok(readings)
}
