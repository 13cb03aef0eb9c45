//! Spells, features and items do what their text says, limits and exceptions included.

use crate::arena::*;
use crate::table::*;
use houserules::rules;
use houserules::rules::health::afflictions::{EndStatus, SetCondition};
use houserules::rules::health::concentration::{Concentrate, is_concentrating};
use houserules::rules::language::using::{Escape, escapes};
use houserules::rules::magic::casting::Casting;

fn give(who: CreatureId, condition: Condition) -> SetCondition {
    SetCondition { who, condition, present: true }
}

#[test]
fn a_paladins_aura_is_out_under_whatever_incapacitates_them() {
    use Condition::*;
    for (preset, conditions) in [
        (Preset::Standard2014, &[Unconscious, Asleep][..]),
        (Preset::Standard2024, &[Unconscious, Asleep, Paralyzed, Petrified, Stunned]),
    ] {
        for &condition in conditions {
            let mut table = Table::under(preset);
            let who = table.hero(&[("Paladin", 6)], [10, 10, 10, 10, 10, 16]);
            assert_eq!(table.d20(who, Test::DeathSave), "d20 +3");
            table.play(give(who, condition));
            assert_eq!(table.d20(who, Test::DeathSave), "d20 +0", "{condition:?}");
        }
    }
}

#[test]
fn what_a_cursed_item_passes_for_is_found_but_never_listed() {
    for item in library().items().iter().filter(|it| it.cursed) {
        let seeming = library().item(&item.seems).unwrap();
        assert!(seeming.unlisted && !seeming.cursed && seeming.slot == item.slot);
        assert!(library().items().iter().all(|it| it.activity.key != item.seems));
    }
}

#[test]
fn divine_smite_of_2014_stops_at_five_dice() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.hero(&[("Paladin", 2), ("Sorcerer", 18)], [10; 6]);
    let smite = table.using(who, "divine-smite", &[]);
    let dice = [1, 4, 5, 6, 9].map(|level| {
        rules::language::describing::of_use(&table.world, &Use { level, ..smite.clone() })
    });
    assert_eq!(dice, [2, 5, 5, 5, 5].map(|count| format!("{count}d8 radiant damage")));
}

#[test]
fn a_necklace_of_fireballs_spends_a_bead_for_each_die_and_stops_at_twelve() {
    for (beads, dice) in [(1, "Dex 15, 8d6 = -48"), (6, "Dex 15, 12d6 = -72")] {
        let mut table = Table::under(Preset::Standard2024);
        let (who, victim) = (table.anyone(), table.victim());
        let item = library().item("necklace-of-fireballs").unwrap().item(None);
        table.play(rules::gear::handling::AddItem { who, item });
        let throw = Use { value: beads, ..table.using(who, "necklace-of-fireballs", &[victim]) };
        table.expect(throw.clone(), "", dice);
        assert_eq!(throw.what.uses(table.of(who)), Some((9 - beads, 9)));
    }
}

#[test]
fn a_smite_of_2024_takes_the_turns_one_bonus_action() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.hero(&[("Paladin", 5)], [10; 6]);
    table.world.characters[0].profile.spells = vec!["divine-smite".into(), "searing-smite".into()];
    let all = usables(&table.world, table.of(who));
    assert_eq!(
        all.iter().filter(|it| it.activity.key == "divine-smite").count(),
        2,
        "with a slot, and once without"
    );
    let dummy = table.dummy(|_| ());
    table.begin();
    table.expect(strike(who, dummy, "3"), "Divine Smite", "+5, Divine Smite, 2d8 = -19");
    table.expect(strike(who, dummy, "3"), "", "+5 = -3");
    table.turns(2);
    table.expect(strike(who, dummy, "3"), "", "+5, ? = -3");
    table.trace(&table.using(who, "lay-on-hands", &[who]), "");
    table.expect(strike(who, dummy, "3"), "", "+5 = -3");
}

#[test]
fn a_spell_passes_over_those_whom_its_text_spares() {
    let rows = "both | hypnotic-pattern | Ogre | | Wis 10 = charmed, incapacitated
        both | hypnotic-pattern | Ghoul | | =
        both | modify-memory | Ghoul | | =
        2014 | sleep | Ogre | | 5d8 =
        2014 | sleep | Goblin | | 5d8 = unconscious
        2014 | sleep | Swarm of Rats | | =
        2014 | suggestion | Ghoul | | =
        2014 | irresistible-dance | Ghoul | | =
        2024 | sleep | Ogre | | Wis 10 = incapacitated
        2024 | sleep | Zombie | | =
        2014 | hideous-laughter | Ogre | | Wis 10 = incapacitated, prone
        2014 | hideous-laughter | Wolf | | =
        2024 | hideous-laughter | Wolf | | Wis 10 = incapacitated, prone";
    check_rows(rows, |table, [spell, name, _]| {
        let (who, monster) = (table.hero(&[("Adventurer", 1)], [10; 6]), table.conjure(name));
        let level = table.world.spell(spell).unwrap().level;
        table.trace(&table.casting(who, spell, level, &[monster]), "")
    });
}

