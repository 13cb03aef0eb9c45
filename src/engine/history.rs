//! Undo and redo, as snapshots in memory.

use crate::engine::kit::*;

pub const UNDO_STEPS: usize = 60;

/// The campaign as it stands, with the newest journal entries. Each undo step takes one entry back.
pub struct History {
    pub campaign: Rc<Campaign>,
    /// Oldest first.
    pub entries: Vec<Entry>,
    before: Vec<Rc<Campaign>>,
    undone: Vec<(Rc<Campaign>, Entry)>,
}

impl History {
    pub fn new(campaign: Rc<Campaign>, entries: Vec<Entry>) -> Self {
        Self { campaign, entries, before: Vec::new(), undone: Vec::new() }
    }

    pub fn commit(&mut self, applied: Applied) {
        if !applied.changed_nothing {
            self.undone.clear();
            self.advance(applied.world.campaign, applied.entry);
        }
    }

    fn advance(&mut self, campaign: Rc<Campaign>, entry: Entry) {
        if self.before.len() == UNDO_STEPS {
            self.before.remove(0);
        }
        self.before.push(std::mem::replace(&mut self.campaign, campaign));
        self.entries.push(entry);
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.before.last().and(self.entries.last()).map(|entry| entry.title.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|(_, entry)| entry.title.as_str())
    }

    /// Returns the name of what was undone.
    pub fn undo(&mut self) -> Option<String> {
        let earlier = self.before.pop()?;
        let entry = self.entries.pop()?;
        let title = entry.title.clone();
        self.undone.push((std::mem::replace(&mut self.campaign, earlier), entry));
        Some(title)
    }

    /// Returns the name of what was redone.
    pub fn redo(&mut self) -> Option<String> {
        let (campaign, entry) = self.undone.pop()?;
        let title = entry.title.clone();
        self.advance(campaign, entry);
        Some(title)
    }
}
