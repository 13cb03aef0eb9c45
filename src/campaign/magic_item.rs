//! What a magic item is and does, whether it is a standard one or came with an imported character.

use super::magic::{Rarity, Slot};
use crate::game::language::{Activity, Ongoing};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum Form {
        Wondrous = "wondrous" "Wondrous item",
        Potion = "potion" "Potion",
        Ring = "ring" "Ring",
        Wand = "wand" "Wand",
        Staff = "staff" "Staff",
        Rod = "rod" "Rod",
        Scroll = "scroll" "Scroll",
        Weapon = "weapon" "Weapon",
        Armor = "armor" "Armor",
        Shield = "shield" "Shield",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MagicItem {
    pub kind: Form,
    pub rarity: Rarity,
    /// Present if it takes attunement.
    pub slot: Option<Slot>,
    pub consumable: bool,
    pub cursed: bool,
    /// The dice of charges that come back each day.
    pub regains: String,
    /// To hit and to damage.
    pub bonus: i32,
    /// The name of the equipment that it always is.
    pub base: String,
    /// The keys of the only equipment that it can be made from.
    pub made_from: Vec<String>,
    /// Each item is one of these for good, such as a ring's type of damage.
    pub kinds: Vec<Ongoing>,
    /// Spending its last charge destroys it on a d20 roll of 1.
    pub breaks: bool,
    /// The key of what it passes for, until its bearer finds it out.
    pub seems: String,
    /// It is only what another passes for, so no list offers it.
    pub unlisted: bool,
    pub activity: Rc<Activity>,
}
