//! For each chapter, a stretch of play that meets all of its numbers.

use super::sitting::Sitting;
use crate::arena::{several, standard, strike};
use crate::table::*;
use houserules::campaign::challenge::{Outcome, Stakes};
use houserules::campaign::downtime::{Activity, Lifestyle, Project};
use houserules::campaign::health::Ration;
use houserules::campaign::journey::{Pace, Plan};
use houserules::campaign::magic::{Boon, Scroll, Slot};
use houserules::campaign::story::{Goal, Morality, Order};
use houserules::engine::hit_points::Damage;
use houserules::engine::{Chapter, Rule};
use houserules::game::DamageType;
use houserules::game::damage::read_damage;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::checks::{challenge, difficulty};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::turns::NextTurn;
use houserules::rules::combat::{self, pacing};
use houserules::rules::downtime::{self, stretch};
use houserules::rules::exploration::{falling, journey, suffocation, underwater};
use houserules::rules::gear::encumbrance::Load;
use houserules::rules::gear::handling::AddItem;
use houserules::rules::magic::casting::Casting;
use houserules::rules::party::profile;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;
use houserules::rules::{self, health, magic, rest, story};
use houserules::text::keyed::Keyed;

fn basics(it: &mut Sitting) {
    let book = it.world.rulebook.clone();
    it.note((
        difficulty::ladder(&book),
        profile::over_cap(&book, &Profile { scores: [21; 6], ..Profile::named("") }),
    ));
    it.first().exhaustion = 1;
    it.note_state();
    let stakes = Stakes {
        name: "It".into(),
        target: 9,
        dc: 12,
        bonus: 0,
        xp: 100,
        outcomes: Default::default(),
    };
    let world = it.world.clone();
    it.note(
        [challenge::Difficulty::Easy, challenge::Difficulty::Moderate, challenge::Difficulty::Hard]
            .map(|level| level.dc(&world)),
    );
    it.note(
        Outcome::ALL
            .iter()
            .map(|&outcome| challenge::xp_for(&world, &stakes, outcome))
            .collect::<Vec<_>>(),
    );
    it.play(challenge::Prepare { challenge: None, stakes });
    let (challenge, [_, cleric, rogue, _]) = (it.world.challenges[0].id, it.party());
    for _ in 0..2 {
        let (test, against) = (Test::Skill(Skill::Stealth), challenge::Against::Rising);
        it.play(challenge::Attempt {
            challenge,
            who: vec![cleric, rogue],
            test,
            against,
            edge: Default::default(),
            helped: false,
        });
    }
}

fn characters(it: &mut Sitting) {
    let who = it.party()[0];
    it.play(story::alignment::Declare { who, order: Order::Lawful, morality: Morality::Good });
    for points in [-3, -3, 3, -3] {
        it.play(story::alignment::JudgeDeed { who, points });
    }
    it.play(RollTest::new(who, Test::Initiative));
    it.world.markers = [2; 3];
    let book = it.world.rulebook.clone();
    it.note(story::goals::is_overdue(
        &it.world,
        &Goal { id: GoalId::NONE, text: String::new(), long_term: false, session: 0 },
    ));
    it.note(story::renown::awards(&book));
}

fn gear(it: &mut Sitting) {
    for pounds in [0, 90, 130, 200, 300, 470, 700] {
        it.first().inventory_mut().unlisted = lb(pounds);
        let load = Load::of(&it.world, &it.world.characters[0]);
        it.note((load.carried, load.tiers, load.drag_limit));
        it.note_state();
    }
    it.first().profile.scores[0] = 8;
    it.note_state();
}

