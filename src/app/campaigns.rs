//! What can be done with a whole campaign: export, restore, start and switch.

use super::store::{ReportKind, in_turn, store};
use crate::browser::files;
use houserules::campaign::Id;
use houserules::exchange::session::Session;
use leptos::prelude::*;

pub fn export() {
    let store = store();
    let mut session = store.session.write();
    files::download(&format!("{}.houserules.json", session.campaign().name), &session.export());
    session.note_download();
}

/// Downloads a stored campaign that this version cannot open.
pub fn download_unread(id: Id) {
    files::download(
        "Unopened campaign.houserules.json",
        &store().session.read_untracked().shelf.as_file(id),
    );
}

pub fn restore(file: Result<String, String>) {
    switch(Box::new(|session| {
        let restored =
            file.and_then(|text| session.restore(&text).map_err(|cause| cause.to_string()));
        restored.map_err(|cause| format!("That file was not restored. {cause}"))
    }));
}

pub fn start_another() {
    switch(Box::new(|session| {
        session.start_another();
        Ok(())
    }));
}

pub fn open(id: Id) {
    switch(Box::new(move |session| session.open(id).map_err(|cause| cause.to_string())));
}

type Switch = Box<dyn FnOnce(&mut Session) -> Result<(), String>>;

fn switch(change: Switch) {
    in_turn(Box::new(|session| {
        let outcome = match session.would_lose_changes() {
            true => {
                Err("This campaign is not saved. Export it first, so that nothing is lost.".into())
            }
            false => change(session),
        };
        match outcome {
            Ok(()) => store().tell(
                ReportKind::Note,
                format!("Opened “{}”", session.campaign().name),
                vec![],
            ),
            Err(cause) => store().tell(ReportKind::Refused, cause, vec![]),
        }
        None
    }));
}
