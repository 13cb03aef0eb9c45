//! The DM's notes, and entries typed into the journal.

use crate::app::kit::{Page, Sheet, open, run_and_close_quietly, sheets};
use crate::app::widgets::{block, button, quiet, styled};
use houserules::engine::World;
use houserules::game::{Audience, CreatureId, limits};
use houserules::rules::party::prep::Note;
use leptos::prelude::AnyView;

sheets! {
    edit(who: Option<CreatureId>) = "notes" => draw_edit;
    pub journal_entry() = "journal-entry" => draw_journal_entry;
}

fn notes_on(world: &World, who: Option<CreatureId>) -> Option<&str> {
    Some(match who {
        Some(who) => &world.character(who)?.dm_notes,
        None => &world.dm_notes,
    })
}

/// The notes on a character, or with `None` on the campaign.
pub fn parts(world: &World, who: Option<CreatureId>) -> Vec<AnyView> {
    let notes = notes_on(world, who).unwrap_or_default();
    let shown = if notes.is_empty() {
        quiet("Players never receive these.")
    } else {
        styled("prose", notes)
    };
    vec![shown, block("row lesser", vec![button("Edit the notes", open(edit(who)))])]
}

fn draw_edit(page: &mut Page, who: Option<CreatureId>) -> Option<Sheet> {
    let world = page.world.clone();
    let most = if who.is_some() { limits::TEXT_LENGTH } else { limits::NOTES_LENGTH };
    let text = page.text("notes", "Notes", notes_on(&world, who)?, most);
    let note = match who {
        Some(who) => Note::Character(who, text),
        None => Note::Campaign(text),
    };
    let sheet = page.sheet("DM's notes", "fields type-first");
    Some(sheet.action("Save", run_and_close_quietly(note)))
}

fn draw_journal_entry(page: &mut Page) -> Option<Sheet> {
    let text = page.text("text", "What happened", "", limits::NOTES_LENGTH);
    let is_secret = !page.world.is_player && page.switch("secret", "For the DM only", false);
    let note = Note::Journal(text, if is_secret { Audience::Dm } else { Audience::Everyone });
    let sheet = page.sheet("Write in the journal", "fields type-first");
    Some(sheet.action("Save", run_and_close_quietly(note)))
}
