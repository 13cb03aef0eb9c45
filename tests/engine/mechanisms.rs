//! Shapes, summons, rerolls and the like, each played with the numbers of the standard rules.

use crate::arena::*;
use crate::table::*;
use houserules::engine::economy::{self, Economy};
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::combat::attack::Strike;
use houserules::rules::health::wounds::ChangeHp;
use houserules::rules::language::twists;

const WISE: [i32; 6] = [10, 14, 14, 10, 16, 10];
const CHARMING: [i32; 6] = [10, 14, 14, 10, 10, 18];

fn save(who: CreatureId, ability: Ability, dc: i32) -> RollTest {
    RollTest { dc: Some(dc), ..RollTest::new(who, Test::Save(ability)) }
}

#[test]
fn a_2014_bear_has_its_own_hp_and_what_is_left_over_reaches_the_druid() {
    let mut table = Table::under(Preset::Standard2014);
    let (druid, victim) = (table.chooser(("Druid", 5), WISE, ""), table.victim());
    table.trace(&table.using(druid, "wild-shape", &[]), "Black Bear");
    assert!(table.asked.iter().all(|it| !it.contains("Brown Bear") && !it.contains("Eagle")));
    assert_eq!((table.of(druid).hp, table.totals(druid)), (19, (11, 19, 40)));
    assert_eq!(
        (
            table.of(druid).profile.score(Ability::Strength),
            table.of(druid).profile.score(Ability::Wisdom)
        ),
        (15, 16)
    );
    assert!(table.trace(&table.swing(druid, "Claws", victim), "").ends_with("2d4+2 = -10"));
    table.play(hit(druid, 25));
    assert_eq!(
        (table.of(druid).hp, table.totals(druid), table.left(druid, "Wild Shape")),
        (32, (12, 38, 30), 1)
    );
}

#[test]
fn a_2024_druid_keeps_their_hp_and_gains_their_level_as_temporary_hp() {
    let mut table = Table::under(Preset::Standard2024);
    let druid = table.chooser(("Druid", 5), WISE, "");
    table.expect(table.using(druid, "wild-shape", &[]), "Black Bear", "Black Bear = +5 temporary");
    table.play(hit(druid, 12));
    assert_eq!((table.of(druid).hp, table.totals(druid)), (31, (11, 38, 30)));
    table.play(table.using(druid, "Change back", &[]));
    assert_eq!((table.of(druid).hp, table.totals(druid).0), (31, 12));
}

#[test]
fn polymorph_ends_with_the_shapes_hp_or_with_concentration() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (wizard, friend) =
            (table.hero(&[("Wizard", 9)], [10; 6]), table.hero(&[("Fighter", 7)], [10; 6]));
        let willing = Use { option: 1, ..table.casting(wizard, "polymorph", 4, &[friend]) };
        table.trace(&willing, "Giant Ape");
        let (ape, is_old) = (table.of(friend), preset == Preset::Standard2014);
        assert_eq!((ape.hp, ape.temporary_hp), if is_old { (157, 0) } else { (200, 168) });
        assert_eq!(ape.profile.score(Ability::Strength), 23);

        let mut dropped = table.clone();
        dropped.trace(&hit(wizard, 4), "");
        assert_eq!(
            (dropped.of(friend).hp, dropped.of(friend).temporary_hp, dropped.totals(friend).0),
            (200, 0, 10)
        );
        table.play(hit(friend, 170));
        assert_eq!(
            (table.of(friend).hp, table.totals(friend).0),
            (if is_old { 187 } else { 198 }, 10)
        );
    }
}

#[test]
fn conjured_wolves_fight_on_the_partys_side_until_concentration_ends() {
    let mut table = Table::under(Preset::Standard2014);
    let druid = table.chooser(("Druid", 5), WISE, "");
    table.dummy(|_| ());
    table.begin();
    table.trace(
        &Use { option: 1, ..table.casting(druid, "conjure-animals", 3, &[]) },
        "Dire Wolf, 10",
    );
    let wolves = |table: &Table| {
        Vec::from_iter(table.fight().monsters.iter().filter(|it| !it.is_foe()).map(|it| it.hp))
    };
    assert_eq!(wolves(&table), [37, 37]);
    table.trace(&hit(druid, 2), "");
    assert_eq!(wolves(&table), [0; 0]);
}

