//! A character that comes back from a player, when both sides have played on.

mod gear;
mod keeping;
mod never_guessing;
mod returns;
mod sheets;

use crate::sharing::{player_of, sent_back};
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::campaign::magic::Slot;
use houserules::campaign::story::{Morality, Order};
use houserules::exchange::share::Parcel;
use houserules::exchange::share::handing::{self, HandOut, Receive, Return, TakeBack};
use houserules::exchange::share::merge::{Choice, Kind, Merged, Side};
use houserules::rules::gear::handling::{AddItem, AddWare, Handle, Handling};
use houserules::rules::gear::money::Transact;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::stress::{STRESS, Stress, Stressor};
use houserules::rules::health::{dying, injury_tables};
use houserules::rules::party::advancement::{Learn, LevelUp};
use houserules::rules::party::roster::SaveCharacter;
use houserules::rules::story::alignment::Declare;
use houserules::rules::story::goals::SetGoal;
use houserules::rules::story::renown::{self, ChangeRenown};
use houserules::text::keyed::Keyed;

pub fn merged(dm: &Table, parcel: &Parcel, choices: &[Choice]) -> Box<Merged> {
    let Return::Known(merged) = Return::of(&dm.world, parcel, choices) else { panic!("not known") };
    merged
}

pub fn open(dm: &Table, parcel: &Parcel) -> Vec<String> {
    merged(dm, parcel, &[]).open().map(|it| it.label.clone()).collect()
}

/// Such as "differs HP: 24 | 26 | 20".
pub fn rows(dm: &Table, parcel: &Parcel) -> Vec<String> {
    let differences = merged(dm, parcel, &[]).differences.into_iter();
    differences
        .map(|it| {
            let options = Vec::from_iter(it.options.into_iter().map(|(_, words)| words));
            format!("{} {}: {}", it.kind.key(), it.label, options.join(" | "))
        })
        .collect()
}

pub fn settled(parcel: Parcel, side: Side) -> TakeBack {
    TakeBack { parcel, choices: vec![Choice::All(side)] }
}

/// Adds up what differs, and counts twice what is the same.
pub fn all_added(dm: &Table, parcel: &Parcel) -> Vec<Choice> {
    let differences = merged(dm, parcel, &[Choice::All(Side::Both)]).differences.into_iter();
    let same = differences.filter(|it| it.kind == Kind::Same);
    same.map(|it| Choice::One(it.key, Side::Both)).chain([Choice::All(Side::Both)]).collect()
}

/// The DM turns down all that the player changed.
fn turned_down(dm: &Table, parcel: Parcel) -> TakeBack {
    let differences = merged(dm, &parcel, &[]).differences;
    TakeBack {
        parcel,
        choices: differences.iter().map(|it| Choice::One(it.key, Side::Mine)).collect(),
    }
}

/// Hands out a character with 30 HP as `prepare` leaves them, plays on both sides, and adds it all up.
fn after(
    prepare: impl FnOnce(&mut Table, CreatureId),
    on_dm: impl FnOnce(&mut Table, CreatureId),
    on_player: impl FnOnce(&mut Table, CreatureId),
) -> (Table, CreatureId) {
    let mut dm = Table::under(Preset::Consequences);
    let who = dm.seat(|it| it.max_hp = 30);
    prepare(&mut dm, who);
    let mut player = player_of(&mut dm, who);
    on_dm(&mut dm, who);
    on_player(&mut player, who);
    let parcel = sent_back(&player, who, 1);
    dm.play(TakeBack { parcel: parcel.clone(), choices: all_added(&dm, &parcel) });
    (dm, who)
}

fn handle(table: &mut Table, who: CreatureId, name: &str, handling: Handling) {
    table.play(Handle { who, item: table.item(who, name), handling });
}

fn rename(table: &mut Table, who: CreatureId, old: &str, new: &str) {
    let item = table.of(who).inventory.item(table.item(who, old)).unwrap().clone();
    handle(table, who, old, Handling::Edit(Item { name: new.into(), ..item }.into()));
}

fn edit(table: &mut Table, who: CreatureId, change: impl FnOnce(&mut Profile)) {
    let mut profile = table.of(who).profile.clone();
    change(&mut profile);
    table.play(SaveCharacter { who: Some(who), profile });
}

fn counted(table: &Table, who: CreatureId) -> Vec<String> {
    let mut all: Vec<String> = table.of(who).inventory.items.iter().map(Item::counted).collect();
    all.sort();
    all
}
