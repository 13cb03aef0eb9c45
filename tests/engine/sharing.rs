use crate::table::*;
use houserules::campaign::health::Injury;
use houserules::campaign::inventory::Item;
use houserules::campaign::magic::{Rarity, Slot};
use houserules::content::catalog::WARES;
use houserules::exchange::share::handing::{self, HandOut, Receive, Return, TakeBack};
use houserules::exchange::share::link::{self, Gathered};
use houserules::exchange::share::merge::Side;
use houserules::exchange::share::{Parcel, Unreadable};
use houserules::rules::gear::handling::AddItem;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::injuries::is_timer_of;
use houserules::rules::health::injury_tables;
use houserules::rules::party::prep::Note;
use houserules::rules::story::goals::SetGoal;

const SITE: &str = "https://some-long-user-name.github.io/houserules/";
pub const FROZEN: &str = include_str!("../fixtures/share-code-1.txt");

fn hand_out(dm: &mut Table, who: Id) -> String {
    dm.play(HandOut(who));
    handing::current_code(&dm.world, dm.of(who)).unwrap().into()
}

fn player_of(dm: &mut Table, who: Id) -> Table {
    let mut player = Table::under(Preset::Everything);
    player.play(Receive(Parcel::read(&hand_out(dm, who)).unwrap()));
    player
}

fn sent_back(player: &Table, who: Id, serial: i64) -> Parcel {
    Parcel::read(&handing::returning(&player.world, player.of(who), serial).code()).unwrap()
}

fn code_of(bytes: &[u8], version: u8) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1);
    base32::encode(
        base32::Alphabet::Rfc4648 { padding: false },
        &[&[version], &deflated[..]].concat(),
    )
}

/// 40 items, of which 10 are custom, with two injuries and three goals.
fn veteran() -> (Table, Id) {
    let mut dm = Table::under(Preset::Everything);
    dm.seat(|it| (it.name, it.scores) = ("Brannoch Underbough".into(), [15, 13, 14, 9, 12, 11]));
    let who = Id::from_bits(u64::MAX);
    dm.world.characters[0].id = who;
    dm.world.timers.clear();
    let pack = dm.gain(who, "Backpack", None);
    let is_light =
        |ware: &&catalog::Ware| ware.pack_contents().is_empty() && ware.item(1).weight <= lb(2);
    for (index, ware) in WARES.iter().filter(is_light).step_by(2).take(29).enumerate() {
        dm.gain(who, ware.name, (index > 14).then_some(pack));
    }
    let oddments = "Silver locket,Map of the mines,Goblin ear,Cracked spyglass,Letter from home,Jade frog,Bone dice,Wyvern tooth,Rusty key,Blue candle";
    for (weight, name) in (1..).zip(oddments.split(',')) {
        dm.play(AddItem { who, item: Item::new(name, 1, Weight(weight * 250)) });
    }
    for (text, long_term) in
        [("Find my sister", true), ("Pay off the guild", false), ("Learn to swim", false)]
    {
        dm.play(SetGoal { who, text: text.into(), long_term });
    }
    for (number, name) in [(1, "Broken ribs"), (2, "Limp")] {
        let injury = Injury { number, name: name.into(), ..Injury::default() };
        dm.world.characters[0].health.injuries.push(injury);
    }
    assert_eq!(dm.gear(who).len(), 40);
    (dm, who)
}

#[test]
fn a_veteran_fits_one_qr_code_and_arrives_whole() {
    let (mut dm, who) = veteran();
    let codes = link::qr_codes(SITE, &hand_out(&mut dm, who));
    assert_eq!(codes.len(), 1);
    assert!(codes[0].version().value() <= 20);
    assert_eq!(player_of(&mut dm, who).of(who), dm.of(who));
}

#[test]
fn the_frozen_code_still_opens() {
    let (dm, who) = veteran();
    assert_eq!(Parcel::read(FROZEN.trim()).unwrap().character.as_ref(), Some(dm.of(who)));
}

