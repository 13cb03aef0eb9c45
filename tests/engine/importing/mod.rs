mod beyond;
mod features;
mod foundry;
mod library;
mod lists;
pub mod monsters;
mod printing;
mod wording;

use crate::table::*;

use houserules::exchange::import::{self, Imported};
use houserules::rulebook::Edition;
use houserules::rules::party::importing::Import;
use serde_json::{Value, json};

pub const FOUNDRY: &str = include_str!("../../fixtures/foundry-actor.json");
pub const BEYOND: &str = include_str!("../../fixtures/beyond-character.json");

pub fn character_file(file: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/fixtures/characters/{file}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn seated(text: &str) -> (Table, CreatureId, Vec<String>) {
    library();
    let Imported { character, notes, .. } = import::read(text).unwrap();
    let mut table = hard_roads();
    table.play(Import { characters: vec![character] });
    let who = table.world.characters[0].id;
    (table, who, notes)
}

/// A JSON merge patch.
fn patched(mut file: Value, patch: &Value) -> Value {
    let Some(fields) = patch.as_object().filter(|_| file.is_object()) else { return patch.clone() };
    fields.iter().for_each(|(key, it)| file[key] = patched(file[key].take(), it));
    file
}

/// The preview has each of `expected`, parted by " | ". It has no other speed, slot, defense or doubt.
#[track_caller]
fn shows(file: Value, expected: &str) {
    library();
    let imported = import::read(&file.to_string()).unwrap();
    let profile = &imported.character.profile;
    let mut lines = imported.facts(&blank());
    lines.retain(|it| {
        it.contains(" to: ")
            || it.contains("slots: ")
            || it.ends_with("0 ft") && !it.contains("peed")
    });
    lines.extend(imported.doubts.iter().map(|(number, _)| format!("{number:?}?")));
    let expected: Vec<&str> = expected.split(" | ").collect();
    assert!(
        lines.iter().all(|it| expected.contains(&it.as_str())),
        "{lines:?} {:?}",
        imported.doubts
    );
    lines.extend([
        format!("HP {}", profile.max_hp),
        format!("AC {}", profile.armor_class),
        format!("Speed {}", profile.speeds[0].0),
        format!("Passive {}", imported.passive_perception()),
        format!("Str {}", profile.scores[0]),
    ]);
    assert!(expected.iter().all(|it| lines.contains(&it.to_string())), "{lines:?}");
}

/// Each as "Dagger +5 1d4+3 piercing", without the unarmed strike that everyone has.
fn attacks(character: &Character) -> Vec<String> {
    let all = houserules::rules::gear::weapons::attacks(&houserules::rules::blank(), character);
    let all = all.iter().filter(|it| it.name != "Unarmed strike");
    all.map(|it| format!("{} {:+} {}", it.name, it.to_hit, it.damage)).collect()
}

fn counters(character: &Character) -> Vec<String> {
    character.counters.iter().map(|it| format!("{} {}/{}", it.name, it.left(), it.most)).collect()
}

/// The slots of a level 6 caster.
const SIXTH: &str = "Level 1 slots: 4 of 4 | Level 2 slots: 3 of 3 | Level 3 slots: 3 of 3";

/// Whether Stealth is at disadvantage, and the speed, under the core rules.
fn hindrance(file: Value) -> (bool, i64) {
    let (mut table, who, _) = seated(&file.to_string());
    table.world.rulebook = Rulebook::of(Preset::Standard2014);
    (table.d20(who, Test::Skill(Skill::Stealth)).contains("isadvantage"), table.speed(who))
}

#[test]
fn a_foundry_actor_is_worked_out_from_its_items() {
    let (table, who, notes) = seated(FOUNDRY);
    let profile = &table.of(who).profile;
    assert_eq!(profile.scores, [19, 14, 14, 8, 12, 10]);
    // 10 + 6 + 4 from the dice, and at each level 2 for Constitution and 1 as a bonus.
    assert_eq!((table.of(who).hp, table.max_hp(who), profile.armor_class), (20, 29, 16));
    // 45 + 5 + 4, and 50 coins.
    assert_eq!(table.load(who).carried, lb(55));
    let torch = table.of(who).inventory.item(table.item(who, "Torch")).unwrap();
    assert_eq!(torch.inside, Some(table.item(who, "Backpack")));
    assert_eq!(notes, ["Effects not applied, in whole or in part: Might."]);
}

#[test]
fn older_foundry_layouts_and_windows_files_read_the_same() {
    let read = |text: &str| import::read(text).unwrap().character;
    assert_eq!(read(&FOUNDRY.replace("\"system\":", "\"data\":")), read(FOUNDRY));
    assert_eq!(
        read(&format!("```json\n{}```", BEYOND.replace("\"id\":2,", "\"id\":\"2\","))).profile,
        read(BEYOND).profile
    );
    assert_eq!(read(&format!("\u{feff}{}", BEYOND.replace('\n', "\r\n"))), read(BEYOND));
}

#[test]
fn a_beyond_character_counts_bundles_and_ignores_what_is_not_attuned() {
    let (table, who, _) = seated(BEYOND);
    let profile = &table.of(who).profile;
    assert_eq!(profile.scores, [8, 17, 14, 16, 10, 14]);
    assert_eq!((table.of(who).hp, table.max_hp(who), profile.armor_class), (19, 24, 14));
    // Two bundles of arrows, the armor, and 25 coins.
    assert_eq!((table.load(who).carried, table.speed(who)), (Weight(12_500), 25));
}

#[test]
fn a_bad_character_file_is_refused_by_cause() {
    let cases = [
        ("", "empty"),
        ("name,hp", "not JSON"),
        ("{}", "neither"),
        (&FOUNDRY[..200], "cut short"),
        (&"[".repeat(100_000), "nested too deeply"),
        (&" ".repeat(21 << 20), "20 MB"),
        (&FOUNDRY.replace("\"character\"", "\"npc\""), "“npc”"),
        (&FOUNDRY.replace("\"value\":8", "\"value\":800"), "from 1 to 99"),
        (include_str!("../../fixtures/format-1.json"), "Restore a campaign"),
    ];
    for (text, expected) in cases {
        let cause = import::read(text).err().unwrap();
        assert!(cause.contains(expected), "{cause}");
    }
}
