//! The DM's small commands.

use crate::table::*;
use houserules::campaign::journey::Terrain;
use houserules::rules::combat::prepared::SaveForLater;
use houserules::rules::combat::setup::JoinFight;
use houserules::rules::downtime::ledger::Post;
use houserules::rules::downtime::temple::{CallIn, Tie};
use houserules::rules::exploration::falling::{Cushion, Impact, RollFall, Surface};
use houserules::rules::exploration::terrain::RollEncounterDistance;
use houserules::rules::party::adventure::{ChangeRunningOrder, OrderChange, Piece, running_order};
use houserules::rules::tables::{MELTDOWN, RollOn};

#[test]
fn a_latecomer_rolls_for_one_place_however_often_they_join() {
    let mut table = Table::under(Preset::Standard2024);
    table.summon("Ogre");
    table.begin();
    let who = table.anyone();
    table.roll(JoinFight { who }, &[Total(25)]);
    table.play(JoinFight { who });
    assert_eq!((table.order(), table.up()), (vec!["Hero 1".into(), "Ogre".into()], "Ogre".into()));
}

#[test]
fn the_running_order_is_rearranged_and_ticked_off() {
    let mut table = Table::under(Preset::Standard2024);
    for name in ["Cave", "Den"] {
        table.summon("Wolf");
        table.play(SaveForLater { name: name.into() });
    }
    for change in [OrderChange::Earlier, OrderChange::Earlier, OrderChange::Tick] {
        table.play(ChangeRunningOrder { id: table.prepared("Den").as_planned(), change });
    }
    let order: Vec<_> = running_order(&table.world)
        .into_iter()
        .map(|(id, is_played)| {
            (Piece::find(&table.world, id).unwrap().name().to_string(), is_played)
        })
        .collect();
    assert_eq!(order, [("Den".into(), true), ("Cave".into(), false)]);
}

#[test]
fn a_line_in_the_ledger_moves_the_purse_and_a_favor_is_called_in_once() {
    let mut table = hard_roads();
    let who = table.anyone();
    table.play(Post { who, note: "a reward".into(), sum: Money::gold(12) });
    table.play(Post { who, note: "a bribe".into(), sum: Money::gold(-5) });
    assert_eq!((table.purse(who).as_str(), table.of(who).downtime.ledger.len()), ("7 gp", 2));
    table.world.characters[0].downtime.favors = 1;
    table.play(CallIn { who, tie: Tie::Favor });
    assert_eq!(table.refusal(CallIn { who, tie: Tie::Favor }), "There is none left.");
}

#[test]
fn a_strangers_fall_an_encounters_distance_and_a_table_are_rolled_on_request() {
    let mut table = Table::under(Preset::Standard2024);
    let impact =
        Impact::of(&table.world.rulebook, Feet(30), Surface::default(), Cushion::default());
    table.roll(RollFall { impact, bonus: 0 }, &[Total(11)]);
    assert_eq!((table.asked[0].as_str(), table.title.as_str()), ("3d6", "A fall deals 11 damage"));
    table.roll(RollEncounterDistance { terrain: Terrain::Forest }, &[Total(9)]);
    assert_eq!(
        (table.asked[0].as_str(), table.title.as_str()),
        ("2d8", "An encounter begins 90 ft away")
    );
    let who = table.anyone();
    table.roll(RollOn { who, table: (MELTDOWN.original)() }, &[Total(17)]);
    assert_eq!(table.of(who).exhaustion, 1);
}
