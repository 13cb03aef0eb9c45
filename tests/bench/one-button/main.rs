//! The least that a Leptos page can be, for the benchmark to compare a first visit with.

use leptos::prelude::*;

fn main() {
    mount_to_body(|| {
        let taps = RwSignal::new(0);
        view! { <button on:click=move |_| *taps.write() += 1>"Taps: " {taps}</button> }
    });
}
