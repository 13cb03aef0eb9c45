//! A sentence of rules as plain words, from which known phrases are taken one by one. What is left
//! at the end is what was not understood.
//!
//! In a phrase, `a|b` is either word, `?a` may be left out, `=a|b` is also given back, `*` is up to
//! eight words, and `^` is the start. These are given back too: `#` a number, `@` dice or a number,
//! and `%ability`, `%condition`, `%damage`, `%size` and `%type`.

use super::scan::{is_digit, number};
use crate::dice::Dice;
use crate::game::{Ability, Condition, CreatureType, DamageType, Size};
use crate::text::keyed::{Keyed, exactly};

/// Stands where a phrase has been taken.
const GAP: &str = "·";
const LONGEST_SKIP: usize = 8;
/// Real ones have under 100 words, and the time to search one grows with its length.
const LONGEST: usize = 200;
const REWORDED: [(&str, &str); 8] = [
    ("saving throws", "saves"),
    ("saving throw", "save"),
    ("hit points", "hp"),
    ("hit point", "hp"),
    ("feet", "ft"),
    ("-foot", " ft"),
    ("—", ", "),
    ("cannot", "can't"),
];
/// Each is a sign of a rule, where it is left over.
const SIGNS: &str = include_str!("../../../../data/rule-words.txt");

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub words: Vec<String>,
}

/// Each ends at a full stop or a line break. "ft." ends one only before a capital.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.match_indices(['.', '!', '\n']).filter(|&(at, mark)| {
        let (head, rest) = (&text[..at], &text[at + 1..]);
        let is_short_for = head.ends_with("ft") || head.ends_with("lb");
        mark == "\n"
            || rest.starts_with(char::is_whitespace)
                && (!is_short_for || rest.trim_start().starts_with(char::is_uppercase))
    });
    let mut start = 0;
    let ends = ends.map(|it| it.0 + 1).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end)..end].trim())
        .filter(|it| !it.is_empty())
}

fn is_dice(word: &str) -> bool {
    word.split_once('d')
        .is_some_and(|(count, rest)| count.chars().all(is_digit) && rest.starts_with(is_digit))
}

/// With "7 (2d6)" and "2d6 + 3" as one word each. Gives any average that its dice do not have.
fn words_of(text: &str, wrong_averages: &mut Vec<String>) -> Vec<String> {
    let mut spaced = String::new();
    for letter in
        REWORDED.iter().fold(text.to_lowercase(), |text, it| text.replace(it.0, it.1)).chars()
    {
        match letter {
            ',' | ':' | ';' | '+' | '-' | '(' => spaced.extend([' ', letter, ' ']),
            _ if letter.is_alphanumeric() || letter == '\'' => spaced.push(letter),
            _ => spaced.push(' '),
        }
    }
    let (mut all, mut rest) =
        (Vec::<String>::new(), &Vec::from_iter(spaced.split_whitespace())[..]);
    while let [word, later @ ..] = rest {
        rest = later;
        // A space may have crept into "1d6".
        let split = rest
            .first()
            .filter(|it| word.chars().all(is_digit) && it.starts_with('d') && is_dice(it));
        let joined = split.map(|it| format!("{word}{it}"));
        rest = &rest[usize::from(split.is_some())..];
        let word = &joined.as_deref().unwrap_or(word);
        let average = number(word).filter(|_| word.chars().all(is_digit));
        let mut word = match rest {
            ["(", dice, later @ ..] if average.is_some() && is_dice(dice) => {
                rest = later;
                dice.to_string()
            }
            ["(", count, dice, later @ ..]
                if average.is_some() && is_dice(&format!("{count}{dice}")) =>
            {
                rest = later;
                format!("{count}{dice}")
            }
            _ if matches!(*word, "(" | "-") => continue,
            _ => word.to_string(),
        };
        while let (true, [sign @ ("+" | "-"), more, later @ ..]) = (is_dice(&word), rest)
            && more.starts_with(is_digit)
        {
            (word, rest) = (format!("{word}{sign}{more}"), later);
        }
        let mean = average.filter(|_| is_dice(&word)).zip(Dice::read(&word).ok());
        if let Some((printed, _)) = mean.filter(|it| (f64::from(it.0) - it.1.average()).abs() > 1.5)
        {
            wrong_averages.push(format!("{printed} ({word})"));
        }
        all.push(word);
    }
    all
}

/// "7 (4d6)" and the like, where one of the two must be a misprint.
pub fn wrong_averages(text: &str) -> Vec<String> {
    let mut wrong = Vec::new();
    words_of(text, &mut wrong);
    wrong
}

fn fits(wanted: &str, word: &str) -> bool {
    match wanted {
        "#" => word.chars().all(is_digit),
        "@" => word.chars().all(is_digit) || is_dice(word),
        "%ability" => Ability::read(word).is_some(),
        "%condition" => exactly::<Condition>(word).is_some(),
        "%damage" => exactly::<DamageType>(word).is_some(),
        "%size" => exactly::<Size>(word).is_some(),
        "%type" => exactly::<CreatureType>(word).is_some(),
        _ => wanted.split('|').any(|it| it == word),
    }
}

