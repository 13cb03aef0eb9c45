//! What a character has beyond their numbers comes through an import, or is named.

use super::character_file;
use crate::arena::*;
use crate::table::*;
use houserules::exchange::import::{self, Imported};
use houserules::rules::combat::attack::Strike;
use houserules::rules::party::importing::Import;
use houserules::rules::party::own_features::Pattern;

fn read(table: &Table, text: &str) -> Imported {
    import::read_for(text, Some(table.world.rulebook.edition())).unwrap()
}

/// With someone to aim at, and the import's notes.
fn seated(preset: Preset, file: &str) -> (Table, CreatureId, CreatureId, String) {
    let mut table = Table::under(preset);
    let imported = read(&table, &character_file(file));
    assert_eq!(imported.doubts, []);
    table.play(Import { characters: vec![imported.character] });
    let (who, victim) = (table.world.characters[0].id, table.victim());
    (table, who, victim, imported.notes.join(" "))
}

fn who_they_are(table: &Table, who: CreatureId) -> String {
    choices::who_they_are(&table.of(who).profile, table.world.rulebook.edition())
}

/// What a hit dealt, and of which types.
fn dealt(table: &mut Table, strike: Strike, script: &str) -> String {
    let (victim, seen) = (strike.target, table.probe(&strike, script, strike.target));
    assert!(table.of(victim).hp > 0);
    format!("{} {}", seen.split(',').next().unwrap(), seen.split("= ").last().unwrap())
}

#[test]
fn a_foundry_halfling_champion() {
    let (mut table, who, victim, notes) =
        seated(Preset::Standard2024, "foundry-5-subclass-species-feats.json");
    assert_eq!(
        (who_they_are(&table, who), notes),
        ("Halfling Fighter 5 (Champion)".into(), String::new())
    );
    assert!(table.d20(who, Test::Initiative).starts_with("d20 +6"));
    let shot = table.swing(who, "Longbow", victim);
    assert_eq!(dealt(&mut table, shot, "1, 19"), "+8 -19 (piercing)");
}

#[test]
fn a_beyond_half_orc_champion_under_either_edition() {
    for preset in BOTH {
        let (mut table, who, victim, _) = seated(preset, "beyond-subclass-species-style.json");
        assert_eq!(who_they_are(&table, who), "Half-Orc Fighter 5 (Champion)");
        assert!(table.d20(who, Test::Initiative).starts_with("d20 +6"));
        assert!(table.of(who).profile.bonuses.iter().all(|it| it.source == "Alert"));
        let swing = table.swing(who, "Flail", victim);
        assert_eq!(dealt(&mut table, swing, "15"), "+7 -14 (bludgeoning)");
        table.trace(&hit(who, 50), "Spend");
        assert_eq!((table.of(who).hp, table.left(who, "Relentless Endurance")), (1, 0));
    }
}

#[test]
fn a_warlocks_patron_invocation_and_own_feature() {
    let cases = [
        ("foundry-5-invocation-own-feature.json", "The Drowned Bell", "Undertow Knell", true, 14),
        ("beyond-invocation-own-feature.json", "The Lantern Keeper", "Borrowed Light", false, 13),
    ];
    for (preset, (file, patron, feature, short_rest, beam)) in
        BOTH.into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let (mut table, who, victim, notes) = seated(preset, file);
        assert!(who_they_are(&table, who).contains(patron) && notes.contains(feature), "{notes}");
        let counter = table.of(who).counters.iter().find(|it| it.name == feature).unwrap();
        assert_eq!((counter.left(), counter.most, counter.short_rest), (2, 3, short_rest));
        table.trace(&table.using(who, "eldritch-blast", &[victim]), "");
        assert_eq!(table.of(victim).hp, 800 - 2 * beam);
        let used = table.using(who, &houserules::text::words::slug(feature), &[victim]);
        assert_eq!(used.what.takes, language::Takes::BonusAction);
        if short_rest {
            assert_eq!(table.probe(&used, "pass", victim), "2d8, Str 15 = -8 (thunder)");
        }
    }
}

#[test]
fn foundry_items_keep_their_powers() {
    for preset in BOTH {
        let (mut table, who, victim, notes) = seated(preset, "foundry-5-magic-items.json");
        assert_eq!(notes, "");
        let swing = table.swing(who, "Noonday Edge", victim);
        assert_eq!(dealt(&mut table, swing, ""), "+7 -18 (fire, radiant)");
        assert_eq!(table.using(who, "magic-missile", &[]).what.uses(table.of(who)), Some((5, 7)));
        table.expect(table.using(who, "nettle-cordial", &[victim]), "", "3d4+3 = +15");
        assert!(!table.gear(who).contains(&"Nettle Cordial"));
    }
}

