//! What happened, newest first: to search, to write in, and to take away as a recap.

use super::notes;
use crate::app::kit::saving::in_turn;
use crate::app::kit::{Page, ReportKind, Sheet, open, sheets, store};
use crate::app::widgets::{
    act, bullets, button, journal_entry, nothing, numbered, quiet, row, styled, styled_item, text,
    title,
};
use crate::browser::files;
use houserules::campaign::journal::{Entry, Search, Searchable};
use houserules::exchange::{archive, recap};
use houserules::game::CampaignId;
use houserules::view::{Seat, view_for};
use leptos::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

sheets! {
    pub recap() = "recap" => draw_recap;
    trim() = "trim-journal" => draw_trim;
}

/// How many more entries each "Show older entries" brings.
const PAGE: usize = 25;

type Entries = Rc<[Searchable]>;

/// A campaign, and its revision.
type Moment = (CampaignId, i64);

fn searchable(entries: Vec<Entry>) -> Entries {
    entries.into_iter().map(Searchable::new).collect()
}

thread_local! {
    /// The chunks read so far, newest first, since reading one takes far longer than searching it.
    static UNSEALED: RefCell<Vec<(String, Option<Entries>)>> = RefCell::default();
    static WHOLE_JOURNAL: RefCell<Option<(Moment, Rc<[Entry]>)>> = RefCell::default();
}

/// Ask for the chunks in order, from the newest.
fn unsealed(index: usize, chunk: &str) -> Option<Entries> {
    UNSEALED.with_borrow_mut(|known| {
        if known.get(index).is_none_or(|(sealed, _)| sealed != chunk) {
            known.truncate(index);
            known.push((chunk.into(), archive::unseal(chunk).map(searchable)));
        }
        known[index].1.clone()
    })
}

/// The end of the journal, as far back as a long session goes.
pub fn recent() -> Vec<Entry> {
    const MOST_CHUNKS: usize = 4;
    let session = store().session.read();
    let chunks = session.archive.iter().rev().take(MOST_CHUNKS).enumerate();
    let chunks = Vec::from_iter(chunks.filter_map(|(index, chunk)| unsealed(index, chunk)));
    let older = chunks.iter().rev().flat_map(|it| it.iter()).map(|it| it.entry.clone());
    older.chain(session.history.entries.clone()).collect()
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let session = store().session.read();
    let query = page.search("q", "Search the journal");
    let search = Search::new(&query, &page.world);
    let pages =
        page.raw("older").and_then(|count| count.parse::<u16>().ok()).map_or(0, usize::from);
    let shown = (pages + 1) * PAGE;
    let newest = |entries: &[Searchable]| {
        let found = entries.iter().rev().filter(|it| search.finds(it));
        found.take(shown + 1).map(|it| journal_entry(&it.entry)).collect::<Vec<_>>()
    };
    let of_session = |number| {
        let journal = whole_journal();
        let found = recap::sessions(&journal).into_iter().filter(|it| it.number == number);
        found.flat_map(|it| it.entries.to_vec()).collect()
    };
    let mut entries = newest(&searchable(
        search.session.map_or_else(|| session.history.entries.clone(), of_session),
    ));
    for (index, chunk) in
        session.archive.iter().rev().enumerate().filter(|_| search.session.is_none())
    {
        if entries.len() > shown {
            break;
        }
        match unsealed(index, chunk) {
            Some(sealed) => entries.extend(newest(&sealed)),
            None => entries.push(styled_item("warning", vec![text(archive::DAMAGED)])),
        }
    }
    let mut buttons = Vec::from_iter((entries.len() > shown).then(|| {
        button("Show older entries", page.setter(&[("older", Some(&(pages + 1).to_string()))]))
    }));
    let can_trim = session.archive.iter().any(|chunk| chunk != archive::TRIMMED);
    buttons.extend(can_trim.then(|| button("Trim the journal", open(trim()))));
    entries.truncate(shown);
    let empty = match (entries.is_empty(), query.is_empty()) {
        (false, _) => nothing(),
        (_, true) => quiet("Everything that changes the campaign is written here, with its rolls."),
        (_, false) => {
            quiet("No entry matches that. Try a word, a name, “day 3”, “yesterday” or “session 2”.")
        }
    };
    vec![
        title(
            "Journal",
            vec![button("Write", open(notes::journal_entry())), button("Recap", open(recap()))],
        ),
        page.fields("fields"),
        empty,
        numbered("journal", entries),
        row(buttons),
    ]
}

