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
    names.extend(["slot", "dc", "value"].map(|name| (name, Figure::Keyed(name))));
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
    let dice = Dice::read(&plain).map_err(|misread| misread.problem)?;
    let (least, most) = dice.range();
    if most.max(-least) > limits::HIT_POINTS.into() {
        return Err(format!("it can pass {}", crate::text::words::whole(limits::HIT_POINTS)));
    }
    Ok(dice)
}

/// Whether "slot < 5 and {spells.curse}" is so. A figure alone is so above 0, and so is no text.
pub fn holds(text: &str, value: &dyn Fn(Figure) -> i32) -> bool {
    let figure = |text: &str| read(text.trim(), value).map_or(0, |dice| dice.range().0);
    text.split_terminator(" and ").all(|part| match part.split_once('<') {
        Some((less, more)) => figure(less) < figure(more),
        None => figure(part) > 0,
    })
}

/// For a creature of whom nothing is known.
pub fn sample(text: &str) -> Result<Dice, String> {
    read(text, &|figure| if let Figure::Proficiency = figure { 2 } else { 1 }).map_err(|problem| {
        format!("needs dice or a number, with level, prof or an ability if you like: {problem}")
    })
}
