//! A Foundry actor's spells, and attacks.

use super::actor::Actor;
use super::items::{self, has_property};
use super::{body, formula};
use crate::campaign::weapon::AttackKind;
use crate::exchange::import::powers::{Known, damage};
use crate::exchange::import::{members, name, optional, small, words};
use crate::game::language::Takes;
use crate::game::{Ability, ClassKind, limits};
use crate::text::keyed::Keyed;
use serde_json::Value;

pub fn number(actor: &Actor, value: &Value) -> Option<i32> {
    let worked_out = || Some(formula::evaluate(words(value), &|key| actor.lookup(key))? as i32);
    optional(value).or_else(worked_out).map(|it| it.clamp(-1000, 1000))
}

/// The most, and how many are spent. Older files say how many are left.
pub fn uses(actor: &Actor, uses: &Value) -> (Option<i32>, i32) {
    let most = number(actor, &uses["max"]);
    let by_left = most.zip(optional(&uses["value"])).map(|(most, left)| most - left);
    (most, optional(&uses["spent"]).or(by_left).unwrap_or(0))
}

pub fn takes(activity: &Value) -> Option<Takes> {
    match words(&activity["activation"]["type"]) {
        "action" => Some(Takes::Action),
        "bonus" => Some(Takes::BonusAction),
        "reaction" => Some(Takes::Reaction),
        _ => None,
    }
}

/// Whether a spell is this item's. It says so in a flag, or else ends in the item's name.
pub fn is_cast_by(spell: &Value, item: &Value) -> bool {
    words(&spell["flags"]["dnd5e"]["cachedFor"])
        .split('.')
        .any(|it| !it.is_empty() && item["_id"] == it)
        || words(&spell["name"]).ends_with(&format!("({})", words(&item["name"])))
}

fn spell(actor: &Actor, item: &Value) -> Known {
    let body = body(item);
    let has = |tag: &str| has_property(body, tag) || body["components"][tag] == true;
    let mode = words(body.get("method").unwrap_or(&body["preparation"]["mode"]));
    let (most, used) = uses(actor, &body["uses"]);
    Known {
        name: name(&item["name"], "Unnamed spell"),
        level: small(&body["level"]),
        school: words(&body["school"]).into(),
        takes: takes(body).unwrap_or(Takes::Action),
        concentration: has("concentration"),
        ritual: has("ritual"),
        lasts: (small(&body["duration"]["value"]), words(&body["duration"]["units"]).into()),
        prepared: !matches!(mode, "prepared" | "spell")
            || small(&body["prepared"]) > 0
            || body["preparation"]["prepared"] == true,
        free: matches!(mode, "innate" | "atwill" | "ritual").then_some((most.unwrap_or(0), used)),
    }
}

/// An older part is a formula and a type. A newer one has fields, and may leave `@mod` unsaid.
pub fn part(actor: &Actor, part: &Value, modifier: i32, implied: i32) -> Option<String> {
    let text = match (part[0].as_str(), small(&part["denomination"])) {
        (Some(text), _) => text.into(),
        _ if part["custom"]["enabled"] == true => words(&part["custom"]["formula"]).into(),
        (_, 0) => String::new(),
        (_, sides) => {
            format!("{}d{sides}+{}", small(&part["number"]).max(1), words(&part["bonus"]))
        }
    };
    let (mut dice, mut bonus) = (Vec::new(), if text.contains("@mod") { 0 } else { implied });
    for term in text.split('+').take(limits::LIST) {
        let term = term.split('[').next().unwrap_or_default().trim();
        let scale = term.trim_start_matches('@');
        let scale = [scale, scale.trim_end_matches(".die")];
        let faces = scale.iter().find_map(|it| actor.lookup(&format!("{it}.faces")));
        match (number(actor, &term.replace("@mod", &modifier.to_string()).into()), faces) {
            (_, Some(faces)) => dice.push(format!("1d{}", faces as i32)),
            (Some(flat), _) => bonus += flat,
            _ if term.is_empty() => {}
            _ => dice.push(term.into()),
        }
    }
    let kind = words(part.get(1).unwrap_or(&part["types"][0]));
    (!dice.is_empty()).then(|| damage(&dice.join("+"), bonus, kind))
}

/// That of a natural weapon or a feature. One without dice is the unarmed strike that everyone has.
fn attack(actor: &mut Actor, item: &Value) {
    let (body, profile) = (body(item), &actor.draft.character.profile);
    let activity = members(&body["activities"]).into_iter().find(|it| it["type"] == "attack");
    let activity = activity.unwrap_or(&Value::Null);
    let (roll, is_weapon) = (&activity["attack"], item["type"] == "weapon");
    let how = [&body["actionType"], &roll["type"]["value"], &roll["type"]["classification"]];
    let (kind, usual) = match how.map(words) {
        ["rsak", ..] | [_, "ranged", "spell"] => {
            (AttackKind::RangedSpell, profile.casting_ability())
        }
        ["msak", ..] | [_, _, "spell"] => (AttackKind::MeleeSpell, profile.casting_ability()),
        ["rwak", ..] | [_, "ranged", _] => (AttackKind::Ranged, Ability::Dexterity),
        _ if !is_weapon && activity.is_null() && body["actionType"] != "mwak" => return,
        _ if has_property(body, "fin") || profile.level_in(ClassKind::Monk) > 0 => {
            (AttackKind::Melee, profile.melee_ability())
        }
        _ => (AttackKind::Melee, Ability::Strength),
    };
    let stated =
        [&roll["ability"], &body["ability"]].into_iter().find_map(|it| Ability::read(words(it)));
    let (modifier, magic) =
        (profile.modifier(stated.unwrap_or(usual)), small(&body["magicalBonus"]));
    let bonuses = [&roll["bonus"], &body["attack"]["bonus"], &body["attackBonus"]];
    let bonus = bonuses.into_iter().find_map(|it| number(actor, it)).unwrap_or(0);
    let to_hit =
        bonus + if roll["flat"] == true { 0 } else { modifier + magic + profile.proficiency() };
    let base = part(actor, &body["damage"]["base"], modifier + magic, modifier + magic);
    let more = [&body["damage"]["parts"], &activity["damage"]["parts"]].map(members).concat();
    let more = more.into_iter().filter_map(|it| part(actor, it, modifier, 0));
    let parts: Vec<String> = base.into_iter().chain(more).collect();
    if !parts.is_empty() {
        actor.draft.add_attack(name(&item["name"], "Attack"), kind, to_hit, parts.join(" + "));
    }
}

pub fn read(actor: &mut Actor) {
    for item in actor.of_type("weapon").chain(actor.of_type("feat")) {
        if item["type"] == "feat" || items::is_natural(item) {
            attack(actor, item);
        } else if has_property(body(item), "fin") {
            actor.draft.add_finesse(&items::item(item, false));
        }
    }
    super::features::read(actor);
    let gear = Vec::from_iter(actor.items.iter().filter(|it| items::is_gear(it)));
    let own = actor
        .of_type("spell")
        .take(limits::SPELLS)
        .filter(|it| !gear.iter().any(|item| is_cast_by(it, item)));
    let own = own.map(|it| spell(actor, it)).collect();
    actor.draft.add_spells(own);
}
