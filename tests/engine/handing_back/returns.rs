//! Which code a return answers, and what accepting it twice does.

use super::*;

#[test]
fn accepting_twice_changes_nothing_and_a_later_code_counts_only_what_is_new() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    player.play(hit(who, 6));
    let first = sent_back(&player, who, 1);
    dm.play(settled(first.clone(), Side::Both));
    assert!(dm.refusal(TakeBack { parcel: first.clone(), choices: vec![] }).contains("already in"));
    player.play(hit(who, 1));
    dm.play(settled(sent_back(&player, who, 2), Side::Both));
    assert_eq!(dm.of(who).hp, 30 - 4 - 6 - 1);
    assert!(dm.refusal(TakeBack { parcel: first, choices: vec![] }).contains("already in"));
}

#[test]
fn a_players_own_character_joins_once() {
    let (mut dm, mut player) = (hard_roads(), Table::under(Preset::Everything));
    let who = player.anyone();
    player.play(Receive { parcel: Parcel::read(&Parcel::of_rules(&dm.world).code()).unwrap() });
    assert_eq!(player.world.rulebook, dm.world.rulebook);
    dm.play(TakeBack { parcel: sent_back(&player, who, 1), choices: vec![] });
    dm.play(TakeBack { parcel: sent_back(&player, who, 2), choices: vec![] });
    assert_eq!((dm.world.characters.len(), &dm.of(who).profile), (1, &player.of(who).profile));
}

#[test]
fn a_return_that_seems_old_can_be_compared_afresh() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(TakeBack { parcel: sent_back(&player, who, 9), choices: vec![] });
    player.play(hit(who, 6));
    let parcel = handing::afresh(&sent_back(&player, who, 2));
    dm.play(settled(parcel, Side::Theirs));
    assert_eq!(dm.of(who).hp, 24);
}

#[test]
fn the_return_of_a_handout_that_was_undone_is_not_taken_for_a_later_one() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let before = dm.world.clone();
    let player = player_of(&mut dm, who);
    dm.world = before;
    dm.play(hit(who, 9));
    dm.play(HandOut { who });
    let parcel = sent_back(&player, who, 1);
    assert!(!merged(&dm, &parcel, &[]).knows_handout);
    assert_eq!(
        (rows(&dm, &parcel), open(&dm, &parcel).len()),
        (vec!["differs HP: 30 | 21".into()], 1)
    );
}
