//! What this tab alone remembers, through reloads. A browser may refuse to keep it.

use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&window().session_storage().ok()??.get_item(key).ok()??).ok()
}

pub fn remember<T: Serialize>(key: &str, value: &T) {
    if let (Ok(Some(storage)), Ok(text)) =
        (window().session_storage(), serde_json::to_string(value))
    {
        _ = storage.set_item(key, &text);
    }
}
