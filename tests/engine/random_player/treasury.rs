//! Coins by their kind, and what the party does with its stash.

use super::RandomPlayer;
use crate::table::*;
use houserules::engine::Command;
use houserules::rules::gear::handling::AddWare;
use houserules::rules::gear::money::{ReceiveCoins, coins_for};
use houserules::rules::gear::stash::{BuyFromStash, Stash};

impl RandomPlayer {
    pub(super) fn treasury(&mut self, world: &World, who: CreatureId) -> Box<dyn Command> {
        let amount = Money(self.up_to(3000).into());
        let (item, quantity) =
            (self.among(world.stash.items.iter().map(|it| it.id)), self.up_to(3));
        match self.up_to(6) {
            0 | 1 => Box::new(Stash::AddCoins(coins_for(amount))),
            2 => Box::new(Stash::Spend(amount)),
            3 => Box::new(Stash::Remove { item, quantity }),
            4 => Box::new(Stash::Take { item, quantity, who }),
            5 => {
                let ware = self.among(catalog::WARES.iter().map(Some)).unwrap();
                let purchase = AddWare { who, ware, quantity, inside: None, paying: true };
                Box::new(BuyFromStash { purchase })
            }
            _ => Box::new(ReceiveCoins { who, coins: coins_for(amount) }),
        }
    }
}
