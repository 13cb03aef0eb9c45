//! Keeps the keyboard and screen readers where the action is.

use leptos::prelude::{document, queue_microtask, window};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, FocusOptions, HtmlDialogElement, HtmlElement, HtmlInputElement, KeyboardEvent,
};

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn focus_first(selectors: &[&str]) {
    if let Some(element) = selectors.iter().find_map(|selector| find(selector)) {
        _ = element.focus();
    }
}

/// If nothing has the focus, gives it to the heading of `section`, or else of the sheet or screen.
fn recover(section: Option<Element>) {
    if document().active_element() != document().body().map(Element::from) {
        return;
    }
    let own = section.filter(|it| it.is_connected()).and_then(|it| it.query_selector("h2").ok()?);
    let heading = own.map(JsCast::unchecked_into).or_else(|| find("dialog[open] h2"));
    if let Some(heading) = heading.or_else(|| find("main h1")) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        heading.set_tab_index(-1);
        _ = heading.focus_with_options(&options);
    }
}

/// Call it before a patch, which may remove whatever has the focus, or make another field of it.
pub fn keep() {
    let Some(focused) = document().active_element() else { return };
    let (id, section) = (focused.id(), focused.closest("section").ok().flatten());
    let selection = selection_in(&focused);
    // Leptos sets a field's value in a microtask of its own.
    let after_the_patch = move || match document().get_element_by_id(&id) {
        Some(moved) if moved != focused && !is_entering() => {
            _ = moved.unchecked_ref::<HtmlElement>().focus();
            if let Some((start, end)) = selection {
                _ = moved.unchecked_ref::<HtmlInputElement>().set_selection_range(start, end);
            }
        }
        _ if !focused.is_connected() => recover(section),
        _ => {}
    };
    queue_microtask(move || queue_microtask(after_the_patch));
}

/// A text area has the same calls as an input.
fn selection_in(field: &Element) -> Option<(u32, u32)> {
    let field = field.class_name().eq(BOX).then(|| field.unchecked_ref::<HtmlInputElement>())?;
    field.selection_start().ok()?.zip(field.selection_end().ok()?)
}

/// Opens or closes the sheet's dialog, once its content has been drawn.
pub fn show_dialog(open: bool) {
    queue_microtask(move || {
        let Some(dialog) = find("dialog").map(JsCast::unchecked_into::<HtmlDialogElement>) else {
            return;
        };
        if open {
            if !dialog.open() {
                _ = dialog.show_modal();
            }
            focus_first(&["dialog .type-first :is(input, textarea)", "dialog h2"]);
            // Or a 2 typed after a draft's 7 would make 72. Leptos sets the value in a microtask.
            queue_microtask(|| {
                find("dialog input:focus")
                    .inspect(|it| it.unchecked_ref::<HtmlInputElement>().select());
            });
        } else if dialog.open() {
            dialog.close();
            // The button that opened it may be gone.
            recover(None);
        }
    });
}

thread_local!(static IS_ENTERING: Cell<bool> = const { Cell::new(false) });

/// Whether the screen is being drawn for the first time in this visit.
pub fn is_entering() -> bool {
    IS_ENTERING.get()
}

pub fn enter_screen(title: &str) {
    document().set_title(&format!("{title} · Houserules"));
    IS_ENTERING.set(true);
    queue_microtask(|| {
        IS_ENTERING.set(false);
        focus_first(&["main .type-first input", "main h1"]);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
}

/// Brings the first field with a message into view, even from a closed section.
pub fn show_first_fault() {
    leptos::prelude::request_animation_frame(|| {
        let fault = "dialog [aria-invalid=true]";
        if let Some(Ok(Some(section))) = find(fault).map(|field| field.closest("details")) {
            _ = section.set_attribute("open", "");
        }
        focus_first(&[fault]);
    });
}

/// Opens a folded section, once the page has been patched. It stays open until the user folds it.
pub fn unfold(selector: &'static str) {
    queue_microtask(move || _ = find(selector).map(|section| section.set_attribute("open", "")));
}

/// The class of everything that is typed into.
pub const BOX: &str = "box";

/// For a form's keys. Enter goes on to the next box, so that only the last one submits, or a
/// search, or any with Ctrl or Command held.
pub fn move_on_at_enter(event: KeyboardEvent) {
    if event.key() != "Enter" || event.is_composing() {
        return;
    }
    let [Some(form), Some(typed_in)] = [event.current_target(), event.target()]
        .map(|it| it.map(JsCast::unchecked_into::<Element>))
    else {
        return;
    };
    if event.ctrl_key() || event.meta_key() {
        // Browsers themselves submit only on a bare Enter.
        _ = form.unchecked_ref::<web_sys::HtmlFormElement>().request_submit();
        return event.prevent_default();
    }
    if typed_in.matches("input:not([inputmode=search])") != Ok(true) {
        return;
    }
    let boxes = form.get_elements_by_class_name(BOX);
    let boxes = (0..boxes.length()).filter_map(|at| boxes.item(at));
    for next in boxes.skip_while(|it| *it != typed_in).skip(1) {
        // One in a folded section takes no focus.
        _ = next.unchecked_ref::<HtmlElement>().focus();
        if document().active_element() == Some(next) {
            return event.prevent_default();
        }
    }
}

/// Says whether it was still there.
pub fn remove_splash() -> bool {
    find("#splash").inspect(|splash| splash.remove()).is_some()
}

/// Scrolls no further than it takes to show an element, once the page has been patched.
pub fn reveal(selector: &str) {
    let selector = selector.to_string();
    leptos::prelude::request_animation_frame(move || {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        if let Some(element) = find(&selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}