fn exploration(it: &mut Sitting) {
    let who = it.party()[0];
    for (height, onto) in [
        (5, falling::Surface::Ground),
        (45, falling::Surface::Water),
        (900, falling::Surface::Ground),
    ] {
        let cushion = falling::Cushion { reduction: 3, ..Default::default() };
        it.note(
            falling::Impact::of(&it.world.rulebook, Feet(height), onto, cushion).lands_in_round,
        );
        it.aside(|it| {
            it.play(falling::Fall {
                below: None,
                height: Feet(height),
                onto,
                fallers: vec![(who, cushion)],
            })
        });
    }
    it.aside(|it| {
        it.play(suffocation::SetBreathing {
            who: vec![who],
            breathing: suffocation::Breathing::Exert,
        });
        it.play(skip(Seconds::ROUND * 17));
        it.play(suffocation::SetBreathing {
            who: vec![who],
            breathing: suffocation::Breathing::Breathe,
        });
    });
    it.note(underwater::sight(&it.world));
    it.note(underwater::hindrance(&it.world.rulebook, underwater::Reach::Melee, true, false));
    for &pace in Pace::ALL {
        it.aside(|it| {
            let plan = Plan {
                hours_a_day: if pace == Pace::Slow { 23 } else { 13 },
                ..Plan::on_foot(pace)
            };
            it.play(journey::PlanJourney {
                destination: "there".into(),
                distance: Feet::miles(900),
                travelers: vec![who],
                plan,
            });
            it.play(journey::TravelDay { after_resting: false });
            it.note_state();
        });
    }
}

fn fighting(it: &mut Sitting) {
    let [fighter, cleric, ..] = it.party();
    it.world.milestones.encounters = 2;
    it.play(several(standard("Knight"), 1));
    let (knight, mut scene) =
        (it.world.creatures().last().unwrap().id, it.world.fight.clone().unwrap().scene);
    it.note(pacing::lopsided(&it.world, it.world.fight.as_ref().unwrap()));
    it.aside(|it| {
        it.play(pacing::EndFight { conclusion: pacing::Conclusion::Narrated, xp: 0 });
        it.note(it.world.milestones);
    });
    scene.lair = "It rumbles".into();
    it.play(combat::setup::SetScene { scene });
    it.world.characters[1].profile.scores[1] = 3;
    let order = it.world.fight.clone().unwrap().order;
    it.play(combat::initiative::Begin {
        surprised: Vec::new(),
        counts: order.iter().skip(1).take(5).map(|it| (it.leader(), 10)).collect(),
    });
    it.note(it.world.fight.clone().unwrap().order);
    it.play(Strike {
        flanking: true,
        rider: read_damage("1d8").unwrap(),
        ..strike(fighter, knight, "1d8")
    });
    it.play(strike(knight, fighter, "1d4"));
    it.play(combat::sundering::Sunder::new(strike(fighter, knight, "30"), ItemId::from_number(1)));
    it.play(combat::maneuvers::Tumble {
        who: knight,
        target: it.party()[0],
        is_bonus_action: false,
    });
    for dc in [10, 20] {
        let stunt = || combat::stunts::TryStunt {
            who: fighter,
            skill: Skill::Athletics,
            dc,
            cost: Default::default(),
        };
        it.aside(|it| (0..2).for_each(|_| it.play(stunt())));
        it.play(combat::lore::RecallLore { who: cleric, monster: knight, adjustment: 0 });
    }
    it.note(it.world.characters[1].lore.clone());
    (0..6).for_each(|_| it.play(NextTurn));
    it.note(pacing::is_dragging(&it.world, it.world.fight.as_ref().unwrap()));
}

fn wounds(it: &mut Sitting) {
    use health::{doctoring::*, first_aid::*, resurrection::*};
    let [who, helper, ..] = it.party();
    it.aside(|it| {
        (it.first().profile.max_hp, it.first().profile.resistances) = (29, vec![DamageType::Fire]);
        it.play(health::concentration::Concentrate { who, starts: true });
        it.play(deal(who, Damage { kind: DamageType::Fire, ..blow(27) }));
        it.first().temporary_hp = 9;
        it.note(houserules::engine::hit_points::is_bloodied(&it.world, &it.world.characters[0]));
        it.first().hp = 14;
        it.note(houserules::engine::hit_points::is_bloodied(&it.world, &it.world.characters[0]));
    });
    for drops in [0, 1] {
        it.aside(|it| {
            it.first().health.drops = drops;
            it.play(hit(who, 28));
            it.note_state();
            Aid::ALL.iter().for_each(|&aid| {
                it.aside(|it| it.play(FirstAid { patient: who, helper, aid, with_kit: false }))
            });
            it.play(skip(Seconds::HOUR));
        });
    }
    for (&spell, wait) in Revival::ALL.iter().zip([Seconds::ROUND * 2, Seconds::DAY * 2]) {
        it.aside(|it| {
            it.play(health::exhaustion::ChangeExhaustion { who, by: 6 });
            it.play(skip(wait));
            it.play(Revive { who, spell });
        });
    }
    for key in ["rare-limp", "rare-ribs", "limp", "ribs", "internal"] {
        it.aside(|it| {
            it.play(Doctor {
                who,
                treatment: Doctoring::Impose(health::injury_tables::kind(key).unwrap()),
            });
            let injury = it.first().health.injuries.first().map_or(InjuryId::NONE, |it| it.id);
            it.play(Doctor { who, treatment: Doctoring::Strain(injury) });
            it.play(Doctor { who, treatment: Doctoring::Tend(injury, helper) });
        });
    }
    it.play(Doctor {
        who,
        treatment: Doctoring::Impose(health::injury_tables::kind("ribs").unwrap()),
    });
    it.play(journey::PlanJourney {
        destination: "there".into(),
        distance: Feet::miles(90),
        travelers: vec![who],
        plan: Plan::on_foot(Pace::Slow),
    });
    it.play(journey::TravelDay { after_resting: false });
    it.play(Advance { span: Seconds::DAY, days: Days::Awake });
    it.note_state();
}

