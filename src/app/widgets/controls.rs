//! The controls that `app/fields` draws.

use super::{alert, block, labeled, nothing, span, tag, text};
use crate::browser::{files, focus};
use leptos::prelude::{AnyView, event_target, event_target_value};
use std::rc::Rc;
use web_sys::{Event, HtmlInputElement};

#[derive(Clone, Copy, PartialEq)]
pub enum Keyboard {
    Digits,
    Decimal,
    Signed,
    Words,
    /// Several lines.
    Prose,
    Dice,
    Search,
}

pub struct TextField {
    pub label: String,
    pub text: String,
    pub message: Option<String>,
    pub keyboard: Keyboard,
}

pub fn with_message(class: &'static str, control: AnyView, message: Option<String>) -> AnyView {
    block(class, vec![control, message.map_or_else(nothing, |message| alert(&message))])
}

fn with_label(id: &str, label: &str, control: AnyView) -> AnyView {
    let label = tag("label", "").with_text("for", id.into()).saying(label);
    block("control", vec![label, control])
}

fn writing(write: Box<dyn Fn(String)>) -> Rc<dyn Fn(Event)> {
    Rc::new(move |event| write(event_target_value(&event)))
}

pub fn text_field(id: String, field: TextField, write: Box<dyn Fn(String)>) -> AnyView {
    let TextField { label, text, message, keyboard } = field;
    let (class, mode) = match keyboard {
        Keyboard::Digits => ("field number", "numeric"),
        Keyboard::Decimal => ("field number", "decimal"),
        Keyboard::Signed => ("field number", "text"),
        Keyboard::Words | Keyboard::Prose | Keyboard::Dice => ("field words", "text"),
        Keyboard::Search => ("field words", "search"),
    };
    let control = tag(if keyboard == Keyboard::Prose { "textarea" } else { "input" }, focus::BOX)
        .with_text("id", id.clone())
        .maybe("aria-invalid", message.is_some().then_some("true".into()))
        .holding(text)
        .on("input", writing(write));
    // A number is nearly always replaced, not edited.
    let on_focus = move |event: Event| {
        if !matches!(keyboard, Keyboard::Words | Keyboard::Search) {
            event_target::<HtmlInputElement>(&event).select();
        }
    };
    let control = match keyboard {
        Keyboard::Prose => control,
        _ => control
            .with("type", "text")
            .with("inputmode", mode)
            .with("autocomplete", "off")
            .with("autocapitalize", if keyboard == Keyboard::Words { "sentences" } else { "none" })
            .with("spellcheck", "false")
            .on("focus", Rc::new(on_focus)),
    };
    with_message(class, with_label(&id, &label, control.around(Vec::new())), message)
}

pub fn menu(
    id: String,
    label: &str,
    options: &[(String, String)],
    chosen: usize,
    write: Box<dyn Fn(String)>,
) -> AnyView {
    let option = |(value, label): &(String, String)| {
        tag("option", "").with_text("value", value.clone()).saying(label)
    };
    let value = options.get(chosen).map(|(value, _)| value.clone()).unwrap_or_default();
    let select =
        tag("select", "").with_text("id", id.clone()).holding(value).on("change", writing(write));
    with_label(&id, label, select.around(options.iter().map(option).collect()))
}

/// Chips or segments under a caption.
pub fn group(class: &'static str, label: &str, buttons: Vec<AnyView>) -> AnyView {
    block("control", vec![span("caption", label), labeled(class, label, buttons)])
}

fn picker(label: &'static str, multiple: bool, picked: files::Picked) -> AnyView {
    let input = tag("input", "unseen")
        .with("type", "file")
        .maybe("multiple", multiple.then_some("".into()))
        .with("accept", ".json,application/json,text/plain")
        .on("change", Rc::new(move |event| files::read_picked(&event_target(&event), &picked)));
    tag("label", "button").around(vec![text(label), input.around(Vec::new())])
}

pub fn file_button(label: &'static str, picked: fn(Result<String, String>)) -> AnyView {
    picker(label, false, Rc::new(move |_, text| picked(text)))
}

/// Takes several files, and passes on each with its name.
pub fn files_button(label: &'static str, picked: fn(String, Result<String, String>)) -> AnyView {
    picker(label, true, Rc::new(picked))
}
