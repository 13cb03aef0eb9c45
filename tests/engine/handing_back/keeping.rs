//! A hand-out can come back however many followed it, and from whichever release made it.

use super::*;
use crate::migrating::SAVES;
use houserules::exchange::save::Save;
use houserules::rules::party::roster::RemoveCharacter;
use houserules::rules::party::sample::AddSampleParty;

fn opened(file: &str) -> Table {
    let mut table = Table::under(Preset::Everything);
    table.world.campaign = Save::read(file).unwrap().campaign;
    // So that it draws none of the ids that the fixture has.
    table.commands = 1 << 20;
    table
}

fn read(code: &str) -> Parcel {
    Parcel::read(code.trim()).unwrap()
}

#[test]
fn the_first_of_a_hundred_hand_outs_merges_back_and_the_rest_take_little_room() {
    let mut dm = Table::under(Preset::Standard2024);
    dm.play(AddSampleParty);
    let who = dm.world.characters[0].id;
    let mut player = player_of(&mut dm, who);
    for _ in 0..100 {
        dm.fund(who, 1);
        dm.play(HandOut { who });
    }
    let stored = serde_json::to_string(&dm.world.handouts).unwrap().len();
    assert!(stored < 100 * 100, "{stored} characters");
    dm.play(RemoveCharacter { who });
    dm.play(dm.back(0));

    player.play(hit(who, 6));
    let parcel = sent_back(&player, who, 1);
    dm.play(TakeBack { parcel: parcel.clone(), choices: vec![] });
    assert_eq!((dm.of(who).hp, dm.purse(who).as_str()), (22, "115 gp"));
    (0..5).for_each(|_| dm.play(HandOut { who }));
    assert!(dm.refusal(TakeBack { parcel, choices: vec![] }).contains("already in"));
}

#[test]
fn a_character_who_was_handed_out_in_format_1_merges_back() {
    let phone = opened(SAVES[1]);
    let pim = phone.world.characters[0].id;
    let from_an_updated_phone = handing::returning(&phone.world, phone.of(pim), 9).code();
    let codes =
        [(include_str!("../../fixtures/share-code-1-back.txt"), 0), (&from_an_updated_phone, 1)];
    for ((code, stashed), newer) in codes.into_iter().flat_map(|it| [(it, 0), (it, 4)]) {
        let mut dm = opened(SAVES[0]);
        let had = dm.gear(pim).len();
        (0..newer).for_each(|_| dm.play(HandOut { who: pim }));
        dm.play(TakeBack { parcel: read(code), choices: all_added(&dm, &read(code)) });
        assert_eq!(
            (dm.of(pim).hp, dm.purse(pim).as_str(), dm.marker(pim)),
            (21 - 4 - 3, "55 gp", 12)
        );
        assert_eq!((dm.gear(pim).len(), dm.world.stash.items.len()), (had + 1 - stashed, stashed));
        assert!(["Bell", "Lute", "Dagger"].iter().all(|it| dm.gear(pim).contains(it)));
        assert_eq!(dm.injuries(pim), ["Fever", "Cough", "Gout"]);
        assert!(dm.world.badges(dm.of(pim)).iter().any(|it| it.1 == "Sanity 4"));
    }
}

/// The save has three hand-outs of Brakka, who has taken 4 damage since the first. The code answers that one.
#[test]
fn a_character_who_was_handed_out_in_format_2_merges_back() {
    let parcel = read(include_str!("../../fixtures/share-code-2-back.txt"));
    for newer in [0, 4] {
        let mut dm = opened(include_str!("../../fixtures/format-2-handouts.json"));
        let who = dm.world.characters[0].id;
        (0..newer).for_each(|_| dm.play(HandOut { who }));
        assert_eq!(rows(&dm, &parcel), ["differs HP: 25 | 24 | 21", "player Lute: 1 | none"]);
    }
}

/// Its hand-outs are compressed. Both sides slept, and Brakka's player then took 6.
#[test]
fn a_character_who_was_handed_out_in_format_3_merges_back() {
    let dm = opened(include_str!("../../fixtures/format-3-handouts.json"));
    let parcel = read(include_str!("../../fixtures/share-code-3-back.txt"));
    assert_eq!(rows(&dm, &parcel), ["player HP: 22 | 28"]);
}
