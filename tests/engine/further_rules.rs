//! House rules from outside the gallery, each written only with what the editor offers.

use crate::arena::*;
use crate::table::*;
use houserules::engine::Command;
use houserules::engine::hit_points::Damage;
use houserules::game::language::{Counted, Details, OwnRule, Piece, Stat, Trigger};
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::combat::attack::Strike;
use houserules::rules::gear::handling::AddItem;
use houserules::rules::language::checking::{Context, typing_flaw};
use houserules::rules::own::Press;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::party::advancement::Learn;
use serde_json::{Value, json};

/// A fighter 5 and wizard 3 with 100 HP and AC 15, whose turn it is against an ogre (AC 11, 59 HP).
struct Scene {
    table: Table,
    hero: CreatureId,
    ogre: CreatureId,
}

fn under(trigger: Value) -> Scene {
    let mut table = Table::under(Preset::Standard2014);
    let hero = table.hero(&[("Fighter", 5), ("Wizard", 3)], [10; 6]);
    let it = &mut table.world.characters[0];
    (it.profile.max_hp, it.hp, it.profile.armor_class) = (100, 100, 15);
    let trigger: Trigger = serde_json::from_value(trigger).unwrap();
    let has_save = trigger.save.is_some();
    let context = Context::Trigger { cue: trigger.when, has_save, follows_damage: false };
    assert_eq!(typing_flaw(&table.world, Piece::Step(&trigger), context), None);
    table.play(SaveOwnRule {
        rule: OwnRule { name: "Ours".into(), triggers: vec![trigger], ..OwnRule::default() },
    });
    let ogre = table.conjure("Ogre");
    table.begin();
    while !table.fight().current().unwrap().members.contains(&hero) {
        table.play(NextTurn);
    }
    Scene { table, hero, ogre }
}

impl Scene {
    /// At +5, for 1d6 + 2.
    fn swing(&self, attacker: CreatureId, target: CreatureId) -> Strike {
        let attack =
            weapon::Attack { to_hit: 5, damage: "1d6+2 slashing".into(), ..Default::default() };
        Strike { attacker, target, attack, ..Strike::default() }
    }

    fn strikes(&mut self, script: &str) -> String {
        self.table.trace(&self.swing(self.hero, self.ogre), script)
    }

    fn is_struck(&mut self, script: &str) -> String {
        self.table.trace(&self.swing(self.ogre, self.hero), script)
    }

    fn plays(&mut self, command: impl Command, script: &str) -> String {
        self.table.trace(&command, script)
    }

    fn saves(&mut self, ability: Ability, script: &str) -> String {
        self.plays(
            RollTest {
                who: self.hero,
                test: Test::Save(ability),
                dc: Some(12),
                added: vec![],
                waived: vec![],
            },
            script,
        )
    }

    fn presses(&mut self) -> String {
        self.plays(Press { creatures: vec![self.hero], label: "Go".into() }, "")
    }

    fn gets(&mut self, ware: &str, quantity: i32) {
        let mut item = houserules::content::catalog::find(ware).unwrap().item(quantity);
        item.worn = item.kind.is_armor();
        self.table.play(AddItem { who: self.hero, item });
    }

    fn has(&self, key: &str) -> i32 {
        let what = Stat::Counted(Counted::read(key).unwrap());
        self.table.world.stat(self.table.of(self.hero), &what, Details::NONE)
    }

    fn burns(&mut self, who: CreatureId, amount: i32, script: &str) -> String {
        self.plays(deal(who, Damage { amount, ..Damage::of(DamageType::Fire) }), script)
    }
}

#[test]
fn a_hit_die_buys_a_d4_on_a_failed_save() {
    let mut it = under(json!({"when": "would-fail", "if": "{roll.save}", "spends": "{hit-dice}",
        "actions": [{"do": "add-to-roll", "amount": "1d4"}]}));
    it.saves(Ability::Charisma, "9, Spend");
    assert_eq!(it.has("hit-dice"), 7);
    assert!(it.table.asked[1].ends_with("Spend 1 Hit Die (8 left) on Ours: add 1d4 to the roll?"));
}

