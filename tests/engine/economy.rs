//! What is left of a turn, and what can legally be done with it.

use crate::arena::*;
use crate::table::*;
use houserules::engine::economy::Economy;
use houserules::rules::combat::maneuvers::{ShoveAside, Tumble};
use houserules::rules::gear::handling::AddItem;
use houserules::rules::health::first_aid::{Aid, FirstAid};
use houserules::rules::language::legal::{LegalAction, legal_actions};
use houserules::rules::magic::scrolls::{self, ReadScroll, Reading};
use houserules::rules::party::advancement::Learn;

/// It is their turn, against an ogre.
fn at_their_turn(
    preset: Preset,
    class: (&str, i32),
    spells: &[&str],
) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.hero(&[class], [10, 30, 10, 10, 10, 10]);
    spells.iter().for_each(|&it| table.play(Learn { who, spell: it.into(), knows: true }));
    let ogre = table.conjure("Ogre");
    table.begin();
    while !table.fight().current().unwrap().members.contains(&who) {
        table.play(NextTurn);
    }
    (table, who, ogre)
}

fn can(table: &Table, who: CreatureId, key: &str) -> bool {
    legal_actions(&table.world, table.of(who)).iter().any(|it| match it {
        LegalAction::Attack(_) => key == "attack",
        LegalAction::Use(it) => it.key == key,
        _ => false,
    })
}

fn left(table: &Table, who: CreatureId) -> String {
    Economy::of(&table.world, table.of(who)).summary()
}

#[test]
fn a_fighter_5_has_two_attacks_and_two_more_with_a_surge() {
    let (mut table, who, ogre) = at_their_turn(Preset::Standard2024, ("Fighter", 5), &[]);
    let swing = table.swing(who, "Unarmed strike", ogre);
    assert!(can(&table, who, "attack") && !can(&table, ogre, "attack"));
    table.trace(&swing, "1");
    assert_eq!(left(&table, who), "1 attack left.");
    table.trace(&swing, "1");
    table.trace(&table.using(who, "second-wind", &[]), "");
    assert_eq!(left(&table, who), "Used: action and bonus action.");
    assert!(!can(&table, who, "attack") && !can(&table, who, "second-wind"));
    table.trace(&table.using(who, "action-surge", &[]), "");
    table.trace(&swing, "1");
    assert_eq!(left(&table, who), "Used: bonus action. 1 attack left.");
    table.trace(&swing, "1");
    assert!(!can(&table, who, "attack"));
    // Nothing is forbidden, or even asked about.
    assert_eq!(table.trace(&swing, "1"), "+3 =");
    (0..2).for_each(|_| table.play(NextTurn));
    assert_eq!(left(&table, who), "");
}

#[test]
fn each_edition_limits_the_spells_of_one_turn_in_its_own_way() {
    let spells = ["healing-word", "cure-wounds", "sacred-flame"];
    for preset in BOTH {
        let (mut table, who, _) = at_their_turn(preset, ("Cleric", 5), &spells);
        let mut other_way = table.clone();
        table.trace(&table.using(who, spells[0], &[who]), "");
        assert_eq!(spells.map(|it| can(&table, who, it)), [false, false, true]);
        other_way.trace(&other_way.using(who, spells[1], &[who]), "");
        assert_eq!(spells.map(|it| can(&other_way, who, it)), [false; 3]);
    }
    // With a second action, only 2014 allows a second slot.
    for (preset, is_allowed) in BOTH.into_iter().zip([true, false]) {
        let (mut table, who, _) = at_their_turn(preset, ("Cleric", 5), &spells);
        table.trace(&table.using(who, spells[1], &[who]), "");
        table.world.fight.as_mut().unwrap().spent.push((who, fight::Spent::ExtraAction));
        assert_eq!(can(&table, who, spells[1]), is_allowed);
    }
}

#[test]
fn a_legendary_action_is_for_anothers_turn_and_the_stunned_have_nothing() {
    let (mut table, who, _) = at_their_turn(Preset::Standard2014, ("Fighter", 5), &[]);
    let dragon = table.reinforce("Adult Red Dragon");
    assert!(can(&table, dragon, "wing-attack") && !can(&table, dragon, "multiattack"));
    let stun = houserules::rules::health::afflictions::SetCondition {
        who,
        condition: Condition::Stunned,
        present: true,
    };
    table.play(stun);
    assert!(legal_actions(&table.world, table.of(who)).is_empty());
}

