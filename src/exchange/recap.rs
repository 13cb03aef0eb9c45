//! The journal as Markdown.

use crate::campaign::journal::{Entry, Marker};
use crate::game::Audience;
use crate::text::words::markdown;

fn session_begun(entry: &Entry) -> Option<i32> {
    entry.begins.filter(|(marker, _)| *marker == Marker::Session).map(|(_, number)| number)
}

/// One session's entries, or those from before the first.
pub struct Session<'a> {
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
        Session { name: format!("{name}, {days}"), entries }
    };
    entries.chunk_by(|_, next| session_begun(next).is_none()).map(session).collect()
}

/// The position of the newest session that has anything to tell the players.
pub fn last_played(sessions: &[Session]) -> Option<usize> {
    let is_news = |entry: &Entry| entry.audience == Audience::Everyone && entry.begins.is_none();
    sessions.iter().rposition(|session| session.entries.iter().any(is_news))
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
