//! A monster as the text of a stat block, which reads back as the same monster.
//!
//! Each entry is put in the usual words. Where those would not be read as all that it does, a line
//! follows with its rule.

use super::scan::before;
use super::{Entry, Field, Parts, layout};
use crate::campaign::weapon::Attack;
use crate::content::bestiary::StatBlock;
use crate::game::damage::read_damage;
use crate::game::language::{
    Action, Activity, AttackKind, Does, Grant, Outcome, Swings, Takes, Trigger, TurnEdge,
};
use crate::game::{Ability, Movement};
use crate::text::keyed::Keyed;
use crate::text::{tree, words};
use serde::{Deserialize, Serialize};

/// What follows it is for the DM, and is not read for numbers.
pub const NOTE: &str = "Note: ";
pub const RULE: &str = "Rule: ";

const SECTIONS: [(&str, Takes); 6] = [
    ("Traits", Takes::Trait),
    ("Actions", Takes::Action),
    ("Bonus Actions", Takes::BonusAction),
    ("Reactions", Takes::Reaction),
    ("Legendary Actions", Takes::Legendary),
    ("Lair Actions", Takes::Lair),
];

/// Without its text.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Attack(Attack),
    Activity(Box<Activity>),
}

impl Rule {
    pub fn read(json: &str) -> Option<Self> {
        tree::read(&serde_json::from_str(json).ok()?).ok()
    }
}

fn joined<T>(
    all: impl IntoIterator<Item = T>,
    between: &str,
    word: impl Fn(T) -> String,
) -> String {
    Vec::from_iter(all.into_iter().map(word).filter(|it| !it.is_empty())).join(between)
}

fn keys<K: Keyed>(all: &[K]) -> String {
    joined(all, ", ", |it| it.key().into())
}

fn top(block: &StatBlock) -> Parts {
    let (mut parts, (dice, sides)) = (Parts::default(), block.hit_dice);
    let speed = |&it: &Movement| match (it, block.speeds[it.index()].0) {
        (Movement::Walk, feet) => format!("{feet} ft."),
        (_, 0) => String::new(),
        (_, feet) => format!(
            "{} {feet} ft.{}",
            it.key(),
            if it == Movement::Fly && block.hovers { " (hover)" } else { "" }
        ),
    };
    let passive = block.passive.map(|it| format!("passive Perception {it}")).unwrap_or_default();
    let exhaustion = if block.exhaustion_immune { "exhaustion" } else { "" };
    let extra = dice * crate::game::ability::modifier(block.scores[Ability::Constitution.index()]);
    let fields = [
        (Field::Name, block.name.clone()),
        (
            Field::Kind,
            format!("{} {}, {}", block.size.label(), block.creature_type.key(), block.alignment),
        ),
        (Field::Armor, block.ac.to_string()),
        (Field::Initiative, block.initiative.map(|it| format!("{it:+}")).unwrap_or_default()),
        (Field::Hp, format!("{} ({dice}d{sides}{extra:+})", block.hp).replace("+0)", ")")),
        (Field::Speed, joined(Movement::ALL, ", ", speed)),
        (
            Field::Scores,
            joined(Ability::ALL, ", ", |it| format!("{} {}", it.short(), block.scores[it.index()])),
        ),
        (
            Field::Saves,
            joined(&block.saves, ", ", |(it, bonus)| format!("{} {bonus:+}", it.short())),
        ),
        (
            Field::Skills,
            joined(&block.skills, ", ", |(it, bonus)| format!("{} {bonus:+}", it.label())),
        ),
        (Field::Vulnerable, keys(&block.vulnerable)),
        (Field::Resists, keys(&block.resists)),
        (Field::Immune, keys(&block.immune)),
        (
            Field::ConditionImmune,
            joined([&*keys(&block.condition_immune), exhaustion], ", ", String::from),
        ),
        (Field::Senses, joined([&block.senses, &passive], ", ", String::clone)),
        (Field::Languages, block.languages.join(", ")),
        (Field::Challenge, format!("{} ({} XP)", block.cr, words::whole(block.xp))),
    ];
    fields.into_iter().for_each(|(field, text)| parts[field] = text);
    parts
}

/// What follows "The target".
fn outcome(action: &Action) -> String {
    match &action.does {
        _ if !action.only_if.is_empty() && size_limit(action).is_none()
            || action.on != Outcome::Failure =>
        {
            String::new()
        }
        Does::Damage { amount, kind } => format!("takes {} {} damage", amount.text(), kind.key()),
        Does::Impose { until, .. } if !action.conditions().is_empty() => {
            let mut text =
                format!("is {}", joined(action.conditions(), " and ", |it| it.key().into()));
            text.extend(
                action
                    .effect()
                    .and_then(|it| it.escape.plain())
                    .map(|dc| format!(" (escape DC {dc})")),
            );
            text.extend(action.plain_rounds().map(|it| match it {
                _ if it % 600 == 0 => format!(" for {}", words::count(it / 600, "hour")),
                _ if it % 10 == 0 => format!(" for {}", words::count(it / 10, "minute")),
                _ => format!(" for {}", words::count(it, "round")),
            }));
            text + until.map_or("", |it| match it {
                TurnEdge::Start => " until the start of its next turn",
                TurnEdge::End => " until the end of its next turn",
                TurnEdge::UserStart => " until the start of the attacker's next turn",
                TurnEdge::UserEnd => " until the end of the attacker's next turn",
            })
        }
        _ => String::new(),
    }
}

