//! The standard equipment, read from `data/`. Rows are only ever appended.

use crate::campaign::inventory::{Armor, Item, ItemKind};
use crate::game::{Money, Weight};
use crate::text::keyed::{Keyed, same_word};
use crate::text::memo::ByText;
use crate::text::search::matches;
use crate::text::{rows, typed, words};
use std::sync::LazyLock;

pub struct Ware {
    /// Stored in saves, so its name never changes.
    pub key: String,
    pub name: &'static str,
    pub kind: ItemKind,
    /// How many are sold together. Weight and price are for the bundle.
    pub bundle: i32,
    pub weight: Weight,
    pub price: Money,
    pub holds: Weight,
    pub weightless_contents: bool,
    /// The Strength that this armor asks for, or 0.
    pub strength: i32,
    /// Armor that hinders Stealth.
    pub noisy: bool,
    pub finesse: bool,
    /// The AC of a suit of armor, before Dexterity.
    pub armor_class: i32,
    /// Empty unless it is a weapon.
    pub damage: &'static str,
}

fn number(cell: &str, places: u32) -> i64 {
    typed::number(cell, places).unwrap_or(0)
}

pub static WARES: LazyLock<Vec<Ware>> = LazyLock::new(|| {
    let ware = |row: [&'static str; 10]| Ware {
        key: words::slug(row[0]),
        name: row[0],
        kind: ItemKind::read(row[1]).unwrap_or_default(),
        bundle: number(row[2], 0) as i32,
        weight: Weight(number(row[3], 3)),
        price: Money(number(row[4], 0)),
        holds: Weight(number(row[5], 3)),
        strength: number(row[6], 0) as i32,
        weightless_contents: row[7] == "weightless-contents",
        noisy: row[7] == "noisy",
        finesse: row[7] == "finesse",
        armor_class: number(row[9], 0) as i32,
        damage: row[8].trim_start_matches('-'),
    };
    rows(include_str!("../../data/equipment.tsv")).map(ware).collect()
});

pub fn find(name: &str) -> Option<&'static Ware> {
    WARES.iter().find(|ware| same_word(ware.name, name))
}

fn by_key(key: &str) -> Option<&'static Ware> {
    WARES.iter().find(|ware| ware.key == key)
}

crate::stored_by_key!(Ware, key, by_key);

pub fn of(item: &Item) -> Option<&'static Ware> {
    thread_local!(static FOUND: ByText<Option<&'static Ware>> = ByText::default());
    FOUND.with(|found| found.of(&item.ware, by_key))
}

/// It is not for sale, but spells ask for it.
pub const DIAMOND: &str = "diamond";

/// Reads what an item is from the name that was typed for it. From then on rules go by its key.
pub fn identify(item: &mut Item) {
    let is_weapon = matches!(item.kind, ItemKind::MeleeWeapon | ItemKind::RangedWeapon);
    let fits = |ware: &Ware| {
        if item.kind.is_armor() {
            ware.kind.is_armor()
        } else {
            is_weapon && !ware.damage.is_empty()
        }
    };
    let name = item.name.to_ascii_lowercase();
    match find(&name).or_else(|| resembling(&name, &fits)) {
        Some(ware) => item.ware = ware.key.clone(),
        None if name.contains(DIAMOND) => item.ware = DIAMOND.into(),
        None => {}
    }
    if name.contains("mithral") {
        let usual = item.armor.or(of(item).and_then(Ware::armor));
        item.armor = usual.map(|it| Armor { armor_class: it.armor_class, ..Armor::default() });
    }
}

/// The ware among those that `fit` whose name is in this one, as in "Longsword +1" or "Elven Plate".
pub fn resembling(name: &str, fits: &dyn Fn(&Ware) -> bool) -> Option<&'static Ware> {
    let name = name.to_ascii_lowercase();
    let stem = |ware: &Ware| ware.name.trim_end_matches(" Armor").to_ascii_lowercase();
    let named = WARES.iter().filter(|ware| fits(ware) && name.contains(&stem(ware)));
    named.max_by_key(|ware| stem(ware).len())
}

/// The name that was typed comes first, then those that begin so, then other matches of name or kind.
pub fn search(query: &str) -> Vec<&'static Ware> {
    let start = query.trim().to_ascii_lowercase();
    let (mut first, mut rest) = (Vec::new(), Vec::new());
    for ware in WARES.iter() {
        if ware.name.eq_ignore_ascii_case(&start) {
            first.insert(0, ware);
        } else if ware.name.to_ascii_lowercase().starts_with(&start) {
            first.push(ware);
        } else if matches(query, &format!("{}s {}", ware.name, ware.kind.label())) {
            rest.push(ware);
        }
    }
    first.append(&mut rest);
    first
}

impl Ware {
    pub fn armor(&self) -> Option<Armor> {
        let Self { armor_class, strength, noisy, .. } = *self;
        self.kind.is_armor().then_some(Armor { armor_class, strength, noisy })
    }

    pub fn item(&self, quantity: i32) -> Item {
        Item {
            ware: self.key.clone(),
            kind: self.kind,
            holds: self.holds,
            weightless_contents: self.weightless_contents,
            value: if self.kind == ItemKind::TradeBar { self.price } else { Money::ZERO },
            ..Item::new(self.name, quantity, self.weight / self.bundle)
        }
    }

    /// Part of a bundle costs its share, rounded up to the copper.
    pub fn price_of(&self, quantity: i32) -> Money {
        (self.price * quantity + Money((self.bundle - 1).into())) / self.bundle
    }

    /// What an equipment pack is made of, its container first.
    pub fn pack_contents(&self) -> Vec<Item> {
        rows::<3>(include_str!("../../data/packs.tsv"))
            .filter(|row| row[0] == self.name)
            .filter_map(|row| Some(find(row[1])?.item(number(row[2], 0) as i32)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_ware_of_that_very_name_is_found_first() {
        let names = Vec::from_iter(super::search(" chain").iter().map(|it| it.name));
        assert_eq!((names[0], names.contains(&"Chain Mail")), ("Chain", true));
    }
}
