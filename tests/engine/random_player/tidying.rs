//! Removing and bringing back, and the DM's corrections.

use super::{RandomPlayer, named_it};
use crate::arena::*;
use crate::table::*;
use houserules::engine::Command;
use houserules::engine::durations::Until;
use houserules::rules::combat::prepared;
use houserules::rules::combat::*;
use houserules::rules::exploration::journey::*;
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::*;

use super::bookkeeping::swap_first_rule;

impl RandomPlayer {
    pub(super) fn tidying(&mut self, world: &World, who: CreatureId) -> Box<dyn Command> {
        use houserules::rules::downtime::ledger::SettleDebt;
        use houserules::rules::party::{prep::NextTable, restoring::*};
        let creature = self.among(world.creatures().map(|it| it.id));
        let monster = self.among(world.creatures().filter(|it| it.monster.is_some()).map(Some));
        let own = self.among(world.own_monsters.iter().map(Some)).map(|it| it.id);
        match self.up_to(15) {
            0 | 1 => {
                let party = world.party_ids().into_iter().map(Resting::plainly).collect();
                let rest = TakeRest { length: self.any(), party };
                Box::new(InterruptRest { rest, after: Seconds::MINUTE * self.up_to(200) })
            }
            2 => Box::new(SettleDebt { who, forgiven: self.flip() }),
            3 => Box::new(prepared::RunPrepared { id: named_it(world) }),
            4 if self.flip() => Box::new(prepared::DiscardFight),
            4 => Box::new(prepared::DeletePrepared { id: named_it(world) }),
            5 => {
                let monster = monster.cloned().unwrap_or_else(|| standard("Ogre"));
                Box::new(own_monsters::KeepMonster {
                    monster: Character {
                        id: own.filter(|_| self.flip()).unwrap_or_default(),
                        ..monster
                    },
                })
            }
            6 => Box::new(own_monsters::ForgetMonster { id: own.unwrap_or_default() }),
            7 => Box::new(Afflict {
                who: vec![creature],
                conditions: vec![self.any::<Condition>().into()],
                until: Until::Passed(Seconds::ROUND * (1 + self.up_to(20))),
                save: self.flip().then_some((Ability::Wisdom, 12)),
            }),
            8 => Box::new(area::HealSeveral {
                amount: flat(self.up_to(9)),
                targets: vec![(creature, self.any())],
            }),
            9 => swap_first_rule(world, templates().into_iter().nth(self.up_to(4) as usize)),
            10 if self.flip() => Box::new(EraseRemoved),
            10 => Box::new(NextTable { keeps_characters: self.flip() }),
            11 if self.flip() => Box::new(MakeCamp),
            11 => Box::new(EndJourney),
            _ => Box::new(BringBack { id: self.among(world.removed.iter().map(|it| it.id)) }),
        }
    }
}
