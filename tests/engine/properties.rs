//! What must hold whatever is played or typed.

use crate::table::*;
use houserules::campaign::challenge::Stakes;
use houserules::campaign::journey::Plan;
use houserules::campaign::units::WEIGHT;
use houserules::dice::{Dice, Random, seeded};
use houserules::exchange::save::Save;
use houserules::keyed::Keyed;
use houserules::play::{Answers, Ask, Command, Halt, History, apply};
use houserules::rulebook::Kind;
use houserules::rules::checks::{challenge::*, d20::Edge};
use houserules::rules::exploration::{falling::*, journey::*, suffocation::SetBreathing};
use houserules::rules::gear::stash::Stash;
use houserules::rules::gear::{handling::*, money::Transact};
use houserules::rules::health::{
    concentration::Concentrate, conditions::SetCondition, doctoring::*,
    exhaustion::ChangeExhaustion, first_aid::FirstAid, hit_points::Damage, injury_tables::TABLES,
    resurrection::Revive, stress::Stress,
};
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::{roster::*, sample::AddSampleParty, table::Choose};
use houserules::rules::rest::{outlook::Resting, provisions::SetDiet, taking::TakeRest};
use houserules::rules::time::clock::SetClock;
use houserules::rules::{self, stats};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use std::rc::Rc;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

struct Whim(Random);

impl Whim {
    fn up_to(&mut self, most: i32) -> i32 {
        self.0.random_range(0..=most)
    }

    fn among<T: Copy + Default>(&mut self, options: impl Iterator<Item = T>) -> T {
        let options: Vec<T> = options.collect();
        options
            .get(self.up_to((options.len() as i32 - 1).max(0)) as usize)
            .copied()
            .unwrap_or_default()
    }

    fn any<K: Keyed + Default>(&mut self) -> K {
        self.among(K::ALL.iter().copied())
    }

    fn flip(&mut self) -> bool {
        self.up_to(1) == 1
    }

    fn setting(&mut self) -> Choose {
        let setting = self.among(rules::settings().map(Some)).unwrap();
        let (least, most) = match setting.kind {
            Kind::Choice(names) => (0, names.len() as i32 - 1),
            Kind::Switch => (0, 1),
            Kind::Figure { least, most, .. } => (least, most),
        };
        Choose::Settings(vec![(setting, if self.flip() { least } else { most })])
    }

    fn command(&mut self, campaign: &Campaign) -> Box<dyn Command> {
        let everyone: Vec<Id> = campaign.party().map(|character| character.id).collect();
        let [who, other] =
            [(); 2].map(|()| self.among(campaign.characters.iter().map(|character| character.id)));
        let items = campaign
            .character(who)
            .map(|character| character.inventory.items.clone())
            .unwrap_or_default();
        let item = self.among(items.iter().map(|item| item.id));
        let inside =
            self.among(items.iter().filter(|item| item.is_container()).map(|item| Some(item.id)));
        let challenge = self.among(campaign.challenges.iter().map(|challenge| challenge.id));
        let handle = |handling| Box::new(Handle { who, item, handling });
        match self.up_to(40) {
            _ if everyone.is_empty() => Box::new(AddSampleParty),
            0 => Box::new(Choose::Preset(self.any())),
            1 | 2 => Box::new(self.setting()),
            3 => Box::new(heal(who, self.up_to(20))),
            4 => Box::new(ChangeExhaustion { who, by: self.up_to(4) - 2 }),
            5 => Box::new(SetCondition { who, condition: self.any(), present: self.flip() }),
            6 => Box::new(Fall {
                height: Feet(self.up_to(60).into()),
                onto: self.any(),
                fallers: vec![(who, Cushion::default())],
            }),
            7 => Box::new(SetBreathing { who: vec![who], breathing: self.any() }),
            8 => Box::new(skip(Seconds::ROUND * self.up_to(20))),
            9 => Box::new(SetClock(Time::at(1 + self.up_to(50), 8, 0))),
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
            22 => Box::new(Close(
                challenge,
                if self.flip() { Closing::EndNow } else { Closing::AwardXp },
            )),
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
            28 => Box::new(Doctor(who, Doctoring::Roll(TABLES[self.up_to(2) as usize]))),
            29 => Box::new(Doctor(who, Doctoring::Tend(self.up_to(2), other))),
            30 | 31 => {
                let resting =
                    Resting { care: self.any(), in_armor: self.flip(), ..Resting::plainly(who) };
                Box::new(TakeRest { length: self.any(), party: vec![resting] })
            }
            32 => Box::new(Advance(Seconds::HOUR * self.up_to(100), self.any())),
            33 => Box::new(Revive(who, self.any())),
            34 => Box::new(Stress(who, self.any())),
            35 => Box::new(SetDiet { who, food: self.any(), water: self.any() }),
            36 => Box::new(SitOut(who, self.flip())),
            37 => Box::new(Concentrate(who, true)),
            38 => Box::new(LevelUp { who, class: "Fighter".into(), rolls_hp: self.flip() }),
            39 => Box::new(if self.flip() {
                Stash::Split
            } else {
                Stash::AddMoney(Money(self.up_to(999).into()))
            }),
            _ => Box::new(RemoveCharacter(who)),
        }
    }
}

