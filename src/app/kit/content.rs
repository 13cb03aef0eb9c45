//! Fetching the spells and monsters of an edition.

use super::offline::Readiness;
use super::store::store;
use crate::app::widgets::{act, button, nothing, quiet, row};
use crate::browser;
use houserules::content::{File, shared};
use houserules::engine::World;
use leptos::prelude::{AnyView, Effect, Get, GetUntracked, Read, ReadUntracked, Set, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Fetch {
    Coming,
    Failed,
}

fn fetch(file: File) {
    let note = move |state| {
        let all = store().fetches;
        let mut fetches = all.write();
        fetches.retain(|(other, _)| *other != file);
        fetches.push((file, state));
    };
    note(Fetch::Coming);
    browser::site::fetch(file.name(), move |text| {
        let Some(text) = text else { return note(Fetch::Failed) };
        shared().supply(file, text.leak());
        store().content.set(Some(shared()));
    });
}

fn want(file: File) {
    if store().fetches.read_untracked().iter().all(|(other, _)| *other != file) {
        fetch(file);
    }
}

/// Has those of the open campaign's edition at hand.
pub fn follow_the_edition() {
    Effect::new(|| {
        let edition = store().session.read().campaign().rulebook.edition();
        [File::Spells(edition), File::Monsters(edition)].into_iter().for_each(want);
    });
    // What the connection cut off is at hand once the app is ready for offline use.
    Effect::new(|| {
        if store().offline.get() == Readiness::Ready {
            let fetches = store().fetches.get_untracked();
            fetches.into_iter().filter(|it| it.1 == Fetch::Failed).for_each(|it| fetch(it.0));
        }
    });
}

/// Whether those of the open campaign's edition may yet arrive.
pub fn is_coming() -> bool {
    let (edition, fetches) = (store().world().rulebook.edition(), store().fetches.read());
    let is_coming = |it| shared().text(it).is_none() && !fetches.contains(&(it, Fetch::Failed));
    is_coming(File::Spells(edition)) || is_coming(File::Monsters(edition))
}

/// What to show in its place, until it has arrived.
pub fn awaited(file: File) -> Option<AnyView> {
    let has_failed = store().fetches.read().contains(&(file, Fetch::Failed));
    let what = if matches!(file, File::Spells(_)) { "spells" } else { "monsters" };
    if shared().text(file).is_some() {
        return None;
    }
    leptos::prelude::queue_microtask(move || want(file));
    Some(match has_failed {
        true => row(vec![
            quiet(&format!(
                "The standard {what} have not loaded. Check the connection, then try again or reload."
            )),
            button("Try again", act(move || fetch(file))),
        ]),
        false => quiet(&format!("Fetching the {what}…")),
    })
}

pub fn awaited_spells(world: &World) -> AnyView {
    awaited(File::Spells(world.rulebook.edition())).unwrap_or_else(nothing)
}
