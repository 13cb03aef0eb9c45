//! A fake browser: a clock that a test moves, two stores, locks and broadcasts.

use houserules::exchange::library::Storage;
use houserules::exchange::stores::Local;
use houserules::exchange::stores::host::{
    Connection, Database, Later, LocalStore, Lock, LockMode, Message, Opened, Row, Tab,
};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

pub use crate::saving::Browser as Texts;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Disk {
    #[default]
    Working,
    Refusing,
    /// Answers once it is working again.
    Silent,
}

#[derive(Default)]
pub struct Browser {
    pub now: Cell<u32>,
    /// localStorage, as a new tab finds it.
    pub local: Texts,
    /// How many characters localStorage takes, if there is a limit.
    pub quota: Cell<Option<usize>>,
    pub blocks_storage: Cell<bool>,
    /// How long a write to localStorage takes to reach the other tabs.
    pub lag: Cell<u32>,
    pub mirror: Texts,
    pub disk: Cell<Disk>,
    /// Raising it closes every connection to the mirror.
    pub closures: Cell<u32>,
    pub lacks_locks: Cell<bool>,
    pub lacks_broadcasts: Cell<bool>,
    pub broadcasts: RefCell<Vec<Message>>,
    /// Every lock that was ever asked for.
    pub requested: RefCell<Vec<String>>,
    /// The locks that are held or waited for, by their place in `requested`.
    locks: RefCell<BTreeMap<usize, String>>,
    windows: RefCell<Vec<Window>>,
    tasks: RefCell<Vec<(Window, Later<()>)>>,
}

fn size(texts: &Texts) -> usize {
    let size = |key: &String| (texts.get(key).unwrap() + key).encode_utf16().count();
    texts.keys().iter().map(size).sum()
}

fn apply(texts: &Texts, (key, text): &Row) {
    match text {
        Some(text) => texts.set(key, text),
        None => texts.remove(key),
    }
}

fn when<T: 'static>(mut outcome: impl FnMut() -> Option<T> + 'static) -> Later<T> {
    Box::pin(std::future::poll_fn(move |_| outcome().map_or(Poll::Pending, Poll::Ready)))
}

impl Browser {
    pub fn new() -> Rc<Self> {
        Rc::default()
    }

    /// Leaves localStorage this many characters to spare.
    pub fn leave_room(&self, characters: usize) {
        self.quota.set(Some(size(&self.local) + characters));
    }

    pub fn held_locks(&self) -> Vec<String> {
        self.locks.borrow().values().cloned().collect()
    }

    pub fn wait(&self, milliseconds: u32) {
        for _ in 0..milliseconds {
            self.settle();
            self.now.set(self.now.get() + 1);
        }
        self.settle();
    }

    fn settle(&self) {
        let mut context = Context::from_waker(Waker::noop());
        loop {
            let mut tasks = self.tasks.take();
            let before = tasks.len();
            tasks.retain_mut(|(window, task)| {
                window.0.is_frozen.get() || task.as_mut().poll(&mut context).is_pending()
            });
            let is_settled = tasks.len() == before && self.tasks.borrow().is_empty();
            self.tasks.borrow_mut().splice(..0, tasks);
            if is_settled {
                return;
            }
        }
    }

    /// Ends every tab, with no chance to finish anything.
    pub fn kill(&self) {
        self.windows.take().iter().for_each(|window| window.0.is_frozen.set(true));
        self.locks.take();
    }

    pub fn window(self: &Rc<Self>) -> Window {
        let window = Window(Rc::new(WindowState {
            browser: self.clone(),
            seen: self.local.snapshot(),
            local: OnceCell::new(),
            is_frozen: Cell::new(false),
        }));
        self.windows.borrow_mut().push(window.clone());
        window
    }
}

/// The browser, as one tab meets it.
#[derive(Clone)]
pub struct Window(Rc<WindowState>);

struct WindowState {
    browser: Rc<Browser>,
    /// localStorage, as far as the other tabs' writes have arrived.
    seen: Texts,
    local: OnceCell<Rc<Local>>,
    is_frozen: Cell<bool>,
}

impl Window {
    pub fn local(&self) -> &Rc<Local> {
        self.0.local.get_or_init(|| {
            let store = Some(Box::new(self.clone()) as Box<dyn LocalStore>);
            let store = store.filter(|_| !self.0.browser.blocks_storage.get());
            Local::new(Rc::new(self.clone()), store, Box::new(Texts::default()))
        })
    }

    pub fn freeze(&self, is_frozen: bool) {
        self.0.is_frozen.set(is_frozen);
    }

    fn tell_others(&self, delay: u32, hear: impl Fn(&Window) + Clone + 'static) {
        let windows = self.0.browser.windows.borrow();
        for other in windows.iter().filter(|other| !Rc::ptr_eq(&other.0, &self.0)) {
            let (window, hear, delay) = (other.clone(), hear.clone(), self.sleep(delay));
            other.spawn(Box::pin(async move {
                delay.await;
                hear(&window);
            }));
        }
    }

