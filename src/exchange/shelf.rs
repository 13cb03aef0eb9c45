//! Where campaigns lie in a key-value store that other apps may share.

use super::rulebook_file;
use super::save::{Save, Unopenable};
use super::share::link::{self, Gathered};
use crate::campaign::Id;
use crate::rulebook::Rulebook;

// `assets/rescue.js` and `assets/mirror.js` know these keys too.
const CAMPAIGN_PREFIX: &str = "houserules:campaign:";
const RULEBOOK_PREFIX: &str = "houserules:rulebook:";
pub(super) const POINT_PREFIX: &str = "houserules:point:";
pub(super) const DELETED_PREFIX: &str = "houserules:deleted:";
const EXPORTED_PREFIX: &str = "houserules:exported:";
const CURRENT_KEY: &str = "houserules:current";
const PIECES_KEY: &str = "houserules:pieces";
/// Characters, in all. Browsers allow about this much, and other apps on the same host share it.
pub const QUOTA: usize = 2_500_000;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unwritable {
    #[error("This browser is blocking storage.")]
    Blocked,
    #[error("This browser's storage is full.")]
    Full,
}

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, text: &str) -> Result<(), Unwritable>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

pub struct Shelf(pub Box<dyn Storage>);

fn save_key(id: Id) -> String {
    format!("{CAMPAIGN_PREFIX}{id}")
}

fn chunk_key(id: Id, index: usize) -> String {
    format!("{CAMPAIGN_PREFIX}{id}:journal:{index}")
}

impl Shelf {
    /// The campaign that was last played.
    pub fn current(&self) -> Option<Id> {
        let marked = self.0.get(CURRENT_KEY).and_then(|text| Id::read(&text));
        marked.filter(|&id| self.text(id).is_some()).or_else(|| self.ids().pop())
    }

    pub fn mark_current(&self, id: Id) {
        if self.0.get(CURRENT_KEY) != Some(id.to_string()) {
            // If this fails, the campaign is still saved and still listed.
            _ = self.0.set(CURRENT_KEY, &id.to_string());
        }
    }

    pub fn ids(&self) -> Vec<Id> {
        self.0
            .keys()
            .iter()
            .filter_map(|key| Id::read(key.strip_prefix(CAMPAIGN_PREFIX)?))
            .collect()
    }

    pub fn text(&self, id: Id) -> Option<String> {
        self.0.get(&save_key(id))
    }

    /// Reads a stored save's text, and fetches its chunks. A lost chunk comes back empty.
    pub fn open(&self, id: Id, text: &str) -> Result<Save, Unopenable> {
        let mut save = Save::read(text)?;
        if save.campaign.id != id {
            return Err(Unopenable::Damaged("it is stored under another campaign's key.".into()));
        }
        let chunk = |index| self.0.get(&chunk_key(id, index)).unwrap_or_default();
        save.archive = (0..save.sealed as usize).map(chunk).collect();
        Ok(save)
    }

    /// Everything stored for a campaign, unread, as one file that a later release could restore.
    pub fn as_file(&self, id: Id) -> String {
        let text = self.text(id).unwrap_or_default();
        let chunks = self.chunks(id);
        match text.strip_suffix('}') {
            Some(open) if !chunks.is_empty() => {
                format!("{open},\"archive\":[\"{}\"]}}", chunks.join("\",\""))
            }
            _ => text,
        }
    }

    /// The named rulebooks that any campaign on this device can use, in order of name.
    pub fn rulebooks(&self) -> Vec<(String, Result<Rulebook, Unopenable>)> {
        let mut books: Vec<(String, _)> = Vec::new();
        for key in self.0.keys() {
            if let Some((name, text)) =
                key.strip_prefix(RULEBOOK_PREFIX).and_then(|name| Some((name, self.0.get(&key)?)))
            {
                books.insert(
                    books.partition_point(|(other, _)| other.as_str() < name),
                    (name.into(), rulebook_file::read(&text)),
                );
            }
        }
        books
    }

    pub fn put_rulebook(&self, book: &Rulebook) -> Result<(), Unwritable> {
        self.0.set(&format!("{RULEBOOK_PREFIX}{}", book.name()), &rulebook_file::write(book))
    }

    pub fn remove_rulebook(&self, name: &str) {
        self.0.remove(&format!("{RULEBOOK_PREFIX}{name}"));
    }

    pub(super) fn chunks(&self, id: Id) -> Vec<String> {
        (0..).map_while(|index| self.0.get(&chunk_key(id, index))).collect()
    }

    /// Gives up restore points, one by one, before it lets a write fail.
    pub(super) fn put_making_room(&self, key: &str, text: &str) -> Result<(), Unwritable> {
        loop {
            match self.0.set(key, text) {
                Err(Unwritable::Full) if self.drop_a_point() => {}
                outcome => return outcome,
            }
        }
    }

    pub(super) fn remove_campaign(&self, id: Id) {
        let (save, chunks) = (save_key(id), self.chunks(id).len());
        self.0.remove(&save);
        self.remove_chunks(id, chunks);
        self.0.remove(&format!("{EXPORTED_PREFIX}{id}"));
    }

    /// How many characters all that is stored comes to, other apps' keys included.
    pub fn used(&self) -> usize {
        self.0
            .keys()
            .iter()
            .map(|key| key.len() + self.0.get(key).map_or(0, |text| text.chars().count()))
            .sum()
    }

    /// The revision at which the campaign was last exported, or its reminder put off.
    pub fn exported(&self, id: Id) -> i64 {
        self.0
            .get(&format!("{EXPORTED_PREFIX}{id}"))
            .and_then(|text| text.parse().ok())
            .unwrap_or(0)
    }

    pub fn note_export(&self, id: Id, revision: i64) {
        _ = self.0.set(&format!("{EXPORTED_PREFIX}{id}"), &revision.to_string());
    }

    /// Adds to the pieces of a share code so far. They are stored, since a camera opens each in a new tab.
    pub fn gather(&self, scanned: &str) -> Gathered {
        let mut pieces: Vec<String> =
            self.0.get(PIECES_KEY).unwrap_or_default().lines().map(String::from).collect();
        let gathered = link::gather(&mut pieces, scanned);
        if !pieces.is_empty() {
            _ = self.0.set(PIECES_KEY, &pieces.join("\n"));
        }
        gathered
    }

    pub fn put_chunk(&self, id: Id, index: usize, chunk: &str) -> Result<(), Unwritable> {
        self.put_making_room(&chunk_key(id, index), chunk)
    }

    pub fn remove_chunks(&self, id: Id, count: usize) {
        (0..count).for_each(|index| self.0.remove(&chunk_key(id, index)));
    }

    pub fn put(&self, id: Id, text: &str) -> Result<(), Unwritable> {
        self.put_making_room(&save_key(id), text)
    }
}
