//! A Foundry dnd5e actor. Its layout changed often, so each number is looked for by shape.

mod actor;
mod effects;
mod enrichers;
mod features;
mod formula;
mod items;
pub mod npc;
mod powers;
mod vitals;

use super::{
    Imported, SheetNumber, class, decimal, gear, learn, members, name, optional, small, whole,
    words,
};
use crate::campaign::inventory::ItemKind;
use crate::content::catalog;
use crate::content::slots::{self, Caster};
use crate::game::effect::BonusTarget::{self, Rolls};
use crate::game::{Ability, Scope, Size, Skill, include, limits};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use actor::Actor;
use serde_json::Value;

/// In the order of `Skill`.
const SKILLS: [&str; 18] = [
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf",
    "per", "rel", "slt", "ste", "sur",
];

fn body(document: &Value) -> &Value {
    if document["system"].is_object() { &document["system"] } else { &document["data"] }
}

pub fn is_actor(root: &Value) -> bool {
    root["type"].is_string() && body(root)["attributes"].is_object()
}

fn advancements<'a>(item: &'a Value, kind: &str) -> Vec<&'a Value> {
    members(&body(item)["advancement"]).into_iter().filter(|it| it["type"] == kind).collect()
}

/// How formulas name something: as it says, or else after its title.
fn identifier(given: &Value, title: &Value) -> String {
    name(given, &name(title, "").to_ascii_lowercase().replace(' ', "-").replace(['\'', '’'], ""))
}

fn item_identifier(item: &Value) -> String {
    identifier(&body(item)["identifier"], &item["name"])
}

fn is_2024(item: &Value) -> bool {
    body(item)["source"]["rules"] == "2024"
}

fn subclass<'a>(actor: &Actor<'a>, class: &Value) -> Option<&'a Value> {
    let class = item_identifier(class);
    actor.of_type("subclass").find(|it| body(it)["classIdentifier"] == class)
}

/// Tells formulas the row of each of the item's tables at this level.
fn scales(actor: &mut Actor, item: &Value, level: i32) {
    for scale in advancements(item, "ScaleValue").into_iter().take(limits::LIST) {
        let (table, owner) = (&scale["configuration"], item_identifier(item));
        let title = scale.get("title").unwrap_or(&scale["name"]);
        let key = format!("scale.{owner}.{}", identifier(&table["identifier"], title));
        let rows = (0..=level.min(limits::LEVEL)).rev().map(|it| &table["scale"][it.to_string()]);
        let rows: Vec<&Value> = rows.filter(|row| row.is_object()).collect();
        for (suffix, field) in
            [("", "value"), (".value", "value"), (".number", "number"), (".faces", "faces")]
        {
            let number = rows.iter().find_map(|row| decimal(&row[field]));
            if let Some(number) = number.or(rows.is_empty().then_some(0.0)) {
                actor.define(&format!("{key}{suffix}"), number);
            }
        }
    }
}

fn levels(actor: &mut Actor) {
    actor.draft.profile().classes.clear();
    for item in actor.of_type("class").take(limits::CLASSES + 1) {
        let body = body(item);
        let die = [&body["hd"]["denomination"], &body["hitDice"]]
            .into_iter()
            .find_map(|die| words(die).strip_prefix('d')?.parse::<u8>().ok());
        let spent = whole(&body["hd"]["spent"]).max(whole(&body["hitDiceUsed"]));
        let class = class(&item["name"], &body["levels"], die.map(i32::from), spent);
        for (list, item) in [("classes", Some(item)), ("subclasses", subclass(actor, item))] {
            if let Some(item) = item {
                actor.define(&format!("{list}.{}.levels", item_identifier(item)), class.level);
                scales(actor, item, class.level);
            }
        }
        actor.draft.profile().classes.push(class);
    }
    let (level, proficiency) = (actor.draft.profile().level(), actor.draft.profile().proficiency());
    for (key, number) in
        [("details.level", level), ("prof", proficiency), ("attributes.prof", proficiency)]
    {
        actor.define(key, number);
    }
    for item in ["race", "background", "feat"]
        .map(|kind| actor.of_type(kind))
        .into_iter()
        .flatten()
        .take(200)
    {
        scales(actor, item, level);
    }
}

