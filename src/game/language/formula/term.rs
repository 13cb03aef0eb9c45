//! A formula's tree, and the dice that it comes to.

use super::Numbers;
use crate::dice::{self, Dice, Operator};
use crate::game::language::{Given, Name};
use crate::game::limits;
use crate::text::words::whole;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i32),
    Name(Name),
    Dice {
        count: Box<Term>,
        sides: Box<Term>,
        /// Those of dice notation, such as "kh" and 3.
        modifiers: Vec<(&'static str, Option<Term>)>,
    },
    Negated(Box<Term>),
    Bracketed(Box<Term>),
    /// With what follows it in dice notation: a label, or advantage.
    Suffixed(Box<Term>, String),
    Combined(Box<Term>, Operator, Box<Term>),
    Bound {
        is_max: bool,
        of: Vec<Term>,
    },
}

impl Term {
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Dice { count, sides, modifiers } => {
                [&**count, sides].into_iter().chain(modifiers.iter().flat_map(|it| &it.1)).collect()
            }
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Suffixed(inner, _) => vec![inner],
            Self::Combined(left, _, right) => vec![left, right],
            Self::Bound { of, .. } => of.iter().collect(),
        }
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            _ => self.children().into_iter().flat_map(Self::names).collect(),
        }
    }

    /// Without any brackets around it.
    pub fn bare(&self) -> &Self {
        if let Self::Bracketed(inner) = self { inner.bare() } else { self }
    }

    pub fn has_dice(&self) -> bool {
        matches!(self, Self::Dice { .. }) || self.children().into_iter().any(Self::has_dice)
    }

    pub fn dice(&self, numbers: Numbers) -> Result<Dice, String> {
        let number = |term: &Self| term.dice(numbers).map(|it| it.range().0 as i32);
        let notation = |text: String| Dice::read(&text).map_err(|misread| misread.problem);
        Ok(match self {
            Self::Number(number) => Dice::flat(*number),
            Self::Name(name) => Dice::flat(numbers(name)),
            Self::Dice { count, sides, modifiers } => {
                // An unarmed strike has no weapon die to roll.
                let may_be_none = *sides.bare() == Self::Name(Given::WeaponDie.into());
                let (count, sides) = (number(count)?, number(sides)?);
                if count < 1 || (sides == 0 && may_be_none) {
                    return Ok(Dice::flat(0));
                } else if i64::from(count) > dice::MOST_DICE {
                    return Err(format!("one roll takes {} dice at most", whole(dice::MOST_DICE)));
                } else if !(1..=dice::MOST_SIDES).contains(&sides.into()) {
                    return Err(format!("a die has 1 to {} sides", whole(dice::MOST_SIDES)));
                } else if modifiers.is_empty() {
                    return Ok(Dice::pool(count, sides));
                }
                let mut text = format!("{count}d{sides}");
                for (word, term) in modifiers {
                    text += word;
                    text.extend(term.as_ref().map(number).transpose()?.map(|it| it.to_string()));
                }
                notation(text)?
            }
            Self::Negated(inner) => inner.dice(numbers)?.negated(),
            Self::Bracketed(inner) => inner.dice(numbers)?.bracketed(),
            Self::Suffixed(inner, suffix) => {
                notation(format!("{} {suffix}", inner.dice(numbers)?))?
            }
            Self::Combined(left, operator, right) => {
                left.dice(numbers)?.combined(*operator, right.dice(numbers)?)?
            }
            Self::Bound { is_max, of } => {
                let all = of.iter().map(number).collect::<Result<Vec<_>, _>>()?.into_iter();
                Dice::flat(if *is_max { all.max() } else { all.min() }.unwrap_or(0))
            }
        })
    }

    /// The least and the most that it can be for anyone.
    pub(super) fn range(&self) -> (i64, i64) {
        let (least, most) = match self {
            Self::Number(number) => (i64::from(*number), i64::from(*number)),
            Self::Name(name) => (name.least().into(), limits::HIT_POINTS.into()),
            Self::Dice { count, .. } => (count.range().0.clamp(0, 1), dice::LARGEST),
            Self::Negated(inner) => Operator::Minus.range((0, 0), inner.range()),
            Self::Bracketed(inner) | Self::Suffixed(inner, _) => inner.range(),
            Self::Combined(left, operator, right) => operator.range(left.range(), right.range()),
            Self::Bound { is_max, of } => {
                let bound = if *is_max { i64::max } else { i64::min };
                let both = |(a, b), (c, d)| (bound(a, c), bound(b, d));
                of.iter().map(Self::range).reduce(both).unwrap_or_default()
            }
        };
        [least, most].map(|it| it.clamp(-dice::LARGEST, dice::LARGEST)).into()
    }

    /// Text that reads back as the same tree, with each name as `name` gives it.
    pub fn write(&self, name: &dyn Fn(&Name) -> String) -> String {
        // A word must not run into the letters of dice notation.
        let spaced = |term: &Self| match term.write(name) {
            word if matches!(term, Self::Name(_)) && !word.starts_with('{') => format!(" {word} "),
            other => other,
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Name(it) => name(it),
            Self::Dice { count, sides, modifiers } => {
                let mut text = format!("{}d{}", spaced(count), spaced(sides));
                for (word, term) in modifiers {
                    text += word;
                    text.extend(term.as_ref().map(spaced));
                }
                text.trim().into()
            }
            Self::Negated(inner) => format!("-{}", inner.write(name)),
            Self::Bracketed(inner) => format!("({})", inner.write(name)),
            Self::Suffixed(inner, suffix) => format!("{} {suffix}", inner.write(name)),
            Self::Combined(left, operator, right) => {
                let sign = [" + ", " - ", "*", "/"][*operator as usize];
                format!("{}{sign}{}", left.write(name), right.write(name))
            }
            Self::Bound { is_max, of } => {
                let of = Vec::from_iter(of.iter().map(|it| it.write(name))).join(", ");
                format!("{}({of})", if *is_max { "max" } else { "min" })
            }
        }
    }
}
