//! A tab of the fake browser, put together as the app does it.

use super::browser::{Browser, Texts, Window};
use crate::saving::rename;
use houserules::exchange::library::{Library, Part, Storage};
use houserules::exchange::session::Session;
use houserules::exchange::stores::{Event, Mirror, Trouble, Turns, Watcher};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

pub struct Tab {
    pub window: Window,
    pub session: Rc<RefCell<Session>>,
    pub mirror: Rc<Mirror>,
    pub trouble: Rc<Cell<Option<Trouble>>>,
    pub is_ready: Rc<Cell<bool>>,
    browser: Rc<Browser>,
    turns: Rc<Turns>,
}

impl Tab {
    pub fn open(browser: &Rc<Browser>) -> Self {
        static SEED: AtomicU64 = AtomicU64::new(0);
        let window = browser.window();
        let (local, turns) = (window.local(), Turns::new(window.local()));
        let session = Session::new(local.library(), SEED.fetch_add(1, Ordering::Relaxed));
        let session = Rc::new(RefCell::new(session));
        let (trouble, is_ready) = (Rc::new(Cell::new(None)), Rc::new(Cell::new(false)));

        let (comparing, shown) = (session.clone(), trouble.clone());
        let watcher = Watcher {
            compare: Box::new(move |mirror| {
                comparing.borrow_mut().recover(mirror);
                comparing.borrow_mut().refresh();
            }),
            report: Box::new(move |trouble| shown.set(trouble)),
        };
        let (opening, ready, heard) = (session.clone(), is_ready.clone(), local.clone());
        let ready = Box::new(move || {
            opening.borrow_mut().open_last_played();
            ready.set(true);
            heard
                .listen(move |event| _ = event == Event::Changed && opening.borrow_mut().refresh());
        });
        let mirror = Mirror::start(local, &turns, Box::new(window.clone()), watcher, ready);
        browser.wait(10);
        Self { window, session, mirror, trouble, is_ready, browser: browser.clone(), turns }
    }

    /// A new browser with one tab, whose campaign is saved under the name "1".
    pub fn playing() -> (Rc<Browser>, Self) {
        let browser = Browser::new();
        let tab = Self::open(&browser);
        tab.name_it("1");
        (browser, tab)
    }

    /// Asks for a turn, which comes as time passes.
    pub fn in_turn(&self, change: impl FnOnce(&mut Session) + 'static) {
        let session = self.session.clone();
        self.turns.take(Box::new(move || {
            session.borrow_mut().refresh();
            change(&mut session.borrow_mut());
        }));
    }

    /// Renames the campaign, and lets a moment pass.
    pub fn name_it(&self, name: &'static str) {
        self.in_turn(move |session| rename(session, name));
        self.browser.wait(10);
    }

    pub fn name(&self) -> String {
        self.session.borrow().campaign().name.clone()
    }

    pub fn key(&self, part: Part) -> String {
        part.key(self.session.borrow().campaign().id)
    }

    /// Writes outside any turn, as restore points and undo steps are, and lets a moment pass.
    pub fn set(&self, key: &str, text: &str) {
        self.window.local().set(key, text);
        self.browser.wait(10);
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.window.local().get(key)
    }
}

/// The name of each campaign in a store, in order.
pub fn names(store: &Texts) -> Vec<String> {
    let library = Library(Box::new(store.clone()));
    let name = |id| library.open(id, Part::Save).unwrap().campaign.name.clone();
    let mut names: Vec<String> = library.ids().into_iter().map(name).collect();
    names.sort();
    names
}
