//! Monsters that are hidden, or go by another name.

use crate::arena::{several, standard, strike};
use crate::table::*;
use houserules::rules::combat::initiative::Begin;
use houserules::rules::combat::secrecy::{Hide, Rename};

/// Ana, a wolf and, if it is to be there, a hidden ghoul between them in the order.
fn ambush(has_ghoul: bool) -> (Table, CreatureId, Option<CreatureId>) {
    let mut table = Table::under(Preset::Standard2024);
    let (ana, wolf) = (table.victim(), table.summon("Wolf"));
    let ghoul = has_ghoul.then(|| table.summon("Ghoul"));
    ghoul.into_iter().for_each(|it| table.play(Hide { who: vec![it], is_hidden: true }));
    let counts = [(ana, 20), (wolf, 5)].into_iter().chain(ghoul.map(|it| (it, 10))).collect();
    table.play(Begin { counts, surprised: Vec::new() });
    (table, ana, ghoul)
}

#[test]
fn a_hidden_monster_changes_nothing_that_the_players_see() {
    let seen = |table: &Table| {
        format!("{:?}{}", view_for(Seat::Public, &table.world).table(), table.recap_from(0))
    };
    let ((mut with, _, ghoul), (mut without, ..)) = (ambush(true), ambush(false));
    assert_eq!(seen(&with), seen(&without));
    with.turns(1);
    with.play(hit(ghoul.unwrap(), 3));
    assert_eq!(seen(&with), seen(&without), "on its own turn, and once it is hurt");
    with.turns(1);
    without.turns(1);
    assert_eq!(seen(&with), seen(&without));
    with.end();
    without.end();
    assert_eq!(seen(&with), seen(&without));
    assert_eq!(with.journal.last().unwrap().highlight, "The party fought Wolf.");
}

#[test]
fn what_it_does_to_a_character_is_told_without_its_name_and_an_attack_reveals_it() {
    let (mut table, ana, Some(ghoul)) = ambush(true) else { panic!() };
    table.roll(table.casting(ghoul, "sacred-flame", 0, &[ana]), &[Passed(false), Total(4)]);
    assert!(
        table.recap.contains("Something unseen casts") && !table.recap.contains("Ghoul"),
        "{}",
        table.recap
    );
    table.roll(strike(ghoul, ana, "5"), &[Total(15)]);
    assert!(table.recap.contains("Ghoul hits") && !table.of(ghoul).is_hidden());
}

#[test]
fn another_name_is_all_that_the_players_get_until_it_is_revealed() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    table.play(several(standard("Doppelganger"), 2));
    let who = Vec::from_iter(table.fight().monsters.iter().map(|it| it.id));
    table.play(Rename { who: who.clone(), name: Some("Guard".into()) });
    table.begin();
    table.turns(1);
    table.play(hit(who[1], 4));
    let seen = format!("{:?}{}", view_for(Seat::Public, &table.world).table(), table.recap_from(0));
    assert!(
        seen.contains("4 damage to Guard 2") && !seen.to_lowercase().contains("doppel"),
        "{seen}"
    );
    table.play(Rename { who: vec![who[1]], name: None });
    assert!(table.recap.contains("Guard 2 turned out to be Doppelganger 2"));
}

#[test]
fn it_attacks_with_advantage_and_is_left_out_of_a_list_of_those_who_are_caught() {
    use houserules::rules::combat::area::{Area, Share};
    let (mut table, ana, Some(ghoul)) = ambush(true) else { panic!() };
    assert!(table.to_hit(&strike(ghoul, ana, "5")).ends_with(", advantage"));
    let targets = vec![(ghoul, Share::Full), (ana, Share::Full)];
    table.play(Area { damage: flat(3), targets, ..Area::default() });
    assert!(
        table.recap.contains("3 damage to")
            && !table.recap.contains("unseen")
            && !table.recap.contains("Ghoul"),
        "{}",
        table.recap
    );
}
