//! Amounts and conditions in words.

use super::Describer;
use crate::dice::{Dice, Operator};
use crate::game::language::{Clause, Formula, Given, Name, Number, OnlyIf, Sign, Stat, Term};
use crate::rules::language::vocabulary::{self, Fact};
use crate::text::keyed::Keyed;
use crate::text::words::{list, whole};

/// A formula, without any minus in front.
pub struct Amount {
    pub words: String,
    /// It is a number or dice, and so can stand before a noun.
    pub is_plain: bool,
    pub is_negative: bool,
}

impl Amount {
    /// "2d6 fire damage", or "fire damage equal to their level".
    pub fn of(&self, noun: &str) -> String {
        match self.is_plain {
            true => format!("{self} {noun}"),
            false => format!("{noun} equal to {self}"),
        }
    }

    /// "+2", or "− their level".
    pub fn signed(&self) -> String {
        let (sign, gap) =
            (["+", "−"][usize::from(self.is_negative)], [" ", ""][usize::from(self.is_plain)]);
        format!("{sign}{gap}{}", self.words)
    }

    /// "Doom +1", or "Doom rises by their level".
    pub fn moves(&self, name: &str) -> String {
        match self.is_plain {
            true => format!("{name} {}", self.signed()),
            false if self.is_negative => format!("{name} falls by {}", self.words),
            false => format!("{name} rises by {}", self.words),
        }
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.is_negative {
            true => formatter.write_str(&self.signed()),
            false => formatter.write_str(&self.words),
        }
    }
}

const HIT_DIE: Name = Name::Own(Stat::Number(Number::HitDie));

impl Describer<'_> {
    /// Unless it waits on something that is not known here.
    fn dice(self, term: &Term) -> Option<Dice> {
        let is_known = term.names().into_iter().all(|it| self.number(it).is_some());
        is_known.then(|| term.dice(&|it| self.number(it).unwrap_or(0)).ok())?
    }

    fn plain(self, term: &Term) -> Option<i64> {
        self.dice(term).map(|it| it.range()).filter(|it| it.0 == it.1).map(|it| it.0)
    }

    fn term(self, term: &Term) -> String {
        if let Some(dice) = self.dice(term) {
            return self.plain(term).map_or_else(|| dice.to_string(), whole);
        }
        match term {
            Term::Number(number) => whole(*number),
            Term::Name(name) => vocabulary::in_words(self.world, name),
            Term::Dice { count, sides, .. } => match (self.plain(count), self.plain(sides)) {
                (_, Some(sides)) => format!("as many d{sides} as {}", self.term(count.bare())),
                (Some(1), _) if *sides.bare() == Term::Name(HIT_DIE) => {
                    "a roll of their Hit Die".into()
                }
                (Some(1), _) if *sides.bare() == Term::Name(Given::WeaponDie.into()) => {
                    "a roll of the weapon's die".into()
                }
                _ if [count, sides].map(|it| it.bare().clone())
                    == [Given::WeaponDice, Given::WeaponDie].map(|it| Term::Name(it.into())) =>
                {
                    "a roll of the weapon's dice".into()
                }
                (Some(1), _) => format!("a die the size of {}", self.term(sides.bare())),
                _ => format!("{} dice the size of {}", self.term(count), self.term(sides)),
            },
            Term::Negated(inner) => format!("minus {}", self.term(inner)),
            Term::Bracketed(inner) => format!("({})", self.term(inner)),
            Term::Suffixed(inner, suffix) => format!("{} {suffix}", self.term(inner)),
            Term::Combined(left, operator, right) => self.combined(left, *operator, right),
            Term::Bound { is_max, of } => {
                let (limits, rest): (Vec<&Term>, _) =
                    of.iter().partition(|it| self.plain(it).is_some());
                let [most, higher] = if *is_max { ["least", "higher"] } else { ["most", "lower"] };
                match (&rest[..], &limits[..]) {
                    ([amount], [limit]) => {
                        format!("{} (at {most} {})", self.term(amount), self.term(limit))
                    }
                    _ => {
                        let all = Vec::from_iter(of.iter().map(|it| self.term(it)));
                        format!("the {higher} of {}", list(&all))
                    }
                }
            }
        }
    }

    fn combined(self, left: &Term, operator: Operator, right: &Term) -> String {
        let [one, other] = [left, right].map(|it| self.term(it));
        let is_half_of_it = matches!(right, Term::Combined(whole, Operator::Over, by)
            if **whole == *left && **by == Term::Number(2));
        match (self.plain(left), operator, self.plain(right)) {
            (_, Operator::Plus | Operator::Minus, Some(0)) => one,
            (_, Operator::Minus, _) if is_half_of_it => format!("half {one}, rounded up"),
            (_, Operator::Plus, Some(number @ ..0)) => format!("{one} − {}", -number),
            (_, Operator::Plus, _) => format!("{one} + {other}"),
            (_, Operator::Minus, _) => format!("{one} − {other}"),
            (_, Operator::Times, Some(2)) => format!("twice {one}"),
            (Some(2), Operator::Times, _) => format!("twice {other}"),
            (_, Operator::Times, Some(_)) => format!("{other} times {one}"),
            (_, Operator::Times, _) => format!("{one} times {other}"),
            (_, Operator::Over, Some(2)) => format!("half {one}"),
            (_, Operator::Over, _) => format!("{one} divided by {other}"),
        }
    }

    pub fn amount(self, formula: &Formula) -> Amount {
        let Some(term) = formula.tree() else {
            return Amount { words: formula.text().into(), is_plain: true, is_negative: false };
        };
        let (words, is_negative) = match (self.plain(term), term) {
            (Some(number), _) => (whole(number.abs()), number < 0),
            (_, Term::Negated(inner)) => (self.term(inner), true),
            _ => (self.term(term), false),
        };
        Amount { words, is_plain: self.dice(term).is_some(), is_negative }
    }

    fn clause(self, Clause { is_denied, left, comparison }: &Clause) -> String {
        let fact = if let Term::Name(name) = left { Fact::of(self.world, name) } else { None };
        let (sign, right) = match (comparison, fact) {
            (None, Some(fact)) => return fact.in_words(!is_denied),
            (None, None) => (Sign::Over, &Term::Number(0)),
            (Some((sign, right)), _) => (*sign, right),
        };
        let verb = match sign {
            _ if !is_denied => sign.label(),
            Sign::AtLeast => Sign::Under.label(),
            Sign::AtMost => Sign::Over.label(),
            Sign::Over => Sign::AtMost.label(),
            Sign::Under => Sign::AtLeast.label(),
            Sign::Equal => "is not",
        };
        format!("{} {verb} {}", self.term(left), self.term(right))
    }

    /// "they are prone and the damage is at least 10".
    pub fn only_if(self, only_if: &OnlyIf) -> String {
        let general = Self::new(self.world);
        let all = |list: &Vec<Clause>| {
            Vec::from_iter(list.iter().map(|it| general.clause(it))).join(" and ")
        };
        let lists = only_if.tree().map(|lists| Vec::from_iter(lists.iter().map(all)));
        lists.map_or_else(|| format!("“{}”", only_if.text()), |it| it.join(", or "))
    }

    /// ", if they are prone", or nothing.
    pub(super) fn proviso(self, only_if: &OnlyIf) -> String {
        if only_if.is_empty() { String::new() } else { format!(", if {}", self.only_if(only_if)) }
    }
}
