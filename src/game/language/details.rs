//! The numbers that a use or a cue settles, such as a spell's slot or the damage of a blow.

use super::{AttackKind, School};
use crate::game::{Ability, Condition, DamageType, ItemId, Skill};
use crate::keyed;
use crate::text::keyed::{Keyed, exactly};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

keyed! {
    /// Each label is what a DM types for it.
    pub enum Given {
        Slot = "slot" "slot",
        Higher = "higher" "higher",
        Tier = "tier" "tier",
        Casting = "casting" "casting",
        Dc = "dc" "dc",
        Value = "value" "value",
        ToHit = "to-hit" "spell attack",
        Class = "class" "class level",
        Scale = "scale" "scale",
        Wielding = "wielding" "weapon ability",
        Dealt = "dealt" "damage",
        Healed = "healed" "healing",
        SpellLevel = "spell-level" "spell level",
        Feet = "feet" "feet fallen",
        Excess = "excess" "excess damage",
        Natural = "roll.natural" "natural roll",
        Total = "roll.total" "roll total",
        PassedBy = "passed-by" "passed by",
        FailedBy = "failed-by" "failed by",
        WeaponDice = "weapon.dice" "weapon dice",
        WeaponDie = "weapon.die" "weapon die",
        WeaponMaximum = "weapon.maximum" "weapon maximum",

        Dropped = "dropped" "dropped",
        Melee = "melee" "melee",
        Ranged = "ranged" "ranged",
        Weapon = "weapon" "weapon",
        Finesse = "finesse" "finesse",
Unarmed = "unarmed" "unarmed",
TwoHanded = "two-handed" "in two hands",
OffHand = "off-hand" "off hand",
Later = "later-ray" "a later ray",
        Advantage = "advantage" "advantage",
        Disadvantage = "disadvantage" "disadvantage",
        Critical = "critical" "critical",
        Resisted = "resisted" "resisted",
        Nonmagical = "nonmagical" "nonmagical",
        Fumble = "fumble" "fumble",
        ByUser = "by-user" "by the user",
        Attack = "roll.attack" "attack",
        Save = "roll.save" "save",
        Check = "roll.check" "check",
        DeathSave = "roll.death-save" "death save",
        Proficient = "roll.proficient" "proficient",
Potion = "item.potion" "potion",
        MagicItem = "item.magic" "magic item",
        Ammunition = "item.ammunition" "ammunition",
        Magical = "magical" "magical",
        Mirthless = "mirthless" "mirthless",

        ItemId = "item" "the item at hand",
        WeaponLot = "wielded" "the weapon at hand",
        SupplySpent = "spent" "supply spent",
SupplyLeft = "left" "supply left",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Given(Given),
    /// How much of the damage at hand is of this type.
    Damage(DamageType),
    /// What the roll at hand is made with.
    Ability(Ability),
    Skill(Skill),
    /// What the save at hand would keep off, or end.
    Against(Condition),
    /// That of the spell being cast.
    School(School),
    /// What the dice of an effect's modifier came to, by its position.
    Rolled(usize),
}

impl From<Given> for Detail {
    fn from(given: Given) -> Self {
        Self::Given(given)
    }
}

impl Detail {
    pub fn key(self) -> String {
        match self {
            Self::Given(it) => it.key().into(),
            Self::Damage(it) => format!("damage.{}", it.key()),
            Self::Ability(it) => format!("roll.{}", it.key()),
            Self::Skill(it) => format!("roll.{}", it.key()),
            Self::Against(it) => format!("against.{}", it.key()),
            Self::School(it) => format!("school.{}", it.key()),
            Self::Rolled(position) => position.to_string(),
        }
    }

    pub fn read(key: &str) -> Option<Self> {
        exactly(key).map(Self::Given).or_else(|| match key.split_once('.') {
            Some(("damage", kind)) => exactly(kind).map(Self::Damage),
            Some(("roll", with)) => {
                exactly(with).map(Self::Ability).or(exactly(with).map(Self::Skill))
            }
            Some(("against", condition)) => exactly(condition).map(Self::Against),
            Some(("school", school)) => exactly(school).map(Self::School),
            _ => key.parse().ok().map(Self::Rolled),
        })
    }

    /// It is so or not, where the others are amounts.
    pub fn is_a_fact(self) -> bool {
        !matches!(self, Self::Given(it) if it < Given::Dropped)
    }

    /// The engine keeps it for itself, and no formula names it.
    pub fn is_internal(self) -> bool {
        matches!(self, Self::Rolled(_)) || matches!(self, Self::Given(it) if it >= Given::ItemId)
    }

    /// An effect remembers it. The rest would be taken for those of a later roll or blow.
    pub fn outlasts_its_moment(self) -> bool {
        use Given::*;
        matches!(self, Self::Given(it) if it <= Feet || [Magical, Mirthless, SupplySpent, SupplyLeft].contains(&it))
    }
}

/// Every attack makes several, so it is lighter than a map. Whatever it lacks is 0.
#[derive(Clone, Debug, Default, Eq)]
pub struct Details(Vec<(Detail, i32)>);

impl Details {
    pub const NONE: &Self = &Self(Vec::new());

    pub fn get(&self, detail: impl Into<Detail>) -> Option<i32> {
        let detail = detail.into();
        self.0.iter().find(|it| it.0 == detail).map(|it| it.1)
    }

    pub fn item(&self) -> Option<ItemId> {
        self.get(Given::ItemId).map(ItemId::from_number)
    }

    /// The lot of the weapon at hand.
    pub fn weapon(&self) -> Option<ItemId> {
        self.get(Given::WeaponLot).map(ItemId::from_number)
    }

    pub fn has(&self, detail: impl Into<Detail>) -> bool {
        self.get(detail).is_some()
    }

    pub fn set(&mut self, detail: impl Into<Detail>, value: i32) {
        let detail = detail.into();
        match self.0.iter_mut().find(|it| it.0 == detail) {
            Some(known) => known.1 = value,
            None => self.0.push((detail, value)),
        }
    }

    /// Sets those that are so.
    pub fn mark(&mut self, facts: &[(Given, bool)]) {
        facts.iter().filter(|it| it.1).for_each(|it| self.set(it.0, 1));
    }

    pub fn mark_attack(&mut self, kind: AttackKind) {
        let is_ranged = kind.is_ranged();
        self.mark(&[
            (Given::Melee, !is_ranged),
            (Given::Ranged, is_ranged),
            (Given::Weapon, !kind.is_spell()),
        ]);
    }

    /// Takes in all of theirs, in place of any of its own.
    pub fn add(&mut self, others: &Self) {
        others.0.iter().for_each(|&(detail, value)| self.set(detail, value));
    }

    pub fn retain(&mut self, keeps: fn(Detail) -> bool) {
        self.0.retain(|it| keeps(it.0));
    }

    pub fn values(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|it| it.1)
    }

    pub fn of(all: &[(Given, i32)]) -> Self {
        Self(all.iter().map(|&(given, value)| (given.into(), value)).collect())
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|it| other.get(it.0) == Some(it.1))
    }
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BTreeMap::from_iter(self.0.iter().map(|it| (it.0.key(), it.1))).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Details {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let read = |(key, value): (String, i32)| {
            let unknown = || D::Error::custom(format!("unknown word “{key}”"));
            Ok((Detail::read(&key).ok_or_else(unknown)?, value))
        };
        BTreeMap::deserialize(input)?.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}
