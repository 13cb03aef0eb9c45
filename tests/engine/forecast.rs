//! Forecasts. The exact chances were worked out by enumeration, apart from the engine.

use crate::arena::*;
use crate::gallery::card;
use crate::table::*;
use houserules::campaign::fight::{Foes, Prepared, Scene};
use houserules::campaign::weapon::Attack;
use houserules::forecast::*;
use houserules::rules::party::sample::AddSampleParty;
use houserules::text::keyed::Keyed;

pub fn fight(foes: &[(Character, i32)]) -> Prepared {
    let foes =
        foes.iter().map(|(monster, count)| Foes::new(monster.clone(), *count, true)).collect();
    Prepared {
        id: PreparedId::NONE,
        scene: Scene { name: "Test".into(), ..Scene::default() },
        foes,
    }
}

/// Without characters of its own, a table's forecast is for the sample party.
pub fn plan(table: &Table, foes: &[(&str, i32)]) -> Plan {
    let named =
        |&(name, count): &(&str, i32)| (of_edition(table.world.rulebook.edition(), name), count);
    Plan::new(table.world.campaign.clone(), vec![fight(&Vec::from_iter(foes.iter().map(named)))])
}

pub fn standard_plan(foes: &[(&str, i32)]) -> Plan {
    plan(&Table::under(Preset::Standard2024), foes)
}

pub fn totals(plan: &Plan, runs: i32) -> Totals {
    let totals = Forecast::new(plan).unwrap().play(0..runs);
    assert_eq!(totals.first_stop, None);
    totals
}

#[track_caller]
fn assert_near(estimate: Estimate, exact: f64) {
    assert!((estimate.mean - exact).abs() <= estimate.margin, "{estimate:?} is not {exact}");
}

/// Whose blows always deal this much, and who cannot be beaten.
pub fn brute(damage: &str) -> Character {
    let mut brute = bestiary::improvised("Brute", 9000);
    brute.profile.attacks = vec![Attack {
        name: "Fist".into(),
        to_hit: 30,
        damage: damage.into(),
        ..Attack::default()
    }];
    brute
}

pub fn titles(plan: &Plan, run: i32) -> Vec<String> {
    Forecast::new(plan).unwrap().journal(0, run).into_iter().map(|it| it.title).collect()
}

pub fn times(titles: &[String], words: &str) -> usize {
    titles.iter().filter(|it| it.contains(words)).count()
}

#[test]
fn a_riding_horse_beats_a_camel_76_times_in_100() {
    let plan = Plan {
        side: vec![Foes::new(standard("Riding Horse"), 1, true)],
        ..standard_plan(&[("Camel", 1)])
    };
    let wins = totals(&plan, 4000).books[0].estimate(Measure::Win);
    assert_near(wins, 0.760);
    // That is with a tie for initiative rolled off. Our ruling gives it to the horse.
    assert_near(wins, 0.764);
}

#[test]
fn a_mirror_match_is_even() {
    let plan =
        Plan { side: vec![Foes::new(standard("Wolf"), 2, true)], ..standard_plan(&[("Wolf", 2)]) };
    let plan = Plan { tactics: Tactics { foes: Aiming::Focused, ..plan.tactics }, ..plan };
    assert_near(totals(&plan, 2000).books[0].estimate(Measure::Win), 0.5);
}

#[test]
fn unaided_death_saves_kill_40_in_100() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    let plan = Plan::new(table.world.campaign.clone(), vec![fight(&[(brute("10"), 1)])]);
    let findings = &totals(&plan, 3000).books[0];
    assert_near(findings.estimate(Measure::Death), 0.4049);
    assert_eq!([Measure::Win, Measure::Drop].map(|it| findings.estimate(it).mean), [0.0, 1.0]);
}

#[test]
fn a_run_ends_just_as_its_commands_do_when_played_normally() {
    let hard = [("Troll", 1), ("Magmin", 2), ("Mage", 1)];
    for (index, &preset) in Preset::ALL.iter().enumerate() {
        let mut table = Table::under(preset);
        let cards = houserules::rules::gallery::all().iter().filter(|it| it.fights);
        cards
            .skip(index)
            .step_by(Preset::ALL.len())
            .for_each(|it| it.add_to(&mut table.world.rulebook));
        let mut day = plan(&table, &[("Wolf", 4)]);
        day.fights.extend(
            [plan(&table, &[("Ghoul", 2)]), plan(&table, &hard)].map(|it| it.fights[0].clone()),
        );
        let forecast = Forecast::new(&day).unwrap();
        for run in 0..3 {
            let mut commands = 0;
            let normal = forecast.run(0, run, Some(&mut |_| commands += 1)).unwrap();
            assert_eq!(forecast.run(0, run, None).unwrap(), normal, "{preset:?}, run {run}");
            assert!(commands > 20);
        }
    }
}

