//! Where a tracker of the table's own stands, for a creature, the party or an item.

use crate::campaign::inventory::Item;
use crate::campaign::{Character, Tallies};
use crate::engine::World;
use crate::game::language::{Details, Formula, Holder, Tracker};

#[derive(Clone, Copy)]
pub struct Gauge {
    pub value: i32,
    pub most: i32,
    pub start: i32,
    /// What is stored is the distance from this, so that a pool grows as its formula does.
    base: i32,
}

impl World {
    /// None for a tracker on items, unless this item has it.
    pub fn gauge(
        &self,
        tracker: &Tracker,
        creature: &Character,
        item: Option<&Item>,
    ) -> Option<Gauge> {
        let (owner, tallies) = match tracker.on {
            Holder::Creature => (creature, &creature.tallies),
            Holder::Party => (self.party().next().unwrap_or(creature), &self.tallies),
            Holder::Item => (
                creature,
                &item.filter(|it| it.tallies.contains_key(&tracker.tally_key()))?.tallies,
            ),
        };
        let range = |formula: &Formula| {
            formula.dice(&self.numbers(owner, Details::NONE)).map_or((0, 0), |it| it.range())
        };
        let most = (range(&tracker.most).1 as i32).max(tracker.least);
        let start = (range(&tracker.start).0 as i32).clamp(tracker.least, most);
        let base = if tracker.plain_start().is_some() { 0 } else { start };
        let value = tallies.get(&tracker.tally_key()).map_or(start, |it| it.saturating_add(base));
        Some(Gauge { value: value.clamp(tracker.least, most), most, start, base })
    }
}

impl Gauge {
    /// Writes it down, within its range, and returns what it came to.
    pub fn set(self, tracker: &Tracker, tallies: &mut Tallies, value: i32) -> i32 {
        let value = value.clamp(tracker.least, self.most);
        match value == self.start && tracker.on != Holder::Item {
            true => tallies.remove(&tracker.tally_key()),
            false => tallies.insert(tracker.tally_key(), value - self.base),
        };
        value
    }
}
