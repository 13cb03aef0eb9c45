//! Fetching an edition's spells, monsters, character options and magic items.

use super::areas::{Area, Progress};
use super::offline::Readiness;
use super::store::store;
use crate::app::widgets::{act, button, nothing, quiet, row};
use crate::browser;
use houserules::content::{File, shared};
use houserules::engine::World;
use leptos::prelude::Notify;
use leptos::prelude::{AnyView, Effect, Get, GetUntracked, Read, ReadUntracked, Set, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Fetch {
    Coming,
    Failed,
}

fn fetch(file: File) {
    if file == File::Items {
        return Area::Characters.load();
    }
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

/// Whatever reads an item's name is in the same area, and so never runs without them.
pub fn supply_items() {
    shared().supply(File::Items, include_str!("../../../data/magic-items.jsonl"));
    store().content.notify();
}

fn has_failed(file: File) -> bool {
    match file {
        File::Items => matches!(Area::Characters.progress(), Progress::Failed),
        _ => store().fetches.read().contains(&(file, Fetch::Failed)),
    }
}

fn want(file: File) {
    if file != File::Items
        && store().fetches.read_untracked().iter().all(|(other, _)| *other != file)
    {
        fetch(file);
    }
}

/// Has those of the open campaign's edition at hand.
pub fn follow_the_edition() {
    Effect::new(|| {
        let edition = store().session.read().campaign().rulebook.edition();
        File::of(edition).into_iter().for_each(want);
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
    let edition = store().world().rulebook.edition();
    let is_coming = |it| shared().text(it).is_none() && !has_failed(it);
    File::of(edition).into_iter().any(is_coming)
}

/// What to show in its place, until it has arrived.
pub fn awaited(file: File) -> Option<AnyView> {
    let has_failed = has_failed(file);
    let what = match file {
        File::Spells(_) => "spells",
        File::Monsters(_) => "monsters",
        File::Options(_) => "species, subclasses and feats",
        File::Items | File::ItemsOf2014 => "magic items",
    };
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

/// As `awaited`, for the first of these that has not arrived.
pub fn all_awaited(files: &[File]) -> Option<AnyView> {
    Vec::from_iter(files.iter().filter_map(|&it| awaited(it))).into_iter().next()
}

/// A file that the party's numbers depend on, and whether its fetch has failed.
pub fn missing() -> Option<(File, bool)> {
    let file = store().world().missing_file()?;
    Some((file, has_failed(file)))
}

pub fn awaited_spells(world: &World) -> AnyView {
    awaited(File::Spells(world.rulebook.edition())).unwrap_or_else(nothing)
}
