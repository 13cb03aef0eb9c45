//! Cuts text in the 2014 or the 2024 layout into its parts.

use super::printing::RULE;
use super::scan::{before, has_any, named, number, words};
use super::splitting::is_in_capitals;
use super::tidy::{self, Line};
use super::{Entry, Field, Parts};
use crate::game::CreatureType;
use crate::game::Size;
use crate::game::language::Takes;
use crate::text::keyed::{Keyed, same_word};

const LABELS: [(Field, &[&str]); 15] = [
    (Field::Armor, &["armor class", "armour class", "ac"]),
    (Field::Initiative, &["initiative"]),
    (Field::Hp, &["hit points", "hp"]),
    (Field::Speed, &["speed"]),
    (Field::Saves, &["saving throws", "saves"]),
    (Field::Skills, &["skills"]),
    (Field::Vulnerable, &["damage vulnerabilities", "damage vulnerability", "vulnerabilities"]),
    (Field::Resists, &["damage resistances", "damage resistance", "resistances"]),
    (Field::Immune, &["damage immunities", "damage immunity", "immunities"]),
    (Field::ConditionImmune, &["condition immunities", "condition immunity"]),
    (Field::Gear, &["gear"]),
    (Field::Senses, &["senses"]),
    (Field::Languages, &["languages"]),
    (Field::Proficiency, &["proficiency bonus"]),
    (Field::Challenge, &["challenge rating", "challenge", "cr"]),
];

/// Those without a way to be taken head what is no part of a turn.
const HEADINGS: [(&str, Option<Takes>); 9] = [
    ("Traits", Some(Takes::Trait)),
    ("Actions", Some(Takes::Action)),
    ("Bonus actions", Some(Takes::BonusAction)),
    ("Reactions", Some(Takes::Reaction)),
    ("Legendary actions", Some(Takes::Legendary)),
    ("Mythic actions", Some(Takes::Legendary)),
    ("Lair actions", Some(Takes::Lair)),
    ("Regional effects", None),
    (END, None),
];

fn labelled(line: &str) -> Option<(Field, &str)> {
    let rest = |label: &&str| {
        let (head, rest) = line.split_at_checked(label.len())?;
        let fits = head.eq_ignore_ascii_case(label) && !rest.starts_with(char::is_alphabetic);
        fits.then(|| rest.trim_start_matches([':', '.', ' ']))
    };
    LABELS.iter().find_map(|(field, labels)| Some((*field, labels.iter().find_map(rest)?)))
}

/// Ends a stat block.
pub const END: &str = "Description";

pub fn heading(line: &str) -> Option<(&'static str, Option<Takes>)> {
    // A full stop makes it the last word of a wrapped sentence.
    HEADINGS.into_iter().find(|it| same_word(it.0, line) && !line.ends_with('.'))
}

fn is_kind(line: &str) -> bool {
    words(line).next().and_then(Size::read).is_some()
        && (line.contains(',') || !named::<CreatureType>(line).is_empty())
}

/// These may be in bold within an entry.
const SUBHEADS: [&str; 10] = [
    "hit", "miss", "failure", "success", "trigger", "response", "will", "cantrips", "level", "each",
];

/// A title that is told by its type alone, since it ends in a colon or in nothing.
fn in_bold(line: &Line) -> Option<(&str, &str)> {
    let bold = line.bold.as_deref()?;
    let (title, rest) = (bold.trim_end_matches(':'), line.text.strip_prefix(bold)?);
    let rest = rest.trim_start_matches([':', ' ']);
    let name = before(title, "(").to_ascii_lowercase();
    let is_a_title = title.starts_with(char::is_uppercase)
        && !title.contains(['.', '!'])
        && words(&name).count() <= 7
        && words(&name).last().is_some_and(|it| !SUBHEADS.contains(&it))
        && labelled(title).is_none_or(|it| !it.1.is_empty())
        && rest.starts_with(|it: char| it.is_uppercase() || it == '+')
        && words(rest).count() > 3;
    is_a_title.then_some((title, rest))
}

/// The title and the rest, if the line opens an entry. A wrapped line may look much like one.
fn titled(line: &Line, may_start: bool) -> Option<(&str, &str)> {
    if let Some(found) = in_bold(line) {
        return Some(found);
    }
    let (text, mut depth) = (line.text.as_str(), 0);
    let end = text.find(|it: char| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0 && matches!(it, '.' | '!' | ':')
    })?;
    let (title, rest) = (&text[..end], text[end + 1..].trim());
    let (name, opening) = (before(title, "("), before(rest, ":").to_ascii_lowercase());
    let is_attack =
        matches!(words(&opening).next(), Some("melee" | "ranged")) && opening.contains("attack");
    let is_sure = line.bold.is_some() && !before(name, ":").ends_with("ailure")
        || is_attack && (may_start || is_in_capitals(name))
        || has_any(&title.to_ascii_lowercase(), &["(recharge", "/day", "(costs"]);

    let fits = name.starts_with(char::is_uppercase)
        && words(name).count() <= 7
        && (is_attack || !text[end..].starts_with(':'));
    (fits && (is_sure || may_start && is_in_capitals(name))).then_some((title, rest))
}