fn scores(actor: &mut Actor) {
    for &ability in Ability::ALL {
        let key = format!("abilities.{}.value", ability.key());
        let stored = decimal(actor.stored(&key));
        if stored.is_none() {
            let doubt = format!("The file has no {}, so that is 10.", ability.label());
            actor.draft.doubt(SheetNumber::Scores, doubt);
        }
        let score =
            actor.changed(&key, stored.or(Some(10.0))).unwrap_or_default().clamp(-1e3, 1e3) as i32;
        actor.draft.profile().scores[ability.index()] = score;
        actor.define(&key, score);
        actor.define(&key.replace("value", "mod"), crate::game::ability::modifier(score));
    }
}

fn rolls(actor: &mut Actor) {
    let (is_modern, profile) = (actor.of_type("class").any(is_2024), actor.draft.profile().clone());
    actor.boost("bonuses.abilities.save", &[Rolls(Scope::Saves)]);
    actor.boost("bonuses.abilities.check", &[Rolls(Scope::Checks)]);
    actor.boost("attributes.init.bonus", &[Rolls(Scope::Initiative)]);
    actor.boost("skills.prc.bonuses.passive", &[BonusTarget::PassivePerception]);
    let is_alert_new =
        is_modern || actor.of_type("feat").any(|it| item_identifier(it) == "alert" && is_2024(it));
    let (saves_all, dabbles) = (actor.flag("diamondSoul"), actor.flag("jackOfAllTrades"));
    for (flag, to, amount, source) in [
        ("observantFeat", BonusTarget::PassivePerception, 5, "Observant"),
        (
            "initiativeAlert",
            Rolls(Scope::Initiative),
            if is_alert_new { profile.proficiency() } else { 5 },
            "Alert",
        ),
        (
            "jackOfAllTrades",
            Rolls(Scope::Initiative),
            if is_modern { 0 } else { profile.proficiency() / 2 },
            crate::engine::d20::HALF_PROFICIENCY,
        ),
    ] {
        if actor.flag(flag) {
            actor.draft.boost(to, amount, source);
        }
    }
    let edge = actor.whole("skills.prc.roll.mode");
    actor.draft.perceive_with_edge(edge);
    for &ability in Ability::ALL {
        let key = |field| format!("abilities.{}.{field}", ability.key());
        let is_trained = actor.whole(&key("proficient")) > 0 || saves_all;
        include(&mut actor.draft.profile().saves, ability, is_trained);
        actor.boost(&key("bonuses.save"), &[Rolls(Scope::Save(ability))]);
        actor.boost(&key("bonuses.check"), &[Rolls(Scope::Check(ability))]);
    }
    for (&skill, short) in Skill::ALL.iter().zip(SKILLS) {
        let (key, to) = (|field| format!("skills.{short}.{field}"), Rolls(Scope::Skill(skill)));
        let times = actor.number(&key("value")).unwrap_or_default();
        actor.draft.train(skill, if dabbles { times.max(0.5) } else { times });
        actor.boost(&key("bonuses.check"), &[to]);
        if let Some(ability) = Ability::read(actor.text(&key("ability"))) {
            let gain = profile.modifier(ability) - profile.modifier(skill.ability());
            actor.draft.boost(to, gain, ability.label());
        }
    }
    let skills: Vec<BonusTarget> = Skill::ALL.iter().map(|&it| Rolls(Scope::Skill(it))).collect();
    actor.boost("bonuses.abilities.skill", &skills);
}

fn tools_and_languages(actor: &mut Actor) {
    let tools = actor.stored("tools").as_object().into_iter().flatten().take(limits::LIST);
    let tools = tools.map(|(key, tool)| (key.clone(), whole(&tool["value"])));
    for (key, times) in
        tools.chain(actor.set("traits.toolProf.value").into_iter().map(|it| (it, 1)))
    {
        let start = key.get(..4).unwrap_or(&key).replace("navg", "navi");
        let is_it = |ware: &&catalog::Ware| {
            ware.kind == ItemKind::Tool && ware.name.to_ascii_lowercase().starts_with(&start)
        };
        let tool = catalog::WARES.iter().find(is_it).map_or(key.as_str(), |ware| ware.name);
        let profile = actor.draft.profile();
        for known in [&mut profile.tools, &mut profile.tool_expertise]
            .into_iter()
            .take(times.max(0) as usize)
        {
            learn(known, tool);
        }
    }
    let typed = words(actor.stored("traits.languages.custom")).split(';').map(String::from);
    for language in actor.set("traits.languages.value").into_iter().chain(typed) {
        learn(&mut actor.draft.profile().languages, &language);
    }
}

