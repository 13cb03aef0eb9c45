//! One line of a list in words: its marker, its several things, and each one's quantity and weight.

use super::rows::is_negative;
use super::{Parts, count, has_weight_unit};
use crate::campaign::inventory::Coin;
use crate::content::catalog;
use crate::rules::gear::naming::{self, HOLDERS, is_among, ware as standard};
use crate::text::keyed::{Keyed, same_word};

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// Gear that is written by the day or the foot: its units, and how many make one of it.
const MEASURED: [(&str, &str, i64); 4] = [
    ("Rations", "day days", 1),
    ("Feed (1 day)", "day days", 1),
    ("Rope", "ft feet foot", 50),
    ("Chain", "ft feet foot", 10),
];

/// Without its bullet, its checkbox, or the number or letter of its place in the list.
pub fn unmarked(line: &str) -> &str {
    const BULLETS: [char; 13] = ['-', '*', '•', '·', '◦', '▪', '●', '–', '—', '☐', '☑', '>', ' '];
    let mut line = line;
    while let Some(rest) = line.strip_prefix(BULLETS).filter(|_| !is_negative(line)) {
        line = rest;
    }
    let line = ["[ ]", "[x]", "+ "]
        .iter()
        .find_map(|it| line.strip_prefix(it))
        .unwrap_or(line)
        .trim_start_matches(' ');
    let place = line.split_once(['.', ')']).filter(|(place, rest)| {
        let is_number =
            (1..=3).contains(&place.len()) && place.bytes().all(|it| it.is_ascii_digit());
        let is_letter = place.len() == 1 && rest.starts_with([' ', '\t']);
        (is_number || is_letter) && !rest.starts_with(|it: char| it.is_ascii_digit())
    });
    place.map_or(line, |(_, rest)| rest.trim_start())
}

/// The runs of letters, and the numbers, in a text: "15gp" has two.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(|it: char| it.is_ascii_digit());
        let ends = |it: char| match is_number {
            true => !it.is_ascii_digit() && !".,".contains(it),
            false => it.is_ascii_digit() || !(it.is_alphanumeric() || "'’".contains(it)),
        };
        let (token, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        tokens.push(token.trim_end_matches(['.', ',']));
        rest = after;
    }
    tokens
}

fn is_numeral(token: &str) -> bool {
    token.starts_with(|it: char| it.is_ascii_digit())
}

/// A text of nothing but coins, such as "10gp 5 sp" or "Gold: 15".
fn purse(text: &str) -> Option<Vec<Parts>> {
    let mut tokens = tokens(text);
    tokens.retain(|it| !is_among("and x piece pieces coin coins money purse", it));
    let stack = |pair: &[&str]| {
        let &[first, second] = pair else { return None };
        let (number, word) = if is_numeral(first) { (first, second) } else { (second, first) };
        let coin = Coin::read(word).or_else(|| Coin::read(&format!("{word}p")))?;
        is_numeral(number).then(|| Parts {
            name: coin.key().into(),
            quantity: number.into(),
            ..Parts::default()
        })
    };
    let mut stacks: Vec<Parts> = tokens.chunks(2).map(stack).collect::<Option<_>>()?;
    stacks.retain(|it| it.quantity != "0");
    (!tokens.is_empty() && !text.contains(['-', '−'])).then_some(stacks)
}

/// "5 days of rations", "Rations (1 day) x5" or "100 ft of rope", as a number of the standard item.
fn measured(text: &str) -> Option<Parts> {
    let spelled = text
        .replace("' ", " ft ")
        .replace("’ ", " ft ")
        .replace("')", " ft")
        .replace("days ft", "days");
    let mut tokens = tokens(&spelled);
    let unit =
        tokens.iter().position(|it| MEASURED.iter().any(|(_, units, _)| is_among(units, it)))?;
    let (amount, unit_name) = (quantity(tokens[unit.checked_sub(1)?])?, tokens[unit]);
    tokens.drain(unit - 1..=unit);
    tokens.retain(|it| !is_among("x of for worth", it));
    let times = tokens
        .iter()
        .position(|it| is_numeral(it))
        .map_or(Some(1), |at| count(tokens.remove(at)))?;
    let ware = standard(&tokens.join(" ")).filter(|_| !tokens.iter().any(|it| is_numeral(it)))?;
    let (_, _, size) = MEASURED
        .iter()
        .find(|(name, units, _)| *name == ware.name && is_among(units, unit_name))?;
    let each = (amount + size - 1) / size;
    let (quantity, weighed) = (each.saturating_mul(times).to_string(), each.try_into().ok());
    Some(Parts { name: ware.name.into(), quantity, weighed, ..Parts::default() })
}

/// In digits or in words.
fn quantity(word: &str) -> Option<i64> {
    let in_words = NUMBERS.iter().position(|it| same_word(it, word)).map(|index| index as i64 + 1);
    count(word).or(in_words).or(is_among("a an", word).then_some(1))
}

