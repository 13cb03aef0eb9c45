//! A Foundry NPC, as the parts of a stat block.

use super::actor::Actor;
use super::enrichers::Described;
use super::{SKILLS, body, effects, scores, vitals};
use crate::campaign::character::proficiency_at;
use crate::exchange::import::formats::{Found, joined};
use crate::exchange::import::spell::SpellParts;
use crate::exchange::import::stat_block::{Doubt, Entry, Field, Parts};
use crate::exchange::import::{SheetNumber, decimal, members, powers::standard_key, small, words};
use crate::game::language::Takes;
use crate::game::{Ability, Feet, Movement, Skill};
use crate::text::keyed::Keyed;
use serde_json::Value;

const SIZES: [(&str, &str); 5] =
    [("tiny", "tiny"), ("sm", "small"), ("lg", "large"), ("huge", "huge"), ("grg", "gargantuan")];
const SCHOOLS: [&str; 8] = [
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "trs",
];

fn defenses(actor: &Actor, key: &str) -> String {
    let traits = actor.stored(&format!("traits.{key}"));
    let is_bypassed = |it: &String| {
        !members(&traits["bypasses"]).is_empty()
            && ["bludgeoning", "piercing", "slashing"].contains(&it.as_str())
    };
    let (weapons, always): (Vec<String>, Vec<String>) =
        members(&traits["value"]).into_iter().map(|it| words(it).into()).partition(is_bypassed);
    let except = if members(&traits["bypasses"]).len() > 1 {
        " that aren't silvered or adamantine, as the file has it"
    } else {
        ""
    };
    let weapons = if weapons.is_empty() {
        String::new()
    } else {
        format!("{} from nonmagical attacks{except}", weapons.join(", "))
    };
    joined(
        [
            always
                .join(", ")
                .replace("physical", "bludgeoning, piercing, slashing from nonmagical attacks"),
            weapons,
            words(&traits["custom"]).into(),
        ],
        "; ",
    )
}

/// With its proficiency and any flat bonus, if it has either.
fn bonus(actor: &mut Actor, ability: Ability, trained: &str, extra: &str) -> Option<i32> {
    let (times, extra) = (actor.number(trained).unwrap_or(0.0).clamp(0.0, 2.0), actor.whole(extra));
    let sum =
        actor.draft.profile().modifier(ability) + (times * actor.lookup("prof")?) as i32 + extra;
    (times > 0.0 || extra != 0).then_some(sum)
}

fn top(actor: &mut Actor) -> Parts {
    let mut parts = Parts::default();
    let challenge = decimal(actor.stored("details.cr")).map(|it| it.clamp(0.0, 99.0));
    for key in ["prof", "attributes.prof"] {
        actor.define(key, proficiency_at(challenge.unwrap_or(0.0) as i32));
    }
    [scores, vitals::armor_class, vitals::speeds].iter().for_each(|step| step(actor));
    // A character without a speed is given the usual one, but a monster may have none.
    if actor.draft.doubts.iter().any(|it| it.0 == SheetNumber::Speed && it.1.contains("usual")) {
        actor.draft.profile().speeds[Movement::Walk.index()] = Feet::ZERO;
    }
    let (profile, stored) = (actor.draft.profile().clone(), |actor: &Actor, key: &str| {
        words(actor.stored(key)).to_string()
    });
    let size =
        SIZES.iter().find(|it| it.0 == stored(actor, "traits.size")).map_or("medium", |it| it.1);
    let kind =
        ["details.type", "details.type.value", "details.type.custom"].map(|it| stored(actor, it));
    let hover = if *actor.stored("attributes.movement.hover") == true { ", hover" } else { "" };
    let saves = Ability::ALL.iter().map(|&it| {
        (
            it.key(),
            it,
            format!("abilities.{}.proficient", it.key()),
            format!("abilities.{}.bonuses.save", it.key()),
        )
    });
    let skills = Skill::ALL.iter().zip(SKILLS).map(|(it, key)| {
        (
            it.label(),
            it.ability(),
            format!("skills.{key}.value"),
            format!("skills.{key}.bonuses.check"),
        )
    });
    let mut line = |(name, ability, trained, extra): (&str, Ability, String, String)| {
        Some(format!("{name} {:+}", bonus(actor, ability, &trained, &extra)?))
    };
    (parts[Field::Saves], parts[Field::Skills]) =
        (joined(saves.filter_map(&mut line), ", "), joined(skills.filter_map(&mut line), ", "));
    parts[Field::Initiative] = bonus(actor, Ability::Dexterity, "", "attributes.init.bonus")
        .map(|it| it.to_string())
        .unwrap_or_default();
    parts[Field::Name] = profile.name.clone();
    parts[Field::Kind] =
        format!("{size} {}, {}", kind.join(" "), stored(actor, "details.alignment"));
    parts[Field::Armor] = profile.armor_class.to_string();
    parts[Field::Hp] = format!(
        "{} ({})",
        actor.whole("attributes.hp.max"),
        stored(actor, "attributes.hp.formula")
    );
    parts[Field::Speed] = joined(
        Movement::ALL.iter().map(|&it| format!("{} {}", it.key(), profile.speed(it).0)),
        ", ",
    ) + hover;
    parts[Field::Scores] = joined(profile.scores.map(|it| it.to_string()), " ");
    for (field, key) in [
        (Field::Vulnerable, "dv"),
        (Field::Resists, "dr"),
        (Field::Immune, "di"),
        (Field::ConditionImmune, "ci"),
        (Field::Languages, "languages"),
    ] {
        parts[field] = defenses(actor, key);
    }
    let sense = |it: &str| {
        let feet = ["senses", "senses.ranges"]
            .map(|all| small(actor.stored(&format!("attributes.{all}.{it}"))))
            .into_iter()
            .max();
        feet.filter(|&it| it > 0).map(|feet| format!("{it} {feet} ft."))
    };
    parts[Field::Senses] = joined(
        ["blindsight", "darkvision", "tremorsense", "truesight"].into_iter().filter_map(sense),
        ", ",
    );
    parts[Field::Challenge] = challenge
        .map(|it| crate::text::words::plain_decimal((it * 1000.0) as i64, 3))
        .unwrap_or_default();
    let is_shown =
        |it: &&(SheetNumber, String)| matches!(it.0, SheetNumber::ArmorClass | SheetNumber::Scores);
    let doubt = |it: &(SheetNumber, String)| {
        Doubt::of(if it.0 == SheetNumber::Scores { Field::Scores } else { Field::Armor }, &it.1)
    };
    parts.doubts.extend(actor.draft.doubts.iter().filter(is_shown).map(doubt));
    parts
}

