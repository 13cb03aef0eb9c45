//! Matching what was typed against names and text, forgiving case, accents, UK spelling and a typo.

/// Applied to both sides, so a word that it mangles still matches itself.
const SPELLINGS: [(&str, &str); 10] = [
    ("oeuvr", "euver"),
    ("euvere", "euver"),
    ("our", "or"),
    ("grey", "gray"),
    ("ence", "ense"),
    ("tre", "ter"),
    ("ys", "yz"),
    ("ise", "ize"),
    ("ll", "l"),
    ("ae", "e"),
];

fn unaccented(letter: char) -> char {
    match letter {
        'À'..='Å' | 'à'..='å' => 'a',
        'Ç' | 'ç' => 'c',
        'È'..='Ë' | 'è'..='ë' => 'e',
        'Ì'..='Ï' | 'ì'..='ï' => 'i',
        'Ñ' | 'ñ' => 'n',
        'Ò'..='Ö' | 'Ø' | 'ò'..='ö' | 'ø' => 'o',
        'Ù'..='Ü' | 'ù'..='ü' => 'u',
        other => other.to_ascii_lowercase(),
    }
}

/// Bare words with single spaces around each.
fn bare(text: &str) -> String {
    let mut plain = String::from(" ");
    for letter in text.chars().map(unaccented) {
        match letter {
            '\'' | '’' | '\u{300}'..='\u{36f}' | '\u{feff}' => {}
            'a'..='z' | '0'..='9' | '\u{c0}'..='\u{d6}' | '\u{d8}'..='\u{1fff}' | '\u{3040}'.. => {
                plain.push(letter)
            }
            _ if plain.ends_with(' ') => {}
            _ => plain.push(' '),
        }
    }
    plain.push(' ');
    plain
}

/// Bare words in one spelling, ready to be searched.
pub fn plain(text: &str) -> String {
    SPELLINGS.iter().fold(bare(text), |plain, (theirs, ours)| {
        if plain.contains(theirs) { plain.replace(theirs, ours) } else { plain }
    })
}

/// Whether every word of `query` is somewhere in `text`, in any order.
pub fn matches(query: &str, text: &str) -> bool {
    // A half-typed word may stop inside something that respelling would change.
    [bare, plain].iter().any(|form| {
        let text = form(text);
        form(query).split(' ').all(|word| text.contains(word))
    })
}

/// Whether `word` begins with `typed`, give or take one letter wrong, missing, extra or swapped.
fn nearly_begins(word: &[u8], typed: &[u8]) -> bool {
    let same = word.iter().zip(typed).take_while(|(a, b)| a == b).count();

    let follows = |in_word: usize, in_typed: usize| {
        word.get(same + in_word..)
            .zip(typed.get(same + in_typed..))
            .is_some_and(|(word, typed)| word.starts_with(typed))
    };
    let is_swap = || {
        word.get(same) == typed.get(same + 1)
            && word.get(same + 1) == typed.get(same)
            && follows(2, 2)
    };
    same == typed.len() || follows(1, 1) || follows(1, 0) || follows(0, 1) || is_swap()
}

/// Better matches come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Name,
    /// Several words, side by side in the text.
    Phrase,
    Text,
    NearName,
    NearText,
}

pub struct Query(Vec<String>);

impl Query {
    /// Shorter words have too many neighbors to allow them a typo.
    const LEAST_LETTERS: usize = 4;

    pub fn new(typed: &str) -> Self {
        Self(plain(typed).split_whitespace().map(|word| format!(" {word}")).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A letter or two, which match far too much for the best match to mean anything.
    pub fn is_just_begun(&self) -> bool {
        self.0.concat().trim().len() <= 2
    }

    /// Both texts must be `plain`.
    pub fn find(&self, name: &str, text: &str) -> Option<Match> {
        let is_near = |text: &str, word: &str| {
            word.len() > Self::LEAST_LETTERS
                && text
                    .split(' ')
                    .any(|other| nearly_begins(other.as_bytes(), &word.as_bytes()[1..]))
        };
        let of_word = |word: &String| match () {
            _ if name.contains(word.as_str())
                || (word.len() > Self::LEAST_LETTERS && name.contains(&word[1..])) =>
            {
                Some(Match::Name)
            }
            _ if text.contains(word.as_str()) => Some(Match::Text),
            _ if is_near(name, word) => Some(Match::NearName),
            _ => is_near(text, word).then_some(Match::NearText),
        };
        let worst =
            self.0.iter().try_fold(Match::Name, |worst, word| Some(worst.max(of_word(word)?)))?;
        let is_phrase = worst == Match::Text && self.0.len() > 1 && text.contains(&self.0.concat());
        Some(if is_phrase { Match::Phrase } else { worst })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(typed: &str, name: &str) -> Option<Match> {
        Query::new(typed).find(&plain(name), "")
    }

    #[test]
    fn words_side_by_side_come_before_words_apart() {
        let find = |name, text| Query::new("hit dice").find(&plain(name), &plain(text));
        assert!(find("Rests", "Spend Hit Dice") < find("Critical hits", "Roll the dice twice"));
    }

    #[test]
    fn case_accents_and_uk_spelling_make_no_difference() {
        let pairs = [
            ("ARMOUR", "Plate Armor"),
            ("selune", "Selûne"),
            ("Selu\u{302}ne", "Selûne"),
            ("grey ooze", "Gray Ooze"),
            ("manoeuvre", "Maneuver"),
            ("paralysed", "Paralyzed"),
            ("traveller’s", "Clothes, Traveler's"),
            ("spectre", "Specter"),
            ("sword", "Longsword"),
        ];
        for (typed, name) in pairs {
            assert_eq!(find(typed, name), Some(Match::Name), "{typed}");
        }
    }

    #[test]
    fn a_list_is_filtered_whatever_the_case_order_or_spelling() {
        assert!(matches("  hooded LANTERN", "Lantern, Hooded"));
        assert!(matches("explorers pack", "Explorer's Pack"));
        assert!(matches("ooze grey", "Gray Ooze") && matches("hou", "Hourglass"));
        assert!(!matches("iron lantern", "Lantern, Hooded"));
    }

    #[test]
    fn one_typo_is_forgiven_and_two_are_not() {
        for typed in ["exhuastion", "exaustion", "exhhaustion", "exhaistion", "exhua"] {
            assert_eq!(find(typed, "Exhaustion"), Some(Match::NearName), "{typed}");
        }
        assert_eq!([find("exuastion", "Exhaustion"), find("rat", "Cat")], [None, None]);
    }
}
