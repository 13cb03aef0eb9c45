//! localStorage, which may be blocked or full.

use gloo_storage::{LocalStorage, Storage as _};
use houserules::exchange::shelf::{Storage, Unwritable};
use leptos::prelude::window;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

// Declared here to pass JavaScript's own strings: a save is slow to convert, in either direction.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::Storage)]
    type Unconverted;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get(this: &Unconverted, key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set(this: &Unconverted, key: &str, text: &JsValue) -> Result<(), JsValue>;
}

pub struct BrowserStorage {
    storage: Option<Unconverted>,
    /// In both forms, since the next command reads it back to look for another tab's change.
    last_written: RefCell<(JsValue, String)>,
}

impl BrowserStorage {
    pub fn open() -> Self {
        // gloo-storage panics where storage is blocked, so the browser is asked first.
        let storage = matches!(window().local_storage(), Ok(Some(_))).then(LocalStorage::raw);
        Self { storage: storage.map(JsCast::unchecked_into), last_written: RefCell::default() }
    }

    pub fn is_blocked(&self) -> bool {
        self.storage.is_none()
    }
}

/// Tells `assets/mirror.js`.
fn mirror(key: &str, text: &JsValue) {
    super::announce("houserules-stored", &js_sys::Array::of2(&key.into(), text));
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        let stored = Unconverted::get(self.storage.as_ref()?, key).ok()?;
        let (written, text) = &*self.last_written.borrow();
        if stored == *written { Some(text.clone()) } else { stored.as_string() }
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Unwritable> {
        let (storage, written) = (self.storage.as_ref().ok_or(Unwritable::Blocked)?, text.into());
        Unconverted::set(storage, key, &written).map_err(|_| Unwritable::Full)?;
        mirror(key, &written);
        self.last_written.replace((written, text.into()));
        Ok(())
    }

    fn remove(&self, key: &str) {
        _ = self.storage.as_ref().map(|storage| storage.remove_item(key));
        mirror(key, &JsValue::UNDEFINED);
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.storage else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
