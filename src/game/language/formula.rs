//! Dice with figures in them, such as "1d4 + con", "level d6" or "{boons.life}".

use crate::dice::Dice;
use crate::game::{Ability, limits};
use crate::text::keyed::Keyed;
use std::collections::BTreeMap;

/// What was settled as something was used: "slot", "dc", or whatever else its formulas name.
pub type Figures = BTreeMap<String, i32>;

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
    let mut names = vec![("level", Figure::Level)];
    names.extend(["proficiency", "prof", "pb"].map(|name| (name, Figure::Proficiency)));
    names.extend(
        ["slot", "dc", "value", "higher", "tier", "casting"]
            .map(|name| (name, Figure::Keyed(name))),
    );
    for &ability in Ability::ALL {
        names.extend([ability.label(), ability.key()].map(|it| (it, Figure::Modifier(ability))));
    }
    let begins =
        |name: &str| text.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    names.into_iter().find(|(name, _)| begins(name)).map(|(name, figure)| (figure, name.len()))
}

pub fn read(text: &str, value: &dyn Fn(Figure) -> i32) -> Result<Dice, String> {
    if let Ok(number @ -999..=999) = text.parse() {
        return Ok(Dice::flat(number));
    }
    let text = ["modifier", "mod", "bonus"]
        .iter()
        .fold(text.to_ascii_lowercase(), |text, filler| text.replace(filler, ""));
    let (mut plain, mut rest) = (String::new(), text.as_str());
    while let Some(letter) = rest.chars().next() {
        // The spaces keep "2level" from reading as one number.
        let (written, length) = match leading(rest).map(|(it, length)| (value(it), length)) {
            Some((figure @ 0.., length)) => (format!(" {figure} "), length),
            Some((figure, length)) => (format!(" ({figure}) "), length),
            None => (letter.into(), letter.len_utf8()),
        };
        plain += &written;
        rest = &rest[length..];
    }
    let dice = Dice::read(&with_counts(with_bounds(plain)?)).map_err(|misread| misread.problem)?;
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
    text.split(" or ").any(|all| all.split_terminator(" and ").all(is_so))
}

/// For a creature of whom nothing is known.
pub fn sample(text: &str) -> Result<Dice, String> {
    read(text, &|figure| if let Figure::Proficiency = figure { 2 } else { 1 }).map_err(|problem| {
        format!("needs dice or a number, with level, prof or an ability if you like: {problem}")
    })
}
