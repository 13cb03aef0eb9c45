//! The fields for a formula, for something counted, and for an "only if".

use crate::app::kit::fields::MISTAKE;
use crate::app::kit::{Choice, Page};
use crate::app::widgets::{Keyboard, block, disclosure, quiet};
use houserules::engine::World;
use houserules::game::language::{
    Clause, Counted, Formula, Name, Number, OnlyIf, Piece, Sign, Stat, Term,
};
use houserules::rules::language::checking::{self, Context};
use houserules::rules::language::vocabulary::{self, Fact};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

const MOST_CLAUSES: usize = 6;

/// Typed with names in words, and returned with their keys. `check` gives any further problem.
pub fn checked_formula(
    page: &mut Page,
    (key, label): (&str, &str),
    old: &Formula,
    context: Context,
    check: &dyn Fn(&Formula) -> Option<String>,
) -> Formula {
    let world = page.world.clone();
    let problem = |typed: &str| {
        let formula = vocabulary::read(&world, typed);
        let flaw = checking::typing_flaw(&world, Piece::Formula(&formula), context);
        flaw.map(|it| format!("{MISTAKE}: {}", it.trim_end_matches('.')))
            .or_else(|| check(&formula))
    };
    let shown = vocabulary::for_typing(&world, old);
    vocabulary::read(&world, &page.checked_text(key, label, &shown, Keyboard::Dice, &problem))
}

pub fn optional_formula(
    page: &mut Page,
    field: (&str, &str),
    old: &Formula,
    context: Context,
) -> Formula {
    checked_formula(page, field, old, context, &|it| {
        it.sample().err().map(|it| format!("fails, as {it}"))
    })
}

pub fn formula(page: &mut Page, field: (&str, &str), old: &Formula, context: Context) -> Formula {
    checked_formula(page, field, old, context, &|it| match it.sample() {
        _ if it.is_empty() => Some("needs dice or a number".into()),
        dice => dice.err().map(|it| format!("fails, as {it}")),
    })
}

/// Too many to list.
fn family_of(what: &Counted) -> Option<&'static str> {
    match what {
        Counted::Slots(_) => Some("Slots of one level"),
        Counted::Uses(_) => Some("Uses of a feature"),
        Counted::Gear(_) => Some("An item carried"),
        Counted::Plain(_) | Counted::Tracker(_) => None,
    }
}

pub fn help(world: &World, context: Context) -> AnyView {
    let is_listed = |name: &Name| match name.stat() {
        _ if matches!(name, Name::Other(_)) || !context.knows(name) => false,
        Some(Stat::Counted(what)) => family_of(what).is_none(),
        _ => true,
    };
    let names = vocabulary::names(world).into_iter().filter(is_listed);
    let names = Vec::from_iter(names.filter_map(|it| vocabulary::typed(world, &it))).join(", ");
    let words = format!(
        "Numbers and dice, as in 1d6 + level/2 or max(10, damage/2), with any of: {names}. So too \
         level 2 slots, uses of Rage and Torch carried, and the other's HP where there is another."
    );
    disclosure("What an amount can be", vec![quiet(&words)])
}

/// One thing to pick from a list. Those of a family share a row, and a second list tells them apart.
struct Entry {
    key: String,
    label: String,
    family: Option<String>,
}

fn pick_entry(page: &mut Page, (key, label): (&str, &str), all: &[Entry], usual: usize) -> usize {
    let row_of = |it: &Entry| match &it.family {
        Some(family) => (words::slug(family), format!("{family}…")),
        None => (it.key.clone(), it.label.clone()),
    };
    let mut rows: Vec<Choice> = Vec::new();
    all.iter().for_each(|it| _ = houserules::game::include(&mut rows, row_of(it), true));
    let old = rows.iter().position(|it| *it == row_of(&all[usual])).unwrap_or(0);
    let row = &rows[page.pick(key, label, &rows, old)];
    page.widen();
    let members = Vec::from_iter((0..all.len()).filter(|&at| row_of(&all[at]) == *row));
    if all[members[0]].family.is_none() {
        return members[0];
    }
    let options =
        Vec::from_iter(members.iter().map(|&at| (all[at].key.clone(), all[at].label.clone())));
    let old = members.iter().position(|&at| at == usual).unwrap_or(0);
    let chosen = page.pick(&format!("{key}-{}", row.0), "Which", &options, old);
    page.widen();
    members[chosen]
}

/// Anything that is counted, or with `none` as the first row perhaps nothing.
pub fn counted(
    page: &mut Page,
    field: (&str, &str),
    none: Option<&str>,
    old: Option<&Counted>,
) -> Option<Counted> {
    let mut all = Vec::from_iter(none.map(|_| None));
    all.extend(vocabulary::counted(&page.world).into_iter().map(Some));
    houserules::game::include(&mut all, old.cloned(), old.is_some() || none.is_some());
    let entry = |it: &Option<Counted>| Entry {
        key: it.as_ref().map(Counted::written).unwrap_or_default(),
        label: it.as_ref().map_or(none.unwrap_or_default().into(), |it| {
            words::capitalized(&vocabulary::counted_name(&page.world, it))
        }),
        family: it.as_ref().and_then(family_of).map(Into::into),
    };
    let entries = Vec::from_iter(all.iter().map(entry));
    let usual = all.iter().position(|it| it.as_ref() == old).unwrap_or(0);
    all.swap_remove(pick_entry(page, field, &entries, usual))
}

