//! Dice with names in them, such as "1d4 + con" or "level d6", and the conditions that compare them.
//!
//! Text is parsed once, where it enters. What cannot be read keeps its text and its `Mistake`, so
//! that a file with one still opens whole.

mod reading;
mod term;

pub use reading::Phrases;
pub use term::Term;

use super::{Name, Number, Stat};
use crate::dice::Dice;
use crate::game::limits;
use crate::keyed;
use crate::text::keyed::Keyed;
use crate::text::words::whole;
use reading::Reader;
use std::fmt;
use std::rc::Rc;

/// What each name stands for.
pub type Numbers<'a> = &'a dyn Fn(&Name) -> i32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A word that is no name.
    Unknown(String),
    Other(String),
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown(word) => write!(formatter, "“{word}” is not known"),
            Self::Other(problem) => formatter.write_str(problem),
        }
    }
}

/// Text and its tree. By default there is neither.
#[derive(Clone)]
pub struct Parsed<Tree>(Option<Rc<Reading<Tree>>>);

struct Reading<Tree> {
    text: String,
    tree: Result<Tree, Mistake>,
}

pub type Formula = Parsed<Term>;

/// It holds if all the clauses of any one list do, or if it is empty.
pub type OnlyIf = Parsed<Vec<Vec<Clause>>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub is_denied: bool,
    pub left: Term,
    /// Without one, it holds above 0.
    pub comparison: Option<(Sign, Term)>,
}

keyed! {
    pub enum Sign {
        AtLeast = ">=" "is at least",
        AtMost = "<=" "is at most",
        Over = ">" "is over",
        Under = "<" "is under",
        Equal = "=" "is",
    }
}

impl<Tree> Parsed<Tree> {
    fn of(text: &str, read: &dyn Fn() -> Result<Tree, Mistake>) -> Self {
        Self((!text.trim().is_empty()).then(|| Reading { text: text.into(), tree: read() }.into()))
    }

    pub fn text(&self) -> &str {
        self.0.as_ref().map_or("", |it| &it.text)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.0.as_ref()?.tree.as_ref().ok()
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        self.0.as_ref()?.tree.as_ref().err()
    }
}

impl Formula {
    pub fn read(text: &str) -> Self {
        Self::of(text, &|| Reader::new(text, &[]).formula())
    }

    /// As a DM types it. It is kept with keys in place of the phrases, which a rename would break.
    pub fn typed(text: &str, phrases: &Phrases) -> Self {
        match Self::of(text, &|| Reader::new(text, phrases).formula()) {
            typed if typed.tree().is_none() => typed,
            typed if Self::read(text).tree() == typed.tree() => Self::read(text.trim()),
            typed => Self::read(&typed.write(&Name::written)),
        }
    }

    /// With each name as `name` gives it.
    pub fn write(&self, name: &dyn Fn(&Name) -> String) -> String {
        self.tree().map_or_else(|| self.text().into(), |it| it.write(name))
    }

    pub fn names(&self) -> Vec<&Name> {
        self.tree().map(Term::names).unwrap_or_default()
    }

    pub fn reads(&self, name: impl Into<Name>) -> bool {
        self.names().contains(&&name.into())
    }

    /// If it is nothing but a number.
    pub fn plain(&self) -> Option<i32> {
        match self.tree()? {
            Term::Number(number) => Some(*number),
            Term::Negated(inner) if matches!(**inner, Term::Number(_)) => {
                inner.dice(&|_| 0).ok().map(|it| -it.range().0 as i32)
            }
            _ => None,
        }
    }

    /// An empty one is 0.
    pub fn dice(&self, numbers: Numbers) -> Result<Dice, String> {
        let Some(reading) = &self.0 else { return Ok(Dice::flat(0)) };
        let dice = reading.tree.as_ref().map_err(Mistake::to_string)?.dice(numbers)?;
        let (least, most) = dice.range();
        match most.max(-least) > limits::HIT_POINTS.into() {
            true => Err(format!("it can pass {}", whole(limits::HIT_POINTS))),
            false => Ok(dice),
        }
    }

    /// The least that it can come to, unless it is empty or fails.
    pub fn least(&self, numbers: Numbers) -> Option<i32> {
        self.tree().and(self.dice(numbers).ok()).map(|it| it.range().0 as i32)
    }

    /// For a creature of whom nothing is known.
    pub fn sample(&self) -> Result<Dice, String> {
        self.dice(&|name| 1 + i32::from(name.stat() == Some(&Stat::Number(Number::Proficiency))))
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        Self::read(&number.to_string())
    }
}

impl Clause {
    fn holds(&self, numbers: Numbers) -> bool {
        let number = |term: &Term| term.dice(numbers).map_or(0, |it| it.range().0);
        let left = number(&self.left);
        let is_so = match &self.comparison {
            None => left > 0,
            Some((Sign::AtLeast, right)) => left >= number(right),
            Some((Sign::AtMost, right)) => left <= number(right),
            Some((Sign::Over, right)) => left > number(right),
            Some((Sign::Under, right)) => left < number(right),
            Some((Sign::Equal, right)) => left == number(right),
        };
        is_so != self.is_denied
    }

    pub fn write(&self, name: &dyn Fn(&Name) -> String) -> String {
        let mut words = Vec::from_iter(self.is_denied.then(|| "not".into()));
        words.push(self.left.write(name));
        words.extend(self.comparison.iter().flat_map(|it| [it.0.key().into(), it.1.write(name)]));
        words.join(" ")
    }
}

impl OnlyIf {
    pub fn read(text: &str) -> Self {
        Self::of(text, &|| Reader::new(text, &[]).clauses())
    }

    pub fn any_of(lists: &[Vec<Clause>]) -> Self {
        let all = |list: &Vec<Clause>| {
            Vec::from_iter(list.iter().map(|it| it.write(&Name::written))).join(" and ")
        };
        Self::read(&Vec::from_iter(lists.iter().map(all)).join(" or "))
    }

    /// One that cannot be read never does.
    pub fn holds(&self, numbers: Numbers) -> bool {
        let all = |list: &Vec<Clause>| list.iter().all(|it| it.holds(numbers));
        self.is_empty() || self.tree().is_some_and(|lists| lists.iter().any(all))
    }

    pub fn names(&self) -> Vec<&Name> {
        let clauses = self.tree().into_iter().flatten().flatten();
        let terms = clauses.flat_map(|it| it.comparison.iter().map(|it| &it.1).chain([&it.left]));
        terms.flat_map(Term::names).collect()
    }

    /// Whether it can hold only while this fact does.
    pub fn requires(&self, fact: impl Into<Name>) -> bool {
        let fact = Term::Name(fact.into());
        let is_it = |it: &Clause| !it.is_denied && it.comparison.is_none() && it.left == fact;
        self.tree().is_some_and(|lists| lists.iter().all(|list| list.iter().any(is_it)))
    }

    pub fn asks_about_the_other(&self) -> bool {
        self.names().iter().any(|it| matches!(it, Name::Other(_)))
    }
}

impl<Tree> Default for Parsed<Tree> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Tree> PartialEq for Parsed<Tree> {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl<Tree> Eq for Parsed<Tree> {}

impl<Tree> fmt::Debug for Parsed<Tree> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

as_text!(Formula, Formula::read, Formula::text);
as_text!(OnlyIf, OnlyIf::read, OnlyIf::text);
