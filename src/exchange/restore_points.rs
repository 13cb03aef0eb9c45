//! Compressed copies of a campaign: earlier states of it, and the whole of it once it is deleted.

use super::archive::{deflated, inflated};
use super::save::{Save, Unopenable};
use super::shelf::{DELETED_PREFIX, POINT_PREFIX, Shelf, Unwritable};
use crate::campaign::Id;

const MOST_POINTS: usize = 3;

/// Its text starts with its label on a line of its own, so that listing it takes no unpacking.
pub struct Copy {
    pub key: String,
    pub label: String,
}

impl Shelf {
    fn copies(&self, keys: Vec<String>) -> Vec<Copy> {
        let copy =
            |key: String| Some(Copy { label: self.0.get(&key)?.split_once('\n')?.0.into(), key });
        keys.into_iter().filter_map(copy).collect()
    }

    /// The revisions of a campaign's restore points, newest first.
    pub fn point_revisions(&self, id: Id) -> Vec<i64> {
        let (prefix, mut revisions) = (format!("{POINT_PREFIX}{id}:"), Vec::new());
        for revision in
            self.0.keys().iter().filter_map(|key| key.strip_prefix(&prefix)?.parse::<i64>().ok())
        {
            revisions.insert(revisions.partition_point(|&other| other > revision), revision);
        }
        revisions
    }

    fn point_keys(&self, id: Id) -> Vec<String> {
        self.point_revisions(id)
            .iter()
            .map(|revision| format!("{POINT_PREFIX}{id}:{revision}"))
            .collect()
    }

    pub fn points(&self, id: Id) -> Vec<Copy> {
        self.copies(self.point_keys(id))
    }

    /// Keeps a stored save's text. Without room it does not, since a restore point is the first thing to go.
    pub fn put_point(&self, id: Id, revision: i64, label: &str, text: &str) {
        if self
            .0
            .set(&format!("{POINT_PREFIX}{id}:{revision}"), &format!("{label}\n{}", deflated(text)))
            .is_ok()
        {
            self.point_keys(id).iter().skip(MOST_POINTS).for_each(|key| self.0.remove(key));
        }
    }

    /// Stops a campaign's restore points from borrowing an older journal that is about to go.
    pub(super) fn trim_points(&self, id: Id) {
        for (revision, Copy { key, label }) in
            self.point_revisions(id).into_iter().zip(self.points(id))
        {
            if let Ok(mut save) = self.open_copy(&key) {
                (save.sealed, save.archive) = (0, Vec::new());
                self.put_point(id, revision, &label, &save.write());
            }
        }
    }

    /// Frees the oldest restore point of the campaign that has most. Says whether there was any.
    pub(super) fn drop_a_point(&self) -> bool {
        let keys = self.0.keys();
        let owners = keys
            .iter()
            .filter_map(|key| Id::read(key.strip_prefix(POINT_PREFIX)?.split(':').next()?));
        let oldest = owners
            .map(|id| self.point_keys(id))
            .max_by_key(Vec::len)
            .and_then(|mut keys| keys.pop());
        oldest.inspect(|key| self.0.remove(key)).is_some_and(|key| self.0.get(&key).is_none())
    }

    pub(super) fn is_deleted(&self, id: Id) -> bool {
        self.0.get(&format!("{DELETED_PREFIX}{id}")).is_some()
    }

    pub fn deleted(&self) -> Vec<Copy> {
        self.copies(
            self.0.keys().into_iter().filter(|key| key.starts_with(DELETED_PREFIX)).collect(),
        )
    }

    /// Does nothing with any other key, such as a restore point's.
    pub fn erase_deleted(&self, key: &str) {
        if key.starts_with(DELETED_PREFIX) {
            self.0.remove(key);
        }
    }

    /// Copies a campaign among the deleted ones, and returns its key there.
    pub(super) fn keep_as_deleted(&self, id: Id, label: &str) -> Result<String, Unwritable> {
        let key = format!("{DELETED_PREFIX}{id}");
        self.put_making_room(
            &key,
            &format!("{}\n{}", label.replace('\n', " "), deflated(&self.as_file(id))),
        )?;
        Ok(key)
    }

    /// Removes every trace of a campaign, but not its copy among the deleted ones.
    pub fn erase(&self, id: Id) {
        self.point_keys(id).iter().for_each(|key| self.0.remove(key));
        self.remove_campaign(id);
    }

    /// A restore point borrows the older journal of its campaign.
    pub fn open_copy(&self, key: &str) -> Result<Save, Unopenable> {
        let text = self.0.get(key).and_then(|text| inflated(text.split_once('\n')?.1));
        let mut save =
            Save::read(&text.ok_or_else(|| Unopenable::Damaged("it cannot be unpacked.".into()))?)?;
        if key.starts_with(POINT_PREFIX) {
            save.archive = self.chunks(save.campaign.id);
        }
        Ok(save)
    }
}
