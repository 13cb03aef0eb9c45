//! One tab's open campaign, kept in step with storage, which other tabs write to as well.

use super::archive::{self, ENTRIES_PER_CHUNK};
use super::save::{Save, Unopenable};
use super::shelf::{Shelf, Unwritable};
use crate::campaign::journal::Entry;
use crate::campaign::{Campaign, Id, limits};
use crate::dice::{self, Random};
use crate::play::{History, UNDO_STEPS};
use rand::Rng;
use std::rc::Rc;

const WRITERS_REMEMBERED: usize = 16;
/// Changes between restore points, and between reminders to export.
const POINT_INTERVAL: i64 = 40;
const REMINDER_INTERVAL: i64 = 200;

/// Something about saving that the user has to know, for as long as it is so.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// This stored campaign is left untouched, and play goes on in another.
    Unopenable(Id, Unopenable),
    /// A newer app has saved this campaign, so this tab must not.
    Outdated,
    /// Two tabs wrote at once, and this one went on in a copy.
    KeptAsCopy,
}

pub struct Session {
    pub shelf: Shelf,
    pub history: History,
    /// Sealed chunks of the journal, oldest first.
    pub archive: Vec<String>,
    pub revision: i64,
    pub notice: Option<Notice>,
    /// Why the latest changes are only in memory.
    pub unsaved: Option<Unwritable>,
    tab: Id,
    random: Random,
    writers: Vec<(Id, i64)>,
    chunks_stored: usize,
    /// What storage held when this tab last read or wrote it.
    stored_text: Option<String>,
    /// This tab's last revision, until it is seen to have been built on.
    unconfirmed: Option<i64>,
    /// The revision that the user last took away as a file.
    downloaded: i64,
}

impl Session {
    /// Has an empty campaign, unsaved until it changes.
    pub fn new(shelf: Shelf, seed: u64) -> Self {
        let mut random = dice::seeded(seed);
        let campaign = Campaign::new(Id::from_bits(random.next_u64()));
        Self {
            shelf,
            history: History::new(Rc::new(campaign), Vec::new()),
            archive: Vec::new(),
            revision: 0,
            notice: None,
            unsaved: None,
            tab: Id::from_bits(random.next_u64()),
            random,
            writers: Vec::new(),
            chunks_stored: 0,
            stored_text: None,
            unconfirmed: None,
            downloaded: 0,
        }
    }

    pub fn open_last_played(&mut self) {
        if let Some(id) = self.shelf.current() {
            self.notice = self.open(id).err().map(|cause| Notice::Unopenable(id, cause));
        }
    }

    pub fn campaign(&self) -> &Rc<Campaign> {
        &self.history.campaign
    }

    pub fn is_outdated(&self) -> bool {
        self.notice == Some(Notice::Outdated)
    }

    pub fn open(&mut self, id: Id) -> Result<(), Unopenable> {
        let text = self.shelf.text(id).unwrap_or_default();
        let save = self.shelf.open(id, &text)?;
        self.adopt(save, Some(text));
        self.shelf.mark_current(id);
        Ok(())
    }

    fn adopt(&mut self, save: Save, stored_text: Option<String>) {
        self.history = History::new(save.campaign, save.journal);
        self.chunks_stored = save.archive.len();
        self.archive = save.archive;
        self.revision = save.revision;
        self.writers = save.writers;
        self.stored_text = stored_text;
        self.unconfirmed = None;
        self.downloaded = 0;
        self.unsaved = None;
        self.notice.take_if(|notice| *notice == Notice::Outdated);
    }

