use super::*;

/// A level 4 fighter with Strength 13, Dexterity +3, Constitution +2, Wisdom +1, 28 HP and speed 30.
fn sheet(patch: Value) -> Value {
    let stats: Value = (1..)
        .zip([13, 16, 14, 10, 12, 18])
        .map(|(id, value)| json!({"id": id, "value": value}))
        .collect();
    let usual = json!({"name": "Oren", "stats": stats, "baseHitPoints": 20,
        "race": {"weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [{"level": 4, "definition": {"name": "Fighter"}}]});
    patched(usual, &patch)
}

/// Such as "bonus speed 10".
fn modifier(text: &str, more: Value) -> Value {
    let words: Vec<&str> = text.split(' ').collect();
    let value = words.get(2).map(|it| it.parse::<i32>().unwrap());
    patched(json!({"type": words[0], "subType": words[1], "value": value}), &more)
}

fn plain(text: &str) -> Value {
    modifier(text, json!({}))
}

fn gifted(group: &str, modifiers: &[Value], inventory: &[Value]) -> Value {
    sheet(json!({"modifiers": {group: modifiers}, "inventory": inventory}))
}

/// From 1 for light armor to 4 for a shield.
fn armor(kind: i32, armor_class: i32) -> Value {
    json!({"equipped": true, "definition": {"name": "Suit", "filterType": "Armor", "armorTypeId": kind, "armorClass": armor_class}})
}

fn typed(kind: i32, value: i32) -> Value {
    sheet(json!({"characterValues": [{"typeId": kind, "value": value}]}))
}

#[test]
fn scores_stop_at_20_unless_raised_or_set() {
    let gain = plain("bonus strength-score 5");
    shows(gifted("feat", &[gain.clone(), gain.clone()], &[]), "Str 20");
    shows(
        gifted("class", &[gain.clone(), gain.clone(), plain("bonus ability-score-maximum 2")], &[]),
        "Str 22",
    );
    shows(gifted("feat", &[gain, plain("set strength-score 19")], &[]), "Str 19");
    let origins = json!({"race": [plain("bonus strength-score 2")], "background": [plain("bonus strength-score 1")]});
    shows(sheet(json!({"modifiers": origins})), "Str 14");
}

#[test]
fn hp_for_each_level_follow_the_class_that_gives_them() {
    shows(gifted("feat", &[plain("bonus hit-points-per-level 2")], &[]), "HP 36");
    let features = json!([{"definition": {"id": 7, "requiredLevel": 1}}, {"definition": {"id": 8, "requiredLevel": 6}}]);
    let modifiers =
        [7, 8].map(|id| modifier("bonus hit-points-per-level 1", json!({"componentId": id})));
    shows(
        sheet(
            json!({"classes": [{"level": 3}, {"level": 2, "classFeatures": features}], "modifiers": {"class": modifiers}}),
        ),
        "HP 32",
    );
    shows(sheet(json!({"overrideHitPoints": 50, "bonusHitPoints": 5})), "HP 55");
}

#[test]
fn ac_is_the_best_that_armor_or_a_feature_gives() {
    let defense = |stat: i32| modifier("set unarmored-armor-class", json!({"statId": stat}));
    let shell = vec![plain("set unarmored-armor-class 7"), plain("ignore unarmored-dex-ac-bonus")];
    for (group, modifiers, inventory, expected) in [
        ("feat", vec![], vec![armor(2, 15), armor(4, 2), armor(4, 2)], 19),
        ("feat", vec![plain("set ac-max-dex-armored-modifier 3")], vec![armor(2, 15)], 18),
        ("class", vec![plain("bonus armored-armor-class 1")], vec![armor(3, 18)], 19),
        ("class", vec![plain("bonus armored-armor-class 1")], vec![], 13),
        ("class", vec![defense(3), defense(5)], vec![armor(4, 2)], 17),
        ("class", vec![defense(3)], vec![armor(1, 11)], 14),
        ("class", vec![defense(5)], vec![], 14),
        ("class", vec![defense(5)], vec![armor(4, 2)], 15),
        ("race", vec![plain("set unarmored-armor-class 3")], vec![armor(1, 11)], 16),
        ("race", shell, vec![], 17),
    ] {
        shows(gifted(group, &modifiers, &inventory), &format!("AC {expected}"));
    }
    shows(typed(1, 18), "AC 18");
    shows(typed(3, 2), "AC 15");
}

#[test]
fn an_item_counts_once_while_equipped_and_attuned() {
    let ring = |equipped: bool, attuned: bool| {
        json!({"equipped": equipped, "isAttuned": attuned,
            "definition": {"id": 9, "canAttune": true, "grantedModifiers": [plain("bonus armor-class 1")]}})
    };
    shows(gifted("item", &[], &[ring(true, true), ring(true, true)]), "AC 14");
    shows(gifted("item", &[], &[ring(true, false), ring(false, true)]), "AC 13");
}

#[test]
fn armor_hinders_as_the_file_says() {
    let suit =
        |kind, definition: Value| [patched(armor(kind, 15), &json!({"definition": definition}))];
    let heavy = suit(3, json!({"stealthCheck": 2, "strengthRequirement": 15}));
    let dwarf = [plain("ignore heavy-armor-speed-reduction")];
    assert_eq!(hindrance(gifted("race", &[], &heavy)), (true, 20));
    assert_eq!(hindrance(gifted("race", &dwarf, &heavy)), (true, 30));
    assert_eq!(hindrance(gifted("race", &[], &suit(2, json!({"name": "Half Plate"})))), (true, 30));
    assert_eq!(
        hindrance(gifted("race", &[], &suit(2, json!({"name": "Half Plate", "stealthCheck": 1})))),
        (false, 30)
    );
}

#[test]
fn speeds_add_up_while_their_restrictions_hold() {
    let monk = [plain("bonus unarmored-movement 10"), plain("bonus unarmored-movement 5")];
    shows(gifted("class", &monk, &[]), "Speed 45");
    shows(gifted("class", &monk, &[armor(4, 2)]), "Speed 30");
    let fast =
        |restriction: &str| [modifier("bonus speed 10", json!({"restriction": restriction}))];
    shows(gifted("class", &fast("if you aren’t in heavy armor"), &[armor(2, 14)]), "Speed 40");
    shows(gifted("class", &fast("if you aren’t in heavy armor"), &[armor(3, 16)]), "Speed 30");
    shows(gifted("class", &fast("during a chase"), &[]), "Speed 30 | Speed?");
    shows(
        gifted("race", &[plain("set innate-speed-flying"), plain("bonus speed 10")], &[]),
        "Speed 40 | Fly: 40 ft",
    );
    shows(gifted("race", &[plain("set innate-speed-swimming 20")], &[]), "Speed 30 | Swim: 20 ft");
    shows(sheet(json!({"customSpeeds": [{"movementId": 1, "distance": 35}]})), "Speed 35");
}

#[test]
fn passive_perception_counts_training_bonuses_and_advantage() {
    for (text, passive) in [
        ("proficiency perception", 13),
        ("expertise perception", 15),
        ("half-proficiency ability-checks", 12),
        ("bonus passive-perception 5", 16),
        ("bonus ability-checks 1", 12),
        ("advantage perception", 16),
    ] {
        shows(gifted("feat", &[plain(text)], &[]), &format!("Passive {passive}"));
    }
    let keen = modifier("advantage perception", json!({"restriction": "Smell only"}));
    shows(gifted("race", &[keen], &[]), "Passive 11 | Passive?");
    shows(typed(5, 19), "Passive 19");
}

#[test]
fn defenses_count_unless_they_hold_only_at_times() {
    let raging = modifier("resistance slashing", json!({"restriction": "While raging"}));
    shows(
        gifted("class", &[plain("resistance fire"), plain("immunity poison"), raging], &[]),
        "Resistant to: fire | Immune to: poison | Resistances?",
    );
    shows(
        sheet(json!({"customDefenseAdjustments": [{"type": 2, "adjustmentId": 7}]})),
        "Resistant to: cold",
    );
}

#[test]
fn slots_come_from_one_table_or_from_the_multiclass_rule() {
    let caster = |name: &str, level: usize, divisor: i32, row: &[i32]| {
        let rules =
            json!({"multiClassSpellSlotDivisor": divisor, "levelSpellSlots": vec![row; level + 1]});
        json!({"level": level, "definition": {"name": name, "canCastSpells": true, "spellRules": rules}})
    };
    let knight = caster("Fighter", 4, 3, &[3]);
    shows(
        sheet(json!({"classes": [knight], "spellSlots": [{"level": 1, "used": 2}]})),
        "Level 1 slots: 1 of 3",
    );
    shows(sheet(json!({"classes": [knight, caster("Wizard", 5, 1, &[4, 3, 2])]})), SIXTH);
    shows(sheet(json!({"classes": [caster("Paladin", 1, 2, &[0])]})), "HP 22");
    let pact = sheet(
        json!({"classes": [caster("Warlock", 3, 1, &[0, 2]), knight], "pactMagic": [{"level": 2, "used": 1}]}),
    );
    shows(pact.clone(), "Level 2 pact slots: 1 of 2 | Level 1 slots: 3 of 3");
    assert!(import::read(&pact.to_string()).unwrap().character.counters[0].short_rest);
}

fn spell(name: &str, level: i32, more: Value) -> Value {
    patched(json!({"prepared": true, "definition": {"name": name, "level": level}}), &more)
}

#[test]
fn every_standard_spell_is_known_by_its_key() {
    for (edition, file) in [
        (Edition::Of2014, include_str!("../../../data/spells-2014.jsonl")),
        (Edition::Of2024, include_str!("../../../data/spells-2024.jsonl")),
    ] {
        shared().supply(File::Spells(edition), file);
        let all = shared().spells(edition);
        let spells: Value = all.iter().map(|it| spell(&it.name, it.level, json!({}))).collect();
        let file = sheet(json!({"classSpells": [{"spells": spells}]})).to_string();
        let known = import::read_for(&file, Some(edition)).unwrap().character.profile.spells;
        assert_eq!(known, all.iter().map(|it| it.key.clone()).collect::<Vec<_>>());
    }
}

#[test]
fn spells_are_standard_or_their_own_and_take_a_slot_unless_innate() {
    use houserules::rules::language::usable::{Price, usables};
    let lasting = json!({"definition": {"concentration": true, "duration": {"durationInterval": 1, "durationUnit": "Hour"}}});
    let chosen = [
        spell("Melf’s Acid Arrow", 2, json!({})),
        spell("Bigby's Hand", 5, json!({})),
        spell("Hex", 1, lasting),
        spell("Sleep", 1, json!({"prepared": false})),
    ];
    let innate = json!({"usesSpellSlot": false, "limitedUse": {"maxUses": 1, "numberUsed": 1}});
    let file = sheet(json!({"classes": [{"level": 9, "definition": {"name": "Wizard"}}],
        "classSpells": [{"spells": chosen}], "spells": {"race": [spell("Darkness", 2, innate)]}}));
    let (table, who, notes) = seated(&file.to_string());
    assert_eq!(table.of(who).profile.spells, ["acid-arrow", "arcane-hand"]);
    let all = usables(&table.world, table.of(who));
    let usable = |name: &str| all.iter().find(|it| it.activity.name == name).unwrap();
    let (hex, lasts) = (usable("Hex"), &usable("Hex").activity.lasts[0]);
    assert!(hex.price == Price::Slot && hex.level == 1 && lasts.concentration);
    assert_eq!((lasts.minutes, usable("Darkness").uses(table.of(who))), (Some(60), Some((0, 1))));
    assert!(notes[0].ends_with("prepared: Sleep.") && notes[1].ends_with("nothing: Hex."));
}

#[test]
fn renamed_weapons_and_actions_attack_and_counters_keep_their_numbers() {
    let weapon = |name: &str, make: &str| {
        json!({"definition": {"name": name, "type": make, "filterType": "Weapon", "magic": true,
            "damage": {"diceString": "1d8"}, "damageType": "Piercing", "properties": [{"name": "Finesse"}],
            "grantedModifiers": [plain("bonus magic 1")]}})
    };
    let claws = json!({"name": "Claws", "attackTypeRange": 1, "isProficient": true, "damageTypeId": 3, "dice": {"diceString": "1d4"}});
    let spit = json!({"name": "Spit", "rangeId": 2, "statId": 3, "toHitBonus": 1, "diceCount": 2, "diceType": 6, "damageTypeId": 5});
    let surge = json!({"name": "Action Surge", "limitedUse": {"maxUses": 2, "numberUsed": 1}});
    let file =
        sheet(json!({"inventory": [weapon("Menace", "Rapier"), weapon("Thorn", "Longsword")],
        "actions": {"race": [claws], "class": [surge]}, "customActions": [spit]}));
    let (table, who, _) = seated(&file.to_string());
    let expected = [
        "Claws +3 1d4+1 slashing",
        "Spit +3 2d6+2 acid",
        "Thorn +6 1d8+4 piercing",
        "Menace +6 1d8+4 piercing",
    ];
    assert_eq!(attacks(table.of(who)), expected);
    // The table plays by the 2024 rules, where level 4 has three uses of Second Wind.
    assert_eq!(counters(table.of(who)), ["Action Surge 1/2", "Second Wind 3/3"]);
}
