//! What secret death saves have brought a character, which only the DM knows until they die or get up.

use super::Character;
use crate::game::{CreatureId, InjuryId, PartId, StatusId, find, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Unseen {
    pub who: CreatureId,
    /// Levels gained.
    pub exhaustion: i32,
    /// The injuries and statuses gained.
    pub gained: Vec<PartId>,
    /// By its key, what each tally that has moved was before, unless it was at its start.
    pub tallies: std::collections::BTreeMap<String, Option<i32>>,
    /// Whether they had inspiration, if that has changed.
    pub inspired: Option<bool>,
}

impl Unseen {
    /// Takes in what has happened to them between `before` and `after`.
    pub fn add(&mut self, before: &Character, after: &Character) {
        self.exhaustion = (self.exhaustion + after.exhaustion - before.exhaustion)
            .clamp(-limits::EXHAUSTION, limits::EXHAUSTION);
        let injuries = after.health.injuries.iter().map(|it| it.id);
        self.gained.extend(
            injuries
                .filter(|&id| find(&before.health.injuries, id).is_none())
                .map(InjuryId::as_part),
        );
        let statuses = after.statuses.iter().map(|it| it.id);
        self.gained.extend(
            statuses.filter(|&id| find(&before.statuses, id).is_none()).map(StatusId::as_part),
        );
        for key in before.tallies.keys().chain(after.tallies.keys()) {
            let old = before.tallies.get(key).copied();
            if old != after.tallies.get(key).copied() {
                self.tallies.entry(key.clone()).or_insert(old);
            }
        }
        if before.story.inspired != after.story.inspired {
            self.inspired.get_or_insert(before.story.inspired);
        }
    }

    /// Makes a copy of them as the others know them.
    pub fn take_from(&self, copy: &mut Character) {
        copy.exhaustion = (copy.exhaustion - self.exhaustion).max(0);
        copy.health.injuries.retain(|it| !self.gained.contains(&it.id.as_part()));
        copy.statuses.retain(|it| !self.gained.contains(&it.id.as_part()));
        for (key, old) in &self.tallies {
            match old {
                Some(old) => copy.tallies.insert(key.clone(), *old),
                None => copy.tallies.remove(key),
            };
        }
        copy.story.inspired = self.inspired.unwrap_or(copy.story.inspired);
    }

    /// Gives such a copy back what `whole` has.
    pub fn return_to(&self, copy: &mut Character, whole: &Character) {
        copy.exhaustion = (copy.exhaustion + self.exhaustion).clamp(0, limits::EXHAUSTION);
        let is_unseen = |id: PartId| self.gained.contains(&id);
        copy.health.injuries.retain(|it| !is_unseen(it.id.as_part()));
        copy.health
            .injuries
            .extend(whole.health.injuries.iter().filter(|it| is_unseen(it.id.as_part())).cloned());
        copy.statuses.retain(|it| !is_unseen(it.id.as_part()));
        copy.statuses
            .extend(whole.statuses.iter().filter(|it| is_unseen(it.id.as_part())).cloned());
        for key in self.tallies.keys() {
            copy.tallies.remove(key);
            copy.tallies.extend(whole.tallies.get(key).map(|it| (key.clone(), *it)));
        }
        if self.inspired.is_some() {
            copy.story.inspired = whole.story.inspired;
        }
    }
}
