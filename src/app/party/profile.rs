//! A character's sheet, for a new character or an old one. Only the name is needed.

use super::totals;
use crate::app::kit::{Choice, Page, Sheet, choices, run, sheets};
use crate::app::widgets::{disclosure, nothing, quiet};
use houserules::campaign::character::{Bonus, Class, Total};
use houserules::campaign::weapon::Attack;
use houserules::campaign::{Character, Profile};
use houserules::game::effect::BonusTarget;
use houserules::game::{Ability, CreatureId, DamageType, Movement, Skill, include, limits};
use houserules::rules::party::profile::over_cap;
use houserules::rules::party::roster::SaveCharacter;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: Option<CreatureId>) = "character" => draw;
}

fn draw(page: &mut Page, who: Option<CreatureId>) -> Option<Sheet> {
    let blank = || {
        Character::new(
            CreatureId::NONE,
            Profile { worked_out: Total::ALL.into(), ..Profile::named("") },
        )
    };
    let saved = who.map_or_else(|| Some(blank()), |who| page.world.character(who).cloned())?;
    let mut profile = saved.profile.clone();
    let heading =
        if who.is_some() { format!("Edit {}", profile.name) } else { "Add a character".into() };
    profile.name = page.name("name", "Name", &profile.name);
    let name = page.fields(if who.is_none() { "fields type-first" } else { "fields" });

    for (ability, score) in Ability::ALL.iter().zip(&mut profile.scores) {
        *score = page.whole(ability.key(), ability.label(), (1, limits::SCORE), *score);
    }
    let mut body = vec![page.fields("fields three")];
    body.push(over_cap(&page.world.rulebook, &profile).map_or_else(nothing, |note| quiet(&note)));
    body.push(disclosure("Class, level and Hit Dice", classes(page, &mut profile)));
    body.push(disclosure(
        "Species, subclass and feats",
        super::choices::editor(page, &mut profile, &saved.profile),
    ));
    body.push(disclosure("Proficiencies", proficiencies(page, &mut profile)));
    body.push(disclosure("Attacks and attack spells", attacks(page, &mut profile, false)));
    body.push(disclosure("Size and other speeds", build(page, &mut profile)));
    body.push(disclosure("Resistances and reduced scores", defenses(page, &mut profile)));
    body.push(disclosure("Flat bonuses", bonuses(page, &mut profile)));

    let mut edited = Character { profile, ..saved };
    body.push(disclosure(
        "How AC, HP and speed add up",
        vec![
            totals::fields(page, &mut edited),
            quiet("Armor and shields are under Gear and coins."),
        ],
    ));
    body.splice(..0, [name, page.fields("fields three")]);
    Some(
        Sheet::new(&heading, body)
            .action("Save", run(SaveCharacter { who, profile: edited.profile })),
    )
}

fn classes(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    let saved = std::mem::take(&mut profile.classes);
    let (count, add) = page.rows("classes", "Add a class", saved.len(), limits::CLASSES);
    let mut parts = Vec::new();
    for index in 0..count {
        let key = |field| format!("class-{index}-{field}");
        let old = saved.get(index).cloned().unwrap_or(Class::new("", 1));
        let name = match index {
            0 => page.name(&key("name"), "Class", &old.name),
            _ => {
                page.text(&key("name"), "Class (empty removes it)", &old.name, limits::NAME_LENGTH)
            }
        };
        let level = page.whole(&key("level"), "Level", (1, limits::LEVEL), old.level);
        let name = page.class_meant(&key("name"), name, &old.name);
        let class = old.clone().renamed(&name);
        let dice_spent =
            page.whole(&key("spent"), "Dice spent", (0, level), old.dice_spent.min(level));
        let mut dice = vec![6, 8, 10, 12];
        include(&mut dice, old.hit_die, true);
        let options: Vec<Choice> =
            dice.iter().map(|it| (it.to_string(), format!("d{it}"))).collect();
        let usual = dice.iter().position(|&die| die == class.hit_die).unwrap_or(0);
        let hit_die = dice[page.pick(&key("die"), "Hit Die", &options, usual)];
        parts.push(page.fields("fields"));
        profile.classes.extend((!name.is_empty()).then_some(Class {
            level,
            hit_die,
            dice_spent,
            ..class
        }));
    }
    parts.push(add);
    profile.spell_dc =
        page.optional_whole("spell-dc", "Spell save DC", (1, limits::MODIFIER), profile.spell_dc);
    profile.spell_attack = page.optional_whole(
        "spell-attack",
        "Spell attack bonus",
        (-limits::MODIFIER, limits::MODIFIER),
        profile.spell_attack,
    );
    parts.extend([page.fields("fields"), quiet("Leave these two empty to have them worked out.")]);
    parts
}

