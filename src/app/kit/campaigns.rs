//! What can be done with a whole campaign: export, restore, start, switch and delete.

use super::report::ReportKind;
use super::saving::in_turn;
use super::store::store;
use crate::app::widgets::{Handler, act};
use crate::browser::{device, files, storage};
use houserules::exchange::library::Part;
use houserules::exchange::session::Session;
use houserules::game::CampaignId;
use houserules::rulebook::Rulebook;
use leptos::prelude::*;

pub fn export() {
    let store = store();
    let session = store.session.write();
    files::download(&format!("{}.houserules.json", session.campaign().name), &session.export());
    session.put_off_backup();
}

/// Downloads a stored campaign that this version cannot open.
pub fn download_unread(id: CampaignId) {
    files::download("Unopened campaign.houserules.json", &storage::file(&Part::Save.key(id)));
}

pub fn restore(file: Result<String, String>) {
    in_turn(Box::new(|session| {
        let restored = file.and_then(|text| session.restore(&text).map_err(|it| it.to_string()));
        opened(restored.err().map(|cause| format!("That file was not restored. {cause}")), session)
    }));
}

pub fn open(id: CampaignId) {
    in_turn(Box::new(move |it| opened(it.open(id).err().map(|cause| cause.to_string()), it)));
}

pub fn bring_back(id: CampaignId, part: Part) -> Handler {
    let change = move |it: &mut Session| it.bring_back(id, part).err().map(|it| it.to_string());
    act(move || in_turn(Box::new(move |session| opened(change(session), session))))
}

/// Adds a campaign, and then does `afterward` in it.
pub fn adding(add: fn(&mut Session), afterward: Option<Handler>) -> Handler {
    act(move || {
        let afterward = afterward.clone();
        in_turn(Box::new(move |session| {
            add(session);
            opened(None, session).or(afterward)
        }))
    })
}

pub fn in_a_new_one(action: Handler) -> Handler {
    adding(Session::start_another, Some(action))
}

pub fn in_another(id: CampaignId, action: Handler) -> Handler {
    act(move || {
        let action = action.clone();
        in_turn(Box::new(move |it| {
            it.open(id).map_or_else(|cause| opened(Some(cause.to_string()), it), |()| Some(action))
        }))
    })
}

fn opened(refusal: Option<String>, session: &Session) -> Option<Handler> {
    let kind = if refusal.is_some() { ReportKind::Refused } else { ReportKind::Note };
    store().tell(kind, refusal.unwrap_or(format!("Opened “{}”", session.campaign().name)), vec![]);
    None
}

pub fn delete(id: CampaignId, name: String) {
    in_turn(Box::new(move |session| {
        session.delete(id, &name);
        store().offer_undo(format!("Deleted “{name}”"), bring_back(id, Part::Deleted));
        None
    }));
}

pub fn keep_rulebook(book: &Rulebook) {
    store().session.write().library.put_rulebook(book);
    store().tell(ReportKind::Note, format!("Saved the rulebook “{}”", book.name()), vec![]);
}

/// On a timer, so that compressing one never holds up a tap.
pub fn keep_restore_points() {
    let keep = || store().session.read_untracked().keep_restore_point(&device::date_and_time());
    set_interval(keep, std::time::Duration::from_secs(20));
}
