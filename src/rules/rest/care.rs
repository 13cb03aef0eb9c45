//! How each character spends a rest, and which of those choices matter under the rulebook.

use super::recovery::{self, Recovery};
use crate::rules::kit::*;

keyed! {
    pub enum Care {
        None = "none" "None",
        Kit = "kit" "Kit",
        Medicine = "medicine" "Medicine",
        Spell = "spell" "Spell",
        Physician = "physician" "Physician",
    }
}

/// The care that makes a difference to this rest.
pub fn useful_care(book: &Rulebook, length: RestLength) -> &'static [Care] {
    match (recovery::variant(book), length) {
        (Recovery::Kit, RestLength::Short) => &[Care::None, Care::Kit],
        (Recovery::Kit, RestLength::Long) if recovery::is_slow(book) => &[Care::None, Care::Kit],
        (Recovery::Treatment, _) => &[Care::None, Care::Kit, Care::Medicine, Care::Spell],
        (Recovery::Natural, RestLength::Long) => &[Care::None, Care::Kit, Care::Physician],
        _ => &[],
    }
}

pub fn allows_hit_dice(book: &Rulebook, length: RestLength) -> bool {
    recovery::needs_treatment(book)
        || recovery::is_slow(book)
        || (length == RestLength::Short && !recovery::is_natural(book))
}

#[derive(Clone, Copy)]
pub struct Resting {
    pub who: Id,
    /// The most Hit Dice to spend. They stop at full HP.
    pub dice: i32,
    pub care: Care,
    pub in_armor: bool,
    pub calm_day: bool,
}

impl Resting {
    /// With nothing used up but Hit Dice.
    pub fn plainly(who: Id) -> Self {
        Self { who, dice: i32::MAX, care: Care::Medicine, in_armor: false, calm_day: false }
    }
}
