//! A WebSocket that carries MQTT. Dropping it closes it, and nothing more is heard from it.

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{BinaryType, MessageEvent, WebSocket};

pub enum Heard {
    Opened,
    Bytes(Vec<u8>),
    Closed,
}

pub struct Socket {
    inner: WebSocket,
    _listener: Closure<dyn Fn(web_sys::Event)>,
}

impl Socket {
    /// None if the browser will not even try that address.
    pub fn open(address: &str, hear: fn(Heard)) -> Option<Self> {
        let inner = WebSocket::new_with_str(address, "mqtt").ok()?;
        let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event: web_sys::Event| {
            hear(match event.dyn_ref::<MessageEvent>() {
                Some(message) => Heard::Bytes(bytes(message)),
                None if event.type_() == "open" => Heard::Opened,
                None => Heard::Closed,
            })
        });
        let function = Some(listener.as_ref().unchecked_ref());
        inner.set_binary_type(BinaryType::Arraybuffer);
        inner.set_onopen(function);
        inner.set_onmessage(function);
        inner.set_onclose(function);
        Some(Self { inner, _listener: listener })
    }

    pub fn is_open(&self) -> bool {
        self.inner.ready_state() == WebSocket::OPEN
    }

    pub fn send(&self, bytes: &[u8]) {
        _ = self.inner.send_with_u8_array(bytes);
    }
}

/// MQTT has no text frames.
fn bytes(message: &MessageEvent) -> Vec<u8> {
    let buffer = message.data().dyn_into::<js_sys::ArrayBuffer>();
    buffer.map(|it| js_sys::Uint8Array::new(&it).to_vec()).unwrap_or_default()
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.inner.set_onopen(None);
        self.inner.set_onmessage(None);
        self.inner.set_onclose(None);
        _ = self.inner.close();
    }
}