#[test]
fn the_numbers_depend_on_the_seed_and_not_on_how_the_runs_are_shared_out() {
    let plan = standard_plan(&[("Ogre", 2)]);
    let mut shared = Forecast::new(&plan).unwrap().play(25..40);
    shared.add(totals(&plan, 25));
    assert_eq!(shared, totals(&plan, 40));
    assert_ne!(shared, totals(&Plan { seed: 2, ..plan }, 40));
}

#[test]
fn a_rule_that_matters_stands_out_and_one_that_does_not_is_noise() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    let mut plan = Plan::new(table.world.campaign.clone(), vec![fight(&[(brute("10"), 1)])]);
    table.set("dying.failures", 1);
    plan.rival = Some(table.world.rulebook.clone());
    let compared = totals(&plan, 600);
    // One failure kills, unless a 20 or three successes come first: 1 − 0.05 × 1.75 − 0.125.
    assert_near(compared.books[1].estimate(Measure::Death), 0.7875);
    assert_near(compared.change(Measure::Death), 0.7875 - 0.4049);
    assert!(!compared.change(Measure::Death).is_noise());
    assert!(
        compared.change(Measure::Win).is_noise() && compared.change(Measure::Rounds).is_noise()
    );
}

#[test]
fn the_party_takes_the_longest_rest_that_fits_between_fights() {
    let mut day = standard_plan(&[("Rat", 1)]);
    day.fights.push(day.fights[0].clone());
    let rests = |day: &Plan, pause| {
        let titles = titles(&Plan { tactics: Tactics { pause, ..day.tactics }, ..day.clone() }, 0);
        [times(&titles, "Short rest"), times(&titles, "Long rest")]
    };
    let pauses = [Pause::None, Pause::Hour, Pause::Night, Pause::Week];
    assert_eq!(pauses.map(|it| rests(&day, it)), [[0, 0], [1, 0], [0, 1], [0, 1]]);
    card("gritty").add_to(&mut std::rc::Rc::make_mut(&mut day.campaign).rulebook);
    assert_eq!(pauses.map(|it| rests(&day, it)), [[0, 0], [0, 0], [1, 0], [0, 1]]);
}

#[test]
fn spending_is_held_to_its_setting() {
    let plan = Plan::new(
        Table::under(Preset::Standard2024).world.campaign,
        vec![fight(&[(brute("0"), 1)])],
    );
    let left = |spending| {
        let plan = Plan { tactics: Tactics { spending, ..plan.tactics }, ..plan.clone() };
        let outcome = Forecast::new(&plan).unwrap().run(0, 0, None).unwrap();
        assert!(outcome.stalled && outcome.rounds == LAST_ROUND);
        outcome.slots
    };
    // A third-level cleric and wizard have six slots each.
    assert_eq!(
        [Spending::Freely, Spending::Half, Spending::Never].map(left),
        [(0, 12), (6, 12), (12, 12)]
    );
}

#[test]
fn a_breath_catches_as_many_as_the_dm_says_and_the_fallen_are_healed() {
    let mut plan = standard_plan(&[("Red Dragon Wyrmling", 1)]);
    plan.tactics.catches = 4;
    let all: Vec<String> = (0..6).flat_map(|run| titles(&plan, run)).collect();
    assert!(times(&all, "uses Fire Breath on 4 creatures") >= 4, "{all:?}");
    assert!(times(&all, "Ilsabet casts Healing Word") > 0, "{all:?}");
}

#[test]
fn what_the_policy_never_used_is_listed() {
    let unused = totals(&standard_plan(&[("Ogre", 2), ("Shadow", 1)]), 30).unused();
    let has = |who: &str, name: &str| unused.contains(&(who.into(), name.into()));
    assert!(
        has("Shadow", "part of Draining Swipe")
            && has("Ilsabet", "Hold Person")
            && !has("Ilsabet", "Channel Divinity")
            && has("Vesh", "Mage Hand"),
        "{unused:?}"
    );
    assert!(
        !has("Pim", "Sneak Attack")
            && !has("Vesh", "Scorching Ray")
            && !has("Brakka", "Action Surge"),
        "{unused:?}"
    );
}