fn entry_for(world: &World, name: &Name) -> Entry {
    let (label, family) = match (vocabulary::typed(world, name), Fact::of(world, name)) {
        (None, Some(fact)) if fact.family.is_empty() => (fact.in_words(true), None),
        (None, Some(fact)) => {
            (fact.state, Some(format!("{} {}", fact.subject, fact.family).trim().into()))
        }
        (typed, _) => {
            let family = match name.stat() {
                _ if matches!(name, Name::Other(_)) => Some("A number of the other's"),
                Some(Stat::Counted(what)) => family_of(what),
                Some(Stat::Modifier(_) | Stat::Score(_)) => Some("An ability"),
                _ => None,
            };
            let typed = typed.unwrap_or_else(|| name.key());
            (if family.is_some() { typed } else { typed + "…" }, family.map(String::from))
        }
    };
    let family = family.as_deref().map(words::capitalized);
    Entry { key: name.written(), label: words::capitalized(&label), family }
}

/// `None` once the DM has chosen to remove it, or while it has a mistake.
fn clause(
    page: &mut Page,
    (key, label): (&str, &str),
    old: &Clause,
    context: Context,
) -> Option<Clause> {
    let world = page.world.clone();
    let was = if let Term::Name(name) = &old.left { Some(name) } else { None };
    let mut names = vocabulary::names(&world);
    names.retain(|it| context.knows(it));
    was.into_iter().for_each(|it| _ = houserules::game::include(&mut names, it.clone(), true));
    let plain =
        |key: &str, label: &str| Entry { key: key.into(), label: label.into(), family: None };
    let mut entries = vec![plain("", "Nothing: remove this"), plain("formula", "A formula…")];
    entries.extend(names.iter().map(|it| entry_for(&world, it)));
    let usual = names.iter().position(|it| Some(it) == was).map_or(1, |at| at + 2);
    let name = match pick_entry(page, (key, label), &entries, usual) {
        0 => return None,
        chosen => chosen.checked_sub(2).map(|at| names.swap_remove(at)),
    };
    let is_a_fact = |it: &Name| Fact::of(&world, it).is_some();
    let is_compared = name.as_ref() == was && old.comparison.is_some();
    if let Some(name) = name.clone().filter(|it| is_a_fact(it) && !is_compared) {
        let answers = ["True", "False"];
        let answer =
            page.among(&format!("{key}-not"), "That has to be", &answers, old.is_denied.into());
        return Some(Clause { is_denied: answer == 1, left: Term::Name(name), comparison: None });
    }
    let number = |page: &mut Page, side: &str, label: &str, old: &Term| {
        let (key, old) = (format!("{key}-{side}"), Formula::read(&old.write(&Name::written)));
        let check = |it: &Formula| match it.tree() {
            Some(term) => term.has_dice().then(|| "cannot have dice: use Bare dice below".into()),
            None => Some("needs a number".into()),
        };
        checked_formula(page, (&key, label), &old, context, &check).tree().cloned()
    };
    let left = name.map(Term::Name).or_else(|| number(page, "left", "The formula", &old.left));
    let (sign, right) = old.comparison.clone().unwrap_or((Sign::Over, Term::Number(0)));
    let signs =
        Vec::from_iter(Sign::ALL.iter().map(|it| (it.index().to_string(), it.label().into())));
    let sign = Sign::ALL[page.pick(&format!("{key}-sign"), "Comparison", &signs, sign.index())];
    let right = number(page, "right", "Compared with", &right);
    page.halve();
    let is_denied = old.is_denied && left.as_ref() == Some(&old.left);
    Some(Clause { is_denied, left: left?, comparison: Some((sign, right?)) })
}

/// For one that the lists cannot show: it has a mistake, or both "and" and "or".
fn as_text(page: &mut Page, key: &str, old: &OnlyIf, context: Context) -> OnlyIf {
    let world = page.world.clone();
    let problem = |typed: &str| {
        let flaw = checking::typing_flaw(&world, Piece::OnlyIf(&typed.into()), context)?;
        Some(format!("{MISTAKE}: {}", flaw.trim_end_matches('.')))
    };
    let typed =
        page.checked_text(&format!("{key}-text"), "Only if", old.text(), Keyboard::Dice, &problem);
    page.widen();
    typed.trim().into()
}

/// `add` is the label of the button that adds a clause.
pub fn fields(page: &mut Page, key: &str, add: &str, old: &OnlyIf, context: Context) -> OnlyIf {
    let lists = old.tree().cloned().unwrap_or_default();
    let was_any = lists.len() > 1;
    if old.mistake().is_some() || (was_any && lists.iter().any(|it| it.len() > 1)) {
        return as_text(page, key, old, context);
    }
    let (olds, mut clauses) = (lists.concat(), Vec::new());
    let new = Clause {
        is_denied: false,
        left: Term::Name(Name::Own(Stat::Number(Number::Level))),
        comparison: Some((Sign::AtLeast, Term::Number(1))),
    };
    let (count, add) = page.rows(key, add, olds.len(), MOST_CLAUSES);
    for index in 0..count {
        let label =
            if index == 0 { "Only if".into() } else { format!("And only if ({})", index + 1) };
        let field = (&*format!("{key}-{index}"), &*label);
        clauses.extend(clause(page, field, olds.get(index).unwrap_or(&new), context));
    }
    let ways = ["All of these", "Any of them"];
    let is_any = clauses.len() > 1
        && page.among(&format!("{key}-any"), "It takes", &ways, was_any.into()) == 1;
    page.place(block("wide", vec![add]));
    match is_any {
        _ if clauses == olds && is_any == was_any => old.clone(),
        true => OnlyIf::any_of(&Vec::from_iter(clauses.into_iter().map(|it| vec![it]))),
        false => OnlyIf::any_of(&[clauses]),
    }
}