fn spell_slots(actor: &mut Actor) {
    let (mut casters, mut pact_levels) = (Vec::new(), 0);
    for (item, class) in actor.of_type("class").zip(actor.draft.profile().classes.clone()) {
        let casting =
            subclass(actor, item).into_iter().chain([item]).map(|it| &body(it)["spellcasting"]);
        let mut progressions = casting.map(|it| name(it.get("progression").unwrap_or(it), "none"));
        let caster = |divisor, rounds_up| Caster { level: class.level, divisor, rounds_up };
        match progressions.find(|it| it != "none").as_deref() {
            None => {}
            Some("full") => casters.push(caster(1, false)),
            Some("half") => casters.push(caster(2, is_2024(item))),
            Some("artificer") => casters.push(caster(2, true)),
            Some("third") => casters.push(caster(3, false)),
            Some("pact") => pact_levels += class.level,
            Some(other) => actor
                .draft
                .doubt(SheetNumber::Slots, format!("The progression “{other}” is unknown.")),
        }
    }
    let (pact_level, pact_slots) = slots::pact(pact_levels);
    let leveled = (1..).zip(slots::leveled(&casters)).map(|(level, due)| (level, false, due));
    for (level, is_pact, due) in [(pact_level, true, pact_slots)].into_iter().chain(leveled) {
        let pool = if is_pact { "spells.pact".into() } else { format!("spells.spell{level}") };
        let [left, saved] = ["value", "max"].map(|field| optional(&actor.stored(&pool)[field]));
        let is_caster = if is_pact { pact_levels > 0 } else { !casters.is_empty() };
        let shown = saved.unwrap_or(0).max(left.unwrap_or(0));
        let most = actor.number(&format!("{pool}.override")).unwrap_or_else(|| {
            if shown > due || saved.is_some_and(|saved| saved > 0 && saved != due) {
                let why =
                    format!("At level {level} the classes give {due}, and the file shows {shown}.");
                actor.draft.doubt(SheetNumber::Slots, why);
            }
            if is_caster { due } else { shown }.into()
        });
        let most = actor.changed(&format!("{pool}.max"), Some(most)).unwrap_or(most) as i32;
        slots::add(&mut actor.draft.character, level, is_pact, most, most - left.unwrap_or(most));
    }
}

/// Armor does not slow a dwarf of the 2014 rules.
fn is_never_slowed(actor: &mut Actor) -> bool {
    let race = actor.of_type("race").next();
    let title = race.map_or(actor.stored("details.race"), |race| &race["name"]);
    let is_dwarf = words(title).to_ascii_lowercase().contains("dwarf");
    actor.flag("ignoreArmorSpeedReduction") || (is_dwarf && !race.is_some_and(is_2024))
}

pub fn read(root: &Value, edition: Option<Edition>) -> Result<Imported, String> {
    if root["type"] != "character" {
        return Err(format!(
            "It is a Foundry actor of the type “{}”, not a character.",
            name(&root["type"], "")
        ));
    }
    let items: Vec<Value> = members(&root["items"]).into_iter().map(effects::enchanted).collect();
    let mut actor = Actor::new(root, &items, edition);
    // A formula may refer to whatever an earlier step has worked out.
    let steps: [fn(&mut Actor); 10] = [
        levels,
        scores,
        vitals::hit_points,
        vitals::armor_class,
        vitals::speeds,
        vitals::resistances,
        rolls,
        tools_and_languages,
        spell_slots,
        powers::read,
    ];
    steps.iter().for_each(|step| step(&mut actor));
    let size = actor.text("traits.size");
    let size = ["tiny", "sm", "med", "lg", "huge", "grg"].iter().position(|it| *it == size);
    actor.draft.profile().size = size.map_or(Size::Medium, |index| Size::ALL[index]);
    actor.draft.profile().powerful_build = actor.flag("powerfulBuild");
    let is_never_slowed = is_never_slowed(&mut actor);
    let listed = items::listed(&mut actor, is_never_slowed);

    let (mut imported, attributes) = (actor.finish(), &body(root)["attributes"]);
    imported.character.inventory = gear::inventory(listed, &mut imported).into();
    let character = &mut imported.character;
    (character.temporary_hp, character.exhaustion) =
        (whole(&attributes["hp"]["temp"]).max(0), small(&attributes["exhaustion"]));
    (character.health.death_successes, character.health.death_failures) =
        (whole(&attributes["death"]["success"]), whole(&attributes["death"]["failure"]));
    (character.xp, character.story.inspired) =
        (whole(&body(root)["details"]["xp"]["value"]), attributes["inspiration"] == true);
    Ok(imported)
}
