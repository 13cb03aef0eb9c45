//! An item from another tool's fields. Its bonuses run, and its text is kept.

use super::stat_block::scan::{clipped, words};
use super::stat_block::sentence::Sentence;
use crate::campaign::inventory::{Armor, Item, ItemKind};
use crate::campaign::magic::{Rarity, Slot};
use crate::campaign::magic_item::{Form, MagicItem};
use crate::content::catalog;
use crate::game::damage::read_damage;
use crate::game::language::{Activity, Modifier, ModifierKind, Ongoing, Takes};
use crate::game::{Weight, bounds, limits};
use crate::rules::gear::weapons;
use crate::text::keyed::Keyed;
use crate::text::typed;

#[derive(Default)]
pub struct ItemParts {
    pub name: String,
    /// Its type, its rarity and whether it takes attunement, in any order.
    pub kind: String,
    pub pounds: String,
    /// With its type.
    pub damage: String,
    pub two_handed: String,
    pub weapon_bonus: i32,
    pub armor_bonus: i32,
    pub armor_class: i32,
    pub text: String,
}

impl ItemParts {
    fn item_kind(&self, words: &str) -> ItemKind {
        let named = words
            .split(' ')
            .find_map(|it| ItemKind::read(it).or_else(|| ItemKind::read(&format!("{it}-weapon"))));
        named
            .filter(|it| !matches!(it, ItemKind::Mount | ItemKind::Pack | ItemKind::Coins))
            .unwrap_or_default()
    }

    /// The standard weapon that it is made as, which has its traits: that which it names, or else one with its dice.
    fn base(&self, kind: ItemKind) -> Option<&'static catalog::Ware> {
        let about = format!("{} {} {}", self.name, self.kind, self.text).to_lowercase();
        let fits = |ware: &&catalog::Ware| {
            let is_versatile = weapons::has_trait(&ware.item(1), "versatile");
            ware.kind == kind
                && ware.damage == self.damage
                && (self.two_handed.is_empty() != is_versatile)
        };
        let mut alike = catalog::WARES.iter().filter(fits);
        alike
            .clone()
            .find(|it| about.contains(&it.name.to_lowercase()))
            .or(alike.next().filter(|_| !self.two_handed.is_empty()))
    }

    fn power(&self, kind: &str, item: &Item) -> MagicItem {
        let stated =
            Sentence::all(&self.text, "").iter_mut().find_map(|it| it.take("has # charges"));
        let bonus = Modifier {
            kind: ModifierKind::ArmorClass,
            amount: self.armor_bonus.into(),
            ..Modifier::default()
        };
        let activity = Activity {
            name: item.name.clone(),
            text: clipped(&self.text, limits::PASSAGE_LENGTH),
            takes: if stated.is_some() || item.magic.consumable {
                Takes::Action
            } else {
                Takes::Trait
            },
            uses: stated
                .and_then(|it| it[0].parse().ok())
                .filter(|&it| it <= limits::MODIFIER)
                .unwrap_or(0),
            partly: true,
            passive: (self.armor_bonus != 0)
                .then(|| Ongoing { modifiers: vec![bonus], ..Ongoing::default() }.into()),
            ..Activity::default()
        };
        let form = match item.kind {
            ItemKind::MeleeWeapon | ItemKind::RangedWeapon => Form::Weapon,
            kind if kind.is_armor() => Form::Armor,
            _ => words(kind).find_map(Form::read).unwrap_or_default(),
        };
        let magic = &item.magic;
        MagicItem {
            kind: form,
            rarity: magic.rarity.unwrap_or_default(),
            slot: magic.slot,
            consumable: magic.consumable,
            activity: activity.completed().into(),
            ..MagicItem::default()
        }
    }

    pub fn read(&self) -> Item {
        let kind = self.kind.to_lowercase();
        let mut item = Item::new(
            &bounds::short(&self.name),
            1,
            Weight(typed::number(&self.pounds, 3).unwrap_or(0)),
        );
        item.kind = self.item_kind(&kind);
        if weapons::is_weapon(&item) && read_damage(&self.damage).is_ok() {
            item.ware = self.base(item.kind).map(|it| it.key.clone()).unwrap_or_default();
            (item.weapon.damage, item.weapon.bonus) = (self.damage.clone(), self.weapon_bonus);
        }
        if item.kind.is_armor() && self.armor_class > 0 {
            item.armor = Some(Armor { armor_class: self.armor_class, strength: 0, noisy: false });
        }
        let rarities = Rarity::ALL.iter().rev().copied();
        let rarity = rarities
            .clone()
            .find(|it| kind.contains(&it.label().to_lowercase()))
            .or(rarities.clone().next().filter(|_| kind.contains("artifact")));
        item.magic.rarity = rarity.or(kind.contains("magic").then_some(Rarity::Common));
        if item.magic.rarity.is_some() {
            let attunes = kind.contains("attunement")
                || self.text.to_lowercase().contains("requires attunement");
            (item.magic.slot, item.weapon.magical) =
                (attunes.then_some(Slot::Held), weapons::is_weapon(&item));
            item.magic.consumable = kind.contains("potion") || kind.contains("scroll");
        }
        if !self.text.is_empty() || self.armor_bonus != 0 {
            item.magic.power = Some(self.power(&kind, &item).into());
        }
        item
    }
}
