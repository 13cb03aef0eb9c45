//! Random plays still come out as they were recorded. This guards a change that should alter no
//! result; the figures themselves are pinned by the other tests.
//!
//! `RECORD=folder cargo test recorded` records them anew, and writes each out in full, to compare.

use crate::random_player::RandomPlayer;
use crate::table::*;
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::dice::seeded;
use houserules::engine::d20::D20;
use houserules::engine::{Answers, Ask, Command, Halt, apply, conditions, stats};
use houserules::game::Movement;
use houserules::rules::gear::money;
use houserules::rules::story::{inspiration, renown};
use houserules::text::keyed::Keyed;

const PLAYS: u64 = 42;
const STEPS: u64 = 120;

pub fn item(owner: &Character, item: &Item) -> String {
    let holders: Vec<&str> = owner.inventory.around(item).map(|it| it.name.as_str()).collect();
    let states = (item.worn, item.dropped, item.uses_spent, item.weapon.hp_lost);
    format!("{} {holders:?} {states:?}", item.counted())
}

/// What the table can see of a creature, however it is stored.
pub fn creature(world: &World, it: &Character) -> String {
    let effects = stats::effects(world, it);
    let attack = Test::Attack { ability: Ability::Strength, ranged: false, proficient: true };
    let tests = [Test::Skill(Skill::Perception), Test::Save(Ability::Wisdom), attack];
    let rolls = tests.map(|test| D20::under(&effects, &it.profile, &test).summary());
    let mut conditions = conditions::current(world, it);
    conditions.sort();
    let gear = it.inventory.items.iter().filter(|item| item.kind != ItemKind::Coins);
    let mut gear: Vec<String> = gear.map(|each| item(it, each)).collect();
    gear.sort();
    let figures = [
        it.hp,
        stats::max_hp(world, it).value,
        it.temporary_hp,
        stats::armor_class(world, it),
        stats::speed(world, it, Movement::Walk).value.0 as i32,
        it.exhaustion,
        it.xp,
        it.health.death_failures,
        inspiration::held(world, it),
        it.counters.iter().map(|counter| counter.used).sum(),
        it.profile.classes.iter().map(|class| class.dice_left()).sum(),
        world.records.iter().map(|faction| renown::with(faction).of(it)).sum(),
    ];
    let injuries: Vec<&str> = it.health.injuries.iter().map(|it| it.name.as_str()).collect();
    let (purse, name) = (money::worth(&it.inventory, ItemKind::Coins), it.name());
    format!(
        "{name} {} {figures:?} {rolls:?} {conditions:?} {injuries:?} {purse}\n  {gear:?}\n",
        it.dead
    )
}

pub fn in_view(world: &World) -> String {
    let turn = world.fight.as_ref().map(|fight| (fight.round, fight.turn));
    let creatures: String = world.creatures().map(|it| creature(world, it)).collect();
    format!("{} {turn:?}\n{creatures}", world.now.0)
}

/// Every roll and choice comes from `luck`, so that making an id moves no die.
fn play(world: &mut World, command: &dyn Command, seed: u64, luck: &mut RandomPlayer) -> String {
    let mut answers = Answers::new(seed);
    loop {
        let question = match apply(world, command, &mut answers) {
            Ok(applied) => {
                *world = applied.world;
                return format!("{:?}", applied.entry);
            }
            Err(Halt::Refused(cause)) => return cause,
            Err(Halt::Question(question)) => question,
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => Natural(1 + luck.up_to(19)),
            Ask::Dice(dice) => Total(dice.roll(&mut luck.0).total as i32),
            Ask::Choice(options) => Answer::Option(luck.among(0..options.len())),
        };
        answers.give(question, answer);
    }
}

fn digest(text: &str) -> String {
    let sum = text.bytes().fold(0_u32, |sum, byte| (sum ^ byte as u32).wrapping_mul(16_777_619));
    format!("{:04x}", sum >> 16)
}

#[test]
fn random_plays_come_out_as_recorded() {
    let (folder, mut lines) = (std::env::var("RECORD").ok(), String::new());
    let mut recorded = include_str!("../fixtures/plays.txt").split_whitespace();
    for number in 0..PLAYS {
        let mut world = Table::under(Preset::ALL[number as usize % Preset::ALL.len()]).world;
        let mut in_full = String::new();
        for seed in number * STEPS..(number + 1) * STEPS {
            let command = RandomPlayer(seeded(seed)).command(&world);
            let told = play(&mut world, &*command, seed, &mut RandomPlayer(seeded(!seed)));
            let seen = in_view(&world);
            let is_as_recorded = folder.is_some() || recorded.next() == Some(&digest(&seen));
            assert!(is_as_recorded, "play {number} differs at step {seed}: {told}\n{seen}");
            lines += &format!("{} ", digest(&seen));
            in_full += &format!("# {seed} {told}\n{seen}");
        }
        lines = format!("{}\n", lines.trim_end());
        folder.iter().for_each(|it| std::fs::write(format!("{it}/{number}"), &in_full).unwrap());
    }
    folder.iter().for_each(|_| std::fs::write("tests/fixtures/plays.txt", &lines).unwrap());
}
