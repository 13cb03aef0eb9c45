//! New versions. `assets/offline.js` finds them and switches to them.

use wasm_bindgen::JsValue;

pub fn watch(on_ready: fn()) {
    super::listen("houserules-update-ready", on_ready);
    // A development build would only ever show its first version.
    if !cfg!(debug_assertions) {
        super::announce("houserules-started", &JsValue::NULL);
    }
}

pub fn accept() {
    super::announce("houserules-update-accepted", &JsValue::NULL);
}
