//! What happened, as finished text: one entry for each command.

use super::Campaign;
use crate::game::is_default;
use crate::game::{Audience, TextId, Time};
use crate::text::search::{Query, plain};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// When the command ended.
    pub at: Time,
    /// Also the name of its undo step.
    pub title: String,
    /// Who may know that it happened at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Line>,
    /// What it begins, with its number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub begins: Option<(Marker, i32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mentions: Vec<Mention>,
    /// A sentence for a short recap, if it is worth one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub highlight: String,
}

impl Entry {
    /// With no lines, for everyone.
    pub fn new(at: Time, title: &str) -> Self {
        let (audience, lines, begins, mentions, highlight) = Default::default();
        Self { at, title: title.into(), audience, lines, begins, mentions, highlight }
    }
}

/// A magic item or a hidden monster that an entry names. The players read whatever it was last called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mention {
    /// The same in every entry that names it.
    pub item: TextId,
    /// What the players call it, as the command left it.
    pub name: String,
    /// The words that stand for it in the entry.
    pub called: Vec<String>,
}

crate::keyed! {
    pub enum Marker {
        Scene = "scene" "Scene",
        Session = "session" "Session",
        Story = "story" "Story",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: Audience,
    /// What anyone but the DM reads in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: Option<String>,
}

/// An entry, with its words made plain.
pub struct Searchable {
    pub entry: Entry,
    words: String,
}

impl Searchable {
    pub fn new(entry: Entry) -> Self {
        let mut words = entry.title.clone();
        entry.lines.iter().for_each(|line| words += &format!(" {}", line.text));
        Self { words: plain(&words), entry }
    }
}

/// Words to look for, perhaps from a certain time: "ferryman", "days 3-5 goblins", "yesterday",
/// "session 2".
pub struct Search {
    words: Query,
    /// With the way in which an entry of another day would mention them.
    days: Option<(RangeInclusive<i32>, String)>,
    /// Its number, which entries do not know of themselves.
    pub session: Option<i32>,
}

impl Search {
    pub fn new(typed: &str, campaign: &Campaign) -> Self {
        let (today, latest) = (campaign.now.day(), campaign.markers[Marker::Session as usize]);
        let mut typed = plain(typed);
        for (words, meaning) in [
            ("today", format!("day {today}")),
            ("yesterday", format!("day {}", today - 1)),
            ("this session", format!("session {latest}")),
            ("last session", format!("session {}", (latest - 1).max(0))),
        ] {
            typed = typed.replace(&plain(words), &plain(&meaning));
        }
        let in_session = typed.split_once(&plain("session")).and_then(|(before, after)| {
            let (number, after) = leading_number(after)?;
            Some((number, format!("{}{after}", before.trim_end_matches(" in"))))
        });
        let (session, typed) =
            in_session.map_or((None, typed), |(number, rest)| (Some(number), rest));
        let dated = typed.split_once(" day").and_then(|(before, after)| {
            // `plain` respells "days" as "dayz".
            let (first, after) = leading_number(after.trim_start_matches('z'))?;
            let (last, after) = leading_number(after.strip_prefix(" to").unwrap_or(after))
                .filter(|(last, _)| *last > first)
                .unwrap_or((first, after));
            let words = Query::new(&format!("{}{after}", before.trim_end_matches(" on")));
            Some(Self { words, days: Some((first..=last, format!(" day {first} "))), session })
        });
        dated.unwrap_or_else(|| Self { words: Query::new(&typed), days: None, session })
    }

    pub fn finds(&self, it: &Searchable) -> bool {
        let is_dated = |(days, mention): &(RangeInclusive<i32>, String)| {
            days.contains(&it.entry.at.day()) || it.words.contains(mention)
        };
        self.days.as_ref().is_none_or(is_dated) && self.words.finds(&it.words)
    }
}

fn leading_number(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_start();
    let (digits, rest) = text.split_at(text.find(' ')?);
    Some((digits.parse().ok()?, rest))
}
