//! The controls that `kit/fields` draws.

use super::{alert, block, labeled, nothing, span};
use crate::browser::{files, focus};
use leptos::prelude::*;
use std::rc::Rc;
use web_sys::HtmlInputElement;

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

fn with_label(id: String, label: String, control: AnyView) -> AnyView {
    block("control", vec![view! { <label for=id>{label}</label> }.into_any(), control])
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
    let invalid = message.is_some().then_some("true");
    // A number is nearly always replaced, not edited.
    let is_replaced = !matches!(keyboard, Keyboard::Words | Keyboard::Search);
    let control = view! {
        <input
            id=id.clone()
            class=focus::BOX
            type="text"
            inputmode=mode
            autocomplete="off"
            autocapitalize=if keyboard == Keyboard::Words { "sentences" } else { "none" }
            spellcheck="false"
            aria-invalid=invalid
            prop:value=text
            on:input=move |event| write(event_target_value(&event))
            on:focus=move |event| {
                if is_replaced {
                    event_target::<HtmlInputElement>(&event).select();
                }
            }
        />
    }
    .into_any();
    with_message(class, with_label(id, label, control), message)
}

pub fn prose_field(id: String, field: TextField, write: Box<dyn Fn(String)>) -> AnyView {
    let TextField { label, text, message, .. } = field;
    let control = view! {
        <textarea
            id=id.clone()
            class=focus::BOX
            aria-invalid=message.is_some().then_some("true")
            prop:value=text
            on:input=move |event| write(event_target_value(&event))
        />
    };
    with_message("field words", with_label(id, label, control.into_any()), message)
}

pub fn menu(
    id: String,
    label: &str,
    options: &[(String, String)],
    chosen: usize,
    write: Box<dyn Fn(String)>,
) -> AnyView {
    let option = |(value, label): (String, String)| {
        view! { <option value=value>{label}</option> }.into_any()
    };
    let value = options.get(chosen).map(|(value, _)| value.clone()).unwrap_or_default();
    let select = view! {
        <select id=id.clone() prop:value=value on:change=move |event| write(event_target_value(&event))>
            {options.iter().cloned().map(option).collect_view()}
        </select>
    };
    with_label(id, label.into(), select.into_any())
}

/// Chips or segments under a caption.
pub fn group(class: &'static str, label: &str, buttons: Vec<AnyView>) -> AnyView {
    block("control", vec![span("caption", label), labeled(class, label, buttons)])
}

fn picker(label: &'static str, multiple: bool, picked: files::Picked) -> AnyView {
    view! {
        <label class="button">
            {label}
            <input
                class="unseen"
                type="file"
                multiple=multiple
                accept=(!multiple).then_some(".json,application/json,text/plain")
                on:change=move |event| files::read_picked(&event_target(&event), &picked)
            />
        </label>
    }
    .into_any()
}

pub fn picture_button(label: &'static str, picked: impl Fn(HtmlInputElement) + 'static) -> AnyView {
    view! {
        <label class="button">
            {label}
            <input class="unseen" type="file" accept="image/*" on:change=move |event| picked(event_target(&event)) />
        </label>
    }
    .into_any()
}

pub fn file_button(label: &'static str, picked: fn(Result<String, String>)) -> AnyView {
    picker(label, false, Rc::new(move |all| all.into_iter().for_each(|it| picked(it.1))))
}

/// Takes several files, of any type.
pub fn files_button(label: &'static str, picked: fn(Vec<files::Read>)) -> AnyView {
    picker(label, true, Rc::new(picked))
}
