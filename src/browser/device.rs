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
    millis_since_1970() / 60_000
}

pub fn millis_since_1970() -> i64 {
    js_sys::Date::now() as i64
}

/// "19:42", with the date if that is not today's.
pub fn time_of(millis: i64) -> String {
    let (then, now) = (js_sys::Date::new(&(millis as f64).into()), js_sys::Date::new_0());
    let day = if then.to_date_string() == now.to_date_string() {
        String::new()
    } else {
        format!("{}, ", String::from(then.to_date_string()))
    };
    format!("{day}{:02}:{:02}", then.get_hours(), then.get_minutes())
}
