//! Commands picked at random, sensible or not.

use crate::arena::*;
use crate::table::*;
use houserules::campaign::challenge::Stakes;
use houserules::campaign::journey::Plan;
use houserules::dice::Random;
use houserules::engine::Command;
use houserules::engine::d20::Edge;
use houserules::engine::durations::Until;
use houserules::engine::hit_points::Damage;
use houserules::game::Id;

use houserules::rules;
use houserules::rules::checks::challenge::*;
use houserules::rules::combat::prepared;
use houserules::rules::combat::*;
use houserules::rules::exploration::falling::*;
use houserules::rules::exploration::journey::*;
use houserules::rules::exploration::suffocation::SetBreathing;
use houserules::rules::gear::handling::*;
use houserules::rules::gear::money::Transact;
use houserules::rules::gear::stash::Stash;
use houserules::rules::health::afflictions::{Afflict, EndStatus, SetCondition};
use houserules::rules::health::concentration::Concentrate;
use houserules::rules::health::doctoring::*;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::first_aid::FirstAid;
use houserules::rules::health::injury_tables::TABLES;
use houserules::rules::health::resurrection::Revive;
use houserules::rules::health::stress::Stress;
use houserules::rules::party::advancement::{self, LevelUp};
use houserules::rules::party::choices::Choose;
use houserules::rules::party::roster::*;
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::provisions::SetDiet;
use houserules::rules::rest::taking::*;
use houserules::rules::time::clock::SetClock;
use houserules::text::keyed::Keyed;
use rand::RngExt;

pub struct RandomPlayer(pub Random);

/// In an order that owes nothing to their ids.
fn gear(world: &World, who: CreatureId) -> Vec<inventory::Item> {
    let Some(owner) = world.character(who) else { return Vec::new() };
    let mut items = owner.inventory.items.clone();
    items.sort_by_cached_key(|item| crate::recorded::item(owner, item));
    items
}

/// Of something that is not there.
fn gone<I: Id>() -> I {
    I::default().following()
}

fn named_it(world: &World) -> PreparedId {
    world.prepared.iter().find(|it| it.scene.name == "It").map_or(gone(), |it| it.id)
}

/// In place of the first of the table's own rules, which goes if there is no template.
struct SwapFirstRule(Option<language::OwnRule>);

impl Command for SwapFirstRule {
    fn run(&self, play: &mut houserules::engine::Play) -> houserules::engine::Step<String> {
        use houserules::rules::own::editing::*;
        let first = play.book().own.first().map(|it| it.key.clone());
        match (self.0.clone(), first) {
            (Some(rule), first) => {
                SaveOwnRule { rule: language::OwnRule { key: first.unwrap_or_default(), ..rule } }
                    .run(play)
            }
            (None, first) => DeleteOwnRule { key: first.unwrap_or_default() }.run(play),
        }
    }
}

impl RandomPlayer {
    pub fn up_to(&mut self, most: i32) -> i32 {
        self.0.random_range(0..=most)
    }

    pub fn among<T: Copy + Default>(&mut self, options: impl Iterator<Item = T>) -> T {
        let options: Vec<T> = options.collect();
        options
            .get(self.up_to((options.len() as i32 - 1).max(0)) as usize)
            .copied()
            .unwrap_or_default()
    }

    pub fn any<K: Keyed + Default>(&mut self) -> K {
        self.among(K::ALL.iter().copied())
    }

    pub fn flip(&mut self) -> bool {
        self.up_to(1) == 1
    }

    /// A preset with about a third of the gallery's popular rules.
    pub fn rulebook(&mut self) -> Rulebook {
        let mut book = Rulebook::of(self.any());
        let popular = rules::gallery::all().iter().filter(|it| it.table.is_empty());
        popular.filter(|_| self.up_to(2) == 0).for_each(|it| it.add_to(&mut book));
        book
    }

    pub fn setting(&mut self) -> Choose {
        let setting = self.among(rules::settings().map(Some)).unwrap();
        let (least, most) = setting.range();
        Choose::Settings(vec![(setting, if self.flip() { least } else { most })])
    }

    fn combat(&mut self, world: &World) -> Box<dyn Command> {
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
                Box::new(rules::gear::stash::AddLoot::one(self.any(), item))
            }
            0 | 1 => {
                let listing = self.among(stat_blocks(Edition::Of2024).iter().map(Some)).unwrap();
                Box::new(several(listing.monster(), self.up_to(3)))
            }
            2 | 3 => Box::new(initiative::Begin { counts: Vec::new() }),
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

    fn pursuit(
        &mut self,
        world: &World,
        who: CreatureId,
        other: CreatureId,
        item: ItemId,
    ) -> Box<dyn Command> {
        use houserules::rules::{downtime::*, magic::*, story::*};
        let casting = casting::Casting { who, class: None, slot: self.up_to(4) };
        match self.up_to(13) {
            0..=2 => {
                let subject = world
                    .character(who)
                    .and_then(|it| it.inventory.item(item))
                    .map_or("It".into(), |it| it.name.clone());
                let project = houserules::campaign::downtime::Project {
                    activity: self.any(),
                    subject,
                    money: Money::gold(self.up_to(20)),
                    grade: self.up_to(9),
                    checks: vec!["Stealth".into()],
                    days: self.up_to(6),
                    item: Some(item),
                    helps: Some(other),
                    rushed: self.flip(),
                    ..Default::default()
                };
                Box::new(stretch::Assign { who, choice: stretch::Choice::Start(project) })
            }
            3..=5 => Box::new(stretch::PassDays { days: self.up_to(6) }),
            6 => Box::new(rites::PerformRites {
                who,
                lavish: true,
                boon: self.any(),
                ..Default::default()
            }),
            7 => Box::new(boons::UseBoon { who, gift: item, targets: vec![other] }),
            8 => Box::new(overcharging::Overcharge {
                spell: None,
                casting,
                focus: item,
                level: self.up_to(9),
                ability: self.any(),
            }),
            9 => {
                let key = [spells::LAUGHTER, "bestow-curse"][self.up_to(1) as usize];
                Box::new(changed_spell(world, who, other, casting.slot, key, 15))
            }
            10 => Box::new(alignment::Declare { who, order: self.any(), morality: self.any() }),
            11 => Box::new(alignment::JudgeDeed { who, points: self.up_to(6) - 3 }),
            12 => Box::new(inspiration::Inspire { who, change: inspiration::Inspiring::Give }),
            _ => Box::new(games::PlayGame {
                who,
                game: self.any(),
                wager: Money::gold(1),
                limit: Money::gold(1),
                opponent: 2,
                cheats_against: self.flip().then_some(2),
            }),
        }
    }

