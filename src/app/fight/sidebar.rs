//! What goes with the order: the scene, the DM's notes and, where there is room, the log.

use crate::app::kit::store;
use crate::app::widgets::{
    block, card, journal_entry, nothing, numbered, provided, quiet, scrolling, styled, unless,
};
use houserules::campaign::fight::Scene;
use houserules::campaign::inventory::Item;
use houserules::engine::World;
use leptos::prelude::{AnyView, Get, Read};

const ENTRIES: usize = 8;

/// What is to be read aloud, and then what is for the DM.
pub fn scene(scene: &Scene, reads_aloud: bool) -> Vec<AnyView> {
    let loot = Vec::from_iter(scene.loot.contents(None).map(Item::counted)).join(", ");
    let mut parts = Vec::from_iter(
        (reads_aloud && !scene.aloud.is_empty()).then(|| styled("aloud prose", &scene.aloud)),
    );
    parts.extend((!scene.notes.is_empty()).then(|| styled("prose", &scene.notes)));
    parts.extend(
        (!scene.scenery.is_empty()).then(|| quiet(&format!("Lying around: {}", scene.scenery))),
    );
    parts.extend((!loot.is_empty()).then(|| quiet(&format!("Loot: {loot}"))));
    parts
}

fn log() -> AnyView {
    let session = store().session.read();
    let entries = session.history.entries.iter().rev().take(ENTRIES).map(journal_entry);
    card("Log", vec![scrolling("The latest entries", numbered("journal", entries.collect()))])
}

pub fn draw(world: &World) -> AnyView {
    let Some(fight) = &world.fight else { return nothing() };
    let (is_wide, mut notes) = (store().is_wide.get(), scene(&fight.scene, false));
    notes.extend((is_wide && !world.dm_notes.is_empty()).then(|| styled("prose", &world.dm_notes)));
    notes.extend(
        (is_wide && notes.is_empty())
            .then(|| quiet("Those of the scene, and those in Prep, show here.")),
    );
    let notes =
        unless(notes.is_empty(), || card("Notes", vec![scrolling("Notes", block("stack", notes))]));
    block("stack sidebar", vec![notes, provided(is_wide, log)])
}
