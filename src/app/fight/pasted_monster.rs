//! A monster from a pasted stat block or an exported file, shown as it was understood.

use super::bestiary;
use crate::app::actions::stat_block;
use crate::app::kit::{
    Choice, Page, ReportKind, Sheet, Then, run, run_and_stay, run_then, sheets, store,
};
use crate::app::widgets::{file_button, group, heading, row, styled, unless};
use houserules::campaign::fight::Foes;
use houserules::exchange::import::stat_block as reader;
use houserules::exchange::import::stat_block::MOST_BYTES;
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::own_monsters::KeepMonster;
use leptos::prelude::Write;

sheets! {
    pub sheet() = "paste-monster" => draw;
}

fn take_file(file: Result<String, String>) {
    match file {
        Ok(text) => drop(store().sheet_inputs.write().insert("block".into(), text)),
        Err(cause) => {
            store().tell(ReportKind::Refused, format!("That file was not read. {cause}"), vec![])
        }
    }
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let pasted = page.text("block", "A stat block, or Improved Initiative's JSON", "", MOST_BYTES);
    let read = if pasted.trim().is_empty() { Ok(Vec::new()) } else { reader::read(&pasted) };
    let all = read.unwrap_or_else(|cause| {
        page.complain("That", &cause);
        Vec::new()
    });
    let names: Vec<Choice> = (0..)
        .zip(&all)
        .map(|(index, it): (i32, _)| (index.to_string(), it.block.name.clone()))
        .collect();
    let chosen = if names.len() > 1 { page.pick("which", "Which one", &names, 0) } else { 0 };
    let mut body =
        vec![page.fields("fields type-first"), row(vec![file_button("From a file", take_file)])];
    let Some(it) = all.get(chosen) else { return Some(Sheet::new("Paste a stat block", body)) };
    let monster = it.block.monster();
    let doubts = it.doubts.iter().map(|it| styled("warning", it)).collect();
    body.push(unless(it.doubts.is_empty(), || group("stack", "Not understood", doubts)));
    body.extend([heading(monster.name()), stat_block::draw(&page.world, &monster, false)]);
    let add = AddMonsters { foes: Foes::new(monster.clone(), 1, true), rolls_hp: false };
    let keep = if all.len() > 1 {
        run_and_stay(KeepMonster { monster })
    } else {
        run_then(KeepMonster { monster }, vec![Then::Open(bestiary::sheet())])
    };
    Some(
        Sheet::new("Paste a stat block", body)
            .action("Keep", keep)
            .action("Add without keeping", run(add)),
    )
}