fn proficiencies(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    let saves = page.several("saves", "Saving throws", &choices(Ability::NAMES), &|at| {
        profile.saves.contains(&Ability::ALL[at])
    });
    profile.saves = saves.into_iter().map(|at| Ability::ALL[at]).collect();
    let skills = page.several("skills", "Skills", &choices(Skill::NAMES), &|at| {
        profile.skills.contains(&Skill::ALL[at])
    });
    profile.skills = skills.into_iter().map(|at| Skill::ALL[at]).collect();
    let tools = page.text(
        "tools",
        "Tools, with commas between",
        &profile.tools.join(", "),
        limits::TEXT_LENGTH,
    );
    profile.tools = words::items(&tools);
    profile.languages = words::items(&page.text(
        "languages",
        "Languages, with commas between",
        &profile.languages.join(", "),
        limits::TEXT_LENGTH,
    ));

    let mut known: Vec<Choice> =
        profile.skills.iter().map(|skill| (skill.key().into(), skill.label().into())).collect();
    known.extend(profile.tools.iter().map(|tool| (tool.clone(), tool.clone())));
    let is_expert = |at: usize| match profile.skills.get(at) {
        Some(skill) => profile.expertise.contains(skill),
        None => profile.tool_expertise.contains(&known[at].0),
    };
    let expert = page.several("expertise", "Expertise", &known, &is_expert);
    profile.expertise = expert.iter().filter_map(|&at| profile.skills.get(at).copied()).collect();
    profile.tool_expertise = expert
        .iter()
        .filter(|&&at| at >= profile.skills.len())
        .map(|&at| known[at].0.clone())
        .collect();

    let called = profile.passive_perception;
    profile.passive_perception =
        page.optional_whole("passive", "Passive Perception", (0, limits::MODIFIER), called);
    vec![page.fields("fields"), quiet("Leave passive Perception empty to have it worked out.")]
}

fn build(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    profile.size = page.choice("size", "Size", profile.size);
    profile.powerful_build = page.switch("powerful", "Powerful build", profile.powerful_build);
    for (movement, speed) in Movement::ALL.iter().zip(&mut profile.speeds).skip(1) {
        *speed = page.length(movement.key(), movement.label(), limits::SPEED, *speed);
    }
    vec![page.fields("fields")]
}

fn bonuses(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    let saved = std::mem::take(&mut profile.bonuses);
    let (count, add) = page.rows("bonuses", "Add a bonus", saved.len(), limits::LIST);
    let targets = BonusTarget::all();
    let options: Vec<Choice> =
        targets.iter().map(|target| (target.key(), target.label())).collect();
    let mut parts = vec![quiet(
        "From feats, items and features. An amount of 0 removes one. Speed is in feet.",
    )];
    for index in 0..count {
        let key = |field| format!("bonus-{index}-{field}");
        let old = saved.get(index);
        let source =
            page.name(&key("source"), "Source", old.map_or("Bonus", |bonus| &bonus.source));
        let amount = page.modifier(&key("amount"), "Amount", old.map_or(1, |bonus| bonus.amount));
        let target = old
            .and_then(|bonus| targets.iter().position(|&target| target == bonus.to))
            .unwrap_or(0);
        let to = targets[page.pick(&key("to"), "Adds to", &options, target)];
        parts.push(page.fields("fields"));
        profile.bonuses.extend((amount != 0).then_some(Bonus { to, amount, source }));
    }
    parts.push(add);
    parts
}

pub fn damage_types(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    let (types, options) = (&DamageType::ALL[1..], choices(&DamageType::NAMES[1..]));
    let lists = [
        ("Resistant to", &mut profile.resistances),
        ("Immune to", &mut profile.immunities),
        ("Vulnerable to", &mut profile.vulnerabilities),
    ];
    for (label, list) in lists {
        let chosen = page.several(label, label, &options, &|at| list.contains(&types[at]));
        *list = chosen.into_iter().map(|at| types[at]).collect();
    }
    vec![page.fields("fields")]
}

fn defenses(page: &mut Page, profile: &mut Profile) -> Vec<AnyView> {
    let mut parts = damage_types(page, profile);
    for (ability, lost) in Ability::ALL.iter().zip(&mut profile.drained) {
        let label = format!("{} lost", ability.short());
        *lost = page.whole(&format!("lost-{}", ability.key()), &label, (0, limits::SCORE), *lost);
    }
    parts.push(page.fields("fields three"));
    parts
}

pub fn attacks(page: &mut Page, profile: &mut Profile, of_monster: bool) -> Vec<AnyView> {
    let saved = std::mem::take(&mut profile.attacks);
    let (count, add) = page.rows("attacks", "Add an attack", saved.len(), limits::LIST);
    let mut parts = Vec::from_iter((!of_monster).then(|| {
        quiet(
            "Carried weapons need no entry. One with a weapon's name replaces the \
                         numbers worked out for it.",
        )
    }));
    for index in 0..count {
        let key = |field| format!("attack-{index}-{field}");
        let old = saved.get(index).cloned().unwrap_or(Attack {
            name: "Attack".into(),
            damage: "1d6".into(),
            ..Attack::default()
        });
        let name =
            page.text(&key("name"), "Attack (empty removes it)", &old.name, limits::NAME_LENGTH);
        let attack = Attack {
            kind: page.choice(&key("kind"), "Kind", old.kind),
            to_hit: page.modifier(&key("hit"), "To hit", old.to_hit),
            damage: page.damage(&key("damage"), "Damage", &old.damage).0,
            held: of_monster && page.switch(&key("held"), "A weapon that it holds", old.held),
            weapon: old.weapon.filter(|_| name == old.name),
            name,
            ..old
        };
        profile.attacks.extend(Some(attack).filter(|attack| !attack.name.is_empty()));
        parts.push(page.fields("fields divided"));
    }
    parts.push(add);
    parts
}