    /// Takes in what other tabs have saved. Says whether anything here changed.
    pub fn refresh(&mut self) -> bool {
        if self.revision == 0 {
            return self.shelf.current().is_some_and(|id| self.open(id).is_ok());
        }
        let id = self.campaign().id;
        let stored = self.shelf.text(id);
        if stored == self.stored_text || self.is_outdated() {
            return false;
        }
        if stored.is_none() && self.unsaved.is_none() && self.shelf.is_deleted(id) {
            self.leave();
            return true;
        }
        let Some(text) = stored else {
            // The site's data was cleared, and this tab now holds the only copy.
            (self.stored_text, self.chunks_stored) = (None, 0);
            self.store_quietly();
            return true;
        };
        match self.shelf.open(id, &text) {
            Ok(save) if self.is_part_of(&save) => self.adopt(save, Some(text)),
            Ok(_) => self.go_on_in_a_copy(Notice::KeptAsCopy),
            Err(Unopenable::Newer(_)) => self.notice = Some(Notice::Outdated),
            Err(cause) => self.go_on_in_a_copy(Notice::Unopenable(id, cause)),
        }
        true
    }

    /// Whether everything done in this tab went into `save`.
    fn is_part_of(&self, save: &Save) -> bool {
        let built_on = |revision| save.writers.contains(&(self.tab, revision));
        self.unsaved.is_none() && self.unconfirmed.is_none_or(built_on)
    }

    fn go_on_in_a_copy(&mut self, notice: Notice) {
        self.add(self.to_save(self.archive.clone()), " (copy)");
        self.notice = Some(notice);
    }

    /// Stores `save` as a new campaign, and opens it.
    fn add(&mut self, mut save: Save, suffix: &str) {
        let campaign = Rc::make_mut(&mut save.campaign);
        campaign.id = Id::from_bits(self.random.next_u64());
        let stem = campaign.name.strip_suffix(suffix).unwrap_or(&campaign.name);
        campaign.name =
            stem.chars().take(limits::NAME_LENGTH - suffix.len()).chain(suffix.chars()).collect();
        save.writers.clear();
        self.adopt(save, None);
        self.chunks_stored = 0;
        self.store_quietly();
    }

    pub fn start_another(&mut self) {
        let suffix = format!(" {}", self.shelf.ids().len() + 1);
        self.add(Save::new(Rc::new(Campaign::new(Id::default()))), &suffix);
        self.mark_current();
    }

    /// Adds an exported campaign beside the others. Nothing is replaced.
    pub fn restore(&mut self, file: &str) -> Result<(), Unopenable> {
        self.restore_save(Save::read(file)?);
        Ok(())
    }

    fn restore_save(&mut self, mut save: Save) {
        // Chunks past the count were sealed by a write that never finished.
        save.archive.truncate(save.sealed as usize);
        let has_twin = self.shelf.text(save.campaign.id).is_some();
        self.add(save, if has_twin { " (restored)" } else { "" });
        self.mark_current();
    }

    /// Moves a campaign among the deleted ones, and returns its key there.
    pub fn delete(&mut self, id: Id, label: &str) -> Result<String, Unwritable> {
        let key = self.shelf.keep_as_deleted(id, label)?;
        self.erase(id);
        Ok(key)
    }

    pub fn erase(&mut self, id: Id) {
        self.shelf.erase(id);
        if id == self.campaign().id {
            self.leave();
        }
    }

    /// Opens a restore point or a deleted campaign, as a campaign beside the others.
    pub fn bring_back(&mut self, key: &str) -> Result<(), Unopenable> {
        self.restore_save(self.shelf.open_copy(key)?);
        if self.unsaved.is_none() {
            self.shelf.erase_deleted(key);
        }
        Ok(())
    }

    pub fn duplicate(&mut self) {
        self.add(self.to_save(self.archive.clone()), " (copy)");
        self.mark_current();
    }

    /// Goes on to another campaign, or an empty one, once this one has left the shelf.
    fn leave(&mut self) {
        let empty = Campaign::new(Id::from_bits(self.random.next_u64()));
        self.adopt(Save::new(Rc::new(empty)), None);
        self.refresh();
    }

