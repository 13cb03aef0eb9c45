//! Surprise, as each edition has it.

use crate::arena::{NextTurn, strike};
use crate::table::*;
use houserules::engine::economy::Economy;
use houserules::rules::combat::initiative::Begin;

#[test]
fn in_2014_it_costs_the_first_turn_and_any_reaction_until_that_ends() {
    let mut table = Table::under(Preset::Standard2014);
    let (rogue, ogre) = (table.hero(&[("Rogue", 5)], [10; 6]), table.dummy(|_| ()));
    table.play(Begin { counts: vec![(ogre, 20), (rogue, 5)], surprised: vec![rogue] });
    // No Uncanny Dodge is offered.
    table.roll(strike(ogre, rogue, "8"), &[Total(15)]);
    table.play(NextTurn);
    let left = Economy::of(&table.world, table.of(rogue));
    assert_eq!(
        (table.speed(rogue), left.actions, left.bonus_actions, left.reactions),
        (0, 0, 0, 0)
    );
    table.play(NextTurn);
    assert_eq!(table.speed(rogue), 30);
    table.roll(strike(ogre, rogue, "8"), &[Total(15), NO]);
    assert!(table.asked[1].ends_with("React?"));
}

#[test]
fn in_2024_it_is_disadvantage_on_initiative_and_nothing_more() {
    let mut table = Table::under(Preset::Standard2024);
    let (hero, _) = (table.anyone(), table.dummy(|_| ()));
    table.expect(
        Begin { counts: Vec::new(), surprised: vec![hero] },
        "15, 5",
        "DC 0 disadvantage, DC 0 =",
    );
    assert_eq!((table.speed(hero), Economy::of(&table.world, table.of(hero)).actions), (30, 1));
}

#[test]
fn it_ends_with_a_fight_that_ends_before_their_turn() {
    let mut table = Table::under(Preset::Standard2014);
    let (hero, ogre) = (table.anyone(), table.dummy(|_| ()));
    table.play(Begin { counts: vec![(ogre, 20), (hero, 5)], surprised: vec![hero] });
    table.end();
    assert!(table.of(hero).statuses.is_empty() && !table.has_said("still"));
}