/// The quantity at either end, and the rest.
fn counted(text: &str) -> Option<(i64, &str)> {
    let glued = text
        .split_once(['x', '×'])
        .filter(|(first, name)| count(first).is_some() && is_known(name));
    let leading = glued.or(text.split_once(' ')).and_then(|(first, name)| {
        let is_measure = is_among("ft feet foot", name.split(' ').next()?);
        let name = name.trim_start_matches("x ").trim_start_matches(['×', '-', '–', ' ']);
        // "Two Moons Amulet" is a name.
        let quantity = count(first).or(quantity(first).filter(|_| is_known(name)))?;
        (!is_measure).then_some((quantity, name))
    });
    leading.or_else(|| {
        // As in "Oil (2 flasks)".
        let (before, last) = text.rsplit_once(' ')?;
        let bare = if before.contains('(') && is_among(HOLDERS, last) { before } else { text };
        let (name, last) = bare.rsplit_once(' ')?;
        let is_marked = last.starts_with(['x', 'X', '×', '('])
            || name.ends_with([',', ':', '×'])
            || name.ends_with(" x");
        let name = name.trim_end_matches(" x").trim_end_matches([',', ':', '×', '-', '–', ' ']);
        let ware = standard(name).filter(|_| catalog::find(text).is_none());
        let is_length =
            ware.is_some_and(|ware| is_among("rope chain pole ladder string", ware.name));
        match count(last)? {
            length if is_length && length >= 10 && !text.contains(['x', '×']) => None,
            quantity => (is_marked || ware.is_some() || naming::magic(name).is_some())
                .then_some((quantity, name)),
        }
    })
}

fn one(text: &str) -> Parts {
    let (mut weight, mut rest) = ("", text.trim_end_matches(" each"));
    let starts = rest.match_indices([' ', '(', ':']).map(|(at, _)| at).rev().take(2);
    let found = starts
        .map(|at| (at, rest[at + 1..].trim_matches([' ', '(', ')'])))
        .find(|(_, it)| has_weight_unit(it));
    // "Silver Bar (1 lb)" is a name.
    if let Some((at, written)) = found.filter(|_| catalog::find(rest).is_none()) {
        (weight, rest) = (written, rest[..at].trim_end_matches([',', ';', ':', '-', '–', ' ']));
    }
    // With a weight of its own, a rope is one rope however long.
    let measure =
        measured(rest).filter(|it| weight.is_empty() || !is_among("rope chain", &it.name));
    let parts = measure.unwrap_or_else(|| {
        let (quantity, name) = counted(rest).unwrap_or((1, rest));
        Parts { name: name.trim().into(), quantity: quantity.to_string(), ..Parts::default() }
    });
    let weighed = parts.weighed.filter(|_| !text.ends_with(" each"));
    Parts { weight: weight.into(), weighed, ..parts }
}

fn is_known(name: &str) -> bool {
    standard(name).is_some() || naming::magic(name).is_some()
}

/// The things on a line. It is taken apart only if two of the pieces are standard gear or coins.
pub fn things(line: &str) -> Vec<Parts> {
    if let Some(coins) = purse(line) {
        return coins;
    }
    let mut pieces: Vec<String> = Vec::new();
    let parted = [" / ", "; ", " | ", ", and ", " and ", " & ", " with ", " containing "]
        .iter()
        .fold(line.to_string(), |line, it| line.replace(it, ", "));
    for piece in parted.split(", ").take(super::MOST_LINES) {
        // A bracket stays whole, a number stays with its thing, and "Lantern, Hooded" is one name.
        let joined = pieces.last().and_then(|last| {
            let is_detail = has_weight_unit(piece)
                || count(piece).is_some()
                || (last.contains('(') && !last.contains(')'));
            let is_name = |it: &String| {
                let name = one(unmarked(it)).name;
                catalog::find(&name).is_some()
                    || (!name.contains('(') && naming::magic(&name).is_some())
            };
            [", ", " and "]
                .map(|it| format!("{last}{it}{piece}"))
                .into_iter()
                .find(|it| is_detail || is_name(it))
        });
        match joined {
            Some(joined) => _ = pieces.last_mut().map(|last| *last = joined),
            None => pieces.push(piece.into()),
        }
    }
    let is_numbered = pieces.iter().skip(1).any(|it| unmarked(it) != it);
    let read =
        |piece: &String| purse(unmarked(piece)).unwrap_or_else(|| vec![one(unmarked(piece))]);
    let several: Vec<Parts> = pieces.iter().flat_map(read).collect();
    let is_a_thing =
        |it: &&Parts| is_negative(&it.name) || is_known(&it.name) || Coin::read(&it.name).is_some();
    if is_numbered || several.iter().filter(is_a_thing).count() > 1 {
        several
    } else {
        vec![one(line)]
    }
}