#[test]
fn shields_shall_be_splintered() {
    let mut it = under(json!({"when": "before-damage", "if": "{is.shielded} and {roll.attack}",
        "spends": "{gear.shield}", "actions": [{"do": "set-amount", "amount": "0"}]}));
    it.gets("Shield", 1);
    it.is_struck("19, Spend");
    assert_eq!([it.has("hp"), it.has("gear.shield")], [100, 0]);
    assert_eq!(it.is_struck("19"), "+5, 1d6+2 = -8");
}

#[test]
fn heavy_armor_makes_a_critical_hit_a_plain_one() {
    let mut it = under(json!({"when": "would-be-hit", "if": "{critical} and {is.heavily-armored}",
        "actions": [{"do": "make", "subject": "success"}]}));
    assert_eq!(it.is_struck("20"), "+5, 2d6+2 = -14");
    it.gets("Plate Armor", 1);
    assert_eq!(it.is_struck("20"), "+5, 1d6+2 = -8");
}

#[test]
fn beating_the_armor_class_by_ten_is_a_critical_hit() {
    let mut it = under(json!({"when": "would-hit", "if": "{passed-by} >= 10",
        "actions": [{"do": "make", "subject": "critical"}]}));
    assert_eq!([it.strikes("15"), it.strikes("16")], ["+5, 1d6+2 = -8", "+5, 2d6+2 = -14"]);
}

#[test]
fn a_natural_19_is_critical_too() {
    let mut it = under(json!({"when": "would-hit", "if": "{roll.natural} >= 19",
        "actions": [{"do": "make", "subject": "critical"}]}));
    assert_eq!([it.strikes("18"), it.strikes("19")], ["+5, 1d6+2 = -8", "+5, 2d6+2 = -14"]);
}

#[test]
fn inspiration_buys_a_critical_hit() {
    let mut it = under(json!({"when": "would-hit", "if": "not {critical}",
        "spends": "{has.inspiration}", "actions": [{"do": "make", "subject": "critical"}]}));
    it.table.world.characters[0].story.inspired = true;
    assert_eq!(it.strikes("10, Spend"), "+5, Spend, 2d6+2 = -14");
    assert_eq!(it.strikes("10"), "+5, 1d6+2 = -8");
}

#[test]
fn a_hit_that_only_meets_the_armor_class_glances() {
    let mut it = under(json!({"when": "before-damage", "if": "{roll.attack} and {passed-by} = 0",
        "actions": [{"do": "set-amount", "amount": "{dealt}/2"}]}));
    assert_eq!([it.is_struck("10"), it.is_struck("11")], ["+5, 1d6+2 = -4", "+5, 1d6+2 = -8"]);
}

#[test]
fn a_reaction_parries_once_a_round() {
    let mut it = under(json!({"when": "would-be-hit", "if": "{melee}", "spends": "{has.reaction}",
        "actions": [{"do": "add-to-roll", "amount": "-prof"}]}));
    assert_eq!([it.is_struck("12, Spend"), it.is_struck("12")], ["+5, Spend =", "+5, 1d6+2 = -8"]);
}

#[test]
fn armor_takes_damage_off() {
    let mut it = under(json!({"when": "before-damage", "if": "{weapon}",
        "actions": [{"do": "lessen", "amount": "({ac}-10)/2"}]}));
    assert_eq!(it.is_struck("19"), "+5, 1d6+2 = -6");
}

#[test]
fn dropping_someone_by_any_means_gives_temporary_hp() {
    let rule = json!({"when": "downs", "actions": [{"do": "temporary-hp", "amount": "level", "to": "user"}]});
    let mut by_spell = under(rule.clone());
    by_spell.table.world.fight.as_mut().unwrap().monsters[0].hp = 5;
    by_spell.plays(by_spell.table.casting(by_spell.hero, "burning-hands", 1, &[by_spell.ogre]), "");
    assert_eq!(by_spell.has("temporary-hp"), 8);
    for (answer, expected) in [("Hero", 8), ("Something else", 0)] {
        let mut typed = under(rule.clone());
        typed.burns(typed.ogre, 59, answer);
        assert_eq!(typed.has("temporary-hp"), expected);
    }
}

