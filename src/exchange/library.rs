//! Where campaigns lie in a key-value store that other apps may share.

use super::restore_points::unpacked;
use super::rulebook_file;
use super::save::{Save, Unopenable};
use super::share::link::{self, Gathered};
use crate::game::CampaignId;
use crate::rulebook::Rulebook;

const CURRENT_KEY: &str = "houserules:current";
const PIECES_KEY: &str = "houserules:pieces";
pub(super) const RULEBOOK_PREFIX: &str = "houserules:rulebook:";
/// Characters, in all. Browsers allow about this much, and other apps on the same host share it.
pub const QUOTA: usize = 2_500_000;

/// A write is never refused. `stores` finds it a place, and reports any trouble itself.
pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, text: &str);
    fn remove(&self, key: &str);
    /// In order.
    fn keys(&self) -> Vec<String>;
}

pub struct Library(pub Box<dyn Storage>);

/// One of the things that are stored for a campaign.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Save,
    Chunk(usize),
    /// A restore point, by its revision.
    Point(i64),
    Deleted,
    Exported,
    /// The steps to undo and redo.
    Undo,
}

impl Part {
    /// `assets/rescue.js` knows the keys of saves and chunks too.
    pub fn key(self, id: CampaignId) -> String {
        match self {
            Self::Save => format!("houserules:campaign:{id}"),
            Self::Chunk(index) => format!("houserules:campaign:{id}:journal:{index}"),
            Self::Point(revision) => format!("houserules:point:{id}:{revision}"),
            Self::Deleted => format!("houserules:deleted:{id}"),
            Self::Exported => format!("houserules:exported:{id}"),
            Self::Undo => format!("houserules:undo:{id}"),
        }
    }

    pub fn read(key: &str) -> Option<(CampaignId, Self)> {
        let words: Vec<&str> = key.strip_prefix("houserules:")?.split(':').collect();
        let part = match words[..] {
            ["campaign", _] => Self::Save,
            ["campaign", _, "journal", index] => Self::Chunk(index.parse().ok()?),
            ["point", _, revision] => Self::Point(revision.parse().ok()?),
            ["deleted", _] => Self::Deleted,
            ["exported", _] => Self::Exported,
            ["undo", _] => Self::Undo,
            _ => return None,
        };
        Some((CampaignId::read(words[1])?, part))
    }
}

impl Library {
    pub(super) fn parts(&self, id: CampaignId) -> Vec<Part> {
        let parts = self.0.keys().into_iter().filter_map(|key| Part::read(&key));
        parts.filter_map(|(owner, part)| (owner == id).then_some(part)).collect()
    }

    pub fn owners(&self, part: Part) -> Vec<CampaignId> {
        let parts = self.0.keys().into_iter().filter_map(|key| Part::read(&key));
        parts.filter_map(|(owner, other)| (other == part).then_some(owner)).collect()
    }

    pub fn get(&self, id: CampaignId, part: Part) -> Option<String> {
        self.0.get(&part.key(id))
    }

    pub fn put(&self, id: CampaignId, part: Part, text: &str) {
        self.0.set(&part.key(id), text);
    }

    pub(super) fn remove(&self, id: CampaignId, part: Part) {
        self.0.remove(&part.key(id));
    }

    pub fn ids(&self) -> Vec<CampaignId> {
        self.owners(Part::Save)
    }

    pub fn text(&self, id: CampaignId) -> Option<String> {
        self.get(id, Part::Save)
    }

    pub(super) fn last_played(&self) -> Option<CampaignId> {
        CampaignId::read(&self.0.get(CURRENT_KEY)?)
    }

    /// The campaign that was last played, or if that is gone any other.
    pub fn current(&self) -> Option<CampaignId> {
        self.last_played().filter(|&id| self.text(id).is_some()).or_else(|| self.ids().pop())
    }

    pub(super) fn mark_current(&self, id: CampaignId) {
        if self.0.get(CURRENT_KEY) != Some(id.to_string()) {
            self.0.set(CURRENT_KEY, &id.to_string());
        }
    }

    /// Reads a save, a restore point or a deleted campaign, with its chunks. A lost chunk is empty.
    pub fn open(&self, id: CampaignId, part: Part) -> Result<Save, Unopenable> {
        let text = self.get(id, part);
        let text = if part == Part::Save { text } else { text.and_then(|it| unpacked(&it)) };
        let mut save = Save::read(&text.ok_or(Unopenable::Damaged("it cannot be read.".into()))?)?;
        if save.campaign.id != id {
            return Err(Unopenable::Damaged("it is stored under another campaign's key.".into()));
        }
        // Format 1 kept a deleted campaign's chunks inside it.
        let stored = save.archive.len()..save.sealed as usize;
        save.archive.extend(stored.map(|at| self.get(id, Part::Chunk(at)).unwrap_or_default()));
        Ok(save)
    }

    /// Stores a save, after those of its chunks that are in `archive`, which are the last ones.
    pub(super) fn put_save(&self, mut save: Save) -> String {
        let (id, chunks) = (save.campaign.id, std::mem::take(&mut save.archive));
        for (index, chunk) in (save.sealed as usize - chunks.len()..).zip(chunks) {
            self.put(id, Part::Chunk(index), &chunk);
        }
        let text = save.write_packed();
        self.put(id, Part::Save, &text);
        text
    }

    /// The named rulebooks that any campaign on this device can use, in order of name.
    pub fn rulebooks(&self) -> Vec<(String, Result<Rulebook, Unopenable>)> {
        let read = |key: &String| {
            Some((
                key.strip_prefix(RULEBOOK_PREFIX)?.into(),
                rulebook_file::read(&self.0.get(key)?),
            ))
        };
        self.0.keys().iter().filter_map(read).collect()
    }

    pub fn put_rulebook(&self, book: &Rulebook) {
        self.0.set(&format!("{RULEBOOK_PREFIX}{}", book.name()), &rulebook_file::write(book));
    }

    pub fn remove_rulebook(&self, name: &str) {
        self.0.remove(&format!("{RULEBOOK_PREFIX}{name}"));
    }

    /// How many characters all that is stored comes to, other apps' keys included.
    pub fn used(&self) -> usize {
        let size = |key: &String| key.len() + self.0.get(key).unwrap_or_default().chars().count();
        self.0.keys().iter().map(size).sum()
    }

    /// Adds to the pieces of a share code so far. They are stored, since a camera opens each in a new tab.
    pub fn gather(&self, scanned: &str) -> Gathered {
        let mut pieces: Vec<String> =
            self.0.get(PIECES_KEY).unwrap_or_default().lines().map(String::from).collect();
        let gathered = link::gather(&mut pieces, scanned);
        if !pieces.is_empty() {
            self.0.set(PIECES_KEY, &pieces.join("\n"));
        }
        gathered
    }
}
