//! Reads dice notation.
//!
//! ```text
//! roll    = [edge] sum
//! sum     = product {("+" | "-") product}
//! product = factor {("*" | "x" | "/") factor}
//! factor  = {"+" | "-"} (number | pool | "(" sum ")") ["[" label "]"] [edge]
//! pool    = [number] ("d" | "w") (number | "%") {keep | reroll | "min" number | "!"}
//! keep    = ("k" | "kh" | "kl" | "dh" | "dl") [number]
//! reroll  = "ro" ["<" | ">"] ["="] number
//! edge    = "adv" | "dis"
//! ```

use super::{
    Keep, LARGEST, MOST_BRACKETS, MOST_CHARACTERS, MOST_DICE, MOST_SIDES, Node, Operator, Pool,
};
use crate::text::words::whole;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{problem}, at character {}", .at + 1)]
pub struct Misread {
    /// Counted in characters, from 0.
    pub at: usize,
    pub problem: String,
}

type Read<T> = Result<T, Misread>;

pub(super) const EDGES: [&str; 5] = ["advantage", "adv", "disadvantage", "disadv", "dis"];
pub(super) const KEEPS: [&str; 5] = ["kh", "kl", "k", "dh", "dl"];

pub(super) fn read(text: &str) -> Read<Node> {
    let letters: Vec<char> = text.chars().take(MOST_CHARACTERS + 1).map(plain_letter).collect();
    if letters.len() > MOST_CHARACTERS {
        return misread(MOST_CHARACTERS, &format!("longer than {MOST_CHARACTERS} characters"));
    }
    let mut reader = Reader { letters, at: 0, dice: 0, brackets: 0, edge: None };
    reader.note_edge();
    let mut node = reader.sum()?;
    reader.apply_edge(&mut node)?;
    let end = reader.skip_spaces();
    match reader.letters.get(end) {
        None => Ok(node),
        Some(letter) => misread(end, &format!("“{letter}” is not dice notation")),
    }
}

pub fn plain_letter(letter: char) -> char {
    match letter {
        '−' | '–' | '—' => '-',
        '×' => '*',
        '÷' => '/',
        _ if letter.is_whitespace() || letter == '\u{feff}' => ' ',
        _ => letter.to_ascii_lowercase(),
    }
}

fn misread<T>(at: usize, problem: &str) -> Read<T> {
    Err(Misread { at, problem: problem.into() })
}

struct Reader {
    letters: Vec<char>,
    at: usize,
    dice: i64,
    brackets: usize,
    /// One of `EDGES`, and where it stood.
    edge: Option<(&'static str, usize)>,
}

impl Reader {
    fn skip_spaces(&mut self) -> usize {
        while self.letters.get(self.at) == Some(&' ') {
            self.at += 1;
        }
        self.at
    }

    fn take(&mut self, word: &str) -> bool {
        let start = self.skip_spaces();
        let found =
            word.chars().zip(start..).all(|(letter, at)| self.letters.get(at) == Some(&letter));
        if found {
            self.at += word.len();
        }
        found
    }

    fn number(&mut self) -> Read<Option<i64>> {
        let start = self.skip_spaces();
        let mut number = None;
        while let Some(digit) = self.letters.get(self.at).and_then(|letter| letter.to_digit(10)) {
            number = Some(number.unwrap_or(0) * 10 + i64::from(digit));
            if number > Some(LARGEST) {
                return misread(start, "this number is too large");
            }
            self.at += 1;
        }
        Ok(number)
    }

    fn needed_number(&mut self, problem: &str) -> Read<i64> {
        self.number()?.map_or_else(|| misread(self.at, problem), Ok)
    }

    fn sum(&mut self) -> Read<Node> {
        self.chain(&[("+", Operator::Plus), ("-", Operator::Minus)], Self::product)
    }

