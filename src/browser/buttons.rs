//! Which button was pressed, told in a way that finds it again after a reload.

use leptos::prelude::document;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// What it says, and how many buttons before it say the same but for their figures.
pub type Description = (String, usize);

thread_local! {
    static PRESSED: Cell<Option<HtmlElement>> = const { Cell::new(None) };
}

pub fn note_press(button: Option<web_sys::EventTarget>) {
    PRESSED.set(button.map(JsCast::unchecked_into));
}

/// A press accounts for one sheet or command only.
pub fn take_pressed() -> Option<HtmlElement> {
    PRESSED.take()
}

fn wording(button: &HtmlElement) -> String {
    button.get_attribute("aria-label").or_else(|| button.text_content()).unwrap_or_default()
}

/// Figures are left out, since HP and the like may have changed since the press.
fn alike(words: &str) -> impl Iterator<Item = HtmlElement> {
    let letters = |words: &str| words.replace(|it: char| !it.is_alphabetic(), "");
    let (wanted, all) = (letters(words), document().get_elements_by_tag_name("button"));
    let buttons = (0..).map_while(move |index| all.item(index)).map(JsCast::unchecked_into);
    buttons.filter(move |button| letters(&wording(button)) == wanted)
}

pub fn describe(button: &HtmlElement) -> Description {
    let words = wording(button);
    let earlier = alike(&words).take_while(|other| other != button).count();
    (words, earlier)
}

pub fn find((words, earlier): &Description) -> Option<HtmlElement> {
    alike(words).nth(*earlier)
}