fn size_limit(action: &Action) -> Option<crate::game::Size> {
    let below: usize = action.only_if.text().strip_prefix("{target.size} < ")?.parse().ok()?;
    crate::game::Size::ALL.get(below.checked_sub(1)?).copied()
}

/// Whatever has a proviso that these words cannot put is left to the note and the rule.
fn step(it: &Trigger, targets: &str) -> String {
    let sentence = |action: &Action| match (outcome(action), size_limit(action)) {
        (outcome, _) if outcome.is_empty() => outcome,
        (outcome, Some(size)) => {
            format!("If the target is {} or smaller, it {outcome}.", size.label())
        }
        (outcome, None) => format!("The target {outcome}."),
    };
    let outcomes = joined(&it.actions, " ", sentence);
    let Some((save, dc)) = it.save.as_ref().and_then(|it| Some((it, it.dc.plain()?))) else {
        return if it.asks.is_empty() && it.only_if.is_empty() { outcomes } else { String::new() };
    };
    let repeats = it.actions.iter().any(|it| matches!(it.does, Does::Impose { repeats: true, .. }));
    let parts = [
        &*format!("{} Saving Throw: DC {dc}{targets}.", save.ability.label()),
        &format!("Failure: {}", if outcomes.is_empty() { "See the note." } else { &outcomes }),
        if repeats { "It repeats the save at the end of each of its turns." } else { "" },
        match it.immunity {
            Some(Outcome::Success) => "If it passes, it is immune to this for 24 hours.",
            Some(Outcome::Always) => {
                "Once it passes or the effect ends, it is immune to this for 24 hours."
            }
            _ => "",
        },
        if save.halves { "Success: Half damage." } else { "" },
    ];
    joined(parts, " ", String::from)
}

fn opening(kind: AttackKind, to_hit: i32, reach: &str) -> String {
    let kind = joined(kind.label().split(' '), " ", words::capitalized);
    format!(
        "{kind} Attack: {}. Hit:",
        joined([&format!("{to_hit:+} to hit"), reach], ", ", String::from)
    )
}

fn attack(it: &Attack) -> String {
    let blow = joined(read_damage(&it.damage).unwrap_or_default(), " plus ", |(dice, kind)| {
        format!("{dice} {} damage", kind.key()).replace('−', "-")
    });
    let parts = [opening(it.kind, it.to_hit, &it.reach), words::sentence(&blow)]
        .into_iter()
        .filter(|it| it != ".");
    joined(parts.chain(it.riders.iter().map(|it| step(it, ""))), " ", |it| it)
}

fn multiattack(makes: &[Swings]) -> String {
    let part = |it: &Swings| {
        // "Scimitar (thunder)" is a way to make the attack before it.
        let mut names = it.of.clone();
        names.dedup_by(|next, last| before(next, " (") == before(last, " ("));
        let names = joined(names, " or ", |it| it.replace('/', " to cast "));
        if it.optional {
            format!("can use {names}")
        } else {
            format!("makes {} with {names}", words::count(it.count, "attack"))
        }
    };
    format!("It {}.", joined(makes, " and ", part))
}

fn spells(it: &Activity, block: &StatBlock) -> String {
    let name = |it: &Grant| {
        let level =
            if it.level > 0 { format!(" (level {} version)", it.level) } else { String::new() };
        joined(it.spell.split('-'), " ", words::capitalized) + &level
    };
    let list = |alike: &[Grant]| {
        let heading = match alike[0].uses {
            _ if alike[0].slots => "With its slots".into(),
            0 => "At will".to_string(),
            uses => format!("{uses}/day each"),
        };
        format!("{heading}: {}.", joined(alike, ", ", name))
    };
    let numbers = [
        it.caster_level.map(|level| format!("It is a {level}-level spellcaster.")),
        it.dc.map(|dc| format!("Spell save DC {dc}.")),
        it.to_hit.map(|bonus| format!("{bonus:+} to hit with spell attacks.")),
    ];
    let slots = (1..)
        .zip(&block.slots)
        .filter(|(_, count)| **count > 0 && it.casts.iter().any(|it| it.slots));
    let slots =
        slots.map(|(level, count)| format!("{level}-level ({}):", words::count(*count, "slot")));
    let lists =
        it.casts.chunk_by(|one, next| (one.uses, one.slots) == (next.uses, next.slots)).map(list);
    joined(numbers.into_iter().flatten().chain(slots).chain(lists), " ", |it| it)
}

