//! The bounds of an adventure's parts.

use crate::campaign::Campaign;
use crate::campaign::adventure::Part;
use crate::game::bounds::{Verdict, at_most, between, name, text};
use crate::game::limits;

fn valid_part(part: &Part) -> Verdict {
    name(&part.name)?;
    text(&part.aloud, limits::PASSAGE_LENGTH)?;
    text(&part.notes, limits::PASSAGE_LENGTH)?;
    super::combat::damage(&part.hazard.damage)?;
    between("A DC", part.hazard.dc.unwrap_or(1), 1, limits::MODIFIER)?;
    if let Some(affliction) = &part.hazard.affliction {
        name(&affliction.condition)?;
        between("Minutes", affliction.minutes.unwrap_or(1), 1, limits::MINUTES)?;
    }
    super::valid_inventory(&part.loot)
}

pub fn valid_adventure(campaign: &Campaign) -> Verdict {
    text(&campaign.adventure, limits::NAME_LENGTH)?;
    at_most("scenes, people, traps and hoards", campaign.parts.len(), limits::PARTS)?;
    campaign.parts.iter().try_for_each(valid_part)
}
