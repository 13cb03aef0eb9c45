//! Restore points, exports, and the reminder to make one.

use super::*;

/// Changes between restore points, and between reminders to export.
const POINT_INTERVAL: i64 = 40;
const REMINDER_INTERVAL: i64 = 200;

impl Session {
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

    pub fn export(&self) -> String {
        self.to_save(0).write()
    }
}
