//! What a character owns: a tree of items. Coins are items too, so they move and weigh like the rest.

use crate::game::is_default;
use crate::game::{ItemId, Money, Weight, limits};
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum ItemKind {
        Gear = "gear" "Gear",
        MeleeWeapon = "melee-weapon" "Melee weapon",
        RangedWeapon = "ranged-weapon" "Ranged weapon",
        Ammunition = "ammunition" "Ammunition",
        LightArmor = "light-armor" "Light armor",
        MediumArmor = "medium-armor" "Medium armor",
        HeavyArmor = "heavy-armor" "Heavy armor",
        Shield = "shield" "Shield",
        Tool = "tool" "Tool",
        Focus = "focus" "Spellcasting focus",
        HolySymbol = "holy-symbol" "Holy symbol",
        Mount = "mount" "Mount or vehicle",
        TradeBar = "trade-bar" "Trade bar",
        Coins = "coins" "Coins",
        Pack = "pack" "Equipment pack",
    }
}

impl ItemKind {
    pub fn is_armor(self) -> bool {
        matches!(self, Self::LightArmor | Self::MediumArmor | Self::HeavyArmor)
    }
}

keyed! {
    pub enum Coin {
        Platinum = "pp" "Platinum",
        Gold = "gp" "Gold",
        Electrum = "ep" "Electrum",
        Silver = "sp" "Silver",
        Copper = "cp" "Copper",
    }
}

impl Coin {
    pub fn value(self) -> Money {
        Money([1000, 100, 50, 10, 1][self as usize])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: ItemId,
    pub name: String,
    pub quantity: i32,
    /// The key of what it is in the catalog, whatever it is called.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ware: String,
    /// The stack that it was first split from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub split_from: Option<ItemId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: ItemKind,
    /// Of one. The rulebook decides what coins weigh.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Weight,
    /// Of one, for coins and trade bars.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: Option<ItemId>,
    /// Above zero for containers and mounts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Weight,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weightless_contents: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: bool,
    /// On a player's device: dropped into the party's stash, which is on the DM's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stashed: bool,
    /// The container that it goes back into when it is picked up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped_from: Option<ItemId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: bool,
    /// Of the kit on top of the stack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses_spent: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: super::weapon::Weapon,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: super::magic::ItemMagic,
    /// Present for a suit that is not as its ware is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: Option<Armor>,
    /// The numbers that rules keep on it, by their keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tallies: super::Tallies,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    /// Before Dexterity.
    pub armor_class: i32,
    /// The Strength that it asks for, or 0.
    pub strength: i32,
    /// It hinders Stealth.
    pub noisy: bool,
}

impl Item {
    pub fn new(name: &str, quantity: i32, weight: Weight) -> Self {
        Self { name: name.into(), quantity, weight, ..Self::default() }
    }

    pub fn coins(coin: Coin, quantity: i32) -> Self {
        let name = format!("{} pieces", coin.label());
        Self {
            kind: ItemKind::Coins,
            value: coin.value(),
            ..Self::new(&name, quantity, Weight::ZERO)
        }
    }

    pub fn is_container(&self) -> bool {
        self.holds > Weight::ZERO
    }

    /// "Torch", or "Torch ×10".
    pub fn counted(&self) -> String {
        match self.quantity {
            1 => self.name.clone(),
            quantity => format!("{} ×{}", self.name, crate::text::words::whole(quantity)),
        }
    }

    /// The same for all the parts of one stack.
    pub fn lot(&self) -> ItemId {
        self.split_from.unwrap_or(self.id)
    }

    /// It may hold a secret, so a player's device must not take it for its twin.
    pub fn is_individual(&self) -> bool {
        self.magic.slot.is_some() || self.magic.scroll.as_ref().is_some_and(|it| !it.deciphered)
    }

