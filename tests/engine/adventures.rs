//! An adventure: its order, playing through it, its file, and what is told of it next week.

use crate::arena::BOTH;
use crate::table::*;
use houserules::campaign::Stage;
use houserules::campaign::adventure::{Affliction, Part, PartKind};
use houserules::campaign::journal::{Marker, Search, Searchable};
use houserules::exchange::save::Save;
use houserules::exchange::{adventure_file, recap};
use houserules::game::damage::read_damage;
use houserules::rules::checks::challenge::Mark;
use houserules::rules::combat::area::{Area, Share};
use houserules::rules::combat::prepared::RunPrepared;
use houserules::rules::party::adventure::{
    self, AddAdventure, Adventure, DeletePart, Piece, PlayPart, SavePart,
};
use houserules::rules::party::prep::NextTable;
use houserules::rules::party::sample::AddSampleParty;

fn with_the_sample(preset: Preset) -> Table {
    let mut table = Table::under(preset);
    table.named("Ana, Bo");
    table.play(AddAdventure {
        adventure: adventure_file::sample(table.world.rulebook.edition()).unwrap(),
    });
    table
}

fn play_the_next(table: &mut Table) {
    match adventure::up_next(&table.world).unwrap() {
        Piece::Part(part) => table.play(PlayPart { id: part.id, sprung: None }),
        Piece::Challenge(id, stakes) => (0..stakes.target).for_each(|_| {
            table.play(Mark { challenge: id.as_challenge(), success: true, natural: false })
        }),
        Piece::Fight(fight) => {
            table.play(RunPrepared { id: fight.id });
            table.play(RunPrepared { id: fight.id });
            table.begin();
            table.end();
        }
    }
}

#[test]
fn the_sample_is_played_in_order_to_a_recap_that_keeps_its_secrets() {
    for preset in BOTH {
        let mut table = with_the_sample(preset);
        let lines = include_str!("../../data/sample-adventure.jsonl").lines();
        lines.for_each(|_| play_the_next(&mut table));
        assert_eq!(adventure::up_next(&table.world), None);
        let public = view_for(Seat::Public, &table.world).journal(&table.journal, &table.journal);
        assert_eq!(
            recap::highlights(&public),
            [
                "A bell rings in the empty bay.",
                "The party met Odda the ferrykeeper.",
                "“Across the flats before the tide” ended in victory.",
                "The party got past “The gas in the porch”.",
                "The party fought Skeleton ×4.",
                "The party fought Bell-ringer and Zombie ×2.",
                "The party found Gold pieces ×110, Potion of Healing ×2 and Holy Water.",
                "The boat comes back.",
            ]
        );
        let text = table.recap_from(0);
        assert!(
            text.contains("Rain has chased you") && text.contains("Weed hangs from the rafters")
        );
        for secret in ["Anselm", "Ghoul", "Specter", "DC 12", "whole porch is flame"] {
            assert!(!text.contains(secret), "{secret}");
        }
        table.play(NextTable { keeps_characters: true });
        assert_eq!(
            adventure::up_next(&table.world).unwrap().name(),
            "A bell rings in the empty bay"
        );
    }
}

#[test]
fn loot_is_handed_out_twice_only_on_the_dms_word() {
    let mut table = with_the_sample(Preset::Standard2024);
    let id = table.world.parts.iter().find(|it| it.kind == PartKind::Loot).unwrap().id;
    table.play(PlayPart { id, sprung: None });
    assert_eq!(
        table.obstacle(PlayPart { id, sprung: None }),
        "“The sexton's box” has been handed out already."
    );
    assert_eq!(
        recap::still_open(&table.world),
        ["The stash holds 110 gp.", "Next in Prep: “The boat comes back”."]
    );
}

#[test]
fn a_trap_halves_on_a_success_and_leaves_its_condition_for_its_time() {
    let mut table = Table::under(Preset::Standard2014);
    let [one, other] = [table.victim(), table.victim()];
    table.play(SavePart {
        part: Part { kind: PartKind::Trap, name: "Needle".into(), ..Part::default() },
    });
    let sprung = Area {
        damage: read_damage("2d10 poison").unwrap(),
        save: Some((Ability::Constitution, 15)),
        saved: Share::Half,
        affliction: Some(Affliction { condition: "poisoned".into(), minutes: Some(60) }),
        targets: vec![(one, Share::Save), (other, Share::Save)],
        is_magical: false,
    };
    table.expect(
        PlayPart { id: table.world.parts[0].id, sprung: Some(sprung) },
        "pass",
        "2d10, Con 15, Con 15 = -10, -20, poisoned",
    );
    assert_eq!(adventure::up_next(&table.world), None);
    table.play(skip(Seconds::HOUR));
    assert!(!table.has(other, Condition::Poisoned));
}

#[test]
fn a_file_carries_it_unplayed_and_opening_it_again_doubles_nothing() {
    let mut ours = with_the_sample(Preset::Standard2014);
    (0..3).for_each(|_| play_the_next(&mut ours));
    let file = format!("\u{feff}{}\r\n", adventure_file::write(&Adventure::of(&ours.world)));
    let mut theirs = Table::under(Preset::Standard2024);
    let opening = || AddAdventure { adventure: adventure_file::read(&file).unwrap() };
    theirs.play(opening());
    assert_eq!(Adventure::of(&theirs.world), Adventure::of(&ours.world));
    assert!(
        theirs.world.running_order.iter().all(|it| !it.1)
            && theirs.world.challenges[0].outcome.is_none()
    );
    theirs.play(opening());
    assert_eq!(theirs.title, "Nothing changed");

    let changed = Part { notes: "Mine".into(), ..theirs.world.parts[0].clone() };
    theirs.play(SavePart { part: changed });
    theirs.play(opening());
    theirs.play(theirs.back(0));
    assert_eq!(theirs.world.parts.last().unwrap().notes, "Mine");
    assert!(Save::read(&file).unwrap_err().to_string().contains("an adventure"));
}

#[test]
fn a_deleted_part_comes_back_and_one_that_is_gone_is_refused() {
    let mut table = with_the_sample(Preset::Standard2024);
    let id = table.world.parts[0].id;
    table.play(DeletePart { id });
    assert_eq!(
        table.refusal(PlayPart { id, sprung: None }),
        "That is no longer in the running order."
    );
    table.play(table.back(0));
    assert_eq!(adventure::up_next(&table.world).unwrap().id(), id);
}

#[test]
fn the_journal_knows_yesterday_and_sessions() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    table.play(skip(Seconds::DAY));
    table.play(Marker::Session);
    let found = |typed| {
        let search = Search::new(typed, &table.world);
        let entries = table.journal.iter().filter(|&it| search.finds(&Searchable::new(it.clone())));
        (search.session, Vec::from_iter(entries.map(|it| it.title.as_str())))
    };
    assert_eq!(found("Yesterday"), (None, vec!["Added Hero 1"]));
    assert_eq!(found("added in session 3"), (Some(3), vec!["Added Hero 1"]));
    assert_eq!(found("this session").0, Some(1));
}

#[test]
fn the_sample_party_makes_a_demo_only_of_an_empty_campaign() {
    let mut table = Table::under(Preset::Everything);
    table.world.stage = Stage::Undecided;
    let mut own = table.clone();
    table.play(AddSampleParty);
    assert_eq!((table.world.stage, &*table.world.name), (Stage::Demo, "Demo"));
    own.anyone();
    own.play(AddSampleParty);
    assert_eq!((own.world.stage, &*own.world.name), (Stage::Undecided, "My campaign"));
}
