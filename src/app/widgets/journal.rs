//! One entry of a journal.

use super::{list, list_item, provided, span, styled, styled_item, text, unless};
use houserules::campaign::journal::{Entry, Line};
use houserules::game::Audience;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

pub fn journal_entry(entry: &Entry) -> AnyView {
    let line = |line: &Line| {
        let secret =
            provided(line.audience == Audience::Dm, || span("badge", line.audience.label()));
        styled_item("prose", vec![text(&line.text), text(" "), secret])
    };
    let lines =
        unless(entry.lines.is_empty(), || list("lines", entry.lines.iter().map(line).collect()));
    list_item(vec![span("caption", &entry.at.to_string()), styled("name", &entry.title), lines])
}