    fn store(&self, row: Row) {
        apply(&self.0.seen, &row);
        apply(&self.0.browser.local, &row);
        self.tell_others(self.0.browser.lag.get(), move |other| {
            apply(&other.0.seen, &row);
            other.local().hear_write(Some(row.clone()));
        });
    }

    /// Gives `outcome` whether the disk works, once it answers.
    fn ask_disk<T: 'static>(&self, outcome: impl Fn(&Browser, bool) -> T + 'static) -> Later<T> {
        let browser = self.0.browser.clone();
        when(move || match browser.disk.get() {
            Disk::Silent => None,
            disk => Some(outcome(&browser, disk == Disk::Working)),
        })
    }
}

impl LocalStore for Window {
    fn get(&self, key: &str) -> Option<String> {
        self.0.seen.get(key)
    }

    fn set(&self, key: &str, text: &str) -> bool {
        let fits = self.0.browser.quota.get().is_none_or(|quota| {
            let after = self.0.seen.snapshot();
            after.set(key, text);
            size(&after) <= quota
        });
        if fits {
            self.store((key.into(), Some(text.into())));
        }
        fits
    }

    fn remove(&self, key: &str) {
        if self.get(key).is_some() {
            self.store((key.into(), None));
        }
    }

    fn keys(&self) -> Vec<String> {
        self.0.seen.keys().into_iter().rev().collect()
    }
}

impl Database for Window {
    fn open(&self) -> Later<Option<Opened>> {
        let window = self.clone();
        self.ask_disk(move |browser, _| {
            let connection = Open { window: window.clone(), closures: browser.closures.get() };
            let contents = Box::new(browser.mirror.snapshot());
            Some(Opened { connection: Box::new(connection), contents })
        })
    }
}

struct Open {
    window: Window,
    closures: u32,
}

impl Connection for Open {
    fn write(&self, rows: &[Row]) -> Later<bool> {
        let (rows, closures) = (rows.to_vec(), self.closures);
        self.window.ask_disk(move |browser, works| {
            let works = works && closures == browser.closures.get();
            rows.iter().filter(|_| works).for_each(|row| apply(&browser.mirror, row));
            works
        })
    }
}

impl Tab for Window {
    fn now(&self) -> f64 {
        self.0.browser.now.get().into()
    }

    fn sleep(&self, milliseconds: u32) -> Later<()> {
        let (browser, end) = (self.0.browser.clone(), self.0.browser.now.get() + milliseconds);
        when(move || (browser.now.get() >= end).then_some(()))
    }

    fn spawn(&self, task: Later<()>) {
        self.0.browser.tasks.borrow_mut().push((self.clone(), task));
    }

    fn attempt(&self, work: Box<dyn FnOnce()>) -> bool {
        catch_unwind(AssertUnwindSafe(work)).is_ok()
    }

    fn broadcast(&self, message: Message) -> bool {
        let can_broadcast = !self.0.browser.lacks_broadcasts.get();
        if can_broadcast {
            self.0.browser.broadcasts.borrow_mut().push(message.clone());
            self.tell_others(1, move |other| other.local().hear(message.clone()));
        }
        can_broadcast
    }

    fn lock(&self, name: &str, mode: LockMode) -> Box<dyn Lock> {
        let browser = self.0.browser.clone();
        let ticket = browser.requested.borrow().len();
        browser.requested.borrow_mut().push(name.into());
        if mode == LockMode::Steal {
            browser.locks.borrow_mut().retain(|_, other| other != name);
        }
        if !browser.lacks_locks.get() {
            browser.locks.borrow_mut().insert(ticket, name.into());
        }
        Box::new(Request { asked_at: browser.now.get(), browser, ticket, mode })
    }

    fn held_locks(&self) -> Later<Vec<String>> {
        Box::pin(std::future::ready(self.0.browser.held_locks()))
    }
}

struct Request {
    browser: Rc<Browser>,
    ticket: usize,
    mode: LockMode,
    asked_at: u32,
}

impl Lock for Request {
    fn is_granted(&self) -> Later<bool> {
        let Self { ticket, mode, asked_at, .. } = *self;
        let browser = self.browser.clone();
        when(move || {
            let locks = browser.locks.borrow();
            let Some(name) = locks.get(&ticket) else { return Some(false) };
            match mode {
                LockMode::Exclusive(patience) if locks.range(..ticket).any(|it| it.1 == name) => {
                    (browser.now.get() >= asked_at + patience).then_some(false)
                }
                _ => Some(true),
            }
        })
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        self.browser.locks.borrow_mut().remove(&self.ticket);
    }
}
