//! Keeping rulebooks on this device, and moving them as files.

use crate::app::kit::campaigns::keep_rulebook;
use crate::app::kit::{Page, ReportKind, Sheet, Then, run, run_then, sheets, store};
use crate::app::widgets::{Handler, act, provided, styled};
use crate::browser::files;
use houserules::exchange::rulebook_file;
use houserules::rules::party::choices::Choose;
use leptos::prelude::*;

sheets! {
    pub save_sheet() = "save-rulebook" => draw_save_sheet;
}

fn draw_save_sheet(page: &mut Page) -> Option<Sheet> {
    let mut book = page.world.rulebook.clone();
    book.title = page.name("name", "Name", &book.title);
    let replaces =
        store().session.read().library.rulebooks().iter().any(|(name, _)| *name == book.title);
    let warning =
        provided(replaces, || styled("warning", "This replaces the saved rulebook of that name."));
    let save = run_then(Choose::Rulebook(book), vec![Then::CloseSheet, Then::KeepRulebook]);
    let sheet = Sheet::new("Save this rulebook", vec![page.fields("fields type-first"), warning]);
    Some(sheet.action("Save", save))
}

pub fn forget(name: String) -> Handler {
    act(move || {
        let store = store();
        let stored = store
            .session
            .read_untracked()
            .library
            .rulebooks()
            .into_iter()
            .find(|(other, _)| *other == name);
        store.session.write().library.remove_rulebook(&name);
        match stored {
            Some((_, Ok(book))) => store.offer_undo(
                format!("Deleted the rulebook “{name}”"),
                act(move || keep_rulebook(&book)),
            ),
            _ => store.tell(ReportKind::Note, format!("Deleted the rulebook “{name}”"), vec![]),
        }
    })
}

pub fn export() {
    let book = &store().world_now().rulebook;
    files::download(&format!("{}.rulebook.json", book.name()), &rulebook_file::write(book));
}

pub fn import(file: Result<String, String>) {
    match file.and_then(|text| rulebook_file::read(&text).map_err(|cause| cause.to_string())) {
        Ok(book) => run(Choose::Rulebook(book))(),
        Err(cause) => store().tell(
            ReportKind::Refused,
            format!("That file was not imported. {cause}"),
            vec![],
        ),
    }
}
