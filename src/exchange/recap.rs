//! The journal as Markdown.

use crate::campaign::Audience;
use crate::campaign::journal::Entry;
use crate::words::markdown;

/// The entries since the last session began, or all of them if none was marked.
pub fn last_session(entries: &[Entry]) -> &[Entry] {
    let begins = |entry: &Entry| {
        entry
            .title
            .strip_prefix("Session ")
            .and_then(|rest| rest.strip_suffix(" begins"))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    &entries[entries.iter().rposition(begins).unwrap_or(0)..]
}

/// A recap for everyone leaves out the DM's lines.
pub fn write(title: &str, entries: &[Entry], audience: Audience) -> String {
    let mut text = format!("# {}\n", markdown(title));
    let entries: Vec<&Entry> = entries.iter().filter(|it| it.audience <= audience).collect();
    for day in entries.chunk_by(|one, next| one.at.day() == next.at.day()) {
        text += &format!("\n## Day {}\n\n", day[0].at.day());
        for entry in day {
            text += &format!("- **{}**\n", markdown(&entry.title));
            for line in entry.lines.iter().filter(|line| line.audience <= audience) {
                text += &format!("  - {}\n", markdown(&line.text));
            }
        }
    }
    text
}
