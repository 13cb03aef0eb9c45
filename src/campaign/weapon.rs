//! Attacks, the damage that they deal, and what marks one weapon out from others of its name.

use crate::game::damage::read_damage;
use crate::game::language::Trigger;
use crate::game::{ItemId, is_default};
use serde::{Deserialize, Serialize};

pub use crate::game::language::AttackKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    pub to_hit: i32,
    /// As `read_damage` takes it.
    pub damage: String,
    pub kind: AttackKind,
    /// The lot of the item that it is made with, and lost with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<ItemId>,
    /// A monster comes with that item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
    /// What a Multiattack knows it by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub partly: bool,
    #[serde(default, rename = "if", skip_serializing_if = "is_default")]
    pub only_if: crate::game::language::OnlyIf,
    /// What follows a hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub riders: Vec<Trigger>,
}

impl Attack {
    /// A fist that rolls no die is nobody's first choice.
    pub fn is_a_last_resort(&self) -> bool {
        read_damage(&self.damage).iter().flatten().all(|it| it.0.range().0 == it.0.range().1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// Empty where the item's ware says it.
    pub damage: String,
    pub magical: bool,
    /// To hit and to damage.
    pub bonus: i32,
    /// The DM's number, in place of the one that follows from the damage dice.
    pub most_hp: Option<i32>,
    pub hp_lost: i32,
    pub peace_bonded: bool,
}
