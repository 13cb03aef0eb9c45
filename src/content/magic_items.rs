//! Making a standard magic item into one that can be carried.

use super::MagicItem;
use super::catalog::{self, WARES, Ware};
use crate::campaign::inventory::{Item, ItemKind};
use crate::content::Form;
use crate::game::Weight;
use crate::game::language::Ongoing;

impl MagicItem {
    pub fn is_weapon(&self) -> bool {
        self.kind == Form::Weapon
    }

    /// The equipment that it may be made from, if that is a choice.
    pub fn bases(&self) -> Vec<&'static Ware> {
        let fits = |ware: &&Ware| match self.kind {
            _ if !self.base.is_empty() => false,
            _ if !self.made_from.is_empty() => self.made_from.contains(&ware.key),
            Form::Weapon if self.activity.key.contains("ammunition") => {
                ware.kind == ItemKind::Ammunition
            }
            Form::Weapon => !ware.damage.is_empty(),
            Form::Armor => ware.kind.is_armor(),
            _ => false,
        };
        WARES.iter().filter(fits).collect()
    }

    /// As `item`, of one of its kinds.
    pub fn item_of_kind(&self, chosen: Option<&'static Ware>, kind: Option<&Ongoing>) -> Item {
        let mut item = self.item(chosen);
        if let Some(kind) = kind {
            item.name += &format!(" ({})", kind.key.replace('-', " "));
            item.magic.kind = kind.key.clone();
        }
        item
    }

    pub fn item(&self, chosen: Option<&'static Ware>) -> Item {
        let name = &self.activity.name;
        let usual = match self.kind {
            _ if !self.base.is_empty() => &self.base,
            Form::Shield => "Shield",
            Form::Staff => "Quarterstaff",
            Form::Potion => "Potion of Healing",
            Form::Wand | Form::Rod => crate::text::keyed::Keyed::label(self.kind),
            _ => "",
        };
        let mut item = chosen
            .or(catalog::find(usual))
            .map_or_else(|| Item::new(name, 1, Weight::ZERO), |ware| ware.item(1));
        item.name = match (chosen, name.split_once(" +")) {
            (Some(ware), Some((_, bonus))) => format!("{} +{bonus}", ware.name),
            (Some(ware), None) => format!("{name} ({})", ware.name.to_ascii_lowercase()),
            (None, _) => name.clone(),
        };
        if self.kind == Form::Potion {
            item.ware = catalog::find(name).map(|ware| ware.key.clone()).unwrap_or_default();
        }
        (item.weapon.bonus, item.weapon.magical) =
            (self.bonus, self.is_weapon() || self.kind == Form::Staff);
        let magic = &mut item.magic;
        (magic.key, magic.rarity, magic.slot) =
            (self.activity.key.clone(), Some(self.rarity), self.slot);
        (magic.consumable, magic.cursed) = (self.consumable, self.cursed && self.slot.is_some());
        item
    }
}
