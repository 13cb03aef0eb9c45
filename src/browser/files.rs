//! Downloads, and reading a file that the user picked.

use gloo_file::{Blob, ObjectUrl};
use houserules::exchange::save::{MOST_BYTES, Unopenable};
use leptos::prelude::document;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

thread_local! {
    /// Each of these must outlive the call that starts it.
    static DOWNLOAD: Cell<Option<ObjectUrl>> = const { Cell::new(None) };
    static READER: Cell<Option<gloo_file::callbacks::FileReader>> = const { Cell::new(None) };
}

pub fn download(file_name: &str, text: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(text, Some("application/octet-stream")));
    if let Ok(link) = document().create_element("a") {
        let link: HtmlAnchorElement = link.unchecked_into();
        link.set_href(&url);
        link.set_download(file_name);
        link.click();
    }
    DOWNLOAD.set(Some(url));
}

pub fn read_picked(input: &HtmlInputElement, done: fn(Result<String, String>)) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    // So that picking the same file again is a change.
    input.set_value("");
    if file.size() > MOST_BYTES as f64 {
        return done(Err(Unopenable::TooLarge.to_string()));
    }
    let reader = gloo_file::callbacks::read_as_text(&Blob::from(file), move |text| {
        done(text.map_err(|_| "The browser could not read it.".into()));
    });
    READER.set(Some(reader));
}
