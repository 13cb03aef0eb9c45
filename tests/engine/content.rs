//! Every spell, monster, feature and item is read, is valid, and runs.

use crate::arena::*;
use crate::table::*;
use houserules::campaign::character::Class;
use houserules::engine::{Answers, Command, apply};
use houserules::game::ClassKind;
use houserules::game::language::{Activity, Takes, validity};
use houserules::rules::combat::attack::Strike;
use houserules::rules::gear::handling::AddItem;
use houserules::text::keyed::Keyed;

pub const EDITIONS: [(Edition, Preset); 2] =
    [(Edition::Of2014, Preset::Standard2014), (Edition::Of2024, Preset::Standard2024)];

fn lines(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/data/{file}.jsonl", env!("CARGO_MANIFEST_DIR")));
    text.unwrap().lines().map(String::from).collect()
}

fn is_read<T: serde::de::DeserializeOwned>(file: &str) -> usize {
    let faults: Vec<String> = lines(file)
        .iter()
        .filter_map(|line| {
            let error =
                houserules::text::tree::read::<T>(&serde_json::from_str(line).unwrap()).err()?;
            Some(format!("{error} in {line:.60}"))
        })
        .collect();
    assert_eq!(faults, [""; 0], "{file}");
    lines(file).len()
}

#[test]
fn every_line_is_read() {
    let spells = ["spells-2014", "spells-2024"].map(is_read::<Activity>);
    let monsters = ["monsters-2014", "monsters-2024"].map(is_read::<bestiary::StatBlock>);
    assert_eq!((spells, monsters), ([319, 339], [334, 330]));
    assert_eq!(is_read::<Feature>("features"), library().features().len());
    let unlisted = lines("magic-items").iter().filter(|it| it.contains("\"unlisted\"")).count();
    assert_eq!(is_read::<MagicItem>("magic-items"), library().items().len() + unlisted);
    is_read::<Activity>("traits");
    is_read::<MagicItem>("magic-items-2014");
    for (edition, _) in EDITIONS {
        let (file, options) = (format!("options-{}", edition.key()), library().options(edition));
        assert_eq!(is_read::<Feature>(&file), options.len());
        assert!(options.is_sorted_by_key(|it| &it.activity.key), "{file} is searched by key");
    }
    // A class's features and a single item are found in the text, without reading the rest.
    let classes = ClassKind::ALL.iter().copied().map(Some).chain([None]);
    let by_class = classes
        .map(|class| library().features_of(class).iter().filter(|it| it.class == class).count());
    assert_eq!(by_class.sum::<usize>(), library().features().len());
    assert!(library().items().iter().all(|it| {
        library().item(&it.activity.key).is_some_and(|found| found.activity == it.activity)
    }));
}

