//! Picking or pasting anything, and looking over what was found before it is kept.

use super::reading::{self, Import};
use super::{characters, correcting};
use crate::app::kit::library::{self, State};
use crate::app::kit::{Page, ReportKind, Sheet, Then, content, open, sheets, store};
use crate::app::library::{changes, entries};
use crate::app::widgets::{
    Handler, act, alert, announced, block, bullets, button, button_for, card, disclosure, entry,
    entry_list, files_button, headline, link_button, meter, nothing, paragraph, primary, provided,
    quiet, result, row, styled, title, unless,
};
use houserules::content::File;
use houserules::content::compendium::{Compendium, Kind};
use houserules::exchange::import::batch::{Batch, Candidate, counted};
use houserules::exchange::save::MOST_BYTES;
use houserules::rulebook::Edition;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::{AnyView, Read, Write};

sheets! {
    pub paste() = "paste" => draw_paste;
}

/// Of each list, until more are asked for.
const AT_FIRST: usize = 20;
const FORMATS: [&str; 3] = [
    "Monsters, spells and items: 5etools, Fight Club 5 and Game Master 5, Homebrewery, Obsidian, Open5e, Tetra-cube, Foundry and Improved Initiative.",
    "Characters: Foundry (right-click the actor, then Export Data), D&D Beyond's JSON, Fight Club 5 and Improved Initiative.",
    "The text of a stat block, as it is copied from a PDF or a page.",
];

/// A file may name an option as the other edition does, and a monster is held against both of its namesakes.
fn awaited() -> Option<AnyView> {
    let files = Edition::ALL.iter().flat_map(|&it| [File::Options(it), File::Monsters(it)]);
    content::all_awaited(&Vec::from_iter(files.chain([File::ItemsOf2014])))
}

fn draw_paste(page: &mut Page) -> Option<Sheet> {
    let pasted = page.text("pasted", "A stat block, or the text of a file", "", MOST_BYTES);
    let read = act(move || {
        store().close_sheet();
        reading::take(vec![(String::new(), Ok(pasted.clone()))]);
    });
    Some(match awaited() {
        Some(note) => Sheet::new("Paste", vec![page.fields("fields type-first"), note]),
        None => page.sheet("Paste", "fields type-first").action("Read", read),
    })
}

fn counts(batch: &Batch) -> [usize; 3] {
    [Kind::Monster, Kind::Spell, Kind::Item]
        .map(|kind| batch.found.all().filter(|it| it.kind == kind).count())
}

fn keeping(adding: Option<Handler>) -> Handler {
    act(move || {
        let library = leptos::prelude::untrack(library::get);
        let (rows, counts) = leptos::prelude::untrack(|| {
            reading::read(|it| (it.batch.rows(&library), counts(&it.batch)))
        });
        let rows = match rows {
            Ok(rows) => rows,
            Err(cause) => return store().tell(ReportKind::Refused, cause, vec![]),
        };
        let updated = rows.iter().filter(|it| library.get(&it.0).is_some()).count();
        let same = counts.iter().sum::<usize>() - rows.len();
        let mut done = format!("Kept {} in your library.", counted(counts));
        done.extend((updated > 0).then(|| format!(" Updated: {}.", words::whole(updated as i64))));
        done.extend(
            (same > 0).then(|| format!(" Left as they were: {}.", words::whole(same as i64))),
        );
        let adding = adding.clone();
        let afterward = act(move || {
            reading::change(|it| it.batch = Batch::default());
            adding.iter().for_each(|add| add());
        });
        changes::make(rows, done, afterward);
    })
}

/// The first of `all`, and a button for more of them.
fn some_of<T>(
    page: &Page,
    key: &str,
    all: &[T],
    draw: &dyn Fn(&T) -> AnyView,
) -> (Vec<AnyView>, AnyView) {
    let shown = page.raw(key).and_then(|it| it.parse().ok()).unwrap_or(AT_FIRST).min(all.len());
    let label = format!("Show more of the other {}", words::whole((all.len() - shown) as i64));
    let more = provided(shown < all.len(), || {
        row(vec![button(&label, page.setter(&[(key, Some(&(shown * 3).to_string()))]))])
    });
    (all[..shown].iter().map(draw).collect(), more)
}

fn leaving_out(it: &Candidate) -> AnyView {
    let id = it.id;
    button_for(
        "Leave out",
        &it.name,
        act(move || reading::change(|it| drop(it.batch.leave_out(id)))),
    )
}

fn in_doubt((it, doubts): &(&Candidate, Vec<String>)) -> AnyView {
    let why = it.listing.as_ref().err().map_or_else(
        || bullets("facts", doubts),
        |cause| alert(&format!("{cause} It cannot be kept as it is.")),
    );
    let buttons =
        row(vec![button_for("Correct", &it.name, open(correcting::sheet(it.id))), leaving_out(it)]);
    block(
        "doubted",
        vec![styled("name", if it.name.is_empty() { "No name" } else { &it.name }), why, buttons],
    )
}

