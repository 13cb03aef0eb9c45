//! Commands that move things: gaining, stowing, dropping, handing over and losing them.

use super::encumbrance::{Load, Tier};
use super::{money, naming};
use crate::campaign::inventory::{Inventory, Item, ItemKind};
use crate::campaign::removed::Removed;
use crate::content::catalog::{self, Ware};
use crate::engine::{Command, Play, Step, refuse, stats};
use crate::game::{CreatureId, ItemId, Movement, Weight, limits};
use crate::rules::magic::attunement;
use crate::text::keyed::Keyed;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

const GONE: &str = "That item is no longer there.";

/// Runs `change`, and tells of anyone whom it moved into another tier.
pub fn watch_load(
    play: &mut Play,
    watched: &[CreatureId],
    change: &mut dyn FnMut(&mut Play) -> Step<String>,
) -> Step<String> {
    let tier = |play: &Play, who| Ok(Load::of(&play.world, play.character(who)?).tier());
    let before = watched.iter().map(|&who| tier(play, who)).collect::<Step<Vec<Tier>>>()?;
    let title = change(play)?;
    for (&who, before) in watched.iter().zip(before) {
        let after = tier(play, who)?;
        if after != before {
            let speed = stats::speed(&play.world, play.character(who)?, Movement::Walk).value;
            let speed = play.world.units.length(speed);
            play.tell(
                who,
                &format!("is now {}: speed {speed}", after.label().to_ascii_lowercase()),
            );
        }
    }
    Ok(title)
}

/// Adds an item. Containers come one by one, since each has its own contents.
pub fn stock(inventory: &mut Inventory, item: &Item) -> Step {
    let mut item = Item { id: ItemId::NONE, ..item.clone() };
    catalog::identify(&mut item);
    if !item.is_container() {
        inventory.add(item.clone());
    } else if inventory.items.len() + item.quantity as usize > limits::ITEMS {
        return refuse(format!("The limit is {} items.", whole(limits::ITEMS as i64)));
    } else {
        (0..item.quantity).for_each(|_| _ = inventory.add(Item { quantity: 1, ..item.clone() }));
    }
    Ok(())
}

/// Adds standard equipment. A pack arrives as its container with everything inside.
pub fn stock_ware(
    inventory: &mut Inventory,
    ware: &Ware,
    quantity: i32,
    inside: Option<ItemId>,
) -> Step {
    let inside = inside.filter(|_| ware.kind != ItemKind::Mount);
    let contents = ware.pack_contents();
    let Some((container, contents)) = contents.split_first() else {
        return stock(inventory, &Item { inside, ..ware.item(quantity) });
    };
    if quantity as usize > limits::ITEMS / (contents.len() + 1) {
        return refuse(format!("The limit is {} items.", whole(limits::ITEMS as i64)));
    }
    for _ in 0..quantity {
        let inside = Some(inventory.add(Item { inside, ..container.clone() }));
        contents.iter().for_each(|item| _ = inventory.add(Item { inside, ..item.clone() }));
    }
    Ok(())
}

