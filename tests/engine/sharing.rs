use crate::table::*;
use houserules::campaign::health::Injury;
use houserules::campaign::inventory::Item;
use houserules::campaign::magic::{Rarity, Slot};
use houserules::content::catalog::WARES;
use houserules::exchange::share::handing::{self, HandOut, Receive, TakeBack};
use houserules::exchange::share::link::{self, Gathered};
use houserules::game::Id;

use houserules::exchange::share::{Parcel, Unreadable};
use houserules::rules::gear::handling::{AddItem, Handle, Handling};

use houserules::rules::party::prep::Note;
use houserules::rules::story::goals::SetGoal;

const SITE: &str = "https://some-long-user-name.github.io/houserules/";
pub const FROZEN: &str = include_str!("../fixtures/share-code-1.txt");

fn hand_out(dm: &mut Table, who: CreatureId) -> String {
    dm.play(HandOut { who });
    handing::current_code(&dm.world, dm.of(who)).unwrap().into()
}

pub fn player_of(dm: &mut Table, who: CreatureId) -> Table {
    let mut player = Table::under(Preset::Everything);
    // Its dice are its own, and so are the ids that they make.
    player.commands = 1 << 32;
    player.play(Receive { parcel: Parcel::read(&hand_out(dm, who)).unwrap() });
    player
}

pub fn sent_back(player: &Table, who: CreatureId, serial: i64) -> Parcel {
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
fn veteran() -> (Table, CreatureId) {
    let mut dm = Table::under(Preset::Everything);
    dm.seat(|it| (it.name, it.scores) = ("Brannoch Underbough".into(), [15, 13, 14, 9, 12, 11]));
    let who = CreatureId::drawn(u64::MAX);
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
    for (bits, name) in [(u64::MAX / 3, "Broken ribs"), (u64::MAX / 7, "Limp")] {
        let injury = Injury { id: InjuryId::drawn(bits), name: name.into(), ..Injury::default() };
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
    let mut arrived = player_of(&mut dm, who).of(who).clone();
    arrived.inventory_mut().last_id = dm.of(who).inventory.last_id;
    assert_eq!(&arrived, dm.of(who));
}

#[test]
fn the_frozen_codes_still_open() {
    let (dm, who) = veteran();
    let seen = |it: &Character| {
        let goals: Vec<_> =
            it.story.goals.iter().map(|it| (it.text.clone(), it.long_term)).collect();
        (crate::recorded::creature(&dm.world, it), goals, it.profile.clone())
    };
    let later = [
        include_str!("../fixtures/share-code-2.txt"),
        include_str!("../fixtures/share-code-3.txt"),
    ];
    for code in [FROZEN].into_iter().chain(later) {
        assert_eq!(seen(&Parcel::read(code.trim()).unwrap().character.unwrap()), seen(dm.of(who)));
    }
}

#[test]
fn a_large_code_goes_in_pieces_that_join_in_any_order() {
    let code = "ABCDEFGH".repeat(350);
    assert_eq!(link::qr_codes(SITE, &code).len(), 3);
    let mut kept = Vec::new();
    assert_eq!(link::gather(&mut kept, "1-2-ZZZZ-OTHER"), Gathered::Missing(vec![2]));
    assert_eq!(link::gather(&mut kept, "3-3-TAGS-EF"), Gathered::Missing(vec![1, 2]));
    assert_eq!(link::gather(&mut kept, "1-3-TAGS-AB"), Gathered::Missing(vec![2]));
    assert_eq!(link::gather(&mut kept, "2-3-TAGS-CD"), Gathered::Complete("ABCDEF".into()));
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
    assert_eq!(cause(&code_of(&[0], 4)), Unreadable::Newer);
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
    let code = |dm: &Table| {
        Parcel::of(&dm.world, dm.of(who), houserules::exchange::share::Purpose::ToPlayer).code()
    };
    let innocent = code(&dm);
    dm.play(Note::Character(who, "A changeling".into()));
    dm.play(Note::Campaign("The mayor did it".into()));
    dm.world.characters[0].tallies.insert("alignment.strayed".into(), -7);
    dm.world.characters[0].inventory_mut().items[0].magic.cursed = true;
    assert_eq!(code(&dm), innocent);

    let mut player = player_of(&mut dm, who);
    let pack = player.gain(who, "Backpack", None);
    let (item, handling) = (player.item(who, "Ring"), Handling::Move(1, Some(pack)));
    player.play(Handle { who, item, handling });
    dm.play(TakeBack { parcel: sent_back(&player, who, 1), choices: vec![] });
    let (character, ring) = (dm.of(who), dm.of(who).inventory.item(dm.item(who, "Ring")).unwrap());
    assert_eq!(
        (character.tallies["alignment.strayed"], character.dm_notes.as_str()),
        (-7, "A changeling")
    );
    assert_eq!((ring.magic.cursed, ring.inside), (true, Some(dm.item(who, "Backpack"))));
}
