//! Matching what was typed against names and text, forgiving case, accents, UK spelling, plurals
//! and a typo. Here are the filters for lists; `ranking` scores answers to questions.

pub(crate) mod lexicon;
pub(crate) mod ranking;
mod stem;

/// Shorter words have too many neighbors to allow them a typo.
const LEAST_LETTERS: usize = 4;

/// Applied to both sides, so a word that it mangles still matches itself.
const SPELLINGS: &str =
    "oeuvr>euver euvere>euver our>or grey>gray ence>ense tre>ter ys>yz ise>ize ll>l ae>e";

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(' ').filter_map(|pair| pair.split_once('>'))
}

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
    pairs(SPELLINGS).fold(bare(text), |plain, (theirs, ours)| {
        if plain.contains(theirs) { plain.replace(theirs, ours) } else { plain }
    })
}

/// How a word ends for one, and for many.
/// Each ending, for one and for many.
const PLURALS: &str = ">s s>ses x>xes z>zes h>hes o>oes y>ies f>ves fe>ves ff>ves us>i a>ae x>xen man>men ouse>ice oose>eese";

/// What `word` may be the plural of, even if half typed. Each ends in a space.
fn singulars(word: &str) -> Vec<String> {
    let mut singulars = Vec::new();
    for (one, many) in pairs(PLURALS) {
        let roots = (1..=many.len()).filter_map(|typed| word.strip_suffix(&many[..typed]));
        let is_telling = |root: &&str| !root.trim().is_empty() && root.trim().len() + one.len() > 1;
        singulars.extend(roots.filter(is_telling).map(|root| format!("{root}{one} ")));
    }
    singulars
}

/// Whether every word of `query` is somewhere in `text`, in any order.
pub fn matches(query: &str, text: &str) -> bool {
    // A half-typed word may stop inside something that respelling would change.
    [bare, plain].iter().any(|form| {
        let text = form(text);
        let is_plural = |word| singulars(word).iter().any(|one| text.contains(one));
        form(query).split(' ').all(|word| text.contains(word) || is_plural(word))
    })
}

/// If `name` begins with the words of `query`, how many more it has.
pub fn words_after(query: &str, name: &str) -> Option<usize> {
    let (query, name) = (plain(query), plain(name));
    let mut words = name.split_whitespace();
    let is_next = |typed: &str| {
        let word = words.next().unwrap_or_default();
        word == typed || singulars(typed).iter().any(|one| one.trim_end() == word)
    };
    query.split_whitespace().all(is_next).then(|| words.count())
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

/// Each word follows a space, and comes with its singulars.
pub struct Query(Vec<(String, Vec<String>)>);

impl Query {
    pub fn new(typed: &str) -> Self {
        let with_singulars = |word| (format!(" {word}"), singulars(&format!(" {word}")));
        Self(plain(typed).split_whitespace().map(with_singulars).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `text`, which must be `plain`, has every word as it was typed.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().all(|(word, singulars)| {
            text.contains(if word.len() > LEAST_LETTERS { &word[1..] } else { word })
                || singulars.iter().any(|one| text.contains(one))
        })
    }

    /// Whether `text`, which must be `plain`, starts with the first word.
    pub fn begins(&self, text: &str) -> bool {
        let starts = |(word, singulars): &(String, Vec<String>)| {
            text.starts_with(word) || singulars.iter().any(|one| text.starts_with(one))
        };
        self.0.first().is_some_and(starts)
    }

    /// Whether `text`, which must be `plain`, has every word, give or take a typo.
    pub fn finds(&self, text: &str) -> bool {
        let is_near = |word: &str| {
            let word = word.trim().as_bytes();
            word.len() >= LEAST_LETTERS
                && text.split(' ').any(|other| nearly_begins(other.as_bytes(), word))
        };
        self.0.iter().all(|(word, singulars)| {
            text.contains(if word.len() > LEAST_LETTERS { &word[1..] } else { word })
                || singulars.iter().any(|one| text.contains(one) || is_near(one))
                || is_near(word)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(typed: &str, name: &str) -> bool {
        Query::new(typed).finds(&plain(name))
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
            assert!(matches(typed, name) && finds(typed, name), "{typed}");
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
    fn a_plural_finds_its_singular_even_half_typed() {
        let pairs = [
            ("torches", "Torch"),
            ("knives", "Knife"),
            ("staves", "Quarterstaff"),
            ("oxen", "Ox"),
            ("mice", "Mouse"),
            ("wolv", "Wolf"),
        ];
        for (typed, name) in pairs {
            assert!(matches(typed, name), "{typed}");
        }
        assert!(!matches("bats", "Battleaxe") && !matches("ice", "Warhouse"));
    }

    #[test]
    fn one_typo_is_forgiven_and_two_are_not() {
        for typed in ["exhuastion", "exaustion", "exhhaustion", "exhaistion", "exhua"] {
            assert!(finds(typed, "Exhaustion"), "{typed}");
        }
        assert!(!finds("exuastion", "Exhaustion") && !finds("rat", "Cat"));
    }
}
