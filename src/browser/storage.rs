//! localStorage, which may be blocked or full.

use gloo_storage::{LocalStorage, Storage as _};
use houserules::exchange::shelf::{Storage, Unwritable};
use leptos::prelude::window;

pub struct BrowserStorage(Option<web_sys::Storage>);

impl BrowserStorage {
    pub fn open() -> Self {
        // gloo-storage panics where storage is blocked, so the browser is asked first.
        Self(matches!(window().local_storage(), Ok(Some(_))).then(LocalStorage::raw))
    }

    pub fn is_blocked(&self) -> bool {
        self.0.is_none()
    }
}

/// Tells `assets/mirror.js`.
fn mirror(key: &str, text: Option<&str>) {
    super::announce("houserules-stored", &js_sys::Array::of2(&key.into(), &text.into()));
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Unwritable> {
        self.0
            .as_ref()
            .ok_or(Unwritable::Blocked)?
            .set_item(key, text)
            .map_err(|_| Unwritable::Full)?;
        mirror(key, Some(text));
        Ok(())
    }

    fn remove(&self, key: &str) {
        _ = self.0.as_ref().map(|storage| storage.remove_item(key));
        mirror(key, None);
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
