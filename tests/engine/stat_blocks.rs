//! The layouts of pasted stat blocks. The monsters are invented.

use crate::importing::monsters::{self, batch, monsters};
use houserules::content::bestiary::StatBlock;
use houserules::game::language::{Activity, Takes, TurnEdge};
use houserules::game::{Ability, Condition, DamageType, Feet, Size, Skill};
use serde_json::{Value, json};

pub const HERON: &str = "Kiln Heron
Large elemental (bird, clay), neutral evil
Armor Class 15 (glaze)
Hit Points 60 (8d10 + 16)
Speed 20 ft., fly 50 ft. (hover)
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 15 (+2) 6 (-2) 12 (+1) 9 (-1)
Saving Throws Dex +5, Cha -1
Skills Sleight of Hand +5
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities fire
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 11
Languages Ignan, Terran
Challenge 5 (1,800 XP)
Pack Tactics. Herons fish best in flocks.
Regeneration. It mends 4 hit points a turn, unless cold damage cracked it.
Chimney Song. It whistles in the wind.
Spellcasting. A 3rd-level spellcaster (spell save DC 12, +4 to hit), it knows:
Cantrips (at will): fire bolt, light
1st level (4 slots): burning hands, shield
2nd level (2 slots): shatter
Actions
Multiattack. The heron makes three attacks: one with its beak and two with its spurs.
Beak. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 12 (2d8 + 3) piercing damage plus 3 (1d6) fire damage.
Spur. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage, and the victim must pass a DC 13 Constitution saving throw or be blinded for 1 minute. It may repeat the roll at the end of each turn.
Ash Gust (Recharge 5-6). Ash fills a 30-foot cone. Anyone there makes a DC 14 Dexterity saving throw, taking 14 (4d6) fire damage, or half as much if they pass.
Reactions
Parry. A wing adds 2 to its AC against a melee blow.
Legendary Actions
The heron has 2 of these a round.
Jab (Costs 2 Actions). The heron makes a beak attack.";

pub const CLERK: &str = "Bog Clerk
Small Fey, Lawful Neutral
AC 13 Initiative +4 (14)
HP 22 (5d6 + 5)
Speed 30 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 8 −1 −1 Dex 14 +2 +4 Con 12 +1 +1
Int 16 +3 +3 Wis 10 +0 +2 Cha 7 −2 −2
Immunities Acid; Charmed
Senses Passive Perception 10
Languages None
CR 1/2 (XP 100; PB +2)
Actions
Multiattack. The clerk makes two attacks, using Red Tape or Stamp in any combination.
Red Tape. Melee Attack Roll: +4, reach 10 ft. Hit: 4 (1d4 + 2) Slashing damage. If the debtor is Medium or smaller, it has the Grappled condition (escape DC 12).
Stamp. Ranged Attack Roll: +4, range 20/60 ft. Hit: 1 Acid damage, and the debtor owes a fee.
Spellcasting. It files these (spell save DC 13):
At Will: Light
2/Day Each: Sleep (level 2 version), Fog Cloud
Bonus Actions
Audit (3/Day). Wisdom Saving Throw: DC 13, one creature within 30 feet. Failure: 7 (2d6) Psychic damage, and the debtor has the Frightened condition until the start of the clerk's next turn. Success: Half damage.";

struct Reading {
    block: StatBlock,
    doubts: Vec<String>,
}

fn only(text: &str) -> Reading {
    let (block, doubts) = monsters::only(text);
    Reading { block, doubts }
}

fn activity<'a>(it: &'a Reading, name: &str) -> &'a Activity {
    it.block.activities.iter().find(|it| it.name == name).expect(name)
}

fn written(it: &impl serde::Serialize) -> Value {
    serde_json::to_value(it).unwrap()
}

#[test]
fn the_2014_numbers_are_read() {
    let Reading { block: it, doubts } = only(HERON);
    assert_eq!(it.summary(), "CR 5 elemental, AC 15, 60 HP");
    assert_eq!(
        (it.size, &*it.alignment, it.xp, it.hit_dice),
        (Size::Large, "neutral evil", 1800, (8, 10))
    );
    assert_eq!((it.scores, it.speeds), ([16, 14, 15, 6, 12, 9], [20, 0, 0, 50, 0].map(Feet)));
    assert_eq!(it.saves, [(Ability::Dexterity, 5), (Ability::Charisma, -1)].into());
    assert_eq!(it.skills, [(Skill::SleightOfHand, 5)].into());
    assert_eq!((it.resists, it.immune), (vec![DamageType::Cold], vec![DamageType::Fire]));
    assert_eq!((&*it.senses, it.passive), ("darkvision 60 ft", Some(11)));
    assert_eq!((it.slots, it.legendary_uses), (vec![4, 2], 2));
    assert_eq!(doubts, [""; 0]);
    assert_eq!(
        Vec::from_iter(it.activities.iter().filter(|it| it.partly).map(|it| &it.name)),
        ["Chimney Song"]
    );
}

