//! Files of the site that are not needed for the first screen.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

pub(super) async fn response(file: &str) -> Option<Response> {
    // The one-file build carries its files in elements named after them.
    let inlined = document().get_element_by_id(file).and_then(|it| it.get_attribute("content"));
    let response: Response =
        JsFuture::from(window().fetch_with_str(inlined.as_deref().unwrap_or(file)))
            .await
            .ok()?
            .unchecked_into();
    response.ok().then_some(response)
}

pub(super) async fn text(file: &str) -> Option<String> {
    // As bytes, since turning a long JavaScript string back into them is slow.
    let bytes = JsFuture::from(response(file).await?.array_buffer().ok()?).await.ok()?;
    String::from_utf8(js_sys::Uint8Array::new(&bytes).to_vec()).ok()
}

pub fn fetch(file: String, done: impl FnOnce(Option<String>) + 'static) {
    wasm_bindgen_futures::spawn_local(async move { done(text(&file).await) });
}
