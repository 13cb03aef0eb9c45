//! The device's library, and what a campaign takes from it.

use super::monsters::{batch, file, only};
use crate::arena::*;
use crate::table::*;
use houserules::content::bestiary::Wanted;
use houserules::content::compendium::{Backup, Compendium, Kind, Row};
use houserules::exchange::import::batch::Batch;
use houserules::exchange::import::stat_block::{Field, Place};
use houserules::exchange::save::{MOST_BYTES, Save};
use houserules::rules::language::legal::lair_actions;
use houserules::rules::language::usable::usables;
use houserules::rules::language::using::Use;
use houserules::rules::party::advancement::LearnWritten;

const RIVETER: &str =
    "Spellcasting. It casts these (spell save DC 13):\n2/day each: rivet storm\nActions";

/// Gives the rows that undo it.
fn keep(library: &mut Compendium, batch: &Batch) -> Vec<Row> {
    library.change(&batch.rows(library).unwrap())
}

fn stocked() -> Compendium {
    let mut library = Compendium::default();
    let names = ["5etools-bestiary.json", "fight-club-compendium.xml", "tetra-cube.monster"];
    names.iter().for_each(|name| _ = keep(&mut library, &batch(&[(name, &file(name))]).unwrap()));
    library
}

fn rows(library: &Compendium) -> Vec<Row> {
    library.all().map(|it| it.row()).collect()
}

#[test]
fn importing_again_updates_and_can_be_undone() {
    let mut library = stocked();
    let sources = [
        ("Fen Folk", [3, 0, 0]),
        ("Loose entries", [1, 0, 0]),
        ("fight-club-compendium", [1, 1, 1]),
    ];
    assert_eq!(library.sources(), sources);
    let tougher = file("fight-club-compendium.xml").replace("<ac>17", "<ac>19");
    let undoing =
        keep(&mut library, &batch(&[("fight-club-compendium (2).xml", &tougher)]).unwrap());
    assert_eq!((undoing.len(), library.sources()), (1, sources.into()));
    assert_eq!(
        library.named(Kind::Monster, "slag warden").next().unwrap().summary,
        "CR 5 construct, AC 19, 76 HP"
    );
    library.change(&undoing);
    assert_eq!(rows(&library), rows(&stocked()));
    assert_eq!(
        keep(&mut library, &batch(&[("renamed.xml", &file("fight-club-compendium.xml"))]).unwrap()),
        []
    );
}

#[test]
fn it_is_searched_as_the_standard_monsters_are() {
    let library = stocked();
    let found = |typed| {
        Vec::from_iter(library.monsters(&Wanted::read(typed)).iter().map(|it| it.name.clone()))
    };
    assert_eq!(found("3 reed stalkers"), ["Reed Stalker", "Elder Reed Stalker"]);
    assert_eq!(found("plant cr 2"), ["Elder Reed Stalker"]);
    assert_eq!(found("quary"), ["Quarry Brute"]);
    assert_eq!(found("rivet"), [""; 0]);
}

#[test]
fn a_backup_and_the_stored_rows_bring_back_all_of_it() {
    let (library, mut restored, mut loaded) =
        (stocked(), Compendium::default(), Compendium::default());
    let [backup] = &Backup::files(&Vec::from_iter(library.all().map(|it| &**it)))[..] else {
        panic!()
    };
    keep(&mut restored, &batch(&[("backup.json", backup)]).unwrap());
    loaded.load(rows(&library).into_iter().filter_map(|it| it.1));
    assert_eq!((rows(&restored), rows(&loaded)), (rows(&library), rows(&library)));
    let newer = batch(&[("", &backup.replace("\"version\":1", "\"version\":2"))]);
    assert!(newer.err().unwrap().contains("newer Houserules"));
    let damaged = batch(&[("", &backup.replace("\"ac\":17", "\"ac\":1700"))]).unwrap();
    assert_eq!((damaged.candidates.len(), damaged.left_out.len()), (6, 1));
}

#[test]
fn the_first_format_of_the_library_still_opens() {
    let path = |name| format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let (mut stored, read) =
        (Compendium::default(), |name| std::fs::read_to_string(path(name)).unwrap());
    stored.load(read("library-1-rows.txt").lines().map(String::from));
    for library in [stored, batch(&[("", &read("library-1.json"))]).unwrap().found] {
        assert_eq!(library.all().filter_map(|it| it.body()).count(), 7);
        let witch =
            library.monster(library.named(Kind::Monster, "Peat Witch").next().unwrap()).unwrap();
        assert_eq!(
            (witch.profile.armor_class, witch.hp, &*witch.profile.attacks[0].damage),
            (15, 71, "2d6+3 slashing")
        );
    }
}

#[test]
fn a_campaign_carries_the_spells_that_it_uses() {
    let (library, mut table) = (stocked(), Table::under(Preset::Standard2024));
    let text = file("text-spaced-uses.txt").replace("Actions", RIVETER);
    let (piper, doubts) = only(&text);
    assert_eq!(
        doubts,
        ["Spellcasting: it cannot cast “rivet storm” until that is in your library."]
    );
    assert_eq!(batch(&[("", &text)]).unwrap().candidates[0].doubts([&library; 2]), []);
    let who = table.victim();
    table.play(LearnWritten { who, spell: library.spell("rivet-storm").unwrap().spell().unwrap() });
    table.play(several(library.with_spells(&piper).monster(), 1));
    table.world = table.world.with(
        (*Save::read(&Save::new(table.world.campaign.clone()).write()).unwrap().campaign).clone(),
    );
    let piper = table.fight().monsters[0].id;
    assert!(
        usables(&table.world, table.of(who)).iter().any(|it| it.activity.name == "Rivet Storm")
    );
    assert_eq!(
        table.probe(&*table.act(piper, "Rivet Storm", who), "1", who),
        "3d8, Dex 13 = -24 (piercing)"
    );
}

