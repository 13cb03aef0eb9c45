//! The engine once more, built for speed, for the workers that play a forecast.

use houserules::content::{File, shared};
use houserules::forecast::Forecast;
use houserules::text::tree;
use std::cell::RefCell;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// In `assets/forecaster-host.js`.
    fn pulse();
}

thread_local!(static FORECAST: RefCell<Option<Forecast>> = const { RefCell::new(None) });

fn read<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text)
        .and_then(|json| tree::read(&json))
        .map_err(|error| tree::cause(&error))
}

/// Takes the file of content that `subject` names, or a "plan", or a "job" for that plan.
#[wasm_bindgen]
pub fn hear(subject: &str, text: String) -> Result<Option<String>, String> {
    match File::named(subject) {
        Some(file) => shared().supply(file, text.leak()),
        None if subject == "plan" => FORECAST.set(Some(Forecast::new(&read(&text)?)?)),
        None => {
            return read(&text)
                .map(|job| FORECAST.with_borrow(|it| Some(it.as_ref()?.answer(&job, &pulse))));
        }
    }
    Ok(None)
}

fn main() {}
