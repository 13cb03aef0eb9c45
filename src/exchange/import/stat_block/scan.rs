//! Finding words and numbers in prose. Cues are in lower case, and so must the text be.

use crate::text::keyed::Keyed;

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty())
}

pub fn has_any(text: &str, cues: &[&str]) -> bool {
    cues.iter().any(|cue| text.contains(cue))
}

pub fn after<'a>(text: &'a str, cue: &str) -> Option<&'a str> {
    text.split_once(cue).map(|it| it.1)
}

pub fn before<'a>(text: &'a str, cue: &str) -> &'a str {
    text.split_once(cue).map_or(text, |it| it.0)
}

pub fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// The one that the text starts with. Bounded, so that sums cannot overflow.
pub fn number(text: &str) -> Option<i32> {
    let text = text.trim_start_matches([' ', ':', '(', '+']);
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |it| (-1, it.trim_start()));
    let digits = &text[..text.len() - text.trim_start_matches(is_digit).len()];
    (!digits.is_empty()).then(|| sign * digits.parse().unwrap_or(i32::MAX).min(100_000))
}

pub fn number_after(text: &str, cue: &str) -> Option<i32> {
    text.split(cue).skip(1).find_map(number)
}

pub fn number_before(text: &str, cue: &str) -> Option<i32> {
    text.match_indices(cue).find_map(|(at, _)| {
        let head = text[..at].trim_end();
        number(&head[head.trim_end_matches(is_digit).len()..])
    })
}

/// Each that the text names, once, in the order of the text.
pub fn named<T: Keyed + PartialEq>(text: &str) -> Vec<T> {
    let mut all = Vec::new();
    for it in words(text).filter_map(T::read) {
        crate::game::include(&mut all, it, true);
    }
    all
}

/// What is between commas and semicolons, other than those in brackets.
pub fn listed(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|it: char| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth <= 0 && matches!(it, ',' | ';')
    });
    parts.map(str::trim).filter(|it| words(it).next().is_some()).collect()
}

pub fn clipped(text: &str, most: usize) -> String {
    text.trim().chars().take(most).collect()
}
