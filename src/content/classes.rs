//! What follows from a character's classes and levels: saves, spell slots and counters.

use super::slots::{self, Caster};
use crate::campaign::character::Class;
use crate::campaign::health::{Counter, Role};
use crate::campaign::{Character, Profile};
use crate::game::Ability;
use crate::game::ClassKind;
use crate::game::language::{Formula, Name, Stat};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::{rows, words};
use std::sync::LazyLock;

fn row(kind: Option<ClassKind>) -> [&'static str; 6] {
    static ROWS: LazyLock<Vec<[&str; 6]>> =
        LazyLock::new(|| rows(include_str!("../../data/classes.tsv")).collect());
    let key = kind.map_or("", Keyed::key);
    ROWS.iter().copied().find(|row| row[0] == key).unwrap_or_default()
}

pub fn casts_with(kind: Option<ClassKind>) -> Option<Ability> {
    Ability::read(row(kind)[2])
}

pub fn subclass_level(kind: ClassKind, edition: Edition) -> i32 {
    row(Some(kind))[4].parse().ok().filter(|_| edition == Edition::Of2014).unwrap_or(3)
}

/// How many feats or improvements of scores its levels have brought.
pub fn improvements(class: &Class) -> i32 {
    let levels = "4 8 12 16 19".split(' ').chain(row(class.kind)[5].split(' '));
    levels.filter(|it| it.parse().is_ok_and(|it: i32| it <= class.level)).count() as i32
}

/// The standard class that a name seems to be a misspelling or a shortening of.
pub fn meant_by(name: &str) -> Option<ClassKind> {
    if Class::new(name, 1).kind.is_some() {
        return None;
    }
    let (typed, all) = (name.trim().to_ascii_lowercase(), ClassKind::ALL.iter().copied());
    let begun = all.clone().find(|it| typed.len() >= 3 && it.key().starts_with(&typed));
    let typos = |it: &ClassKind| words::typos(it.key(), &typed);
    let allowed = if typed.len() >= 7 { 2 } else { usize::from(typed.len() >= 4) };
    begun.or_else(|| all.min_by_key(typos).filter(|it| typos(it) <= allowed))
}

/// The highest level of spell that one class lets them cast, whatever their others add.
pub fn highest_spell(class: &Class, edition: Edition) -> i32 {
    let alone = Profile { classes: vec![class.clone()], ..Profile::named("") };
    spell_slots(&alone, edition).iter().filter_map(Counter::slot_level).max().unwrap_or(0)
}

/// Only the first class gives them.
fn saves(profile: &Profile) -> Vec<Ability> {
    row(profile.classes.first().and_then(|it| it.kind))[1]
        .split(", ")
        .filter_map(Ability::read)
        .collect()
}

fn spell_slots(profile: &Profile, edition: Edition) -> Vec<Counter> {
    let (mut casters, mut all) = (Vec::new(), Vec::new());
    for class in &profile.classes {
        let (divisor, rounds_up) = match row(class.kind)[3] {
            "full" => (1, false),
            "half" => (2, edition == Edition::Of2024),
            "half, rounded up" => (2, true),
            _ => continue,
        };
        casters.push(Caster { level: class.level, divisor, rounds_up });
    }
    all.extend((1..).zip(slots::leveled(&casters)).map(|(level, most)| (Role::Slots(level), most)));
    let (level, most) = slots::pact(profile.level_in(ClassKind::Warlock));
    all.push((Role::PactSlots(level), most));
    all.into_iter()
        .filter(|(_, most)| *most > 0)
        .map(|(role, most)| slots::counter(role, most))
        .collect()
}

pub fn counters(profile: &Profile, edition: Edition) -> Vec<Counter> {
    // A shape or an item changes no count of uses.
    let profile = &Profile { altered: [0; 6], ..profile.clone() };
    let mut all = spell_slots(profile, edition);
    for [class, only_in, name, uses, rest] in rows(include_str!("../../data/class-counters.tsv")) {
        let level = ClassKind::read(class).map_or(0, |kind| profile.level_in(kind));
        let mut steps = uses.split(' ').filter_map(|step| step.split_once(':'));
        let Some((_, most)) =
            steps.rfind(|(from, _)| from.parse().is_ok_and(|it: i32| it <= level))
        else {
            continue;
        };
        let value = |name: &Name| {
            if let Name::Own(Stat::Modifier(it)) = name { profile.modifier(*it) } else { level }
        };
        let most = Formula::read(most).least(&value).unwrap_or(1).max(1);
        if ["", edition.key()].contains(&only_in) && !all.iter().any(|it| it.name == name) {
            let short_rest = rest.parse().is_ok_and(|from: i32| from <= level);
            all.push(Counter { short_rest, one_a_rest: rest == "one", ..Counter::new(name, most) });
        }
    }
    for (feature, level) in super::features::held(profile, edition) {
        if !feature.uses.is_empty() || !feature.activity.casts.is_empty() {
            for counter in feature.counters(profile, level) {
                let is_new = all.iter().all(|it| it.id != counter.id && it.name != counter.name);
                all.extend(is_new.then_some(counter));
            }
        }
    }
    all
}

/// Brings a character up to their classes. What was changed or removed by hand since they were
/// `before` stays so, and without that only what is missing is added.
pub fn fill_in(character: &mut Character, before: Option<&Profile>, edition: Edition) {
    let Character { profile, counters: own, .. } = character;
    if profile.saves == before.map(saves).unwrap_or_default()
        || (profile.saves.is_empty() && before.is_none())
    {
        profile.saves = saves(profile);
    }
    let (old, new) =
        (before.map(|it| counters(it, edition)).unwrap_or_default(), counters(profile, edition));
    let is_pact = |it: &Counter| matches!(it.role, Some(Role::PactSlots(_)));
    let is_same = |one: &Counter, other: &Counter| {
        one.id == other.id
            || one.name == other.name
            || (one.role.is_some() && one.role == other.role)
            || (is_pact(one) && is_pact(other))
    };
    let was_given = |it: &Counter| old.iter().any(|old| is_same(old, it) && old.most == it.most);
    own.retain(|it| !was_given(it) || new.iter().any(|new| is_same(new, it)));
    for counter in new {
        let mut same = own.iter_mut().find(|it| is_same(it, &counter));
        // Pact slots that rise a level are the same slots, and those that were spent stay so.
        if let Some(slots) = same.as_mut().filter(|it| is_pact(it) && is_pact(&counter))
            && old.iter().any(|old| old.role == slots.role)
        {
            if slots.role.is_some_and(|role| role.name() == slots.name) {
                (slots.id, slots.name) = (counter.id, counter.name.clone());
            }
            slots.role = counter.role;
        }
        match same {
            Some(it) if was_given(it) => {
                (it.most, it.used) = (counter.most, it.used.min(counter.most));
                it.short_rest |= counter.short_rest
                    && !old.iter().any(|old| is_same(old, &counter) && old.short_rest);
            }
            None if !old.iter().any(|old| is_same(old, &counter)) => own.push(counter),
            _ => {}
        }
    }
}

/// Those that any class has. Some come more than once.
pub fn counter_names() -> impl Iterator<Item = &'static str> {
    rows(include_str!("../../data/class-counters.tsv")).map(|[_, _, name, _, _]| name)
}