fn resting(it: &mut Sitting) {
    let who = it.party()[0];
    let first = it.first();
    (first.hp, first.profile.classes[0].dice_spent, first.profile.drained[0], first.exhaustion) =
        (1, 2, 5, 1);
    for (&care, &length) in rest::care::Care::ALL
        .iter()
        .flat_map(|care| RestLength::ALL.iter().map(move |length| (care, length)))
    {
        it.aside(|it| {
            it.play(TakeRest { length, party: vec![Resting { care, ..Resting::plainly(who) }] })
        });
    }
    it.aside(|it| it.play(Advance { span: Seconds::HOUR * 40, days: Days::Awake }));
    it.aside(|it| {
        let class = &mut it.first().profile.classes[0];
        (class.level, class.dice_spent) = (12, 8);
        it.play(rest::sleep::SleepInArmor { who, wears_it: true });
        it.play(skip(Seconds::DAY));
    });
    for (food, water) in [
        (Ration::Nothing, Ration::Full),
        (Ration::Scraps, Ration::Half),
        (Ration::Half, Ration::Full),
    ] {
        it.aside(|it| {
            it.play(rest::provisions::SetDiet { who, food, water });
            it.play(skip(Seconds::DAY * 7));
        });
    }
}

fn sorcery(it: &mut Sitting) {
    use magic::{attunement::*, boons::UseBoon, scrolls::*};
    let [target, who, ..] = it.party();
    for &boon in Boon::ALL {
        it.aside(|it| {
            it.first().hp = 9;
            it.play(magic::rites::PerformRites { who, boon, ..Default::default() });
            let gift = it.world.characters[1].inventory.items.last().unwrap().clone();
            it.play(UseBoon { who, gift: gift.id, targets: vec![target] });
            it.note((gift, it.world.characters[1].inventory.items.len()));
        });
    }
    let radiance =
        activities::named("radiance").options[0].actions[0].effect_mut().cloned().unwrap();
    it.first().statuses.push(status::Status::new(
        StatusId::from_number(77),
        status::StatusKind::Written(radiance),
    ));
    it.note(magic::rites::radiant_damage(&it.world, &it.world.characters[0], None, true));
    let (casting, ability) =
        (Casting { who, class: Some(ClassId::of("Cleric")), slot: 0 }, Ability::Wisdom);
    let focus = it.world.characters[1]
        .inventory
        .items
        .iter()
        .find(|item| item.name == "Amulet")
        .unwrap()
        .id;
    for _ in 0..2 {
        it.play(magic::overcharging::Overcharge { spell: None, casting, focus, level: 3, ability });
        it.play(skip(Seconds::DAY));
    }
    for key in [magic::spells::LAUGHTER, "bestow-curse"] {
        it.aside(|it| it.play(crate::arena::changed_spell(&it.world, who, target, 1, key, 15)));
    }
    let mut relic =
        item(Scroll { spell: "Fly".into(), level: 3, deciphered: true, ..Scroll::default() });
    (relic.magic.slot, relic.magic.cursed) = (Some(Slot::Head), true);
    for name in ["Helm", "Hat"] {
        it.play(AddItem { who, item: inventory::Item { name: name.into(), ..relic.clone() } });
        it.play(Attunement {
            who,
            id: it.world.characters[1].inventory.items.last().unwrap().id,
            bond: Bond::Attune,
        });
    }
    let scroll = it.world.characters[1].inventory.items.last().unwrap().id;
    it.play(Attunement { who, id: scroll, bond: Bond::Shed });
    for &reading in Reading::ALL {
        it.aside(|it| {
            it.play(ReadScroll { targets: vec![], option: 0, who, scroll, reading, ability });
            it.note(it.world.characters[1].inventory.items.len());
        });
    }
}

