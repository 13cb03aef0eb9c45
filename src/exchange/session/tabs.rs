//! Keeping in step with what other tabs, and the second store, have saved.

use super::*;
use crate::game::{CampaignId, Id};

impl Session {
    /// Whether storage holds something that `refresh` would take in.
    pub fn is_behind(&self) -> bool {
        match self.revision {
            0 => self.library.current().is_some(),
            _ => self.library.text(self.campaign().id) != self.stored_text,
        }
    }

    /// Takes in what other tabs have saved. Says whether anything here changed.
    pub fn refresh(&mut self) -> bool {
        self.catch_up();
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
                let id = CampaignId::drawn(self.random.next_u64());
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

    /// Goes over to the campaign that was last played in any tab. Says whether that is another one.
    pub fn follow_play(&mut self) -> bool {
        let played = self.library.last_played().filter(|&id| id != self.campaign().id);
        played.is_some_and(|id| self.open(id).is_ok())
    }

    /// Takes whatever is better in the mirror on to the library. `refresh` then opens it.
    pub fn recover(&mut self, mirror: &Library) {
        self.catch_up();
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
}
