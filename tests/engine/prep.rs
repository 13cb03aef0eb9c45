use crate::table::*;
use houserules::rules::party::prep::{NextTable, Note};
use houserules::rules::time::clock::Marker;

#[test]
fn the_next_table_finds_the_notes_and_a_healed_party() {
    let mut table = hard_roads();
    let who = table.seat(|it| it.max_hp = 30);
    table.gain(who, "Dagger", None);
    table.play(Note::Campaign("Start at the inn".into()));
    table.play(skip(Seconds::MINUTE));
    table.play(hit(who, 5));
    table.play(Marker::Session);
    table.campaign.characters[0].magic.copied_spells.push("Fly".into());
    table.play(NextTable { keeps_characters: true });
    assert_eq!(table.of(who).magic.copied_spells, ["Fly"]);
    assert_eq!(table.campaign.markers, [0; 3]);
    assert_eq!((table.of(who).hp, table.gear(who)), (30, vec!["Dagger"]));
    assert_eq!(table.campaign.now, Time::FIRST_MORNING);
    table.play(NextTable { keeps_characters: false });
    assert_eq!(
        (table.campaign.characters.len(), &*table.campaign.dm_notes),
        (0, "Start at the inn")
    );
}
