//! Dice with figures in them, such as "1d4 + con", "level d6" or "{boons.life}".

use crate::dice::Dice;
use crate::game::{Ability, limits};
use crate::text::keyed::Keyed;
use crate::text::memo::ByText;
use std::fmt::Write;

#[derive(Clone, Copy)]
pub enum Figure<'a> {
    Level,
    Proficiency,
    Modifier(Ability),
    /// One of the `Figures`, or a setting.
    Keyed(&'a str),
}

/// The figure that `text` begins with, and how long its name is.
fn leading(text: &str) -> Option<(Figure<'_>, usize)> {
    if let Some((key, _)) = text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        return Some((Figure::Keyed(key), key.len() + 2));
    }
    // Longer names come before their own beginnings.
    let general = ["proficiency", "prof", "pb"].map(|name| (name, Figure::Proficiency));
    let keyed = ["slot", "dc", "value", "higher", "tier", "casting"]
        .map(|name| (name, Figure::Keyed(name)));
    let scores = Ability::ALL
        .iter()
        .flat_map(|&it| [it.label(), it.key()].map(|name| (name, Figure::Modifier(it))));
    let begins =
        |name: &str| text.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    if !text.as_bytes().get(..2)?.iter().all(u8::is_ascii_alphabetic) {
        return None;
    }
    let mut names =
        [("level", Figure::Level)].into_iter().chain(general).chain(keyed).chain(scores);
    names.find(|(name, _)| begins(name)).map(|(name, figure)| (figure, name.len()))
}

pub fn read(text: &str, value: &dyn Fn(Figure) -> i32) -> Result<Dice, String> {
    if let Ok(number @ -999..=999) = text.parse() {
        return Ok(Dice::flat(number));
    }
    let text = text.to_ascii_lowercase();
    let (mut plain, mut rest) = (String::with_capacity(32), text.as_str());
    while let Some(letter) = rest.chars().next() {
        let filler = ["modifier", "mod", "bonus"].into_iter().find(|it| rest.starts_with(it));
        // The spaces keep "2level" from reading as one number.
        let length = match (filler, leading(rest).map(|(it, length)| (value(it), length))) {
            (Some(filler), _) => filler.len(),
            (_, Some((figure @ 0..=999, length))) if length == text.len() => {
                return Ok(Dice::flat(figure));
            }
            (_, Some((figure, length))) => {
                _ = if figure < 0 {
                    write!(plain, " ({figure}) ")
                } else {
                    write!(plain, " {figure} ")
                };
                length
            }
            _ => {
                plain.push(letter);
                letter.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    thread_local!(static READ: ByText<Result<Dice, String>> = ByText::default());
    READ.with(|read| read.of(&plain, read_plain))
}

fn read_plain(text: &str) -> Result<Dice, String> {
    let dice =
        Dice::read(&with_counts(with_bounds(text.into())?)).map_err(|misread| misread.problem)?;
    let (least, most) = dice.range();
    if most.max(-least) > limits::HIT_POINTS.into() {
        return Err(format!("it can pass {}", crate::text::words::whole(limits::HIT_POINTS)));
    }
    Ok(dice)
}

/// Works out each "max(10, 7)" and "min(6, 9)".
fn with_bounds(mut text: String) -> Result<String, String> {
    while let Some(start) = text.rfind("max(").max(text.rfind("min(")) {
        let mut depth = 0;
        let length = text[start..].find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0 && letter == ')'
        });
        let end = start + length.ok_or("a bracket is not closed")?;
        let number = |part: &str| match Dice::read(part).map(|it| it.range()) {
            Ok((least, most)) if least == most => Ok(least),
            _ => Err("max and min take numbers, with commas between"),
        };
        let numbers =
            text[start + 4..end].split(',').map(number).collect::<Result<Vec<_>, _>>()?.into_iter();
        let bound = if text[start..].starts_with("max") { numbers.max() } else { numbers.min() };
        let written = match bound.unwrap_or(0) {
            bound @ 0.. => format!(" {bound} "),
            bound => format!(" ({bound}) "),
        };
        text.replace_range(start..=end, &written);
    }
    Ok(text)
}

/// Works out each count that is in brackets, so that "(8 + 2)d6" is "10d6".
fn with_counts(mut text: String) -> String {
    while let Some(end) = text.find(")d") {
        let mut depth = 0;
        let start = text[..=end].rfind(|letter| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth == 0
        });
        let count =
            start.and_then(|start| Dice::read(&text[start..=end]).ok()).map(|it| it.range());
        let (Some(start), Some((count, _))) = (start, count) else { break };
        let sides = text[end + 2..].len()
            - text[end + 2..]
                .trim_start_matches([' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
                .len();
        match count {
            1.. => text.replace_range(start..=end, &format!(" {count}")),
            _ => text.replace_range(start..end + 2 + sides, " 0 "),
        }
    }
    text
}

/// The two sides of a clause and the sign between them, if it compares anything.
pub fn sides(clause: &str) -> Option<(&str, &str, &str)> {
    let at = clause.find(['<', '>', '='])?;
    let end = at + 1 + usize::from(clause[at + 1..].starts_with('='));
    Some((clause[..at].trim(), &clause[at..end], clause[end..].trim()))
}

/// Whether "slot < 5 and not {is.prone} or {hp}" is so. A figure alone is so above 0, and so is no text.
pub fn holds(text: &str, value: &dyn Fn(Figure) -> i32) -> bool {
    let figure = |text: &str| read(text.trim(), value).map_or(0, |dice| dice.range().0);

    let clause = |text: &str| match sides(text) {
        Some((left, sign, right)) => {
            sign.contains(["<", "=", ">"][(figure(left).cmp(&figure(right)) as i32 + 1) as usize])
        }
        None => figure(text) > 0,
    };
    let is_so = |text: &str| {
        text.trim().strip_prefix("not ").map_or_else(|| clause(text), |it| !clause(it))
    };
    text.is_empty() || text.split(" or ").any(|all| all.split_terminator(" and ").all(is_so))
}

/// For a creature of whom nothing is known.
pub fn sample(text: &str) -> Result<Dice, String> {
    read(text, &|figure| if let Figure::Proficiency = figure { 2 } else { 1 }).map_err(|problem| {
        format!("needs dice or a number, with level, prof or an ability if you like: {problem}")
    })
}