#[test]
fn a_doubt_is_corrected_in_its_own_words() {
    let mut found = batch(&[
        ("", &file("text-multiattack-dice.txt")),
        ("", &file("text-spaced-uses.txt").replace("Hit Points 27", "Hit Points")),
    ])
    .unwrap();
    let [knot, piper] =
        [0, 1].map(|at| (found.candidates[at].id, *found.candidates[at].parts.clone().unwrap()));
    let Place::Entry(at) = found.candidates[0].doubts([&found.found; 2])[0].at else { panic!() };
    let (mut words, mut top) = (knot.1, piper.1);
    words.entries[at].text = "It makes three Thorn Lash attacks.".into();
    top[Field::Hp] = "27".into();
    found.correct(knot.0, words);
    found.correct(piper.0, top);
    assert!(found.candidates.iter().all(|it| it.doubts([&found.found; 2]).is_empty()));
    assert_eq!(
        Vec::from_iter(found.found.all().map(|it| &*it.summary)),
        ["CR 2 plant, AC 11, 45 HP", "CR 1 fey, AC 13, 27 HP"]
    );
}

#[test]
fn two_of_one_name_are_both_kept_and_a_canceled_import_leaves_nothing() {
    let text = file("text-spaced-uses.txt");
    let mut found =
        batch(&[("", &[&*text, &text, &text.replace("Class 13", "Class 14")].join("\n"))]).unwrap();
    assert_eq!(
        Vec::from_iter(found.found.all().map(|it| &*it.name)),
        ["Mire Piper (2)", "Mire Piper"]
    );
    found.go_back_to([0; 4]);
    assert!(found.is_empty() && found.found.all().next().is_none());
}

#[test]
fn what_cannot_be_read_says_why() {
    let refusal = |text: &str| batch(&[("", text)]).err().unwrap();
    assert_eq!(refusal(&" ".repeat(MOST_BYTES + 1)), "It is larger than 20 MB.");
    assert_eq!(
        refusal(&format!("[{}{{}}]", "{},".repeat(20_000))),
        "One import takes 20,000 entries at most."
    );
    assert_eq!([" ", "{\"HP\":"].map(refusal), ["It is empty.", "It is cut short."]);
    assert_eq!(
        refusal("Dear diary"),
        "It holds no character, monster, spell or item in a format that is known here."
    );
    assert!(refusal("<compendium><monster>").starts_with("It is not sound XML"));
    let bomb = batch(&[("", "```statblock\nname: Bomb\na: &a [1, 1]\nb: [*a, *a]\n```")]).unwrap();
    assert_eq!(
        bomb.left_out,
        [("Bomb".into(), "Its YAML has an alias, or is nested too deeply.".into())]
    );
}

#[test]
fn a_lair_acts_once_on_its_own_turn() {
    let lair = "Lair Actions\nOn initiative count 20 (losing initiative ties), it does one of these:\n\
                • Salt bursts from the floor. Each creature there must succeed on a DC 15 Dexterity saving throw or take 7 (2d6) acid damage.\n\
                • Fog rolls in.";
    let mut table = Table::under(Preset::Standard2014);
    let victim = table.victim();
    table.play(several(only(&(file("text-two-breaths.txt") + lair)).0.monster(), 1));
    table.begin();
    assert!(lair_actions(&table.world).is_empty() && !table.order().contains(&"Lair".into()));
    table.scene(|it| it.is_their_lair = true);
    while table.up() != "Lair" {
        assert!(lair_actions(&table.world).is_empty());
        table.turns(1);
    }
    let offered = lair_actions(&table.world);
    assert_eq!(
        Vec::from_iter(offered.iter().map(|it| &*it.1.activity.name)),
        ["Salt bursts from the…", "Fog rolls in…"]
    );
    let burst = Use::new(table.of(offered[0].0), offered[0].1.clone(), vec![victim]);
    assert_eq!(table.probe(&burst, "1", victim), "Dex 15, 2d6 = -12 (acid)");
    assert!(lair_actions(&table.world).is_empty());
}

#[test]
fn a_correction_outlasts_importing_the_same_file_again() {
    let (text, mut library) = (file("text-multiattack-dice.txt"), Compendium::default());
    let mut first = batch(&[("", &text)]).unwrap();
    let (id, mut parts) = (first.candidates[0].id, *first.candidates[0].parts.clone().unwrap());
    parts
        .entries
        .iter_mut()
        .filter(|it| it.title == "Multiattack")
        .for_each(|it| it.text = "It makes three Thorn Lash attacks.".into());
    first.correct(id, parts);
    keep(&mut library, &first);
    assert_eq!(batch(&[("", &text)]).unwrap().rows(&library), Ok(Vec::new()));
}