#[test]
fn what_lasts_while_a_condition_does_spares_those_who_are_immune_to_that() {
    use Condition::*;
    for (name, action, immunity, dependent) in [
        ("Harpy", "Luring Song", Charmed, Incapacitated),
        ("Couatl", "Bite", Poisoned, Unconscious),
        ("Giant Constrictor Snake", "Constrict", Grappled, Restrained),
    ] {
        let mut table = Table::under(Preset::Standard2014);
        let monster = table.conjure(name);
        let plain = table.dummy(|_| ());
        let immune =
            table.dummy(|it| it.monster.as_mut().unwrap().condition_immunities = vec![immunity]);
        for (victim, suffers) in [(plain, true), (immune, false)] {
            table.trace(&*table.act(monster, action, victim), "");
            assert_eq!(table.is(victim, dependent), suffers, "{name}");
        }
    }
}

#[test]
fn faerie_fire_only_suspends_invisibility() {
    for (preset, is_invisible_first) in BOTH.into_iter().zip([true, false]) {
        let mut table = Table::under(preset);
        let (who, dummy) = (table.anyone(), table.dummy(|_| ()));
        if is_invisible_first {
            table.play(give(dummy, Condition::Invisible));
        }
        table.trace(&table.casting(who, "faerie-fire", 1, &[dummy]), "");
        table.trace(&give(dummy, Condition::Invisible), "");
        assert_eq!(table.to_hit(&strike(who, dummy, "1")), "d20 +5, advantage");
        assert_eq!(table.to_hit(&strike(dummy, who, "1")), "d20 +5");
        table.play(Concentrate { who, starts: false });
        assert_eq!(table.to_hit(&strike(who, dummy, "1")), "d20 +5, disadvantage");
    }
}

#[test]
fn heroism_holds_off_a_fear_that_was_already_there() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, friend) = (table.anyone(), table.anyone());
    table.play(give(friend, Condition::Frightened));
    table.expect(table.casting(who, "heroism", 1, &[friend]), "", "= not frightened");
    table.expect(Concentrate { who, starts: false }, "", "= frightened");
}

#[test]
fn goodberry_is_ten_berries_for_anyone() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (druid, friend) = (table.hero(&[("Druid", 1)], [10; 6]), table.victim());
        table.play(table.casting(druid, "goodberry", 1, &[]));
        let eat = |table: &Table, value| Use {
            value,
            ..table.using(druid, "Someone eats berries", &[friend])
        };
        table.expect(eat(&table, 1), "", "= +1");
        table.expect(eat(&table, 6), "", "= +6");
        assert!(table.obstacle(eat(&table, 4)).contains("lacks 4"));
        let last = eat(&table, 3);
        table.expect(last.clone(), "", "= +3");
        assert!(table.of(druid).statuses.is_empty());
        table.expect(last, "", "That effect has ended.");
    }
}

#[test]
fn each_escape_takes_the_check_that_its_text_names() {
    let rows = "2014 | Giant Spider | Web | | Strength check
        2014 | Ettercap | Web | | Strength check
        2014 | Gelatinous Cube | Engulf | | Strength check
        2024 | Gelatinous Cube | Engulf | | Athletics
        2014 | Giant Constrictor Snake | Constrict | | Acrobatics
        2014 | Ogre | | web | Strength check
        2024 | Ogre | | web | Athletics
        2014 | Ogre | | entangle | Strength check
        2024 | Ogre | | entangle | Athletics";
    check_rows(rows, |table, [name, action, spell]| {
        let (nimble, monster) =
            (table.hero(&[("Fighter", 10)], [8, 18, 10, 10, 10, 10]), table.conjure(name));
        match spell {
            "" => table.trace(&*table.act(monster, action, nimble), ""),
            "web" => {
                table.play(table.casting(monster, spell, 2, &[]));
                table.trace(&table.using(monster, "Someone is caught", &[nimble]), "")
            }
            _ => table.trace(&table.casting(monster, spell, 2, &[nimble]), ""),
        };
        let hold = escapes(&table.world, table.of(nimble))[0].0.id;
        table.trace(&Escape { who: nimble, id: hold }, "");
        let tests = ["Strength check", "Athletics", "Acrobatics"];
        tests.into_iter().filter(|it| table.asked[0].contains(it)).collect()
    });
}

#[test]
fn a_spell_that_old_saves_need_is_written_once() {
    for shared in houserules::content::activities::spells() {
        for edition in [Edition::Of2014, Edition::Of2024] {
            assert_eq!(library().spell(edition, &shared.key).unwrap().options, shared.options);
        }
        let files = [
            include_str!("../../data/spells-2014.jsonl"),
            include_str!("../../data/spells-2024.jsonl"),
        ];
        assert!(files.iter().all(|it| !it.contains(&format!("\"key\":\"{}\"", shared.key))));
    }
}

fn barbarian(preset: Preset, level: i32) -> (Table, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.hero(&[("Barbarian", level), ("Paladin", 2)], [16, 10, 10, 10, 10, 10]);
    (table, who)
}

