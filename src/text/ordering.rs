//! Putting lists in order.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// As `sort_by_key`, which would add a copy of the whole sort to the download for each caller.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

fn places(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..length);
    places.sort_by(|&one, &other| compare(one, other));
    places
}

impl<T> OrderBy<T> for Vec<T> {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let places = places(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
        let mut old = Vec::from_iter(self.drain(..).map(Some));
        self.extend(places.into_iter().filter_map(|place| old[place].take()));
    }
}
