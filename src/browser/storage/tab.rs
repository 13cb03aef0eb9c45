//! This tab's event loop, Web Locks and broadcasts. The last two go by way of `assets/stores.js`.

use super::texts::{rows_from_js, rows_to_js};
use houserules::exchange::stores::Local;
use houserules::exchange::stores::host::{Later, Lock, LockMode, Message, Tab};
use js_sys::{Array, Function, Promise};
use leptos::prelude::window;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

const HELLO: &str = "hello";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &JsValue);

    #[wasm_bindgen(js_namespace = stores)]
    fn sleep(milliseconds: u32) -> Promise;
    #[wasm_bindgen(js_namespace = stores)]
    fn broadcast(message: &JsValue) -> bool;
    #[wasm_bindgen(js_namespace = stores, js_name = onBroadcast)]
    fn on_broadcast(hear: &JsValue);
    #[wasm_bindgen(js_namespace = stores, js_name = heldLocks)]
    fn held_locks() -> Promise;

    type LockRequest;
    #[wasm_bindgen(js_namespace = stores)]
    fn lock(name: &str, shared: bool, steal: bool, patience: Option<u32>) -> LockRequest;
    #[wasm_bindgen(method, getter)]
    fn granted(this: &LockRequest) -> Promise;
    #[wasm_bindgen(method)]
    fn release(this: &LockRequest);
}

/// Hands it the other tabs' writes and broadcasts, for the life of the page.
pub fn pass_news_to(local: &Rc<Local>) {
    let listener = |hear: fn(&Local, JsValue)| {
        let local = local.clone();
        Closure::<dyn Fn(JsValue)>::new(move |news| hear(&local, news)).into_js_value()
    };
    let hear_write = listener(|local, event| {
        let event: web_sys::StorageEvent = event.unchecked_into();
        local.hear_write(event.key().map(|key| (key, event.new_value())));
    });
    _ = window().add_event_listener_with_callback("storage", hear_write.unchecked_ref());
    on_broadcast(&listener(|local, message| match message.dyn_ref() {
        Some(rows) => local.hear(Message::News(rows_from_js(rows))),
        None => local.hear(Message::Hello),
    }));
}

pub struct ThisTab;

impl Tab for ThisTab {
    fn now(&self) -> f64 {
        now()
    }

    fn sleep(&self, milliseconds: u32) -> Later<()> {
        let sleeping = JsFuture::from(sleep(milliseconds));
        Box::pin(async { _ = sleeping.await })
    }

    fn spawn(&self, task: Later<()>) {
        spawn_local(task);
    }

    /// A panic ends the wasm's stack only as far as the last call from JavaScript.
    fn attempt(&self, work: Box<dyn FnOnce()>) -> bool {
        let work: Function = Closure::once_into_js(work).unchecked_into();
        work.call0(&JsValue::NULL).inspect_err(report_error).is_ok()
    }

    fn broadcast(&self, message: Message) -> bool {
        broadcast(&match message {
            Message::Hello => HELLO.into(),
            Message::News(rows) => rows_to_js(&rows).into(),
        })
    }

    fn lock(&self, name: &str, mode: LockMode) -> Box<dyn Lock> {
        Box::new(WebLock(match mode {
            LockMode::Shared => lock(name, true, false, None),
            LockMode::Exclusive(patience) => lock(name, false, false, Some(patience)),
            LockMode::Steal => lock(name, false, true, None),
        }))
    }

    fn held_locks(&self) -> Later<Vec<String>> {
        let asking = JsFuture::from(held_locks());
        Box::pin(async {
            let Ok(names) = asking.await else { return Vec::new() };
            names.unchecked_into::<Array>().iter().filter_map(|name| name.as_string()).collect()
        })
    }
}

struct WebLock(LockRequest);

impl Lock for WebLock {
    fn is_granted(&self) -> Later<bool> {
        let granted = JsFuture::from(self.0.granted());
        Box::pin(async { granted.await.is_ok_and(|granted| granted.is_truthy()) })
    }
}

impl Drop for WebLock {
    fn drop(&mut self) {
        self.0.release();
    }
}
