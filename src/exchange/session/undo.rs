//! Keeping undo and redo through a reload.
//!
//! The steps have a key of their own, so no save, export or restore point carries them, and nothing
//! that befalls them can hurt a campaign. Their first line is the revision that they belong to and a
//! checksum. Each further line is a step, the nearest first: a difference, and for redo its entry.

use super::*;
use crate::exchange::difference;
use crate::text::tree;

/// Characters, for the steps of all campaigns together.
pub const UNDO_BUDGET: usize = 200_000;
/// Enough for the first line.
const HEAD_LENGTH: usize = 40;

impl Session {
    /// Stores as many steps as the budget holds. It is apart from `store`, so that no tap waits for it.
    pub fn keep_undo(&mut self) {
        self.catch_up();
        // The steps of the tab that wrote last are the ones that count.
        if self.undo_kept == self.revision || !self.is_unconfirmed || self.is_behind() {
            return;
        }
        self.undo_kept = self.revision;
        let (back, forward) = self.history.differences(difference::between);
        let forward =
            forward.iter().map(|(step, entry)| format!("{step} {}\n", tree::write(entry)));
        let mut steps = String::new();
        append_within_budget(&mut steps, &mut back.iter().map(|step| format!("{step}\n")));
        append_within_budget(&mut steps, &mut { forward });
        let (id, text) = (self.campaign().id, format!("{}\n{steps}", self.head_for(&steps)));
        let mut room = UNDO_BUDGET - text.len();
        for other in self.library.owners(Part::Undo).into_iter().filter(|&other| other != id) {
            match room.checked_sub(self.library.get(other, Part::Undo).map_or(0, |it| it.len())) {
                Some(left) => room = left,
                None => self.library.remove(other, Part::Undo),
            }
        }
        self.library.put(id, Part::Undo, &text);
    }

    /// Takes up the stored steps, if they are whole and lead from exactly the save that is open.
    pub(super) fn resume_undo(&mut self) -> Option<()> {
        let text = self.library.get(self.campaign().id, Part::Undo)?;
        let (_, steps) = text.split_once('\n').filter(|it| it.0 == self.head_for(it.1))?;
        let (mut back, mut forward) = (Vec::new(), Vec::new());
        for line in steps.lines() {
            match line.split_once(' ') {
                Some((step, entry)) => forward
                    .push((step.into(), tree::read(&serde_json::from_str(entry).ok()?).ok()?)),
                None => back.push(line.into()),
            }
        }
        self.history.resume(back, forward, difference::apply);
        Some(())
    }

    /// The campaign's JSON is summed too, since another release may write it differently.
    fn head_for(&self, steps: &str) -> String {
        let (save, json) = (self.stored_text.as_deref(), tree::write(&**self.campaign()));
        let sum = difference::checksum(&[save.unwrap_or_default(), &json, steps]);
        format!("{} {sum}", self.revision)
    }
}

/// Stops at the first that does not fit, since each step builds on the one before.
fn append_within_budget(text: &mut String, lines: &mut dyn Iterator<Item = String>) {
    for line in lines {
        if HEAD_LENGTH + text.len() + line.len() > UNDO_BUDGET {
            return;
        }
        *text += &line;
    }
}
