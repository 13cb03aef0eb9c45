//! The fields for a formula, and for an "only if".

use crate::app::kit::{Choice, Page};
use crate::app::widgets::{Keyboard, block, disclosure, quiet};
use houserules::game::language::{When, formula};
use houserules::rulebook::Rulebook;
use houserules::rules::language::vocabulary::{self, SIGNS};
use houserules::text::words;
use leptos::prelude::AnyView;

const MOST_CLAUSES: usize = 6;

/// Typed with figures by their names, and returned with their keys. `check` gives any problem.
pub fn checked_formula(
    page: &mut Page,
    key: &str,
    label: &str,
    old: &str,
    check: &dyn Fn(&str) -> Option<String>,
) -> String {
    let book = page.world.rulebook.clone();
    let problem = |typed: &str| check(&vocabulary::keyed(&book, typed));
    vocabulary::keyed(
        &book,
        &page.checked_text(
            key,
            label,
            &vocabulary::for_typing(&book, old),
            Keyboard::Dice,
            &problem,
        ),
    )
}

pub fn formula(page: &mut Page, key: &str, label: &str, old: &str, is_needed: bool) -> String {
    checked_formula(page, key, label, old, &|text| {
        formula::sample(text).err().filter(|_| is_needed || !text.trim().is_empty())
    })
}

pub fn help(book: &Rulebook) -> AnyView {
    let names: Vec<String> = vocabulary::figures(book).into_iter().map(|(_, name)| name).collect();
    let words = format!(
        "Numbers and dice, as in 1d6 + level/2 or max(10, damage/2), with any of: level, prof, str to cha, {}.",
        names.join(", ")
    );
    disclosure("What an amount can be", vec![quiet(&words)])
}

/// Whether a figure or a fact is known at this cue, or without one to a standing effect.
fn is_known(key: &str, cue: Option<When>) -> bool {
    use When::*;
    let is_among = |cues: &[When]| cue.is_some_and(|cue| cues.contains(&cue));
    let is_an_attack = cue.is_none() || is_among(&[Hits, Misses, Fells, IsHit, IsAttacked]);
    let is_damage = is_among(&[BeforeDamage, Hurt, Critical, Drops]);
    match key.split('.').next().unwrap_or(key) {
        "target" => {
            is_an_attack || is_among(&[OtherTurnStarts, OtherTurnEnds, AllyFalls, LeaderFalls])
        }
        "melee" | "ranged" | "weapon" => is_an_attack,
        "critical" => is_an_attack || is_damage,
        "dealt" => is_damage || is_among(&[Hits, Fells, IsHit]),
        "damage" => is_damage,
        "roll" => is_among(&[WouldFail]) || (is_damage && key == "roll.attack"),
        "item" => is_among(&[UsesItem]),
        "fumble" => is_among(&[Misses]),
        "spell-level" => is_among(&[Casts]),
        "feet" => is_among(&[Lands]),
        _ => true,
    }
}

/// `None` once the DM has chosen to remove it.
fn clause(page: &mut Page, key: &str, label: &str, old: &str, cue: Option<When>) -> Option<String> {
    let book = &page.world.rulebook;
    let mut figures = vocabulary::figures(book);
    figures.retain(|(key, _)| is_known(key, cue) || old.contains(key));
    let mut options: Vec<Choice> =
        vec![("".into(), "Nothing: remove this".into()), ("level".into(), "Level…".into())];
    options.extend(
        figures
            .iter()
            .map(|(key, name)| (format!("{{{key}}}"), format!("{}…", words::capitalized(name)))),
    );
    options.push(("formula".into(), "A formula…".into()));
    let first_fact = options.len();
    let facts = vocabulary::facts(book)
        .into_iter()
        .filter(|(key, _)| is_known(key, cue) || old.contains(key));
    options
        .extend(facts.map(|(key, [is_so, _])| (format!("{{{key}}}"), words::capitalized(&is_so))));

    let bare = old.trim_start_matches("not ");
    let (left, sign, right) = formula::sides(old).unwrap_or((
        bare,
        if old.is_empty() { ">=" } else { ">" },
        if old.is_empty() { "1" } else { "0" },
    ));
    let usual = if old.is_empty() {
        1
    } else {
        options.iter().position(|(key, _)| key == left).unwrap_or(first_fact - 1)
    };
    let chosen = page.pick(key, label, &options, usual);
    page.widen();
    if chosen == 0 {
        return None;
    } else if chosen >= first_fact {
        let is_denied = page.among(
            &format!("{key}-not"),
            "That has to be",
            &["True", "False"],
            usize::from(bare != old),
        ) == 1;
        return Some(format!("{}{}", if is_denied { "not " } else { "" }, options[chosen].0));
    }
    let left = if chosen == first_fact - 1 {
        formula(page, &format!("{key}-left"), "The formula", left, true)
    } else {
        options[chosen].0.clone()
    };
    let signs =
        SIGNS.iter().enumerate().map(|(index, (_, words))| (index.to_string(), words.to_string()));
    let sign = page.pick(
        &format!("{key}-sign"),
        "Comparison",
        &Vec::from_iter(signs),
        SIGNS.iter().position(|it| it.0 == sign).unwrap_or(0),
    );
    let right = formula(page, &format!("{key}-right"), "Compared with", right, true);
    page.halve();
    Some(format!("{left} {} {right}", SIGNS[sign].0))
}

/// `add` is the label of the button that adds a clause.
pub fn fields(page: &mut Page, key: &str, add: &str, old: &str, cue: Option<When>) -> String {
    let was_any = old.contains(" or ");
    let olds: Vec<&str> = old.split_terminator(if was_any { " or " } else { " and " }).collect();
    let (count, add) = page.rows(key, add, olds.len(), MOST_CLAUSES);
    let mut clauses = Vec::new();
    for index in 0..count {
        let label =
            if index == 0 { "Only if".into() } else { format!("And only if ({})", index + 1) };
        clauses.extend(clause(
            page,
            &format!("{key}-{index}"),
            &label,
            olds.get(index).unwrap_or(&""),
            cue,
        ));
    }
    let is_any = clauses.len() > 1
        && page.among(
            &format!("{key}-any"),
            "It takes",
            &["All of these", "Any of them"],
            was_any.into(),
        ) == 1;
    page.place(block("wide", vec![add]));
    clauses.join(if is_any { " or " } else { " and " })
}
