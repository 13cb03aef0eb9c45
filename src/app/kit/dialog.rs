//! What lies over the screen: one dialog for sheets and questions, and the report of the last tap.

use super::attempts::{self, Pause};
use super::drafts::Draft;
use super::open_sheet::{self, leave, step_out};
use super::page::Page;
use super::question;
use super::report::report;
use super::sheet::Sheet;
use super::store::store;
use crate::app::widgets::{
    Icon, act, button, form, icon_button, labeled, primary, rich_button, row, span, styled,
    submit_button, text,
};
use crate::browser::{focus, sections};
use leptos::ev::{Event, MouseEvent};
use leptos::prelude::*;

fn is_open() -> bool {
    attempts::is_asking() || store().sheet.read().is_some()
}

#[component]
pub fn Dialog() -> impl IntoView {
    let on_escape = |event: Event| {
        event.prevent_default();
        // The browser's Back, which `back.js` passes on, has one step for the whole dialog.
        if event.is_trusted() { step_out() } else { leave() }
    };
    // A stray tap must not put away what was typed or rolled.
    let on_press = |event: MouseEvent| {
        let is_untouched = !attempts::is_asking() && store().sheet_inputs.read().is_empty();
        if is_untouched && event.target() == event.current_target() {
            leave();
        }
    };
    // Each new sheet or question gets new elements, while typing in one only patches it.
    let each_sheet = || {
        let is_open = is_open();
        focus::show_dialog(is_open);
        if let Some(address) = open_sheet::address() {
            sections::unfold(Draft::find(&address).unfolded());
        }
        is_open.then_some(content as fn() -> AnyView)
    };
    view! {
        <dialog aria-label="Sheet" on:cancel=on_escape on:mousedown=on_press>
            {each_sheet}
        </dialog>
    }
}

fn content() -> AnyView {
    focus::keep();
    let store = store();
    let asking = store.asking.read_untracked();
    let question = asking.as_ref().filter(|waiting| !waiting.is_set_aside);
    let mut page =
        Page::new(if question.is_some() { store.answer_inputs } else { store.sheet_inputs });
    let Sheet { title, body, actions, on_leave, outer, .. } =
        match (question, store.sheet.get_untracked()) {
            (Some(waiting), _) => question::sheet(&mut page, waiting),
            (None, Some(open)) => open_sheet::draw(&mut page, open),
            (None, None) => Sheet::default(),
        };
    let is_inner = outer.is_some();
    open_sheet::note_ways_out(on_leave.filter(|_| !page.is_faulty()), outer);
    let mut submit = act(|| ());
    let mut buttons = Vec::new();
    for (label, action, needs_fields) in actions {
        let action = if needs_fields { page.guard(action) } else { action };
        if buttons.is_empty() {
            submit = action;
            buttons.push(submit_button("button primary", &label));
        } else {
            buttons.push(button(&label, action));
        }
    }
    let close = match question {
        Some(waiting) => cancel(waiting),
        None if is_inner => button("Back", act(step_out)),
        None => icon_button(Icon::Close, "Close", Some(act(leave))),
    };
    let parts = view! {
        <div class="sheet-head">
            <h2 tabindex="-1">{title}</h2>
            {close}
        </div>
        <div class="sheet-body">{body}</div>
        <div class="sheet-foot">
            <div aria-live="polite">{report()}</div>
            <div class="actions">{buttons}</div>
        </div>
    };
    form("sheet", vec![parts.into_any()], submit)
}

fn cancel(waiting: &attempts::Waiting) -> AnyView {
    let what = span("quiet", waiting.attempt.command.undertaking());
    rich_button("button plain two-lines", vec![text("Cancel "), what], act(attempts::cancel))
}

fn question_set_aside() -> Option<AnyView> {
    let asking = store().asking.read();
    let waiting = asking.as_ref()?;
    let title = match &waiting.pause {
        Pause::Question(question) => &question.title,
        Pause::Deaths(_) => question::DEATHS,
    };
    let buttons = vec![primary("Answer", act(attempts::take_up)), cancel(waiting)];
    let parts = vec![styled("name", &format!("Waiting: {title}")), row(buttons)];
    Some(labeled("banner waiting", "Waiting", parts))
}

/// While a dialog is open, the report is in that.
#[component]
pub fn Toast() -> impl IntoView {
    || {
        focus::keep();
        (!is_open()).then(|| view! { <div class="stack">{report()} {question_set_aside()} {super::areas::live_hooks().map(|it| (it.toast)())}</div> })
    }
}
