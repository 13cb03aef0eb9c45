//! Writing and deleting the entries of any rule's register.

use crate::campaign::record::Record;
use crate::campaign::removed::Removed;
use crate::engine::{Command, Play, Step, refuse};
use crate::game::RecordId;
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Adds it, or changes the one with its id.
#[derive(Serialize, Deserialize)]
pub struct SaveRecord {
    pub record: Record,
}

impl Command for SaveRecord {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let record = Record { id: play.id_or_new(self.record.id), ..self.record.clone() };
        let records = Rc::make_mut(&mut play.world.records);
        let is_namesake = |other: &Record| {
            other.id != record.id
                && other.register == record.register
                && same_word(&other.name, &record.name)
        };
        if records.iter().any(is_namesake) {
            return refuse(format!("There is already one called {}.", record.name));
        }
        crate::game::put(records, record);
        Ok(format!("Saved {}", self.record.name))
    }
}

/// The tallies about it lie dormant, in case it is brought back.
#[derive(Serialize, Deserialize)]
pub struct DeleteRecord {
    pub id: RecordId,
}

impl Command for DeleteRecord {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let record = crate::engine::take(Rc::make_mut(&mut play.world.records), self.id)?;
        let title = format!("Deleted {}", record.name);
        play.discard(Removed::Record(record));
        Ok(title)
    }
}