/// How many of `words` the phrase covers, if they start with it.
fn covered(phrase: &[&str], words: &[String], given: &mut Vec<String>) -> Option<usize> {
    let Some((&first, rest)) = phrase.split_first() else { return Some(0) };
    if first == "*" {
        let mut skips = 0..=words.len().min(LONGEST_SKIP);
        return skips.find_map(|skip| Some(skip + covered(rest, &words[skip..], given)?));
    }
    let (is_optional, wanted) = first.strip_prefix('?').map_or((false, first), |it| (true, it));
    if let Some(word) = words.first().filter(|it| fits(wanted.trim_start_matches('='), it))
        && let Some(length) = covered(rest, &words[1..], given)
    {
        if wanted.starts_with(['=', '#', '@', '%']) {
            given.insert(0, word.clone());
        }
        return Some(length + 1);
    }
    is_optional.then(|| covered(rest, words, given))?
}

impl Sentence {
    /// "The red dragon" becomes "self", for one whose `name` has those words.
    pub fn of(text: &str, name: &str) -> Self {
        let (name, mut words) = (words_of(name, &mut Vec::new()), Vec::<String>::new());
        let is_its = |word: &str| {
            let is_common = fits("%damage", word)
                || fits("%condition", word)
                || fits("of|the|target|creature", word);
            !is_common && name.iter().any(|it| it == word)
        };
        for word in words_of(text, &mut Vec::new()) {
            let (stem, own) = word.strip_suffix("'s").map_or((&*word, "self"), |it| (it, "self's"));
            let is_a_name = words.is_empty() && name.first().is_some_and(|it| it == stem);
            let follows = words.last().is_some_and(|it| it == "the" || it == "self");
            if is_its(stem) && (follows || is_a_name) {
                words.pop();
                words.push(own.into());
            } else {
                words.push(word);
            }
        }
        Self { words }
    }

    pub fn all(text: &str, name: &str) -> Vec<Self> {
        sentences(text).map(|it| Self::of(it, name)).filter(|it| !it.is_spent()).collect()
    }

    fn find(&self, phrase: &str) -> Option<(std::ops::Range<usize>, Vec<String>)> {
        let (mut given, is_first) = (Vec::new(), phrase.starts_with('^'));
        let phrase = Vec::from_iter(phrase.trim_start_matches('^').split(' '));
        let lead =
            self.words.iter().take_while(|it| matches!(it.as_str(), GAP | "," | "and")).count();
        let mut starts = if is_first { 0..lead + 1 } else { 0..self.words.len() };
        let place = starts.find_map(|at| {
            Some(
                at..at
                    + covered(&phrase, self.words.get(at..).filter(|_| at < LONGEST)?, &mut given)?,
            )
        })?;
        Some((place, given))
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.find(phrase).is_some()
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|it| self.has(it))
    }

    /// Takes out its first occurrence, and gives back what the phrase asks for.
    pub fn take(&mut self, phrase: &str) -> Option<Vec<String>> {
        let (place, given) = self.find(phrase)?;
        self.words.splice(place, [GAP.into()]);
        Some(given)
    }

    pub fn take_any(&mut self, phrases: &[&str]) -> Option<Vec<String>> {
        phrases.iter().find_map(|it| self.take(it))
    }

    /// Says whether it had any.
    pub fn drop_all(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().filter(|it| self.take(it).is_some()).count() > 0
    }

    /// Keeps what comes before the phrase, and gives the rest with it.
    pub fn split_at(&mut self, phrase: &str) -> Option<Self> {
        let start = self.find(phrase)?.0.start;
        Some(Self { words: self.words.split_off(start) })
    }

    /// Takes off what comes before its first comma.
    pub fn clause(&mut self) -> Self {
        while self.take_lead() {}
        let rest = self.split_at(",").unwrap_or_default();
        std::mem::replace(self, rest)
    }

    fn take_lead(&mut self) -> bool {
        let is_lead = self.words.first().is_some_and(|it| fits("·|,|and", it));
        self.words.drain(..usize::from(is_lead));
        is_lead
    }

    /// Nothing is left of it but small words.
    pub fn is_spent(&self) -> bool {
        self.words
            .iter()
            .all(|it| fits("·|,|:|;|and|the|a|it|is|target|creature|also|that|or|to|of|self", it))
    }

    /// Whether what is left has a number in it, or a word of the rules.
    pub fn has_a_rule(&self) -> bool {
        let is_a_sign = |word: &String| {
            word.contains(is_digit)
                || fits("%condition", word)
                || SIGNS.split_whitespace().any(|it| it == word)
        };
        self.words.iter().any(is_a_sign)
    }

    pub fn has_dice(&self) -> bool {
        self.words.iter().any(|it| is_dice(it))
    }

    /// As a question for the DM.
    pub fn question(&self) -> String {
        let words = Vec::from_iter(self.words.iter().map(String::as_str).filter(|it| *it != GAP));
        let text =
            words.join(" ").replace("self", "the attacker").replace(" +", "+").replace(" ,", ",");
        crate::text::words::capitalized(text.trim_start_matches("if ").trim_start_matches("and "))
            + "?"
    }
}
