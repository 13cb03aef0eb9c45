//! Single keys that press the screen's buttons, each of which names its own in `aria-keyshortcuts`.

use leptos::ev::keydown;
use leptos::prelude::{document, event_target, window_event_listener};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

pub fn listen() {
    window_event_listener(keydown, |event| {
        let is_typing =
            event_target::<Element>(&event).closest("input, select, textarea, dialog[open]");
        let key = event.key().to_ascii_lowercase();
        let is_letter = key.len() == 1 && key.bytes().all(|byte| byte.is_ascii_lowercase());
        if !is_letter
            || event.ctrl_key()
            || event.meta_key()
            || event.alt_key()
            || !matches!(is_typing, Ok(None))
        {
            return;
        }
        if let Ok(Some(button)) =
            document().query_selector(&format!("main [aria-keyshortcuts={key}]"))
        {
            // Or the letter would land in the field that the button opens.
            event.prevent_default();
            button.unchecked_into::<HtmlElement>().click();
        }
    });
}