#[test]
fn a_shove_takes_the_place_of_one_attack_in_both_editions() {
    for preset in BOTH {
        let (mut table, who, target) = at_their_turn(preset, ("Fighter", 5), &[]);
        table.trace(&ShoveAside { who, target }, "10, 10");
        assert_eq!(left(&table, who), "1 attack left.");
        table.trace(&ShoveAside { who, target }, "10, 10");
        assert_eq!((left(&table, who), left(&table, target)), ("Used: action.".into(), "".into()));
    }
}

#[test]
fn a_tumble_takes_an_action_or_a_bonus_action_whether_or_not_it_succeeds() {
    for (is_bonus_action, used) in [(false, "Used: action."), (true, "Used: bonus action.")] {
        // The foe rolls first.
        for (script, fails) in [("1, 20", false), ("20, 1", true)] {
            let (mut table, who, target) = at_their_turn(Preset::Standard2014, ("Fighter", 5), &[]);
            table.trace(&Tumble { who, target, is_bonus_action }, script);
            assert_eq!((left(&table, who).as_str(), table.has_said("loses the")), (used, fails));
        }
    }
}

#[test]
fn first_aid_takes_the_helpers_action_with_a_kit_or_without() {
    for (preset, with_kit) in BOTH.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let (mut table, helper, _) = at_their_turn(preset, ("Fighter", 5), &[]);
        let patient = table.anyone();
        table.gain(helper, "Healer's kit", None);
        table.play(hit(patient, 10));
        table.trace(&FirstAid { patient, helper, aid: Aid::Stabilize, with_kit }, "");
        assert_eq!(table.of(patient).health.stable, with_kit);
        assert_eq!(left(&table, helper), "Used: action.");
    }
}

/// A cleric at their turn, who has just tried this with a scroll.
fn after_reading(preset: Preset, key: &str, reading: Reading, script: &str) -> (Table, CreatureId) {
    let (mut table, who, _) =
        at_their_turn(preset, ("Cleric", 5), &["cure-wounds", "sacred-flame"]);
    let deciphered = reading != Reading::Decipher;
    let scroll = magic::Scroll {
        spell: "It".into(),
        key: key.into(),
        level: 1,
        deciphered,
        ..Default::default()
    };
    table.play(AddItem { who, item: scrolls::item(scroll) });
    let (scroll, ability) = (table.of(who).inventory.last_id, Ability::Wisdom);
    let seen = table.trace(
        &ReadScroll { who, scroll, reading, ability, targets: vec![who], option: 0 },
        script,
    );
    assert!(seen.contains('='), "{seen}");
    (table, who)
}

#[test]
fn a_scroll_takes_its_spells_casting_time_even_if_the_reading_fails() {
    let cases = [
        ("cure-wounds", Reading::OwnList, "", "Used: action."),
        ("healing-word", Reading::OwnList, "", "Used: bonus action."),
        ("shield", Reading::OwnList, "", "Used: reaction."),
        ("healing-word", Reading::TooHigh, "1", "Used: bonus action."),
        ("", Reading::OwnList, "", "Used: action."),
        ("cure-wounds", Reading::Decipher, "pass", ""),
    ];
    for preset in BOTH {
        for (key, reading, script, used) in cases {
            let (table, who) = after_reading(preset, key, reading, script);
            assert_eq!(left(&table, who), used, "{key}");
        }
    }
}

#[test]
fn a_scroll_spends_no_slot_so_only_2014_limits_the_next_spell() {
    for (preset, is_allowed) in BOTH.into_iter().zip([false, true]) {
        let (table, who) = after_reading(preset, "healing-word", Reading::OwnList, "");
        assert_eq!(
            ["cure-wounds", "sacred-flame"].map(|it| can(&table, who, it)),
            [is_allowed, true]
        );
        let (table, who) = after_reading(preset, "healing-word", Reading::TooHigh, "1");
        assert!(can(&table, who, "cure-wounds"), "no spell was cast");
    }
}
