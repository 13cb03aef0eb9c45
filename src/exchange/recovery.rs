//! Makes one library of localStorage and its mirror, either of which may be behind or damaged.

use super::archive::unseal;
use super::library::{Library, Part, RULEBOOK_PREFIX};
use super::restore_points::REPLACED;
use super::save::{Save, Unopenable};
use crate::game::{CampaignId, Id};
use std::cmp::Ordering;

fn holds_all_of(save: &Save, other: &Save) -> bool {
    other.writers.first().is_none_or(|&last| save.builds_on(last))
}

impl Library {
    /// Takes whatever is newer or sounder in `mirror`. Says whether that left a campaign in two.
    pub(super) fn recover(&self, mirror: &Library) -> bool {
        let (mut newer, mut has_copied) = (Vec::new(), false);
        for id in mirror.ids().into_iter().filter(|&id| mirror.text(id) != self.text(id)) {
            let is_newer = mirror.worth(id, Part::Save) > self.worth(id, Part::Save);
            let (winner, loser) = if is_newer { (mirror, self) } else { (self, mirror) };
            has_copied |= self.keep_loser(id, winner, loser);
            newer.extend(is_newer.then_some(id));
        }
        // Backward, so that a save follows its chunks.
        for key in mirror.0.keys().into_iter().rev() {
            let (ours, theirs) = (self.0.get(&key), mirror.0.get(&key).unwrap_or_default());
            match (Part::read(&key), ours) {
                (_, Some(ours)) if ours == theirs => continue,
                (Some((id, _)), _) if !self.knows(id) && !mirror.knows(id) => continue,
                // Between two sound parts, the newer save's stands.
                (Some((id, part)), _) => match mirror.worth(id, part).cmp(&self.worth(id, part)) {
                    Ordering::Less => continue,
                    Ordering::Equal if !newer.contains(&id) => continue,
                    _ => {}
                },
                (_, Some(ours)) if key.starts_with(RULEBOOK_PREFIX) => {
                    self.0.set(&format!("{key} (copy)"), &ours)
                }
                _ => {}
            }
            self.0.set(&key, &theirs);
        }
        // One of the two may have missed a deletion, or its undoing.
        for id in self.owners(Part::Deleted) {
            let Ok(save) = self.open(id, Part::Save) else { continue };
            match self.open(id, Part::Deleted) {
                Ok(gone) if holds_all_of(&gone, &save) => self.remove(id, Part::Save),
                Ok(gone) if holds_all_of(&save, &gone) => self.remove(id, Part::Deleted),
                _ => {}
            }
        }
        has_copied
    }

    /// Missing is worth least, then damaged. A newer format is never replaced.
    fn worth(&self, id: CampaignId, part: Part) -> Option<i64> {
        let text = self.get(id, part)?;
        Some(match part {
            Part::Chunk(_) => unseal(&text).map_or(-1, |_| 0),
            // Both begin with a revision.
            Part::Exported | Part::Undo => text.split(' ').next()?.parse().unwrap_or(-1),
            _ => match self.open(id, part) {
                Ok(save) => save.revision,
                Err(Unopenable::Newer(_)) => i64::MAX,
                Err(_) => -1,
            },
        })
    }

    /// As a restore point if the winner holds all of it, and otherwise as another campaign.
    fn keep_loser(&self, id: CampaignId, winner: &Library, loser: &Library) -> bool {
        let Some(text) = loser.text(id) else { return false };
        // A full localStorage offers the same loser at every start.
        let hash = text.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(16_777_619) ^ byte as u64);
        let copy = CampaignId::drawn(hash.rotate_left(16));
        match (loser.open(id, Part::Save), winner.open(id, Part::Save)) {
            (Ok(save), Ok(newer)) if holds_all_of(&newer, &save) => {
                let label = format!("Before a recovery, at {}", save.campaign.now);
                self.pack(id, REPLACED, &label, &text);
                return false;
            }
            _ if self.knows(copy) => return false,
            (Ok(save), _) => _ = self.put_save(save.copied(copy, " (copy)")),
            (Err(_), _) => {
                for part in loser.parts(id) {
                    if let (Part::Save | Part::Chunk(_), Some(text)) = (part, loser.get(id, part)) {
                        self.put(copy, part, &text);
                    }
                }
            }
        }
        true
    }
}
