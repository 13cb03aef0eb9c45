//! Dice notation, rolling and exact odds, all from one tree.

mod notation;
mod odds;
mod roll;
pub mod tray;

pub use notation::{Misread, plain_letter};
pub use odds::Odds;
pub use roll::{Face, Random, Roll, seeded};

use crate::text::words;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const MOST_DICE: i64 = 1000;
pub const MOST_SIDES: i64 = 1000;
/// How many times one exploding die is rolled again.
pub const MOST_EXPLOSIONS: i64 = 20;
pub const MOST_CHARACTERS: usize = 200;
pub const MOST_BRACKETS: usize = 20;
/// No result, and no step on the way to it, may pass this.
pub const LARGEST: i64 = 1_000_000_000;

/// A dice expression that is known to be within the limits and never to divide by zero.
///
/// ```
/// let dice = houserules::dice::Dice::read("2W8+10").unwrap();
/// assert_eq!(dice.range(), (12, 26));
/// assert_eq!(dice.mean(), Some(19.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Dice(Node);

/// Stored as its tree, since notation does not read back to the very same one.
impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let node = Some(Node::deserialize(input)?).filter(Node::is_within_limits);
        node.map(Self).ok_or_else(|| serde::de::Error::custom("dice past the limits"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Node {
    Number(i64),
    Pool(Pool),
    Negated(Box<Node>),
    Bracketed(Box<Node>),
    Labeled(Box<Node>, String),
    Combined(Box<Node>, Operator, Box<Node>),
}

/// Dice of one size. Each is rerolled, raised to its minimum and exploded; then some are kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pool {
    count: i64,
    sides: i64,
    /// Faces in this span are rolled once more.
    reroll: Option<(i64, i64)>,
    minimum: i64,
    explodes: bool,
    keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Keep {
    count: i64,
    highest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

impl Dice {
    pub fn read(text: &str) -> Result<Self, Misread> {
        notation::read(text).map(Self)
    }

    pub fn pool(count: i32, sides: i32) -> Self {
        let count = i64::from(count).clamp(0, MOST_DICE);
        Self(Node::Pool(Pool::plain(count, i64::from(sides).clamp(1, MOST_SIDES))))
    }

    pub fn flat(number: i32) -> Self {
        Self(Node::Number(number.into()))
    }

    pub fn negated(self) -> Self {
        match self.0 {
            Node::Number(number) => Self(Node::Number(-number)),
            other => Self(Node::Negated(other.into())),
        }
    }

    pub fn bracketed(self) -> Self {
        match self.0 {
            Node::Number(_) | Node::Pool(_) => self,
            other => Self(Node::Bracketed(other.into())),
        }
    }

    /// Numbers are worked out, so that 2d4 + 4 + 5 × 0 is 2d4 + 4.
    pub fn combined(self, operator: Operator, other: Self) -> Result<Self, String> {
        use {Node::*, Operator::*};
        if operator == Over && matches!(other.range(), (..=0, 0..)) {
            return Err("it divides by zero".into());
        }
        let (least, most) = operator.range(self.range(), other.range());
        if least < -LARGEST || most > LARGEST {
            return Err(format!("it can pass {}", words::whole(LARGEST)));
        }
        Ok(Self(match (self.0, operator, other.0) {
            (Number(_), _, Number(_)) => Number(least),
            (Number(0), Plus, dice) => dice,
            (dice, Plus | Minus, Number(number)) => dice.plus(operator.apply(0, number)),
            (left, _, right) => Combined(left.into(), operator, right.into()),
        }))
    }

    /// Two d20, keeping one.
    pub fn d20_twice(highest: bool) -> Self {
        Self(Node::Pool(Pool { keep: Some(Keep { count: 1, highest }), ..Pool::plain(2, 20) }))
    }

    /// With twice the dice, and the same modifiers.
    pub fn doubled(&self) -> Self {
        self.with_pools(&|pool| match pool.keep {
            None => Pool { count: pool.count * 2, ..pool.clone() }.notation(),
            Some(_) => format!("({0} + {0})", pool.notation()),
        })
    }

    /// With the highest face of each die added, and the same modifiers.
    pub fn plus_maximum(&self) -> Self {
        let outline = self.0.write(&mut |_| "d".into());
        let is_sum = !["×", "/", "−d", "− d"].iter().any(|step| outline.contains(step));
        let (open, close) = if is_sum { ("", "") } else { ("(", ")") };
        self.with_pools(&|pool| {
            format!("{open}{} + {}{close}", pool.notation(), pool.kept() * pool.sides)
        })
    }

    /// With any smaller dice made of this size.
    pub fn with_sides(&self, least: i32) -> Self {
        self.with_pools(&|pool| {
            Pool { sides: pool.sides.max(least.into()), ..pool.clone() }.notation()
        })
    }

    /// With each lower face counted as this one.
    pub fn with_minimum(&self, least: i64) -> Self {
        self.with_pools(&|pool| Pool { minimum: least, ..pool.clone() }.notation())
    }

    /// With each face up to this one rolled once more.
    pub fn with_rerolls(&self, most: i64) -> Self {
        self.with_pools(&|pool| Pool { reroll: Some((1, most)), ..pool.clone() }.notation())
    }

    /// Reading the result back keeps it within the limits. Past them, the dice stay as they were.
    fn with_pools(&self, rewrite: &dyn Fn(&Pool) -> String) -> Self {
        Self::read(&self.0.write(&mut |pool| rewrite(pool))).unwrap_or_else(|_| self.clone())
    }

    /// "−1d4" as 1d4 and −1. Anything else is itself and 1.
    pub fn without_minus(self) -> (Self, i32) {
        match self.0 {
            Node::Negated(inner) => (Self(*inner), -1),
            other => (Self(other), 1),
        }
    }

    /// The first dice alone, or the whole if it has none.
    pub fn first_pool(&self) -> Self {
        let mut first = None;
        self.0.write(&mut |pool| {
            first.get_or_insert_with(|| pool.clone());
            String::new()
        });
        first.map_or_else(|| self.clone(), |pool| Self(Node::Pool(pool)))
    }

    /// Of the first dice in it, counting those that are kept.
    pub fn first_count_and_sides(&self) -> Option<(i32, i32)> {
        let Node::Pool(pool) = self.first_pool().0 else { return None };
        Some((pool.kept() as i32, pool.sides as i32))
    }

    /// Its plain dice, as counts (below zero to take away) and sides, and the number beside them.
    pub fn as_sum(&self) -> Option<(Vec<(i32, i32)>, i32)> {
        let mut dice = Vec::new();
        let flat = self.0.gather(1, &mut dice)?;
        Some((dice, flat as i32))
    }

    /// With this added to the number beside its dice, so "1d8 + 4" and 2 give "1d8 + 6".
    pub fn plus(&self, more: i32) -> Self {
        let (dice, flat) = match self.as_sum() {
            Some((dice, flat)) => {
                (dice.iter().map(|(count, sides)| format!("{count:+}d{sides}")).collect(), flat)
            }
            None => (self.to_string(), 0),
        };
        let flat = Some(flat + more).filter(|&it| it != 0 || dice.is_empty());
        let sum = dice + &flat.map(|it| format!("{it:+}")).unwrap_or_default();
        Self::read(sum.trim_start_matches('+')).unwrap_or_else(|_| self.clone())
    }

    /// The least and the most that it can show.
    pub fn range(&self) -> (i64, i64) {
        self.0.range()
    }
}

impl Node {
    fn is_within_limits(&self) -> bool {
        match self {
            Self::Number(number) => i32::try_from(*number).is_ok(),
            Self::Pool(pool) => {
                (0..=MOST_DICE).contains(&pool.count)
                    && (1..=MOST_SIDES).contains(&pool.sides)
                    && (0..=MOST_SIDES).contains(&pool.minimum)
                    && pool.keep.is_none_or(|keep| (0..=pool.count).contains(&keep.count))
            }
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labeled(inner, _) => {
                inner.is_within_limits()
            }
            Self::Combined(left, operator, right) => {
                left.is_within_limits()
                    && right.is_within_limits()
                    && !(*operator == Operator::Over && matches!(right.range(), (..=0, 0..)))
                    && (-LARGEST..=LARGEST).contains(&self.range().0)
                    && self.range().1 <= LARGEST
            }
        }
    }

    fn plus(self, number: i64) -> Self {
        let step = if number < 0 { Operator::Minus } else { Operator::Plus };
        match self {
            Self::Combined(left, last @ (Operator::Plus | Operator::Minus), right)
                if matches!(*right, Self::Number(_)) =>
            {
                left.plus(last.apply(number, right.range().0))
            }
            dice if number == 0 => dice,
            dice => Self::Combined(dice.into(), step, Self::Number(number.abs()).into()),
        }
    }

    fn gather(&self, sign: i64, dice: &mut Vec<(i32, i32)>) -> Option<i64> {
        match self {
            _ if self.range().0 == self.range().1 => Some(sign * self.range().0),
            Self::Pool(pool) if *pool == Pool::plain(pool.count, pool.sides) => {
                dice.push(((sign * pool.count) as i32, pool.sides as i32));
                Some(0)
            }
            Self::Bracketed(inner) | Self::Labeled(inner, _) => inner.gather(sign, dice),
            Self::Negated(inner) => inner.gather(-sign, dice),
            Self::Combined(left, step @ (Operator::Plus | Operator::Minus), right) => {
                Some(left.gather(sign, dice)? + right.gather(step.apply(0, sign), dice)?)
            }
            _ => None,
        }
    }

    fn range(&self) -> (i64, i64) {
        match self {
            Self::Number(number) => (*number, *number),
            Self::Pool(pool) => (pool.kept() * pool.minimum, pool.kept() * pool.most_per_die()),
            Self::Bracketed(inner) | Self::Labeled(inner, _) => inner.range(),
            Self::Negated(inner) => {
                let (least, most) = inner.range();
                (-most, -least)
            }
            Self::Combined(left, operator, right) => operator.range(left.range(), right.range()),
        }
    }

    /// Writes the expression, with `show` standing in for each pool.
    fn write(&self, show: &mut dyn FnMut(&Pool) -> String) -> String {
        match self {
            Self::Number(number) => words::plain_decimal(*number, 0),
            Self::Pool(pool) => show(pool),
            Self::Negated(inner) => format!("−{}", inner.write(show)),
            Self::Bracketed(inner) => format!("({})", inner.write(show)),
            Self::Labeled(inner, label) => format!("{} [{label}]", inner.write(show)),
            Self::Combined(left, operator, right) => {
                format!("{} {} {}", left.write(show), operator.sign(), right.write(show))
            }
        }
    }
}

impl Pool {
    fn plain(count: i64, sides: i64) -> Self {
        Self { count, sides, reroll: None, minimum: 1, explodes: false, keep: None }
    }

    fn kept(&self) -> i64 {
        self.keep.map_or(self.count, |keep| keep.count)
    }

    fn most_per_die(&self) -> i64 {
        self.sides * if self.explodes { MOST_EXPLOSIONS + 1 } else { 1 }
    }

    fn rerolls(&self, face: i64) -> bool {
        self.reroll.is_some_and(|(from, to)| (from..=to).contains(&face))
    }

    fn notation(&self) -> String {
        let mut text = format!("{}d{}", self.count, self.sides);
        match self.reroll {
            Some((from, to)) if from == to => text += &format!("ro{from}"),
            Some((1, to)) => text += &format!("ro<{}", to + 1),
            Some((from, _)) => text += &format!("ro>{}", from - 1),
            None => {}
        }
        if self.minimum > 1 {
            text += &format!("min{}", self.minimum);
        }
        if self.explodes {
            text.push('!');
        }
        if let Some(keep) = self.keep {
            text += &format!("k{}{}", if keep.highest { 'h' } else { 'l' }, keep.count);
        }
        text
    }
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left + right,
            Self::Minus => left - right,
            Self::Times => left * right,
            // The game rounds down, below zero too.
            Self::Over => (left * right.signum()).div_euclid(right.abs()),
        }
    }

    pub fn range(self, (a, b): (i64, i64), (c, d): (i64, i64)) -> (i64, i64) {
        let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| self.apply(x, y));
        corners.iter().fold((i64::MAX, i64::MIN), |(least, most), &x| (least.min(x), most.max(x)))
    }

    fn sign(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '−',
            Self::Times => '×',
            Self::Over => '/',
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.write(&mut Pool::notation))
    }
}
