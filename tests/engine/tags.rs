//! Any word as a tag.

use crate::table::*;
use houserules::engine::durations::Until;
use houserules::rules::health::afflictions::{Afflict, called};

fn tag(table: &mut Table, who: CreatureId, word: &str, until: Until) {
    let conditions = vec![called(&table.world.rulebook, word)];
    table.play(Afflict { who: vec![who], conditions, until, save: None });
}

#[test]
fn a_tag_lasts_as_a_condition_does_and_is_one_however_it_is_typed() {
    let mut table = Table::under(Preset::Standard2024);
    let (_, ogre) = (table.named("Ana"), table.dummy(|_| ()));
    table.begin();
    tag(&mut table, ogre, "on  fire", Until::Removed);
    tag(&mut table, ogre, "ON FIRE", Until::EndOfNextTurn(None));
    assert_eq!(table.world.badges(table.of(ogre)).len(), 1);
    assert_eq!(
        view_for(Seat::Public, &table.world).table().fight.unwrap().order[1].living[0].badges[0].1,
        "On fire"
    );
    table.turns(2);
    assert_eq!(table.report, ["Dummy is no longer tagged “On fire”."]);
}

#[test]
fn the_name_of_a_condition_is_that_condition_and_the_last_eight_tags_are_offered() {
    let mut table = Table::under(Preset::Standard2024);
    let hero = table.anyone();
    for word in "a b c d e f g h i b PRONE".split(' ') {
        tag(&mut table, hero, word, Until::Removed);
    }
    assert!(table.has(hero, Condition::Prone));
    assert_eq!(table.world.recent_tags.concat(), "BIHGFEDC");
}
