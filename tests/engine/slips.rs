//! Small rules that are easy to get wrong at their edges.

mod cards;
mod trials;
mod wilds;

use crate::gallery::playing;
use crate::importing::BEYOND;
use crate::table::*;
use houserules::campaign::challenge::{Outcome, Stakes};
use houserules::campaign::character::Class;
use houserules::campaign::health::Role;
use houserules::campaign::magic::Boon;
use houserules::engine::d20::D20;
use houserules::engine::{Command, Play};
use houserules::exchange::import;
use houserules::rules::checks::challenge::{Close, Closing, Mark, Prepare};
use houserules::rules::exploration::falling::{Cushion, Impact, RollFall, Surface};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::magic::boons;
use houserules::rules::party::advancement::{LevelUp, UseCounter};
use houserules::rules::party::roster::{RemoveCharacter, SaveCharacter};
use houserules::rules::rest::{care::Resting, taking};
use serde_json::{Value, json};

#[test]
fn under_three_strikes_an_early_end_is_won_or_lost_as_the_dm_says() {
    for (pick, outcome) in [(0, Outcome::Victory), (1, Outcome::Failure)] {
        let mut table = playing("three-strikes").0;
        let stakes = Stakes {
            name: "Chase".into(),
            target: 6,
            dc: 10,
            bonus: 0,
            xp: 0,
            outcomes: Default::default(),
        };
        table.play(Prepare { challenge: None, stakes });
        let challenge = table.world.challenges[0].id;
        for success in [true, true, false] {
            table.play(Mark { challenge, success, natural: false });
        }
        table.roll(Close { id: challenge, closing: Closing::EndNow }, &[Answer::Option(pick)]);
        assert_eq!(table.world.challenges[0].outcome, Some(outcome));
    }
}

fn sleep(who: CreatureId) -> impl Command {
    Do(move |play: &mut Play| taking::finish(play, RestLength::Long, Resting::plainly(who)))
}

fn lent_boon() -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(Preset::Rites);
    let (cleric, ally) = (table.anyone(), table.anyone());
    table.play(Do(|play: &mut Play| boons::bestow(play, cleric, Boon::War, "")));
    let item = table.item(cleric, "Blessed Mace");
    table.play(Handle { who: cleric, item, handling: Handling::Give(1, ally) });
    (table, cleric, ally)
}

#[test]
fn a_boon_lasts_until_its_clerics_long_rest_whoever_holds_it() {
    let (mut table, cleric, ally) = lent_boon();
    table.play(sleep(ally));
    assert_eq!(table.gear(ally), ["Blessed Mace"]);
    table.play(sleep(cleric));
    assert!(table.gear(ally).is_empty() && table.has_said("Hero 2's Blessed Mace fades away"));

    let (mut table, cleric, ally) = lent_boon();
    table.play(RemoveCharacter { who: cleric });
    table.play(sleep(ally));
    assert!(table.gear(ally).is_empty());
}

#[test]
fn a_spent_pact_slot_stays_spent_as_the_slots_change_level() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|it| it.classes = vec![Class::new("Warlock", 6)]);
    let slots = |table: &Table| {
        let slots = table.of(who).counters.iter().filter(|it| it.role.is_some());
        slots.map(|it| (it.role.unwrap(), it.name.clone(), it.left())).collect::<Vec<_>>()
    };
    table.play(UseCounter { who, counter: table.of(who).counters[0].id, by: 1 });
    table.play(LevelUp { who, class: "Warlock".into(), rolls_hp: false, ..Default::default() });
    assert_eq!(slots(&table), [(Role::PactSlots(4), "Level 4 pact slots".into(), 1)]);

    let mut profile = table.of(who).profile.clone();
    profile.classes[0].level = 4;
    table.play(SaveCharacter { who: Some(who), profile });
    assert_eq!(slots(&table), [(Role::PactSlots(2), "Level 2 pact slots".into(), 1)]);
}

#[test]
fn an_import_has_at_least_the_xp_of_its_level() {
    let xp = |stated: i32| {
        let mut file: Value = serde_json::from_str(BEYOND).unwrap();
        let sheet = &mut file["data"];
        sheet["classes"].as_array_mut().unwrap().truncate(1);
        (sheet["classes"][0]["level"], sheet["currentXp"]) = (json!(6), json!(stated));
        import::read(&file.to_string()).unwrap().character.xp
    };
    assert_eq!([0, 15_000].map(xp), [14_000, 15_000]);
}

#[test]
fn a_typed_fall_onto_someone_is_rolled_as_its_odds_have_it() {
    let mut table = playing("landing-on-someone").0;
    let impact = Impact::of(&table.world.rulebook, Feet(30), Surface::Ground, Cushion::default());
    let impact = impact.over(Some((D20::flat(0), 15)));
    assert!((impact.shared() - 0.7).abs() < 1e-9);
    for (save, title) in [(14, "A fall deals 5 damage"), (15, "A fall deals 11 damage")] {
        table.roll(RollFall { impact: impact.clone(), bonus: 0 }, &[Total(11), Total(save)]);
        assert_eq!(table.title, title);
    }
}
