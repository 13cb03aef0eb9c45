//! The device's library: searching it, and backing it up or clearing it by source.

use super::{changes, entries};
use crate::app::kit::library::{self, State};
use crate::app::kit::{Page, open};
use crate::app::widgets::{
    act, alert, button, button_for, card, entry, entry_list, link_button, paragraph, provided,
    quiet, row, title, unless,
};
use crate::browser::files;
use houserules::content::compendium::{Backup, Compendium, Listing};
use houserules::exchange::import::batch::counted;
use houserules::text::words;
use leptos::prelude::{AnyView, untrack};
use std::rc::Rc;

const MOST_SHOWN: usize = 25;

/// What `typed` finds, each with a button that opens it.
pub fn lines(found: &[&Rc<Listing>], most: usize) -> Vec<AnyView> {
    let line = |it: &&Rc<Listing>| {
        entry(
            &it.name,
            &format!("{}. {}", it.summary, it.source),
            vec![button_for("Open", &it.name, open(entries::sheet(it.key())))],
        )
    };
    let more = found.len().saturating_sub(most);
    vec![
        entry_list(found.iter().take(most).map(line).collect()),
        provided(more > 0, || {
            quiet(&format!("And {} more. Type on to narrow it.", words::whole(more as i64)))
        }),
    ]
}

/// Without a source, of all of it.
fn back_up(source: Option<&str>) {
    let library = untrack(library::get);
    let all = Vec::from_iter(
        library.all().map(|it| &**it).filter(|it| source.is_none_or(|source| it.source == source)),
    );
    let (files, name) = (Backup::files(&all), words::slug(source.unwrap_or("houserules-library")));
    for (number, text) in (1..).zip(&files) {
        files::download(
            &if files.len() == 1 {
                format!("{name}.json")
            } else {
                format!("{name}-{number}.json")
            },
            text,
        );
    }
}

fn sources(library: &Compendium) -> AnyView {
    let line = |(source, counts): (&str, [usize; 3])| {
        let [saved, removed] = [(); 2].map(|()| source.to_string());
        let remove = act(move || {
            let rows = Vec::from_iter(
                untrack(library::get)
                    .all()
                    .filter(|it| it.source == removed)
                    .map(|it| (it.key(), None)),
            );
            changes::make(rows, format!("Removed {} of {removed}.", counted(counts)), act(|| ()));
        });
        entry(
            source,
            &counted(counts),
            vec![
                button_for("Back up", source, act(move || back_up(Some(&saved)))),
                button_for("Remove", source, remove),
            ],
        )
    };
    let note = quiet(
        "It is on this device, for all of its campaigns. A campaign keeps its own copy of whatever it uses.",
    );
    card(
        "Sources",
        vec![
            entry_list(library.sources().into_iter().map(line).collect()),
            note,
            row(vec![button("Back up all of it", act(|| back_up(None)))]),
        ],
    )
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (library, state) = library::with_state();
    let mut parts = vec![
        title("Your library", vec![link_button("Import", "#/import")]),
        changes::banner(Vec::new()),
    ];
    if library.all().next().is_none() {
        parts.push(match state {
            State::Coming => quiet("Opening…"),
            State::Here => paragraph("It is empty. The monsters, spells and items that you import are kept here, for all of this device's campaigns."),
            State::Unreachable => alert("This browser does not open the library. It may be in a private window."),
        });
        return parts;
    }
    let typed = page.search("q", "Search your library");
    let found = library.find(&typed, &|_| true);
    let results = || card(&words::count(found.len() as i64, "result"), lines(&found, MOST_SHOWN));
    parts.extend([
        page.fields("fields"),
        unless(typed.is_empty(), results),
        provided(typed.is_empty(), || sources(&library)),
    ]);
    parts.push(provided(typed.is_empty(), || card("From A to Z", lines(&found, MOST_SHOWN))));
    parts
}
