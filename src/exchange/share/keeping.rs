//! Every hand-out is kept, since any may come back. A character's latest is kept as its code, and
//! the rest are compressed together, where each costs little more than what changed.

use super::{Parcel, Purpose};
use crate::campaign::Campaign;
use crate::campaign::handout::{Amounts, Handout, Twins};
use crate::exchange::archive::{deflated, inflated};
use crate::game::CreatureId;
use crate::text::tree;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a merge starts from.
#[derive(Default)]
pub struct Kept {
    /// That of the last return accepted.
    pub serial: i64,
    /// A player's device has none.
    pub parcel: Option<Parcel>,
    pub twins: Twins,
    /// What the DM has since moved from the character to the stash.
    pub stashed: Amounts,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    /// Without its code.
    handout: Handout,
    /// The character and their timers, as in a code before it is made into bytes.
    patch: Option<Value>,
    is_old: bool,
}

impl Packed {
    fn of(handout: &Handout) -> Self {
        let parcel = Parcel::read(&handout.code).ok();
        let is_old = parcel.as_ref().is_some_and(|it| it.is_old);
        let patch = parcel.map(|Parcel { character, timers, now, .. }| {
            Parcel { purpose: Purpose::ToDm, character, timers, now, ..Parcel::default() }.patch()
        });
        let (code, earlier) = Default::default();
        Self { handout: Handout { code, earlier, ..handout.clone() }, patch, is_old }
    }
}

/// Oldest first. A save of format 2 has up to three side by side.
fn all(campaign: &Campaign, who: CreatureId) -> Vec<Packed> {
    let mut all = Vec::new();
    for handout in campaign.handouts.iter().filter(|it| it.who == who) {
        let json = inflated(&handout.earlier).and_then(|it| serde_json::from_str(&it).ok());
        all.extend(json.and_then(|it| tree::read::<Vec<Packed>>(&it).ok()).unwrap_or_default());
        all.push(Packed::of(handout));
    }
    all
}

pub fn latest(campaign: &Campaign, who: CreatureId) -> Option<&Handout> {
    campaign.handouts.iter().rfind(|handout| handout.who == who)
}

/// The one that this code is, or goes back to.
pub fn find(campaign: &Campaign, parcel: &Parcel) -> Option<Kept> {
    let all = all(campaign, parcel.character.as_ref()?.id);
    let since = &all[all.iter().position(|it| it.handout.id == parcel.handout)?..];
    let mut stashed = Amounts::new();
    for (key, &amount) in since.iter().flat_map(|it| &it.handout.stashed) {
        let total = stashed.entry(key.clone()).or_default();
        *total = total.saturating_add(amount);
    }
    let Packed { handout, patch, is_old } = &since[0];
    let parcel = patch.clone().and_then(|patch| Parcel::of_patch(patch, false).ok());
    let parcel = parcel.map(|parcel| Parcel { is_old: *is_old, ..parcel });
    Some(Kept { serial: handout.serial, parcel, twins: handout.twins.clone(), stashed })
}

/// As the character's latest, in place of any that has its id.
pub fn keep(campaign: &mut Campaign, mut handout: Handout) {
    let mut earlier = all(campaign, handout.who);
    earlier.retain(|it| it.handout.id != handout.id);
    if !earlier.is_empty() {
        handout.earlier = deflated(&tree::write(&earlier));
    }
    campaign.handouts.retain(|it| it.who != handout.who);
    campaign.handouts.push(handout);
}
