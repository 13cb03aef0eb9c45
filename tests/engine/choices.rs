//! A character's numbers follow from their choices, and a typed total stands.

use crate::arena::*;
use crate::table::*;
use houserules::campaign::character::{self, Pick};
use houserules::engine::totals;
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::roster::SaveCharacter;

fn edit(table: &mut Table, who: CreatureId, change: impl FnOnce(&mut Profile)) {
    let mut profile = table.of(who).profile.clone();
    change(&mut profile);
    table.play(SaveCharacter { who: Some(who), profile });
}

#[test]
fn totals_follow_from_class_species_and_gear() {
    // Each has Dex 16, Con 14, Wis 14 and Cha 18.
    let rows = "
        both | Monk 5 | human | | (15, 38, 40)
        both | Monk 5 | human | Shield | (15, 38, 30)
        both | Barbarian 5 | human | Shield | (17, 50, 40)
        both | Barbarian 5 | human | Plate Armor | (18, 50, 30)
        both | Fighter 1 | human defense | Chain Mail | (17, 12, 30)
        both | Fighter 1 | human defense | | (13, 12, 30)
        both | Rogue 3 | human | Breastplate | (16, 24, 30)
        2014 | Sorcerer 3 | human draconic | | (16, 23, 30)
        2024 | Sorcerer 3 | human draconic | | (17, 23, 30)
        2014 | Wizard 4 | dwarf hill-dwarf | | (13, 30, 25)
        2024 | Wizard 4 | dwarf | | (13, 30, 30)
        2024 | Ranger 6 | elf wood-elf | | (13, 52, 45)";
    check_rows(rows, |table, [class, picks, gear]| {
        let (class, level) = class.split_once(' ').unwrap();
        let who = table.chooser((class, level.parse().unwrap()), [16, 16, 14, 10, 14, 18], picks);
        if !gear.is_empty() {
            table.equip(who, gear);
        }
        format!("{:?}", table.totals(who))
    });
}

#[test]
fn a_total_explains_itself() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.chooser(("Fighter", 1), [16, 14, 14, 10, 10, 10], "defense");
    for gear in ["Scale Mail", "Shield"] {
        table.equip(who, gear);
    }
    let terms = totals::terms(&table.world, table.of(who), character::Total::ArmorClass);
    assert_eq!(totals::explain(&terms), "Scale Mail 14, Dexterity +2, Shield +2, Defense +1");
}

#[test]
fn constitution_moves_a_maximum_that_is_worked_out_and_not_one_that_was_typed() {
    let mut table = Table::under(Preset::Standard2014);
    let [worked_out, typed] =
        [table.chooser(("Fighter", 4), [10; 6], ""), table.hero(&[("Fighter", 4)], [10; 6])];
    table.play(hit(worked_out, 5));
    for who in [worked_out, typed] {
        edit(&mut table, who, |it| it.scores[2] = 14);
    }
    assert_eq!((table.of(worked_out).hp, table.max_hp(worked_out)), (31, 36));
    assert_eq!(table.totals(typed), (10, 200, 30));
}

#[test]
fn a_level_brings_its_choices_and_a_new_constitution_counts_for_every_level() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let scores = [16, 10, 14, 10, 10, 10];
        let [worked_out, typed] = [
            table.chooser(("Fighter", 3), scores, "champion"),
            table.hero(&[("Fighter", 3)], scores),
        ];
        for who in [worked_out, typed] {
            let (picks, raised) = (
                vec![Pick::new(choices::FEAT, choices::IMPROVEMENT)],
                vec![Ability::Constitution; 2],
            );
            table.play(LevelUp {
                who,
                class: "Fighter".into(),
                picks,
                raised,
                ..Default::default()
            });
        }
        // The die's average of 6, 3 for Constitution, and 1 more for each of three earlier levels.
        assert_eq!([table.max_hp(worked_out), table.max_hp(typed)], [28 + 12, 200 + 12]);
    }
}

#[test]
fn each_level_opens_the_choices_that_its_class_has() {
    let rows = "
        2014 | Cleric | 1 | | species background cleric-subclass
        2024 | Cleric | 1 | | species background divine-order
        2014 | Fighter | 6 | | species background fighter-subclass fighter-style feat feat
        2014 | Warlock | 5 | | species background warlock-subclass invocation invocation invocation pact-boon feat
        2024 | Sorcerer | 2 | | species background metamagic metamagic
        2024 | Wizard | 1 | tiefling | species background tiefling-lineage";
    check_rows(rows, |table, [class, level, picks]| {
        let who = table.chooser((class, level.parse().unwrap()), [10; 6], picks);
        let open = choices::open(&table.of(who).profile, table.world.rulebook.edition());
        Vec::from_iter(open.iter().flat_map(|it| vec![it.among.as_str(); it.count as usize]))
            .join(" ")
    });
}

#[test]
fn styles_and_martial_arts_change_the_attack() {
    // Each is level 5, with Str 16 and Dex 18.
    let rows = "
        2014 | Monk | | Unarmed strike | +7, 1d6+4 = -10
        2024 | Monk | | Unarmed strike | +7, 1d8+4 = -12
        2014 | Monk | | Quarterstaff | +7, 1d6+4 = -10
        2024 | Monk | | Quarterstaff | +7, 1d8+4 = -12
        2014 | Fighter | archery | Longbow | +9, 1d8+4 = -12
        2014 | Fighter | dueling | Flail | +6, 1d8+5 = -13
        2014 | Fighter | dueling | Maul | +6, 2d6+3 = -15
        2014 | Fighter | champion | Flail | +6, 2d8+3 = -19";
    check_rows(rows, |table, [class, picks, weapon]| {
        let (who, victim) =
            (table.chooser((class, 5), [16, 18, 10, 10, 10, 10], picks), table.victim());
        if weapon != "Unarmed strike" {
            table.gain(who, weapon, None);
        }
        // The d20 shows 19, and a monk's offer of a stunning strike is declined.
        table.trace(&table.swing(who, weapon, victim), "").replace(", ?", "")
    });
}

#[test]
fn each_class_of_two_has_its_own_dc_and_highest_spell() {
    let mut table = Table::under(Preset::Standard2014);
    let (who, victim) =
        (table.hero(&[("Cleric", 3), ("Wizard", 2)], [10, 10, 10, 14, 18, 10]), table.victim());
    table.expect(table.casting(who, "sacred-flame", 0, &[victim]), "", "Dex 15, 2d8 = -16");
    table.expect(table.casting(who, "burning-hands", 1, &[victim]), "", "3d6, Dex 13 = -18");
    let highest =
        table.of(who).profile.classes.iter().map(|it| classes::highest_spell(it, Edition::Of2014));
    assert_eq!(Vec::from_iter(highest), [2, 1]);
}
