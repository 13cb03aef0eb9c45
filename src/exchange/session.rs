//! One tab's open campaign, kept in step with storage, which other tabs write to as well.

use super::archive::{self, ENTRIES_PER_CHUNK};
use super::library::{Library, Part};
use super::save::{Save, Unopenable};
use crate::dice::{self, Random};
use crate::engine::{History, UNDO_STEPS};
use crate::exchange::kit::*;
use rand::Rng;

const WRITERS_REMEMBERED: usize = 16;
/// Changes between restore points, and between reminders to export.
const POINT_INTERVAL: i64 = 40;
const REMINDER_INTERVAL: i64 = 200;

/// Something about saving that the user has to know, for as long as it is so.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Notice {
    #[error(
        "A saved campaign could not be opened. {1} It is kept untouched, and what you do now is \
         saved separately."
    )]
    Unopenable(Id, Unopenable),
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
    pub notice: Option<Notice>,
    tab: Id,
    random: Random,
    writers: Vec<(Id, i64)>,
    /// What storage held when this tab last read or wrote it.
    stored_text: Option<String>,
    /// Whether the revision is this tab's own, and has yet to be seen built on.
    is_unconfirmed: bool,
}

impl Session {
    /// Has an empty campaign, unsaved until it changes.
    pub fn new(library: Library, seed: u64) -> Self {
        let mut random = dice::seeded(seed);
        let campaign = Campaign::new(Id::from_bits(random.next_u64()));
        Self {
            library,
            history: History::new(Rc::new(campaign), Vec::new()),
            archive: Vec::new(),
            revision: 0,
            notice: None,
            tab: Id::from_bits(random.next_u64()),
            random,
            writers: Vec::new(),
            stored_text: None,
            is_unconfirmed: false,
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

    pub fn open(&mut self, id: Id) -> Result<(), Unopenable> {
        self.adopt(self.library.open(id, Part::Save)?);
        self.library.mark_current(id);
        Ok(())
    }

    fn adopt(&mut self, save: Save) {
        self.stored_text = self.library.text(save.campaign.id);
        self.history = History::new(save.campaign, save.journal);
        (self.archive, self.revision, self.writers) = (save.archive, save.revision, save.writers);
        self.is_unconfirmed = false;
        self.notice.take_if(|notice| *notice == Notice::Outdated);
    }

    /// Whether storage holds something that `refresh` would take in.
    pub fn is_behind(&self) -> bool {
        match self.revision {
            0 => self.library.current().is_some(),
            _ => self.library.text(self.campaign().id) != self.stored_text,
        }
    }

    /// Takes in what other tabs have saved. Says whether anything here changed.
    pub fn refresh(&mut self) -> bool {
        if self.revision == 0 {
            return self.library.current().is_some_and(|id| self.open(id).is_ok());
        }
        let id = self.campaign().id;
        let stored = self.library.text(id);
        if stored == self.stored_text || self.is_outdated() {
            return false;
        }
        match (stored, self.library.open(id, Part::Save)) {
            // It was deleted, so play goes on in another campaign, or an empty one.
            (None, _) if self.library.knows(id) => {
                let id = Id::from_bits(self.random.next_u64());
                self.adopt(Save::new(Rc::new(Campaign::new(id))));
                self.refresh();
            }
            // The site's data was cleared, and this tab may hold the only copy.
            (None, _) => self.write(0),
            (_, Ok(save)) if !self.is_unconfirmed || save.builds_on((self.tab, self.revision)) => {
                self.adopt(save)
            }
            (_, Err(Unopenable::Newer(_))) => self.notice = Some(Notice::Outdated),
            (_, other) => {
                self.add(self.to_save(0), " (copy)");
                let unopenable = other.err().map(|cause| Notice::Unopenable(id, cause));
                self.notice = unopenable.or(Some(Notice::KeptAsCopy));
            }
        }
        true
    }

    /// Takes whatever is better in the mirror on to the library. `refresh` then opens it.
    pub fn recover(&mut self, mirror: &Library) {
        let id = self.campaign().id;
        let before = self.library.text(id);
        if self.library.recover(mirror) {
            self.notice = Some(Notice::Recovered);
        }
        // If this tab's save lost, it has been kept already.
        if before == self.stored_text && before != self.library.text(id) {
            self.is_unconfirmed = false;
        }
    }

    /// Stores `save` as a new campaign, and goes on in it.
    fn add(&mut self, save: Save, suffix: &str) {
        let id = Id::from_bits(self.random.next_u64());
        self.adopt(save.copied(id, suffix));
        self.write(0);
    }

    fn add_and_open(&mut self, save: Save, suffix: &str) {
        self.add(save, suffix);
        self.put_off_backup();
        self.library.mark_current(self.campaign().id);
    }

    pub fn start_another(&mut self) {
        let suffix = format!(" {}", self.library.ids().len() + 1);
        self.add_and_open(Save::new(Rc::new(Campaign::new(Id::default()))), &suffix);
    }

    pub fn duplicate(&mut self) {
        self.add_and_open(self.to_save(0), " (copy)");
    }

    /// Adds an exported campaign beside the others. Nothing is replaced.
    pub fn restore(&mut self, file: &str) -> Result<(), Unopenable> {
        let mut save = Save::read(file)?;
        // Chunks past the count are from an unfinished write. One empty chunk marks any shortfall.
        save.archive.push(String::new());
        save.archive.truncate(save.sealed as usize);
        let has_twin = self.library.text(save.campaign.id).is_some();
        self.add_and_open(save, if has_twin { " (restored)" } else { "" });
        Ok(())
    }

    /// Packs a campaign's save away. Its journal and its restore points stay.
    pub fn delete(&mut self, id: Id, label: &str) {
        if let Some(text) = self.library.text(id) {
            self.library.pack(id, Part::Deleted, label, &text);
            self.library.remove(id, Part::Save);
            self.refresh();
        }
    }

    /// Opens a deleted campaign as itself, or a restore point as a campaign beside the others.
    pub fn bring_back(&mut self, id: Id, part: Part) -> Result<(), Unopenable> {
        let save = self.library.open(id, part)?;
        if self.library.text(id).is_some() {
            self.add_and_open(save, " (restored)");
        } else {
            self.adopt(save);
            self.write(0);
            self.library.mark_current(id);
        }
        if part == Part::Deleted {
            self.library.remove(id, part);
        }
        Ok(())
    }

    /// Keeps the stored save as a restore point, if one is due. `date` is today's, for its label.
    pub fn keep_restore_point(&self, date: &str) {
        let Campaign { id, now, .. } = **self.campaign();
        let last = self.library.points(id).first().copied().unwrap_or(0);
        if let (Some(text), true) = (&self.stored_text, self.revision - last >= POINT_INTERVAL) {
            self.library.put_point(id, self.revision, &format!("{date}, at {now}"), text);
        }
    }

    pub fn needs_backup(&self) -> bool {
        let exported = self.library.get(self.campaign().id, Part::Exported);
        self.revision - exported.and_then(|it| it.parse().ok()).unwrap_or(0) >= REMINDER_INTERVAL
    }

    pub fn put_off_backup(&self) {
        self.library.put(self.campaign().id, Part::Exported, &self.revision.to_string());
    }

    /// The whole journal, oldest first. A damaged chunk is one entry that says so.
    pub fn whole_journal(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for chunk in &self.archive {
            let at = entries.last().map_or(Default::default(), |last| last.at);
            let (title, audience) = (archive::DAMAGED.into(), Audience::Everyone);
            let gap = Entry { at, title, audience, lines: Vec::new(), begins: None };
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

    pub fn export(&self) -> String {
        self.to_save(0).write()
    }

    /// With the chunks from `first_chunk` on.
    fn to_save(&self, first_chunk: usize) -> Save {
        let mut save = Save::new(self.campaign().clone());
        (save.revision, save.writers) = (self.revision, self.writers.clone());
        (save.journal, save.sealed) = (self.history.entries.clone(), self.archive.len() as i32);
        save.archive = self.archive[first_chunk..].to_vec();
        save
    }

    /// Saves the campaign as it stands. Call it after every change to `history`.
    pub fn store(&mut self) {
        self.write(self.archive.len());
        self.library.mark_current(self.campaign().id);
    }

    /// Leaves alone which campaign opens next, since nobody may be using this tab.
    fn write(&mut self, chunks_stored: usize) {
        // Entries that undo could still take back stay unsealed.
        while self.history.entries.len() >= UNDO_STEPS + ENTRIES_PER_CHUNK {
            self.archive.push(archive::seal(&self.history.entries[..ENTRIES_PER_CHUNK]));
            self.history.entries.drain(..ENTRIES_PER_CHUNK);
        }
        let is_old = |text: &&String| text.starts_with("{\"app\":\"houserules\",\"version\":1,");
        if let Some(original) = self.stored_text.as_ref().filter(is_old) {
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
        self.stored_text = Some(self.library.put_save(self.to_save(chunks_stored)));
        self.is_unconfirmed = true;
    }
}
