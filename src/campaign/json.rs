//! A tap changes little of a campaign, so creatures and inventories are turned into JSON only once.

use super::Character;
use super::inventory::Inventory;
use crate::campaign::kit::*;
use crate::text::memo::ByCopy;
use serde::Serializer;
use serde::ser::Error;
use serde_json::value::{RawValue, to_raw_value};
use std::cell::{Cell, RefCell};

/// Makes a short text of an inventory's JSON, where that is worth it.
type Packer = fn(&str) -> Option<String>;

thread_local! {
    static PACKER: Cell<Option<Packer>> = const { Cell::new(None) };
/// The newest comes last.
static CREATURES: RefCell<Vec<(Character, bool, Rc<RawValue>)>> = const { RefCell::new(Vec::new()) };
    /// Each with whether it had a packer.
    static WRITTEN: ByCopy<Inventory, (bool, Rc<RawValue>)> = ByCopy::default();
}

/// Whatever characters `write` serializes have their inventories packed.
pub fn packing(packer: Packer, write: &dyn Fn() -> String) -> String {
    PACKER.set(Some(packer));
    let written = write();
    PACKER.set(None);
    written
}

pub fn inventory<S: Serializer>(
    inventory: &Rc<Inventory>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let packer = PACKER.get();
    let write = |all: &ByCopy<_, (bool, Rc<RawValue>)>| {
        if let Some((_, json)) = all.known(inventory).filter(|it| it.0 == packer.is_some()) {
            return Ok(json);
        }
        let json = to_raw_value(inventory)?;
        let json =
            packer.and_then(|pack| pack(json.get())).map_or(Ok(json), |it| to_raw_value(&it))?;
        Ok::<_, serde_json::Error>(all.keep(inventory, (packer.is_some(), json.into())).1)
    };
    WRITTEN.with(write).map_err(S::Error::custom)?.serialize(serializer)
}

fn creature(creature: &Character) -> serde_json::Result<Rc<RawValue>> {
    let packs = PACKER.get().is_some();
    CREATURES.with_borrow_mut(|known| {
        if let Some((.., json)) = known.iter().find(|it| it.0 == *creature && it.1 == packs) {
            return Ok(json.clone());
        }
        let json: Rc<RawValue> = to_raw_value(creature)?.into();
        known.retain(|it| it.0.id != creature.id);
        known.drain(..known.len().saturating_sub(limits::CHARACTERS + limits::MONSTERS));
        known.push((creature.clone(), packs, json.clone()));
        Ok(json)
    })
}

pub fn creatures<S: Serializer>(all: &[Character], serializer: S) -> Result<S::Ok, S::Error> {
    all.iter()
        .map(creature)
        .collect::<Result<Vec<_>, _>>()
        .map_err(S::Error::custom)?
        .serialize(serializer)
}