fn valid_quantity(quantity: i32, most: i32) -> Step {
    if (1..=most).contains(&quantity) {
        Ok(())
    } else {
        refuse(format!("The quantity must be from 1 to {}.", whole(most)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct AddWare {
    pub who: CreatureId,
    pub ware: &'static Ware,
    pub quantity: i32,
    pub inside: Option<ItemId>,
    pub paying: bool,
}

impl Command for AddWare {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, ware, quantity, inside, paying } = *self;
        valid_quantity(quantity, limits::QUANTITY)?;
        watch_load(play, &[who], &mut |play| {
            if paying {
                money::pay(play, who, ware.price_of(quantity))?;
            }
            stock_ware(play.character_mut(who)?.inventory_mut(), ware, quantity, inside)?;
            let verb = if paying { "bought" } else { "gained" };
            Ok(format!("{} {verb} {}", play.name(who), ware.item(quantity).counted()))
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct AddItem {
    pub who: CreatureId,
    pub item: Item,
}

impl Command for AddItem {
    fn run(&self, play: &mut Play) -> Step<String> {
        valid_quantity(self.item.quantity, limits::QUANTITY)?;
        let mut item = self.item.clone();
        naming::recognize(&mut item);
        watch_load(play, &[self.who], &mut |play| {
            stock(play.character_mut(self.who)?.inventory_mut(), &item)?;
            Ok(format!("{} gained {}", play.name(self.who), self.item.counted()))
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SetUnlisted {
    pub who: CreatureId,
    pub weight: Weight,
}

impl Command for SetUnlisted {
    fn run(&self, play: &mut Play) -> Step<String> {
        watch_load(play, &[self.who], &mut |play| {
            play.character_mut(self.who)?.inventory_mut().unlisted = self.weight;
            Ok(format!("Set {}'s unlisted gear", play.name(self.who)))
        })
    }
}

/// What to do with a stack. The numbers say how many of it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Handling {
    Move(i32, Option<ItemId>),
    Give(i32, CreatureId),
    Stash(i32),
    Remove(i32),
    CashIn(i32),
    Drop(i32),
    PickUp,
    Wear,
    TakeOff,
    /// Takes the description from this item, and leaves it where it is.
    Edit(Box<Item>),
}

#[derive(Serialize, Deserialize)]
pub struct Handle {
    pub who: CreatureId,
    pub item: ItemId,
    pub handling: Handling,
}

impl Command for Handle {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only |= matches!(self.handling, Handling::Edit(_));
        let Some(mut item) = play.character(self.who)?.inventory.item(self.item).cloned() else {
            return refuse(GONE);
        };
        let mut watched = vec![self.who];
        if let Handling::Move(some, _)
        | Handling::Give(some, _)
        | Handling::Stash(some)
        | Handling::Remove(some)
        | Handling::Drop(some)
        | Handling::CashIn(some) = self.handling
        {
            valid_quantity(some, item.quantity)?;
            item.quantity = some;
        }
        let inventory = &play.character(self.who)?.inventory;
        let parts = !matches!(
            self.handling,
            Handling::Move(..) | Handling::PickUp | Handling::Wear | Handling::Edit(_)
        );
        let clinging = inventory
            .items
            .iter()
            .find(|it| attunement::clings(it) && inventory.is_within(it, item.id));
        if let Some(cursed) = clinging.filter(|_| parts).cloned() {
            if let Some(failure) = attunement::let_go(play, self.who, &cursed)? {
                return Ok(failure);
            }
            if cursed.id == item.id {
                (item.magic.attuned, item.magic.struggled_at) = (false, None);
            }
        }
        if let Handling::Give(_, to) = self.handling {
            watched.push(to);
        }
        watch_load(play, &watched, &mut |play| {
            let (verb, place) = self.carry_out(play, &item)?;
            Ok(format!("{} {verb} {}{place}", play.name(self.who), item.counted()))
        })
    }
}

impl Handle {
    /// Returns the verb for it, and where the item went.
    fn carry_out(&self, play: &mut Play, item: &Item) -> Step<(&'static str, String)> {
        let is_player = play.world.is_player;
        let inventory = play.character_mut(self.who)?.inventory_mut();
        let verb = match &self.handling {
            Handling::Move(_, into) => return Ok(("moved", stow(inventory, item, *into)?)),
            Handling::Give(_, to) => {
                let taken = inventory.take(item.id, item.quantity);
                play.character_mut(*to)?.inventory_mut().put(taken, None);
                return Ok(("gave", format!(" to {}", play.name(*to))));
            }
            Handling::Stash(_) if !is_player => {
                let taken = inventory.take(item.id, item.quantity);
                std::rc::Rc::make_mut(&mut play.world.stash).put(taken, None);
                "stashed"
            }
            Handling::Remove(_) => {
                let taken = inventory.take(item.id, item.quantity);
                if inventory.item(item.id).is_none() {
                    play.discard(Removed::Items(self.who, taken));
                }
                "removed"
            }
            Handling::CashIn(_) if item.kind != ItemKind::TradeBar => {
                return refuse("Only trade bars are cashed in.");
            }
            Handling::CashIn(_) => {
                inventory.take(item.id, item.quantity);
                money::receive(inventory, item.value * item.quantity, item.inside);
                "cashed in"
            }
            Handling::Drop(_) | Handling::Stash(_) => {
                let (dropped_from, stashed) =
                    (item.inside, matches!(self.handling, Handling::Stash(_)));
                relocate(
                    inventory,
                    Item {
                        dropped: true,
                        dropped_from,
                        stashed,
                        worn: false,
                        inside: None,
                        ..item.clone()
                    },
                );
                if stashed { "stashed" } else { "dropped" }
            }
            Handling::PickUp => {
                pick_up(inventory, item);
                "picked up"
            }
            Handling::Wear if !item.kind.is_armor() => return refuse("Only armor is worn."),
            Handling::Wear => {
                inventory.items.iter_mut().for_each(|other| other.worn = false);
                inventory.replace(Item {
                    worn: true,
                    dropped: false,
                    stashed: false,
                    dropped_from: None,
                    inside: None,
                    ..item.clone()
                });
                "put on"
            }
            Handling::TakeOff => {
                inventory.replace(Item { worn: false, ..item.clone() });
                "took off"
            }
            Handling::Edit(edited) => {
                let Item { id, inside, dropped, .. } = *item;
                let worn = item.worn && edited.kind.is_armor();
                let mut edited = Item { id, inside, dropped, worn, ..*edited.clone() };
                catalog::identify(&mut edited);
                inventory.replace(edited);
                "changed"
            }
        };
        Ok((verb, String::new()))
    }
}

fn stow(inventory: &mut Inventory, item: &Item, into: Option<ItemId>) -> Step<String> {
    let place = match into.map(|id| inventory.item(id)) {
        None => " to hand".into(),
        Some(None) => return refuse(GONE),
        Some(Some(container)) if inventory.is_within(container, item.id) => {
            return refuse(format!("{} cannot go inside itself.", item.name));
        }
        Some(Some(container)) => format!(" to {}", container.name),
    };
    let moved =
        Item { inside: into, worn: false, dropped: false, dropped_from: None, ..item.clone() };
    relocate(inventory, moved);
    Ok(place)
}

/// Back into its container, if that is still at hand.
pub fn pick_up(inventory: &mut Inventory, item: &Item) {
    let home = item.dropped_from.and_then(|id| inventory.item(id));
    let inside = home.filter(|it| it.is_container() && inventory.is_at_hand(it)).map(|it| it.id);
    let inside = if item.dropped { inside } else { item.inside };
    relocate(inventory, Item { inside, dropped: false, dropped_from: None, ..item.clone() });
}

/// Takes `moved` off its stack and puts it where it now says. A container keeps its id, and so its
/// contents.
fn relocate(inventory: &mut Inventory, mut moved: Item) {
    moved.stashed &= moved.dropped;
    let stays = |old: &Item| *old == Item { quantity: old.quantity, ..moved.clone() };
    if moved.is_container() {
        inventory.replace(moved);
    } else if !inventory.item(moved.id).is_some_and(stays) {
        for Item { id, split_from, uses_spent, .. } in inventory.take(moved.id, moved.quantity) {
            inventory.add(Item { id, split_from, uses_spent, ..moved.clone() });
        }
    }
}
