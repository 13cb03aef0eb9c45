//! What this tab alone remembers, through reloads. A browser may refuse to keep it.

use gloo_storage::{SessionStorage, Storage};
use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

/// Gloo throws where the browser refuses.
fn is_allowed(key: &str) -> bool {
    matches!(window().session_storage(), Ok(Some(storage)) if storage.get_item(key).is_ok())
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    is_allowed(key).then(|| SessionStorage::get(key).ok())?
}

pub fn remember<T: Serialize>(key: &str, value: &T) {
    if is_allowed(key) {
        _ = SessionStorage::set(key, value);
    }
}
