//! Everything that calls the browser directly.

pub mod address_bar;
pub mod device;
pub mod files;
pub mod focus;
pub mod memory;
pub mod pictures;
pub mod sections;
pub mod shortcuts;
pub mod site;
pub mod socket;
pub mod storage;
pub mod workers;

use leptos::prelude::window;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Into a new version, if there is one.
    #[wasm_bindgen(js_namespace = updates)]
    pub fn reload();
}

/// Hands over to the page in `assets/rescue.js` if the app panics.
pub fn catch_panics() {
    std::panic::set_hook(Box::new(|panic| announce("houserules-panic", &panic.to_string().into())));
}

/// Has `assets/offline.js` install the app and look for new versions.
pub fn install_for_offline() {
    signal("houserules-started");
}

/// Tells the scripts in `assets/` that something has happened.
pub fn signal(event: &str) {
    announce(event, &JsValue::NULL);
}

/// Fresh entropy, so that no roll can be foreseen from a save.
pub fn fill_at_random(bytes: &mut [u8]) {
    let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(bytes));
    filled.expect("every supported browser has crypto.getRandomValues");
}

pub fn random_seed() -> u64 {
    let mut bytes = [0; 8];
    fill_at_random(&mut bytes);
    u64::from_le_bytes(bytes)
}

/// Calls `react` on each such event on the window, for the life of the page.
pub fn listen(event: &str, react: fn()) {
    let listener = Closure::<dyn Fn()>::new(react).into_js_value();
    _ = window().add_event_listener_with_callback(event, listener.unchecked_ref());
}

/// As `listen`, for an event from the scripts in `assets/` that carries text.
pub fn hear(event: &str, react: fn(String)) {
    let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        react(
            event.unchecked_into::<web_sys::CustomEvent>().detail().as_string().unwrap_or_default(),
        )
    });
    _ = window().add_event_listener_with_callback(event, listener.into_js_value().unchecked_ref());
}

/// Sends an event to the scripts in `assets/`.
fn announce(event: &str, detail: &JsValue) {
    let options = web_sys::CustomEventInit::new();
    options.set_detail(detail);
    if let Ok(event) = web_sys::CustomEvent::new_with_event_init_dict(event, &options) {
        _ = window().dispatch_event(&event);
    }
}

/// Whether `style/shell.css` has room for the party beside the screen.
pub fn is_wide() -> bool {
    window()
        .inner_width()
        .ok()
        .and_then(|width| width.as_f64())
        .is_some_and(|width| width >= 1000.0)
}

/// Lets the page be drawn, and taps be heard, in the middle of long work.
pub async fn breathe() {
    let (done, ended) = futures_channel::oneshot::channel();
    leptos::prelude::set_timeout(move || _ = done.send(()), std::time::Duration::ZERO);
    _ = ended.await;
}

pub fn print() {
    _ = window().print();
}

/// Once the next frame has been drawn, and whatever was waiting on that has gone ahead.
pub fn after_the_frame(work: fn()) {
    use leptos::prelude::{request_animation_frame, set_timeout};
    request_animation_frame(move || set_timeout(work, std::time::Duration::from_millis(4)));
}