#[test]
fn a_wand_of_another_name_has_its_spell_and_regains_its_charges() {
    let mut table = Table::under(Preset::Standard2024);
    let file = character_file("foundry-5-magic-items.json")
        .replace("Wand of Magic Missiles", "Old Sparky");
    table.play(Import { characters: vec![read(&table, &file).character] });
    let who = table.world.characters[0].id;
    let charges = |table: &Table| table.using(who, "magic-missile", &[]).what.uses(table.of(who));
    assert_eq!(charges(&table), Some((5, 7)));
    table.trace(&skip(Seconds::DAY), "");
    assert_eq!(charges(&table), Some((7, 7)));
}

#[test]
fn beyond_items_keep_their_powers() {
    for preset in BOTH {
        let (mut table, who, victim, notes) = seated(preset, "beyond-magic-items.json");
        assert_eq!(notes, "");
        let swing = table.swing(who, "Rimebrand", victim);
        assert_eq!(dealt(&mut table, swing, ""), "+8 -13 (cold)");
        let web = table.using(who, "web", &[victim]).what;
        assert_eq!(
            (web.uses(table.of(who)), web.details.get(language::Given::Dc)),
            (Some((4, 7)), Some(15))
        );
    }
}

#[test]
fn foundry_6_has_conditions_expiry_and_rarities() {
    let table = Table::under(Preset::Standard2024);
    let Imported { character, notes, .. } =
        read(&table, &character_file("foundry-6-conditions-expiry.json"));
    let profile = character.profile;
    assert_eq!((profile.armor_class, profile.speeds[0].0, profile.resistances.len()), (12, 30, 0));
    assert!(
        ["only at times, left out: Cornered Fox and Last Ember", "Trail Tea"]
            .iter()
            .all(|it| notes.join(" ").contains(it)),
        "{notes:?}"
    );
    let cloak =
        &read(&table, &character_file("foundry-6-rarities.json")).character.inventory.items[0];
    assert_eq!(cloak.magic.rarity, Some(magic::Rarity::VeryRare));
}

#[test]
fn a_fight_club_paladin() {
    for preset in BOTH {
        let (table, who, victim, _) = seated(preset, "fight-club-paladin.xml");
        let (character, profile) = (table.of(who), &table.of(who).profile);
        assert_eq!(who_they_are(&table, who), "Hillfolk Paladin 5 (Oath of Devotion)");
        assert_eq!(
            (profile.scores, character.hp, table.totals(who)),
            ([16, 10, 14, 8, 11, 16], 33, (13, 40, 30))
        );
        assert_eq!((profile.classes[0].hit_die, profile.hit_dice_left()), (10, 4));
        assert_eq!([1, 2].map(|it| table.left(who, &format!("Level {it} slots"))), [3, 2]);
        assert_eq!(
            (&profile.spells[..], &profile.skills[..]),
            (&["bless".to_string()][..], &[Skill::Athletics, Skill::Perception][..])
        );
        let sword = table.swing(who, "Longsword", victim).attack;
        assert_eq!(
            (sword.to_hit, &*sword.damage, &*table.purse(who)),
            (6, "1d8+3 slashing", "42 gp")
        );
        assert_eq!(table.d20(who, Test::Save(Ability::Strength)), "d20 +3");
    }
}

#[test]
fn a_newer_file_updates_the_character_and_keeps_what_the_table_wrote() {
    let (mut table, who, _, _) = seated(Preset::Standard2024, "fight-club-paladin.xml");
    let sweep = crate::own_features::maneuver("Sweep", Ability::Strength, Condition::Prone);
    crate::own_features::give(&mut table, who, Pattern::Pool, sweep);
    let newer = character_file("fight-club-paladin.xml")
        .replace("<level>5<", "<level>6<")
        .replace(">40<", ">48<");
    table.trace(&Import { characters: vec![read(&table, &newer).character] }, "Update");
    assert_eq!(
        (table.world.characters.len(), table.max_hp(who), table.left(who, "Grit")),
        (2, 48, 4)
    );
    assert_eq!(table.d20(who, Test::Save(Ability::Strength)), "d20 +6");
}
