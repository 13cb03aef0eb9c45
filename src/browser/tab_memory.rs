//! What this tab alone remembers, through reloads. A browser may refuse to keep it.

use gloo_storage::{SessionStorage, Storage};
use houserules::text::tree;
use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

/// Gloo throws where the browser refuses.
fn is_allowed(key: &str) -> bool {
    matches!(window().session_storage(), Ok(Some(storage)) if storage.get_item(key).is_ok())
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    tree::read(&is_allowed(key).then(|| SessionStorage::get(key).ok())??).ok()
}

pub fn remember<T: Serialize>(key: &str, value: &T) {
    if is_allowed(key) {
        _ = SessionStorage::set(key, value);
    }
}

pub fn has(key: &str) -> bool {
    is_allowed(key) && matches!(SessionStorage::raw().get_item(key), Ok(Some(_)))
}

pub fn forget(key: &str) {
    if is_allowed(key) {
        SessionStorage::delete(key);
    }
}
