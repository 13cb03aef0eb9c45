//! IndexedDB, by way of `assets/stores.js`.

use super::texts::{Texts, rows_to_js};
use houserules::exchange::stores::host::{Connection, Database, Later, Opened, Row};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type OpenMirror;
    #[wasm_bindgen(js_namespace = stores, js_name = openMirror)]
    fn open_mirror(name: &str) -> Promise;
    #[wasm_bindgen(method, getter)]
    fn contents(this: &OpenMirror) -> js_sys::Map;
    #[wasm_bindgen(method)]
    fn write(this: &OpenMirror, rows: &Array) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &OpenMirror);
}

/// By its name.
pub struct IndexedDb(pub &'static str);

impl Database for IndexedDb {
    fn open(&self) -> Later<Option<Opened>> {
        let opening = JsFuture::from(open_mirror(self.0));
        Box::pin(async {
            let mirror: OpenMirror = opening.await.ok()?.unchecked_into();
            let contents = Box::new(Texts(mirror.contents()));
            Some(Opened { connection: Box::new(Open(mirror)), contents })
        })
    }
}

struct Open(OpenMirror);

impl Connection for Open {
    fn write(&self, rows: &[Row]) -> Later<bool> {
        let writing = JsFuture::from(self.0.write(&rows_to_js(rows)));
        Box::pin(async { writing.await.is_ok() })
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.0.close();
    }
}
