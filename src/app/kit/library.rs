//! The device's library of imported monsters, spells and items. It is in a database of its own, and
//! is read only once a screen asks for it.

use crate::browser::memory::Memory;
use crate::browser::storage::database::IndexedDb;
use crate::browser::{self, breathe};
use houserules::content::compendium::{Compendium, Row};
use houserules::exchange::stores::host::Database;
use leptos::prelude::{ArcTrigger, Notify, Track};
use std::cell::RefCell;
use std::rc::Rc;

const DATABASE: IndexedDb = IndexedDb("houserules-library");
/// It changes with each write, by which the other tabs know to read again.
const STAMP: &str = "houserules-library:changed";
/// So many rows are taken in between two frames.
const AT_A_TIME: usize = 250;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Coming,
    Here,
    /// The browser does not open its database.
    Unreachable,
}

#[derive(Default)]
struct Held {
    library: Rc<Compendium>,
    state: State,
    /// The stamp as it was when the library was last asked for.
    read_at: Option<Option<String>>,
}

thread_local! {
    static HELD: RefCell<Held> = RefCell::default();
    static CHANGES: ArcTrigger = ArcTrigger::new();
}

async fn read() -> Option<Compendium> {
    let (contents, mut library) = (DATABASE.open().await?.contents, Compendium::default());
    for keys in contents.keys().chunks(AT_A_TIME) {
        library.load(keys.iter().filter_map(|key| contents.get(key)));
        breathe().await;
    }
    Some(library)
}

async fn take_in(stamp: Option<String>) {
    let library = read().await;
    HELD.with_borrow_mut(|it| {
        if it.read_at == Some(stamp) {
            it.state = if library.is_some() { State::Here } else { State::Unreachable };
            it.library = library.unwrap_or_default().into();
        }
    });
    CHANGES.with(Notify::notify);
}

/// It is empty until it has been read, and whatever asked for it is then drawn again.
pub fn with_state() -> (Rc<Compendium>, State) {
    CHANGES.with(Track::track);
    let stamp = Memory::Device.text(STAMP);
    HELD.with_borrow_mut(|it| {
        if it.read_at.replace(stamp.clone()).as_ref() != Some(&stamp) {
            it.state = State::Coming;
            wasm_bindgen_futures::spawn_local(take_in(stamp));
        }
        (it.library.clone(), it.state)
    })
}

pub fn get() -> Rc<Compendium> {
    with_state().0
}

/// Stores all of the rows or none. Gives those that would take the change back.
pub async fn change(rows: &[Row]) -> Option<Vec<Row>> {
    DATABASE.open().await?.connection.write(rows).await.then_some(())?;
    Memory::Device.remember(STAMP, &browser::random_seed().cast_signed());
    let undoing = HELD.with_borrow_mut(|it| {
        it.read_at = Some(Memory::Device.text(STAMP)).filter(|_| it.state == State::Here);
        Rc::make_mut(&mut it.library).change(rows)
    });
    CHANGES.with(Notify::notify);
    Some(undoing)
}