fn don_plate(table: &mut Table, who: CreatureId) {
    let mut item = houserules::content::catalog::find("Plate Armor").unwrap().item(1);
    item.worn = true;
    table.play(rules::gear::handling::AddItem { who, item });
}

#[test]
fn a_rage_of_2014_gives_nothing_in_heavy_armor() {
    let (mut table, who) = barbarian(Preset::Standard2014, 1);
    let dummy = table.dummy(|_| ());
    don_plate(&mut table, who);
    table.play(table.using(who, "rage", &[]));
    table.expect(strike(dummy, who, "10 slashing"), "", "+5 = -10");
    table.expect(strike(who, dummy, "10 slashing"), "", "+5, ? = -10");
    assert_eq!(table.d20(who, Test::Check(Ability::Strength)), "d20 +3");
}

#[test]
fn a_rage_of_2024_cannot_begin_or_go_on_in_heavy_armor() {
    let (mut table, who) = barbarian(Preset::Standard2024, 1);
    table.play(table.using(who, "rage", &[]));
    don_plate(&mut table, who);
    assert!(!table.of(who).is_under("rage"));
    assert!(table.obstacle(table.using(who, "rage", &[])).contains("not heavily armored"));
}

#[test]
fn what_ends_a_rage_goes_by_edition_and_level() {
    for (preset, level, condition, ends) in [
        (Preset::Standard2014, 1, Condition::Stunned, false),
        (Preset::Standard2014, 1, Condition::Unconscious, true),
        (Preset::Standard2024, 14, Condition::Stunned, true),
        (Preset::Standard2024, 15, Condition::Stunned, false),
        (Preset::Standard2024, 15, Condition::Unconscious, true),
    ] {
        let (mut table, who) = barbarian(preset, level);
        table.play(table.using(who, "rage", &[]));
        table.play(give(who, condition));
        assert_eq!(table.of(who).is_under("rage"), !ends, "{level} {condition:?}");
    }
}

#[test]
fn a_rage_ends_concentration_and_bars_spells_but_not_a_smite_that_is_no_spell() {
    for (preset, smite) in BOTH.into_iter().zip(["+5, ? = -5", "+5 = -5"]) {
        let (mut table, who) = barbarian(preset, 1);
        let dummy = table.dummy(|_| ());
        table.play(table.casting(who, "bless", 1, &[who]));
        table.play(table.using(who, "rage", &[]));
        assert!(!is_concentrating(table.of(who)) && !table.of(who).is_under("bless"));
        assert!(table.obstacle(table.casting(who, "bless", 1, &[who])).contains("under Rage"));
        assert!(table.obstacle(Casting { who, class: None, slot: 1 }).contains("under Rage"));
        table.expect(strike(who, dummy, "3"), "", smite);
        table.play(EndStatus { who, status: table.of(who).statuses[0].id });
        table.play(table.casting(who, "bless", 1, &[who]));
    }
}

#[test]
fn rage_adds_nothing_to_an_attack_made_with_dexterity() {
    let mut table = Table::under(Preset::Standard2014);
    let (who, victim) = (table.hero(&[("Barbarian", 1)], [12, 16, 10, 10, 10, 10]), table.victim());
    ["Rapier", "Mace"].iter().for_each(|name| _ = table.gain(who, name, None));
    table.play(table.using(who, "rage", &[]));
    table.expect(table.swing(who, "Rapier", victim), "", "+5, 1d8+3 = -11");
    assert!(table.trace(&table.swing(who, "Mace", victim), "").ends_with("= -9"));
}

#[test]
fn each_spell_and_feature_has_the_dc_of_its_own_class() {
    let mut table = Table::under(Preset::Standard2024);
    let dc = |used: Use| used.what.details.get(language::Given::Dc).unwrap();
    // Proficiency +3, Intelligence +1 and Charisma +3. Both lists have Magic Weapon.
    let who = table.hero(&[("Wizard", 3), ("Paladin", 5)], [10, 10, 10, 12, 10, 16]);
    let spells = ["command", "web", "magic-weapon"];
    assert_eq!(spells.map(|key| dc(table.casting(who, key, 2, &[]))), [14, 12, 14]);
    // Both have Banishment too, which a paladin of this level cannot prepare.
    let who = table.hero(&[("Paladin", 1), ("Wizard", 7)], [10, 10, 10, 12, 10, 16]);
    assert_eq!(dc(table.casting(who, "banishment", 4, &[])), 12);
    let who = table.hero(&[("Wizard", 6), ("Cleric", 2)], [10, 10, 10, 12, 18, 10]);
    assert_eq!(dc(table.using(who, "turn-undead", &[])), 15);
}

#[test]
fn a_berserker_axe_calls_for_its_save_whenever_its_bearer_is_hurt() {
    let mut table = Table::under(Preset::Standard2014);
    let (who, mut item) = (table.victim(), library().item("berserker-axe").unwrap().item(None));
    item.magic.attuned = true;
    table.play(rules::gear::handling::AddItem { who, item });
    table.expect(hit(who, 3), "pass", "Wis 15 = -3");
}
