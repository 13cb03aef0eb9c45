//! Rolling on a table, and doing what the row says.

pub mod actions;

use super::reference::{Table, row};
use crate::campaign::{Id, Roller};
use crate::dice::Dice;
use crate::play::{Play, Step};
use crate::rulebook::tables::{Action, Deed, RollTable, Row, span};

/// The highest roll of a row, its text, and the deed, subject and amount of each action.
pub type Entry = (i32, &'static str, &'static [(Deed, &'static str, &'static str)]);

pub fn built(name: &str, entries: &[Entry]) -> RollTable {
    let mut rows: Vec<Row> = Vec::new();
    for &(to, text, actions) in entries {
        let actions = actions
            .iter()
            .map(|&(deed, subject, amount)| Action::new(deed, subject, amount))
            .collect();
        rows.push(Row {
            from: rows.last().map_or(1, |last| last.to + 1),
            to,
            text: text.into(),
            actions,
        });
    }
    RollTable { name: name.into(), die: rows.last().map_or(1, |last| last.to), rows }
}

pub fn roll(play: &mut Play, who: Id, table: &RollTable) -> Step {
    let title = format!("{}: {}", play.name(who), table.name);
    let rolled = play.roll_dice(Roller::Tables, &title, &Dice::pool(1, table.die))?;
    for row in table.rows.iter().filter(|row| (row.from..=row.to).contains(&rolled)) {
        play.say(&row.text);
        row.actions
            .iter()
            .try_for_each(|action| actions::perform(play, who, action, &table.name))?;
    }
    Ok(())
}

pub fn written(table: &RollTable) -> Table {
    let line = |entry: &Row| {
        let effects: Vec<String> = entry.actions.iter().map(actions::describe).collect();
        row(&[&span(entry.from, entry.to), &entry.text, &effects.join("; ")])
    };
    [row(&[&format!("d{}", table.die), &table.name, "Effect"])]
        .into_iter()
        .chain(table.rows.iter().map(line))
        .collect()
}
