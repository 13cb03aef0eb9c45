//! The counters that a monster's activities spend, and keeping the two tied through edits.

use crate::campaign::Character;
use crate::campaign::health::Counter;
use crate::game::bounds::unused_name;
use crate::game::language::{Activity, Grant, Takes};
use crate::game::{CounterId, find};
use crate::text::keyed::same_word;
use crate::text::words::{capitalized, slug};
use std::rc::Rc;

/// The id of the counter for a spell that has uses of its own.
pub fn counter_of(activity: &Activity, grant: &Grant) -> CounterId {
    CounterId::of(&format!("{}/{}", activity.key, grant.spell))
}

/// Those that it spends, as they are when new.
pub fn counters_for(activity: &Activity) -> Vec<Counter> {
    let Activity { recharge, short_rest, uses, .. } = *activity;
    let own = |name| Counter { recharge, short_rest, ..Counter::new(name, uses.max(1)) };
    let mut all = Vec::from_iter(activity.counter().map(own));
    for grant in activity.casts.iter().filter(|it| it.uses > 0) {
        let name = capitalized(&grant.spell.replace('-', " "));
        all.push(Counter { id: counter_of(activity, grant), ..Counter::new(&name, grant.uses) });
    }
    if activity.takes == Takes::Legendary {
        all.push(Counter { recharge: 1, ..Counter::new(Counter::LEGENDARY_ACTIONS, 3) });
    }
    all
}

/// Adds the counters that an activity spends, unless they are there.
pub fn add_counters(counters: &mut Vec<Counter>, activity: &Activity) {
    for counter in counters_for(activity) {
        if find(counters, counter.id).is_none() {
            let name =
                unused_name(&counter.name, &|name| counters.iter().any(|it| it.name == name));
            counters.push(Counter { name, ..counter });
        }
    }
}

/// A counter that the DM typed under the name of one that an activity spends becomes that one.
pub fn tie_counters(monster: &mut Character) {
    let wanted: Vec<Counter> =
        monster.profile.activities.iter().flat_map(|it| counters_for(it)).collect();
    for counter in &wanted {
        let is_typed =
            |it: &Counter| same_word(&it.name, &counter.name) && find(&wanted, it.id).is_none();
        let Some(mut typed) = monster.counters.iter().find(|it| is_typed(it)).cloned() else {
            continue;
        };
        monster.counters.retain(|it| it.id != counter.id && it.id != typed.id);
        typed.id = counter.id;
        if counter.recharge > 0 {
            typed.recharge = counter.recharge;
        }
        monster.counters.push(typed);
    }
}

/// Changes or removes the activity at this position. One past the last adds it.
pub fn replace_activity(monster: &mut Character, index: usize, new: Option<Activity>) {
    let (activities, counters) = (&mut monster.profile.activities, &mut monster.counters);
    let old = (index < activities.len()).then(|| activities.remove(index));
    // A pool keeps a name of its own.
    let is_its_namesake = |old: &Activity| {
        find(counters, CounterId::of(&old.spends)).is_none_or(|it| it.name == old.name)
    };
    let lends_its_name =
        old.as_deref().map_or(new.as_ref().is_some_and(|it| it.spends.is_empty()), is_its_namesake);
    let is_shared = |name: &str| activities.iter().any(|it| it.spends == name);
    if let Some(old) = &old {
        let limit = |it: &Activity| (it.uses, it.recharge);
        let is_gone = new.as_ref().map_or(!is_shared(&old.spends), |new| limit(new) != limit(old));
        counters.retain(|it| !is_gone || old.counter().map(CounterId::of) != Some(it.id));
    }
    let new = new.map(|mut new| {
        // A renamed activity keeps its key and its counter's id, so its old name may come again.
        if new.key.is_empty() {
            let is_taken = |name: &str| activities.iter().any(|it| it.key == slug(name));
            new.key = slug(&unused_name(&new.name, &is_taken));
        }
        match new.uses + new.recharge {
            0 if old.as_ref().is_some_and(|old| old.uses + old.recharge > 0) => new.spends.clear(),
            1.. if new.spends.is_empty() => new.spends = unused_name(&new.name, &is_shared),
            _ => {}
        }
        Rc::new(new.completed())
    });
    let names_its_counter = lends_its_name && new.as_ref().is_some_and(|it| !is_shared(&it.spends));
    let at = index.min(activities.len());
    activities.splice(at..at, new.clone());
    tie_counters(monster);
    monster.profile.activities.iter().for_each(|it| add_counters(&mut monster.counters, it));
    let Some(new) = new.filter(|it| names_its_counter && it.uses + it.recharge > 0) else { return };
    let (id, counters) = (CounterId::of(&new.spends), &mut monster.counters);
    let name =
        unused_name(&new.name, &|name| counters.iter().any(|it| it.id != id && it.name == name));
    let is_named_for_it =
        |it: &Counter| it.name == new.spends || old.iter().any(|old| old.name == it.name);
    if let Some(counter) = counters.iter_mut().find(|it| it.id == id && is_named_for_it(it)) {
        counter.name = name;
    }
}
