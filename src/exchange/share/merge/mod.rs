//! Three versions of a character: as handed out, the DM's ("mine") and the player's ("theirs").
//!
//! At a table both often record the same event, so nothing is guessed. What one side changed is
//! taken, what both changed alike is taken once, and whatever else differs waits for the DM.

mod amounts;
mod fields;
mod gear;
mod levels;
mod pools;
mod rows;
mod settling;
mod stash;
mod twins;
mod vitals;
mod wording;

pub use rows::{Choice, Difference, Kind, Side};
pub use settling::{admit, settle};

use super::keeping::Kept;
use super::{Parcel, secrets};
use crate::campaign::handout::{Amounts, Rests, Twins};
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::{Character, Timer};
use crate::engine::World;
use crate::engine::totals;
use crate::text::tree;
use crate::view::sheet;
use amounts::SharedRests;

/// The base is unknown if the hand-out was undone, or was never this campaign's.
#[derive(Clone, Copy)]
struct Versions<T> {
    base: Option<T>,
    mine: T,
    theirs: T,
}

impl<T> Versions<T> {
    fn map<U>(self, part: impl Fn(T) -> U) -> Versions<U> {
        Versions { base: self.base.map(&part), mine: part(self.mine), theirs: part(self.theirs) }
    }

    fn as_ref(&self) -> Versions<&T> {
        Versions { base: self.base.as_ref(), mine: &self.mine, theirs: &self.theirs }
    }
}

/// Notes each difference as it comes to it, and takes the side that was chosen for that one.
struct Merger<'a> {
    world: &'a World,
    choices: &'a [Choice],
    rests: SharedRests,
    /// What a level brings, such as HP and slots, then never adds up.
    both_leveled: bool,
    differences: Vec<Difference>,
    shortfalls: Vec<String>,
}

pub struct Merged {
    pub differences: Vec<Difference>,
    /// What was spent twice over, between the two of them.
    pub shortfalls: Vec<String>,
    /// Without the hand-out, nothing tells who changed what.
    pub knows_handout: bool,
    pub both_rested: bool,
    pub twins: Twins,
    /// With all of the DM's secrets. It may yet be impossible, until it has been through `settle`.
    character: Result<Character, String>,
    stash: Inventory,
    /// Those that began on the player's side.
    timers: Vec<Timer>,
}

impl Merged {
    /// What has yet to be settled.
    pub fn open(&self) -> impl Iterator<Item = &Difference> {
        self.differences.iter().filter(|it| it.chosen.is_none())
    }
}

impl<'a> Merger<'a> {
    fn new(world: &'a World, choices: &'a [Choice]) -> Self {
        let (rests, both_leveled, differences, shortfalls) = Default::default();
        Self { world, choices, rests, both_leveled, differences, shortfalls }
    }

    /// Merges what a player may see of each version, and gives it the secrets of the `original`.
    fn character(
        &mut self,
        all: Versions<&Character>,
        original: &Character,
        stashed: &Amounts,
    ) -> (Result<Character, String>, Inventory) {
        let sheet = self.sheet(all);
        let (gear, stash) = self.gear(all.map(|it| &*it.inventory), &original.inventory, stashed);
        let merged = tree::read(&sheet).map_err(|error| tree::cause(&error));
        let merged = merged.map(|mut it: Character| {
            it.inventory = Inventory { unlisted: it.inventory.unlisted, ..gear }.into();
            secrets::restore(self.world, &mut it, original);
            totals::keep_max_hp(self.world, &mut it, all.mine.profile.hp_rolled);
            self.vitals(all, &mut it);
            it
        });
        (merged, stash)
    }
}

/// Until a difference is settled, the result has the DM's version of it.
pub fn merge(
    world: &World,
    kept: &Kept,
    mine: &Character,
    returned: &Parcel,
    choices: &[Choice],
) -> Merged {
    let (mut mine, handed) = (mine.clone(), kept.parcel.as_ref());
    let mut base = handed.and_then(|it| it.character.clone());
    let theirs = returned.character.clone().unwrap_or_else(|| mine.clone());
    if let Some(base) =
        base.as_mut().filter(|_| returned.is_old || handed.is_some_and(|it| it.is_old))
    {
        twins::tell_apart(base.inventory_mut(), mine.inventory_mut(), &theirs.inventory);
    }
    let mut all = Versions { base: base.as_ref(), mine: &mine, theirs: &theirs }.map(|it| {
        let mut view = sheet::without_secrets(world, it);
        view.health.rests = it.health.rests.clone();
        view
    });
    world.unseen_of(mine.id).into_iter().for_each(|it| it.take_from(&mut all.mine));
    let mut merger = Merger::new(world, choices);
    let twins = merger.pair_up(&mut all, &kept.twins);
    merger.agree_on_levels(&mut all);
    let rests = all.as_ref().map(|it| &it.health.rests);
    merger.rests = SharedRests::of(rests);
    let (mut character, mut stash) = merger.character(all.as_ref(), &mine, &kept.stashed);
    // What the player added has only the secrets that they gave it.
    let gear = character.iter_mut().flat_map(|it| &mut it.inventory_mut().items);
    for item in gear.chain(&mut stash.items) {
        let added = theirs.inventory.items.iter().find(|it| it.lot() == item.lot());
        let is_new = |it: &&Item| mine.inventory.items.iter().all(|own| own.lot() != it.lot());
        added.filter(is_new).into_iter().for_each(|it| secrets::restore_item(item, it));
    }
    character.iter_mut().for_each(|it| it.health.rests = all_rests(rests));

    // The DM's clock rules, so only timers that began on the player's side are taken over.
    let timers_of = |parcel: &Parcel| {
        let mut timers = parcel.timers_for(mine.id, world.now);
        timers.iter_mut().for_each(|timer| twins::rename(&twins.others, &mut timer.about));
        timers
    };
    let (mut timers, mut known) = (timers_of(returned), handed.map(timers_of).unwrap_or_default());
    known.extend(world.timers.iter().filter(|timer| timer.who == mine.id).cloned());
    timers.retain(|it| !known.iter().any(|old| old.kind == it.kind && old.about == it.about));

    let Merger { differences, shortfalls, rests, .. } = merger;
    let (knows_handout, both_rested) = (base.is_some(), rests.are_any());
    Merged { differences, shortfalls, knows_handout, both_rested, twins, character, stash, timers }
}

/// The DM's record, counting on from whichever side has rested more.
fn all_rests(all: Versions<&Rests>) -> Rests {
    Rests { count: all.mine.count.max(all.theirs.count), recent: all.mine.recent.clone() }
}

/// Each thing that differs between two states of a character, with its value in the later one.
fn changes(world: &World, before: &Character, after: &Character) -> Vec<String> {
    let [old, new] = [before, after].map(|it| sheet::character(world, it));
    let mut merger = Merger::new(world, &[]);
    let all = Versions { base: Some(&old), mine: &old, theirs: &new };
    drop(merger.character(all, before, &Amounts::new()));
    merger.differences.iter().map(|it| format!("{}: {}.", it.label, it.options[0].1)).collect()
}
