//! What the party owns together. It lies somewhere safe, so nobody carries it.

use super::handling::watch_load;
use super::money;
use crate::rules::kit::*;

pub enum Stash {
    AddMoney(Money),
    /// Gives each member of the party an equal share of the coins, and keeps the odd copper.
    Split,
    Take {
        item: ItemId,
        quantity: i32,
        who: Id,
    },
}

impl Command for Stash {
    fn run(&self, play: &mut Play) -> Step<String> {
        let party = play.world.party_ids();
        watch_load(play, &party, &mut |play| {
            let stash = Rc::make_mut(&mut play.world.stash);
            match *self {
                Self::AddMoney(amount) => {
                    money::receive(stash, amount, None);
                    Ok(format!("Stashed {amount}"))
                }
                Self::Split => {
                    let (total, ways) = (money::worth(stash, ItemKind::Coins), party.len() as i32);
                    let share = total / ways;
                    if share == Money::ZERO {
                        return refuse("There is not enough in the stash to split.");
                    }
                    stash.items.retain(|item| item.kind != ItemKind::Coins);
                    money::receive(stash, total - share * ways, None);
                    for &who in &party {
                        money::receive(play.character_mut(who)?.inventory_mut(), share, None);
                    }
                    Ok(format!("Split the stash: {share} each"))
                }
                Self::Take { item, quantity, who } => {
                    let taken = stash.take(item, quantity.max(1));
                    let Some(what) = taken.first().map(|item| item.counted()) else {
                        return refuse("That item is no longer there.");
                    };
                    play.character_mut(who)?.inventory_mut().put(taken, None);
                    Ok(format!("{} took {what} from the stash", play.name(who)))
                }
            }
        })
    }
}
