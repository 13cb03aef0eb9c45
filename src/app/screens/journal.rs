//! What happened, newest first.

use crate::app::kit::*;
use houserules::campaign::journal::{Entry, Line};
use houserules::exchange::archive;
use leptos::prelude::*;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let session = store().session.read();
    let opened = page
        .raw("older")
        .and_then(|count| count.parse::<i64>().ok())
        .unwrap_or(0)
        .clamp(0, session.archive.len() as i64) as usize;
    let mut entries: Vec<AnyView> = session.history.entries.iter().rev().map(entry).collect();
    for chunk in session.archive.iter().rev().take(opened) {
        match archive::unseal(chunk) {
            Some(sealed) => entries.extend(sealed.iter().rev().map(entry)),
            None => entries.push(element(
                "li",
                "warning",
                vec![text("Some entries here are damaged and cannot be shown.")],
            )),
        }
    }
    let empty = if entries.is_empty() {
        quiet("Everything that changes the campaign is written here, with its rolls.")
    } else {
        nothing()
    };
    let older = match opened < session.archive.len() {
        true => row(vec![button(
            "Show older entries",
            page.setter(&[("older", Some(&(opened + 1).to_string()))]),
        )]),
        false => nothing(),
    };
    vec![title("Journal", vec![]), empty, element("ol", "journal", entries), older]
}

fn entry(entry: &Entry) -> AnyView {
    let line = |line: &Line| {
        let secret = if line.audience == Audience::Dm {
            span("badge", line.audience.label())
        } else {
            nothing()
        };
        element("li", "", vec![text(&line.text), text(" "), secret])
    };
    let lines = if entry.lines.is_empty() {
        nothing()
    } else {
        element("ul", "lines", entry.lines.iter().map(line).collect())
    };
    element(
        "li",
        "",
        vec![span("caption", &entry.at.to_string()), styled("name", &entry.title), lines],
    )
}
