//! The reader of an action's words: what it runs, and what it leaves to the DM.

use super::monsters::{activity, batch, bodies, fact, file, only};
use houserules::content::compendium::Body;
use serde_json::json;

/// The Kiln Hound with these actions in place of its Multiattack.
fn with(actions: &str) -> (houserules::content::bestiary::StatBlock, Vec<String>) {
    let text = file("text-multiattack-only-one.txt");
    let old = text.lines().find(|it| it.starts_with("Multiattack")).unwrap();
    let others = "Spit. Ranged Weapon Attack: +3 to hit, range 30 ft. Hit: 3 (1d6) fire damage.\n\
                  Howl (Recharge 6). Each creature within 30 feet must succeed on a DC 11 Wisdom saving throw or be deafened for 1 minute.";
    only(&text.replace(old, &format!("{actions}\n{others}")))
}

/// Each row has words, and then what they come to.
#[track_caller]
fn check(rows: &str, read: impl Fn(&str) -> String) {
    let wrong = rows.lines().filter_map(|row| {
        let (words, right) = row.trim().split_once(" => ").unwrap();
        Some(format!("{words}\n  is {}\n not {right}", read(words)))
            .filter(|_| read(words) != right)
    });
    assert_eq!(Vec::from_iter(wrong).join("\n"), "");
}

#[test]
fn multiattacks() {
    check(
        "The hound makes two claw attacks. => 2 Claw
        It makes three attacks: one with its bite and two with its claws. => 1 Bite + 2 Claw
        It makes two melee attacks or one ranged attack. => 2 Bite|Claw / 1 Spit
        It makes two attacks: one with its bite and one with its claws or spit. => 1 Bite + 1 Claw|Spit
        It makes two attacks, either with its bite or its spit. => 2 Bite / 2 Spit
        It makes one Bite attack and three other attacks, using Claw or Spit in any combination. => 1 Bite + 3 Claw|Spit
        It can use its Howl. It then makes two bite attacks. => 1 Howl? + 2 Bite
        It makes two Claw attacks and uses Howl if available. => 2 Claw + 1 Howl?
        It makes three Claw attacks. It can replace one attack with a use of Howl. => 2 Claw + 1 Claw|Howl
        It makes three Claw attacks. It can replace two attacks with a use of Howl. => 3 Claw / 1 Claw + 1 Howl
        It makes two bite attacks. It can use Spit in place of any melee attack. => 2 Bite|Spit
        It makes two bite attacks or uses its Spit twice. => 2 Bite / 2 Spit
        It makes two bite attacks. It can't make both against one target. => 2 Bite (left to the DM)
        It makes four attacks: one with its bite and two with its claws. => in doubt
        It makes two attacks: one with its bite and one with its tail. => in doubt
        It makes as many bite attacks as it has heads. => in doubt
        It makes 40 bite attacks. => in doubt",
        |words| {
            let (it, doubts) = with(&format!("Multiattack. {words}"));
            let routines = it.activities.iter().filter(|it| it.name.starts_with("Multiattack"));
            if doubts.is_empty() { Vec::from_iter(routines.map(activity)).join(" / ") } else { "in doubt".into() }
        },
    );
}