fn download(title: &str, entries: &[Entry]) {
    files::download(&format!("{title}.md"), &recap::write(title, entries));
}

/// The journal is unsealed once, and not at each tap in the sheet.
fn whole_journal() -> Rc<[Entry]> {
    let session = store().session.read();
    let moment = (session.campaign().id, session.revision);
    let kept = WHOLE_JOURNAL.take().filter(|it| it.0 == moment);
    let journal = kept.map_or_else(|| session.whole_journal().into(), |it| it.1);
    WHOLE_JOURNAL.set(Some((moment, Rc::clone(&journal))));
    journal
}

fn draw_recap(page: &mut Page) -> Option<Sheet> {
    let journal = &whole_journal();
    let sessions = recap::sessions(journal);
    let mut spans = vec![("all".to_string(), "Everything".to_string())];
    if sessions.len() > 1 {
        spans.extend(
            sessions.iter().enumerate().rev().map(|(at, it)| (at.to_string(), it.name.clone())),
        );
    }
    let last = recap::last_played(&sessions).map_or(0, |at| spans.len() - 1 - at);
    let span = page.pick("span", "Covering", &spans, last);
    page.widen();
    let has_secrets = page.switch("secrets", "With the lines for the DM only", false);
    let seat = if has_secrets { Seat::Dm } else { Seat::Public };
    let (world, whole) = (page.world.clone(), journal.clone());
    let part = if span == 0 { journal } else { sessions[sessions.len() - span].entries }.to_vec();
    let entries = view_for(seat, &world).journal(&part, &whole);
    let title = match span {
        0 => format!("{} recap, to day {}", world.name, world.now.day()),
        _ => format!("{} recap, {}", world.name, spans[span].1),
    } + if has_secrets { ", for the DM" } else { "" };
    let highlights = recap::highlights(&entries);
    let body = vec![
        bullets("facts", &highlights[highlights.len().saturating_sub(PAGE)..]),
        page.fields("fields"),
        quiet(if has_secrets {
            "The file has every line, secrets too."
        } else {
            "The file has every line that the players may read."
        }),
        quiet("A session starts when you say so, on the clock."),
    ];
    let sheet = Sheet::new("A recap", body);
    Some(
        sheet
            .action("Download as Markdown", act(move || download(&title, &entries)))
            .without_draft(),
    )
}

/// Trimming is offered only once the journal has been downloaded.
fn draw_trim(page: &mut Page) -> Option<Sheet> {
    let kept = store().session.read().history.entries.len();
    let warning = format!(
        "Trimming frees room by keeping only the newest {kept} entries. It cannot be undone."
    );
    let sheet = Sheet::new("Trim the journal", vec![styled("warning", &warning)]).without_draft();
    if !page.has("downloaded") {
        let noted = page.setter(&[("downloaded", Some(""))]);
        return Some(sheet.action(
            "Download it all first",
            act(move || {
                let session = store().session.read_untracked();
                download(&format!("{} journal", session.campaign().name), &session.whole_journal());
                noted();
            }),
        ));
    }
    let trim = || {
        in_turn(Box::new(|session| {
            session.trim_journal();
            store().close_sheet();
            store().tell(ReportKind::Note, "Trimmed the journal".into(), vec![]);
            None
        }))
    };
    Some(sheet.action("Trim", act(trim)))
}
