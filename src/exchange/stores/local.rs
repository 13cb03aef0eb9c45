//! localStorage, as a store that takes every write. What does not fit waits in memory, where the
//! mirror and the other tabs get it from, and moves in as soon as there is room.

use super::host::{LocalStore, Message, Row, Tab};
use super::trouble::Refusal;
use crate::exchange::library::{Library, Part, Storage};
use crate::game::include;
use std::cell::RefCell;
use std::rc::Rc;

const PROBE: &str = "houserules-probe";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    /// This tab has written or removed these keys, in this order.
    Stored(&'a [String]),
    /// There is another tab.
    Company,
    /// Another tab may have written something.
    Changed,
}

type Listener = Rc<dyn Fn(Event)>;

pub struct Local {
    pub(super) tab: Rc<dyn Tab>,
    /// `None` where the browser blocks it, so that everything waits.
    store: Option<Box<dyn LocalStore>>,
    waiting: Box<dyn Storage>,
    /// By this tab, since its last commit.
    changed: RefCell<Vec<String>>,
    /// The keys that the mirror has yet to take.
    pub(super) unmirrored: RefCell<Vec<String>>,
    listeners: RefCell<Vec<Listener>>,
}

/// When room is short, a key makes way for any of a higher rank. The mirror still has it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Undo,
    RestorePoint,
    Essential,
}

fn rank(key: &str) -> Rank {
    match Part::read(key) {
        Some((_, Part::Undo)) => Rank::Undo,
        Some((_, Part::Point(_))) => Rank::RestorePoint,
        _ => Rank::Essential,
    }
}

/// The key that this one moves in with: a chunk's save, and otherwise itself.
fn leader(key: &str) -> String {
    match Part::read(key) {
        Some((id, Part::Chunk(_))) => Part::Save.key(id),
        _ => key.into(),
    }
}