#[test]
fn the_2014_traits_and_actions_are_read() {
    let it = only(HERON);
    let [beak, spur] = &it.block.attacks[..] else { panic!() };
    assert_eq!(
        (beak.to_hit, &*beak.damage, &*beak.reach),
        (6, "2d8+3 piercing + 1d6 fire", "reach 10 ft")
    );
    let blinds = json!({"do": "condition", "subject": "blinded", "amount": "10", "repeats": true});
    assert_eq!(
        written(&spur.riders),
        json!([{"save": {"ability": "con", "dc": "13"}, "actions": [blinds]}])
    );
    let gust = activity(&it, "Ash Gust");
    assert_eq!((gust.recharge, &*gust.area), (5, "30-ft cone"));
    let burns = json!({"do": "damage", "subject": "fire", "amount": "4d6"});
    assert_eq!(
        written(&gust.options),
        json!([{"save": {"ability": "dex", "dc": "14", "halves": true}, "actions": [burns]}])
    );
    assert_eq!(
        written(&activity(&it, "Multiattack").makes),
        json!([{"count": 1, "of": ["Beak"]}, {"count": 2, "of": ["Spur"]}])
    );
    let spells = activity(&it, "Spellcasting");
    let keys: Vec<&str> = spells.casts.iter().map(|it| &*it.spell).collect();
    assert_eq!(keys, ["fire-bolt", "light", "burning-hands", "shield", "shatter"]);
    assert_eq!((spells.dc, spells.to_hit, spells.caster_level), (Some(12), Some(4), Some(3)));
    let passive = |name| activity(&it, name).passive.clone().unwrap();
    assert_eq!(passive("Resists nonmagical weapons").modifiers.len(), 3);
    assert_eq!(passive("Pack Tactics").modifiers.len(), 1);
    assert_eq!(
        passive("Regeneration").triggers[0].actions[0].does,
        houserules::game::language::Does::Heal { amount: 4.into() }
    );
    assert_eq!(passive("Regeneration").triggers[1].only_if.text(), "{damage.cold}");
    assert_eq!(activity(&it, "Parry").takes, Takes::WhenHit);
    let jab = activity(&it, "Jab");
    assert_eq!((jab.takes, jab.cost.text(), jab.makes.len()), (Takes::Legendary, "2", 1));
}

#[test]
fn the_2024_layout_is_read() {
    let it = only(CLERK);
    let block = &it.block;
    assert_eq!((block.scores, block.initiative, block.xp), ([8, 14, 12, 16, 10, 7], Some(4), 100));
    assert_eq!(block.saves, [(Ability::Dexterity, 4), (Ability::Wisdom, 2)].into());
    assert_eq!(block.immune, [DamageType::Acid]);
    assert_eq!(block.condition_immune, [Condition::Charmed]);
    let holds = json!({"do": "condition", "if": "{target.size} < 3", "effect": {"conditions": ["grappled"], "escape": "12"}});
    assert_eq!(written(&block.attacks[0].riders), json!([{"actions": [holds]}]));
    assert_eq!(
        written(&activity(&it, "Multiattack").makes),
        json!([{"count": 2, "of": ["Red Tape", "Stamp"]}])
    );
    let spells = json!([{"spell": "light"}, {"spell": "sleep", "level": 2, "uses": 2}, {"spell": "fog-cloud", "uses": 2}]);
    assert_eq!(written(&activity(&it, "Spellcasting").casts), spells);
    let audit = activity(&it, "Audit");
    assert_eq!((audit.takes, audit.uses, &audit.targets), (Takes::BonusAction, 3, &"1".into()));
    assert_eq!(
        houserules::game::language::Written::from(audit.options[0].actions[1].clone()).until,
        Some(TurnEdge::UserStart)
    );
    assert_eq!(
        (it.doubts.len(), block.attacks[0].partly, block.attacks[1].partly),
        (0, false, true)
    );
}

