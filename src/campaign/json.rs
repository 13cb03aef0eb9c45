//! A tap changes little of a campaign, so creatures and inventories are turned into JSON only once.

use super::Character;
use super::inventory::Inventory;
use crate::game::limits;
use crate::text::memo::ByCopy;
use serde::Serialize;
use serde::Serializer;
use serde::ser::Error;
use serde_json::value::{RawValue, to_raw_value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Makes a short text of an inventory's JSON, where that is worth it.
type Packer = fn(&str) -> Option<String>;

thread_local! {
    static PACKER: Cell<Option<Packer>> = const { Cell::new(None) };
    /// Without a packer and with one. A tap needs both: for its undo step, and for its save.
    static WRITTEN: [Written; 2] = Default::default();
}

#[derive(Default)]
struct Written {
    /// The newest comes last.
    creatures: RefCell<Vec<(Character, Rc<RawValue>)>>,
    inventories: ByCopy<Inventory, Rc<RawValue>>,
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
    let write = |written: &[Written; 2]| {
        let all = &written[usize::from(packer.is_some())].inventories;
        if let Some(json) = all.known(inventory) {
            return Ok(json);
        }
        let json = to_raw_value(inventory)?;
        let json =
            packer.and_then(|pack| pack(json.get())).map_or(Ok(json), |it| to_raw_value(&it))?;
        Ok::<_, serde_json::Error>(all.keep(inventory, json.into()))
    };
    WRITTEN.with(write).map_err(S::Error::custom)?.serialize(serializer)
}

fn creature(creature: &Character) -> serde_json::Result<Rc<RawValue>> {
    WRITTEN.with(|written| {
        let mut known = written[usize::from(PACKER.get().is_some())].creatures.borrow_mut();
        if let Some((_, json)) = known.iter().find(|it| it.0 == *creature) {
            return Ok(json.clone());
        }
        let json: Rc<RawValue> = to_raw_value(creature)?.into();
        known.retain(|it| it.0.id != creature.id);
        let excess = known.len().saturating_sub(limits::CHARACTERS + limits::MONSTERS);
        known.drain(..excess);
        known.push((creature.clone(), json.clone()));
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
