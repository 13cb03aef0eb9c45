//! Gear is most of a save and seldom changes, so each inventory is turned into JSON only once.

use super::inventory::Inventory;
use crate::campaign::kit::*;
use crate::text::memo::ByCopy;
use serde::Serializer;
use serde::ser::Error;
use serde_json::value::{RawValue, to_raw_value};

pub fn once<S: Serializer>(inventory: &Rc<Inventory>, serializer: S) -> Result<S::Ok, S::Error> {
    thread_local!(static WRITTEN: ByCopy<Inventory, Rc<RawValue>> = ByCopy::default());
    let write = |all: &ByCopy<_, _>| match all.known(inventory) {
        Some(json) => Ok(json),
        None => to_raw_value(inventory).map(|json| all.keep(inventory, Rc::from(json))),
    };
    WRITTEN.with(write).map_err(S::Error::custom)?.serialize(serializer)
}
