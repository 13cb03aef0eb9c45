//! Text, and the boxes that hold it.

use super::Handler;
use crate::browser::focus;
use leptos::prelude::*;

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

/// Leptos copies a `&str` each time that it is drawn, and this it does not.
pub(super) fn fixed(words: &'static str) -> Oco<'static, str> {
    Oco::Borrowed(words)
}

/// Empty words leave their element empty, which the style sheets may hide.
pub(super) fn saying(words: &str) -> Vec<AnyView> {
    Vec::from_iter((!words.is_empty()).then(|| text(words)))
}

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=fixed(class)>{children}</div> }.into_any()
}

pub fn section(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <section class=fixed(class)>{children}</section> }.into_any()
}

pub fn rich_span(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <span class=fixed(class)>{children}</span> }.into_any()
}

pub fn rich_paragraph(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <p class=fixed(class)>{children}</p> }.into_any()
}

pub fn rich_heading(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <h2 class=fixed(class)>{children}</h2> }.into_any()
}

pub fn list(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <ul class=fixed(class)>{items}</ul> }.into_any()
}

pub fn numbered(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <ol class=fixed(class)>{items}</ol> }.into_any()
}

pub fn styled_item(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <li class=fixed(class)>{children}</li> }.into_any()
}

pub fn row(children: Vec<AnyView>) -> AnyView {
    block("row", children)
}

pub fn span(class: &'static str, words: &str) -> AnyView {
    rich_span(class, saying(words))
}

/// A paragraph in one of the styles of `style/base.css`.
pub fn styled(class: &'static str, words: &str) -> AnyView {
    rich_paragraph(class, saying(words))
}

pub fn paragraph(words: &str) -> AnyView {
    styled("", words)
}

pub fn quiet(words: &str) -> AnyView {
    styled("quiet", words)
}

pub fn large(words: &str) -> AnyView {
    styled("large", words)
}

/// A screen's own heading, which takes the focus as the screen is entered.
pub fn main_heading(words: &str) -> AnyView {
    view! { <h1 tabindex="-1">{words.to_string()}</h1> }.into_any()
}

/// A screen's heading, with the buttons that belong beside it.
pub fn title(words: &str, mut beside: Vec<AnyView>) -> AnyView {
    beside.insert(0, main_heading(words));
    block("title", beside)
}

/// That of one of the five tools.
pub fn tool_title(picture: super::Icon, words: &str) -> AnyView {
    block("title", vec![rich_span("emblem", vec![super::icon(picture)]), main_heading(words)])
}

/// A large number, and a few words beside it.
pub fn headline(number: &str, words: &str) -> AnyView {
    rich_paragraph("headline", vec![span("large", number), text(" "), span("", words)])
}

pub fn heading(words: &str) -> AnyView {
    rich_heading("", vec![text(words)])
}

pub fn list_item(children: Vec<AnyView>) -> AnyView {
    styled_item("", children)
}

/// The browser lays out only as much of a long list as is in view.
pub fn list_class(length: usize) -> &'static str {
    if length > 30 { "items long" } else { "items" }
}

pub fn item_list(items: Vec<AnyView>) -> AnyView {
    list(list_class(items.len()), items)
}

pub fn subheading(words: &str) -> AnyView {
    view! { <h3>{words.to_string()}</h3> }.into_any()
}

pub fn card(heading: &str, mut children: Vec<AnyView>) -> AnyView {
    children.insert(0, self::heading(heading));
    section("card", children)
}

pub fn disclosure(summary: &str, children: Vec<AnyView>) -> AnyView {
    view! {
        <details>
            <summary>{summary.to_string()}</summary>
            {block("stack", children)}
        </details>
    }
    .into_any()
}

/// For what is rare, or hard to take back.
pub fn more(buttons: Vec<AnyView>) -> AnyView {
    disclosure("More", vec![row(buttons)])
}

pub fn bullets(class: &'static str, lines: &[String]) -> AnyView {
    list(class, lines.iter().map(|line| list_item(vec![text(line)])).collect())
}

pub fn facts(entries: &[(&str, String)]) -> AnyView {
    let entry = |(heading, answer): &(&str, String)| {
        view! {
            <div>
                <dt class="caption">{heading.to_string()}</dt>
                <dd>{answer.clone()}</dd>
            </div>
        }
    };
    view! { <dl class="entries">{entries.iter().map(entry).collect_view()}</dl> }.into_any()
}

/// A line of a list: a name over its detail, and buttons beside or below them.
pub fn entry(name: &str, detail: &str, buttons: Vec<AnyView>) -> AnyView {
    list_item(vec![block("", vec![styled("name", name), quiet(detail)]), block("row", buttons)])
}

pub fn entry_list(entries: Vec<AnyView>) -> AnyView {
    list("shelf", entries)
}

/// A large number over its name.
pub fn stat(value: &str, name: &str) -> AnyView {
    block("stat", vec![span("value", value), text(" "), span("name", name)])
}

/// `tabindex` is for one that the keyboard has to reach.
fn region(
    (role, label): (&'static str, &str),
    class: &'static str,
    tabindex: Option<&'static str>,
    children: Vec<AnyView>,
) -> AnyView {
    view! {
        <div class=fixed(class) role=role aria-label=label.to_string() tabindex=tabindex>{children}</div>
    }
    .into_any()
}

pub fn labeled(class: &'static str, label: &str, children: Vec<AnyView>) -> AnyView {
    region(("group", label), class, None, children)
}

pub fn scrolling(label: &str, content: AnyView) -> AnyView {
    region(("group", label), "scrolling", Some("0"), vec![content])
}

pub fn result(children: Vec<AnyView>) -> AnyView {
    region(("status", "Result"), "result", None, children)
}

/// The first row has the headings.
pub fn table(label: &str, rows: &[Vec<String>]) -> AnyView {
    let line = |(index, cells): (usize, &Vec<String>)| {
        let cell = |words: String| match index {
            0 => view! { <th>{words}</th> }.into_any(),
            _ => view! { <td>{words}</td> }.into_any(),
        };
        view! { <tr>{cells.iter().cloned().map(cell).collect_view()}</tr> }
    };
    let lines = rows.iter().enumerate().map(line).collect_view();
    scrolling(label, view! { <table><tbody>{lines}</tbody></table> }.into_any())
}

pub fn alert(message: &str) -> AnyView {
    view! { <p class="alert" role="alert">{message.to_string()}</p> }.into_any()
}

/// Screen readers speak what appears in here.
pub fn announced(content: AnyView) -> AnyView {
    view! { <div aria-live="polite">{content}</div> }.into_any()
}

pub fn form(class: &'static str, children: Vec<AnyView>, submit: Handler) -> AnyView {
    view! {
        <form
            class=fixed(class)
            novalidate
            on:keydown=focus::move_on_at_enter
            on:submit=move |event| {
                event.prevent_default();
                submit();
            }
        >
            {children}
        </form>
    }
    .into_any()
}
