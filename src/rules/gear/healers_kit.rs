//! Healer's kits, which are items with ten uses each.

use crate::campaign::inventory::Item;
use crate::engine::{Play, Step, World};
use crate::game::{CreatureId, limits};
use crate::text::words::count;

pub const NAME: &str = "Healer's Kit";

pub fn is_kit(item: &Item) -> bool {
    item.ware == "healers-kit" || item.magic.boon == Some(crate::campaign::magic::Boon::Nature)
}

pub fn uses_in(kits: &Item) -> i32 {
    kits.quantity * limits::KIT_USES - kits.uses_spent
}

fn at_hand(world: &World) -> Vec<(CreatureId, &Item)> {
    let mut kits = Vec::new();
    for owner in world.party() {
        let usable = owner
            .inventory
            .items
            .iter()
            .filter(|item| is_kit(item) && owner.inventory.is_at_hand(item));
        kits.extend(usable.map(|kit| (owner.id, kit)));
    }
    kits
}

pub fn party_uses(world: &World) -> i64 {
    at_hand(world).iter().map(|(_, kits)| i64::from(uses_in(kits))).sum()
}

/// Uses `user`'s own kit if they have one, and otherwise an ally's. Says whether there was any.
pub fn spend_use(play: &mut Play, user: CreatureId) -> Step<bool> {
    let kits = at_hand(&play.world);
    let Some(&(owner, kit)) = kits.iter().find(|(owner, _)| *owner == user).or(kits.first()) else {
        return Ok(false);
    };
    let (kit, left) = (
        Item { uses_spent: (kit.uses_spent + 1) % limits::KIT_USES, ..kit.clone() },
        uses_in(kit) - 1,
    );
    let (id, is_empty) = (kit.id, kit.uses_spent == 0);
    let inventory = play.character_mut(owner)?.inventory_mut();
    inventory.replace(kit);
    if is_empty {
        inventory.take(id, 1);
    }
    play.say(format!("{}'s healer's kit has {} left.", play.name(owner), count(left, "use")));
    Ok(true)
}