#[test]
fn what_follows_a_hit() {
    check(
        ", and the target is grappled (escape DC 13). Until this grapple ends, the target is restrained, and the hound can't gore another target. => grappled+restrained escape 13
        . If the target is a Large or smaller creature, it has the Prone condition. => prone if {target.size} < 4
        . If the target is a creature other than an undead, it must succeed on a DC 10 Constitution saving throw or be paralyzed for 1 minute. It can repeat the saving throw at the end of each of its turns. => if not {target.type.undead} DC 10 con paralyzed 10 rounds repeats
        , and the target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 hour. If the saving throw fails by 5 or more, the target is also unconscious for 1 hour. => DC 13 con poisoned 600 rounds, unconscious 600 rounds if {failed-by} >= 5
        . The target must succeed on a DC 15 Constitution saving throw or become poisoned. While poisoned in this way, it takes 7 (2d6) poison damage at the start of each of its turns. => DC 15 con poisoned [turn-starts: 2d6 poison]
        , and the target can't regain hit points until the start of the hound's next turn. => no-healing until user-start
        , plus 2 (1d4) fire damage if the attack roll had Advantage. => 1d4 fire if {advantage}
        . If the target is wet, it takes an extra 3 (1d6) cold damage. => The target is wet? 1d6 cold
        , and the target is pushed 10 feet. => (left to the DM)
        . If the hound takes 20 damage in a turn, it must succeed on a DC 12 Constitution saving throw or fall prone. => (left to the DM)
        , and the target is swallowed. It is blinded and restrained. => (left to the DM)
        . The hound sleeps by day. Whoever wakes it must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage. => (left to the DM)
        . At the start of each of its turns, the target takes 3 (1d6) fire damage. => (left to the DM)",
        |words| {
            let (it, _) = with(&format!("Gore. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 4 (1d8) piercing damage{words}"));
            fact(&it, "Gore").strip_prefix("+5 1d8 piercing; ").unwrap_or("nothing").into()
        },
    );
}

#[test]
fn saves() {
    check(
        "Each creature within 10 ft. of the hound must succeed on a DC 19 Dexterity saving throw or take 13 (2d6 + 6) bludgeoning damage and be knocked prone. => DC 19 dex 2d6+6 bludgeoning, prone
        Each creature in a 30-foot line that is 5 feet wide must make a DC 12 Dexterity saving throw. On a failed save, it takes 9 (2d8) acid damage and is blinded until the end of its next turn. On a successful save, it takes half as much damage and isn't blinded. => 30-ft line, 5 ft wide DC 12 dex half 2d8 acid, blinded until end
        Constitution Saving Throw: DC 11, each creature in a 15-foot Cone. First Failure: The target has the Restrained condition and repeats the save at the end of its next turn. Second Failure: The target has the Petrified condition. => 15-ft cone DC 11 con restrained [turn-ends: DC 11 con petrified, cure]
        The hound touches another creature. The target magically regains 11 (2d8 + 2) hit points. => heal 2d8+2
        The hound digs a hole. => (left to the DM)",
        |words| fact(&with(&format!("Trick. {words}")).0, "Trick"),
    );
}

#[test]
fn a_misprint_is_a_doubt() {
    let doubts = |words: &str| with(&format!("Trick. {words}")).1.join(" ");
    assert_eq!(
        doubts("Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 20 (1d10 + 4) fire damage."),
        "Trick: in “20 (1d10+4)” the two disagree, and the dice are used."
    );
    assert_eq!(
        doubts("Melee Weapon Attack: +S to hit, reach 5 ft. Hit: 3 (1d6) fire damage."),
        "Trick: its attack is not understood, so it is kept as text."
    );
    assert_eq!(
        doubts(
            "Each creature must make a DC 11 Dexterity saving throw, taking 22 (Sd8) acid damage on a failed save."
        ),
        "Trick: its save and its damage are not understood, so they are left to you."
    );
}

#[test]
fn spells() {
    check(
        "Make a ranged spell attack against the target. On a hit, it takes 1d8 cold damage. The damage increases by 1d8 when you reach 5th level (2d8). => hit (1+(tier-1))d8 cold
        A creature you touch regains a number of hit points equal to 2d6 + your spellcasting ability modifier. The healing increases by 1d6 for each slot level above 1st. => heal (2+higher)d6+casting
        The target must succeed on a Wisdom saving throw or be stunned for the duration. It repeats the save at the end of each of its turns. => DC dc wis stunned repeats
        A fog of song follows you about. => (left to the DM)",
        |words| {
            let spell = json!({"name": "Hum", "level": 1, "school": "illusion", "duration": "1 minute", "desc": words});
            let [Body::Spell(it)] = &bodies(&batch(&[("", &spell.to_string())]).unwrap())[..] else { panic!() };
            activity(it)
        },
    );
}
