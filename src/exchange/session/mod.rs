//! One tab's open campaign, and writing it to storage.

mod backups;
mod campaigns;
mod tabs;
mod undo;

pub use undo::UNDO_BUDGET;

use crate::campaign::Campaign;
use crate::campaign::journal::Entry;
use crate::dice::{self, Random};
use crate::engine::{History, UNDO_STEPS};
use crate::exchange::archive::{self, ENTRIES_PER_CHUNK};
use crate::exchange::library::{Library, Part};
use crate::exchange::save::{self, Save, Unopenable};
use crate::game::{CampaignId, Id, TabId};
use rand::Rng;
use std::rc::Rc;

const WRITERS_REMEMBERED: usize = 16;

/// Something about saving that the user has to know, for as long as it is so.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Notice {
    #[error(
        "A saved campaign could not be opened. {1} It is kept untouched, and what you do now is \
         saved separately."
    )]
    Unopenable(CampaignId, Unopenable),
    #[error("A newer Houserules has saved this campaign. Reload to go on.")]
    Outdated,
    #[error("Two tabs changed the campaign at once. This tab's version goes on as a copy.")]
    KeptAsCopy,
    #[error("This browser's two copies of a campaign disagreed. Settings lists both.")]
    Recovered,
}

pub struct Session {
    pub library: Library,
    pub history: History,
    /// Sealed chunks of the journal, oldest first.
    pub archive: Vec<String>,
    pub revision: i64,
    /// As in a `Save`. The app sets it, since it has the clock.
    pub played_at: i64,
    pub notice: Option<Notice>,
    tab: TabId,
    random: Random,
    writers: Vec<(TabId, i64)>,
    /// What storage held when this tab last read or wrote it.
    stored_text: Option<String>,
    /// Whether the revision is this tab's own, and has yet to be seen built on.
    is_unconfirmed: bool,
    /// The revision whose undo steps this tab last stored.
    undo_kept: i64,
    /// While its revision waits to be written, how many of its chunks storage has.
    unwritten: Option<usize>,
}

impl Session {
    /// Has an empty campaign, unsaved until it changes.
    pub fn new(library: Library, seed: u64) -> Self {
        let mut random = dice::seeded(seed);
        let campaign = Campaign::new(CampaignId::drawn(random.next_u64()));
        Self {
            library,
            history: History::new(Rc::new(campaign), Vec::new()),
            archive: Vec::new(),
            revision: 0,
            played_at: 0,
            notice: None,
            tab: TabId::drawn(random.next_u64()),
            random,
            writers: Vec::new(),
            stored_text: None,
            is_unconfirmed: false,
            undo_kept: 0,
            unwritten: None,
        }
    }

    pub fn open_last_played(&mut self) {
        if let Some(id) = self.library.current().filter(|_| self.revision == 0)
            && let Err(cause) = self.open(id)
        {
            self.notice = Some(Notice::Unopenable(id, cause));
        }
    }

    pub fn campaign(&self) -> &Rc<Campaign> {
        &self.history.campaign
    }

    pub fn is_outdated(&self) -> bool {
        self.notice == Some(Notice::Outdated)
    }

    pub fn open(&mut self, id: CampaignId) -> Result<(), Unopenable> {
        self.catch_up();
        self.adopt(self.library.open(id, Part::Save)?);
        self.resume_undo();
        self.library.mark_current(id);
        Ok(())
    }

    fn adopt(&mut self, save: Save) {
        self.stored_text = self.library.text(save.campaign.id);
        self.history = History::new(save.campaign, save.journal);
        (self.archive, self.revision, self.writers) = (save.archive, save.revision, save.writers);
        (self.is_unconfirmed, self.undo_kept, self.played_at) = (false, 0, save.played_at);
        self.notice.take_if(|notice| *notice == Notice::Outdated);
    }

    /// The whole journal, oldest first. A damaged chunk is one entry that says so.
    pub fn whole_journal(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for chunk in &self.archive {
            let at = entries.last().map_or(Default::default(), |last| last.at);
            let gap = Entry::new(at, archive::DAMAGED);
            entries.extend(archive::unseal(chunk).unwrap_or(vec![gap]));
        }
        entries.extend(self.history.entries.clone());
        entries
    }

    /// Throws away the sealed part of the journal, for good.
    pub fn trim_journal(&mut self) {
        self.archive.fill(archive::TRIMMED.into());
        self.write(0);
    }

    /// With the chunks from `first_chunk` on.
    fn to_save(&self, first_chunk: usize) -> Save {
        let mut save = Save::new(self.campaign().clone());
        (save.revision, save.writers) = (self.revision, self.writers.clone());
        (save.journal, save.sealed) = (self.history.entries.clone(), self.archive.len() as i32);
        (save.played_at, save.archive) = (self.played_at, self.archive[first_chunk..].to_vec());
        save
    }

    /// Saves the campaign as it stands. Call it after every change to `history`.
    pub fn store(&mut self) {
        self.write(self.archive.len());
        self.library.mark_current(self.campaign().id);
    }

    /// As `store`, but the writing waits for `catch_up`, so that a tap is drawn first. It is only for
    /// a tab that has no other to take turns with.
    pub fn store_soon(&mut self) {
        match self.revision {
            0 => self.store(),
            _ => self.revise(self.archive.len()),
        }
    }

    pub fn catch_up(&mut self) {
        if self.unwritten.is_some() {
            self.put();
            self.library.mark_current(self.campaign().id);
        }
    }

    /// Leaves alone which campaign opens next, since nobody may be using this tab.
    fn write(&mut self, chunks_stored: usize) {
        self.revise(chunks_stored);
        self.put();
    }

    fn put(&mut self) {
        let first_chunk = self.unwritten.take().unwrap_or(self.archive.len());
        self.stored_text = Some(self.library.put_save(self.to_save(first_chunk)));
        self.is_unconfirmed = true;
    }

    fn revise(&mut self, chunks_stored: usize) {
        // Entries that undo could still take back stay unsealed.
        while self.history.entries.len() >= UNDO_STEPS + ENTRIES_PER_CHUNK {
            self.archive.push(archive::seal(&self.history.entries[..ENTRIES_PER_CHUNK]));
            self.history.entries.drain(..ENTRIES_PER_CHUNK);
        }
        if let Some(original) = self.stored_text.as_ref().filter(|text| save::is_older(text)) {
            self.library.put_point(
                self.campaign().id,
                self.revision,
                "Before the app was updated",
                original,
            );
        }
        self.revision = self.revision.saturating_add(1);
        self.writers.retain(|(tab, _)| *tab != self.tab);
        self.writers.insert(0, (self.tab, self.revision));
        self.writers.truncate(WRITERS_REMEMBERED);
        self.unwritten = Some(self.unwritten.map_or(chunks_stored, |it| it.min(chunks_stored)));
    }
}
