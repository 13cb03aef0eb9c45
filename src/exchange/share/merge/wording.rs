//! How each field of a character or an item is merged, and what a row calls it.

use crate::campaign::status::StatusKind;
use crate::engine::{World, statuses};
use crate::game::{Ability, Feet, Money, Skill, Weight};
use crate::text::keyed::Keyed;
use crate::text::{tree, words};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Both sides' changes can be added up.
    Add,
    /// As `Add`, unless both sides gained a level.
    Sheet,
    /// Part by part, and one side or the other for each.
    Pick,
    /// One side or the other, for all of it.
    AllOrNothing,
    /// The app's own bookkeeping, which has no row. Where both changed it, the DM's stands.
    Quiet,
}

/// Any other field is picked, under its own name. Of a list, the label is what one member is.
#[rustfmt::skip]
const FIELDS: &[(&str, Way, &str)] = &[
    ("xp", Way::Add, "XP"),
    ("exhaustion", Way::Add, "exhaustion"),
    ("used", Way::Add, "uses spent"),
    ("dice_spent", Way::Add, "Hit Dice spent"),
    ("drained", Way::Add, "lost"),
    ("unlisted", Way::Add, "unlisted gear"),
    ("hp_lost", Way::Add, "damage taken"),
    ("charges_spent", Way::Add, "charges spent"),
    ("overcharge", Way::Add, "overcharge"),
    ("contacts", Way::Add, "contacts"),
    ("enemies", Way::Add, "enemies"),
    ("favors", Way::Add, "favors"),
    ("discounts", Way::Add, "discounts"),
    ("debt", Way::Add, "debt"),
    ("max_hp", Way::Sheet, "maximum HP"),
    ("armor_class", Way::Sheet, "AC"),
    
    ("picks", Way::AllOrNothing, "choice"),
    ("worked_out", Way::Pick, "worked out"),
    ("power", Way::AllOrNothing, "what it does"),
    ("scores", Way::Sheet, ""),
    ("speeds", Way::Sheet, "speed"),
    ("most", Way::Sheet, "uses in all"),
    ("hit_die", Way::AllOrNothing, "Hit Die"),
    ("passive_perception", Way::AllOrNothing, "passive Perception"),
    ("spell_dc", Way::AllOrNothing, "spell save DC"),
    ("spell_attack", Way::AllOrNothing, "spell attack bonus"),
    ("most_hp", Way::AllOrNothing, "maximum HP"),
    ("recharge", Way::AllOrNothing, "recharges on"),
    ("alignment", Way::AllOrNothing, "alignment"),
    ("origin", Way::AllOrNothing, "home region"),
    ("breath", Way::AllOrNothing, "without air"),
    ("armor", Way::AllOrNothing, "armor"),
    ("statuses", Way::AllOrNothing, ""),
    ("activities", Way::AllOrNothing, "feature"),
    ("attacks", Way::AllOrNothing, "attack"),
    ("bonuses", Way::AllOrNothing, "bonus"),
    ("goals", Way::AllOrNothing, "goal"),
    ("projects", Way::AllOrNothing, "downtime"),
    ("classes", Way::Pick, "class"),
    ("counters", Way::Pick, ""),
    ("injuries", Way::Pick, "injury"),
    ("saves", Way::Pick, "saving throw"),
    ("skills", Way::Pick, "skill"),
    ("tools", Way::Pick, "tool"),
    ("tool_expertise", Way::Pick, "expertise"),
    ("languages", Way::Pick, "language"),
    ("spells", Way::Pick, "spell"),
    ("copied_spells", Way::Pick, "copied spell"),
    ("resistances", Way::Pick, "resistance"),
    ("immunities", Way::Pick, "immunity"),
    ("vulnerabilities", Way::Pick, "vulnerability"),
    ("death_successes", Way::Pick, "death saves passed"),
    ("death_failures", Way::Pick, "death saves failed"),
    ("in_aura_of_life", Way::Pick, "in an Aura of Life"),
    ("used_hit_die_feature", Way::Pick, "Hit Die feature used"),
    ("half_days_hungry", Way::Pick, "half days without food"),
    ("max_hp_lost", Way::Pick, "maximum HP lost"),
    ("short_rest", Way::Pick, "refilled by a short rest"),
    ("one_a_rest", Way::Pick, "one use back on a short rest"),
    ("rites_spent", Way::Pick, "rites performed"),
    ("question", Way::Pick, "question for a dream"),
    ("calls_on_inspiration", Way::Pick, "inspiration on the next roll"),
    ("is_busy", Way::Pick, "busy in downtime"),
    ("holds", Way::Pick, "capacity"),
];

const BOOKKEEPING: &str = "animals armor_counted cleric died_at died_on_count drops id idle key kind ledger \
    marched rested_at rites_at role scroll split_from struggled_at tended_at tried tried_with_kit ware";

pub fn field(key: &str) -> (Way, String) {
    match FIELDS.iter().find(|it| it.0 == key) {
        Some(&(_, way, label)) => (way, label.into()),
        None if BOOKKEEPING.split_whitespace().any(|it| it == key) => (Way::Quiet, String::new()),
        None => (Way::Pick, key.replace('_', " ")),
    }
}

/// For two things that differ in more than a row can say.
pub fn versions() -> [String; 2] {
    ["as the player has it".into(), "as you have it".into()]
}

pub fn status(world: &World, kind: &StatusKind) -> String {
    statuses::name(world, kind).unwrap_or("An effect of a rule that is off".into())
}

/// Keys are lower case, with dashes. What someone typed is left as it is.
fn plain(text: &str) -> String {
    let is_a_key = text.chars().all(|it| it.is_ascii_lowercase() || it == '-');
    if is_a_key { text.replace('-', " ") } else { text.into() }
}

/// The name of a member of the list with this key.
pub fn member(world: &World, list: &str, member: &Value) -> String {
    let named = ["name", "text", "subject", "activity", "source", "region"];
    let named = named.iter().find_map(|key| member[key].as_str().filter(|it| !it.is_empty()));
    let text = member.as_str().or(named).unwrap_or("something");
    let known = match list {
        "statuses" => tree::read(&member["kind"]).ok().map(|kind| status(world, &kind)),
        "spells" => world.spell(text).map(|spell| spell.name.clone()),
        "saves" => Ability::read(text).map(|ability| ability.label().into()),
        "skills" | "expertise" => Skill::read(text).map(|skill| skill.label().into()),
        _ => None,
    };
    words::capitalized(&known.unwrap_or_else(|| plain(text)))
}

pub fn number(world: &World, key: &str, number: i64) -> String {
    match key {
        "unlisted" | "weight" | "holds" => world.units.weight(Weight(number)),
        "speeds" => world.units.length(Feet(number)),
        "debt" | "value" => Money(number).to_string(),
        "hit_die" => format!("d{number}"),
        _ => words::whole(number),
    }
}

pub fn value(world: &World, key: &str, it: &Value) -> String {
    match it {
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::Number(amount) => number(world, key, amount.as_i64().unwrap_or(0)),
        Value::String(text) if !text.is_empty() => plain(text),
        Value::Array(parts) if !parts.is_empty() => {
            let parts = Vec::from_iter(parts.iter().map(|part| value(world, key, part)));
            parts.join(if key == "alignment" { " " } else { ", " })
        }
        Value::Object(_) => match key {
            "origin" => member(world, key, it),
            "armor" => format!("AC {}", it["armor_class"]),
            "projects" => format!("{} of {} days done", it["days_done"], it["days_needed"]),
            _ => "yes".into(),
        },
        _ => if key == "breath" { "no" } else { "none" }.into(),
    }
}
