//! Starting, copying, restoring and deleting whole campaigns.

use super::*;
use crate::game::{CampaignId, Id};

impl Session {
    /// Stores `save` as a new campaign, and goes on in it.
    pub(super) fn add(&mut self, save: Save, suffix: &str) {
        let id = CampaignId::drawn(self.random.next_u64());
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
        self.add_and_open(Save::new(Rc::new(Campaign::new(CampaignId::NONE))), &suffix);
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
    pub fn delete(&mut self, id: CampaignId, label: &str) {
        if let Some(text) = self.library.text(id) {
            self.library.pack(id, Part::Deleted, label, &text);
            self.library.remove(id, Part::Save);
            self.library.remove(id, Part::Undo);
            self.refresh();
        }
    }

    /// Opens a deleted campaign as itself, or a restore point as a campaign beside the others.
    pub fn bring_back(&mut self, id: CampaignId, part: Part) -> Result<(), Unopenable> {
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
}
