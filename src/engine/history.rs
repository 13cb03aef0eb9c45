//! Undo and redo. A step is a snapshot in memory, or after a reload a stored difference.

use crate::campaign::Campaign;
use crate::campaign::journal::Entry;
use crate::engine::Applied;
use std::rc::Rc;

pub const UNDO_STEPS: usize = 60;

/// Writes down how to get from the first campaign to the second.
type Differ = fn(&Campaign, &Campaign) -> String;
/// Follows such a difference, unless it was made from another campaign.
type Rebuild = fn(&Campaign, &str) -> Option<Rc<Campaign>>;

/// The campaign as it stands, with the newest journal entries. Each undo step takes one entry back.
pub struct History {
    pub campaign: Rc<Campaign>,
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// In each of these three, the last is the nearest to the present.
    before: Vec<State>,
    undone: Vec<State>,
    undone_entries: Vec<Entry>,
    rebuild: Rebuild,
}

/// An earlier or a later campaign, in at least one of two forms.
struct State {
    snapshot: Option<Rc<Campaign>>,
    /// From its neighbor on the side of the present.
    difference: Option<String>,
}

impl History {
    pub fn new(campaign: Rc<Campaign>, entries: Vec<Entry>) -> Self {
        let (before, undone, undone_entries) = Default::default();
        Self { campaign, entries, before, undone, undone_entries, rebuild: |_, _| None }
    }

    pub fn commit(&mut self, applied: Applied) {
        if !applied.changed_nothing {
            self.undone.clear();
            self.undone_entries.clear();
            self.advance(applied.world.campaign, applied.entry);
        }
    }

    fn advance(&mut self, campaign: Rc<Campaign>, entry: Entry) {
        if self.before.len() == UNDO_STEPS {
            self.before.remove(0);
        }
        let left = self.leave_for(campaign);
        self.before.push(left);
        self.entries.push(entry);
    }

    fn leave_for(&mut self, campaign: Rc<Campaign>) -> State {
        State { snapshot: Some(std::mem::replace(&mut self.campaign, campaign)), difference: None }
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.before.last().and(self.entries.last()).map(|entry| entry.title.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().and(self.undone_entries.last()).map(|entry| entry.title.as_str())
    }

    /// Returns the name of what was undone.
    pub fn undo(&mut self) -> Option<String> {
        let earlier = take_nearest(&mut self.before, &self.campaign, self.rebuild)?;
        let entry = self.entries.pop()?;
        let (title, left) = (entry.title.clone(), self.leave_for(earlier));
        self.undone.push(left);
        self.undone_entries.push(entry);
        Some(title)
    }

    /// Returns the name of what was redone.
    pub fn redo(&mut self) -> Option<String> {
        let later = take_nearest(&mut self.undone, &self.campaign, self.rebuild)?;
        let entry = self.undone_entries.pop()?;
        let title = entry.title.clone();
        self.advance(later, entry);
        Some(title)
    }

    /// The steps to undo and those to redo, the nearest first. Each is worked out only once.
    pub fn differences(&mut self, differ: Differ) -> (Vec<&str>, Vec<(&str, &Entry)>) {
        let [back, forward] = [&mut self.before, &mut self.undone]
            .map(|states| differences(states, &self.campaign, differ));
        (back, forward.into_iter().zip(self.undone_entries.iter().rev()).collect())
    }

    /// Takes up what `differences` gave before a reload.
    pub fn resume(&mut self, back: Vec<String>, forward: Vec<(String, Entry)>, rebuild: Rebuild) {
        let stored = |difference| State { snapshot: None, difference: Some(difference) };
        self.before = back.into_iter().rev().map(stored).collect();
        (self.undone, self.undone_entries) = forward
            .into_iter()
            .rev()
            .map(|(difference, entry)| (stored(difference), entry))
            .unzip();
        self.rebuild = rebuild;
    }
}

/// A difference that does not fit takes with it all that lie beyond.
fn take_nearest(states: &mut Vec<State>, now: &Campaign, rebuild: Rebuild) -> Option<Rc<Campaign>> {
    let State { snapshot, difference } = states.pop()?;
    let campaign = snapshot.or_else(|| rebuild(now, &difference?));
    if campaign.is_none() {
        states.clear();
    }
    campaign
}

fn differences<'a>(states: &'a mut [State], now: &'a Campaign, differ: Differ) -> Vec<&'a str> {
    let mut neighbor = Some(now);
    let known = states.iter_mut().rev().map_while(|State { snapshot, difference }| {
        let snapshot = Option::as_deref(snapshot);
        if difference.is_none() {
            *difference = Some(differ(neighbor?, snapshot?));
        }
        neighbor = snapshot;
        Option::as_deref(difference)
    });
    known.collect()
}