    fn stacks_with(&self, other: &Self) -> bool {
        let Self { id, quantity, split_from, .. } = *self;
        self.name == other.name
            && !self.is_container()
            && !self.worn
            && self.uses_spent == 0
            && (!self.is_individual() || self.lot() == other.lot())
            && *self == Self { id, quantity, split_from, ..other.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inventory {
    /// In rising order of id.
    pub items: Vec<Item>,
    /// Carried weight that nobody has itemized.
    pub unlisted: Weight,
    /// The last id that it gave out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_id: ItemId,
}

impl Inventory {
    /// Where the ids of an inventory begin. Those of monsters, and of one in the making, lie below.
    pub fn first_id(seed: u64) -> ItemId {
        ItemId::from_number((1 << 20) + (seed % (1 << 30)) as i32)
    }

    /// Of those that it has given out or taken in.
    pub fn highest_id(&self) -> ItemId {
        self.items.last().map_or(ItemId::NONE, |last| last.id).max(self.last_id)
    }

    /// Moves every id, for an inventory that was numbered from 1.
    pub fn renumber(&mut self, by: ItemId) {
        self.last_id = self.highest_id().counted_from(by);
        for Item { id, inside, dropped_from, split_from, .. } in &mut self.items {
            let ids = [inside, dropped_from, split_from].into_iter().flatten().chain([id]);
            ids.for_each(|id| *id = id.counted_from(by));
        }
    }

    fn index(&self, id: ItemId) -> Option<usize> {
        self.items.binary_search_by_key(&id, |item| item.id).ok()
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.index(id).map(|index| &self.items[index])
    }

    /// Overwrites the item that has the same id.
    pub fn replace(&mut self, item: Item) {
        if let Some(index) = self.index(item.id) {
            self.items[index] = item;
        }
    }

    /// As `replace`, for one of the stack only.
    pub fn replace_one(&mut self, item: Item) {
        if self.item(item.id).is_some_and(|stack| stack.quantity > 1) {
            self.take(item.id, 1);
            self.add(Item { id: ItemId::NONE, quantity: 1, split_from: Some(item.lot()), ..item });
        } else {
            self.replace(item);
        }
    }

    /// What lies directly in a container, or with `None` on the character.
    pub fn contents(&self, of: Option<ItemId>) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.inside == of)
    }

    /// The containers around an item, innermost first. It ends even if a damaged save has a loop.
    pub fn around<'a>(&'a self, item: &Item) -> impl Iterator<Item = &'a Item> + use<'a> {
        let holder = |item: &Item| item.inside.and_then(|id| self.item(id));
        std::iter::successors(holder(item), move |item| holder(item)).take(limits::NESTING + 1)
    }

    /// Whether `item` is `container` or somewhere inside it.
    pub fn is_within(&self, item: &Item, container: ItemId) -> bool {
        item.id == container || self.around(item).any(|holder| holder.id == container)
    }

    /// Neither dropped nor in something that was.
    pub fn is_at_hand(&self, item: &Item) -> bool {
        !item.dropped && !self.around(item).any(|holder| holder.dropped)
    }

    pub fn worn_armor(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.worn && item.kind.is_armor())
    }

    /// Adds to a matching stack if there is one, and returns where the item went. It keeps any id
    /// that it has, unless that is taken.
    pub fn add(&mut self, item: Item) -> ItemId {
        if let Some(stack) = self.items.iter_mut().find(|stack| stack.stacks_with(&item)) {
            stack.quantity = stack.quantity.saturating_add(item.quantity);
            return stack.id;
        }
        let mut id = item.id;
        while id <= ItemId::NONE || self.item(id).is_some() {
            self.last_id = self.last_id.following();
            id = self.last_id;
        }
        self.items.insert(self.items.partition_point(|other| other.id < id), Item { id, ..item });
        id
    }

    /// Takes `quantity` off a stack. A container comes with everything in it, holders first.
    pub fn take(&mut self, id: ItemId, quantity: i32) -> Vec<Item> {
        let Some(index) = self.index(id) else { return Vec::new() };
        let stack = &mut self.items[index];
        if quantity < stack.quantity {
            stack.quantity -= quantity;
            return vec![Item {
                id: ItemId::NONE,
                quantity,
                uses_spent: 0,
                split_from: Some(stack.lot()),
                ..stack.clone()
            }];
        }
        let mut taken = vec![self.items.remove(index)];
        while let Some(inner) = self.items.iter().find(|item| item.inside == Some(id)) {
            taken.extend(self.take(inner.id, inner.quantity));
        }
        taken
    }

    /// Puts back what `take` returned, here or in another inventory.
    pub fn put(&mut self, taken: Vec<Item>, inside: Option<ItemId>) {
        let mut new_ids: Vec<(ItemId, ItemId)> = Vec::new();
        for mut item in taken {
            // What its last bearer found out, or failed at, does not travel with it.
            (item.magic.attuned, item.magic.struggled_at, item.dropped_from) = (false, None, None);
            let holder = new_ids.iter().find(|(old, _)| Some(*old) == item.inside);
            let inside = holder.map_or(inside, |(_, new)| Some(*new));
            let old = item.id;
            new_ids.push((
                old,
                self.add(Item { inside, worn: false, dropped: false, stashed: false, ..item }),
            ));
        }
    }
}
