//! Stored campaigns, by way of the scripts in `assets/`.

use houserules::exchange::library::{Library, Part, Storage};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `saves`, or a `Map` of what the mirror holds.
    type Texts;
    #[wasm_bindgen(thread_local_v2, js_name = saves)]
    static SAVES: Texts;
    #[wasm_bindgen(method)]
    fn get(this: &Texts, key: &str) -> JsValue;
    #[wasm_bindgen(method)]
    fn set(this: &Texts, key: &str, text: &JsValue);
    #[wasm_bindgen(method)]
    fn delete(this: &Texts, key: &str);
    #[wasm_bindgen(method)]
    fn keys(this: &Texts) -> JsValue;

    #[wasm_bindgen(js_name = inTurn)]
    fn take_turn(write: JsValue);
    #[wasm_bindgen(js_namespace = mirror)]
    fn start(compare: JsValue, ready: JsValue);
    /// Has the mirror compared again.
    #[wasm_bindgen(js_namespace = mirror)]
    pub fn recheck();
    /// A save and its chunks, unread, as one file that a later release could restore.
    #[wasm_bindgen(js_namespace = rescue)]
    pub fn file(key: &str) -> String;
}

struct BrowserStorage {
    texts: Texts,
    /// The last save, in both forms: the next command reads it back, and it is slow to convert.
    last_written: RefCell<(JsValue, String)>,
}

fn library_of(texts: JsValue) -> Library {
    let last_written = RefCell::new((JsValue::NULL, String::new()));
    Library(Box::new(BrowserStorage { texts: texts.unchecked_into(), last_written }))
}

pub fn library() -> Library {
    library_of(SAVES.with(|saves| JsValue::clone(saves)))
}

/// Runs `write` alone among the tabs, once what the others wrote has arrived.
pub fn exclusively(write: Box<dyn FnOnce()>) {
    take_turn(Closure::once_into_js(write));
}

/// Calls `compare` in a turn whenever the mirror is opened, and `ready` once, even if it never is.
pub fn start_mirror(compare: fn(&Library), ready: impl Fn() + 'static) {
    let compare = Closure::<dyn Fn(JsValue)>::new(move |mirrored| compare(&library_of(mirrored)));
    start(compare.into_js_value(), Closure::<dyn Fn()>::new(ready).into_js_value());
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        let (stored, (written, text)) = (self.texts.get(key), &*self.last_written.borrow());
        if stored == *written { Some(text.clone()) } else { stored.as_string() }
    }

    fn set(&self, key: &str, text: &str) {
        let written = text.into();
        self.texts.set(key, &written);
        if matches!(Part::read(key), Some((_, Part::Save))) {
            self.last_written.replace((written, text.into()));
        }
    }

    fn remove(&self, key: &str) {
        self.texts.delete(key);
    }

    fn keys(&self) -> Vec<String> {
        js_sys::Array::from(&self.texts.keys()).iter().filter_map(|key| key.as_string()).collect()
    }
}
