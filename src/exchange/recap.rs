//! The journal by sessions: as Markdown, and in a few lines.

use crate::campaign::inventory::ItemKind;
use crate::campaign::journal::{Entry, Marker};
use crate::engine::World;
use crate::game::{Audience, Money};
use crate::rules::gear::money;
use crate::rules::party::advancement::has_earned_a_level;
use crate::rules::party::adventure;
use crate::text::words::markdown;
use crate::text::words::sentence;

fn session_begun(entry: &Entry) -> Option<i32> {
    entry.begins.filter(|(marker, _)| *marker == Marker::Session).map(|(_, number)| number)
}

/// One session's entries, or those from before the first.
pub struct Session<'a> {
    /// 0 before the first.
    pub number: i32,
    pub name: String,
    pub entries: &'a [Entry],
}

/// Oldest first.
pub fn sessions(entries: &[Entry]) -> Vec<Session<'_>> {
    let session = |entries| {
        let entries: &[Entry] = entries;
        let (first, last) = (entries[0].at.day(), entries[entries.len() - 1].at.day());
        let days =
            if first < last { format!("days {first}–{last}") } else { format!("day {last}") };
        let name =
            session_begun(&entries[0]).map_or("The beginning".into(), |it| format!("Session {it}"));
        let number = session_begun(&entries[0]).unwrap_or(0);
        Session { number, name: format!("{name}, {days}"), entries }
    };
    entries.chunk_by(|_, next| session_begun(next).is_none()).map(session).collect()
}

/// The position of the newest session that has anything to tell the players.
pub fn last_played(sessions: &[Session]) -> Option<usize> {
    let is_news = |entry: &Entry| {
        entry.audience == Audience::Everyone
            && (entry.begins.is_none() || !entry.highlight.is_empty())
    };
    sessions.iter().rposition(|session| session.entries.iter().any(is_news))
}

/// What stood out, oldest first, or failing that the last few things that had an outcome. Take the entries
/// from a seat's view.
pub fn highlights(entries: &[Entry]) -> Vec<String> {
    const FEW: usize = 3;
    let marked = entries.iter().map(|it| it.highlight.clone()).filter(|it| !it.is_empty());
    let marked = Vec::from_iter(marked);
    let eventful = Vec::from_iter(entries.iter().filter(|it| !it.lines.is_empty()));
    let last = eventful[eventful.len().saturating_sub(FEW)..].iter().map(|it| sentence(&it.title));
    if marked.is_empty() { last.collect() } else { marked }
}

/// What the table was in the middle of, for the DM.
pub fn still_open(world: &World) -> Vec<String> {
    let mut open = Vec::from_iter(world.fight.iter().map(|it| match it.round {
        0 => format!("“{}” is set up, and waits for initiative.", it.scene.name),
        round => format!("“{}” is in round {round}.", it.scene.name),
    }));
    open.extend(world.journey.iter().filter(|it| !it.has_arrived()).map(|it| {
        format!("{} to go to {}.", world.units.distance(it.remaining()), it.destination)
    }));
    let running = world.challenges.iter().filter(|it| it.outcome.is_none() && !it.steps.is_empty());
    open.extend(
        running.map(|it| {
            format!("“{}” stands at {} to {}.", it.stakes.name, it.successes, it.failures)
        }),
    );
    for character in world.party() {
        let mut states = Vec::from_iter(world.badges(character).into_iter().map(|it| it.1));
        states.extend(has_earned_a_level(character).then(|| "A level to take".into()));
        open.extend(
            (!states.is_empty()).then(|| format!("{}: {}.", character.name(), states.join("; "))),
        );
    }
    let coins = money::worth(&world.stash, ItemKind::Coins);
    open.extend((coins > Money::ZERO).then(|| format!("The stash holds {coins}.")));
    open.extend(adventure::up_next(world).map(|it| format!("Next in Prep: “{}”.", it.name())));
    open
}

/// The text of a nested list item, with its paragraphs and line breaks.
fn item(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(markdown).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("  \n    ")).collect::<Vec<_>>().join("\n\n    ")
}

/// It writes all that it is given, so take the entries from a seat's view.
pub fn write(title: &str, entries: &[Entry]) -> String {
    let mut text = format!("# {}\n", markdown(title));
    for day in entries.chunk_by(|one, next| one.at.day() == next.at.day()) {
        text += &format!("\n## Day {}\n\n", day[0].at.day());
        for entry in day {
            text += &format!("- **{}**\n", markdown(&entry.title));
            for line in &entry.lines {
                text += &format!("  - {}\n", item(&line.text));
            }
        }
    }
    text
}