/// Returns how many lines the top takes.
fn cut_top(lines: &[Line], parts: &mut Parts) -> usize {
    let (mut open, mut seen) = (Field::Kind, Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.as_str();
        let first = words(text).next().unwrap_or_default().to_ascii_lowercase();
        let scores = matches!(&*first, "str" | "strength" | "mod").then_some((Field::Scores, text));
        let is_rated = matches!(open, Field::Challenge | Field::Proficiency);
        let rest = match labelled(text).or(scores).filter(|it| !seen.contains(&it.0)) {
            Some((field, rest)) if !is_rated || titled(line, true).is_none() => {
                seen.push(field);
                open = field;
                rest
            }
            _ if heading(text).is_some() => return index,
            _ if open != Field::Kind && titled(line, true).is_some() => return index,
            _ if is_rated && text.starts_with(char::is_alphabetic) => return index,
            _ => text,
        };
        parts[open] = format!("{} {rest}", parts[open]).trim().into();
    }
    lines.len()
}

fn cut_entries(lines: &[Line], parts: &mut Parts) {
    let (mut section, mut may_start, mut in_list) = (Some(Takes::Trait), true, false);
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.as_str();
        if let Some((_, takes)) = heading(text) {
            (section, may_start, in_list) = (takes, true, false);
            parts.entries.extend(takes.map(|it| Entry::new(it, "", "")));
            continue;
        }
        let Some(takes) = section else { continue };
        let is_between_entries =
            || may_start || lines.get(index + 1).is_none_or(|it| titled(it, false).is_some());
        // A page number.
        if text.chars().all(|it| it.is_ascii_digit()) && is_between_entries() {
            continue;
        }
        match (titled(line, may_start), parts.entries.last_mut()) {
            (_, Some(last)) if text.starts_with(RULE) => {
                last.rule = text[RULE.len()..].into();
                may_start = true;
                continue;
            }
            (None, Some(last)) if takes != Takes::Lair || !line.is_listed => {
                last.text = format!("{} {text}", last.text).trim_start().into()
            }
            (found, _) => {
                let (title, text) = found.unwrap_or(("", text));
                parts.entries.push(Entry::new(takes, title, text));
                in_list = false;
            }
        }
        // A list of spells ends without a full stop.
        in_list |= has_any(&text.to_ascii_lowercase(), &["at will", "slot", "/day:", "each:"]);
        may_start = text.ends_with(['.', '!', '"', '”', ')']) || in_list && !text.ends_with(',');
    }
}

fn cut_one(lines: &[Line]) -> Parts {
    let mut parts = Parts::default();
    let name = lines.first().filter(|it| {
        let is_armor = matches!(labelled(&it.text), Some((Field::Armor, _)));
        let has_kind_below = lines.get(1).is_some_and(|it| is_kind(&it.text));
        it.text != END && (has_kind_below || !(is_armor || is_kind(&it.text)))
    });
    parts[Field::Name] = name.map(|it| it.text.clone()).unwrap_or_default();
    let lines = &lines[usize::from(name.is_some())..];
    let top = cut_top(lines, &mut parts);
    cut_entries(&lines[top..], &mut parts);
    parts
}

/// A stat block starts with the line above a size and type that an Armor Class follows.
pub fn cut(text: &str) -> Vec<Parts> {
    let mut lines = tidy::lines(text);
    // A heading that begins a section of the stat block does not end it.
    lines.dedup_by(|next, last| {
        let goes_on = last.text == END && heading(&next.text).is_some();
        if goes_on {
            std::mem::swap(next, last);
        }
        goes_on
    });
    let is_armor = |line: &Line| {
        labelled(&line.text)
            .is_some_and(|it| it.0 == Field::Armor && (it.1.is_empty() || number(it.1).is_some()))
    };
    let start = |armor: usize| {
        let kind = (armor.saturating_sub(3)..armor).rfind(|&it| is_kind(&lines[it].text))?;
        Some(kind.saturating_sub(1))
    };
    let mut starts: Vec<usize> =
        (0..lines.len()).filter(|&it| is_armor(&lines[it])).filter_map(start).collect();
    starts.dedup();
    if starts.is_empty() {
        starts.extend(lines.iter().position(is_armor).map(|it| it.saturating_sub(2)));
    }
    starts.push(lines.len());
    starts.windows(2).map(|it| cut_one(&lines[it[0]..it[1]])).collect()
}
