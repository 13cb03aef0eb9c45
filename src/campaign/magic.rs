//! The magic that is on a character, and in an item.

use crate::game::is_default;
use crate::game::{CreatureId, Time};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Boon {
        Creation = "creation" "Creation",
        Knowledge = "knowledge" "Knowledge",
        Life = "life" "Life",
        Light = "light" "Light",
        Nature = "nature" "Nature",
        Tempest = "tempest" "Tempest",
        Trickery = "trickery" "Trickery",
        War = "war" "War",
        Death = "death" "Death",
    }

    pub enum Rarity {
        Common = "common" "Common",
        Uncommon = "uncommon" "Uncommon",
        Rare = "rare" "Rare",
        VeryRare = "very-rare" "Very rare",
        Legendary = "legendary" "Legendary",
    }

    pub enum Slot {
        Held = "held" "Held or carried",
        Head = "head" "Head",
        Eyes = "eyes" "Eyes",
        Neck = "neck" "Neck",
        Cloak = "cloak" "Cloak",
        Armor = "armor" "Armor",
        Bracers = "bracers" "Bracers",
        Gloves = "gloves" "Gloves",
        Belt = "belt" "Belt",
        Boots = "boots" "Boots",
        Ring = "ring" "Ring",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Magic {
    /// When they last performed rites, and whether that was since their last long rest.
    pub rites_at: Option<Time>,
    pub rites_spent: bool,

    /// For the next dream to answer.
    pub question: String,
    pub copied_spells: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ItemMagic {
    pub rarity: Option<Rarity>,
    pub consumable: bool,
    /// Present if it takes attunement.
    pub slot: Option<Slot>,
    pub attuned: bool,
    /// The DM's secret, until its bearer has tried to be rid of it.
    pub cursed: bool,
    pub struggled_at: Option<Time>,
    pub scroll: Option<Scroll>,
    /// What a fine focus takes off the DC to overcharge it.
    pub quality: i32,
    pub resists_meltdown: bool,
    pub overcharge: i32,
    /// The gift of a rite, gone at its cleric's next long rest.
    pub boon: Option<Boon>,
    #[serde(skip_serializing_if = "is_default")]
    pub cleric: Option<CreatureId>,
    /// Which of the standard magic items it is.
    #[serde(skip_serializing_if = "is_default")]
    pub key: String,
    #[serde(skip_serializing_if = "is_default")]
    pub charges_spent: i32,
    /// The key of the one that it is, among its standard item's kinds.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: String,
    /// What it does, where that is not as any standard item does.
    #[serde(skip_serializing_if = "is_default")]
    pub power: Option<std::rc::Rc<super::magic_item::MagicItem>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scroll {
    /// The DM's secret until it is deciphered.
    pub spell: String,
    /// That of its spell, and as secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: String,
    pub level: i32,
    pub deciphered: bool,
    /// Magic that no spellbook can hold.
    pub unique: bool,
    /// Who has failed to decipher it, and at what level.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub baffled: Vec<(CreatureId, i32)>,
}
