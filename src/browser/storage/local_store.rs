//! localStorage, through `gloo-storage`.

use super::texts::{from_js, to_js};
use gloo_storage::{LocalStorage, Storage};
use houserules::exchange::stores::host::LocalStore;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gloo's raw store, since its typed calls would put JSON's quotes around what is stored. Texts
    /// stay JavaScript strings here, so that `texts` can skip converting a save.
    #[wasm_bindgen(extends = js_sys::Object)]
    type Raw;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get_item(this: &Raw, key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &Raw, key: &str, text: &JsValue) -> Result<(), JsValue>;
}

/// `None` where storage is blocked, and gloo would throw.
pub fn open() -> Option<Box<dyn LocalStore>> {
    window().local_storage().ok()??;
    Some(Box::new(Gloo))
}

struct Gloo;

fn raw() -> Raw {
    LocalStorage::raw().unchecked_into()
}

impl LocalStore for Gloo {
    fn get(&self, key: &str) -> Option<String> {
        from_js(&raw().get_item(key).ok()?)
    }

    fn set(&self, key: &str, text: &str) -> bool {
        raw().set_item(key, &to_js(key, text)).is_ok()
    }

    fn remove(&self, key: &str) {
        LocalStorage::delete(key);
    }

    fn keys(&self) -> Vec<String> {
        js_sys::Object::keys(&raw()).iter().filter_map(|key| key.as_string()).collect()
    }
}
