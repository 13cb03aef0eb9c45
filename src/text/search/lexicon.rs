//! Words as meanings: every form of a word, and its synonyms, share one number.

use super::stem::stem;
use super::{LEAST_LETTERS, bare, nearly_begins, singulars};

pub type Meaning = usize;

/// Words that say nothing of the subject.
const FILLER: &str = include_str!("../../../data/search-filler.txt");
/// Words of the game that turn up in questions on any subject.
const EVERYDAY: &str = include_str!("../../../data/search-everyday.txt");
/// They come between the words of a phrase, as in "knock him down".
const OBJECTS: [&str; 8] = ["me", "you", "him", "her", "it", "us", "them", "someone"];
/// Each line has the words and phrases that mean one thing.
const SYNONYMS: &str = include_str!("../../../data/search-synonyms.txt");

/// How well a typed word stands for a word of which it is not a form.
const BEGUN: f32 = 0.85;
const MISTYPED: f32 = 0.75;
/// A whole word that is also a part of another: "sword" of "longsword", or "rat" of "rations"
/// while it is still being typed.
pub const PART: f32 = 0.7;
const UNLIKELY: f32 = 0.4;

/// In alphabetical order.
#[derive(Default)]
struct Dictionary(Vec<(String, Meaning)>);

impl Dictionary {
    fn place(&self, word: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(word))
    }

    fn get(&self, word: &str) -> Option<Meaning> {
        self.place(word).ok().map(|place| self.0[place].1)
    }

    /// A word that is here already keeps its meaning.
    fn add(&mut self, word: &str, meaning: Meaning) -> Meaning {
        let place = self.place(word).unwrap_or_else(|place| {
            self.0.insert(place, (word.into(), meaning));
            place
        });
        self.0[place].1
    }
}

#[derive(Default)]
pub struct Lexicon {
    words: Dictionary,
    stems: Dictionary,
    /// Several words that mean one thing, such as "saving throw".
    phrases: Vec<(Vec<Meaning>, Meaning)>,
    meanings: usize,
    /// The meanings below this are filler.
    fillers: usize,
    everyday: Vec<Meaning>,
}

/// One thing asked for.
pub struct Term {
    pub typed: String,
    /// How well it stands for each meaning, from 0 to 1.
    pub fits: Vec<f32>,
    /// A number or an everyday word, which tells little of the subject.
    pub is_everyday: bool,
}

impl Lexicon {
    pub fn new() -> Self {
        let mut lexicon = Self::default();
        lexicon.learn(FILLER);
        lexicon.fillers = lexicon.meanings;
        lexicon.meanings += SYNONYMS.lines().count();
        let lines = SYNONYMS.lines().zip(lexicon.fillers..);
        let synonyms = lines.flat_map(|(it, meaning)| it.split(", ").map(move |it| (it, meaning)));
        for (word, meaning) in synonyms.clone().filter(|(it, _)| !it.contains(' ')) {
            lexicon.stems.add(&stem(word), meaning);
            lexicon.words.add(word, meaning);
        }
        for (phrase, meaning) in synonyms.filter(|(it, _)| it.contains(' ')) {
            let words = lexicon.learn(phrase);
            lexicon.phrases.push((words, meaning));
        }
        lexicon.everyday = lexicon.learn(EVERYDAY);
        lexicon
    }

    /// The meaning of each word of `text`.
    pub fn learn(&mut self, text: &str) -> Vec<Meaning> {
        let learn = |word| {
            self.words.get(word).unwrap_or_else(|| {
                let meaning = self.stems.add(&stem(word), self.meanings);
                self.meanings = self.meanings.max(meaning + 1);
                self.words.add(word, meaning)
            })
        };
        bare(text).split_whitespace().map(learn).collect()
    }

    /// Every word that is learned from now on, and is new, has this meaning or a later one.
    pub fn next_meaning(&self) -> Meaning {
        self.meanings
    }

    fn is_filler(&self, meaning: Meaning) -> bool {
        meaning < self.fillers
    }

    /// The longest that `words` begin with.
    fn phrase_at(&self, words: &[Meaning]) -> Option<(usize, Meaning)> {
        let is_here = |phrase: &[Meaning]| phrase[0] == words[0] && words.starts_with(phrase);
        let found = self.phrases.iter().filter(|(phrase, _)| is_here(phrase));
        found.map(|(phrase, meaning)| (phrase.len(), *meaning)).max()
    }

