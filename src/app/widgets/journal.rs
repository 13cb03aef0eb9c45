//! One entry of a journal.

use super::{element, list_item, provided, span, styled, text, unless};
use houserules::campaign::journal::{Entry, Line};
use houserules::game::Audience;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

pub fn journal_entry(entry: &Entry) -> AnyView {
    let line = |line: &Line| {
        let secret =
            provided(line.audience == Audience::Dm, || span("badge", line.audience.label()));
        element("li", "prose", vec![text(&line.text), text(" "), secret])
    };
    let lines = unless(entry.lines.is_empty(), || {
        element("ul", "lines", entry.lines.iter().map(line).collect())
    });
    list_item(vec![span("caption", &entry.at.to_string()), styled("name", &entry.title), lines])
}