    fn product(&mut self) -> Read<Node> {
        let operators = [("*", Operator::Times), ("x", Operator::Times), ("/", Operator::Over)];
        self.chain(&operators, Self::factor)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Read<Node>,
    ) -> Read<Node> {
        let mut left = operand(self)?;
        while let Some(&(sign, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let sign_at = self.at - 1;
            let start = self.skip_spaces();
            if start == self.letters.len() {
                return misread(sign_at, &format!("nothing follows “{sign}”"));
            }
            let right = operand(self)?;
            let (least, most) = right.range();
            if operator == Operator::Over && least <= 0 && most >= 0 {
                return misread(start, "this can divide by zero");
            }
            left = Node::Combined(Box::new(left), operator, Box::new(right));
            let (least, most) = left.range();
            if least < -LARGEST || most > LARGEST {
                return misread(sign_at, &format!("the result could pass {}", whole(LARGEST)));
            }
        }
        Ok(left)
    }

    fn factor(&mut self) -> Read<Node> {
        if self.take("-") {
            return Ok(Node::Negated(Box::new(self.factor()?)));
        }
        self.take("+");
        let start = self.skip_spaces();
        let node =
            if self.take("(") { self.bracketed(start)? } else { self.number_or_pool(start)? };
        let node = self.labeled(node)?;
        self.note_edge();
        Ok(node)
    }

    fn bracketed(&mut self, start: usize) -> Read<Node> {
        self.brackets += 1;
        if self.brackets > MOST_BRACKETS {
            return misread(start, &format!("brackets nest {MOST_BRACKETS} deep at most"));
        }
        let inner = self.sum()?;
        if !self.take(")") {
            return misread(self.at, "a closing bracket is missing");
        }
        self.brackets -= 1;
        Ok(Node::Bracketed(Box::new(inner)))
    }

    fn labeled(&mut self, node: Node) -> Read<Node> {
        if !self.take("[") {
            return Ok(node);
        }
        let rest = &self.letters[self.at..];
        let Some(length) = rest.iter().position(|&letter| letter == ']') else {
            return misread(self.at - 1, "this label has no closing “]”");
        };
        let label = rest[..length].iter().collect();
        self.at += length + 1;
        Ok(Node::Labeled(Box::new(node), label))
    }

    fn number_or_pool(&mut self, start: usize) -> Read<Node> {
        let count = self.number()?;
        let begins_disadvantage =
            self.letters[self.at..].iter().filter(|c| **c != ' ').nth(1) == Some(&'i');
        if begins_disadvantage || !(self.take("d") || self.take("w")) {
            let missing = || misread(start, "a number or a die such as d20 is missing");
            return count.map_or_else(missing, |number| Ok(Node::Number(number)));
        }
        let sides_at = self.skip_spaces();
        let sides = if self.take("%") { 100 } else { self.needed_number("the die has no size")? };
        if !(1..=MOST_SIDES).contains(&sides) {
            return misread(sides_at, &format!("a die has 1 to {} sides", whole(MOST_SIDES)));
        }
        let mut pool = Pool::plain(count.unwrap_or(1), sides);
        self.count_dice(pool.count, start)?;
        while self.modifier(&mut pool)? {}
        Ok(Node::Pool(pool))
    }

    fn count_dice(&mut self, more: i64, at: usize) -> Read<()> {
        self.dice += more;
        if self.dice > MOST_DICE {
            return misread(at, &format!("one roll takes {} dice at most", whole(MOST_DICE)));
        }
        Ok(())
    }

    /// Reads one modifier into `pool`, if there is one.
    fn modifier(&mut self, pool: &mut Pool) -> Read<bool> {
        let start = self.skip_spaces();
        let (repeated, fits) = if let Some(word) = KEEPS.into_iter().find(|word| self.take(word)) {
            let named = self.number()?.unwrap_or(1);
            let count = if word.starts_with('k') { named } else { pool.count - named };
            let keep = Keep { count, highest: matches!(word, "k" | "kh" | "dl") };
            (pool.keep.replace(keep).is_some(), named <= pool.count)
        } else if self.take("ro") {
            let (below, above) = (self.take("<"), self.take(">"));
            let beyond = i64::from(!self.take("="));
            let face = self.needed_number("the face to reroll is missing")?;
            let (from, to) = match (below, above) {
                (true, _) => (1, face - beyond),
                (_, true) => (face + beyond, pool.sides),
                _ => (face, face),
            };
            let fits = !(below && above) && 1 <= from && from <= to && to <= pool.sides;
            (pool.reroll.replace((from, to)).is_some(), fits)
        } else if self.take("min") {
            let minimum = self.needed_number("the minimum is missing")?;
            let repeated = std::mem::replace(&mut pool.minimum, minimum) > 1;
            (repeated, (1..=pool.sides).contains(&minimum))
        } else if self.take("!") {
            (std::mem::replace(&mut pool.explodes, true), true)
        } else {
            return Ok(false);
        };
        match () {
            _ if repeated => misread(start, "these dice have such a modifier already"),
            _ if !fits => misread(start, "this modifier does not fit the dice"),
            _ if pool.explodes && pool.minimum == pool.sides => {
                misread(start, "this die would explode forever")
            }
            _ => Ok(true),
        }
    }

    fn note_edge(&mut self) {
        let start = self.skip_spaces();
        if self.edge.is_none() {
            self.edge = EDGES.into_iter().find(|word| self.take(word)).map(|word| (word, start));
        }
    }

    fn apply_edge(&mut self, node: &mut Node) -> Read<()> {
        let Some((word, start)) = self.edge else { return Ok(()) };
        let Some(d20) = lone_d20(node) else {
            return misread(start, &format!("“{word}” needs a single d20"));
        };
        d20.count = 2;
        d20.keep = Some(Keep { count: 1, highest: word.starts_with('a') });
        self.count_dice(1, start)
    }
}

fn lone_d20(node: &mut Node) -> Option<&mut Pool> {
    match node {
        Node::Number(_) => None,
        Node::Pool(pool) => {
            (pool.count == 1 && pool.sides == 20 && pool.keep.is_none()).then_some(pool)
        }
        Node::Negated(inner) | Node::Bracketed(inner) | Node::Labeled(inner, _) => lone_d20(inner),
        Node::Combined(left, _, right) => lone_d20(left).or_else(|| lone_d20(right)),
    }
}