#[test]
fn the_party_starts_whole_unless_it_is_taken_as_it_is_and_the_dead_stay_out() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(AddSampleParty);
    let [brakka, ilsabet] = [0, 1].map(|at| table.world.characters[at].id);
    table.play(hit(brakka, 20));
    table.play(hit(ilsabet, 200));
    table.summon("Wolf");
    let mut plan = Plan::new(
        table.world.campaign.clone(),
        vec![fight(&[(bestiary::improvised("Straw", 1), 1)])],
    );
    plan.fights[0].foes[0].monster.profile.scores[0] = 1;
    plan.tactics.spending = Spending::Never;
    let hp = |is_rested| {
        Forecast::new(&Plan { is_rested, ..plan.clone() }).unwrap().run(0, 0, None).unwrap().hp
    };
    assert_eq!([hp(true), hp(false)], [(66, 66), (46, 66)]);
}

#[test]
fn too_much_is_refused() {
    let plan = standard_plan(&[("Wolf", 36)]);
    let refusal = |plan: Plan| Forecast::new(&plan).err().unwrap_or_default();
    assert_eq!(plan.check(), Ok(()));
    assert_eq!(
        refusal(standard_plan(&[("Wolf", 37)])),
        "The limit is 40 combatants in a forecast."
    );
    assert_eq!(refusal(Plan { runs: 100_001, ..plan.clone() }), "Runs must be from 1 to 100,000.");
    assert_eq!(
        refusal(Plan { fights: vec![plan.fights[0].clone(); 9], ..plan.clone() }),
        "The limit is 8 fights in a forecast."
    );
    assert_eq!(refusal(Plan { fights: vec![], ..plan }), "Each fight needs a foe.");
}

#[test]
fn a_troll_is_met_with_fire_and_a_rat_with_no_slot() {
    let troll = titles(&standard_plan(&[("Troll", 1)]), 0);
    assert!(times(&troll, "Vesh casts") > 0 && times(&troll, "Magic Missile") == 0, "{troll:?}");
    let rat = Forecast::new(&standard_plan(&[("Rat", 1)])).unwrap().play(0..20);
    assert_eq!(rat.books[0].estimate(Measure::SlotsLeft).mean, 1.0);
}

#[test]
fn every_class_gets_through_a_day_with_all_the_spells_of_its_list() {
    use houserules::game::ClassKind;
    for preset in BOTH {
        for classes in ClassKind::ALL.chunks(5) {
            let mut table = Table::under(preset);
            for class in classes {
                let who = table.hero(&[(class.label(), 11)], [14; 6]);
                table.gain(who, "Rapier", None);
                let is_theirs = |it: &&std::rc::Rc<language::Activity>| {
                    it.level <= 6
                        && it.spell.iter().flat_map(|it| &it.classes).any(|it| it == class.key())
                };
                let spells =
                    table.world.spells().filter(is_theirs).map(|it| it.key.clone()).collect();
                table.world.characters.last_mut().unwrap().profile.spells = spells;
            }
            let mut day = plan(&table, &[("Wraith", 2), ("Mage", 2)]);
            day.fights.extend(plan(&table, &[("Adult Red Dragon", 2)]).fights);
            let runs = std::env::var("SOAK_RUNS").map_or(3, |it| it.parse().unwrap());
            assert!(
                totals(&day, runs).books[0].estimate(Measure::SlotsLeft).mean < 1.0,
                "{classes:?}"
            );
        }
    }
}

fn soak(preset: Preset) {
    let (table, mut faults) = (Table::under(preset), Vec::new());
    for (block, seed) in stat_blocks(table.world.rulebook.edition()).iter().zip(0..) {
        let plan = Plan {
            seed,
            ..Plan::new(table.world.campaign.clone(), vec![fight(&[(block.monster(), 1)])])
        };
        let runs = std::env::var("SOAK_RUNS").map_or(1, |it| it.parse().unwrap());
        let forecast = Forecast::new(&plan).unwrap();
        let fault = (0..runs)
            .find_map(|run| forecast.run(0, run, None).and_then(|it| it.end.validate()).err());
        faults.extend(fault.map(|fault| format!("{}: {fault}", block.name)));
    }
    assert_eq!(faults, [""; 0], "{preset:?}");
}

#[test]
fn every_monster_fights_the_sample_party_under_the_2024_presets() {
    Preset::ALL.iter().filter(|&&it| Rulebook::of(it).is_2024()).for_each(|&it| soak(it));
}

#[test]
fn every_monster_fights_the_sample_party_under_the_2014_presets() {
    Preset::ALL.iter().filter(|&&it| Rulebook::of(it).is_2014()).for_each(|&it| soak(it));
}

#[test]
fn allies_and_foes_of_one_kind_take_their_turns_apart() {
    let (mut table, mut ally) = (Table::under(Preset::Standard2024), standard("Wolf"));
    ally.monster.as_mut().unwrap().ally = true;
    table.play(several(ally, 2));
    table.play(several(standard("Wolf"), 2));
    assert_eq!(table.order(), ["Wolf ×2", "Wolf ×2"]);
}