#[test]
fn a_large_code_goes_in_pieces_that_join_in_any_order() {
    let code = "ABCDEFGH".repeat(350);
    assert_eq!(link::qr_codes(SITE, &code).len(), 3);
    let mut kept = Vec::new();
    assert_eq!(link::gather(&mut kept, "1-2-ZZZZ-OTHER"), Gathered::Missing(vec![2]));
    assert_eq!(link::gather(&mut kept, "3-3-TAGS-EF"), Gathered::Missing(vec![1, 2]));
    assert_eq!(link::gather(&mut kept, "1-3-TAGS-AB"), Gathered::Missing(vec![2]));
    assert_eq!(link::gather(&mut kept, "2-3-TAGS-CD"), Gathered::Whole("ABCDEF".into()));
}

#[test]
fn a_link_is_read_however_a_chat_app_wrapped_it() {
    let code = FROZEN.trim();
    let (start, end) = code.split_at(70);
    for pasted in [
        format!("Here you go: <{}>, enjoy", link::link(SITE, code)),
        link::link(SITE, &format!("{start}\r\n> {end}")),
        format!("\u{feff} {} \n{end}\n", start.to_lowercase()),
        format!("https://chat.example/out?u={SITE}%23%2Fshare%3Fcode%3D{code}&from=chat"),
    ] {
        assert_eq!(link::extract(&pasted), code);
    }
}

#[test]
fn a_bad_code_is_refused_by_cause() {
    let code = FROZEN.trim();
    let cause = |code: &str| Parcel::read(code).unwrap_err();
    assert_eq!(cause(&code[..code.len() - 8]), Unreadable::Incomplete);
    assert_eq!(cause(&format!("{}AAAA{}", &code[..200], &code[204..])), Unreadable::Incomplete);
    assert_eq!((cause(""), cause("HELLO")), (Unreadable::Foreign, Unreadable::Foreign));
    assert_eq!(cause(&code_of(&[0], 2)), Unreadable::Newer);
    assert_eq!(cause(&code_of(&vec![0; 2 << 20], 1)), Unreadable::TooLarge);
    // Each 13 opens a list of one.
    assert!(cause(&code_of(&[13; 5000], 1)).to_string().contains("nested too deeply"));
}

#[test]
fn secrets_are_absent_from_the_code_and_survive_the_round_trip() {
    let mut dm = Table::under(Preset::Everything);
    let who = dm.anyone();
    let mut ring = Item::new("Ring", 1, Weight::ZERO);
    (ring.magic.rarity, ring.magic.slot) = (Some(Rarity::Uncommon), Some(Slot::Held));
    dm.play(AddItem { who, item: ring });
    let innocent = hand_out(&mut dm.clone(), who);
    dm.play(Note::Character(who, "A changeling".into()));
    dm.play(Note::Campaign("The mayor did it".into()));
    dm.world.characters[0].story.marker = -7;
    dm.world.characters[0].inventory_mut().items[0].magic.cursed = true;
    assert_eq!(hand_out(&mut dm.clone(), who), innocent);

    let mut player = player_of(&mut dm, who);
    let pack = player.gain(who, "Backpack", None);
    player.world.characters[0].inventory_mut().items[0].inside = Some(pack);
    dm.play(TakeBack(sent_back(&player, who, 1), vec![]));
    let (character, ring) = (dm.of(who), dm.of(who).inventory.item(dm.item(who, "Ring")).unwrap());
    assert_eq!((character.story.marker, character.dm_notes.as_str()), (-7, "A changeling"));
    assert_eq!((ring.magic.cursed, ring.inside), (true, Some(dm.item(who, "Backpack"))));
}

#[test]
fn changes_on_both_sides_are_settled_field_by_field() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    dm.gain(who, "Dagger", None);
    player.play(hit(who, 6));
    player.gain(who, "Torch", None);
    let parcel = sent_back(&player, who, 1);
    let Return::Differences(differences) = Return::of(&dm.world, &parcel, player.of(who)) else {
        panic!()
    };
    let listed: Vec<_> = differences
        .iter()
        .filter(|it| !it.is_bookkeeping())
        .map(|it| (it.label(), it.is_conflict))
        .collect();
    assert_eq!(listed, [("HP".into(), true), ("Torch".into(), false)]);
    for (side, hp) in [(Side::Mine, 26), (Side::Theirs, 24), (Side::Both, 20)] {
        let mut dm = dm.clone();
        let sides = differences.iter().map(|it| if it.is_conflict { side } else { Side::Theirs });
        dm.play(TakeBack(parcel.clone(), sides.collect()));
        assert_eq!((dm.of(who).hp, dm.gear(who)), (hp, vec!["Dagger", "Torch"]));
    }
}

