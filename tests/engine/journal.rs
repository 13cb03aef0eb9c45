use crate::table::*;
use houserules::campaign::journal::{Entry, Line, Search, Searchable};
use houserules::exchange::recap;
use houserules::text::keyed::Keyed;
use houserules::view::{Seat, view_for};

fn entry(day: i32, title: &str, lines: &[(&str, Audience)]) -> Entry {
    Entry {
        begins: title
            .split_once(' ')
            .and_then(|(marker, rest)| Keyed::read(marker).zip(rest[..1].parse().ok())),
        lines: lines
            .iter()
            .map(|&(text, audience)| Line { text: text.into(), audience, public: None })
            .collect(),
        ..Entry::new(Time::FIRST_MORNING + Seconds::DAY * (day - 1), title)
    }
}

fn secret(day: i32, title: &str) -> Entry {
    Entry { audience: Audience::Dm, ..entry(day, title, &[]) }
}

#[test]
fn a_recap_for_everyone_has_no_secrets_or_markup() {
    let lines = [("Seen", Audience::Everyone), ("Unseen", Audience::Dm)];
    let entries = [entry(1, "<img onerror=x>", &lines), secret(1, "Unseen")];
    let world = houserules::rules::world(Campaign::new(CampaignId::NONE));
    let written = |seat| recap::write("Ours", &view_for(seat, &world).journal(&entries, &entries));
    assert_eq!(
        written(Seat::Public),
        "# Ours\n\n## Day 1\n\n- **\\<img onerror=x\\>**\n  - Seen\n"
    );
    assert_eq!(written(Seat::Dm).matches("Unseen").count(), 2);
}

#[test]
fn any_session_can_be_picked_and_one_that_has_only_begun_is_not_the_last() {
    let mut entries = vec![
        entry(1, "Added Pim", &[]),
        entry(1, "Session 1 begins", &[]),
        entry(3, "Long rest", &[]),
        entry(3, "Session 2 begins", &[]),
        entry(3, "Scene 1 begins", &[]),
        secret(3, "Wrote a note"),
    ];
    let sessions = recap::sessions(&entries);
    let spans: Vec<_> = sessions.iter().map(|it| (it.name.as_str(), it.entries.len())).collect();
    assert_eq!(
        spans,
        [("The beginning, day 1", 1), ("Session 1, days 1–3", 2), ("Session 2, day 3", 3)]
    );
    assert_eq!(recap::last_played(&sessions), Some(1));
    entries.push(entry(3, "Short rest", &[]));
    assert_eq!(recap::last_played(&recap::sessions(&entries)), Some(2));
    assert_eq!(recap::last_played(&recap::sessions(&[])), None);
}

#[test]
fn a_recap_keeps_paragraphs_and_line_breaks() {
    let note = "We crossed.\r\n\r\n\r\nHe sang:\n# row on";
    let written = recap::write("Ours", &[entry(1, "Note", &[(note, Audience::Everyone)])]);
    assert!(written.ends_with("  - We crossed.\n\n    He sang:  \n    \\# row on\n"), "{written}");
}

#[test]
fn the_journal_is_searched_by_day_and_by_words() {
    let journal = [
        entry(1, "Promised to be back by day 4", &[]),
        entry(2, "3 damage to Goblin", &[]),
        entry(3, "Met the ferryman", &[]),
        entry(3, "Long rest", &[]),
        entry(4, "Advanced 26 days", &[]),
        entry(30, "Paid the ferryman", &[]),
    ]
    .map(Searchable::new);
    let found = |typed| -> Vec<usize> {
        (0..journal.len()).filter(|&at| Search::new(typed, &blank()).finds(&journal[at])).collect()
    };
    for typed in ["day 3", "Day 3,", "DAY3", "on day 03"] {
        assert_eq!(found(typed), [2, 3], "{typed}");
    }
    assert_eq!([found("ferryman day 3"), found("day 30 ferryman")], [[2], [5]]);
    assert_eq!([found("days 2-3"), found("day 2 to 3")], [[1, 2, 3]; 2]);
    assert_eq!(found("day 4"), [0, 4]);
    assert_eq!([found("goblins"), found("26 days")], [[1], [4]]);
}