fn sure(it: &&Candidate) -> AnyView {
    let mut note = it.listing.iter().map(|it| it.summary.clone()).collect::<String>();
    note.extend(
        (it.left_to_the_dm > 0).then(|| {
            format!(". {} to run by hand", words::count(it.left_to_the_dm as i64, "thing"))
        }),
    );
    entry(
        &it.name,
        &note,
        vec![button_for("Look", &it.name, open(correcting::sheet(it.id))), leaving_out(it)],
    )
}

fn found(page: &Page, batch: &Batch, library: &Compendium) -> Vec<AnyView> {
    let with_doubts = batch.candidates.iter().map(|it| {
        (it, Vec::from_iter(it.doubts([&batch.found, library]).into_iter().map(|it| it.why)))
    });
    let (doubted, rest): (Vec<_>, Vec<_>) =
        with_doubts.partition(|(it, doubts)| it.listing.is_err() || !doubts.is_empty());
    let (rest, counts) = (Vec::from_iter(rest.into_iter().map(|it| it.0)), counts(batch));
    let total = counts.iter().sum::<usize>() as i64;
    let verdict = match doubted.len() {
        0 => "None is in doubt.".into(),
        1 => "1 is in doubt.".to_string(),
        many => format!("{} are in doubt.", words::whole(many as i64)),
    };
    let about = if total > 0 { format!("{}. {verdict}", counted(counts)) } else { verdict };
    let standard = format!(
        "Standard spells and items, which the app has already: {}.",
        words::whole(batch.standard.len() as i64)
    );
    let (doubted_lines, more_doubted) = some_of(page, "doubted", &doubted, &in_doubt);
    let (sure_lines, more_sure) = some_of(page, "shown", &rest, &sure);
    let (left_out, more_left_out) = some_of(page, "left-out", &batch.left_out, &|(name, why)| {
        alert(format!("{name}: not imported. {why}").trim_start_matches(": "))
    });
    let only = batch.found.all().next().filter(|_| batch.candidates.len() == 1);
    vec![
        unless(batch.candidates.is_empty(), || {
            result(vec![headline(&words::whole(total), "found"), paragraph(&about)])
        }),
        unless(doubted.is_empty(), || {
            card("In doubt", doubted_lines.into_iter().chain([more_doubted]).collect())
        }),
        unless(left_out.is_empty(), || {
            card("Left out", left_out.into_iter().chain([more_left_out]).collect())
        }),
        unless(batch.standard.is_empty(), || quiet(&standard)),
        unless(rest.is_empty(), || card("Ready", vec![entry_list(sure_lines), more_sure])),
        only.map_or_else(nothing, |it| {
            card(&it.name, entries::about(page, it, [&batch.found, library]))
        }),
    ]
}

fn draw(page: &Page, import: &Import) -> Vec<AnyView> {
    let heading = title("Import", vec![link_button("Your library", "#/library")]);
    if let Some((done, total)) = import.progress {
        let count = if total == 0 {
            "Opening…".into()
        } else {
            format!("Reading: {} of {}", words::whole(done as i64), words::whole(total as i64))
        };
        let parts = vec![
            meter("meter tall good", done as i32, total.max(1) as i32, &count),
            quiet(&count),
            button("Cancel", act(reading::cancel)),
        ];
        return vec![heading, block("progress", parts)];
    }
    let (batch, (library, state)) = (&import.batch, library::with_state());
    let waiting = store().imports.read().len();
    let main = match batch.found.all().next() {
        Some(_) if state == State::Coming => None,
        Some(_) => Some(primary("Keep all", keeping(characters::adding(None)))),
        None => characters::adding(Some(Then::Visit("#/party".into())))
            .map(|it| primary(&format!("Add {}", words::count(waiting as i64, "character")), it)),
    };
    let is_empty = batch.is_empty() && waiting == 0;
    let discard = act(|| {
        reading::change(|it| it.batch = Batch::default());
        store().imports.write().clear();
    });
    let formats = bullets("facts", &FORMATS.map(String::from));
    vec![
        heading,
        changes::banner(vec![link_button("To the fight", "#/encounter")]),
        awaited().unwrap_or_else(|| {
            row(vec![files_button("Choose files", reading::take), button("Paste", open(paste()))])
        }),
        if is_empty {
            card("What it reads", vec![formats])
        } else {
            disclosure("What it reads", vec![formats])
        },
        block("stack", found(page, batch, &library)),
        announced(block("stack", characters::previews(&page.world))),
        unless(is_empty, || {
            block("actions pinned", [button("Discard", discard)].into_iter().chain(main).collect())
        }),
    ]
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    reading::read(|it| draw(page, it))
}
