//! Downloads, and reading a file that the user picked.

use gloo_file::{Blob, ObjectUrl};
use houserules::exchange::save::{MOST_BYTES, Unopenable};
use leptos::prelude::document;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

thread_local! {
    /// It must outlive the call that starts it.
    static DOWNLOAD: Cell<Option<ObjectUrl>> = const { Cell::new(None) };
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

/// A file's name, and its text or why there is none.
pub type Read = (String, Result<String, String>);
pub type Picked = Rc<dyn Fn(Vec<Read>)>;

/// Of all the files that are picked at once.
const MOST_IN_ALL: usize = 3 * MOST_BYTES;

pub fn read_picked(input: &HtmlInputElement, done: &Picked) {
    let files = input.files();
    let files: Vec<_> = (0..).map_while(|index| files.as_ref()?.get(index)).collect();
    // So that picking the same file again is a change.
    input.set_value("");
    let done = done.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let (mut all, mut total) = (Vec::new(), 0.0);
        for file in files {
            let text = match file.size() {
                size if size > MOST_BYTES as f64 => Err(Unopenable::TooLarge.to_string()),
                size if total + size > MOST_IN_ALL as f64 => {
                    Err("Choose 60 MB of files at most at one time.".into())
                }
                size => {
                    total += size;
                    gloo_file::futures::read_as_text(&Blob::from(file.clone()))
                        .await
                        .map_err(|_| "The browser could not read it.".into())
                }
            };
            all.push((file.name(), text));
        }
        done(all);
    });
}
