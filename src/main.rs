//! The Houserules app: a Leptos page over the engine in `lib.rs`.

mod app;
mod browser;

fn main() {
    browser::catch_panics();
    app::start();
}