#[test]
fn the_prone_take_double_damage() {
    let mut it = under(json!({"when": "before-dealing", "if": "{target.is.prone}",
        "actions": [{"do": "set-amount", "amount": "{dealt}*2"}]}));
    assert_eq!(it.strikes("19"), "+5, 1d6+2 = -8");
    let (who, condition) = (it.ogre, Condition::Prone);
    it.table.play(houserules::rules::health::afflictions::SetCondition {
        who,
        condition,
        present: true,
    });
    assert_eq!(it.strikes("19"), "+5 advantage, 1d6+2 = -16");
}

#[test]
fn whoever_hurts_them_is_hurt_back() {
    let mut it = under(json!({"when": "hurt",
        "actions": [{"do": "damage", "subject": "fire", "amount": "{dealt}/2", "to": "other"}]}));
    it.is_struck("19");
    assert_eq!([it.has("hp"), it.table.of(it.ogre).hp], [92, 55]);
}

#[test]
fn fire_feeds_those_who_resist_it() {
    let mut it = under(json!({"when": "hurt", "if": "{damage.fire} and {resists.fire}",
        "actions": [{"do": "temporary-hp", "amount": "{dealt}"}]}));
    it.burns(it.hero, 10, "");
    assert_eq!(it.has("temporary-hp"), 0);
    it.table.world.characters[0].profile.resistances.push(DamageType::Fire);
    it.burns(it.hero, 10, "");
    assert_eq!([it.has("hp"), it.has("temporary-hp")], [85, 5]);
}

#[test]
fn a_dexterity_save_failed_by_five_knocks_them_prone() {
    let mut it = under(json!({"when": "fails-save", "if": "{roll.dex} and {failed-by} >= 5",
        "actions": [{"do": "condition", "subject": "prone"}]}));
    let falls = [(Ability::Dexterity, "8"), (Ability::Wisdom, "2"), (Ability::Dexterity, "7")];
    assert_eq!(
        falls.map(|(ability, d20)| it.saves(ability, d20).contains("prone")),
        [false, false, true]
    );
}

#[test]
fn a_steps_own_save_has_a_margin() {
    let mut it =
        under(json!({"when": "button", "subject": "Go", "save": {"ability": "wis", "dc": "15"},
        "actions": [{"do": "damage", "subject": "psychic", "amount": "{failed-by}"}]}));
    assert_eq!(
        it.plays(Press { creatures: vec![it.hero], label: "Go".into() }, "9"),
        "Wis 15 = -6"
    );
}

#[test]
fn a_natural_2_always_fails() {
    let mut it = under(json!({"when": "would-pass", "if": "{roll.natural} <= 2",
        "actions": [{"do": "make", "subject": "failure"}]}));
    it.table.world.fight.as_mut().unwrap().monsters[0].profile.armor_class = 5;
    assert_eq!([it.strikes("2"), it.strikes("3")], ["+5 =", "+5, 1d6+2 = -8"]);
}

#[test]
fn blood_buys_back_a_slot_but_never_the_last_hit_point() {
    let mut it = under(json!({"when": "button", "subject": "Go", "spends": "{hp}", "cost": "50",
        "actions": [{"do": "change", "subject": "{slots-of.1}", "amount": "1"}]}));
    it.table.play(Learn { who: it.hero, spell: "mage-armor".into(), knows: true });
    it.plays(it.table.using(it.hero, "mage-armor", &[it.hero]), "");
    assert_eq!(it.has("slots-of.1"), 3);
    it.presses();
    assert_eq!([it.has("hp"), it.has("slots-of.1")], [50, 4]);
    assert!(it.presses().ends_with("takes 50 HP, and they have 49 to spend."));
}

#[test]
fn exhaustion_buys_back_an_action_surge() {
    let mut it = under(json!({"when": "button", "subject": "Go", "spends": "{exhaustion}",
        "actions": [{"do": "change", "subject": "{uses.action-surge}", "amount": "1"}]}));
    it.plays(it.table.using(it.hero, "action-surge", &[]), "");
    assert_eq!(it.has("uses.action-surge"), 0);
    it.presses();
    assert_eq!([it.has("exhaustion"), it.has("uses.action-surge")], [1, 1]);
}