fn outcome(
    campaign: &Campaign,
    command: &dyn Command,
    seed: u64,
) -> Option<houserules::play::Applied> {
    let mut answers = Answers::new(seed);
    answers.roll_the_rest();
    apply(campaign, command, &mut answers).ok()
}

/// Plays a command with dice that depend on the question alone.
fn middling(campaign: &Campaign, command: &dyn Command) -> Campaign {
    let mut answers = Answers::new(0);
    loop {
        let question = match apply(campaign, command, &mut answers) {
            Ok(applied) => return applied.campaign,
            Err(Halt::Question(question)) => question,
            Err(Halt::Refused(cause)) => panic!("{cause}"),
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => Natural(9),
            Ask::Dice(dice) => Total((dice.range().0 + dice.range().1) as i32 / 2),
            Ask::Choice(_) => Answer::Option(0),
        };
        answers.give(question, answer);
    }
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn any_evening_stays_in_bounds_saves_whole_and_undoes_exactly(seed: u64) {
        let mut whim = Whim(seeded(seed));
        let mut history = History::new(Rc::new(Campaign::new(Id::default())), Vec::new());
        for _ in 0..150 {
            let (before, dice) = (history.campaign.clone(), whim.0.random());
            let command = whim.command(&before);
            let Some(applied) = outcome(&before, &*command, dice) else { continue };
            let after = applied.campaign.clone();
            prop_assert_eq!(&outcome(&before, &*command, dice).unwrap().campaign, &after);
            for character in &after.characters {
                prop_assert!((0..=stats::max_hp(&after, character).value).contains(&character.hp));
            }
            history.commit(applied);
            history.undo();
            prop_assert_eq!(&history.campaign, &before);
            history.redo();
            let loaded = Save::read(&Save::new(history.campaign.clone()).write()).unwrap();
            prop_assert_eq!(&*loaded.campaign, &after);
        }
        prop_assert!(history.entries.len() > 40, "most commands should go through");
    }

    #[test]
    fn one_long_advance_brings_what_many_short_ones_do(seed: u64) {
        let mut whim = Whim(seeded(seed));
        let mut campaign = Campaign::new(Id::default());
        for _ in 0..60 {
            let command = whim.command(&campaign);
            campaign = outcome(&campaign, &*command, whim.0.random()).map_or(campaign, |applied| applied.campaign);
        }
        campaign.real_dice = Roller::ALL.to_vec();
        let days = whim.any();
        let at_once = middling(&campaign, &Advance(Seconds::DAY * 5, days));
        let mut in_steps = campaign;
        while in_steps.now < at_once.now {
            let step = (Seconds::MINUTE * (1 + whim.up_to(900))).min(at_once.now.since(in_steps.now));
            in_steps = middling(&in_steps, &Advance(step, days));
        }
        prop_assert_eq!(in_steps, at_once);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_readable_dice_roll_within_their_range(text in "([0-9]{0,2}d[0-9%]{1,2}(kh|dl2|!|ro<3|min2)?|[0-9]{1,9}|[-+*/()x ]|adv|.){1,6}") {
        match Dice::read(&text) {
            Ok(dice) => {
                let (least, most) = dice.range();
                prop_assert!((least..=most).contains(&dice.roll(&mut seeded(1)).total));
            }
            Err(misread) => prop_assert!(misread.at <= text.chars().count()),
        }
    }

    #[test]
    fn any_weight_reads_back_as_it_is_shown(thousandths in 0..limits::WEIGHT.0, metric: bool) {
        let units = if metric { Units::Metric } else { Units::Imperial };
        let field = WEIGHT.unit(units).figure(thousandths);
        prop_assert_eq!(WEIGHT.read(&field, units, 0, limits::WEIGHT.0), Ok(thousandths));
    }
}
