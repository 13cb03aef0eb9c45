//! A command that waits for an answer survives a reload, by itself and its answers so far.

use crate::random_table::RandomTable;
use crate::table::*;
use houserules::dice::Dice;
use houserules::engine::{Answers, Applied, Ask, Command, Halt, Question, StoredCommand, apply};
use houserules::exchange::commands;
use houserules::exchange::share::{Parcel, handing::Receive};
use houserules::rules::{self, gallery, health::injury_tables, tables};
use houserules::text::{keyed::Keyed, tree};
use rand::RngExt;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use std::collections::BTreeSet;
use std::rc::Rc;

fn through_text<T: Serialize + DeserializeOwned>(value: &T) -> T {
    tree::read(&tree::of(value)).unwrap()
}

fn reloaded(command: &dyn Command) -> Rc<dyn Command> {
    let stored = through_text(&command.stored());
    let read = commands::read(&stored).unwrap_or_else(|error| panic!("{stored:?}: {error}"));
    assert_eq!(read.stored(), stored);
    read
}

/// With a number called out, or by "Roll it for me", or now and then by "Roll the rest".
fn reply(table: &mut RandomTable, question: &Question, both: [&mut Answers; 2]) {
    let (player, way) = (&mut table.player, table.journal.len() % 7);
    let called = player.flip().then(|| match &question.ask {
        Ask::D20 { .. } => Natural(1 + player.up_to(19)),
        Ask::Dice(dice) => Total(dice.roll(&mut player.0).total as i32),
        Ask::Choice(options) => Answer::Option(player.among(0..options.len())),
    });
    for answers in both {
        match &called {
            Some(answer) => answers.give(question.clone(), answer.clone()),
            None if way == 0 => answers.roll_the_rest(),
            None => answers.roll(question.clone()),
        }
    }
}

/// Plays it in two tabs, of which one reloads at every question. Returns how many there were.
fn play_in_both(table: &mut RandomTable, command: &dyn Command) -> usize {
    let (world, name) = (table.world.clone(), command.stored().name);
    let outcome = |it: Applied| (it.world, it.entry, it.events);
    let (mut kept, read) = (Answers::new(table.player.0.random()), reloaded(command));
    let (mut restored, mut asked) = (through_text(&kept), 0);
    loop {
        let expected = apply(&world, command, &mut kept).map(outcome);
        assert!(apply(&world, &*read, &mut restored).map(outcome) == expected, "{name}");
        let Err(Halt::Question(question)) = &expected else {
            if let Ok((after, entry, _)) = expected {
                table.world = after;
                table.journal.push(entry);
            }
            return asked;
        };
        restored = through_text(&restored);
        assert!(apply(&world, &*read, &mut restored).map(outcome) == expected, "{name}, reloaded");
        assert_eq!(restored.so_far, kept.so_far);
        reply(table, question, [&mut kept, &mut restored]);
        (restored, asked) = (through_text(&restored), asked + 1);
    }
}

#[test]
fn every_command_comes_out_the_same_after_a_reload_at_each_question() {
    let (mut unplayed, mut questions) = (BTreeSet::from_iter(commands::NAMES.iter().copied()), 0);
    for seed in 0..40 {
        let mut table = RandomTable::new(seed);
        for _ in 0..200 {
            table.world.real_dice =
                Roller::ALL.iter().copied().filter(|_| table.player.flip()).collect();
            let command = match table.player.up_to(3) {
                0 => table.player.rare(&table.world),
                1 => table.player.command(&table.world),
                _ => table.command(),
            };
            unplayed.remove(&*command.stored().name);
            questions += play_in_both(&mut table, &*command);
        }
    }
    assert!(unplayed.is_empty(), "the random player never picks {unplayed:?}");
    assert!(questions > 1000, "only {questions} questions");
}

#[test]
fn what_is_stored_by_key_is_found_again() {
    fn each<T: 'static>(all: impl IntoIterator<Item = &'static T>)
    where
        &'static T: Serialize + DeserializeOwned,
    {
        for it in all {
            assert!(std::ptr::eq(through_text::<&T>(&it), it), "{}", tree::write(&it));
        }
    }
    each(catalog::WARES.iter());
    each(gallery::all());
    each(rules::settings());
    each(tables::BUILT_IN);
    each(injury_tables::TABLES);
    // Two tables may have the same injury.
    for kind in injury_tables::TABLES.iter().flat_map(|it| it.kinds()) {
        assert_eq!(through_text(&kind).summary(&blank()), kind.summary(&blank()));
    }
}

#[test]
fn a_code_of_the_first_release_is_still_one_after_a_reload() {
    let parcel = Parcel::read(include_str!("../fixtures/share-code-1.txt").trim()).unwrap();
    assert!(through_text(&Receive { parcel }).parcel.is_old);
}

#[test]
fn what_another_release_stored_is_turned_down() {
    let reads = |name, json: &str| commands::read(&StoredCommand::new(name, json.into())).is_ok();
    assert!(reads("gallery::Pick", r#"{"card": "sanity", "is_in": true}"#));
    assert!(!reads("gallery::Pick", r#"{"card": "no-such-card", "is_in": true}"#));
    assert!(!reads("gallery::Pick", r#"{"card": "sanity"}"#));
    assert!(!reads("gallery::Pick", r#"{"card": "san"#));
    assert!(!reads("gallery::Unpick", "null"));
    assert!(tree::read::<Answers>(&json!([1, i64::MAX, [], true, []])).is_err());
}

#[test]
fn stored_dice_keep_to_the_limits_of_typed_ones() {
    for text in ["4d6dl1 + 2 [Fire]", "-(2d10!ro1min2) x 3", "1d20 adv / 2", "1000d1000", "0d4"] {
        let dice = Dice::read(text).unwrap();
        assert_eq!(through_text(&dice), dice);
    }
    let written = tree::write(&Dice::read("3d8 / 7").unwrap());
    for (old, new) in [(":7", ":0"), (":8", ":0"), (":3", ":1001")] {
        let json = serde_json::from_str(&written.replace(old, new)).unwrap();
        assert!(tree::read::<Dice>(&json).is_err(), "{json}");
    }
}
