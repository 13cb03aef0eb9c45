//! The part of the address after `#`.

use leptos::prelude::window;

pub fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

/// The address before `#`, or nothing for a local file, whose path means nothing to other devices.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['#', '?']).next().filter(|it| it.starts_with("http")).unwrap_or_default().into()
}

/// Goes to another screen, which Back will leave again.
pub fn visit(hash: &str) {
    _ = window().location().set_hash(hash);
}

/// Notes a changed input without adding to the history.
pub fn amend(hash: &str) {
    // Safari refuses this when it is called very often. The screen does not depend on it.
    _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&history.state()?, "", Some(hash)));
}

pub fn encode(text: &str) -> String {
    String::from(js_sys::encode_uri_component(text)).replace("%2C", ",")
}

/// Leaves `+` alone, since dice need it. Broken escapes stay as typed, for the field to refuse.
pub fn decode(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.into(), String::from)
}
