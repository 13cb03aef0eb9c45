//! Writing and deleting the entries of any rule's register.

use crate::rules::kit::*;

/// Adds it, or changes the one with its id.
pub struct SaveRecord(pub Record);

impl Command for SaveRecord {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_backstage = true;
        let record = Record { id: play.id_or_new(self.0.id), ..self.0.clone() };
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
        Ok(format!("Saved {}", self.0.name))
    }
}

/// The tallies about it lie dormant, in case it is brought back.
pub struct DeleteRecord(pub Id);

impl Command for DeleteRecord {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_backstage = true;
        let record = crate::engine::take(Rc::make_mut(&mut play.world.records), self.0)?;
        let title = format!("Deleted {}", record.name);
        play.discard(Removed::Record(record));
        Ok(title)
    }
}
