//! Random plays still come out as they were recorded in `snapshots`. This guards a change that should
//! alter no result; the numbers themselves are pinned by the other tests.
//!
//! `INSTA_UPDATE=always cargo test recorded` records them anew, and `git diff` shows what changed.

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
use std::collections::BTreeMap;

const PLAYS_A_PRESET: u64 = 6;
const STEPS: u64 = 120;

pub fn item(owner: &Character, item: &Item) -> String {
    let holders: Vec<&str> = owner.inventory.around(item).map(|it| it.name.as_str()).collect();
    let mut words = vec![item.counted()];
    words.extend(holders.iter().map(|it| format!("in {it}")));
    words.extend(item.worn.then(|| "worn".into()));
    words.extend(item.dropped.then(|| "dropped".into()));
    words.extend((item.uses_spent > 0).then(|| format!("{} uses spent", item.uses_spent)));
    words.extend((item.weapon.hp_lost > 0).then(|| format!("{} HP lost", item.weapon.hp_lost)));
    words.join(" ")
}

/// Each thing that can be seen of something, by its name.
type Sight = BTreeMap<&'static str, Vec<String>>;

/// What the table can see of a creature, however it is stored.
pub fn creature(world: &World, it: &Character) -> Sight {
    let effects = stats::effects(world, it);
    let attack = Test::Attack { ability: Ability::Strength, ranged: false, proficient: true };
    let roll = |test| vec![D20::under(&effects, &it.profile, &test).summary()];
    let number = |number: i32| Vec::from_iter((number != 0).then(|| number.to_string()));
    let gear = it.inventory.items.iter().filter(|item| item.kind != ItemKind::Coins);
    let mut sight = Sight::from([
        ("dead", number(it.dead.into())),
        ("HP", vec![format!("{}/{}", it.hp, stats::max_hp(world, it).value)]),
        ("temporary HP", number(it.temporary_hp)),
        ("AC", number(stats::armor_class(world, it))),
        ("speed", number(stats::speed(world, it, Movement::Walk).value.0 as i32)),
        ("exhaustion", number(it.exhaustion)),
        ("XP", number(it.xp)),
        ("failures", number(it.health.death_failures)),
        ("inspiration", number(inspiration::held(world, it))),
        ("uses spent", number(it.counters.iter().map(|counter| counter.used).sum())),
        ("Hit Dice", number(it.profile.hit_dice_left())),
        ("renown", number(world.records.iter().map(|each| renown::with(each).of(it)).sum())),
        ("Perception", roll(Test::Skill(Skill::Perception))),
        ("Wisdom save", roll(Test::Save(Ability::Wisdom))),
        ("attack", roll(attack)),
        ("purse", vec![money::worth(&it.inventory, ItemKind::Coins).to_string()]),
        (LISTS[0], conditions::current(world, it).iter().map(|it| it.key().into()).collect()),
        (LISTS[1], it.health.injuries.iter().map(|it| it.name.clone()).collect()),
        (LISTS[2], gear.map(|each| item(it, each)).collect()),
    ]);
    sight.values_mut().for_each(|it| it.sort());
    sight
}

const LISTS: [&str; 3] = ["conditions", "injuries", "gear"];

/// The table first, and then each creature.
pub fn in_view(world: &World) -> Vec<(String, Sight)> {
    let turn = world.fight.iter().map(|it| format!("{}.{}", it.round, it.turn)).collect();
    let table = Sight::from([("second", vec![world.now.0.to_string()]), ("turn", turn)]);
    let mut all = vec![("Table".to_string(), table)];
    for it in world.creatures() {
        let twins = all.iter().filter(|(name, _)| name.trim_end_matches('′') == it.name()).count();
        all.push((format!("{}{}", it.name(), "′".repeat(twins)), creature(world, it)));
    }
    all
}

/// A line for each who has changed, with only what has.
fn changes(before: &[(String, Sight)], after: &[(String, Sight)]) -> String {
    let mut lines = String::new();
    for (name, now) in after {
        let old = before.iter().find(|it| it.0 == *name).map(|it| &it.1);
        let changed = |(&key, new): (&&str, &Vec<String>)| {
            let old = old.map_or(&[][..], |it| &it[key]);
            let only_in = |one: &[String], other: &[String], sign: &str| {
                let mut other = other.to_vec();
                let mut take =
                    |it| other.iter().position(|its| its == it).map(|at| other.remove(at));
                Vec::from_iter(
                    one.iter().filter(|it| take(*it).is_none()).map(|it| format!("{sign}{it}")),
                )
            };
            let words = match LISTS.contains(&key) {
                true => [only_in(old, new, "−"), only_in(new, old, "+")].concat().join(", "),
                false => new.first().cloned().unwrap_or("0".into()),
            };
            (old != new).then(|| format!("{key} {words}"))
        };
        let parts = Vec::from_iter(now.iter().filter_map(changed));
        lines.extend((!parts.is_empty()).then(|| format!("    {name}: {}\n", parts.join("; "))));
    }
    let gone = before.iter().filter(|old| after.iter().all(|it| it.0 != old.0));
    lines + &String::from_iter(gone.map(|it| format!("    {}: gone\n", it.0)))
}

/// Every roll and choice comes from `luck`, so that making an id moves no die.
fn play(world: &mut World, command: &dyn Command, seed: u64, luck: &mut RandomPlayer) -> String {
    let mut answers = Answers::new(seed);
    loop {
        let question = match apply(world, command, &mut answers) {
            Ok(applied) => {
                *world = applied.world;
                return applied.entry.title;
            }
            Err(Halt::Refused(cause)) => return format!("Refused: {cause}"),
            Err(Halt::Question(question)) => question,
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => Natural(1 + luck.up_to(19)),
            Ask::Dice(dice) => Total(dice.roll(&mut luck.0).total as i32),
            Ask::Choice(options) => Answer::Option(luck.among(0..options.len())),
        };
        answers.give(*question, answer);
    }
}

#[test]
fn random_plays_come_out_as_recorded() {
    for (first, &preset) in (0..).zip(Preset::ALL) {
        let mut story = String::new();
        for number in (0..PLAYS_A_PRESET).map(|it| first + it * Preset::ALL.len() as u64) {
            let (mut world, mut seen) = (Table::under(preset).world, Vec::new());
            story += &format!("\n# Play {number}\n");
            for seed in number * STEPS..(number + 1) * STEPS {
                let command = RandomPlayer(seeded(seed)).everyday(&world);
                let title = play(&mut world, &*command, seed, &mut RandomPlayer(seeded(!seed)));
                let before = std::mem::replace(&mut seen, in_view(&world));
                story += &format!("{seed} {title}\n{}", changes(&before, &seen));
            }
        }
        insta::assert_snapshot!(preset.key(), story);
    }
}
