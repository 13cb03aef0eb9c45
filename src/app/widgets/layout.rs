//! Text, and the boxes that hold it.

use super::Handler;
use super::tag::{Tag, tag};
use leptos::prelude::{AnyView, IntoAny};
use std::rc::Rc;
use web_sys::Event;

/// A part of the page that is drawn again when what it read changes.
pub fn live(draw: fn() -> AnyView) -> AnyView {
    draw.into_any()
}

/// Holds a place, so that what follows is patched and keeps its focus when something comes or goes.
pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn provided(condition: bool, draw: impl FnOnce() -> AnyView) -> AnyView {
    if condition { draw() } else { nothing() }
}

pub fn unless(condition: bool, draw: impl FnOnce() -> AnyView) -> AnyView {
    provided(!condition, draw)
}

pub fn text(text: &str) -> AnyView {
    text.to_string().into_any()
}

pub fn element(name: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    tag(name, class).around(children)
}

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    element("div", class, children)
}

pub fn row(children: Vec<AnyView>) -> AnyView {
    block("row", children)
}

pub fn span(class: &'static str, words: &str) -> AnyView {
    tag("span", class).saying(words)
}

/// A paragraph in one of the styles of `style/base.css`.
pub fn styled(class: &'static str, words: &str) -> AnyView {
    tag("p", class).saying(words)
}

pub fn paragraph(words: &str) -> AnyView {
    styled("", words)
}

pub fn quiet(words: &str) -> AnyView {
    styled("quiet", words)
}

pub fn figure(words: &str) -> AnyView {
    styled("figure", words)
}

pub fn focusable_heading(level: u8, words: &str) -> AnyView {
    tag(if level == 1 { "h1" } else { "h2" }, "").with("tabindex", "-1").saying(words)
}

/// A screen's heading, with the buttons that belong beside it.
pub fn title(words: &str, mut beside: Vec<AnyView>) -> AnyView {
    beside.insert(0, focusable_heading(1, words));
    block("title", beside)
}

/// That of one of the five tools.
pub fn tool_title(picture: super::Icon, words: &str) -> AnyView {
    block(
        "title",
        vec![element("span", "emblem", vec![super::icon(picture)]), focusable_heading(1, words)],
    )
}

/// A large figure, and a few words beside it.
pub fn headline(figure: &str, words: &str) -> AnyView {
    element("p", "headline", vec![span("figure", figure), text(" "), span("", words)])
}

pub fn heading(words: &str) -> AnyView {
    element("h2", "", vec![text(words)])
}

pub fn list_item(children: Vec<AnyView>) -> AnyView {
    element("li", "", children)
}

pub fn item_list(items: Vec<AnyView>) -> AnyView {
    element("ul", if items.len() > 30 { "items long" } else { "items" }, items)
}

pub fn subheading(words: &str) -> AnyView {
    element("h3", "", vec![text(words)])
}

pub fn card(heading: &str, mut children: Vec<AnyView>) -> AnyView {
    children.insert(0, element("h2", "", vec![text(heading)]));
    element("section", "card", children)
}

pub fn disclosure(summary: &str, children: Vec<AnyView>) -> AnyView {
    let parts = vec![element("summary", "", vec![text(summary)]), block("stack", children)];
    element("details", "", parts)
}

/// For what is rare, or hard to take back.
pub fn more(buttons: Vec<AnyView>) -> AnyView {
    disclosure("More", vec![row(buttons)])
}

pub fn bullets(class: &'static str, lines: &[String]) -> AnyView {
    element("ul", class, lines.iter().map(|line| element("li", "", vec![text(line)])).collect())
}

pub fn facts(entries: &[(&str, String)]) -> AnyView {
    let entry = |(heading, answer): &(&str, String)| {
        let term = element("dt", "caption", vec![text(heading)]);
        block("", vec![term, element("dd", "", vec![text(answer)])])
    };
    element("dl", "entries", entries.iter().map(entry).collect())
}

/// A line of a list: a name over its detail, and buttons beside or below them.
pub fn entry(name: &str, detail: &str, buttons: Vec<AnyView>) -> AnyView {
    list_item(vec![block("", vec![styled("name", name), quiet(detail)]), block("row", buttons)])
}

pub fn entry_list(entries: Vec<AnyView>) -> AnyView {
    element("ul", "shelf", entries)
}

/// A large number over its name.
pub fn stat(value: &str, name: &str) -> AnyView {
    block("stat", vec![span("value", value), text(" "), span("name", name)])
}

fn group_tag(class: &'static str, label: &str) -> Tag {
    tag("div", class).with("role", "group").with_text("aria-label", label.into())
}

pub fn labeled(class: &'static str, label: &str, children: Vec<AnyView>) -> AnyView {
    group_tag(class, label).around(children)
}

/// A box that may scroll, and so must be within the keyboard's reach.
pub fn scrolling(label: &str, content: AnyView) -> AnyView {
    group_tag("scrolling", label).with("tabindex", "0").around(vec![content])
}

pub fn table(label: &str, rows: &[Vec<String>]) -> AnyView {
    let line = |(index, cells): (usize, &Vec<String>)| {
        let cell =
            |words: &String| element(if index == 0 { "th" } else { "td" }, "", vec![text(words)]);
        element("tr", "", cells.iter().map(cell).collect())
    };
    let body = element("tbody", "", rows.iter().enumerate().map(line).collect());
    scrolling(label, element("table", "", vec![body]))
}

pub fn result(children: Vec<AnyView>) -> AnyView {
    tag("div", "result").with("role", "status").with("aria-label", "Result").around(children)
}

pub fn alert(message: &str) -> AnyView {
    tag("p", "alert").with("role", "alert").saying(message)
}

/// Screen readers speak what appears in here.
pub fn announced(content: AnyView) -> AnyView {
    tag("div", "").with("aria-live", "polite").around(vec![content])
}

pub fn form(class: &'static str, children: Vec<AnyView>, submit: Handler) -> AnyView {
    let on_submit = move |event: Event| {
        event.prevent_default();
        submit();
    };
    tag("form", class)
        .with("novalidate", "")
        .on("submit", Rc::new(on_submit))
        .on("keydown", Rc::new(crate::browser::focus::move_on_at_enter))
        .around(children)
}

pub fn modal(content: AnyView, on_escape: fn(), on_tap_outside: fn()) -> AnyView {
    let on_cancel = move |event: Event| {
        event.prevent_default();
        on_escape();
    };
    let on_press = move |event: Event| {
        if event.target() == event.current_target() {
            on_tap_outside();
        }
    };
    let dialog = tag("dialog", "").with("aria-label", "Sheet");
    dialog.on("cancel", Rc::new(on_cancel)).on("mousedown", Rc::new(on_press)).around(vec![content])
}
