//! Gear is most of a save and seldom changes, so each inventory is turned into JSON only once.

use super::inventory::Inventory;
use crate::campaign::kit::*;
use serde::Serializer;
use serde::ser::Error;
use serde_json::value::{RawValue, to_raw_value};
use std::cell::RefCell;
use std::rc::Weak;

thread_local! {
    /// None can go stale: `Rc::make_mut` moves an inventory that has a `Weak` before changing it.
    static WRITTEN: RefCell<Vec<(Weak<Inventory>, Box<RawValue>)>> = RefCell::default();
}

pub fn once<S: Serializer>(inventory: &Rc<Inventory>, serializer: S) -> Result<S::Ok, S::Error> {
    WRITTEN.with_borrow_mut(|written| {
        let is_this = |(known, _): &&(Weak<_>, _)| known.as_ptr() == Rc::as_ptr(inventory);
        if let Some((_, json)) = written.iter().find(is_this) {
            return json.serialize(serializer);
        }
        let json = to_raw_value(inventory).map_err(S::Error::custom)?;
        let outcome = json.serialize(serializer);
        written.retain(|(known, _)| known.strong_count() > 0);
        written.push((Rc::downgrade(inventory), json));
        outcome
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Weight;

    #[test]
    fn a_change_in_place_is_written_anew() {
        let write = |inventory: &Rc<Inventory>| {
            once(inventory, serde_json::value::Serializer).unwrap()["unlisted"].clone()
        };
        let mut inventory = Rc::new(Inventory::default());
        for weight in 0..3 {
            Rc::make_mut(&mut inventory).unlisted = Weight(weight);
            assert_eq!([write(&inventory), write(&inventory)], [weight, weight]);
        }
    }
}