fn town(it: &mut Sitting, rule: &Rule) {
    let who = it.party()[0];
    it.world.characters.truncate(1);
    it.world.timers.retain(|timer| timer.who == who);
    it.play(rules::gear::money::Transact { who, amount: Money::gold(5000) });
    let wager = Money::gold(10);
    it.play(downtime::games::PlayGame {
        who,
        game: downtime::games::Game::Chess,
        wager,
        limit: wager,
        opponent: 2,
        cheats_against: None,
    });
    for (owner, pack_tactics) in [(None, false), (Some(10), true)] {
        it.play(downtime::animals::HandleAnimal {
            who,
            animal: "it".into(),
            hit_dice: 2,
            owner,
            allies: 1,
            pack_tactics,
            ..Default::default()
        });
    }
    for &lifestyle in Lifestyle::ALL.iter().filter(|_| rule.id == "lifestyle") {
        it.play(downtime::lifestyle::SetLifestyle { who, lifestyle });
        it.play(stretch::PassDays { days: 1 });
    }
    let is_its = |&&activity: &&Activity| {
        downtime::Pursuit::of(activity).rule.id == rule.id
            || (rule.id, activity) == ("downtime", Activity::Gamble)
    };
    for (&activity, grade) in Activity::ALL
        .iter()
        .filter(is_its)
        .flat_map(|activity| (0..4).map(move |grade| (activity, grade)))
    {
        let (subject, checks) = (
            "Longsword".into(),
            vec![if grade == 0 { "Performance" } else { "Athletics" }.into(); 3],
        );
        let item = it
            .first()
            .inventory
            .items
            .iter()
            .find(|item| item.name == "Longsword")
            .map(|item| item.id);
        let usual = downtime::usual(&it.world.rulebook, activity);
        let project = Project {
            subject,
            grade,
            checks,
            item,
            money: Money::gold(45),
            rushed: true,
            consumable: grade == 0,
            dc: usual.dc.max(5),
            ..usual
        };
        it.aside(|it| {
            it.first().profile.scores = [10 + 8 * grade; 6];
            it.first().profile.classes[0].kind = Some(houserules::game::ClassKind::Wizard);
            it.note(downtime::temple::discounted(&it.world.rulebook, wager));
            it.note(
                (downtime::Pursuit::of(activity).terms)(
                    &it.world,
                    &it.world.characters[0],
                    &project,
                )
                .time,
            );
            it.play(stretch::Assign { who, choice: stretch::Choice::Start(project) });
            it.play(stretch::PassDays { days: 5 });
            it.play(skip(Seconds::DAY));
            it.play(stretch::PassDays { days: 2 });
        });
    }
}

pub fn results(rule: &Rule, book: &Rulebook, luck: i32) -> String {
    let mut sitting = Sitting::new(book, luck);
    sitting.aside(|it| super::gallery::meet(it, rule.id));
    match rule.chapter {
        Chapter::Basics => basics(&mut sitting),
        Chapter::Story => characters(&mut sitting),
        Chapter::Gear => gear(&mut sitting),
        Chapter::Exploration => exploration(&mut sitting),
        Chapter::Combat => fighting(&mut sitting),
        Chapter::Health if rule.id == "exhaustion" => basics(&mut sitting),
        Chapter::Health => wounds(&mut sitting),
        Chapter::Rest => resting(&mut sitting),
        Chapter::Magic => sorcery(&mut sitting),
        Chapter::Downtime | Chapter::Own => town(&mut sitting, rule),
    }
    sitting.record
}
