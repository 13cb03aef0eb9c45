//! Stored texts, on their way between Rust and JavaScript.

use houserules::exchange::library::{Part, Storage};
use houserules::exchange::stores::host::Row;
use js_sys::Array;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The last save, in both forms: each command reads it back, and it is slow to convert.
    static LAST_SAVE: RefCell<Option<(JsValue, String)>> = const { RefCell::new(None) };
}

pub fn to_js(key: &str, text: &str) -> JsValue {
    if !matches!(Part::read(key), Some((_, Part::Save))) {
        return text.into();
    }
    LAST_SAVE.with_borrow_mut(|last| match last {
        Some((converted, known)) if known == text => converted.clone(),
        _ => last.insert((text.into(), text.into())).0.clone(),
    })
}

pub fn from_js(text: &JsValue) -> Option<String> {
    LAST_SAVE.with_borrow(|last| match last {
        Some((converted, known)) if converted == text => Some(known.clone()),
        _ => text.as_string(),
    })
}

/// As `[key, text]` pairs, with `undefined` for a text that was removed.
pub fn rows_to_js(rows: &[Row]) -> Array {
    let pair = |(key, text): &Row| {
        Array::of2(&key.into(), &text.as_ref().map_or(JsValue::UNDEFINED, |it| to_js(key, it)))
    };
    rows.iter().map(pair).collect()
}

pub fn rows_from_js(rows: &Array) -> Vec<Row> {
    let row = |pair: Array| Some((pair.get(0).as_string()?, from_js(&pair.get(1))));
    rows.iter().filter_map(|pair| row(pair.dyn_into().ok()?)).collect()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = stores, js_name = waiting)]
    static WAITING: js_sys::Map;
}

/// A JavaScript `Map` from keys to texts.
pub struct Texts(pub js_sys::Map);

/// It lies outside the wasm, so that `assets/rescue.js` can export it after a panic.
pub fn waiting() -> Texts {
    Texts(WAITING.with(Clone::clone))
}

impl Storage for Texts {
    fn get(&self, key: &str) -> Option<String> {
        from_js(&self.0.get(&key.into()))
    }

    fn set(&self, key: &str, text: &str) {
        self.0.set(&key.into(), &to_js(key, text));
    }

    fn remove(&self, key: &str) {
        self.0.delete(&key.into());
    }

    fn keys(&self) -> Vec<String> {
        Array::from(&self.0.keys()).sort().iter().filter_map(|key| key.as_string()).collect()
    }
}
