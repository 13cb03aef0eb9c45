//! A Foundry actor's HP, AC, speeds and resistances.

use super::actor::{Actor, at};
use super::items::{kind, protection};
use super::{advancements, body};
use crate::campaign::inventory::ItemKind;
use crate::exchange::import::{SheetNumber, decimal, members, name, optional, small, words};
use crate::game::{Ability, DamageType, Feet, Movement, include, limits};
use crate::text::keyed::Keyed;
use serde_json::Value;

fn hp_from_levels(actor: &mut Actor) -> i32 {
    let profile = actor.draft.profile().clone();
    let mut total = actor.whole("attributes.hp.bonuses.overall")
        + actor.whole("attributes.hp.bonuses.level").clamp(-1000, 1000) * profile.level();
    for (index, (item, class)) in actor.of_type("class").zip(&profile.classes).enumerate() {
        let advancement = advancements(item, "HitPoints").pop().unwrap_or(&Value::Null);
        for level in 1..=class.level.min(limits::LEVEL) {
            let taken = &advancement["value"][level.to_string()];
            let is_full = taken == "max" || (taken.is_null() && (index, level) == (0, 1));
            let usual = if is_full { class.hit_die } else { class.hit_die / 2 + 1 };
            if taken.is_null() {
                let why = format!("Some {} levels have no HP, so they get the usual.", class.name);
                actor.draft.doubt(SheetNumber::HitPoints, why);
            }
            let rolled = optional(taken).map_or(usual, |_| small(taken));
            total += (rolled + profile.modifier(Ability::Constitution)).max(1);
        }
    }
    total
}

pub fn hit_points(actor: &mut Actor) {
    let stored = decimal(actor.stored("attributes.hp.max")).filter(|&it| it > 0.0);
    let base = stored.unwrap_or_else(|| hp_from_levels(actor).into());
    let most = actor.changed("attributes.hp.max", Some(base.min(1e5))).unwrap_or(base) as i32;
    let for_now = actor.whole("attributes.hp.tempmax");
    if for_now != 0 {
        let why =
            format!("The maximum counts a temporary {}.", crate::text::words::signed(for_now));
        actor.draft.doubt(SheetNumber::HitPoints, why);
    }
    let most = (most + for_now).max(1);
    actor.draft.profile().max_hp = most;
    actor.draft.character.hp = optional(actor.stored("attributes.hp.value")).unwrap_or(most);
}

/// Each way to work out AC without armor, what it adds to 10 and Dexterity, and whether it allows
/// a shield.
const UNARMORED: [(&str, &str, bool); 6] = [
    ("unarmored", "0", true),
    ("mage", "3", true),
    ("draconic", "3", true),
    ("unarmoredBarb", "@abilities.con.mod", true),
    ("unarmoredMonk", "@abilities.wis.mod", false),
    ("unarmoredBard", "@abilities.cha.mod", false),
];

/// Tells formulas what is worn. Returns the AC that this gives, whether it is armor, and a shield's
/// bonus.
fn outfit(actor: &mut Actor) -> (f64, bool, f64) {
    let worn = || actor.of_type("equipment").filter(|item| body(item)["equipped"] == true);
    let is_natural =
        |item| ["type.value", "armor.type"].iter().any(|it| at(body(item), it) == "natural");
    let suit = worn().find(|&item| kind(item).is_some_and(ItemKind::is_armor) || is_natural(item));
    let shield = worn().find(|item| kind(item) == Some(ItemKind::Shield)).map_or(0, protection);
    let dexterity = actor.draft.profile().modifier(Ability::Dexterity);
    let agility =
        suit.map_or(dexterity, |suit| match (kind(suit), body(suit)["armor"].get("dex")) {
            (Some(ItemKind::HeavyArmor), _) => 0,
            (Some(ItemKind::MediumArmor), None) => dexterity.min(2),
            (_, cap) => dexterity.min(cap.and_then(optional).unwrap_or(dexterity)),
        });
    let [armor, agility, shield] =
        [("armor", suit.map_or(10, protection)), ("dex", agility), ("shield", shield)].map(
            |(part, base)| {
                let key = format!("attributes.ac.{part}");
                let value = actor.changed(&key, Some(base.into())).unwrap_or_default();
                actor.define(&key, value);
                value
            },
        );
    (armor + agility, suit.is_some(), shield)
}

/// The best of the ways that the actor has, before a shield and bonuses.
fn base_armor_class(actor: &mut Actor, method: &str, worn: (f64, bool, f64)) -> f64 {
    const KEY: &str = "attributes.ac.formulas";
    let (usual, is_armored, has_shield) = (worn.0, worn.1, worn.2 != 0.0);
    let unarmored = 10.0 + f64::from(actor.draft.profile().modifier(Ability::Dexterity));
    let mut methods = actor.set("attributes.ac.calcs");
    methods.push(method.into());
    // These two replace what armor gives, where the others compete with it.
    let (formula, flat) =
        (actor.values("attributes.ac.formula"), actor.number("attributes.ac.flat"));
    let mut best = match method {
        "custom" if formula.iter().any(|it| !words(it).is_empty()) => {
            actor.number("attributes.ac.formula")
        }
        "natural" => flat,
        _ => None,
    }
    .unwrap_or(usual);
    for other in &methods {
        match UNARMORED.iter().find(|(it, ..)| it == other) {
            Some(&(_, extra, allows_shield)) if !is_armored && (allows_shield || !has_shield) => {
                best = best.max(unarmored + actor.evaluate(KEY, &extra.into()).unwrap_or_default());
            }
            Some(_) if other == method => actor.draft.doubt(
                SheetNumber::ArmorClass,
                "What they wear rules out their unarmored AC.".into(),
            ),
            None if other == "natural" => best = best.max(flat.unwrap_or(best)),
            None if !["", "default", "armored", "custom"].contains(&other.as_str()) => actor
                .draft
                .doubt(SheetNumber::ArmorClass, format!("The calculation “{other}” is unknown.")),
            _ => {}
        }
    }
    let listed = actor
        .values(KEY)
        .into_iter()
        .flat_map(|it| if it.is_array() { members(it) } else { vec![it] });
    for entry in listed {
        if entry["armored"] != !is_armored && entry["shielded"] != !has_shield {
            best = best
                .max(actor.evaluate(KEY, entry.get("formula").unwrap_or(entry)).unwrap_or(best));
        }
    }
    best
}

