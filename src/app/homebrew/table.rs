//! The editors of a roll table's heading and rows, whether it is built in or the table's own.

use super::actions;
use super::part::{PartOf, position, put};
use crate::app::kit::{Page, Sheet, Subject, Then, run_then, sheets};
use crate::app::widgets::Handler;
use houserules::game::language::{RollTable, Row};
use houserules::game::limits;
use houserules::rulebook::Rulebook;
use houserules::rules::own::editing::{SaveOwnRule, SaveTable};
use houserules::rules::tables::{self, BuiltIn};

sheets! {
    pub heading(source: Source) = "table" => draw_heading;
    pub row(source: Source, id: Option<String>) = "table-row" => draw_row;
}

#[derive(Clone)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    Own(PartOf),
}

impl Subject for Source {
    fn write(&self) -> String {
        match self {
            Self::BuiltIn(built_in) => built_in.key.into(),
            Self::Own(at) => at.write(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        PartOf::read(text).map(Self::Own).or_else(|| tables::built_in(text).map(Self::BuiltIn))
    }
}

impl Source {
    pub fn table(&self, book: &Rulebook) -> Option<RollTable> {
        match self {
            Self::BuiltIn(built_in) => Some(built_in.current(book)),
            Self::Own(at) => {
                let tables = at.rule(book)?.tables;
                tables.get(at.among(&tables)?).cloned()
            }
        }
    }

    /// Without a table, a built-in one is reset and an own one deleted.
    pub fn save(
        &self,
        book: &Rulebook,
        table: Option<RollTable>,
        then: Vec<Then>,
    ) -> Option<Handler> {
        Some(match self {
            &Self::BuiltIn(built_in) => run_then(SaveTable { built_in, table }, then),
            Self::Own(at) => {
                let mut rule = at.rule(book)?;
                let index = at.among(&rule.tables)?;
                put(&mut rule.tables, index, table);
                run_then(SaveOwnRule { rule }, then)
            }
        })
    }

    /// That of its screen, which counts from 1.
    pub fn address(&self, book: &Rulebook) -> String {
        match self {
            Self::BuiltIn(built_in) => format!("#/roll-table?key={}", built_in.key),
            Self::Own(at) => {
                let earlier = book.own.iter().take_while(|it| it.key != at.rule).count();
                let index = at.rule(book).and_then(|it| at.among(&it.tables)).unwrap_or_default();
                format!("#/roll-table?rule={}&number={}", earlier + 1, index + 1)
            }
        }
    }
}

fn draw_heading(page: &mut Page, source: Source) -> Option<Sheet> {
    let book = page.world.rulebook.clone();
    let old = source.table(&book).unwrap_or(RollTable { die: 6, ..RollTable::default() });
    let table = RollTable {
        name: page.name("name", "Name", &old.name),
        die: page.whole("die", "Sides of its die", (2, limits::TABLE_DIE), old.die),
        ..old
    };
    let sheet = page.sheet("A roll table", "fields type-first");
    Some(
        sheet.action(
            "Save",
            source.save(&book, Some(table), vec![Then::Visit(source.address(&book))])?,
        ),
    )
}

fn draw_row(page: &mut Page, source: Source, id: Option<String>) -> Option<Sheet> {
    let book = page.world.rulebook.clone();
    let table = source.table(&book)?;
    let index = position(&table.rows, id.as_deref())?;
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
    let sheet = Sheet::new(&table.name, body).action(
        "Save",
        source.save(&book, Some(edited), vec![Then::CloseSheet, Then::HideReport])?,
    );
    Some(if index < table.rows.len() {
        sheet.other("Delete", source.save(&book, Some(without), vec![Then::CloseSheet])?)
    } else {
        sheet
    })
}
