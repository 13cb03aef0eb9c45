//! Buttons and links. `assets/taps.js` lets only those of the class `quick` be tapped in a row.

use super::layout::fixed;
use super::{Handler, Icon, act, icon, rich_span, span, text};
use leptos::prelude::*;

#[derive(Default)]
struct Button {
    class: &'static str,
    /// The name of a button that shows only a picture.
    label: Option<String>,
    pressed: Option<bool>,
    submits: bool,
    /// The key that presses it, or empty.
    shortcut: &'static str,
    /// Without one, it is disabled.
    action: Option<Handler>,
}

fn draw(button: Button, children: Vec<AnyView>) -> AnyView {
    let Button { class, label, pressed, submits, shortcut, action } = button;
    // `aria-disabled`, since a disabled button would drop the keyboard's focus.
    let disabled = action.is_none().then_some("true");
    view! {
        <button
            type=fixed(if submits { "submit" } else { "button" })
            class=fixed(class)
            title=label.clone()
            aria-label=label
            aria-pressed=pressed.map(|it| if it { "true" } else { "false" })
            aria-disabled=disabled
            aria-keyshortcuts=(!shortcut.is_empty()).then_some(shortcut)
            on:click=move |_| action.iter().for_each(|action| action())
        >
            {children}
        </button>
    }
    .into_any()
}

pub fn rich_button(class: &'static str, children: Vec<AnyView>, action: Handler) -> AnyView {
    draw(Button { class, action: Some(action), ..Button::default() }, children)
}

pub fn button(label: &str, action: Handler) -> AnyView {
    styled_button("button", label, action)
}

/// One of several with the same label. Screen readers also hear what it is for.
pub fn button_for(label: &str, subject: &str, action: Handler) -> AnyView {
    rich_button("button", vec![text(label), span("unseen", &format!(" {subject}"))], action)
}

pub fn shortcut(
    key: &'static str,
    class: &'static str,
    children: Vec<AnyView>,
    action: Handler,
) -> AnyView {
    draw(Button { class, shortcut: key, action: Some(action), ..Button::default() }, children)
}

pub fn primary(label: &str, action: Handler) -> AnyView {
    styled_button("button primary", label, action)
}

/// Runs the action of the form around it.
pub fn submit_button(class: &'static str, label: &str) -> AnyView {
    let parts = vec![text(label)];
    draw(Button { class, submits: true, action: Some(act(|| ())), ..Button::default() }, parts)
}

fn pictured(class: &'static str, picture: Icon, label: &str, action: Option<Handler>) -> AnyView {
    let parts = vec![icon(picture)];
    draw(Button { class, label: Some(label.into()), action, ..Button::default() }, parts)
}

pub fn icon_button(picture: Icon, label: &str, action: Option<Handler>) -> AnyView {
    pictured("icon-button", picture, label, action)
}

/// A small step, which may be taken several times in a row.
pub fn step_button(picture: Icon, label: &str, action: Option<Handler>) -> AnyView {
    pictured("icon-button quick", picture, label, action)
}

pub fn styled_button(class: &'static str, label: &str, action: Handler) -> AnyView {
    rich_button(class, vec![text(label)], action)
}

pub fn toggle(
    class: &'static str,
    children: Vec<AnyView>,
    pressed: bool,
    action: Handler,
) -> AnyView {
    draw(
        Button { class, pressed: Some(pressed), action: Some(action), ..Button::default() },
        children,
    )
}

pub fn chip(label: &str, pressed: bool, action: Handler) -> AnyView {
    toggle("chip", vec![text(label)], pressed, action)
}

pub fn switch(label: &str, on: bool, flip: Handler) -> AnyView {
    toggle("switch", vec![text(label)], on, flip)
}

fn anchor(class: &'static str, href: &str, current: bool, children: Vec<AnyView>) -> AnyView {
    let (href, current) = (href.to_string(), current.then_some("page"));
    view! { <a class=fixed(class) href=href aria-current=current>{children}</a> }.into_any()
}

pub fn link(class: &'static str, href: &str, children: Vec<AnyView>) -> AnyView {
    anchor(class, href, false, children)
}

pub fn link_button(label: &str, href: &str) -> AnyView {
    link("button", href, vec![text(label)])
}

/// As `button_for`, for a link.
pub fn link_for(class: &'static str, label: &str, subject: &str, href: &str) -> AnyView {
    link(class, href, vec![text(label), span("unseen", &format!(" {subject}"))])
}

pub fn tab_link(href: &str, current: bool, children: Vec<AnyView>) -> AnyView {
    anchor("tab", href, current, children)
}

pub fn icon_link(picture: Icon, label: &str, href: &str) -> AnyView {
    link("icon-button", href, vec![icon(picture), span("unseen", label)])
}

/// A large link to a tool or to something in play.
pub fn tile(picture: Icon, name: &str, detail: &str, href: &str) -> AnyView {
    link(
        "tile",
        href,
        vec![
            rich_span("emblem", vec![icon(picture)]),
            span("name", name),
            text(" "),
            span("quiet", detail),
        ],
    )
}
