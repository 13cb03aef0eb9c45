//! What can be done with a whole campaign: export, restore, start, switch and delete.

use super::kit::{Sheet, styled};
use super::report::ReportKind;
use super::saving::in_turn;
use super::store::{Handler, act, leaving, store};
use crate::browser::{device, files};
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
    switch(Box::new(to_a_new_one));
}

fn to_a_new_one(session: &mut Session) -> Result<(), String> {
    session.start_another();
    Ok(())
}

pub fn open(id: Id) {
    switch(Box::new(move |session| session.open(id).map_err(|cause| cause.to_string())));
}

pub fn duplicate() {
    switch(Box::new(|session| {
        session.duplicate();
        Ok(())
    }));
}

pub fn bring_back(key: String) {
    switch(Box::new(move |session| session.bring_back(&key).map_err(|cause| cause.to_string())));
}

pub fn delete(id: Id, name: String) {
    in_turn(Box::new(move |session| {
        if session.would_lose_changes() && id == session.campaign().id {
            store().tell(ReportKind::Refused, UNSAVED.into(), vec![]);
            return None;
        }
        let Ok(key) = session.delete(id, &name) else {
            return Some(offer_to_erase(id, "There is no room to keep it among the deleted ones."));
        };
        store().offer_undo(format!("Deleted “{name}”"), act(move || bring_back(key.clone())));
        None
    }));
}

pub fn offer_to_erase(id: Id, reason: &'static str) -> Handler {
    let erase = act(move || {
        in_turn(Box::new(move |session| {
            files::download("Erased campaign.houserules.json", &session.shelf.as_file(id));
            session.erase(id);
            Some(leaving())
        }))
    });
    super::overlay::open(move |_| {
        let sheet = Sheet::new("Erase this campaign", vec![styled("warning", reason)]);
        Some(sheet.action("Download it, then erase", erase.clone()))
    })
}

/// Does `action` in a new campaign, or not at all.
pub fn in_a_new_one(action: Handler) -> Handler {
    act(move || switch_then(Box::new(to_a_new_one), Some(action.clone())))
}

/// On a timer, so that compressing one never holds up a tap.
pub fn keep_restore_points() {
    let keep = || store().session.read_untracked().keep_restore_point(&device::date_and_time());
    set_interval(keep, std::time::Duration::from_secs(20));
}

const UNSAVED: &str = "This campaign is not saved. Export it first, so that nothing is lost.";

type Switch = Box<dyn FnOnce(&mut Session) -> Result<(), String>>;

fn switch(change: Switch) {
    switch_then(change, None);
}

fn switch_then(change: Switch, afterward: Option<Handler>) {
    in_turn(Box::new(|session| {
        let outcome =
            if session.would_lose_changes() { Err(UNSAVED.into()) } else { change(session) };
        if let Err(cause) = outcome {
            store().tell(ReportKind::Refused, cause, vec![]);
            return None;
        }
        store().tell(ReportKind::Note, format!("Opened “{}”", session.campaign().name), vec![]);
        afterward
    }));
}
