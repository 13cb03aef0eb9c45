//! What saving asks of a browser. `src/browser/storage` has the real one, and the tests a fake.

use crate::exchange::library::Storage;
use std::pin::Pin;

/// The outcome of something that has already begun.
pub type Later<T> = Pin<Box<dyn Future<Output = T>>>;

/// A key and its text, which is `None` once it has been removed.
pub type Row = (String, Option<String>);

/// localStorage.
pub trait LocalStore {
    fn get(&self, key: &str) -> Option<String>;
    /// Says whether there was room.
    fn set(&self, key: &str, text: &str) -> bool;
    fn remove(&self, key: &str);
    /// Other apps' too, in any order.
    fn keys(&self) -> Vec<String>;
}

/// IndexedDB, where any call may fail or never be answered.
pub trait Database {
    fn open(&self) -> Later<Option<Opened>>;
}

pub struct Opened {
    pub connection: Box<dyn Connection>,
    /// A copy of all that the database holds.
    pub contents: Box<dyn Storage>,
}

/// Closes when it is dropped, once its writes have ended.
pub trait Connection {
    /// Writes all of the rows or none, and says which.
    fn write(&self, rows: &[Row]) -> Later<bool>;
}

/// What one tab tells the others. Tabs of earlier releases send and expect the same.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// From a new tab. Each of the others answers with all that it has waiting.
    Hello,
    /// What localStorage cannot pass on: writes that are waiting, and removals.
    News(Vec<Row>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LockMode {
    Shared,
    /// Refused after this many milliseconds of waiting.
    Exclusive(u32),
    /// Taken from whoever holds it.
    Steal,
}

/// A request for a Web Lock. Dropping it releases the lock.
pub trait Lock {
    /// Never so over plain http, which has no locks.
    fn is_granted(&self) -> Later<bool>;
}

/// One tab: its event loop, and its ways to reach the others.
pub trait Tab {
    /// In milliseconds, from any fixed moment.
    fn now(&self) -> f64;
    fn sleep(&self, milliseconds: u32) -> Later<()>;
    /// Runs `task` once the code that is running now has ended.
    fn spawn(&self, task: Later<()>);
    /// Runs `work`, and returns even if that crashes. Says whether it ran to its end.
    fn attempt(&self, work: Box<dyn FnOnce()>) -> bool;
    /// Says whether this browser can broadcast.
    fn broadcast(&self, message: Message) -> bool;
    fn lock(&self, name: &str, mode: LockMode) -> Box<dyn Lock>;
    /// The names of the locks that any tab holds.
    fn held_locks(&self) -> Later<Vec<String>>;
}