fn entry(item: &Described) -> Option<Entry> {
    let first = item.activity("");
    let activation = first.get("activation").unwrap_or(&body(item.item)["activation"]);
    let takes = match words(&activation["type"]) {
        "action" => Takes::Action,
        "bonus" => Takes::BonusAction,
        "reaction" | "reactiondamage" | "reactionmanual" => Takes::Reaction,
        "legendary" | "mythic" => Takes::Legendary,
        "lair" => Takes::Lair,
        _ => Takes::Trait,
    };
    let uses = [&body(item.item)["uses"], &first["uses"]]
        .into_iter()
        .find(|it| small(&it["max"]) > 0)
        .unwrap_or(&Value::Null);
    let recharge =
        small(&uses["recovery"][0]["formula"]).max(small(&body(item.item)["recharge"]["value"]));
    let name = words(&item.item["name"]);
    let resistances = small(item.actor.stored("resources.legres.max"));
    let limit = match (
        small(&uses["max"]),
        words(uses["recovery"][0].get("period").unwrap_or(&uses["per"])),
    ) {
        _ if name.starts_with("Legendary Resistance") && resistances > 0 => {
            format!("{resistances}/Day")
        }
        (_, "recharge" | "" | "charges") if recharge > 0 => format!("Recharge {recharge}"),
        (uses @ 1.., "sr") => format!("{uses}/Short Rest"),
        (uses @ 1.., "lr" | "day" | "dawn") => format!("{uses}/Day"),
        _ => String::new(),
    };
    let cost = small(&activation["value"]).max(small(&activation["cost"]));
    let limit = joined(
        [
            limit,
            if takes == Takes::Legendary && cost > 1 {
                format!("Costs {cost} Actions")
            } else {
                String::new()
            },
        ],
        ", ",
    );
    let title = if limit.is_empty() || name.contains('(') {
        name.into()
    } else {
        format!("{name} ({limit})")
    };
    let is_a_heading = ["Legendary Actions", "Lair Actions", "Regional Effects"].contains(&name);
    let is_its_own = item.item["type"] == "feat" || item.item["type"] == "weapon";
    (is_its_own && !is_a_heading).then(|| Entry::new(takes, &title, &item.text()))
}

fn spell(item: &Described) -> Option<SpellParts> {
    let (json, name) = (body(item.item), words(&item.item["name"]));
    let has = |property: &str| {
        members(&json["properties"]).iter().any(|it| *it == property)
            || json["components"][property] == true
    };
    let span = |it: &Value| {
        joined(
            [
                decimal(&it["value"]).map(|it| (it as i32).to_string()).unwrap_or_default(),
                words(it.get("units").unwrap_or(&it["type"])).into(),
            ],
            " ",
        )
    };
    let is_standard =
        crate::rulebook::Edition::ALL.iter().any(|&it| standard_key(name, Some(it)).is_some());
    let school = SCHOOLS
        .iter()
        .find(|it| it.starts_with(words(&json["school"])))
        .map_or("", |it| if *it == "trs" { "transmutation" } else { it });
    (item.item["type"] == "spell" && !is_standard).then(|| SpellParts {
        name: name.into(),
        level: small(&json["level"]),
        school: school.into(),
        time: span(&json["activation"]),
        range: span(&json["range"]),
        components: [("vocal", "V"), ("somatic", "S"), ("material", "M")]
            .map(|it| if has(it.0) { it.1 } else { "" })
            .concat(),
        duration: format!(
            "{} {}",
            if has("concentration") { "concentration" } else { "" },
            span(&json["duration"])
        ),
        is_ritual: has("ritual"),
        classes: String::new(),
        text: item.text(),
    })
}

/// The monster, and any spells of its own.
pub fn read(root: &Value) -> Vec<Found> {
    let items: Vec<Value> = members(&root["items"])
        .into_iter()
        .take(crate::game::limits::SPELLS)
        .map(effects::enchanted)
        .collect();
    let mut actor = Actor::new(root, &items, None);
    let mut parts = top(&mut actor);
    let described = Vec::from_iter(items.iter().map(|item| Described { actor: &actor, item }));
    parts.entries.push(Entry::new(
        Takes::Legendary,
        "",
        &small(actor.stored("resources.legact.max")).to_string(),
    ));
    parts.entries.extend(described.iter().filter_map(entry));
    [Found::Monster(parts.into())]
        .into_iter()
        .chain(described.iter().filter_map(spell).map(Found::Spell))
        .collect()
}