/// Without reading the rest of the save, which may be of any format.
pub(super) fn revision(save: &str) -> Option<i64> {
    let (_, rest) = save.split_once("\"revision\":")?;
    rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// News comes by two roads, and in any order, so a save never gives way to a lower revision.
fn is_older(text: &str, known: Option<String>) -> bool {
    known.and_then(|known| Some(revision(text)? < revision(&known)?)).unwrap_or(false)
}

/// In the UTF-16 units that a quota counts.
fn size(keys: &[String], read: &dyn Fn(&str) -> Option<String>) -> isize {
    let size = |key: &String| read(key).map_or(0, |text| (text + key).encode_utf16().count());
    keys.iter().map(size).sum::<usize>() as isize
}

impl Local {
    /// `waiting` is the memory for what does not fit, which a failure page must be able to read.
    pub fn new(
        tab: Rc<dyn Tab>,
        store: Option<Box<dyn LocalStore>>,
        waiting: Box<dyn Storage>,
    ) -> Rc<Self> {
        let (changed, unmirrored, listeners) = Default::default();
        Rc::new(Self { tab, store, waiting, changed, unmirrored, listeners })
    }

    pub fn library(self: &Rc<Self>) -> Library {
        Library(Box::new(self.clone()))
    }

    pub fn listen(&self, listener: impl Fn(Event) + 'static) {
        self.listeners.borrow_mut().push(Rc::new(listener));
    }

    fn announce(&self, event: Event) {
        let listeners = self.listeners.borrow().clone();
        listeners.iter().for_each(|listener| listener(event));
    }

    /// Takes in a `storage` event: the row that another tab wrote, or `None` if it cleared them all.
    pub fn hear_write(&self, row: Option<Row>) {
        self.announce(Event::Company);
        if let Some((key, Some(text))) = row
            && let Some(waiting) = self.waiting.get(&key)
            && !text.is_empty()
            && !is_older(&text, Some(waiting))
        {
            self.waiting.remove(&key);
        }
        self.announce(Event::Changed);
    }

    /// Takes in another tab's broadcast.
    pub fn hear(&self, message: Message) {
        self.announce(Event::Company);
        let Message::News(rows) = message else {
            self.tab.broadcast(Message::News(self.rows(&self.waiting.keys())));
            return;
        };
        for (key, text) in rows {
            match text.filter(|text| !text.is_empty()) {
                None => self.waiting.remove(&key),
                Some(text) if is_older(&text, self.read(&key)) => {}
                Some(text) => self.waiting.set(&key, &text),
            }
        }
        self.announce(Event::Changed);
    }

    /// Why anything that cannot be spared is waiting, if it is.
    pub(super) fn refusal(&self) -> Option<Refusal> {
        if self.store.is_none() {
            return Some(Refusal::Blocked);
        }
        self.waiting.keys().iter().any(|key| rank(key) == Rank::Essential).then_some(Refusal::Full)
    }

    pub(super) fn read(&self, key: &str) -> Option<String> {
        self.waiting.get(key).or_else(|| self.stored(key))
    }

    pub(super) fn rows(&self, keys: &[String]) -> Vec<Row> {
        keys.iter().map(|key| (key.clone(), self.read(key))).collect()
    }

    fn stored(&self, key: &str) -> Option<String> {
        self.store.as_ref()?.get(key)
    }

    /// Says whether it fitted.
    fn put(&self, key: &str, text: &str) -> bool {
        let fits = self.store.as_ref().is_some_and(|store| store.set(key, text));
        if fits {
            self.waiting.remove(key);
        }
        fits
    }

    fn put_waiting(&self, key: &str) -> bool {
        self.waiting.get(key).is_none_or(|text| self.put(key, &text))
    }

    /// What waits to move in with this key: its chunks, and then itself.
    fn waiting_with(&self, key: &str) -> Vec<String> {
        self.waiting.keys().into_iter().rev().filter(|other| leader(other) == key).collect()
    }

    /// Moves a key in, after its chunks and only with all of them.
    fn move_in(&self, key: &str) {
        let Some(store) = self.store.as_deref() else { return };
        let keys = self.waiting_with(key);
        if keys == [key] && self.put_waiting(key) {
            return;
        }
        let growth = size(&keys, &|key| self.read(key)) - size(&keys, &|key| self.stored(key));
        if self.make_room(store, growth, rank(key)) {
            keys.iter().for_each(|key| _ = self.put_waiting(key));
        }
    }

    /// No more ranks make way than it takes, and none if that would not be enough.
    fn make_room(&self, store: &dyn LocalStore, growth: isize, needed_by: Rank) -> bool {
        let has_room = |growth: isize| {
            let fits = growth <= 0 || store.set(PROBE, &" ".repeat(growth as usize));
            store.remove(PROBE);
            fits
        };
        if has_room(growth) {
            return true;
        }
        for last in [Rank::Undo, Rank::RestorePoint].into_iter().filter(|&it| it < needed_by) {
            let mut leaving = store.keys();
            leaving.retain(|key| rank(key) <= last);
            if has_room(growth - size(&leaving, &|key| store.get(key))) {
                for key in &leaving {
                    self.waiting.set(key, &self.read(key).unwrap_or_default());
                    store.remove(key);
                }
                return true;
            }
        }
        false
    }

    /// Moves in whatever fits by now, and passes on what this tab has changed.
    pub(super) fn commit(&self) {
        let mut leaders = Vec::new();
        self.waiting.keys().iter().for_each(|key| _ = include(&mut leaders, leader(key), true));
        leaders.iter().for_each(|key| self.move_in(key));

        let (changed, waiting) = (self.changed.take(), self.waiting.keys());
        let mut news = self.rows(&changed);
        news.retain(|(key, text)| {
            waiting.contains(key) || text.as_ref().is_none_or(String::is_empty)
        });
        if !news.is_empty() {
            self.tab.broadcast(Message::News(news));
        }
        if !changed.is_empty() {
            changed.iter().for_each(|key| self.mark_unmirrored(key, true));
            self.announce(Event::Stored(&changed));
        }
    }

    pub(super) fn mark_unmirrored(&self, key: &str, is_so: bool) {
        include(&mut self.unmirrored.borrow_mut(), key.into(), is_so);
    }

    /// All that is written in one go is committed together.
    fn note(self: &Rc<Self>, key: &str) {
        if self.changed.borrow().is_empty() {
            let this = self.clone();
            self.tab.spawn(Box::pin(async move { this.commit() }));
        }
        include(&mut self.changed.borrow_mut(), key.into(), true);
    }
}

impl Storage for Rc<Local> {
    fn get(&self, key: &str) -> Option<String> {
        self.read(key)
    }

    fn set(&self, key: &str, text: &str) {
        if leader(key) != key {
            // Its save comes next.
            self.waiting.set(key, text);
        } else if !(self.waiting_with(key).is_empty() && self.put(key, text)) {
            self.waiting.set(key, text);
            self.move_in(key);
        }
        self.note(key);
    }

    fn remove(&self, key: &str) {
        self.waiting.remove(key);
        self.store.iter().for_each(|store| store.remove(key));
        self.note(key);
    }

    fn keys(&self) -> Vec<String> {
        let mut keys = self.waiting.keys();
        for key in self.store.iter().flat_map(|store| store.keys()) {
            if let Err(place) = keys.binary_search(&key) {
                keys.insert(place, key);
            }
        }
        keys
    }
}
