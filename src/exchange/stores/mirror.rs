//! Keeps a second copy of everything in IndexedDB, which has more room than localStorage, and does
//! not lose its last writes when the browser is killed. Nothing is written to it before the two
//! have been compared.

use super::host::{Connection, Database, Later, Opened};
use super::local::{Event, Local};
use super::trouble::Trouble;
use super::turns::Turns;
use crate::exchange::library::{Library, Part, Storage};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Safari's IndexedDB sometimes never answers. A late answer still counts.
const PATIENCE_MS: u32 = 3000;
const RETRY_MS: u32 = 5000;

/// The app's part in mirroring.
pub struct Watcher {
    /// Takes what is better in the mirror, as `Session::recover` does. It is called in a turn,
    /// each time that the mirror is opened.
    pub compare: Box<dyn Fn(&Library)>,
    /// Hears each change in what is wrong with the two stores.
    pub report: Box<dyn Fn(Option<Trouble>)>,
}

pub struct Mirror {
    local: Rc<Local>,
    turns: Rc<Turns>,
    database: Box<dyn Database>,
    watcher: Watcher,
    ready: Cell<Option<Box<dyn FnOnce()>>>,
    connection: RefCell<Option<Box<dyn Connection>>>,
    works: Cell<bool>,
    reported: Cell<Option<Trouble>>,
}

impl Mirror {
    /// Calls `ready` once the mirror has been compared, has failed, or has taken too long.
    pub fn start(
        local: &Rc<Local>,
        turns: &Rc<Turns>,
        database: Box<dyn Database>,
        watcher: Watcher,
        ready: Box<dyn FnOnce()>,
    ) -> Rc<Self> {
        let mirror = Rc::new(Self {
            local: local.clone(),
            turns: turns.clone(),
            database,
            watcher,
            ready: Cell::new(Some(ready)),
            connection: RefCell::default(),
            works: Cell::new(true),
            reported: Cell::default(),
        });
        let this = mirror.clone();
        local.listen(move |event| match event {
            Event::Stored(_) if this.is_connected() => this.catch_up(),
            Event::Stored(_) => this.report(),
            Event::Company | Event::Changed => {}
        });
        mirror.catch_up();
        local.tab.spawn(Box::pin(mirror.clone().keep_trying()));
        mirror
    }

    /// Opens the mirror afresh, so that it is compared again.
    pub fn reconnect(self: &Rc<Self>) {
        self.connection.take();
        self.catch_up();
    }

    fn is_connected(&self) -> bool {
        self.connection.borrow().is_some()
    }

    async fn keep_trying(self: Rc<Self>) {
        loop {
            self.local.tab.sleep(RETRY_MS).await;
            if !self.works.get() {
                self.reconnect();
            }
            if self.reported.get().is_some() {
                // A turn ends by moving in whatever now fits.
                self.turns.queue(Box::new(|| {})).await;
                self.report();
            }
        }
    }

    /// Writes what the mirror lacks, connecting first if need be.
    fn catch_up(self: &Rc<Self>) {
        let (tab, writing) = (&self.local.tab, self.write());
        let has_ended = Rc::new(Cell::new(false));

        let (this, ended, patience) = (self.clone(), has_ended.clone(), tab.sleep(PATIENCE_MS));
        tab.spawn(Box::pin(async move {
            patience.await;
            if !ended.get() {
                this.conclude(false);
            }
        }));

        let this = self.clone();
        tab.spawn(Box::pin(async move {
            let was_connected = writing.is_some();
            let writing = if was_connected { writing } else { this.connect_and_write().await };
            let works = match writing {
                Some(writing) => writing.await,
                None => false,
            };
            has_ended.set(true);
            // Safari closes the connections of a tab in the background.
            if was_connected && !works { this.reconnect() } else { this.conclude(works) }
        }));
    }

    /// Begins at once, since the page may be about to go. `None` without a connection.
    fn write(&self) -> Option<Later<bool>> {
        let (local, connection) = (self.local.clone(), self.connection.borrow());
        let connection = connection.as_ref()?;
        let rows = local.rows(&local.unmirrored.borrow());
        let writing = connection.write(&rows);
        Some(Box::pin(async move {
            let works = writing.await;
            for (key, text) in rows {
                if works && local.read(&key) == text {
                    local.mark_unmirrored(&key, false);
                }
            }
            works
        }))
    }

    async fn connect_and_write(self: &Rc<Self>) -> Option<Later<bool>> {
        let Opened { connection, contents } = self.database.open().await?;
        let this = self.clone();
        let is_compared = self.turns.queue(Box::new(move || this.compare(Library(contents)))).await;
        if is_compared {
            // Not before the turn is over, or what the comparison stored would start a second write.
            self.connection.borrow_mut().get_or_insert(connection);
        }
        self.write()
    }

    fn compare(&self, mirrored: Library) {
        // An attempt that began later was answered sooner, so these contents are out of date.
        if self.is_connected() {
            return;
        }
        // What this tab has changed is newer, unless it is a campaign that went on from an old save.
        for key in self.local.unmirrored.borrow().iter() {
            if !matches!(Part::read(key), Some((_, Part::Save | Part::Chunk(_)))) {
                mirrored.0.remove(key);
            }
        }
        (self.watcher.compare)(&mirrored);
        for key in self.local.keys() {
            if key.starts_with("houserules:") && self.local.read(&key) != mirrored.0.get(&key) {
                self.local.mark_unmirrored(&key, true);
            }
        }
    }

    fn conclude(&self, works: bool) {
        self.works.set(works);
        self.report();
        if let Some(ready) = self.ready.take() {
            ready();
        }
    }

    fn report(&self) {
        let trouble = Trouble::of(self.local.refusal(), self.works.get());
        if self.reported.replace(trouble) != trouble {
            (self.watcher.report)(trouble);
        }
    }
}