#[test]
fn a_companion_waits_between_fights_with_its_wounds() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let wizard = table.hero(&[("Wizard", 5)], [10; 6]);
        table.trace(&table.casting(wizard, "animate-dead", 3, &[]), "Skeleton");
        for hp in [13, 9] {
            table.dummy(|_| ());
            table.begin();
            assert_eq!(table.order(), ["Hero 1", "Skeleton", "Dummy"]);
            let skeleton = table.fight().monsters.iter().find(|it| !it.is_foe()).unwrap();
            assert_eq!(skeleton.hp, hp);
            table.play(hit(skeleton.id, 4));
            table.end();
        }
    }
}

#[test]
fn a_save_has_advantage_by_what_it_is_against() {
    let rows = "
        both | halfling | fear | | Wis 14 advantage
        both | halfling | hold-person | | Wis 14
        both | elf | charm-person | | Wis 14 advantage
        both | gnome | hold-person | | Wis 14 advantage
        both | gnome | sacred-flame | | Dex 14
        2014 | dwarf | poison-spray | | Con 14 advantage";
    check_rows(rows, |table, [species, spell, _]| {
        let (who, caster) = (
            table.chooser(("Fighter", 20), [10; 6], species),
            table.hero(&[("Wizard", 5)], [16; 6]),
        );
        let level = table.world.spell(spell).unwrap().level;
        let seen = table.trace(&table.casting(caster, spell, level, &[who]), "pass");
        seen.split([',', '=']).next().unwrap().trim().into()
    });
}

#[test]
fn haste_adds_an_attack_and_costs_a_turn_and_slow_leaves_one_attack() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (fighter, wizard) =
            (table.hero(&[("Fighter", 5)], [10; 6]), table.hero(&[("Wizard", 5)], [10; 6]));
        let foe = table.dummy(|_| ());
        table.begin();
        let mut slowed = table.clone();
        slowed.trace(&slowed.casting(wizard, "slow", 3, &[fighter]), "");
        assert_eq!(economy::attacks_per_action(&slowed.world, slowed.of(fighter)), 1);

        table.play(table.casting(wizard, "haste", 3, &[fighter]));
        assert_eq!(table.totals(fighter), (12, 200, 60));
        let mut attacks = 0;
        while attacks < 9 && Economy::of(&table.world, table.of(fighter)).can_attack() {
            table.trace(&strike(fighter, foe, "1"), "");
            attacks += 1;
        }
        assert_eq!(attacks, 3);
        table.expect(hit(wizard, 1), "", "Con 10 = incapacitated, -1");
    }
}

#[test]
fn cutting_words_turn_a_foes_hit_into_a_miss() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (bard, victim) = (table.chooser(("Bard", 5), CHARMING, "lore"), table.victim());
        let foe = table.dummy(|_| ());
        table.begin();
        table.expect(strike(foe, victim, "5"), "9, Spend", "+5, Spend, 1d8 =");
        assert_eq!(table.left(bard, "Bardic Inspiration"), 3);
        // Their reaction is spent.
        table.expect(strike(foe, victim, "5"), "9", "+5 = -5");
    }
}

#[test]
fn a_warding_bond_halves_the_damage_and_shares_it() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (cleric, victim) = (table.hero(&[("Cleric", 3)], WISE), table.victim());
        table.play(table.casting(cleric, "warding-bond", 2, &[victim]));
        table.expect(hit(victim, 21), "", "= -10, -10");
    }
}

#[test]
fn an_aura_is_asked_about_only_when_it_would_turn_an_allys_save() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (_, victim) = (table.hero(&[("Paladin", 6)], CHARMING), table.victim());
        table.expect(save(victim, Ability::Wisdom, 15), "10", "Wis 15 =");
        table.expect(save(victim, Ability::Wisdom, 15), "11, Yes", "Wis 15, Yes =");
    }
}

#[test]
fn slots_and_points_come_back() {
    let rows = "
        2014 | Wizard 5 | arcane-recovery | evel 2, evel 1 | 1 1 0
        2024 | Wizard 5 | arcane-recovery | evel 3 | 0 0 1
        2014 | Sorcerer 5 | flexible-casting-creating-spell-slots | | 1 0 0
        2024 | Warlock 5 | magical-cunning | | 1";
    check_rows(rows, |table, [class, key, script]| {
        let (class, level) = class.split_once(' ').unwrap();
        let who = table.hero(&[(class, level.parse().unwrap())], CHARMING);
        let counters = table.world.creatures_mut().flat_map(|it| &mut it.counters);
        counters.filter(|it| it.slot_level().is_some()).for_each(|it| it.used = it.most);
        table.trace(&table.using(who, key, &[]), script);
        let slots = table.of(who).counters.iter().filter(|it| it.slot_level().is_some());
        Vec::from_iter(slots.map(|it| it.left().to_string())).join(" ")
    });
}

