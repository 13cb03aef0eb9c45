//! The workers that play a forecast. Each runs `assets/forecaster-host.js`.

use super::site;
use js_sys::Array;
use leptos::prelude::window;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Url};

/// What a worker is started from: the address of its script, and its compiled wasm.
#[derive(Clone)]
pub struct Program(String, JsValue);

/// It is fetched once. The script is a blob, since the one-file build has no other address for it.
pub async fn program() -> Option<Program> {
    thread_local!(static LOADED: RefCell<Option<Program>> = const { RefCell::new(None) });
    if let Some(loaded) = LOADED.with_borrow(Clone::clone) {
        return Some(loaded);
    }
    let (module, glue) =
        (site::module("forecaster_bg.wasm").await?, site::text("forecaster.js").await?);
    let script = [&glue, include_str!("../../assets/forecaster-host.js")].join(";\n");
    let blob = Blob::new_with_str_sequence(&Array::of1(&script.into())).ok()?;
    let program = Program(Url::create_object_url_with_blob(&blob).ok()?, module);
    LOADED.set(Some(program.clone()));
    Some(program)
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

pub enum Message {
    Answer(String),
    /// It is still at work.
    Pulse,
    Refusal(String),
    Crash,
}

/// It stops when it is dropped.
pub struct Worker(web_sys::Worker);

impl Worker {
    pub fn start(program: &Program, hear: impl Fn(Message) + 'static) -> Option<Self> {
        let worker = web_sys::Worker::new(&program.0).ok()?;
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let data = event.unchecked_into::<MessageEvent>().data();
            let cause = || data.dyn_ref::<Array>().and_then(|it| it.get(0).as_string());
            hear(match data.as_string() {
                Some(answer) => Message::Answer(answer),
                None if data == JsValue::TRUE => Message::Pulse,
                None => cause().map_or(Message::Crash, Message::Refusal),
            })
        });
        let listener = listener.into_js_value();
        worker.set_onmessage(Some(listener.unchecked_ref()));
        worker.set_onerror(Some(listener.unchecked_ref()));
        worker.post_message(&program.1).ok()?;
        Some(Self(worker))
    }

    pub fn tell(&self, subject: &str, text: &str) {
        _ = self.0.post_message(&Array::of2(&subject.into(), &text.into()));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