    /// Keeps the stored save as a restore point, if one is due. `date` is today's, for its label.
    pub fn keep_restore_point(&self, date: &str) {
        let campaign = self.campaign();
        let last = self.shelf.point_revisions(campaign.id).first().copied().unwrap_or(0);
        if let Some(text) = self
            .stored_text
            .as_ref()
            .filter(|_| self.unsaved.is_none() && self.revision - last >= POINT_INTERVAL)
        {
            self.shelf.put_point(
                campaign.id,
                self.revision,
                &format!("{date}, at {}", campaign.now),
                text,
            );
        }
    }

    pub fn needs_backup(&self) -> bool {
        self.revision - self.shelf.exported(self.campaign().id) >= REMINDER_INTERVAL
    }

    /// The whole journal, oldest first, but for any chunk that is damaged.
    pub fn whole_journal(&self) -> Vec<Entry> {
        self.archive
            .iter()
            .filter_map(|chunk| archive::unseal(chunk))
            .flatten()
            .chain(self.history.entries.clone())
            .collect()
    }

    /// Throws away the sealed part of the journal, for good.
    pub fn trim_journal(&mut self) {
        self.shelf.trim_points(self.campaign().id);
        self.archive.clear();
        self.shelf.remove_chunks(self.campaign().id, std::mem::take(&mut self.chunks_stored));
        self.store();
    }

    pub fn export(&self) -> String {
        self.to_save(self.archive.clone()).write()
    }

    pub fn note_download(&mut self) {
        self.downloaded = self.revision;
        self.put_off_backup();
    }

    pub fn put_off_backup(&self) {
        self.shelf.note_export(self.campaign().id, self.revision);
    }

    /// Whether this tab holds changes that are neither in storage nor in a file.
    pub fn would_lose_changes(&self) -> bool {
        self.unsaved.is_some() && self.downloaded != self.revision
    }

    fn to_save(&self, archive: Vec<String>) -> Save {
        let mut save = Save::new(self.campaign().clone());
        save.revision = self.revision;
        save.writers = self.writers.clone();
        save.journal = self.history.entries.clone();
        save.sealed = self.archive.len() as i32;
        save.archive = archive;
        save
    }

    /// Saves the campaign as it stands. Call it after every change to `history`.
    pub fn store(&mut self) {
        self.store_quietly();
        self.mark_current();
    }

    fn mark_current(&self) {
        if self.unsaved.is_none() {
            self.shelf.mark_current(self.campaign().id);
        }
    }

    /// A tab that nobody is using must not change which campaign opens next.
    fn store_quietly(&mut self) {
        // Entries that undo could still take back stay unsealed.
        while self.history.entries.len() >= UNDO_STEPS + ENTRIES_PER_CHUNK {
            self.archive.push(archive::seal(&self.history.entries[..ENTRIES_PER_CHUNK]));
            self.history.entries.drain(..ENTRIES_PER_CHUNK);
        }
        self.revision += 1;
        self.writers.retain(|(tab, _)| *tab != self.tab);
        self.writers.insert(0, (self.tab, self.revision));
        self.writers.truncate(WRITERS_REMEMBERED);
        self.unsaved = self.write().err();
        if self.unsaved.is_some() && self.stored_text.is_none() {
            // With no save to count them, these chunks would take up room for good.
            self.shelf.remove_chunks(self.campaign().id, std::mem::take(&mut self.chunks_stored));
        }
    }

    /// Chunks go first, so that the one write that counts them commits everything or nothing.
    fn write(&mut self) -> Result<(), Unwritable> {
        let id = self.campaign().id;
        while let Some(chunk) = self.archive.get(self.chunks_stored) {
            self.shelf.put_chunk(id, self.chunks_stored, chunk)?;
            self.chunks_stored += 1;
        }
        let text = self.to_save(Vec::new()).write();
        self.shelf.put(id, &text)?;
        self.stored_text = Some(text);
        self.unconfirmed = Some(self.revision);
        Ok(())
    }
}