#[test]
fn a_halfling_rerolls_a_1_and_a_fighter_a_failed_save() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (halfling, victim) =
            (table.chooser(("Wizard", 1), [10; 6], "halfling"), table.victim());
        table.expect(strike(halfling, victim, "3"), "1, 12", "+5, +5 = -3");
        table.expect(strike(halfling, victim, "3"), "1, 1", "+5, +5 =");
        let fighter = table.hero(&[("Fighter", 9)], [10; 6]);
        table.expect(save(fighter, Ability::Wisdom, 15), "2, Spend, 15", "Wis 15, Spend, Wis 15 =");
        assert_eq!(table.left(fighter, "Indomitable"), 0);
    }
}

#[test]
fn an_item_sets_a_score_while_it_is_attuned_and_remembers_its_kind() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (who, victim) = (table.chooser(("Fighter", 1), [10; 6], ""), table.victim());
        table.gain(who, "Club", None);
        table.equip(who, "Belt of Fire Giant Strength");
        assert!(table.trace(&table.swing(who, "Club", victim), "").starts_with("+9, 1d4+7"));
        table.equip(who, "Amulet of Health");
        assert_eq!((table.max_hp(who), table.of(who).profile.scores), (14, [10; 6]));
        table.equip(who, "Ring of Cold Resistance");
        for (kind, expected) in [(DamageType::Cold, "= -2"), (DamageType::Fire, "= -4")] {
            table.expect(
                ChangeHp { amount: vec![(houserules::dice::Dice::flat(4), kind)], ..hit(who, 4) },
                "",
                expected,
            );
        }
    }
}

#[test]
fn counterspell_works_as_each_edition_has_it() {
    // A level 5 wizard with Int 16 counters with a level 3 slot. The caster's slots of that level follow.
    let rows = "
        2014 | 3 | Counterspell | | Counterspell = / 2
        2014 | 4 | Counterspell, pass | | Counterspell, DC 14 = / 2
        2014 | 4 | Counterspell, 2 | | Counterspell, DC 14, 9d6, Dex 12 = -54 / 2
        2024 | 3 | Counterspell | | Counterspell, Con 14 = / 3
        2024 | 3 | Counterspell, pass | | Counterspell, Con 14, 8d6, Dex 12 = -48 / 2";
    check_rows(rows, |table, [level, script, _]| {
        let wizard = table.hero(&[("Wizard", 5)], [10, 10, 10, 16, 10, 10]);
        table.play(houserules::rules::party::advancement::Learn {
            who: wizard,
            spell: "counterspell".into(),
            knows: true,
        });
        let foe = table.dummy(|it| {
            it.profile.spell_dc = Some(12);
            (3..=4).for_each(|level| slots::add(it, level, false, 3, 0));
        });
        table.begin();
        let seen =
            table.trace(&table.casting(foe, "fireball", level.parse().unwrap(), &[wizard]), script);
        format!("{seen} / {}", table.left(foe, &format!("Level {level} slots")))
    });
}

#[test]
fn shield_is_offered_against_magic_missile() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let [caster, target] = [(); 2].map(|()| table.hero(&[("Wizard", 3)], [10; 6]));
        table.play(houserules::rules::party::advancement::Learn {
            who: target,
            spell: "shield".into(),
            knows: true,
        });
        table.expect(table.casting(caster, "magic-missile", 1, &[target]), "Shield", "Shield =");
    }
}

#[test]
fn a_passed_save_against_a_dragons_presence_holds_for_a_day() {
    let mut table = Table::under(Preset::Standard2014);
    let victim = table.victim();
    let dragon = table.conjure("Adult Red Dragon");
    let presence = |table: &Table| table.using(dragon, "frightful-presence", &[victim]);
    table.expect(presence(&table), "pass", "Wis 19 =");
    table.expect(presence(&table), "", "=");
    table.trace(&skip(Seconds::DAY), "");
    table.expect(presence(&table), "", "Wis 19 = frightened");
}

#[test]
fn a_wand_spends_a_charge_for_each_level_and_may_break_on_its_last() {
    let mut table = Table::under(Preset::Standard2014);
    let (who, victim) = (table.hero(&[("Wizard", 5)], [10; 6]), table.victim());
    table.equip(who, "Wand of Fireballs");
    let cast = |table: &Table, level| Use { level, ..table.using(who, "fireball", &[victim]) };
    assert_eq!(cast(&table, 3).what.label(), "Fireball (Wand of Fireballs)");
    table.expect(cast(&table, 7), "", "12d6, Dex 15 = -72");
    assert_eq!(cast(&table, 3).what.slots(table.of(who)), [3, 4]);
    table.roll(cast(&table, 4), &[Total(1), Total(20), Passed(true)]);
    assert_eq!(table.gear(who), [""; 0]);
}

