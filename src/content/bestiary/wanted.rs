//! What a search for monsters asks for: "4 goblins", "wolf x2", "undead cr 2".

use super::StatBlock;
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;
use crate::text::search::{Query, matches, plain, words_after};

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
const FRACTIONS: [[&str; 3]; 3] = [["1/8", ".125", "⅛"], ["1/4", ".25", "¼"], ["1/2", ".5", "½"]];
const TIMES: [char; 3] = ['x', '×', '*'];

#[derive(Debug, Default, PartialEq)]
pub struct Wanted {
    pub count: Option<i32>,
    /// A name or a creature type, as it was typed.
    pub name: String,
    challenge: Option<String>,
}

fn fraction(word: &str) -> Option<&'static str> {
    let word = word.trim_start_matches('0').replace(',', ".");
    FRACTIONS.iter().find(|forms| forms.contains(&word.as_str())).map(|forms| forms[0])
}

/// "2", "2x", "x2" or "(2)".
fn number(word: &str) -> Option<i32> {
    let digits = word.trim_matches(['(', ')']).trim_matches(TIMES);
    digits.parse::<u32>().ok().map(|count| count.min(i32::MAX as u32) as i32)
}

impl Wanted {
    pub fn read(query: &str) -> Self {
        let (mut wanted, mut name, mut follows_cr) = (Self::default(), Vec::new(), false);
        let words: Vec<&str> = query.split_whitespace().collect();
        for (index, typed) in words.iter().enumerate() {
            let word = typed.trim_end_matches([',', ':']).to_ascii_lowercase();
            let spelled = NUMBERS.split(' ').position(|it| it == word).map(|it| it as i32 + 1);
            let spelled = spelled.or(["a", "an"].contains(&word.as_str()).then_some(1));
            let count = number(&word).or(spelled.filter(|_| index == 0 && words.len() > 1));
            let rating = word.strip_prefix("cr").map(|it| it.trim_start_matches([':', '=']));
            let rating = rating
                .or(follows_cr.then_some(&word))
                .filter(|it| number(it).is_some() || fraction(it).is_some());
            follows_cr = word == "cr" && words.len() > 1;
            if let Some(rating) = rating.or(fraction(&word)) {
                wanted.challenge = Some(fraction(rating).unwrap_or(rating).into());
            } else if count.is_some() && wanted.count.is_none() {
                wanted.count = count;
            } else if !follows_cr && (words.len() == 1 || !word.trim_matches(TIMES).is_empty()) {
                name.push(*typed);
            }
        }
        Self { name: name.join(" "), ..wanted }
    }

    pub fn is_rated(&self, challenge: &str) -> bool {
        self.challenge.as_ref().is_none_or(|wanted| wanted == challenge)
    }

    pub fn fits(&self, name: &str, creature_type: &str, challenge: &str) -> bool {
        self.is_rated(challenge) && matches(&self.name, &format!("{name} {creature_type}"))
    }

    /// Whether only a name was typed, so that more than monsters may be meant.
    pub fn is_bare(&self) -> bool {
        self.count.is_none() && self.challenge.is_none()
    }

    /// 0 for the very name, and more the less likely it is meant.
    pub fn distance(&self, name: &str) -> usize {
        match words_after(&self.name, name) {
            _ if self.name.is_empty() => 0,
            Some(0) => 0,
            // The plain goblin or kobold of older books.
            Some(1) if name.ends_with(" Warrior") => 1,
            Some(_) => 2,
            None if plain(name).starts_with(plain(&self.name).trim_end()) => 3,
            None => 4,
        }
    }

    /// The likeliest come first. A typo is assumed only when nothing is spelled that way.
    pub fn among<'a>(&self, all: &'a [StatBlock]) -> Vec<&'a StatBlock> {
        let fits = |it: &&StatBlock| self.fits(&it.name, it.creature_type.key(), &it.cr);
        let mut found: Vec<&StatBlock> = all.iter().filter(fits).collect();
        if found.is_empty() {
            let query = Query::new(&self.name);
            let is_near = |it: &&StatBlock| query.finds(&plain(&it.name));
            found.extend(all.iter().filter(|it| self.is_rated(&it.cr) && is_near(it)));
            // "Skeltons" means the Skeleton, before any longer name that has the word in it.
            found.order_by(|it| it.name.len());
        }
        found.sort_by_cached_key(|it| self.distance(&it.name));
        found
    }
}
