//! What is removed can be brought back, long after undo has forgotten it.

use crate::table::*;
use houserules::campaign::challenge::Stakes;
use houserules::engine::Command;
use houserules::exchange::save::Save;
use houserules::rules::checks::challenge::{Close, Closing, Prepare};
use houserules::rules::combat::own_monsters::{ForgetMonster, KeepMonster};
use houserules::rules::combat::prepared::{DeletePrepared, DiscardFight, SaveForLater};
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::own::editing::{DeleteOwnRule, SaveOwnRule};
use houserules::rules::party::prep::NextTable;
use houserules::rules::party::presets::SwitchPreset;
use houserules::rules::party::restoring::EraseRemoved;
use houserules::rules::party::roster::RemoveCharacter;
use houserules::rules::story::goals::{EndGoal, SetGoal};
use houserules::rules::story::renown::ChangeRenown;

fn reload(table: &mut Table) {
    let file = Save::new(table.world.campaign.clone()).write();
    table.world.campaign = Save::read(&file).unwrap().campaign;
}

fn labels(table: &Table) -> Vec<String> {
    table.world.removed.iter().map(|thing| thing.thing.label().0).collect()
}

fn comes_back_whole(table: &Table, removal: impl Command, label: &str) {
    let mut after = table.clone();
    after.play(removal);
    assert_eq!(labels(&after), [label]);
    assert_ne!(Campaign { removed: Default::default(), ..(*after.world).clone() }, *table.world);
    reload(&mut after);
    after.play(after.back(0));
    assert_eq!(after.world, table.world, "{label}");
}

#[test]
fn each_kind_of_thing_comes_back_whole_after_a_reload() {
    let mut table = Table::under(Preset::Everything);
    let who = table.anyone();
    let item = table.gain(who, "Backpack", None);
    table.gain(who, "Torch", Some(item));
    table.play(SetGoal { who, text: "Find her".into(), long_term: true });
    table.play(guild("Guild", &[(3, "Agent")]));
    table.play(ChangeRenown { who: vec![who], faction: GUILD, by: 4 });
    table.play(SaveOwnRule { rule: templates().remove(0) });
    table.play(KeepMonster { monster: bestiary::improvised("Grue", 30) });
    table.summon("Wolf");
    table.play(SaveForLater { name: "Ambush".into() });
    let (name, outcomes) = ("The chase".into(), Default::default());
    let stakes = Stakes { name, target: 5, dc: 10, bonus: 3, xp: 400, outcomes };
    table.play(Prepare { challenge: None, stakes });
    table.set("falling.harsh.die", 10);

    comes_back_whole(&table, RemoveCharacter { who }, "Hero 1");
    comes_back_whole(&table, Handle { who, item, handling: Handling::Remove(1) }, "Backpack");
    comes_back_whole(
        &table,
        EndGoal { who, goal: table.of(who).story.goals[0].id, achieved: false },
        "Find her",
    );
    comes_back_whole(
        &table,
        houserules::rules::party::records::DeleteRecord { id: GUILD },
        "Guild",
    );
    comes_back_whole(&table, DeleteOwnRule { key: "sanity".into() }, "Sanity");
    comes_back_whole(&table, ForgetMonster { id: table.world.own_monsters[0].id }, "Grue");
    comes_back_whole(&table, DeletePrepared { id: table.prepared("Ambush") }, "Ambush");
    comes_back_whole(
        &table,
        Close { id: table.world.challenges[0].id, closing: Closing::Delete },
        "The chase",
    );
    comes_back_whole(&table, SwitchPreset { preset: Preset::Broken }, "Everything, changed");
}

#[test]
fn a_removed_characters_timers_wait_for_them() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(Doctor {
        who,
        treatment: Doctoring::Write { name: "Fever".into(), note: String::new(), days: Some(2) },
    });
    table.play(RemoveCharacter { who });
    table.play(skip(Seconds::DAY * 10));
    table.play(table.back(0));
    table.play(skip(Seconds::DAY));
    assert_eq!(table.injuries(who), ["Fever"]);
    table.play(skip(Seconds::DAY));
    assert!(table.injuries(who).is_empty());
}

#[test]
fn someone_from_the_last_table_remembers_nothing_that_lies_ahead() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(skip(Seconds::DAY * 10));
    table.play(NextTable { keeps_characters: false });
    table.play(table.back(0));
    assert_eq!(table.of(who).health.rested_at, Some(Time::FIRST_MORNING));
}

#[test]
fn a_monster_comes_back_with_its_wounds_and_a_discarded_fight_as_a_prepared_one() {
    let mut table = Table::under(Preset::Standard2024);
    let ogre = table.summon("Ogre");
    table.play(hit(ogre, 30));
    table.play(LeaveFight { who: ogre });
    table.play(table.back(0));
    assert_eq!(table.fight().monsters[0].hp, 68 - 30);
    table.play(DiscardFight);
    table.play(table.back(0));
    assert_eq!(table.world.prepared[0].foes[0].monster.hp, 68 - 30);
}

#[test]
fn gear_whose_owner_is_gone_goes_to_the_stash_and_never_crowds_them_out() {
    let mut table = Table::under(Preset::Standard2024);
    let (gone, who) = (table.anyone(), table.anyone());
    table.play(RemoveCharacter { who: gone });
    for _ in 0..25 {
        let item = table.gain(who, "Torch", None);
        table.play(Handle { who, item, handling: Handling::Remove(1) });
    }
    table.play(RemoveCharacter { who });
    assert_eq!(labels(&table), [vec!["Hero 1"], vec!["Torch"; 20], vec!["Hero 2"]].concat());
    table.play(table.back(1));
    assert_eq!(table.world.stash.items[0].name, "Torch");
    table.play(EraseRemoved);
    assert_eq!(table.refusal(table.back(0)), "That is no longer there.");
}

#[test]
fn a_damaged_removed_thing_is_refused_without_costing_the_campaign() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.world.characters[0].hp = 7;
    table.play(RemoveCharacter { who });
    let file = Save::new(table.world.campaign.clone()).write().replace("\"hp\":7", "\"hp\":-7");
    table.world.campaign = Save::read(&file).unwrap().campaign;
    assert_eq!(table.refusal(table.back(0)), "Hero 1: HP must be from 0 to 9,999.");
}
