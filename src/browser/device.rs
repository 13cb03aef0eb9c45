//! The camera, the clipboard and the screen, by way of the scripts in `assets/`.

use super::announce;
use js_sys::Reflect;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;

/// Opens the scanner, which answers with a `houserules-scanned` event.
pub fn scan() {
    announce("houserules-scan", &JsValue::NULL);
}

/// Answered by a `houserules-copied` event, whose text is empty if the browser refused.
pub fn copy(text: &str) {
    announce("houserules-copy", &text.into());
}

/// Answered by a `houserules-awake` event.
pub fn keep_awake(wanted: bool) {
    announce("houserules-keep-awake", &wanted.into());
}

/// Safari on iOS, where storage lasts only if the page is added to the Home Screen.
pub fn is_an_ios_tab() -> bool {
    Reflect::get(&window().navigator(), &"standalone".into()).is_ok_and(|it| it == false)
        && window().navigator().max_touch_points() > 0
}

pub fn date_and_time() -> String {
    js_sys::Date::new_0().to_locale_string("en-US", &JsValue::UNDEFINED).into()
}

pub fn open_window(hash: &str) {
    _ = window().open_with_url_and_target_and_features(hash, "houserules-display", "popup");
}

pub fn minutes_since_1970() -> i64 {
    (js_sys::Date::now() / 60_000.0) as i64
}
