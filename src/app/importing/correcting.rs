//! One thing that an import has found, with the words that it was read from open to correction.

use super::reading;
use crate::app::kit::{Page, Sheet, leaving, library, sheets, store};
use crate::app::library::entries;
use crate::app::widgets::{act, alert, block, disclosure, heading, styled};
use houserules::exchange::import::batch::Candidate;
use houserules::exchange::import::stat_block::{Field, Parts, Place};
use houserules::game::limits;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(id: usize) = "found" => draw;
}

fn fields(page: &mut Page, parts: &mut Parts, place: Place) -> AnyView {
    match place {
        Place::Field(it) => {
            parts[it] = page.checked_text(
                it.key(),
                it.label(),
                &parts[it],
                crate::app::widgets::Keyboard::Words,
                &|_| None,
            )
        }
        Place::Entry(at) => {
            let entry = &mut parts.entries[at];
            entry.title = page.text(
                &format!("title-{at}"),
                entry.takes.label(),
                &entry.title,
                limits::NAME_LENGTH,
            );
            let label = format!(
                "Words of {}",
                if entry.title.is_empty() { "the untitled part" } else { &entry.title }
            );
            let text = page.text(&format!("text-{at}"), &label, &entry.text, limits::NOTES_LENGTH);
            if text != entry.text {
                (entry.text, entry.rule) = (text, String::new());
            }
        }
    }
    page.fields("fields")
}

/// What was in doubt keeps its place at the top, so that no box moves while it is typed in.
fn draw(page: &mut Page, id: usize) -> Option<Sheet> {
    let library = library::get();
    reading::read(|import| {
        let (old, at_hand) = (
            import.batch.candidates.iter().find(|it| it.id == id)?,
            [&import.batch.found, &*library],
        );
        let Some(mut parts) = old.parts.clone() else {
            return Some(
                Sheet::new(&old.name, entries::about(page, old.listing.as_ref().ok()?, at_hand))
                    .without_draft(),
            );
        };
        let mut first = Vec::from_iter(old.doubts(at_hand).iter().map(|it| it.at));
        first.extend(
            [Field::Name, Field::Armor, Field::Hp]
                .map(Place::Field)
                .into_iter()
                .filter(|_| old.listing.is_err()),
        );
        let entries = (0..parts.entries.len().min(limits::LIST * 2))
            .filter(|&at| !parts.entries[at].text.is_empty())
            .map(Place::Entry);
        let all = Field::ALL
            .iter()
            .filter(|it| !matches!(it, Field::Gear | Field::Proficiency))
            .map(|&it| Place::Field(it))
            .chain(entries);
        let (first, others): (Vec<Place>, Vec<Place>) = all.partition(|it| first.contains(it));
        let [first, others] = [first, others]
            .map(|all| Vec::from_iter(all.into_iter().map(|it| fields(page, &mut parts, it))));
        let new = Candidate::of_a_monster(&old.source, parts.clone());
        let doubts = new.doubts(at_hand).into_iter().map(|it| styled("warning", &it.why));
        let read = new
            .listing
            .as_ref()
            .map_or_else(|cause| vec![alert(cause)], |it| entries::about(page, it, at_hand));
        let body = vec![
            block("stack", doubts.collect()),
            block("stack", first),
            disclosure("All of its words", others),
            heading("As it is read"),
            block("stack", read),
        ];
        let save = act(move || {
            store().close_sheet();
            reading::change(|it| it.batch.correct(id, (*parts).clone()));
        });
        Some(
            Sheet::new(if old.name.is_empty() { "No name" } else { &old.name }, body)
                .action("Save", save)
                .other("Close", leaving())
                .without_draft(),
        )
    })
}
