//! Reads formulas and conditions. The grammar is that of dice notation, with names for numbers.
//!
//! ```text
//! only-if = clause {("and" | "or") clause}
//! clause  = ["not"] sum [("<" | "<=" | "=" | ">=" | ">") sum]
//! sum     = product {("+" | "-") product}
//! product = factor {("*" | "x" | "/") factor}
//! factor  = {"+" | "-"} (simple | [simple] "d" simple {modifier [simple]}) ["[" label "]"] [edge]
//! simple  = number | name | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")"
//! ```

use super::{Clause, Mistake, Sign, Term};
use crate::dice::{self, Operator};
use crate::game::language::Name;
use crate::text::keyed::Keyed;

/// Further words for names, such as a tracker's own.
pub type Phrases = [(String, Name)];

type Read<T> = Result<T, Mistake>;

const MOST_FACTORS: usize = 100;
const DICE_MODIFIERS: [&str; 13] =
    ["kh", "kl", "k", "dh", "dl", "ro<=", "ro>=", "ro<", "ro>", "ro=", "ro", "min", "!"];
const EDGES: [&str; 5] = ["advantage", "adv", "disadvantage", "disadv", "dis"];

fn mistake<T>(problem: &str) -> Read<T> {
    Err(Mistake::Other(problem.into()))
}

/// Without the signs that phones put in, and but for what is in braces in lowercase.
fn plain(text: &str) -> String {
    let mut is_in_braces = false;
    let letter = |it| {
        is_in_braces = it == '{' || (is_in_braces && it != '}');
        match it {
            _ if is_in_braces => it,
            '’' => '\'',
            _ => dice::plain_letter(it),
        }
    };
    text.replace('≥', ">=").replace('≤', "<=").chars().map(letter).collect()
}

/// The key of a table's own tracker or condition may have capitals, and nothing else does.
fn name_in_braces(key: &str) -> Name {
    let lowered = key.to_ascii_lowercase();
    let ends = ["own.", "under.", "immune."].map(|it| Some(lowered.find(it)? + it.len()));
    let end = ends.into_iter().flatten().min().unwrap_or(key.len());
    Name::read(&format!("{}{}", &lowered[..end], &key[end..]))
}