#[test]
fn accepting_twice_changes_nothing_and_a_later_code_counts_only_what_is_new() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    player.play(hit(who, 6));
    let first = sent_back(&player, who, 1);
    dm.play(TakeBack(first.clone(), vec![]));
    assert!(dm.refusal(TakeBack(first.clone(), vec![])).contains("already in"));
    player.play(hit(who, 1));
    dm.play(TakeBack(sent_back(&player, who, 2), vec![]));
    assert_eq!(dm.of(who).hp, 30 - 4 - 6 - 1);
    assert!(dm.refusal(TakeBack(first, vec![])).contains("already in"));
}

#[test]
fn a_players_own_character_joins_once() {
    let (mut dm, mut player) = (hard_roads(), Table::under(Preset::Everything));
    let who = player.anyone();
    player.play(Receive(Parcel::read(&Parcel::of_rules(&dm.world).code()).unwrap()));
    assert_eq!(player.world.rulebook, dm.world.rulebook);
    dm.play(TakeBack(sent_back(&player, who, 1), vec![]));
    dm.play(TakeBack(sent_back(&player, who, 2), vec![]));
    assert_eq!(dm.world.characters, player.world.characters);
}

#[test]
fn an_item_that_the_dm_took_away_stays_gone_though_the_player_moved_it() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    let pack = dm.gain(who, "Backpack", None);
    dm.gain(who, "Dagger", None);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items.pop();
    player.world.characters[0].inventory_mut().items[1].inside = Some(pack);
    dm.play(TakeBack(sent_back(&player, who, 1), vec![]));
    assert_eq!(dm.gear(who), ["Backpack"]);
}

#[test]
fn damage_from_both_sides_stops_at_0_hp() {
    let mut dm = Table::under(Preset::Standard2014);
    let who = dm.seat(|it| it.max_hp = 28);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 5));
    player.play(hit(who, 28));
    dm.play(TakeBack(sent_back(&player, who, 1), vec![]));
    assert_eq!(dm.of(who).hp, 0);
}

#[test]
fn gold_and_goals_from_both_sides_add_up() {
    let mut dm = Table::under(Preset::Everything);
    let who = dm.anyone();
    dm.fund(who, 10);
    let mut player = player_of(&mut dm, who);
    dm.world.characters[0].inventory_mut().items[0].quantity = 110;
    player.world.characters[0].inventory_mut().items.clear();
    dm.play(SetGoal { who, text: "Pay the guild".into(), long_term: false });
    player.play(SetGoal { who, text: "Go home".into(), long_term: true });
    dm.play(TakeBack(sent_back(&player, who, 1), vec![]));
    assert_eq!((dm.purse(who).as_str(), dm.of(who).story.goals.len()), ("100 gp", 2));
}

#[test]
fn a_return_that_seems_old_can_be_compared_afresh() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(TakeBack(sent_back(&player, who, 9), vec![]));
    player.play(hit(who, 6));
    let parcel = handing::afresh(&dm.world, &sent_back(&player, who, 2));
    dm.play(TakeBack(parcel, vec![Side::Theirs; 5]));
    assert_eq!(dm.of(who).hp, 24);
}

#[test]
fn of_two_injuries_suffered_apart_the_one_kept_runs_its_own_course() {
    let mut dm = Table::under(Preset::Broken);
    let who = dm.anyone();
    let mut player = player_of(&mut dm, who);
    let impose = |key| Doctor(who, Doctoring::Impose(injury_tables::kind(key).unwrap()));
    dm.roll(impose("critical-ringing-ears"), &[Total(2)]);
    player.roll(impose("critical-fouled-wound"), &[Total(9)]);
    for (side, device) in [(Side::Mine, &dm), (Side::Theirs, &player)] {
        let mut merged = dm.clone();
        merged.play(TakeBack(sent_back(&player, who, 1), vec![side; 5]));
        assert_eq!(merged.injuries(who), device.injuries(who));
        let [kept, own] = [&merged, device].map(|table| {
            table.world.timers.iter().filter(|it| is_timer_of(it, 1)).collect::<Vec<_>>()
        });
        assert!(!own.is_empty());
        assert_eq!(kept, own);
    }
}
