//! Text, and the boxes that hold it.

use crate::app::store::Handler;
use leptos::prelude::*;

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

/// Attributes that only a few elements have.
#[derive(Default)]
pub(super) struct Semantics {
    pub role: Option<&'static str>,
    pub label: Option<String>,
    pub live: Option<&'static str>,
    pub tab_index: Option<&'static str>,
}

pub(super) fn semantic(
    tag: &'static str,
    class: &'static str,
    semantics: Semantics,
    children: Vec<AnyView>,
) -> AnyView {
    // Leptos patches an element only if this equals its `tagName`, which is in capitals.
    leptos::html::custom(tag.to_ascii_uppercase())
        .attr("class", Some(class).filter(|class| !class.is_empty()))
        .attr("role", semantics.role)
        .attr("aria-label", semantics.label)
        .attr("aria-live", semantics.live)
        .attr("tabindex", semantics.tab_index)
        .child(children)
        .into_any()
}

pub fn element(tag: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    semantic(tag, class, Semantics::default(), children)
}

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    // Like `span`, this is too common to go through `element`, which is slower to patch.
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn row(children: Vec<AnyView>) -> AnyView {
    block("row", children)
}

pub fn span(class: &'static str, words: &str) -> AnyView {
    view! { <span class=class>{words.to_string()}</span> }.into_any()
}

/// A paragraph in one of the styles of `style/base.css`.
pub fn styled(class: &'static str, words: &str) -> AnyView {
    element("p", class, vec![text(words)])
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
    let semantics = Semantics { tab_index: Some("-1"), ..Semantics::default() };
    semantic(if level == 1 { "h1" } else { "h2" }, "", semantics, vec![text(words)])
}

/// A screen's heading, with the buttons that belong beside it.
pub fn title(words: &str, mut beside: Vec<AnyView>) -> AnyView {
    beside.insert(0, focusable_heading(1, words));
    block("title", beside)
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
    element("ul", "items", items)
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

pub fn labeled(class: &'static str, label: &str, children: Vec<AnyView>) -> AnyView {
    semantic(
        "div",
        class,
        Semantics { role: Some("group"), label: Some(label.into()), ..Semantics::default() },
        children,
    )
}

/// A box that may scroll, and so must be within the keyboard's reach.
pub fn scrolling(label: &str, content: AnyView) -> AnyView {
    let semantics = Semantics {
        role: Some("group"),
        label: Some(label.into()),
        tab_index: Some("0"),
        live: None,
    };
    semantic("div", "scrolling", semantics, vec![content])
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
    let semantics =
        Semantics { role: Some("status"), label: Some("Result".into()), ..Semantics::default() };
    semantic("div", "result", semantics, children)
}

pub fn alert(message: &str) -> AnyView {
    let parts = vec![text(message)];
    semantic("p", "alert", Semantics { role: Some("alert"), ..Semantics::default() }, parts)
}

/// Screen readers speak what appears in here.
pub fn announced(content: AnyView) -> AnyView {
    semantic("div", "", Semantics { live: Some("polite"), ..Semantics::default() }, vec![content])
}

pub fn form(class: &'static str, children: Vec<AnyView>, submit: Handler) -> AnyView {
    let on_submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        submit();
    };
    view! { <form class=class novalidate on:submit=on_submit>{children}</form> }.into_any()
}

pub fn modal(content: AnyView, on_escape: fn(), on_tap_outside: fn()) -> AnyView {
    let on_cancel = move |event: leptos::ev::Event| {
        event.prevent_default();
        on_escape();
    };
    let on_press = move |event: leptos::ev::MouseEvent| {
        if event.target() == event.current_target() {
            on_tap_outside();
        }
    };
    view! { <dialog aria-label="Sheet" on:cancel=on_cancel on:mousedown=on_press>{content}</dialog> }.into_any()
}