    /// Without filler, and with each phrase as one meaning.
    pub fn gist(&self, mut words: &[Meaning]) -> Vec<Meaning> {
        let mut gist = Vec::new();
        while let [first, ..] = words {
            let (length, meaning) = self.phrase_at(words).unwrap_or((1, *first));
            gist.extend((!self.is_filler(meaning)).then_some(meaning));
            words = &words[length..];
        }
        gist
    }

    fn meaning(&self, word: &str) -> Option<Meaning> {
        self.words.get(word).or_else(|| self.stems.get(&stem(word)))
    }

    fn term(&self, typed: &str, meaning: Option<Meaning>, is_last: bool, is_alone: bool) -> Term {
        let mut fits = vec![0.0; self.meanings];
        let mut mark = |fit: f32, is_meant: &dyn Fn(&str) -> bool| {
            let meant = self.words.0.iter().filter(|it| is_meant(&it.0));
            meant.map(|it| fits[it.1] = fit.max(fits[it.1])).count() > 0
        };
        let begun = match meaning {
            None => BEGUN,
            Some(_) if is_last => PART,
            Some(_) => UNLIKELY,
        };
        let is_begun = mark(begun, &|word| word.starts_with(typed));
        let is_long = typed.len() >= LEAST_LETTERS;
        let is_inside = is_long && mark(UNLIKELY, &|word| word.contains(typed));
        if is_inside && is_last {
            mark(PART, &|word| word.ends_with(typed));
        }
        let is_everyday = typed.parse::<u32>().is_ok_and(|number| number > 0)
            || meaning.is_some_and(|it| self.everyday.contains(&it));
        if let Some(meaning) = meaning {
            fits[meaning] = 1.0;
            return Term { typed: typed.into(), fits, is_everyday };
        }
        let singulars = singulars(typed);
        let is_plural = mark(BEGUN, &|word| singulars.iter().any(|one| one.trim_end() == word));
        // A typo is assumed only when nothing is spelled that way.
        if is_long && !(is_begun || is_inside || is_plural) {
            let forms = [typed, typed.strip_suffix('s').unwrap_or(typed)];
            let is_near = |word: &str, form: &str| {
                form.len() >= LEAST_LETTERS && nearly_begins(word.as_bytes(), form.as_bytes())
            };
            // "Wall" is one letter from "call", and more likely a word that no rule has.
            let fit = if typed.len() > 5 || is_alone { MISTYPED } else { UNLIKELY };
            mark(fit, &|word| forms.iter().any(|form| is_near(word, form)));
        }
        Term { typed: typed.into(), fits, is_everyday }
    }

    /// What was asked for, and whether it was asked in a sentence.
    pub fn terms(&self, typed: &str) -> (Vec<Term>, bool) {
        /// More than any question has, and it bounds the work on a pasted page.
        const MOST_WORDS: usize = 30;
        let typed = bare(typed);
        let mut words: Vec<&str> = typed.split_whitespace().take(MOST_WORDS).collect();
        let mut is_sentence = words.len() > 1 && words.iter().any(|it| OBJECTS.contains(it));
        words.retain(|it| !(is_sentence && OBJECTS.contains(it)));
        let known: Vec<_> = words.iter().map(|word| self.meaning(word)).collect();
        let meanings: Vec<_> = known.iter().map(|it| it.unwrap_or(Meaning::MAX)).collect();
        // With nothing else, "can" is the start of "candle", and "will" of a wisp.
        let has_gist = !self.gist(&meanings).is_empty();
        let (mut terms, mut at) = (Vec::new(), 0);
        while at < words.len() {
            // "Long sword" and "under water" are each one word.
            let compound = || {
                let pair = words.get(at..at + 2)?;
                let has_filler = meanings[at..at + 2].iter().any(|&it| self.is_filler(it));
                Some((2, self.meaning(&pair.concat()).filter(|_| !has_filler)?))
            };
            let (length, meaning) = match self.phrase_at(&meanings[at..]).or_else(compound) {
                Some((length, meaning)) => (length, Some(meaning)),
                None => (1, known[at]),
            };
            let typed = words[at..at + length].join(" ");
            at += length;
            if has_gist && meaning.is_some_and(|it| self.is_filler(it)) {
                is_sentence = true;
            } else {
                terms.push(self.term(&typed, meaning, at == words.len(), words.len() == 1));
            }
        }
        (terms, is_sentence)
    }
}
