//! Keeps the keyboard and screen readers where the action is.

use leptos::prelude::{document, queue_microtask, window};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

fn focus_first(selectors: &[&str]) {
    if let Some(element) = selectors.iter().find_map(|selector| find(selector)) {
        _ = element.focus();
    }
}

/// Opens or closes the sheet's dialog, once its content has been drawn.
pub fn show_dialog(open: bool) {
    queue_microtask(move || {
        let Some(dialog) = find("dialog").map(JsCast::unchecked_into::<HtmlDialogElement>) else {
            return;
        };
        if !open {
            return dialog.close();
        }
        if !dialog.open() {
            _ = dialog.show_modal();
        }
        focus_first(&["dialog .type-first :is(input, textarea)", "dialog h2"]);
    });
}

pub fn enter_screen(title: &str) {
    document().set_title(&format!("{title} · Houserules"));
    queue_microtask(|| {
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

/// Says whether it was still there.
pub fn remove_splash() -> bool {
    find("#splash").inspect(|splash| splash.remove()).is_some()
}

/// Scrolls no further than it takes to show an element, once the page has been patched.
pub fn reveal(selector: &'static str) {
    leptos::prelude::request_animation_frame(move || {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        if let Some(element) = find(selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}
