//! The editors of a roll table's heading and rows, whether it is built in or the table's own.

use super::actions;
use super::rule::{Address, put};
use crate::app::kit::{Page, Sheet, go, leaving, run_then, store};
use crate::app::widgets::{Handler, act};
use houserules::game::language::{RollTable, Row};
use houserules::game::limits;
use houserules::rulebook::Rulebook;
use houserules::rules::own::editing::{SaveOwnRule, SaveTable};
use houserules::rules::tables::BuiltIn;

#[derive(Clone, Copy)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    Own(Address),
}

impl Source {
    pub fn table(self, book: &Rulebook) -> Option<RollTable> {
        match self {
            Self::BuiltIn(built_in) => Some(built_in.current(book)),
            Self::Own(at) => book.own.get(at.rule)?.tables.get(at.part).cloned(),
        }
    }

    /// Without a table, a built-in one is reset and an own one deleted.
    pub fn save(self, book: &Rulebook, table: Option<RollTable>, then: Handler) -> Option<Handler> {
        Some(match self {
            Self::BuiltIn(built_in) => run_then(SaveTable { built_in, table }, then),
            Self::Own(at) => {
                let mut rule = book.own.get(at.rule)?.clone();
                put(&mut rule.tables, at.part, table);
                run_then(SaveOwnRule { rule }, then)
            }
        })
    }

    pub fn address(self) -> String {
        match self {
            Self::BuiltIn(built_in) => format!("#/roll-table?key={}", built_in.key),
            Self::Own(at) => format!("#/roll-table?rule={}&number={}", at.rule + 1, at.part + 1),
        }
    }
}

pub fn heading(page: &mut Page, source: Source) -> Option<Sheet> {
    let book = page.world.rulebook.clone();
    let old = source.table(&book).unwrap_or(RollTable { die: 6, ..RollTable::default() });
    let table = RollTable {
        name: page.name("name", "Name", &old.name),
        die: page.whole("die", "Sides of its die", (2, limits::TABLE_DIE), old.die),
        ..old
    };
    let sheet = page.sheet("A roll table", "fields type-first");
    Some(sheet.action("Save", source.save(&book, Some(table), go(source.address()))?))
}

pub fn row(page: &mut Page, source: Source, index: usize) -> Option<Sheet> {
    let book = page.world.rulebook.clone();
    let table = source.table(&book)?;
    let first_gap =
        (1..=table.die).find(|&roll| table.rows_for(roll).is_empty()).unwrap_or(table.die);
    let old = table.rows.get(index).cloned().unwrap_or(Row { from: first_gap, ..Row::default() });
    let from = page.whole("from", "From", (1, limits::TABLE_DIE), old.from);
    let to = page.whole("to", "To", (from, limits::TABLE_DIE), old.to.max(from));
    let text = page.text("text", "What happens", &old.text, limits::TEXT_LENGTH);
    let mut body = vec![page.fields("fields")];
    let actions = actions::fields(page, &old.actions, actions::Setting::Row, &mut body);
    let mut without = table.clone();
    put(&mut without.rows, index, None);
    let mut edited = without.clone();
    edited.rows.insert(
        edited.rows.partition_point(|row| row.from <= from),
        Row { from, to, text, actions },
    );
    let sheet =
        Sheet::new(&table.name, body).action("Save", source.save(&book, Some(edited), leaving())?);
    Some(if index < table.rows.len() {
        sheet.other("Delete", source.save(&book, Some(without), act(|| store().close_sheet()))?)
    } else {
        sheet
    })
}
