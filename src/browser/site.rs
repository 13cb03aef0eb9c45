//! Files of the site that are not needed for the first screen. `assets/load.js` checks each whole.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = loader)]
    fn bytes(name: &str) -> Promise;
    #[wasm_bindgen(js_namespace = loader)]
    fn compile(name: &str) -> Promise;
}

pub(super) async fn module(file: &str) -> Option<JsValue> {
    Some(JsFuture::from(compile(file)).await.ok()?.unchecked_into::<Array>().get(0))
}

pub(super) async fn text(file: &str) -> Option<String> {
    // As bytes, since turning a long JavaScript string back into them is slow.
    String::from_utf8(Uint8Array::new(&JsFuture::from(bytes(file)).await.ok()?).to_vec()).ok()
}

pub fn fetch(file: String, done: impl FnOnce(Option<String>) + 'static) {
    wasm_bindgen_futures::spawn_local(async move { done(text(&file).await) });
}