pub fn armor_class(actor: &mut Actor) {
    let (method, worn) = (actor.text("attributes.ac.calc"), outfit(actor));
    let saved = decimal(actor.stored("attributes.ac.value"));
    let fixed = match method {
        "flat" => actor.number("attributes.ac.flat"),
        // The oldest files have only a number, as it was typed.
        "" => saved,
        _ => None,
    };
    let total = actor.number("attributes.ac.override").or(fixed).unwrap_or_else(|| {
        let base = base_armor_class(actor, if method == "flat" { "" } else { method }, worn);
        let bonus = actor.number("attributes.ac.bonus").unwrap_or_default();
        (base + worn.2 + bonus).max(actor.number("attributes.ac.min").unwrap_or_default())
    });
    if let Some(saved) = saved.filter(|&saved| saved != total) {
        actor
            .draft
            .doubt(SheetNumber::ArmorClass, format!("The file also gives it as {}.", saved as i32));
    }
    let total = actor.changed("attributes.ac.value", Some(total)).unwrap_or(total);
    actor.draft.profile().armor_class = total as i32;
}

/// Effects are in the actor's own units, so the change to feet comes last.
pub fn speeds(actor: &mut Actor) {
    let race = actor.of_type("race").next().map_or(&Value::Null, body);
    let foot = |units: &Value| {
        units.as_str().filter(|it| !it.is_empty()).map(|it| if it == "m" { 0.3 } else { 1.0 })
    };
    let races_foot = foot(&race["movement"]["units"]);
    let foot = foot(actor.stored("attributes.movement.units")).or(races_foot).unwrap_or(1.0);
    let bonus = actor.number("attributes.movement.bonus").unwrap_or_default();
    let times = actor.number("attributes.movement.multiplier").unwrap_or(1.0);
    for &movement in Movement::ALL {
        let key = format!("attributes.movement.{}", movement.key());
        let inborn = [&race["movement"], &race["movement"]["speeds"]].map(|it| &it[movement.key()]);
        let inborn = inborn.into_iter().find_map(|it| actor.evaluate(&key, it));
        let inborn = inborn.map(|it| it * foot / races_foot.unwrap_or(foot));
        let mut base = actor.evaluate(&key, actor.stored(&key)).or(inborn);
        if movement == Movement::Walk && base.is_none_or(|it| it <= 0.0) {
            // The oldest files have words, such as "30 ft".
            let written = words(actor.stored("attributes.speed.value"));
            let written = decimal(&written.split(|it: char| !it.is_ascii_digit()).next().into());
            base = [inborn, written].into_iter().flatten().find(|&it| it > 0.0).or_else(|| {
                actor
                    .draft
                    .doubt(SheetNumber::Speed, "The file has none, so it is the usual one.".into());
                Some(30.0 * foot)
            });
        }
        let mut speed = actor.changed(&key, base).unwrap_or_default();
        actor.define(&key, speed);
        if speed > 0.0 {
            speed = actor
                .changed("attributes.movement.all", Some((speed + bonus) * times))
                .unwrap_or(speed);
        }
        actor.draft.profile().speeds[movement.index()] =
            Feet((speed / foot).round().max(0.0) as i64);
    }
}

pub fn resistances(actor: &mut Actor) {
    let [resistances, immunities, vulnerabilities] = ["dr", "di", "dv"].map(|list| {
        let key = |field| format!("traits.{list}.{field}");
        let mut named = actor.set(&key("value"));
        let typed = actor.values(&key("custom")).into_iter().flat_map(|it| words(it).split(';'));
        named.extend(typed.take(limits::LIST).map(|it| name(&it.into(), "")));
        let is_all = actor.whole(&key("all")) > 0 || named.iter().any(|it| it == "ALL");
        let is_bypassed = !actor.set(&key("bypasses")).is_empty();
        let mut kinds = if is_all { DamageType::ALL[1..].to_vec() } else { Vec::new() };
        for word in named.iter().filter(|it| !it.is_empty() && *it != "ALL") {
            let is_physical = |kind| DamageType::ALL[1..=3].contains(&kind);
            match DamageType::read(word) {
                Some(kind) if is_bypassed && is_physical(kind) => actor.draft.doubt(
                    SheetNumber::Resistances,
                    format!("{} holds against some weapons only, so it is left out.", kind.label()),
                ),
                Some(kind) => _ = include(&mut kinds, kind, true),
                None => actor.draft.doubt(
                    SheetNumber::Resistances,
                    format!("“{word}” is no type of damage, so it is left out."),
                ),
            }
        }
        kinds
    });
    let profile = actor.draft.profile();
    (profile.resistances, profile.immunities, profile.vulnerabilities) =
        (resistances, immunities, vulnerabilities);
}
