//! Attacks, the damage that they deal, and what marks one weapon out from others of its name.

use crate::campaign::kit::*;

keyed! {
    pub enum AttackKind {
        Melee = "melee" "Melee weapon",
        Ranged = "ranged" "Ranged weapon",
        MeleeSpell = "melee-spell" "Melee spell",
        RangedSpell = "ranged-spell" "Ranged spell",
    }
}

impl AttackKind {
    pub fn is_ranged(self) -> bool {
        matches!(self, Self::Ranged | Self::RangedSpell)
    }

    pub fn is_spell(self) -> bool {
        matches!(self, Self::MeleeSpell | Self::RangedSpell)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    pub to_hit: i32,
    /// As `read_damage` takes it.
    pub damage: String,
    pub kind: AttackKind,
    /// The lot of the item that it is made with, and lost with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<super::inventory::ItemId>,
    /// A monster comes with that item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// Empty where the item's ware says it.
    pub damage: String,
    pub magical: bool,
    /// To hit and to damage.
    pub bonus: i32,
    /// The DM's figure, in place of the one that follows from the damage dice.
    pub most_hp: Option<i32>,
    pub hp_lost: i32,
    pub peace_bonded: bool,
}
