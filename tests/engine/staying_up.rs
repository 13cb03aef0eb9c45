//! Undead Fortitude, and other triggers that leave someone standing in place of dropping to 0 HP.

use crate::arena::*;
use crate::own_rules::with;
use crate::table::*;
use houserules::exchange::{rulebook_file, save::Save};
use houserules::game::language::OwnRule;
use houserules::rules::language::describing::Describer;
use houserules::rules::own::editing::SaveOwnRule;
use serde_json::{Value, json};

fn rule(mut fields: Value) -> OwnRule {
    (fields["key"], fields["name"]) = ("it".into(), "It".into());
    serde_json::from_value(fields).unwrap()
}

/// What is rolled when a blow of 30 lands, and the HP that it leaves if the save passes.
fn after_30(table: &mut Table, who: CreatureId) -> (Vec<String>, i32) {
    table.world.real_dice = vec![Roller::Monsters];
    table.roll(hit(who, 30), &[Passed(true)]);
    (table.asked.clone(), table.of(who).hp)
}

#[test]
fn a_zombie_saves_against_5_plus_the_damage_unless_it_is_radiant_or_critical() {
    for (preset, hp) in BOTH.into_iter().zip([22, 15]) {
        let mut table = Table::under(preset);
        let (hero, zombie) = (table.anyone(), table.conjure("Zombie"));
        let cases = [
            ("14", "19", "+5 = -14".into()),
            ("30", "19, pass", format!("+5, Con 35 = -{}", hp - 1)),
            ("30", "19", format!("+5, Con 35 = -{hp}")),
            ("30 fire + 9 poison", "19", format!("+5, Con 35 = -{hp}")),
            ("30 fire + 1 radiant", "19", format!("+5 = -{hp}")),
            ("30", "20", format!("+5 = -{hp}")),
        ];
        for (damage, script, expected) in cases {
            let mut table = table.clone();
            table.expect(strike(hero, zombie, damage), script, &expected);
            assert_eq!(table.of(zombie).dead, table.of(zombie).hp == 0);
        }
    }
}

#[test]
fn a_zombie_that_stays_up_was_neither_dropped_nor_healed() {
    let mut table = Table::under(Preset::Standard2014);
    let (hero, zombie) = (table.anyone(), table.conjure("Zombie"));
    let triggers = ["downs", "fells"]
        .map(|when| json!({"when": when, "actions": [{"do": "temporary-hp", "amount": "5", "to": "user"}]}));
    let passive = json!({"key": "it", "name": "It", "modifiers": [{"kind": "no-healing"}]});
    let rule = rule(json!({"binds": "everyone", "passive": passive, "triggers": triggers}));
    table.play(SaveOwnRule { rule });
    table.expect(strike(hero, zombie, "30"), "19, pass", "+5, Con 35 = -21");
    assert!(table.has_said("Zombie takes 30 damage (now 1 of 22 HP)."), "{:?}", table.report);
    assert!(table.has_said("Zombie stays up by Undead Fortitude."));
    table.expect(strike(hero, zombie, "2"), "19", "+5, Con 7 = +5 temporary, -1");
}

#[test]
fn a_monster_that_only_names_undead_fortitude_among_its_traits_rolls_it_once() {
    for mut monster in [bestiary::improvised("Husk", 20), standard("Zombie")] {
        let mut table = Table::under(Preset::Standard2014);
        monster.monster.as_mut().unwrap().traits = "Undead Fortitude".into();
        table.play(several(monster, 1));
        let who = table.fight().monsters[0].id;
        assert_eq!(after_30(&mut table.clone(), who), (vec!["DC 35".into()], 1));
        table.roll(hit(who, 30), &[Passed(false)]);
        assert!(table.of(who).dead);
    }
}

#[test]
fn the_zombies_of_earlier_releases_still_stay_up() {
    for file in
        [include_str!("../fixtures/format-1-rules.json"), include_str!("../fixtures/format-2.json")]
    {
        let mut table = Table::under(Preset::Standard2014);
        table.world.campaign = Save::read(file).unwrap().campaign;
        table.world.rulebook = Rulebook::of(Preset::Standard2014);
        let zombie = table.world.creatures().find(|it| it.name() == "Zombie").unwrap().id;
        assert_eq!(after_30(&mut table, zombie), (vec!["DC 35".into()], 1));
    }
}

#[test]
fn fortitude_that_was_stored_as_a_modifier_opens_as_the_trigger() {
    let mut table = Table::under(Preset::Standard2014);
    let zombie = table.conjure("Zombie");
    let mut save: Value =
        serde_json::from_str(&Save::new(table.world.campaign.clone()).write()).unwrap();
    let passive =
        &mut save["campaign"]["fight"]["monsters"][0]["profile"]["activities"][0]["passive"];
    assert!(passive.as_object_mut().unwrap().remove("triggers").is_some());
    passive["modifiers"] = json!([{"kind": "fortitude"}]);
    save["version"] = 2.into();
    table.world.campaign = Save::read(&save.to_string()).unwrap().campaign;
    assert_eq!(after_30(&mut table, zombie), (vec!["DC 35".into()], 1));

    let passive = json!({"key": "it", "name": "It", "modifiers": [{"kind": "evasion"}]});
    let (mut table, who) = with(vec![rule(json!({"passive": passive}))]);
    let file = rulebook_file::write(&table.world.rulebook).replace("evasion", "fortitude");
    table.world.rulebook = rulebook_file::read(&file).unwrap();
    table.expect(hit(who, 45), "pass", "Con 50 = -39");
}

#[test]
fn a_rule_can_leave_a_character_standing_once_a_day_unless_they_are_killed_outright() {
    let trigger = json!({"when": "would-drop", "if": "{excess} < {max-hp}", "key": "once", "uses": 1,
        "per": "long-rest", "actions": [{"do": "stay-up", "amount": "level"}]});
    let (mut table, who) = with(vec![rule(json!({"triggers": [trigger]}))]);
    let actions = &table.world.rulebook.own[0].triggers[0].actions;
    assert_eq!(
        Describer::new(&table.world).actions(actions),
        "stay up with HP equal to their level"
    );
    let mut killed = table.clone();
    killed.play(hit(who, 80));
    assert!(killed.of(who).dead);
    table.expect(hit(who, 79), "", "= -35");
    assert_eq!(table.of(who).health.drops, 0);
    table.expect(hit(who, 5), "", "= -5, prone, unconscious");
}