#[test]
fn a_proviso_becomes_a_question_and_a_tied_condition_ends_with_the_first() {
    let rider = "If the debtor is late, it must pass a DC 11 Constitution save or be poisoned for \
                 1 hour. It is deafened while that lasts.";
    let it = only(&CLERK.replace(", and the debtor owes a fee.", &format!(". {rider}")));
    let step = &it.block.attacks[1].riders[0];
    assert_eq!(step.asks, "The debtor is late?");
    let effect = json!({"conditions": ["poisoned", "deafened"], "while": "poisoned"});
    assert_eq!(
        written(&step.actions),
        json!([{"do": "condition", "amount": "600", "effect": effect}])
    );
}

fn wrapped(text: &str, width: usize) -> String {
    let mut all = String::new();
    for line in text.lines() {
        let mut length = 0;
        for word in line.split(' ') {
            if length > 0 && length + word.len() > width {
                (all, length) = (all + "\r\n", 0);
            }
            (all, length) = (all + word + "\u{a0}", length + word.len() + 1);
        }
        all += "\r\n";
    }
    all
}

#[test]
fn what_a_pdf_does_to_it_changes_nothing() {
    for text in [HERON, CLERK] {
        for width in 36..80 {
            let copied = wrapped(text, width).replace("fi", "ﬁ").replace("damage", "dam-\nage");
            let copied = format!("\u{feff}{}", copied.replace("\nActions\u{a0}\r", "\nACTIONS\r"));
            assert_eq!(only(&copied).block, only(text).block, "{width}");
        }
    }
}

#[test]
fn markdown_and_a_column_of_scores_are_read() {
    let top = "___\n> ## Mud Imp\n>*Tiny fiend, unaligned*\n> ___\n> - **Armor Class** 11\n> - **Hit Points** 5 (2d4)\n";
    let table = ">|STR|DEX|CON|INT|WIS|CHA|\n>|:---:|:---:|\n>|3 (-4)|12 (+1)|10 (+0)|5 (-3)|6 (-2)|7 (-2)|\n";
    let column =
        "STR\n3 (-4)\nDEX\n12\n(+1)\nCON\n10 (+0)\nINT\n5 (-3)\nWIS\n6 (-2)\nCHA\n7 (-2)\n";
    let end = "> ### Actions\n> ***Mud pie.*** *Ranged Weapon Attack:* +3 to hit, range 20 ft. *Hit:* 1d4 + 1 acid damage.";
    for scores in [table, column] {
        let it = only(&format!("{top}{scores}{end}")).block;
        assert_eq!((&*it.name, it.scores), ("Mud Imp", [3, 12, 10, 5, 6, 7]));
        assert_eq!((&*it.attacks[0].name, &*it.attacks[0].damage), ("Mud pie", "1d4+1 acid"));
    }
    assert_eq!(monsters(&format!("{HERON}\n\n{CLERK}")).len(), 2);
}

#[test]
fn improved_initiative_is_read_alone_in_a_list_and_in_an_export() {
    let sting = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) poison damage.";
    let moth = json!({
        "Name": "Ink Moth", "Type": "Small beast, unaligned", "Challenge": "1/4",
        "HP": {"Value": 7, "Notes": "(2d6)"}, "AC": {"Value": 12, "Notes": ""},
        "Speed": ["walk 5 ft.", "fly 40 ft."], "InitiativeModifier": 1,
        "Abilities": {"Str": 4, "Dex": 15, "Con": 10, "Int": 2, "Wis": 11, "Cha": 5},
        "Saves": [{"Name": "Int", "Modifier": -2}],
        "Actions": [{"Name": "Sting", "Content": sting}, {"Name": "Jet", "Content": sting, "Usage": "Recharge 6"}],
    });
    let it = only(&moth.to_string());
    assert_eq!(it.block.summary(), "CR 1/4 beast, AC 12, 7 HP");
    assert_eq!((it.block.initiative, it.block.hit_dice), (Some(3), (2, 6)));
    assert_eq!(it.block.saves, [(Ability::Intelligence, -2)].into());
    assert_eq!((it.block.attacks.len(), activity(&it, "Jet").recharge, it.doubts.len()), (1, 6, 0));
    let export = json!({"Creatures": ["a", "b"], "Creatures.a": moth, "ImprovedInitiative.Creatures.b": moth.to_string()});
    for many in [json!([moth, moth]), export] {
        assert_eq!(
            batch(&[("", &many.to_string().replacen("Ink", "Soot", 1))]).unwrap().candidates.len(),
            2
        );
    }
}