fn activity(it: &Activity, block: &StatBlock) -> String {
    let targets = match (&*it.area, it.targets.most().and_then(|it| it.plain())) {
        ("", Some(1)) => ", one creature".into(),
        ("", _) => ", each creature".into(),
        (area, _) => format!(", each creature in a {area}"),
    };
    let targets = if it.range.starts_with(char::is_numeric) {
        format!("{targets} within {}", it.range)
    } else {
        targets
    };
    match it.options.first() {
        _ if !it.makes.is_empty() => multiattack(&it.makes),
        _ if !it.casts.is_empty() => spells(it, block),
        Some(first @ Trigger { attack: Some(roll), .. }) => {
            let steps = joined([first].into_iter().chain(&first.then), " ", |it| step(it, ""));
            format!("{} {steps}", opening(roll.kind, roll.bonus.plain().unwrap_or(0), &it.range))
        }
        Some(first) if first.save.is_some() => step(first, &targets),
        _ => String::new(),
    }
}

fn title(it: &Activity) -> String {
    let limits = [
        match it.recharge {
            0 | 1 => String::new(),
            6 => "Recharge 6".into(),
            least => format!("Recharge {least}-6"),
        },
        match it.uses {
            0 => String::new(),
            uses => format!("{uses}/{}", if it.short_rest { "Short Rest" } else { "Day" }),
        },
        it.cost
            .plain()
            .filter(|_| it.takes == Takes::Legendary)
            .map(|it| format!("Costs {it} Actions"))
            .unwrap_or_default(),
    ];
    let limits = joined(limits, ", ", |it| it);
    if limits.is_empty() { it.name.clone() } else { format!("{} ({limits})", it.name) }
}

fn entry(takes: Takes, title: &str, words: String, note: &str) -> Entry {
    let note =
        if note.is_empty() { String::new() } else { format!("{NOTE}{}", note.replace('\n', " ")) };
    Entry::new(takes, title, &format!("{words} {note}"))
}

fn section(takes: Takes) -> Takes {
    match takes {
        _ if takes.is_reaction() => Takes::Reaction,
        _ if SECTIONS.iter().any(|it| it.1 == takes) => takes,
        _ => Takes::Trait,
    }
}

fn written(parts: &Parts, legendary_uses: i32) -> String {
    let labeled = |&field: &Field| match field {
        Field::Name | Field::Kind | Field::Scores => parts[field].clone(),
        _ if parts[field].is_empty() => String::new(),
        _ => format!("{} {}", field.label(), parts[field]),
    };
    let mut lines = Vec::from_iter(Field::ALL.iter().map(labeled).filter(|it| !it.is_empty()));
    for (heading, takes) in SECTIONS {
        for (index, it) in parts.entries.iter().filter(|it| it.takes == takes).enumerate() {
            lines.extend((index == 0).then(|| format!("\n### {heading}")));
            lines.extend(
                (index == 0 && takes == Takes::Legendary)
                    .then(|| format!("It has {legendary_uses} of these a round.")),
            );
            lines.push(format!("***{}.*** {}", it.title, it.text).trim().into());
            lines.extend((!it.rule.is_empty()).then(|| format!("{RULE}{}", it.rule)));
        }
    }
    lines.join("\n") + "\n"
}

pub fn text(block: &StatBlock) -> String {
    let mut parts = top(block);
    parts.entries.extend(
        block.attacks.iter().map(|it| entry(Takes::Action, &it.name, attack(it), &it.text)),
    );
    parts.entries.extend(
        block
            .activities
            .iter()
            .map(|it| entry(section(it.takes), &title(it), activity(it, block), &it.text)),
    );
    // An entry may read differently once another has its rule, so this goes on until none does.
    loop {
        let text = written(&parts, block.legendary_uses);
        let read =
            layout::cut(&text).first().and_then(|it| it.read().ok()).unwrap_or_default().block;
        let attacks = block.attacks.iter().map(|it| {
            (!read.attacks.contains(it))
                .then(|| Rule::Attack(Attack { text: String::new(), ..it.clone() }))
        });
        let activities = block.activities.iter().map(|it| {
            (!read.activities.contains(it))
                .then(|| Rule::Activity(Activity { text: String::new(), ..it.clone() }.into()))
        });
        let mut has_changed = false;
        for (entry, rule) in parts
            .entries
            .iter_mut()
            .zip(attacks.chain(activities))
            .filter(|it| it.0.rule.is_empty())
        {
            has_changed |= rule.is_some();
            entry.rule = rule.map(|it| tree::write(&it)).unwrap_or_default();
        }
        if !has_changed {
            return text;
        }
    }
}
