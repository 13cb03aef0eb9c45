//! Entries that hold several: a choice of breaths, or two attacks that a lost line break has joined.

use super::attacks::opening;
use super::scan::{before, has_any, is_digit, words};
use super::sentence::sentences;
use super::{Entry, Parts};
use crate::game::language::Takes;
use crate::game::limits;

const SMALL_WORDS: &str = "a an and at by for from in into of on or the to with";
const CHOICES: [&str; 3] = ["one of the following", "one of these", "following options"];

/// An entry, with its position among the parts.
pub struct Single {
    pub at: usize,
    pub entry: Entry,
    /// The title of the heading whose uses or recharge it shares.
    pub shares: Option<String>,
}

pub fn is_in_capitals(name: &str) -> bool {
    let is_fit = |word: &str| {
        !word.starts_with(|it: char| it.is_lowercase() || is_digit(it))
            || SMALL_WORDS.split(' ').any(|it| it == word)
    };
    name.starts_with(char::is_uppercase) && name.split_whitespace().all(is_fit)
}

fn is_a_title(sentence: &str) -> bool {
    let name = before(sentence, "(");
    sentence.ends_with('.')
        && is_in_capitals(name)
        && words(name).count() <= 5
        && !name.contains([':', ','])
}

/// Cuts the capitalized words off its end: "…damage 17 Hurl Ember." ends in "Hurl Ember".
fn take_title(text: &mut String) -> Option<String> {
    let bare = text.trim_end().strip_suffix('.')?;
    let name = bare.rfind('(').filter(|_| bare.ends_with(')')).map_or(bare, |at| &bare[..at]);
    let starts = name.rmatch_indices([' ', '\n']).map(|it| it.0 + 1).take(7);
    let start = starts
        .filter(|&at| is_in_capitals(&name[at..]) && !name[at..].contains(['.', '\n']))
        .last()?;
    let title = bare[start..].to_string();
    text.truncate(start);
    // A page number.
    text.truncate(text.trim_end().trim_end_matches(is_digit).len());
    Some(title)
}

fn cut(entry: &Entry) -> Vec<Entry> {
    let (mut all, lead) =
        (vec![Entry { text: String::new(), ..entry.clone() }], entry.text.to_ascii_lowercase());
    let offers_a_choice = has_any(before(&lead, ". "), &CHOICES)
        && !lead.contains("spell")
        && opening(&lead).is_none();
    for sentence in sentences(&entry.text) {
        let last = all.len() - 1;
        let is_another = opening(sentence).is_some() && opening(&all[last].text).is_some();
        if is_another && let Some(title) = take_title(&mut all[last].text) {
            all.push(Entry::new(entry.takes, &title, sentence));
        } else if offers_a_choice && is_a_title(sentence) {
            all.push(Entry::new(entry.takes, sentence, ""));
        } else {
            all[last].text = format!("{} {sentence}", all[last].text).trim_start().into();
        }
    }
    if all.len() == 1 { vec![entry.clone()] } else { all }
}

/// One without a title may have it in its text. A lair's actions have none, and go by their first words.
fn titled(mut entry: Entry) -> Entry {
    let is_an_opening = has_any(
        &entry.text.to_ascii_lowercase(),
        &["(losing initiative ties)", "losing ties", "two rounds in a row"],
    );
    if entry.title.is_empty() && !is_an_opening {
        let first = sentences(&entry.text).next().unwrap_or_default().to_string();
        let opening = Vec::from_iter(words(&first).take(4)).join(" ");
        entry = match is_a_title(&first) {
            true => Entry::new(
                entry.takes,
                &first,
                entry.text.trim_start().get(first.len()..).unwrap_or_default(),
            ),
            false if entry.takes == Takes::Lair && !opening.is_empty() => {
                Entry { title: opening + "…", ..entry }
            }
            false => entry,
        };
    }
    entry
}

pub fn singles(parts: &Parts) -> Vec<Single> {
    let mut all = Vec::new();
    for (at, entry) in parts.entries.iter().enumerate().take(limits::LIST * 2) {
        // Some files have the title in the text too.
        let text =
            entry.text.strip_prefix(&format!("{}. ", entry.title)).unwrap_or(&entry.text).into();
        let entry = &Entry { text, ..entry.clone() };
        let pieces = if entry.rule.is_empty() { cut(entry) } else { vec![entry.clone()] };
        all.extend(pieces.into_iter().map(|it| Single { at, entry: titled(it), shares: None }));
    }
    let mut index = 0;
    while let Some(Single { at, entry: head, .. }) = all.get(index) {
        let (at, head) = (*at, head.clone());
        let is_a_heading = head.rule.is_empty()
            && head.text.len() < 200
            && !head.text.contains(is_digit)
            && has_any(&head.text.to_ascii_lowercase(), &CHOICES);
        let is_its = |it: &&mut Single| {
            let is_akin = words(&it.entry.title)
                .any(|word| word.len() > 3 && before(&head.title, "(").contains(word));
            is_a_heading && (it.at == at || is_akin && !it.entry.title.contains('('))
        };
        let count = all[index + 1..]
            .iter_mut()
            .take_while(is_its)
            .map(|it| it.shares = Some(head.title.clone()))
            .count();
        if count > 0 {
            all.remove(index);
        }
        index += count.max(1);
    }
    all
}
