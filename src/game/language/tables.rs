//! Roll tables.

use super::Action;
use crate::game::is_default;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub from: i32,
    pub to: i32,
    pub text: String,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollTable {
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: String,
    pub name: String,
    pub die: i32,
    pub rows: Vec<Row>,
}

impl RollTable {
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rows.iter().flat_map(|row| &row.actions)
    }

    /// Adds a row for the rolls up to `to`, which becomes the die.
    pub fn extend_to(&mut self, to: i32, text: &str, actions: Vec<Action>) {
        self.rows.push(Row { from: self.die + 1, to, text: text.into(), actions });
        self.die = to;
    }

    pub fn rows_for(&self, roll: i32) -> Vec<&Row> {
        self.rows.iter().filter(|row| (row.from..=row.to).contains(&roll)).collect()
    }

    /// Its gaps, its overlaps, and rows that the die cannot reach.
    pub fn flaws(&self) -> Vec<String> {
        let highest = self.rows.iter().map(|row| row.to).fold(self.die, i32::max);
        let flaw = |roll: &i32| match (*roll > self.die, self.rows_for(*roll).len()) {
            (true, 1..) => Some("The die cannot roll"),
            (false, 0) => Some("No row covers"),
            (false, 2..) => Some("More than one row covers"),
            _ => None,
        };
        let rolls: Vec<i32> = (1..=highest).collect();
        let runs = rolls.chunk_by(|roll, next| flaw(roll) == flaw(next));
        runs.filter_map(|run| {
            Some(format!("{} {}.", flaw(&run[0])?, span(run[0], run[run.len() - 1])))
        })
        .collect()
    }
}

/// "4", or "4–7".
pub fn span(from: i32, to: i32) -> String {
    if from == to { from.to_string() } else { format!("{from}–{to}") }
}