#[test]
fn metamagic_costs_its_points_and_changes_the_spell() {
    let rows = "
        2014 | heightened-spell | hold-person | | Wis 15 disadvantage = paralyzed / 2
        2024 | heightened-spell | hold-person | | Wis 15 disadvantage = paralyzed / 3
        2014 | careful-spell | fireball | ally | 8d6 = -24 / 4
        2024 | careful-spell | fireball | ally | 8d6 = / 4
        both | quickened-spell | fireball | | 8d6, Dex 15 = -48 / 3";
    check_rows(rows, |table, [key, spell, whom]| {
        let sorcerer = table.chooser(("Sorcerer", 5), CHARMING, key);
        let target = if whom == "ally" { table.victim() } else { table.dummy(|_| ()) };
        let used =
            table.casting(sorcerer, spell, table.world.spell(spell).unwrap().level, &[target]);
        let twist = twists::offered(&table.world, table.of(sorcerer), &used).remove(0);
        format!(
            "{} / {}",
            table.trace(&used.twisted(twist), ""),
            table.left(sorcerer, "Sorcery Points")
        )
    });
}

#[test]
fn a_bard_adds_half_their_proficiency() {
    for (preset, initiative) in BOTH.into_iter().zip(["d20 +1", "d20 +0"]) {
        let mut table = Table::under(preset);
        let bard = table.hero(&[("Bard", 5)], [10; 6]);
        assert_eq!(table.d20(bard, Test::Skill(Skill::Nature)), "d20 +1");
        assert_eq!(table.d20(bard, Test::Initiative), initiative);
    }
}

#[test]
fn feather_fall_ends_with_a_landing_that_does_no_harm() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (wizard, victim) = (table.hero(&[("Wizard", 1)], [10; 6]), table.victim());
        let fall = |table: &Table, feet| {
            let cushion = houserules::rules::exploration::falling::Cushion::default()
                .helped(&table.world, table.of(victim));
            crate::falling::fall(feet, Default::default(), &[victim], cushion)
        };
        table.play(table.casting(wizard, "feather-fall", 1, &[victim]));
        table.expect(fall(&table, 200), "", "=");
        table.expect(fall(&table, 20), "", "2d6 = -12, prone");
    }
}

#[test]
fn an_attack_on_someone_in_sanctuary_takes_a_save() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (cleric, victim, foe) =
            (table.hero(&[("Cleric", 1)], WISE), table.victim(), table.dummy(|_| ()));
        table.play(table.casting(cleric, "sanctuary", 1, &[victim]));
        table.expect(strike(foe, victim, "5"), "", "+5, Wis 13 =");
        table.expect(strike(foe, victim, "5"), "19, pass", "+5, Wis 13 = -5");
    }
}

#[test]
fn a_cunning_strike_costs_a_die_of_sneak_attack_and_comes_only_with_it() {
    let mut table = Table::under(Preset::Standard2024);
    let rogue = table.hero(&[("Rogue", 5)], [10, 18, 10, 10, 10, 10]);
    table.gain(rogue, "Dagger", None);
    table.anyone();
    let foe = table.dummy(|_| ());
    table.begin();
    let stab = table.swing(rogue, "Dagger", foe);
    table.expect(stab.clone(), "Trip", "+7, Trip, 1d4+4, 2d6, Dex 15 = -20, prone");
    // Nick leaves the bonus action free, once.
    for has_bonus_action in [true, false] {
        table.expect(Strike { off_hand: true, ..stab.clone() }, "", "+7 advantage, 1d4 = -4");
        assert_eq!(
            Economy::of(&table.world, table.of(rogue)).has_time_for(language::Takes::BonusAction),
            has_bonus_action
        );
    }
}

#[test]
fn an_offer_can_be_declined_for_the_whole_turn() {
    let mut table = Table::under(Preset::Standard2014);
    let monk = table.hero(&[("Monk", 5)], WISE);
    let foe = table.dummy(|_| ());
    table.begin();
    let punch = table.swing(monk, "Unarmed strike", foe);
    table.expect(punch.clone(), "this turn", "+5, this turn, 1d6+2 = -8");
    table.expect(punch.clone(), "", "+5, 1d6+2 = -8");
    table.turns(2);
    table.expect(punch, "", "+5, ?, 1d6+2 = -8");
}