#[test]
fn everything_is_valid_has_its_line_and_casts_spells_that_exist() {
    let mut faults = Vec::new();
    for (edition, _) in EDITIONS {
        let (content, mut all) = (library(), Vec::new());
        for monster in stat_blocks(edition).iter().map(|it| it.monster()) {
            faults.extend(valid_creature(&monster).err());
            all.extend(monster.profile.activities);
        }
        all.extend(content.spells(edition).iter().cloned());
        let features =
            content.features().iter().filter(|it| it.edition.is_none_or(|it| it == edition));
        all.extend(features.map(|it| it.activity.clone()));
        all.extend(
            content
                .options(edition)
                .iter()
                .flat_map(Feature::with_its_own)
                .map(|it| it.activity.clone()),
        );
        all.extend(
            content
                .items()
                .iter()
                .map(|it| content.item_in(edition, &it.activity.key).unwrap().activity.clone()),
        );
        for it in all {
            faults
                .extend(validity::activity(&it).err().map(|fault| format!("{}: {fault}", it.name)));
            faults.extend(
                (it.text.is_empty() && it.makes.is_empty())
                    .then(|| format!("{} has no text", it.name)),
            );
            let unknown = it
                .casts
                .iter()
                .filter(|it| content.spells(edition).iter().all(|spell| spell.key != it.spell));
            faults.extend(unknown.map(|grant| format!("{} casts {}", it.name, grant.spell)));
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// With the app's dice, and a yes to every question.
pub fn carry_out(world: &World, command: &dyn Command, seed: u64) -> Result<World, String> {
    let mut answers = Answers::new(seed);
    loop {
        match apply(world, command, &mut answers) {
            Ok(applied) => return Ok(applied.world),
            Err(houserules::engine::Halt::Refused(cause)) => return Err(cause),
            Err(houserules::engine::Halt::Question(question)) => {
                let answer = Some(YES).filter(|it| question.takes(it)).unwrap_or(NO);
                answers.give(*question, answer)
            }
        }
    }
}

/// A fight of `user` against a sturdy character.
pub fn arena(
    preset: Preset,
    user: impl FnOnce(&mut Table) -> CreatureId,
) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(preset);
    table.world.real_dice.clear();
    let victim = table.seat(|it| it.max_hp = 900);
    table.play(hit(victim, 100));
    let user = user(&mut table);
    table.dummy(|_| ());
    let order = table.fight().order.iter().map(|it| it.leader()).zip((0..20).rev()).collect();
    table.world = carry_out(
        &table.world,
        &houserules::rules::combat::initiative::Begin { surprised: Vec::new(), counts: order },
        0,
    )
    .unwrap();
    (table, user, victim)
}

/// Uses it in each of its ways, plays the next round, and presses whatever buttons it gave.
fn exercise(table: &Table, used: Use, faults: &mut Vec<String>) -> usize {
    let options = used.what.activity.options.len().max(1);
    for option in 0..options {
        let used = Use { option, ..used.clone() };
        let mut world = table.world.clone();
        if used.step().all_actions().iter().any(|it| it.does == language::Does::Revive) {
            let fallen = world.creatures_mut().find(|it| it.id == used.targets[0]).unwrap();
            (fallen.dead, fallen.hp) = (true, 0);
        }
        let outcome = carry_out(&world, &used, option as u64).and_then(|mut world| {
            let lasts = world.creatures().any(|it| !it.statuses.is_empty());
            for it in usables(&world, world.character(used.who).unwrap())
                .into_iter()
                .filter(|it| it.status.is_some())
            {
                carry_out(
                    &world,
                    &Use::new(world.character(used.who).unwrap(), it, used.targets.clone()),
                    1,
                )?;
            }
            for turn in (0..4).filter(|_| lasts) {
                world = carry_out(&world, &NextTurn, turn)?;
            }
            Ok(())
        });
        faults.extend(outcome.err().map(|cause| {
            format!("{}, {}: {cause}", table.of(used.who).name(), used.what.activity.name)
        }));
    }
    options
}

/// Each of their attacks, and everything else that they can use.
fn exercise_all(
    table: &Table,
    user: CreatureId,
    victim: CreatureId,
    faults: &mut Vec<String>,
) -> usize {
    let mut runs = 0;
    for attack in houserules::rules::gear::weapons::attacks(&table.world, table.of(user)) {
        let added = vec![houserules::engine::d20::bonus("aim", 30)];
        let strike = Strike { attacker: user, target: victim, attack, added, ..Strike::default() };
        let outcome =
            carry_out(&table.world, &strike, 3).and_then(|world| carry_out(&world, &NextTurn, 1));
        faults.extend(
            outcome
                .err()
                .map(|cause| format!("{}, {}: {cause}", table.of(user).name(), strike.attack.name)),
        );
        runs += 1;
    }
    for what in
        usables(&table.world, table.of(user)).into_iter().filter(|it| it.takes != Takes::Trait)
    {
        runs += exercise(table, Use::new(table.of(user), what, vec![victim]), faults);
    }
    runs
}

fn every_action_of_every_monster_runs((edition, preset): (Edition, Preset)) {
    let (mut faults, mut runs) = (Vec::new(), 0);
    for block in stat_blocks(edition) {
        let (table, user, victim) = arena(preset, |table| table.conjure(&block.name));
        runs += exercise_all(&table, user, victim, &mut faults);
    }
    assert_eq!(faults, [""; 0]);
    assert!(runs > 1200, "{runs}");
}

#[test]
fn every_action_of_every_2014_monster_runs() {
    every_action_of_every_monster_runs(EDITIONS[0]);
}

#[test]
fn every_action_of_every_2024_monster_runs() {
    every_action_of_every_monster_runs(EDITIONS[1]);
}

#[test]
fn every_spell_runs_at_its_own_level_at_the_ninth_and_without_a_target() {
    let mut faults = Vec::new();
    for (edition, preset) in EDITIONS {
        let wizard =
            |it: &mut Profile| (it.classes, it.max_hp) = (vec![Class::new("Wizard", 20)], 200);
        let (table, user, victim) = arena(preset, |table| table.seat(wizard));
        for spell in library().spells(edition) {
            let used = table.casting(user, &spell.key, spell.level, &[victim]);
            let spent = |world: &World| {
                world.character(user).unwrap().counters.iter().map(|it| it.used).sum::<i32>()
            };
            let unaimed =
                carry_out(&table.world, &table.casting(user, &spell.key, spell.level, &[]), 1);
            faults.extend(
                (unaimed.as_ref().map(spent) != Ok(spell.level.min(1)))
                    .then(|| format!("{}: {:?}", spell.name, unaimed.err())),
            );
            exercise(
                &table,
                Use { level: if spell.level > 0 { 9 } else { 0 }, ..used.clone() },
                &mut faults,
            );
            exercise(&table, used, &mut faults);
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_class_feature_and_magic_item_runs() {
    let mut faults = Vec::new();
    for (_, preset) in EDITIONS {
        for class in ClassKind::ALL {
            let (mut table, user, victim) = arena(preset, |table| {
                table
                    .seat(|it| (it.classes, it.max_hp) = (vec![Class::new(class.label(), 20)], 200))
            });
            table.gain(user, "Rapier", None);
            table
                .world
                .creatures_mut()
                .flat_map(|it| &mut it.counters)
                .filter(|it| it.slot_level().is_some())
                .for_each(|it| it.used = it.most / 2);
            exercise_all(&table, user, victim, &mut faults);
        }
    }
    let (table, user, victim) =
        arena(Preset::Standard2024, |table| table.seat(|it| it.max_hp = 200));
    for standard in library().items() {
        let (mut table, mut item) =
            (table.clone(), standard.item(standard.bases().first().copied()));
        (item.magic.attuned, item.worn) = (item.magic.slot.is_some(), item.kind.is_armor());
        table.play(AddItem { who: user, item });
        assert!(
            table.world.held(table.of(user), &|_| true).iter().any(|it| it.item.is_some()),
            "{}",
            standard.activity.name
        );
        exercise_all(&table, user, victim, &mut faults);
    }
    assert_eq!(faults, [""; 0]);
}
