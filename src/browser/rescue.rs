//! Hands over to the page in `assets/rescue.js` if the app panics.

use wasm_bindgen::JsValue;

pub fn catch_panics() {
    std::panic::set_hook(Box::new(|panic| {
        super::announce("houserules-panic", &JsValue::from_str(&panic.to_string()));
    }));
}

/// Leaves the rescue page a campaign that storage would not take, or with `None` takes it back.
pub fn leave_unsaved(export: Option<String>) {
    super::announce("houserules-unsaved", &export.into());
}
