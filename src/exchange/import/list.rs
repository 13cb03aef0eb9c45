//! An inventory as people write it: "2x Torch", "Rope (50 ft), 10 lb", or rows from a spreadsheet.

use crate::campaign::catalog::{self, Ware};
use crate::campaign::inventory::{Coin, Item};
use crate::campaign::units::WEIGHT;
use crate::campaign::{Units, Weight, limits};
use crate::keyed::{Keyed, same_word};
use crate::rules::gear::weapons;
use crate::typed;

pub const MOST_LINES: usize = 300;

pub enum Reading {
    /// As the standard equipment has it, which for a pack means all that is in it.
    Standard(&'static Ware, i32),
    Own(Item),
    /// Nothing says what it weighs, so it counts as nothing.
    Weightless(Item),
    Unread(String),
}

/// Also in the plural, with a length or a bonus, and with "Lantern, Hooded" turned around.
fn standard(name: &str) -> Option<&'static Ware> {
    let is_filler = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || c == '+')
            || ["ft", "feet", "foot", "hempen"].iter().any(|filler| same_word(filler, word))
    };
    let words =
        name.split('(').next().unwrap_or(name).split_whitespace().filter(|word| !is_filler(word));
    let bare = words.collect::<Vec<_>>().join(" ");
    let bare = bare.trim_start_matches("of ").trim_end_matches(',');
    let turned =
        bare.rsplit_once(' ').map(|(first, last)| format!("{last} {first}")).unwrap_or_default();
    let forms = [
        name,
        bare,
        bare.trim_end_matches(['s', 'S']),
        bare.strip_suffix("es").unwrap_or(bare),
        &format!("{bare}s"),
        &bare.replacen("s of ", " of ", 1),
        &turned,
        &format!("{bare} armor"),
    ];
    forms.into_iter().find_map(catalog::find)
}

/// As in "+1 longsword".
fn bonus(name: &str) -> Option<i32> {
    name.split([' ', '(', ')'])
        .find_map(|word| word.strip_prefix('+')?.parse().ok())
        .filter(|it| (1..=10).contains(it))
}

fn count(text: &str) -> Option<i64> {
    if text.contains(['+', '\'']) {
        return None;
    }
    typed::number(text.trim_matches(['x', 'X', '×', '(', ')', ' ']), 0).ok()
}

fn has_weight_unit(text: &str) -> bool {
    let unit = text.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches(['.', ' ']);
    let is_figure = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    is_figure
        && Units::ALL
            .iter()
            .flat_map(|&units| WEIGHT.unit(units).names)
            .any(|name| name.eq_ignore_ascii_case(unit))
}

/// A line's name, quantity and weight, as they were written.
#[derive(Default)]
struct Parts {
    name: String,
    quantity: String,
    weight: String,
}

fn from_prose(line: &str) -> Parts {
    let mut parts = Parts::default();
    let mut rest = line
        .trim_start_matches(['-', '*', '•', ' '])
        .trim_end_matches(" each")
        .trim_end_matches(" days");
    let starts = rest.match_indices([' ', '(', ':']).map(|(at, _)| at).rev().take(2);
    if let Some((at, weight)) = starts
        .map(|at| (at, rest[at + 1..].trim_matches([' ', '(', ')'])))
        .find(|(_, it)| has_weight_unit(it))
    {
        // "Silver Bar (1 lb)" is a name.
        if catalog::find(rest).is_none() {
            (parts.weight, rest) =
                (weight.into(), rest[..at].trim_end_matches([',', ';', ':', '-', '–', ' ']));
        }
    }
    let is_measure = |name: &str| {
        ["ft", "feet", "foot"].iter().any(|unit| name.split([' ', '.']).next() == Some(unit))
    };
    if let Some((first, name)) =
        rest.split_once(' ').filter(|(first, name)| count(first).is_some() && !is_measure(name))
    {
        (parts.quantity, rest) =
            (first.into(), name.trim_start_matches("x ").trim_start_matches("× "));
    } else if let Some((name, last)) = rest.rsplit_once(' ').filter(|(name, last)| {
        count(last).is_some()
            && (last.starts_with(['x', 'X', '×', '('])
                || name.ends_with([',', ':'])
                || name.ends_with(" x"))
    }) {
        (parts.quantity, rest) =
            (last.into(), name.trim_end_matches(" x").trim_end_matches([',', ':']));
    }
    Parts { name: rest.trim().into(), ..parts }
}

/// The columns of the name, the quantity and the weight.
type Columns = [Option<usize>; 3];

fn headings(cells: &[&str]) -> Option<Columns> {
    let find = |words: &[&str]| {
        cells.iter().position(|cell| {
            words.iter().any(|word| same_word(cell.split('(').next().unwrap_or(cell), word))
        })
    };
    let columns = [
        find(&["name", "item", "gear", "equipment"]),
        find(&["qty", "quantity", "count", "amount"]),
        find(&["weight", "wt", "lb", "lbs", "kg"]),
    ];
    (columns.iter().flatten().count() > 1).then_some(columns)
}

