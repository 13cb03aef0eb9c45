//! An inventory as people write it: "2x Torch", "Rope (50 ft), 10 lb", or rows from a spreadsheet.

mod prose;
mod rows;

use crate::campaign::inventory::{Coin, Inventory, Item};
use crate::content::catalog::Ware;
use crate::engine::{Command, Play, Step};
use crate::game::units::WEIGHT;
use crate::game::{CreatureId, Units, Weight, limits};
use crate::rules::gear::handling::{stock, stock_ware, watch_load};
use crate::rules::gear::naming::{self, is_among};
use crate::rules::gear::weapons;
use crate::text::keyed::{Keyed, same_word};
use crate::text::{typed, words};
use rows::cells;
use serde::{Deserialize, Serialize};

pub const MOST_LINES: usize = 300;

/// Gear that is listed by the bag, and how many that holds.
const BAGGED: [(&str, i32); 3] = [("Ball Bearings", 1000), ("Caltrops", 20), ("Spikes, Iron", 10)];

#[derive(Serialize, Deserialize)]
pub enum Reading {
    /// As the standard equipment has it, which for a pack means all that is in it.
    Standard(&'static Ware, i32),
    Own(Item),
    /// Nothing says what it weighs, so it counts as nothing.
    Weightless(Item),
    Unread(String),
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
    let is_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    is_number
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
    /// How many the weight is for, if it is not for one.
    weighed: Option<i32>,
}

/// The columns of the name, the quantity and the weight.
type Columns = [Option<usize>; 3];

fn headings(cells: &[String]) -> Option<Columns> {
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

fn from_cells(cells: &[String], columns: Option<Columns>) -> Parts {
    let counts_first = count(&cells[0]).is_some();
    let guessed = match () {
        _ if counts_first => [Some(1), Some(0), Some(2)],
        _ if cells.get(1).is_some_and(|cell| has_weight_unit(cell)) => [Some(0), Some(2), Some(1)],
        _ => [Some(0), Some(1), Some(2)],
    };
    let [name, quantity, weight] = columns
        .unwrap_or(guessed)
        .map(|column| column.and_then(|it| cells.get(it)).cloned().unwrap_or_default());
    Parts { name, quantity, weight, weighed: None }
}

fn reading(parts: &Parts, units: Units) -> Result<Reading, String> {
    if [&parts.quantity, &parts.name].iter().any(|it| rows::is_negative(it)) {
        return Err(
            "a list only adds things, so it takes no minus. Put a space after a bullet".into()
        );
    }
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
    let magic = naming::magic(&parts.name);
    let ware = naming::ware(&parts.name).filter(|_| magic.is_none());
    let weight = match (parts.weight.as_str(), ware) {
        ("", None) => match &magic {
            Some(item) => item.weight,
            None => return Ok(Reading::Weightless(Item::new(&parts.name, quantity, Weight::ZERO))),
        },
        ("", Some(ware)) if bonus(&parts.name).is_none() => {
            let bag = BAGGED.iter().find(|(name, size)| *name == ware.name && quantity % size == 0);
            return Ok(Reading::Standard(ware, quantity / bag.map_or(1, |(_, size)| *size)));
        }
        ("", Some(ware)) => ware.item(1).weight,
        (written, _) => {
            Weight(
                WEIGHT
                    .read(written, units, 0, limits::WEIGHT.0)
                    .map_err(|problem| format!("the weight {problem}"))?,
            ) / parts.weighed.unwrap_or(1).max(1)
        }
    };
    if let Some(item) = magic {
        return Ok(Reading::Own(Item { quantity, weight, ..item }));
    }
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

/// One reading for each thing listed. A weight is that of one.
pub fn read(text: &str, units: Units) -> Result<Vec<Reading>, String> {
    let lines = rows::of(text);
    if lines.len() > MOST_LINES {
        return Err(format!("takes {MOST_LINES} lines at most"));
    }
    let (mut readings, mut layout) = (Vec::new(), None);
    for line in lines {
        let line = prose::unmarked(&line);
        let header = |separator| {
            let titles = cells(line, separator);
            Some((separator, headings(&titles)?, titles.len()))
        };
        if let Some(found) = ['\t', '|', ';', ','].into_iter().find_map(header) {
            layout = Some(found);
            continue;
        }
        let shown: String = line.trim().chars().take(limits::NAME_LENGTH).collect();
        let unread = |problem| Reading::Unread(format!("“{shown}”: {problem}."));
        if line.starts_with("~~") {
            readings.push(unread("it is struck out".into()));
            continue;
        }
        let mut things = match layout {
            Some((separator, columns, width)) if line.contains(separator) => {
                let row = cells(line, separator);
                if row.iter().skip(width).any(|cell| !cell.is_empty()) {
                    readings.push(unread("it has more cells than there are headings".into()));
                    continue;
                }
                vec![from_cells(&row, Some(columns))]
            }
            _ if line.trim().contains('\t') => vec![from_cells(&cells(line, '\t'), None)],
            _ => prose::things(&rows::unquoted(line)),
        };
        things.retain(|parts| !is_among("total totals totalweight", &parts.name));
        readings.extend(things.iter().map(|parts| reading(parts, units).unwrap_or_else(unread)));
    }
    Ok(readings)
}

/// Says how many lines could be read.
fn stock_all(inventory: &mut Inventory, readings: &[Reading]) -> Step<i32> {
    let mut added = 0;
    for reading in readings {
        match reading {
            Reading::Standard(ware, quantity) => stock_ware(inventory, ware, *quantity, None)?,
            Reading::Own(item) | Reading::Weightless(item) => stock(inventory, item)?,
            Reading::Unread(_) => continue,
        }
        added += 1;
    }
    Ok(added)
}

pub fn gathered(readings: &[Reading]) -> Step<Inventory> {
    let mut inventory = Inventory::default();
    stock_all(&mut inventory, readings).map(|_| inventory)
}

/// Adds every line of a pasted list that could be read.
#[derive(Serialize, Deserialize)]
pub struct AddList {
    pub who: CreatureId,
    pub lines: Vec<Reading>,
}

impl Command for AddList {
    fn run(&self, play: &mut Play) -> Step<String> {
        watch_load(play, &[self.who], &mut |play| {
            let added = stock_all(play.character_mut(self.who)?.inventory_mut(), &self.lines)?;
            Ok(format!("{} gained {} of gear", play.name(self.who), words::count(added, "line")))
        })
    }
}
