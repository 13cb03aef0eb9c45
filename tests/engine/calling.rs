//! A monster's attacks with no target, and a called hit that ends the turn.

use crate::arena::NextTurn;
use crate::table::*;
use houserules::rules::combat::calling::CallOut;
use houserules::rules::combat::turns::LastHit;

fn alone(name: &str) -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    let monster = table.conjure(name);
    table.begin();
    (table, monster)
}

fn call(table: &Table, who: CreatureId, attack: &str) -> CallOut {
    CallOut::Attack(table.swing(who, attack, CreatureId::NONE).into())
}

#[test]
fn an_attack_gives_its_total_and_its_damage_and_asks_nothing_else() {
    let (mut table, orc) = alone("Orc");
    table.roll(call(&table, orc, "Greataxe"), &[Natural(12), Total(9)]);
    assert_eq!(
        (&*table.title, &table.asked[..]),
        ("Orc: 17 to hit, 9 slashing", &["d20", "1d12 + 3"].map(String::from)[..])
    );
    assert_eq!(table.fight().called, ["Greataxe: 17 to hit, 9 slashing."]);
    assert!(!table.recap.contains("17"), "{}", table.recap);
    table.roll(call(&table, orc, "Greataxe"), &[Natural(20), Total(21)]);
    assert_eq!(
        (&*table.title, &*table.asked[1]),
        ("Orc: natural 20, a critical hit, 21 slashing", "2d12 + 3")
    );
    table.roll(call(&table, orc, "Greataxe"), &[Natural(1)]);
    assert_eq!(table.title, "Orc: natural 1, a miss");
    table.play(NextTurn);
    assert!(table.fight().called.is_empty());
}

#[test]
fn a_multiattack_rolls_each_of_its_attacks() {
    let (mut table, owlbear) = alone("Owlbear");
    let all = CallOut::Multiattack(table.using(owlbear, "multiattack", &[]).into());
    table.roll(all, &[Natural(10), Total(8), Natural(3), Total(14)]);
    assert_eq!(
        table.fight().called,
        ["Beak: 17 to hit, 8 piercing.", "Claws: 10 to hit, 14 slashing."]
    );
}

#[test]
fn a_rider_is_read_out_with_its_dc_and_its_dice_rolled() {
    let (mut table, spider) = alone("Giant Spider");
    table.roll(call(&table, spider, "Bite"), &[Natural(10), Total(7), Total(9)]);
    let line = &table.fight().called[0];
    assert!(line.starts_with("Bite: 15 to hit, 7 piercing. DC 11 Constitution save"), "{line}");
    assert!(line.contains("rolled: 9 poison"), "{line}");
}

#[test]
fn every_standard_attack_can_be_called_without_a_question() {
    for preset in crate::arena::BOTH {
        let table = Table::under(preset);
        for block in crate::arena::stat_blocks(table.world.rulebook.edition()) {
            let mut table = table.clone();
            let monster = table.conjure(&block.name);
            table.world.real_dice.clear();
            for attack in table.of(monster).profile.attacks.clone() {
                table.play(call(&table, monster, &attack.name));
                assert!(
                    table.title.contains(" to hit") || table.title.contains("natural"),
                    "{}",
                    table.title
                );
            }
        }
    }
}

#[test]
fn a_last_hit_lands_and_passes_the_turn_as_one_step() {
    let mut table = Table::under(Preset::Standard2024);
    let (_, ogre) = (table.named("Ana"), table.dummy(|_| ()));
    table.begin();
    table.play(LastHit { hit: hit(ogre, 11) });
    assert_eq!(
        (&*table.title, table.of(ogre).hp, &*table.up()),
        ("11 damage to Dummy", 89, "Dummy")
    );
}