pub(super) struct Reader<'a> {
    text: String,
    at: usize,
    phrases: &'a Phrases,
    factors: usize,
    edge: Option<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &str, phrases: &'a Phrases) -> Self {
        Self { text: plain(text), at: 0, phrases, factors: 0, edge: None }
    }

    pub fn formula(mut self) -> Read<Term> {
        self.note_edge();
        let term = self.sum()?;
        self.finish()?;
        Ok(self.edge.iter().fold(term, |term, edge| Term::Suffixed(term.into(), edge.to_string())))
    }

    pub fn clauses(mut self) -> Read<Vec<Vec<Clause>>> {
        let (mut any, mut all) = (Vec::new(), vec![self.clause()?]);
        loop {
            if self.take_word("or") {
                any.push(std::mem::take(&mut all));
            } else if !self.take_word("and") {
                any.push(all);
                return self.finish().map(|()| any);
            }
            all.push(self.clause()?);
        }
    }

    fn rest(&mut self) -> &str {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        &self.text[self.at..]
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.rest().starts_with(word);
        self.at += if is_there { word.len() } else { 0 };
        is_there
    }

    /// Not if it only begins a longer one.
    fn is_at_word(&mut self, word: &str) -> bool {
        self.rest().strip_prefix(word).is_some_and(|it| !it.starts_with(char::is_alphabetic))
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.is_at_word(word) && self.take(word)
    }

    fn finish(&mut self) -> Read<()> {
        if self.rest().is_empty() { Ok(()) } else { self.stuck() }
    }

    /// Names what stands where it cannot go on.
    fn stuck<T>(&mut self) -> Read<T> {
        let Some(letter) = self.rest().chars().next() else {
            return mistake("it ends too soon");
        };
        let start = self.text[..self.at].trim_end_matches(char::is_alphabetic).len();
        let word = self.text[start..].split(|it: char| !it.is_alphabetic()).next().unwrap_or("");
        let (word, is_mid_word) = (word.to_string(), start < self.at);
        if !letter.is_alphanumeric() && letter != '{' {
            mistake(&format!("“{letter}” does not belong there"))
        } else if letter.is_alphabetic() && (is_mid_word || self.name()?.is_none()) {
            Err(Mistake::Unknown(word))
        } else {
            mistake("two things stand together with no sign between them")
        }
    }

    fn clause(&mut self) -> Read<Clause> {
        self.factors = 0;
        let (is_denied, left) = (self.take_word("not"), self.sum()?);
        let sign = Sign::ALL.iter().copied().find(|it| self.take(it.key()));
        self.take("=");
        let comparison = sign.map(|sign| Ok((sign, self.sum()?))).transpose()?;
        if left.has_dice() || comparison.as_ref().is_some_and(|it| it.1.has_dice()) {
            return mistake("an “only if” cannot roll dice, though a trigger can");
        }
        Ok(Clause { is_denied, left, comparison })
    }

    fn sum(&mut self) -> Read<Term> {
        self.chain(&[("+", Operator::Plus), ("-", Operator::Minus)], Self::product)
    }

    fn product(&mut self) -> Read<Term> {
        let signs = [("*", Operator::Times), ("x", Operator::Times), ("/", Operator::Over)];
        self.chain(&signs, Self::factor)
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> Read<Term>,
    ) -> Read<Term> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = signs.iter().find(|it| self.take(it.0)) {
            let right = operand(self)?;
            if operator == Operator::Over && matches!(right.range(), (..=0, 0..)) {
                let divisor = right.write(&Name::key);
                return mistake(&format!(
                    "it divides by “{divisor}”, which can be zero: write max(1, {divisor}) there"
                ));
            }
            left = Term::Combined(left.into(), operator, right.into());
        }
        Ok(left)
    }

    fn factor(&mut self) -> Read<Term> {
        self.factors += 1;
        if self.factors > MOST_FACTORS {
            return mistake("it is too long");
        } else if self.take("-") {
            return Ok(Term::Negated(self.factor()?.into()));
        }
        self.take("+");
        let simple = self.simple()?;
        let mut term = match (self.sides()?, simple) {
            (Some(sides), count) => self.dice(count.unwrap_or(Term::Number(1)), sides)?,
            (None, Some(simple)) => simple,
            (None, None) => return self.stuck(),
        };
        if self.take("[") {
            let Some((label, _)) = self.rest().split_once(']') else {
                return mistake("a label has no closing “]”");
            };
            let label = format!("[{label}]");
            (self.at, term) = (self.at + label.len() - 1, Term::Suffixed(term.into(), label));
        }
        self.note_edge();
        Ok(term)
    }

    fn note_edge(&mut self) {
        self.edge = self.edge.or_else(|| EDGES.into_iter().find(|it| self.take_word(it)));
    }

    /// What follows a "d", if one comes next.
    fn sides(&mut self) -> Read<Option<Term>> {
        let start = self.at;
        if !(self.take("d") || self.take("w")) {
            return Ok(None);
        }
        let sides = if self.take("%") { Some(Term::Number(100)) } else { self.simple()? };
        if sides.is_none() {
            if !self.text[start..].trim_start()[1..].starts_with(char::is_alphabetic) {
                let is_a_word = self.rest().starts_with(char::is_alphabetic);
                return if is_a_word { self.stuck() } else { mistake("a die has no size") };
            }
            self.at = start;
        }
        Ok(sides)
    }

    fn dice(&mut self, count: Term, sides: Term) -> Read<Term> {
        let mut modifiers = Vec::new();
        while let Some(word) = DICE_MODIFIERS.into_iter().find(|it| self.take(it)) {
            modifiers.push((word, if word == "!" { None } else { self.simple()? }));
        }
        let numbers = modifiers.iter().flat_map(|it| &it.1);
        if numbers.chain([&count, &sides]).any(Term::has_dice) {
            return mistake("the number and the size of dice cannot be rolled");
        }
        Ok(Term::Dice { count: count.into(), sides: sides.into(), modifiers })
    }

    fn simple(&mut self) -> Read<Option<Term>> {
        let rest = self.rest();
        let digits = &rest[..rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len())];
        if !digits.is_empty() {
            let number = digits.parse().ok().filter(|&it| i64::from(it) <= dice::LARGEST);
            self.at += digits.len();
            return number
                .map_or(mistake("a number is too large"), |it| Ok(Some(Term::Number(it))));
        } else if let Some(name) = self.name()? {
            ["modifier", "mod", "bonus"].iter().any(|filler| self.take(filler));
            return Ok(Some(Term::Name(name)));
        }
        let Some(opening) = ["(", "max(", "min("].into_iter().find(|it| self.take(it)) else {
            return Ok(None);
        };
        let mut of = vec![self.sum()?];
        while opening != "(" && self.take(",") {
            of.push(self.sum()?);
        }
        if self.rest().is_empty() {
            mistake("a bracket is not closed")
        } else if !self.take(")") {
            self.stuck()
        } else if opening == "(" {
            Ok(of.pop().map(|it| Term::Bracketed(it.into())))
        } else if of.iter().any(Term::has_dice) {
            mistake("max and min take numbers, and no dice")
        } else {
            Ok(Some(Term::Bound { is_max: opening == "max(", of }))
        }
    }

    fn name(&mut self) -> Read<Option<Name>> {
        if self.take("{") {
            let Some((key, _)) = self.rest().split_once('}') else {
                return mistake("a “{” is not closed");
            };
            let (name, length) = (name_in_braces(key.trim_end()), key.len() + 1);
            self.at += length;
            return Ok(Some(name));
        }
        let phrases = self.phrases.iter().map(|(phrase, name)| (plain(phrase), name.clone()));
        let phrases = phrases.filter(|it| it.0.starts_with(char::is_alphabetic));
        let mut found = Vec::from_iter(phrases.filter(|it| self.is_at_word(&it.0)));
        let rest = self.rest();
        let begins =
            |word: &str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        let bare = Name::bare_words().filter(|it| begins(it.0));
        found.extend(bare.map(|(word, name)| (word.into(), name)));
        // The longest, and of equals the first.
        let found = found.into_iter().rev().max_by_key(|it| it.0.len());
        self.at += found.as_ref().map_or(0, |it| it.0.len());
        Ok(found.map(|it| it.1))
    }
}
