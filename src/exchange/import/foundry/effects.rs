//! The active effects of an actor and its items, which the file's own figures leave out.

use super::{GEAR, SKILLS, body, is_attuned, needs_attunement};
use crate::campaign::character::{Bonus, Movement};
use crate::campaign::effect::Boosted;
use crate::campaign::{Ability, Feet, Profile, Scope, Skill};
use crate::exchange::import::{members, name, optional, small, whole, words};
use crate::keyed::Keyed;
use serde_json::Value;

/// Gear works only while it is equipped, and attuned if it has to be.
fn is_working(item: &Value) -> bool {
    let body = body(item);
    !GEAR.contains(&words(&item["type"]))
        || (body["equipped"] == true && (is_attuned(body) || !needs_attunement(body)))
}

fn active_effects(actor: &Value) -> Vec<&Value> {
    let items = members(&actor["items"]);
    let source = |effect: &Value| {
        items.iter().find(|item| {
            words(&item["_id"]).len() > 1 && words(&effect["origin"]).ends_with(words(&item["_id"]))
        })
    };
    let mut effects = members(&actor["effects"]);
    // Older versions copy an item's effects onto the actor, and they must not count twice.
    let copied: Vec<&Value> = effects.iter().filter_map(|effect| source(effect)).copied().collect();
    effects.retain(|effect| source(effect).is_none_or(|item| is_working(item)));
    for item in items
        .iter()
        .filter(|item| is_working(item) && !copied.iter().any(|other| other["_id"] == item["_id"]))
    {
        effects.extend(
            members(&item["effects"]).into_iter().filter(|effect| effect["transfer"] == true),
        );
    }
    effects.retain(|effect| effect["disabled"] != true);
    effects
}

/// What effects add to figures that are worked out afterward.
#[derive(Default)]
pub struct Extras {
    pub hp_a_level: i32,
    pub hp: i32,
    pub armor_class: i32,
    pub armor_method: String,
}

/// `None` if the key is not one that matters here.
fn apply(
    key: &str,
    mode: i32,
    amount: i32,
    profile: &mut Profile,
    extras: &mut Extras,
    source: &str,
) -> Option<()> {
    let combine = |old: i32| {
        match mode {
            1 => old.saturating_mul(amount),
            3 => old.min(amount),
            4 => old.max(amount),
            5 => amount,
            _ => old + amount,
        }
        .clamp(-10_000, 10_000)
    };
    let mut boost = |scope| {
        profile.bonuses.push(Bonus { to: Boosted::Rolls(scope), amount, source: source.into() })
    };
    match key.split('.').collect::<Vec<_>>()[..] {
        ["abilities", ability, "value"] => {
            let score = &mut profile.scores[Ability::read(ability)?.index()];
            *score = combine(*score);
        }
        ["attributes", "movement", movement] => {
            let speed = &mut profile.speeds[Movement::read(movement)?.index()];
            *speed = Feet(combine(speed.0 as i32).into());
        }
        ["attributes", "hp", "bonuses", "level"] => extras.hp_a_level = combine(extras.hp_a_level),
        ["attributes", "hp", "bonuses", "overall"] | ["attributes", "hp", "max" | "tempmax"] => {
            extras.hp = combine(extras.hp)
        }
        ["attributes", "ac", "bonus"] => extras.armor_class = combine(extras.armor_class),
        ["attributes", "init", "bonus"] => boost(Scope::Initiative),
        ["bonuses", "abilities", "save"] => boost(Scope::Saves),
        ["bonuses", "abilities", "check"] => boost(Scope::Checks),
        ["skills", skill, "bonuses", "check"] => {
            boost(Scope::Skill(Skill::ALL[SKILLS.iter().position(|it| *it == skill)?]))
        }
        _ => return None,
    }
    Some(())
}

pub fn apply_effects(actor: &Value, profile: &mut Profile, notes: &mut Vec<String>) -> Extras {
    let (mut extras, mut missed) = (Extras::default(), Vec::new());
    for effect in active_effects(actor) {
        let source = name(&effect["name"], &name(&effect["label"], "An effect"));
        for change in members(&effect["changes"]) {
            let key = words(&change["key"]).split_once('.').map_or("", |(_, key)| key);
            let amount = optional(&change["value"]).map(|_| small(&change["value"]));
            match key {
                "attributes.ac.calc" => extras.armor_method = words(&change["value"]).into(),
                "dnd5e.powerfulBuild" => profile.powerful_build = true,
                _ if amount
                    .and_then(|amount| {
                        apply(key, whole(&change["mode"]), amount, profile, &mut extras, &source)
                    })
                    .is_some() => {}
                _ => drop(crate::campaign::include(&mut missed, source.clone(), true)),
            }
        }
    }
    notes.extend((!missed.is_empty()).then(|| {
        format!("Effects not applied, in whole or in part: {}.", crate::words::list(&missed))
    }));
    extras
}