#[test]
fn a_slot_buys_a_reroll() {
    let mut it = under(
        json!({"when": "would-fail", "spends": "{has.slots}", "actions": [{"do": "reroll"}]}),
    );
    assert_eq!(it.strikes("2, Spend, 15"), "+5, Spend, +5, 1d6+2 = -8");
    assert_eq!([it.has("slots-of.1"), it.has("slots-of.2")], [3, 2]);
}

#[test]
fn the_exhausted_heal_by_half() {
    let mut it = under(json!({"when": "before-healing", "if": "{exhaustion} >= 1",
        "actions": [{"do": "set-amount", "amount": "{healed}/2"}]}));
    (it.table.world.characters[0].hp, it.table.world.characters[0].exhaustion) = (10, 1);
    // 1d8 at its highest.
    it.plays(it.table.casting(it.hero, "cure-wounds", 1, &[it.hero]), "");
    assert_eq!(it.has("hp"), 14);
}

#[test]
fn a_fumble_spills_arrows() {
    let mut it = under(json!({"when": "misses", "if": "{fumble}",
        "actions": [{"do": "change", "subject": "{gear.arrows}", "amount": "-1d4", "to": "user"}]}));
    it.gets("Arrows", 20);
    it.strikes("2");
    it.strikes("1");
    assert_eq!(it.has("gear.arrows"), 16);
}

#[test]
fn dropping_costs_a_death_save_and_a_hit_die() {
    let mut it = under(json!({"when": "drops", "actions": [
        {"do": "change", "subject": "{has.death-failures}", "amount": "1"},
        {"do": "hit-dice", "amount": "-1"}]}));
    it.burns(it.hero, 100, "");
    assert_eq!([it.has("has.death-failures"), it.has("hit-dice")], [1, 7]);
}

#[test]
fn necromancy_costs_its_level_in_hit_points() {
    let mut it = under(json!({"when": "casts", "if": "{school.necromancy}",
        "actions": [{"do": "change", "subject": "{hp}", "amount": "-{spell-level}"}]}));
    for spell in ["mage-armor", "false-life"] {
        it.plays(it.table.casting(it.hero, spell, 2, &[it.hero]), "");
    }
    assert_eq!(it.has("hp"), 98);
}

#[test]
fn a_kill_gives_another_action() {
    let mut it = under(json!({"when": "downs", "if": "{target.cr} >= 2 and {is.up}",
        "actions": [{"do": "change", "subject": "{has.action}", "amount": "1", "to": "user"}]}));
    it.table.world.fight.as_mut().unwrap().monsters[0].hp = 5;
    it.strikes("19");
    assert_eq!(it.has("has.action"), 1);
}

#[test]
fn a_number_that_goes_by_itself_is_taken_from_the_sheet() {
    let mut it = under(json!({"when": "hour"}));
    let passive = json!({"modifiers": [{"kind": "ac", "amount": "1", "if": "{ac} > 10"}]});
    let rule = json!({"name": "Circular", "passive": passive});
    it.table.play(SaveOwnRule { rule: serde_json::from_value(rule).unwrap() });
    assert_eq!(houserules::engine::stats::armor_class(&it.table.world, it.table.of(it.hero)), 16);
}

#[test]
fn a_blow_pierces_resistance_even_to_what_is_nonmagical() {
    for only_if in ["{resisted}", "{target.resists.slashing}"] {
        let mut it = under(json!({"when": "before-dealing", "if": only_if,
            "actions": [{"do": "set-amount", "amount": "{dealt}*2"}]}));
        assert_eq!(it.strikes("19"), "+5, 1d6+2 = -8");
        it.ogre = it.table.reinforce("Gargoyle");
        assert_eq!(it.strikes("19"), "+5, 1d6+2 = -8", "{only_if}");
    }
}

#[test]
fn what_is_left_over_from_a_kill_heals() {
    let mut it = under(json!({"when": "downs",
        "actions": [{"do": "temporary-hp", "amount": "{excess}", "to": "user"}]}));
    it.table.world.fight.as_mut().unwrap().monsters[0].hp = 5;
    it.strikes("19");
    assert_eq!(it.has("temporary-hp"), 3);
}
