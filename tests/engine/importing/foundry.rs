use super::*;

/// By their numbers in files.
const CUSTOM: i32 = 0;
const MULTIPLY: i32 = 1;
const ADD: i32 = 2;
const DOWNGRADE: i32 = 3;
const UPGRADE: i32 = 4;
const OVERRIDE: i32 = 5;

const AC: &str = "attributes.ac.bonus";
const WALK: &str = "attributes.movement.walk";

fn class(name: &str, levels: i32, progression: &str) -> Value {
    let taken: Value = (1..=levels).map(|it| (it.to_string(), "avg")).collect();
    json!({"name": name, "type": "class", "system": {"levels": levels, "hd": {"denomination": "d8"},
        "spellcasting": {"progression": progression}, "advancement": {
            "a": {"type": "HitPoints", "value": taken},
            "b": {"type": "ScaleValue", "title": "Long Stride", "configuration": {"scale":
                {"2": {"value": 10}, "5": {"value": 15}, "9": {"value": 20}}}}}}})
}

/// Dexterity +3, Constitution +2, Wisdom +1 and speed 30. Unless given a class, a level 6 monk with 42 HP.
fn actor(system: Value, items: &[Value]) -> Value {
    let monk = items.iter().all(|it| it["type"] != "class").then(|| class("Monk", 6, "none"));
    let usual = json!({"abilities": {"str": {"value": 13}, "dex": {"value": 16}, "con": {"value": 14},
        "int": {"value": 10}, "wis": {"value": 12}, "cha": {"value": 18}},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": null}, "movement": {"walk": 30}}});
    let items: Vec<&Value> = items.iter().chain(&monk).collect();
    json!({"name": "Ila", "type": "character", "system": patched(usual, &system), "items": items})
}

fn with(items: &[Value]) -> Value {
    actor(json!({}), items)
}

fn attributes(attributes: Value, items: &[Value]) -> Value {
    actor(json!({"attributes": attributes}), items)
}

fn effect(key: &str, mode: i32, value: &str, more: Value) -> Value {
    let change = json!({"key": format!("system.{key}"), "mode": mode, "value": value});
    patched(json!({"name": "Gift", "transfer": true, "changes": [change]}), &more)
}

fn feat(key: &str, mode: i32, value: &str) -> Value {
    json!({"name": "Gift", "type": "feat", "system": {}, "effects": [effect(key, mode, value, json!({}))]})
}

fn armor(kind: &str, value: i32, more: Value) -> Value {
    let system = json!({"type": {"value": kind}, "armor": {"value": value}, "equipped": true});
    patched(json!({"_id": "suit", "name": "Suit", "type": "equipment", "system": system}), &more)
}

#[test]
fn effects_apply_by_mode_and_then_by_priority() {
    for (mode, value, speed) in [
        (ADD, "+5", 35),
        (ADD, "-10", 20),
        (MULTIPLY, "2", 60),
        (UPGRADE, "40", 40),
        (UPGRADE, "20", 30),
        (DOWNGRADE, "20", 20),
        (OVERRIDE, "25", 25),
        (CUSTOM, "*2", 60),
    ] {
        shows(with(&[feat(WALK, mode, value)]), &format!("Speed {speed}"));
    }
    let mut both = [feat(WALK, ADD, "10"), feat(WALK, MULTIPLY, "2")];
    shows(with(&both), "Speed 70");
    both[1]["effects"][0]["changes"][0]["priority"] = 99.into();
    shows(with(&both), "Speed 80");
    shows(with(&[feat("abilities.dex.value", UPGRADE, "20")]), "AC 15");
}

#[test]
fn formulas_are_worked_out_or_put_their_number_in_doubt() {
    let formulas = [
        ("2 * @details.level", 12),
        ("@classes.monk.levels + @prof", 9),
        ("@scale.monk.long-stride", 15),
        ("@scale.monk.long-stride.value - 1", 14),
        ("1 + 2 * (3 + @abilities.con.mod)", 11),
        ("floor(@prof / 2) + ceil(@prof / 2)", 3),
        ("max(1, min(@abilities.cha.mod, 2))", 2),
        ("{1, @abilities.dex.mod}kh", 3),
        ("+ 2[gift] - -1", 3),
    ];
    for (formula, gain) in formulas {
        shows(with(&[feat("attributes.hp.max", ADD, formula)]), &format!("HP {}", 42 + gain));
    }
    for formula in ["1d4", "@scale.monk.missing", "1 / 0", "(2", &"(".repeat(9999)] {
        shows(with(&[feat("attributes.hp.max", ADD, formula)]), "HP 42 | HitPoints?");
    }
    shows(with(&[feat("attributes.ac.unheard", ADD, "1")]), "AC 13 | ArmorClass?");
}

#[test]
fn only_lasting_effects_of_working_items_count() {
    let ring = |system: Value, more: Value| {
        json!({"_id": "ring", "name": "Ring", "type": "equipment", "effects": [effect(AC, ADD, "1", more)],
            "system": patched(json!({"equipped": true, "attunement": "required", "attuned": true}), &system)})
    };
    for (system, more, expected) in [
        (json!({}), json!({}), "AC 14"),
        (json!({"attunement": 2, "attuned": null}), json!({}), "AC 14"),
        (json!({"attuned": false}), json!({}), "AC 13"),
        (json!({"equipped": false}), json!({}), "AC 13"),
        (json!({}), json!({"disabled": true}), "AC 13"),
        (json!({}), json!({"transfer": false}), "AC 13"),
        (json!({}), json!({"duration": {"rounds": 10}}), "AC 13 | ArmorClass?"),
    ] {
        shows(with(&[ring(system, more)]), expected);
    }
    // Older versions keep a copy on the actor.
    let copy = json!({"effects": [effect(AC, ADD, "1", json!({"origin": "Actor.a.Item.ring"}))]});
    shows(patched(with(&[ring(json!({}), json!({}))]), &copy), "AC 14");
    shows(patched(with(&[ring(json!({"equipped": false}), json!({}))]), &copy), "AC 13");
    let held = effect(WALK, DOWNGRADE, "0", json!({"statuses": ["grappled"]}));
    shows(patched(with(&[]), &json!({"effects": [held]})), "Speed 30 | Speed?");
}

#[test]
fn hp_come_from_levels_unless_a_maximum_is_stored() {
    shows(attributes(json!({"hp": {"bonuses": {"level": "1", "overall": "@prof"}}}), &[]), "HP 51");
    shows(with(&[feat("attributes.hp.bonuses.level", ADD, "2")]), "HP 54");
    shows(with(&[feat("abilities.con.value", OVERRIDE, "19")]), "HP 54");
    shows(actor(json!({"abilities": {"con": {"value": 1}}}), &[]), "HP 6");
    shows(attributes(json!({"hp": {"max": 16}}), &[feat("attributes.hp.max", ADD, "4")]), "HP 20");
    shows(attributes(json!({"hp": {"tempmax": 5}}), &[]), "HP 47 | HitPoints?");
}

#[test]
fn ac_follows_the_calculation_and_what_is_worn() {
    let suit = |kind, value| armor(kind, value, json!({}));
    let spare = armor("heavy", 18, json!({"system": {"equipped": false}}));
    let magic = armor("shield", 2, json!({"system": {"armor": {"magicalBonus": "1"}}}));
    for (ac, items, expected) in [
        (json!({}), vec![spare, suit("light", 12)], "AC 15"),
        (json!({}), vec![suit("medium", 14)], "AC 16"),
        (json!({}), vec![suit("heavy", 18), magic], "AC 21"),
        (json!({"calc": "unarmoredBarb"}), vec![suit("shield", 2)], "AC 17"),
        (json!({}), vec![feat("attributes.ac.calc", OVERRIDE, "unarmoredMonk")], "AC 14"),
        (json!({"calc": "unarmoredMonk"}), vec![suit("shield", 2)], "AC 15 | ArmorClass?"),
        (json!({"calc": "draconic"}), vec![], "AC 16"),
        (json!({"calc": "natural", "flat": 17}), vec![suit("shield", 2)], "AC 19"),
        (json!({"calc": "flat", "flat": 11}), vec![suit("shield", 2)], "AC 11"),
        (
            json!({"calc": "custom", "formula": "@attributes.ac.armor + @abilities.cha.mod"}),
            vec![suit("light", 11)],
            "AC 15",
        ),
        (json!({"calc": "custom", "formula": "1d20"}), vec![], "AC 13 | ArmorClass?"),
        (json!({"calc": null, "value": 12}), vec![], "AC 12"),
        (json!({"calc": null, "calcs": ["armored", "unarmoredBard"]}), vec![], "AC 17"),
        (
            json!({"formulas": [{"formula": "18", "armored": false}, {"formula": "20", "armored": true}]}),
            vec![],
            "AC 18",
        ),
    ] {
        shows(attributes(json!({"ac": ac}), &items), expected);
    }
}

#[test]
fn an_enchantment_counts_once_it_is_applied_for_good() {
    for (more, expected) in [
        (json!({"origin": "Item.other"}), "AC 19"),
        (json!({"origin": "Item.other", "duration": {"seconds": 3600}}), "AC 18"),
        (json!({"origin": "Actor.a.Item.suit"}), "AC 18"),
        (json!({}), "AC 18"),
    ] {
        let plus = effect(
            "armor.magicalBonus",
            UPGRADE,
            "1",
            patched(more, &json!({"type": "enchantment"})),
        );
        shows(with(&[armor("heavy", 18, json!({"effects": [plus]}))]), expected);
    }
}

#[test]
fn armor_hinders_as_the_file_says_or_else_as_its_name_does() {
    let heavy = json!({"system": {"strength": 15, "properties": ["stealthDisadvantage"]}});
    let spare = armor("light", 11, json!({"system": {"equipped": false}}));
    let light = json!({"name": "Plate", "system": {"strength": null, "properties": []}});
    let dwarf = json!({"name": "Hill Dwarf", "type": "race", "system": {}});
    assert_eq!(hindrance(with(&[spare, armor("heavy", 18, heavy.clone())])), (true, 20));
    assert_eq!(hindrance(with(&[armor("heavy", 18, json!({"name": "Plate"}))])), (true, 20));
    assert_eq!(hindrance(with(&[armor("heavy", 18, light)])), (false, 30));
    assert_eq!(hindrance(with(&[dwarf, armor("heavy", 18, heavy)])), (true, 30));
}

#[test]
fn speeds_come_from_the_actor_or_the_race() {
    let race = json!({"type": "race", "system": {"movement": {"walk": "25", "swim": 20}}});
    let wings = feat("attributes.movement.fly", UPGRADE, "@attributes.movement.walk");
    let moving =
        |movement: Value, items: &[Value]| attributes(json!({"movement": movement}), items);
    shows(moving(json!({"walk": null}), &[race]), "Speed 25 | Swim: 20 ft");
    shows(with(&[wings, feat(WALK, ADD, "10")]), "Speed 40 | Fly: 40 ft");
    shows(moving(json!({"bonus": "10", "climb": 10}), &[]), "Speed 40 | Climb: 20 ft");
    shows(moving(json!({"walk": 9, "units": "m"}), &[feat(WALK, ADD, "3")]), "Speed 40");
    shows(moving(json!({"walk": null, "speeds": {"walk": "35"}}), &[]), "Speed 35");
    shows(moving(json!({"walk": null}), &[feat(WALK, ADD, "20")]), "Speed 50 | Speed?");
}

#[test]
fn passive_perception_counts_training_bonuses_and_advantage() {
    let skilled = |prc: Value| actor(json!({"skills": {"prc": prc}}), &[]);
    shows(skilled(json!({"value": 0.5})), "Passive 12");
    shows(skilled(json!({"value": 2})), "Passive 17");
    shows(skilled(json!({"ability": "cha"})), "Passive 14");
    shows(skilled(json!({"bonuses": {"check": "1", "passive": "@prof"}})), "Passive 15");
    shows(skilled(json!({"bonuses": {"check": "1d4"}})), "Passive 11 | Passive?");
    shows(
        with(&[feat("skills.prc.value", UPGRADE, "1"), feat("bonuses.abilities.check", ADD, "1")]),
        "Passive 15",
    );
    shows(with(&[feat("skills.prc.roll.mode", ADD, "1")]), "Passive 16");
    shows(attributes(json!({"exhaustion": 2}), &[]), "Passive 11");
    for (flag, expected) in [("observantFeat", "Passive 16"), ("jackOfAllTrades", "Passive 12")] {
        shows(patched(with(&[]), &json!({"flags": {"dnd5e": {flag: true}}})), expected);
    }
}

#[test]
fn defenses_are_typed_or_given_by_effects() {
    let traits = |traits: Value, items: &[Value]| actor(json!({"traits": traits}), items);
    let swap = [feat("traits.dr.value", ADD, "fire"), feat("traits.dr.value", ADD, "-cold")];
    shows(traits(json!({"dr": {"value": ["cold"]}}), &swap), "Resistant to: fire");
    shows(
        traits(json!({"di": {"value": ["poison"]}, "dv": {"custom": "Acid"}}), &[]),
        "Immune to: poison | Vulnerable to: acid",
    );
    shows(traits(json!({"dr": {"value": ["slashing"], "bypasses": ["mgc"]}}), &[]), "Resistances?");
    shows(traits(json!({"dr": {"custom": "Spells"}}), &[]), "Resistances?");
}

#[test]
fn slots_come_from_class_levels() {
    let casting = |spells: Value, items: &[Value]| actor(json!({"spells": spells}), items);
    let wizard = [class("Wizard", 3, "full")];
    shows(
        casting(json!({"spell1": {"value": 1}, "spell2": {"value": 0}}), &wizard),
        "Level 1 slots: 1 of 4 | Level 2 slots: 0 of 2",
    );
    shows(
        casting(json!({"spell1": {"override": 6}, "spell2": {"value": 3}}), &wizard),
        "Level 1 slots: 6 of 6 | Level 2 slots: 2 of 2 | Slots?",
    );
    // Alone a half caster rounds up, and beside another class down, unless an artificer.
    shows(with(&[class("Paladin", 1, "half")]), "HP 7");
    shows(with(&[class("Paladin", 11, "half")]), SIXTH);
    shows(with(&[class("Paladin", 7, "half"), wizard[0].clone()]), SIXTH);
    shows(with(&[class("Artificer", 5, "artificer"), wizard[0].clone()]), SIXTH);
    let trickster = json!({"type": "subclass", "system": {"classIdentifier": "rogue", "spellcasting": {"progression": "third"}}});
    shows(with(&[class("Rogue", 11, "none"), trickster, wizard[0].clone()]), SIXTH);
    let pact = casting(
        json!({"pact": {"value": 1}}),
        &[class("Warlock", 11, "pact"), class("Bard", 1, "full")],
    );
    shows(pact.clone(), "Level 5 pact slots: 1 of 3 | Level 1 slots: 2 of 2");
    let counters = import::read(&pact.to_string()).unwrap().character.counters;
    assert_eq!([counters[0].short_rest, counters[1].short_rest], [true, false]);
}

#[test]
fn spells_attacks_and_counters_come_from_items() {
    let item = |name: &str, kind: &str, system: Value| json!({"name": name, "type": kind, "system": system});
    let base =
        |sides: i32| json!({"base": {"number": 1, "denomination": sides, "types": ["piercing"]}});
    let file = with(&[
        class("Wizard", 1, "full"),
        item(
            "Tasha's Hideous Laughter",
            "spell",
            json!({"level": 1, "method": "spell", "prepared": 1}),
        ),
        item("Alarm", "spell", json!({"level": 1, "preparation": {"mode": "prepared"}})),
        item("Witch Bolt", "spell", json!({"level": 1, "properties": ["concentration"]})),
        item("Arcane Recovery", "feat", json!({"uses": {"max": "1", "spent": 1}})),
        item(
            "Needle",
            "weapon",
            json!({"type": {"baseItem": "rapier"}, "magicalBonus": "1", "damage": base(8)}),
        ),
        item("Bite", "weapon", json!({"type": {"value": "natural"}, "damage": base(6)})),
        item("Unarmed Strike", "weapon", json!({"damage": base(0)})),
        item(
            "Spark",
            "feat",
            json!({"actionType": "rsak", "damage": {"parts": [["1d8 + @mod + @prof", "fire"]]}}),
        ),
    ]);
    let (table, who, _) = seated(&file.to_string());
    let (character, own) = (table.of(who), &table.of(who).profile.activities[0]);
    assert_eq!(character.profile.spells, ["hideous-laughter"]);
    assert!(own.key == "witch-bolt" && own.level == 1 && own.lasts[0].concentration);
    let expected = ["Bite +3 1d6+1 piercing", "Spark +6 1d8+6 fire", "Needle +6 1d8+4 piercing"];
    assert_eq!(attacks(character), expected);
    assert_eq!(counters(character), ["Level 1 slots 2/2", "Arcane Recovery 0/1"]);
}
