//! What is done in a fight.

use super::{RandomPlayer, gear, gone, named_it};
use crate::arena::*;
use crate::table::*;
use houserules::engine::Command;
use houserules::engine::durations::Until;
use houserules::rules;
use houserules::rules::combat::prepared;
use houserules::rules::combat::*;
use houserules::rules::gear::stash::Hoard;
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::party::advancement::{self};

impl RandomPlayer {
    pub(super) fn combat(&mut self, world: &World) -> Box<dyn Command> {
        let [who, other] = [(); 2].map(|()| self.among(world.creatures().map(|it| it.id)));
        let blow = strike(who, other, "2d6 slashing + 1d4 fire");
        let item = self.among(gear(world, other).iter().map(|item| item.id));
        let place = self.up_to(6) as usize;
        let place = world
            .fight
            .as_ref()
            .and_then(|it| it.order.get(place))
            .map_or(gone(), |it| it.leader());
        match self.up_to(25) {
            20..=23 => {
                let Some(user) = world.character(who) else { return Box::new(NextTurn) };
                let all = usables(world, user);
                match self.among(all.iter().map(Some)) {
                    Some(what) => Box::new(Use::new(user, what.clone(), vec![other])),
                    None => Box::new(advancement::FillIn { who }),
                }
            }
            24 => {
                let spell = self.among(world.spells().map(|it| &*it.key)).into();
                Box::new(advancement::Learn { who, spell, knows: self.up_to(4) > 0 })
            }
            25 => {
                let item = self.among(library().items().iter().map(Some)).unwrap().item(None);
                Box::new(rules::gear::stash::AddLoot::one(
                    [Hoard::Stash, Hoard::Fight][self.up_to(1) as usize],
                    item,
                ))
            }
            0 | 1 => {
                let listing = self.among(stat_blocks(Edition::Of2024).iter().map(Some)).unwrap();
                Box::new(several(listing.monster(), self.up_to(3)))
            }
            2 | 3 => Box::new(initiative::Begin::default()),
            4 => {
                use initiative::Move::*;
                Box::new(initiative::Reorder {
                    who: place,
                    change: [Earlier, Later, Ungroup, To(10)][self.up_to(3) as usize],
                })
            }
            5 | 6 => Box::new(blow),
            7 => Box::new(sundering::Sunder::new(blow, item)),
            8 => Box::new(maneuvers::Disarm {
                strike: blow,
                item: Some(item),
                two_handed: self.flip(),
            }),
            9 => Box::new(stunts::TryStunt { who, skill: self.any(), dc: 12, cost: self.any() }),
            10 => {
                let untils = [
                    Until::Removed,
                    Until::EndOfNextTurn(Some(other)),
                    Until::Passed(Seconds::MINUTE),
                ];
                Box::new(Afflict {
                    who: vec![who],
                    conditions: vec![self.any::<Condition>().into()],
                    until: untils[self.up_to(2) as usize],
                    save: self.flip().then_some((Ability::Wisdom, 12)),
                })
            }
            11 => Box::new(setup::LeaveFight { who }),
            12 => Box::new(setup::JoinFight { who }),
            13 if self.flip() => Box::new(pacing::EndFight { conclusion: self.any(), xp: 10 }),
            13 if self.flip() => Box::new(prepared::SaveForLater { name: "It".into() }),
            13 => Box::new(prepared::SetUpPrepared { id: named_it(world) }),
            _ => Box::new(NextTurn),
        }
    }
}
