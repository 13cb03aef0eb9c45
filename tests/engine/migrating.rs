//! What the release with format 1 stored opens whole. Its engine made every fixture here.

use crate::table::*;
use houserules::campaign::journal::Marker;
use houserules::engine::{coming, stats};
use houserules::exchange::archive::unseal;
use houserules::exchange::rulebook_file;
use houserules::exchange::save::Save;
use houserules::game::ClassKind;
use houserules::rules::combat::lore;
use houserules::rules::health::concentration::Concentrate;
use houserules::rules::own::Press;
use houserules::rules::story::renown;
use serde_json::Value;

pub const SAVES: [&str; 5] = [
    include_str!("../fixtures/format-1-rules.json"),
    include_str!("../fixtures/format-1-player.json"),
    include_str!("../fixtures/format-1.json"),
    include_str!("../fixtures/format-1-table.json"),
    include_str!("../fixtures/format-1-wounds.json"),
];

fn opened(file: &str) -> (Table, Vec<CreatureId>) {
    let mut table = Table::under(Preset::Everything);
    table.world.campaign = Save::read(file).unwrap().campaign;
    let ids = table.world.creatures().map(|it| it.id).collect();
    (table, ids)
}

fn badges(table: &Table, who: CreatureId) -> Vec<String> {
    table.world.badges(table.of(who)).into_iter().map(|(_, text)| text).collect()
}

/// Format 2 keeps these in another shape. The other tests here follow them.
const RESHAPED: &str = "version conditions marks trackers stress revival_penalty marker unlucky_spent \
    renown factions concentrating enchantments displeased radiant endings stunts prompts number \
    timers running_order lore id inside item deed sway amount save stash binds_monsters";

fn assert_kept(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            let kept =
                fields.iter().filter(|(key, _)| !RESHAPED.split_whitespace().any(|it| it == *key));
            kept.for_each(|(key, field)| assert_kept(field, &new[key], &format!("{path}/{key}")));
        }
        Value::Array(list) => {
            (0..list.len()).for_each(|at| assert_kept(&list[at], &new[at], &format!("{path}/{at}")))
        }
        // A save leaves out what has its default.
        _ if new.is_null()
            && [
                false.into(),
                0.into(),
                "".into(),
                Value::from("full"),
                "button".into(),
                "remind".into(),
                "str".into(),
                "disadvantage".into(),
                "never".into(),
            ]
            .contains(old) => {}
        // A standard condition is now written by its key.
        Value::String(old) if path.ends_with("/subject") => {
            assert!(new.as_str().is_some_and(|it| it.eq_ignore_ascii_case(old)), "{path}")
        }
        // A tracker's range is now a formula.
        Value::Number(old) if new.is_string() => assert_eq!(new, &old.to_string(), "{path}"),
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_field_and_timer_of_a_save_is_kept_and_it_then_reads_back_as_format_3() {
    for file in SAVES {
        let save = Save::read(&format!("\u{feff}{}", file.replace('\n', "\r\n"))).unwrap();
        let [old, new] = [file, &save.write()].map(|it| serde_json::from_str::<Value>(it).unwrap());
        assert_kept(&old, &new, "");
        let due = |it: &Value| {
            Vec::from_iter(
                it["campaign"]["timers"].as_array().unwrap().iter().map(|it| it["at"].clone()),
            )
        };
        assert_eq!((due(&old), &new["version"]), (due(&new), &3.into()));
        assert_eq!(Save::read(&save.write()).unwrap(), save);
    }
}

#[test]
fn what_rules_kept_and_what_was_on_each_creature_carry_on() {
    let (mut table, ids) = opened(SAVES[0]);
    let [brakka, ilsabet, pim, vesh, ogre, ..] = ids[..] else { panic!() };
    assert_eq!(
        badges(&table, brakka),
        [
            "Stress 2",
            "Bestow Curse, 1 day",
            "Calm Emotions, 1 minute",
            "Stunt, through Brakka's turn"
        ]
    );
    assert_eq!(table.d20(brakka, Test::Save(Ability::Dexterity)), "d20 +1, disadvantage");
    assert_eq!(
        badges(&table, ilsabet),
        ["Poisoned, 3 rounds, DC 12 Con ends it", "An offended god"]
    );
    assert_eq!(table.d20(ilsabet, Test::Save(Ability::Wisdom)), "d20 +2, disadvantage");
    assert_eq!(
        badges(&table, pim),
        ["Fever", "Cough", "Unhinged, 1 hour", "Encumbered", "Sanity 5"]
    );
    // The middle of good is at 15 on this table's chart.
    assert_eq!(
        (table.marker(pim), renown::with(&table.world.records[0]).of(table.of(pim))),
        (12, 4)
    );
    assert_eq!(renown::rank(&table.world.records[0], 4).unwrap(), "Agent");
    assert_eq!(lore::known(table.of(vesh), table.of(ogre).monster.as_ref().unwrap()), Some(3));
    assert_eq!(table.fight().prompts[0].feature.name, "Death Burst");
    assert_eq!(table.of(vesh).profile.level_in(ClassKind::Wizard), 3);
    assert_eq!(table.of(vesh).counters[0].slot_level(), Some(1));
    assert!(coming(&table.world).iter().any(|(_, label)| label == "Fever heals"));

    table.roll(
        Press { creatures: vec![pim], label: "Witness a horror".into() },
        &[Total(12), Total(2)],
    );
    assert!(table.has_said("Sanity falls to 3") && table.of(ogre).is_under("hideous-laughter"));
    table.play(Concentrate { who: vesh, starts: false });
    assert_eq!(badges(&table, ogre), ["Prone"]);
}

#[test]
fn gear_is_known_for_what_it_is_and_stays_where_it_was() {
    let (table, ids) = opened(SAVES[0]);
    let attacks = houserules::rules::gear::weapons::attacks(&table.world, table.of(ids[0]));
    assert_eq!(
        (attacks[0].damage.as_str(), stats::armor_class(&table.world, table.of(ids[0]))),
        ("1d8+3 slashing", 18)
    );
    assert_eq!(houserules::rules::gear::healers_kit::party_uses(&table.world), 10);
    let gear = &table.of(ids[0]).inventory;
    assert_eq!(
        gear.around(gear.item(table.item(ids[0], "Torch")).unwrap()).next().unwrap().name,
        "Backpack"
    );
}

#[test]
fn a_rulebook_file_opens_with_its_own_rules() {
    let book = rulebook_file::read(include_str!("../fixtures/format-1.rulebook.json")).unwrap();
    assert_eq!(book, opened(SAVES[0]).0.world.rulebook);
    let words = |rule: &language::OwnRule| {
        let mut world = blank();
        world.rulebook.own = vec![rule.clone()].into();
        houserules::rules::reference::articles(&world)[0].text()
    };
    assert_eq!(
        Vec::from_iter(book.own.iter().map(words)),
        Vec::from_iter(templates().iter().map(words))
    );
}

#[test]
fn the_journal_still_knows_where_sessions_began() {
    let mut file: Value = serde_json::from_str(SAVES[2]).unwrap();
    file["journal"][0]["title"] = "Session 4 begins".into();
    let save = Save::read(&file.to_string()).unwrap();
    assert_eq!(
        (save.journal[0].begins, save.journal[1].begins),
        (Some((Marker::Session, 4)), None)
    );
    assert_eq!(unseal(&save.archive[0]).unwrap()[0].title, "Added the sample party");
}
