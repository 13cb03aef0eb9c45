//! How much an entry is about what was asked. A name counts for far more than a mention, a whole
//! name for more than a part of one, and a rare word for more than a common one.

use super::lexicon::{Meaning, PART, Term};

/// What a word of a name is worth, alone and with all the others. Mentions are worth 1 at most.
pub type Worth = (f32, f32);
pub const TITLE: Worth = (1.3, 4.0);
pub const SUBJECT: Worth = (0.2, 3.6);
const HEADING: Worth = (0.5, 3.0);
const FURTHER_WORD: f32 = 0.3;
/// What is left of an everyday word's weight.
const EVERYDAY: f32 = 0.5;
/// How far a mention makes a word common, where a name counts as 1. Many rules mention exhaustion,
/// and it still tells which one is meant.
const IN_PASSING: f32 = 0.3;
/// How many times its score an entry gets when its title was typed, and nothing else.
const THE_VERY_TITLE: f32 = 3.0;
/// What words gain by being in one passage, and by being side by side as they were typed.
const TOGETHER: f32 = 0.4;
const SIDE_BY_SIDE: f32 = 0.6;

/// A paragraph, or a table's row with what it is called.
pub struct Passage {
    pub heading: Vec<Meaning>,
    pub words: Vec<Meaning>,
}

#[derive(Default)]
pub struct Wording {
    /// The title comes first.
    pub names: Vec<(Worth, Vec<Meaning>)>,
    pub passages: Vec<Passage>,
}

pub struct Question {
    terms: Vec<Term>,
    /// Of each term: the fewer entries have it, the more it tells.
    weights: Vec<f32>,
    /// The typed words that no entry has.
    pub unknown: Vec<String>,
}

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

impl Term {
    fn in_name(&self, name: &[Meaning]) -> f32 {
        most(name.iter().map(|&word| self.fits[word]))
    }

    /// Part of a word counts only in a name, or "rest" would find every forest.
    fn mentioned_by(&self, word: Meaning) -> f32 {
        if self.fits[word] > PART { self.fits[word] } else { 0.0 }
    }

    fn mentions(&self, passage: &Passage) -> f32 {
        passage.words.iter().map(|&word| self.mentioned_by(word)).sum()
    }

    fn is_in(&self, wording: &Wording) -> f32 {
        let mentioned = most(wording.passages.iter().map(|it| self.mentions(it).min(1.0)));
        most(wording.all_names().map(|(_, name)| self.in_name(name))).max(mentioned * IN_PASSING)
    }
}

impl Wording {
    fn all_names(&self) -> impl Iterator<Item = (Worth, &[Meaning])> {
        let headings = self.passages.iter().map(|it| (HEADING, &it.heading[..]));
        self.names.iter().map(|(worth, name)| (*worth, &name[..])).chain(headings)
    }
}

impl Question {
    pub fn new(terms: Vec<Term>, among: &[Wording]) -> Self {
        let mut question = Self { terms: Vec::new(), weights: Vec::new(), unknown: Vec::new() };
        for term in terms {
            let entries: f32 = among.iter().map(|it| term.is_in(it)).sum();
            if entries > 0.0 {
                let rarity = (1.0 + among.len() as f32 / (entries + 2.0)).ln();
                question.weights.push(if term.is_everyday { rarity * EVERYDAY } else { rarity });
                question.terms.push(term);
            } else {
                question.unknown.push(term.typed);
            }
        }
        question
    }

    fn weighed(&self) -> impl Iterator<Item = (&Term, f32)> {
        self.terms.iter().zip(self.weights.iter().copied())
    }

    fn named(&self, term: &Term, (alone, whole): Worth, name: &[Meaning]) -> f32 {
        let fit = term.in_name(name);
        if fit == 0.0 {
            return 0.0;
        }
        let typed = name.iter().map(|&word| most(self.terms.iter().map(|it| it.fits[word])));
        let share = typed.sum::<f32>() / name.len() as f32;
        // Of two names that were both typed, the longer says more.
        let whole = whole + FURTHER_WORD * (name.len() - 1) as f32;
        fit * (alone + (whole - alone) * share * share * share)
    }

    fn closeness(&self, passage: &Passage) -> f32 {
        let found =
            || self.weighed().map(|(term, weight)| weight * term.mentions(passage).min(1.0));
        let mut closeness = TOGETHER * (found().sum::<f32>() - most(found()));
        for (terms, weights) in self.terms.windows(2).zip(self.weights.windows(2)) {
            let fit = |it: &[Meaning]| terms[0].mentioned_by(it[0]) * terms[1].mentioned_by(it[1]);
            closeness +=
                SIDE_BY_SIDE * (weights[0] + weights[1]) * most(passage.words.windows(2).map(fit));
        }
        closeness
    }

    /// Its score, and the share of the question that it has.
    pub fn score(&self, wording: &Wording) -> (f32, f32) {
        let (mut score, mut found, mut missing) = (0.0, 0.0, 0.0);
        for (term, weight) in self.weighed() {
            let named = most(wording.all_names().map(|(worth, it)| self.named(term, worth, it)));
            let mentions: f32 = wording.passages.iter().map(|it| term.mentions(it)).sum();
            let strength = named + mentions / (mentions + 1.0) / (1.0 + named);
            score += weight * strength;
            *if strength > 0.0 { &mut found } else { &mut missing } += weight;
        }
        if score == 0.0 {
            return (0.0, 0.0);
        }
        score += most(wording.passages.iter().map(|it| self.closeness(it)));
        let title = &wording.names[0].1;
        let is_title = title.len() == self.terms.len()
            && self.terms.iter().zip(title).all(|(term, &word)| term.fits[word] == 1.0);
        let share = found / (found + missing);
        (score * (1.0 + share) * if is_title { THE_VERY_TITLE } else { 1.0 }, share)
    }

    /// Which of a table's `rows` were asked for: those named, or else, unless the whole entry was
    /// named, those that mention the most. With nothing to choose by, all of them.
    pub fn asks_for(&self, wording: &Wording, rows: &[Passage]) -> Vec<bool> {
        let title = &wording.names[0].1;
        let beyond_title = || self.weighed().filter(|(term, _)| term.in_name(title) <= PART);
        let scores = |fit: &dyn Fn(&Term, &Passage) -> f32| -> Vec<f32> {
            let score = |row| beyond_title().map(|(term, weight)| weight * fit(term, row)).sum();
            rows.iter().map(score).collect()
        };
        let mut found = scores(&|term, row| self.named(term, HEADING, &row.heading));
        if found.iter().all(|&it| it == 0.0) && beyond_title().count() == self.terms.len() {
            found = scores(&|term, row| term.mentions(row).min(1.0));
        }
        let best = most(found.iter().copied());
        found.iter().map(|&it| it >= best * 0.6).collect()
    }
}