fn from_cells(cells: &[&str], columns: Option<Columns>) -> Parts {
    let counts_first = count(cells[0]).is_some();
    let guessed = match () {
        _ if counts_first => [Some(1), Some(0), Some(2)],
        _ if cells.get(1).is_some_and(|cell| has_weight_unit(cell)) => [Some(0), Some(2), Some(1)],
        _ => [Some(0), Some(1), Some(2)],
    };
    let [name, quantity, weight] = columns.unwrap_or(guessed).map(|column| {
        column.and_then(|it| cells.get(it)).map_or(String::new(), |&cell| cell.into())
    });
    Parts { name, quantity, weight }
}

fn reading(parts: &Parts, units: Units) -> Result<Reading, String> {
    let quantity = if parts.quantity.is_empty() { Some(1) } else { count(&parts.quantity) };
    let quantity = quantity
        .filter(|it| (1..=limits::QUANTITY.into()).contains(it))
        .ok_or("the quantity must be a whole number from 1")? as i32;
    if parts.name.is_empty() || parts.name.chars().count() > limits::NAME_LENGTH {
        return Err(format!("a name takes 1 to {} characters", limits::NAME_LENGTH));
    }
    if let Some(coin) = Coin::read(parts.name.to_ascii_lowercase().trim_end_matches(" pieces")) {
        return Ok(Reading::Own(Item::coins(coin, quantity)));
    }
    let ware = standard(&parts.name);
    let weight = match (parts.weight.as_str(), ware) {
        ("", None) => {
            return Ok(Reading::Weightless(Item::new(&parts.name, quantity, Weight::ZERO)));
        }
        // They are sold by the bag of a thousand.
        ("", Some(ware)) if ware.name == "Ball Bearings" && quantity % 1000 == 0 => {
            return Ok(Reading::Standard(ware, quantity / 1000));
        }
        ("", Some(ware)) if bonus(&parts.name).is_none() => {
            return Ok(Reading::Standard(ware, quantity));
        }
        ("", Some(ware)) => ware.item(1).weight,
        (written, _) => Weight(
            WEIGHT
                .read(written, units, 0, limits::WEIGHT.0)
                .map_err(|problem| format!("the weight {problem}"))?,
        ),
    };
    let mut usual = ware
        .filter(|ware| ware.pack_contents().is_empty())
        .map(|ware| ware.item(quantity))
        .unwrap_or_default();
    if let Some(bonus) = bonus(&parts.name).filter(|_| weapons::is_weapon(&usual)) {
        usual.weapon.damage = weapons::damage(&usual).into();
        (usual.weapon.bonus, usual.weapon.magical) = (bonus, true);
    }
    Ok(Reading::Own(Item { name: parts.name.clone(), quantity, weight, ..usual }))
}

/// One reading for each line that is not blank or a heading. A weight is that of one.
pub fn read(text: &str, units: Units) -> Result<Vec<Reading>, String> {
    let lines: Vec<&str> = text
        .trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty() && !line.trim().ends_with(':'))
        .take(MOST_LINES + 1)
        .collect();
    if lines.len() > MOST_LINES {
        return Err(format!("takes {MOST_LINES} lines at most"));
    }
    let (mut readings, mut layout) = (Vec::new(), None);
    for line in lines {
        let line = line.replace('\u{a0}', " ");
        let cells = |separator| {
            line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect::<Vec<_>>()
        };
        if let Some(found) = ['\t', ';', ',']
            .into_iter()
            .find_map(|separator| Some((separator, headings(&cells(separator))?)))
        {
            layout = Some(found);
            continue;
        }
        let several: Vec<Parts> = line.split(", ").map(from_prose).collect();
        let is_known = |parts: &Parts| standard(&parts.name).is_some();
        if layout.is_none() && several.len() > 1 && several.iter().all(is_known) {
            readings.extend(several.iter().map(|parts| {
                reading(parts, units).unwrap_or_else(|problem| {
                    Reading::Unread(format!("“{}”: {problem}.", parts.name))
                })
            }));
            continue;
        }
        let parts = match layout {
            Some((separator, columns)) if line.contains(separator) => {
                from_cells(&cells(separator), Some(columns))
            }
            _ if line.trim().contains('\t') => from_cells(&cells('\t'), None),
            _ => from_prose(&line.split_whitespace().collect::<Vec<_>>().join(" ")),
        };
        let shown: String = line.trim().chars().take(limits::NAME_LENGTH).collect();
        readings.push(
            reading(&parts, units)
                .unwrap_or_else(|problem| Reading::Unread(format!("“{shown}”: {problem}."))),
        );
    }
    Ok(readings)
}
