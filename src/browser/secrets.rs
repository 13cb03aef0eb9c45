//! What the live table keeps in localStorage. Its keys are outside the campaigns' prefix, so nothing
//! mirrors them and no export has them.

use gloo_storage::{LocalStorage, Storage};
use houserules::text::tree;
use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

/// None where the browser refuses, since Gloo would throw.
fn key(name: &str) -> Option<String> {
    let key = format!("houserules-live:{name}");
    matches!(window().local_storage(), Ok(Some(storage)) if storage.get_item(&key).is_ok())
        .then_some(key)
}

pub fn recall<T: DeserializeOwned>(name: &str) -> Option<T> {
    tree::read(&LocalStorage::get(key(name)?).ok()?).ok()
}

/// Says whether it was kept. If not, nothing older is left to be mistaken for it.
pub fn remember<T: Serialize>(name: &str, value: &T) -> bool {
    let is_kept = key(name).is_some_and(|key| LocalStorage::set(key, value).is_ok());
    if !is_kept {
        forget(name);
    }
    is_kept
}

pub fn forget(name: &str) {
    key(name).into_iter().for_each(LocalStorage::delete);
}
