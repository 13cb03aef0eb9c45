//! Joins the policy of saving, in `exchange::stores`, to this browser.

pub mod database;
mod local_store;
mod tab;
mod texts;

use houserules::exchange::library::Library;
use houserules::exchange::stores::{Event, Local, Mirror, Turns, Watcher};
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A save and its chunks, unread, as one file that a later release could restore.
    #[wasm_bindgen(js_namespace = rescue)]
    pub fn file(key: &str) -> String;
}

thread_local! {
    static STORES: OnceCell<(Rc<Local>, Rc<Turns>)> = const { OnceCell::new() };
    static MIRROR: OnceCell<Rc<Mirror>> = const { OnceCell::new() };
}

fn stores() -> (Rc<Local>, Rc<Turns>) {
    STORES.with(|stores| stores.get_or_init(connect).clone())
}

fn connect() -> (Rc<Local>, Rc<Turns>) {
    let local = Local::new(Rc::new(tab::ThisTab), local_store::open(), Box::new(texts::waiting()));
    tab::pass_news_to(&local);
    local.listen(|event| {
        if let Event::Stored(_) = event {
            // `assets/device.js` asks the browser to keep it.
            super::signal("houserules-stored");
        }
    });
    let turns = Turns::new(&local);
    (local, turns)
}

pub fn library() -> Library {
    stores().0.library()
}

/// Calls `react` whenever another tab may have written something.
pub fn on_change(react: fn()) {
    stores().0.listen(move |event| {
        if let Event::Changed = event {
            react();
        }
    });
}

/// Runs `write` alone among the tabs, once what the others wrote has arrived.
pub fn exclusively(write: Box<dyn FnOnce()>) {
    stores().1.take(write);
}

pub fn is_alone() -> bool {
    stores().1.is_alone()
}

/// Calls `ready` once, even if the mirror never opens.
pub fn start_mirror(watcher: Watcher, ready: impl FnOnce() + 'static) {
    let ((local, turns), database) = (stores(), Box::new(database::IndexedDb("houserules")));
    let started = Mirror::start(&local, &turns, database, watcher, Box::new(ready));
    MIRROR.with(|mirror| _ = mirror.set(started));
}

/// Has the mirror compared again.
pub fn recheck() {
    MIRROR.with(|mirror| mirror.get().map(Mirror::reconnect));
}
