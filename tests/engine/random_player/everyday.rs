//! The commands that the recorded plays are made of. Any change to their odds changes every snapshot.

use super::{RandomPlayer, gear, gone};
use crate::table::*;
use houserules::campaign::challenge::Stakes;
use houserules::campaign::journey::Plan;
use houserules::engine::Command;
use houserules::engine::d20::Edge;
use houserules::engine::hit_points::Damage;
use houserules::rules::checks::challenge::*;
use houserules::rules::exploration::falling::*;
use houserules::rules::exploration::journey::*;
use houserules::rules::exploration::suffocation::SetBreathing;
use houserules::rules::gear::handling::*;
use houserules::rules::gear::money::Transact;
use houserules::rules::gear::stash::Stash;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::concentration::Concentrate;
use houserules::rules::health::doctoring::*;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::first_aid::FirstAid;
use houserules::rules::health::injury_tables::TABLES;
use houserules::rules::health::resurrection::Revive;
use houserules::rules::health::stress::Stress;
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::presets::SwitchPreset;
use houserules::rules::party::roster::*;
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::provisions::SetDiet;
use houserules::rules::rest::taking::*;
use houserules::rules::time::clock::SetClock;

impl RandomPlayer {
    pub fn everyday(&mut self, world: &World) -> Box<dyn Command> {
        let everyone: Vec<CreatureId> = world.party().map(|character| character.id).collect();
        let [who, other] =
            [(); 2].map(|()| self.among(world.characters.iter().map(|character| character.id)));
        let items = gear(world, who);
        let item = self.among(items.iter().map(|item| item.id));
        let inside =
            self.among(items.iter().filter(|item| item.is_container()).map(|item| Some(item.id)));
        let challenge = self.among(world.challenges.iter().map(|challenge| challenge.id));
        let handle = |handling| Box::new(Handle { who, item, handling });
        match self.up_to(102) {
            _ if everyone.is_empty() => Box::new(AddSampleParty),
            41..=60 => self.combat(world),
            61..=72 => self.pursuit(world, who, other, item),
            73..=82 => self.tidying(world, who),
            83.. => self.bookkeeping(world, who),
            0 => Box::new(SwitchPreset { preset: self.any() }),
            1 | 2 => Box::new(self.setting()),
            3 => Box::new(heal(who, self.up_to(20))),
            4 => Box::new(ChangeExhaustion { who, by: self.up_to(4) - 2 }),
            5 => Box::new(SetCondition { who, condition: self.any(), present: self.flip() }),
            6 => Box::new(Fall {
                below: Some(other),
                height: Feet(self.up_to(60).into()),
                onto: self.any(),
                fallers: vec![(who, Cushion::default())],
            }),
            7 => Box::new(SetBreathing { who: vec![who], breathing: self.any() }),
            8 => Box::new(skip(Seconds::ROUND * self.up_to(20))),
            9 => Box::new(SetClock { time: Time::at(1 + self.up_to(50), 8, 0) }),
            10 | 11 => {
                let ware = self.among(catalog::WARES.iter().map(Some)).unwrap();
                Box::new(AddWare {
                    who,
                    ware,
                    quantity: self.up_to(3),
                    inside,
                    paying: self.flip(),
                })
            }
            12 => handle(Handling::Move(1, inside)),
            13 => handle(Handling::Give(1, other)),
            14 => handle(
                [Handling::Drop(1), Handling::PickUp, Handling::Wear, Handling::Remove(1)]
                    [self.up_to(3) as usize]
                    .clone(),
            ),
            15 => Box::new(Transact { who, amount: Money((self.up_to(4000) - 2000).into()) }),
            16 => {
                let (means, terrain, going) = (self.any(), Some(self.any()), vec![self.any()]);
                let plan = Plan {
                    means,
                    terrain,
                    going,
                    hours_a_day: self.up_to(24),
                    ..Plan::on_foot(self.any())
                };
                Box::new(PlanJourney {
                    destination: "there".into(),
                    distance: Feet::miles(self.up_to(200)),
                    travelers: everyone,
                    plan,
                })
            }
            17 | 18 => Box::new(TravelDay { after_resting: self.flip() }),
            19 => {
                let stakes = Stakes {
                    name: "It".into(),
                    target: self.up_to(3),
                    dc: 12,
                    bonus: 3,
                    xp: 100,
                    outcomes: Default::default(),
                };
                Box::new(Prepare { challenge: self.flip().then_some(challenge), stakes })
            }
            20 | 21 => {
                let (test, against) = (Test::Skill(self.any()), Against::Rising);
                Box::new(Attempt {
                    challenge,
                    who: everyone,
                    test,
                    against,
                    edge: Edge::Straight,
                    helped: false,
                })
            }
            22 => Box::new(Close {
                id: challenge,
                closing: if self.flip() { Closing::EndNow } else { Closing::AwardXp },
            }),
            23 => Box::new(SetState {
                who,
                hp: self.up_to(40),
                temporary_hp: 0,
                exhaustion: self.up_to(6),
                xp: 0,
                dead: false,
            }),
            24..=26 => Box::new(deal(
                who,
                Damage { kind: self.any(), critical: self.flip(), ..blow(self.up_to(30)) },
            )),
            27 => Box::new(FirstAid {
                patient: who,
                helper: other,
                aid: self.any(),
                with_kit: self.flip(),
            }),
            28 => {
                Box::new(Doctor { who, treatment: Doctoring::Roll(TABLES[self.up_to(2) as usize]) })
            }
            29 => {
                let number = (self.up_to(2) as usize).wrapping_sub(1);
                let injury = world.character(who).and_then(|it| it.health.injuries.get(number));
                Box::new(Doctor {
                    who,
                    treatment: Doctoring::Tend(injury.map_or(gone(), |it| it.id), other),
                })
            }
            30 | 31 => {
                let resting =
                    Resting { care: self.any(), in_armor: self.flip(), ..Resting::plainly(who) };
                Box::new(TakeRest { length: self.any(), party: vec![resting] })
            }
            32 => Box::new(Advance { span: Seconds::HOUR * self.up_to(100), days: self.any() }),
            33 => Box::new(Revive { who, spell: self.any() }),
            34 => Box::new(Stress { who, stressor: self.any() }),
            35 => Box::new(SetDiet { who, food: self.any(), water: self.any() }),
            36 => Box::new(SitOut { who, sits_out: self.flip() }),
            37 => Box::new(Concentrate { who, starts: true }),
            38 => Box::new(LevelUp {
                who,
                class: "Fighter".into(),
                rolls_hp: self.flip(),
                ..Default::default()
            }),
            39 => Box::new(if self.flip() {
                Stash::Split
            } else {
                Stash::AddMoney(Money(self.up_to(999).into()))
            }),
            _ => Box::new(RemoveCharacter { who }),
        }
    }
}