    /// Removing and bringing back, and the DM's corrections.
    fn tidying(&mut self, world: &World, who: CreatureId) -> Box<dyn Command> {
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
            9 => Box::new(SwapFirstRule(templates().into_iter().nth(self.up_to(4) as usize))),
            10 if self.flip() => Box::new(EraseRemoved),
            10 => Box::new(NextTable { keeps_characters: self.flip() }),
            11 if self.flip() => Box::new(MakeCamp),
            11 => Box::new(EndJourney),
            _ => Box::new(BringBack { id: self.among(world.removed.iter().map(|it| it.id)) }),
        }
    }

    /// What house rules keep, the table's own among them.
    fn bookkeeping(&mut self, world: &World, who: CreatureId) -> Box<dyn Command> {
        use houserules::rules::own::Press;
        use houserules::rules::own::state::{ChangeTracker, Mark, Track, Tracked};
        use houserules::rules::story::{goals::*, renown::*};
        let counter =
            self.among(world.character(who).into_iter().flat_map(|it| &it.counters).map(Some));
        let guild = world.records.first().map_or(gone(), |it| it.id);
        let goal =
            world.character(who).and_then(|it| it.story.goals.first()).map_or(gone(), |it| it.id);
        let item = self.among(gear(world, who).iter().map(|item| item.id));
        let creature = self.among(world.creatures().map(|it| it.id));
        let own = self.among(world.rulebook.own.iter().map(|it| &*it.key));
        match self.up_to(21) {
            12..=15 => {
                let popular = rules::gallery::all().iter().filter(|it| it.table.is_empty());
                Box::new(rules::gallery::Pick {
                    card: self.among(popular.map(Some)).unwrap(),
                    is_in: self.up_to(5) > 0,
                })
            }
            16 => {
                Box::new(Mark { marked: vec![creature], key: own.into(), is_on: self.up_to(3) > 0 })
            }
            17 => Box::new(Track {
                tracked: Tracked { who, key: "usage".into(), item: Some(item) },
                is_on: true,
            }),
            18 => Box::new(rules::own::UseItem { who, item }),
            19 => Box::new(rules::gear::light::Light { who, id: item, lights: self.up_to(3) > 0 }),
            20 if self.flip() => Box::new(rules::rest::havens::SetHaven { is_in_one: self.flip() }),
            20 => Box::new(journal::Marker::Session),
            21 => Box::new(Press { creatures: vec![who], label: "Healing surge".into() }),
            0 => Box::new(SwapFirstRule(templates().into_iter().next())),
            1 | 2 => Box::new(Press { creatures: vec![who], label: "Witness a horror".into() }),
            3 => Box::new(ChangeTracker { tracked: tracked(who, "sanity"), by: self.up_to(8) - 6 }),
            4 => {
                let until = if self.flip() { Until::Passed(Seconds::HOUR) } else { Until::Removed };
                let kind = status::StatusKind::Own("unhinged".into());
                match world.character(who).and_then(|it| it.status(&kind)) {
                    Some(status) if world.rulebook.condition("unhinged").is_some() => {
                        Box::new(EndStatus { who, status: status.id })
                    }
                    _ => Box::new(Afflict {
                        who: vec![who],
                        conditions: vec![kind],
                        until,
                        save: None,
                    }),
                }
            }
            5 if self.up_to(3) > 0 => {
                let id = world.records.first().map_or(RecordId::NONE, |it| it.id);
                Box::new(rules::party::records::SaveRecord {
                    record: faction(id, "Guild", &vec![(2, "Agent".into())]),
                })
            }
            5 => Box::new(rules::party::records::DeleteRecord { id: guild }),
            6 | 7 => {
                Box::new(ChangeRenown { who: vec![who], faction: guild, by: self.up_to(3) - 1 })
            }
            8 => Box::new(SetGoal { who, text: "Go home".into(), long_term: self.flip() }),
            9 => Box::new(EndGoal { who, goal, achieved: self.flip() }),
            _ => Box::new(houserules::rules::party::advancement::UseCounter {
                who,
                counter: counter.map_or(gone(), |it| it.id),
                by: 1,
            }),
        }
    }

    pub fn command(&mut self, world: &World) -> Box<dyn Command> {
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
            0 => Box::new(Choose::Preset(self.any())),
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
            38 => Box::new(LevelUp { who, class: "Fighter".into(), rolls_hp: self.flip() }),
            39 => Box::new(if self.flip() {
                Stash::Split
            } else {
                Stash::AddMoney(Money(self.up_to(999).into()))
            }),
            _ => Box::new(RemoveCharacter { who }),
        }
    }
}
