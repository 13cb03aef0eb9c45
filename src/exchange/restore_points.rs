//! Packed saves: a campaign's earlier states, and its last one once it is deleted. They all share
//! its chunks.

use super::archive::{deflated, inflated};
use super::library::{Library, Part};
use crate::game::CampaignId;

const MOST_POINTS: usize = 3;
/// The restore point for an older save that `recovery` has replaced. It does not count among them.
pub(super) const REPLACED: Part = Part::Point(0);

pub(super) fn unpacked(text: &str) -> Option<String> {
    inflated(text.split_once('\n')?.1)
}

impl Library {
    /// The label has a line of its own, so that listing it takes no unpacking.
    pub(super) fn pack(&self, id: CampaignId, part: Part, label: &str, save: &str) {
        self.put(id, part, &format!("{}\n{}", label.replace('\n', " "), deflated(save)));
    }

    pub fn label(&self, id: CampaignId, part: Part) -> String {
        self.get(id, part).unwrap_or_default().chars().take_while(|&it| it != '\n').collect()
    }

    /// The revisions of a campaign's restore points, newest first.
    pub fn points(&self, id: CampaignId) -> Vec<i64> {
        let mut revisions = Vec::new();
        for part in self.parts(id) {
            if let Part::Point(revision) = part {
                revisions.insert(revisions.partition_point(|&other| other > revision), revision);
            }
        }
        revisions
    }

    pub(super) fn put_point(&self, id: CampaignId, revision: i64, label: &str, save: &str) {
        self.pack(id, Part::Point(revision), label, save);
        let older = self.points(id).into_iter().skip(MOST_POINTS).map(Part::Point);
        older.filter(|&part| part != REPLACED).for_each(|part| self.remove(id, part));
    }

    /// Whether it has a save, deleted or not.
    pub(super) fn knows(&self, id: CampaignId) -> bool {
        self.text(id).or_else(|| self.get(id, Part::Deleted)).is_some()
    }

    /// Removes a save or a deleted campaign for good, and with the last of them all the rest.
    pub fn erase(&self, id: CampaignId, part: Part) {
        self.remove(id, part);
        if !self.knows(id) {
            self.parts(id).into_iter().for_each(|part| self.remove(id, part));
        }
    }
}
