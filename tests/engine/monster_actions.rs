//! Monsters do what their stat blocks say. `Table::trace` explains the notation.

use crate::arena::*;
use crate::table::*;
use houserules::rules::combat::attack::Strike;

/// A victim, whose turn it is, and a monster.
fn duel(table: &mut Table, name: &str) -> (CreatureId, CreatureId) {
    let (victim, monster) = (table.victim(), table.conjure(name));
    table.begin();
    (victim, monster)
}

/// Rows of a monster, its action and a script.
#[track_caller]
fn check_actions(rows: &str) {
    check_rows(rows, |table, [name, action, script]| {
        let (victim, monster) = duel(table, name);
        let command = table.act(monster, action, victim);
        table.probe(&*command, script, victim)
    });
}

#[test]
fn attacks() {
    check_actions(
        "2014 | Goblin | Scimitar | | +4, 1d6+2 = -8 (slashing)
        2014 | Goblin | Shortbow | 5 | +4 =
        2014 | Goblin | Shortbow | 6 | +4, 1d6+2 = -8 (piercing)
        both | Ogre | Greatclub | | +6, 2d8+4 = -20 (bludgeoning)
        both | Ogre | Javelin | 20 | +6, 4d6+4 = -28 (piercing)
        2014 | Knight | Heavy Crossbow | | +2, 1d10 = -10 (piercing)
        2024 | Knight | Heavy Crossbow | | +2, 2d10, 1d8 = -28 (piercing, radiant)
        2014 | Hell Hound | Bite | | +5, 1d8+3, 2d6 = -23 (fire, piercing)
        2024 | Ghoul | Bite | | +4, 1d6+2, 1d6 = -14 (necrotic, piercing)
        2024 | Giant Spider | Bite | | +5, 1d8+3, 2d6 = -23 (piercing, poison)
        2024 | Mage | Arcane Burst | | +6, 3d8+3 = -27 (force)
        2014 | Adult Red Dragon | Bite | | +14, 2d10+8, 2d6 = -40 (fire, piercing)
        2024 | Adult Red Dragon | Rend | | +14, 1d10+8, 2d4 = -26 (fire, slashing)",
    );
}

#[test]
fn riders() {
    check_actions(
        "2014 | Wolf | Bite | | +4, 2d4+2, Str 11 = -10, prone (piercing)
        2014 | Wolf | Bite | 19, pass | +4, 2d4+2, Str 11 = -10 (piercing)
        2014 | Wolf | Bite | 1 | +4 =
        2024 | Wolf | Bite | | +4, 1d6+2 = -8, prone (piercing)
        2014 | Winter Wolf | Bite | | +6, 2d6+4, Str 14 = -16, prone (piercing)
        2014 | Ghoul | Claws | Yes | +4, 2d4+2, Yes, Con 10 = -10, paralyzed (slashing)
        2024 | Ghoul | Claw | Yes | +4, 1d4+2, Yes, Con 10 = -6, paralyzed (slashing)
        2014 | Giant Spider | Bite | 19, pass | +5, 1d8+3, 2d8, Con 11 = -19 (piercing, poison)
        2014 | Giant Scorpion | Sting | | +4, 1d10+2, 4d10, Con 12 = -52 (piercing, poison)
        2014 | Giant Scorpion | Claw | | +4, 1d8+2 = -10, grappled (bludgeoning)
        2024 | Giant Scorpion | Claw | | +5, 1d6+3 = -9, grappled (bludgeoning)
        2014 | Imp | Sting | | +5, 1d4+3, 3d6, Con 11 = -25 (piercing, poison)
        both | Ankheg | Bite | | +5, 2d6+3, 1d6 = -21, grappled (acid, slashing)
        2014 | Giant Constrictor Snake | Constrict | | +6, 2d8+4 = -20, grappled, restrained (bludgeoning)",
    );
}

#[test]
fn breaths_and_other_saves() {
    check_actions(
        "both | Young Green Dragon | Poison Breath | | 12d6, Con 14 = -72 (poison)
        both | Young Green Dragon | Poison Breath | 14 | 12d6, Con 14 = -36 (poison)
        2014 | Adult Red Dragon | Fire Breath | | 18d6, Dex 21 = -108 (fire)
        2024 | Adult Red Dragon | Fire Breath | pass | 17d6, Dex 21 = -51 (fire)
        2014 | Hell Hound | Fire Breath | | 6d6, Dex 12 = -36 (fire)
        2024 | Hell Hound | Fire Breath | | 5d6, Dex 12 = -30 (fire)
        2014 | Winter Wolf | Cold Breath | | 4d8, Dex 12 = -32 (cold)
        2024 | Winter Wolf | Cold Breath | | 4d8, Con 12 = -32 (cold)
        2014 | Ankheg | Acid Spray | | 3d6, Dex 13 = -18 (acid)
        2024 | Ankheg | Acid Spray | | 4d6, Dex 12 = -24 (acid)
        2014 | Giant Spider | Web | | +5 = restrained
        2024 | Giant Spider | Web | | Dex 13 = restrained
        2014 | Adult Red Dragon | Frightful Presence | | Wis 19 = frightened",
    );
}

#[test]
fn multiattacks() {
    check_actions(
        "2014 | Owlbear | Multiattack | | +7, 1d10+5, +7, 2d8+5 = -36 (piercing, slashing)
        2024 | Owlbear | Multiattack | | +7, 2d8+5, +7, 2d8+5 = -42 (slashing)
        2014 | Troll | Multiattack | 19, 1 | +7, 1d6+4, +7, +7, 2d6+4 = -26 (piercing, slashing)
        2024 | Troll | Multiattack | 1, 1 | +7, +7, +7, 2d6+4 = -16 (slashing)
        2014 | Knight | Multiattack | | +5, 2d6+3, +5, 2d6+3 = -30 (slashing)
        2024 | Hell Hound | Multiattack | 1 | +5, +5, 1d8+3, 1d6 = -17 (fire, piercing)
        2024 | Young Green Dragon | Multiattack | 1, 1 | +7, +7, +7, 2d6+4, 2d6 = -28 (poison, slashing)",
    );
}

#[test]
fn spells_and_legendary_actions() {
    check_actions(
        "2014 | Mage | Fire Bolt | | +6, 2d10 = -20 (fire)
        2014 | Mage | Fireball | | 8d6, Dex 14 = -48 (fire)
        2024 | Mage | Fireball | | 9d6, Dex 14 = -54 (fire)
        both | Mage | Cone of Cold | | 8d8, Con 14 = -64 (cold)
        2024 | Adult Red Dragon | Fireball | | 8d6, Dex 20 = -48 (fire)
        2014 | Adult Red Dragon | Tail Attack | | +14, 2d8+8 = -24 (bludgeoning)
        2014 | Adult Red Dragon | Wing Attack | | Dex 22, 2d6+8 = -20, prone (bludgeoning)
        2024 | Adult Red Dragon | Pounce | | +14, 1d10+8, 2d4 = -26 (fire, slashing)
        2024 | Adult Red Dragon | Fiery Rays | 1, 1 | +12, +12, +12, 2d6 = -12 (fire)",
    );
}

#[test]
fn a_mage_has_three_slots_for_fireball_in_2014_and_two_uses_in_2024() {
    for (preset, uses) in BOTH.into_iter().zip([3, 2]) {
        let mut table = Table::under(preset);
        let (victim, mage) = duel(&mut table, "Mage");
        let fireball = table.act(mage, "Fireball", victim);
        let cast = (0..5).filter(|_| !table.trace(&*fireball, "").contains("lacks")).count();
        assert_eq!(cast, uses);
    }
}

#[test]
fn a_breath_is_spent_until_a_5_or_6_recharges_it() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (victim, dragon) = duel(&mut table, "Young Green Dragon");
        let breath = table.act(dragon, "Poison Breath", victim);
        table.trace(&*breath, "");
        table.roll(NextTurn, &[Total(4)]);
        assert!(table.trace(&*breath, "").ends_with("lacks a use of Poison Breath."));
        table.turns(1);
        table.roll(NextTurn, &[Total(5)]);
        assert_eq!(table.trace(&*breath, ""), "12d6, Con 14 = -72");
    }
}

#[test]
fn legendary_actions_run_out_and_return_with_its_turn() {
    let mut table = Table::under(Preset::Standard2014);
    let (victim, dragon) = duel(&mut table, "Adult Red Dragon");
    let wings = table.act(dragon, "Wing Attack", victim);
    table.trace(&*wings, "pass");
    assert_eq!(table.left(dragon, "Legendary actions"), 1);
    assert!(table.trace(&*wings, "").ends_with("lacks 2 legendary actions."));
    table.turns(1);
    assert_eq!(table.left(dragon, "Legendary actions"), 3);
}

#[test]
fn a_parry_is_offered_once_a_round_where_2_more_ac_would_turn_the_hit() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (hero, knight) = duel(&mut table, "Knight");
        table.expect(strike(hero, knight, "3"), "15", "+5 = -3");
        table.expect(shot(hero, knight, "3"), "14", "+5 = -3");
        table.expect(strike(hero, knight, "3"), "14, Parry", "+5, Parry =");
        table.expect(strike(hero, knight, "3"), "14", "+5 = -3");
        table.turns(2);
        table.expect(strike(hero, knight, "3"), "14", "+5, ? = -3");
    }
}

#[test]
fn a_mages_shield_lasts_until_its_turn() {
    for (preset, face) in BOTH.into_iter().zip(["11", "14"]) {
        let mut table = Table::under(preset);
        let (hero, mage) = duel(&mut table, "Mage");
        table.expect(strike(hero, mage, "3"), &format!("{face}, Shield"), "+5, Shield =");
        table.expect(strike(hero, mage, "3"), face, "+5 =");
        table.turns(2);
        table.expect(strike(hero, mage, "3"), face, "+5, ? = -3");
    }
}

#[test]
fn a_troll_regenerates_except_after_fire() {
    for (preset, healed) in BOTH.into_iter().zip(["= +10", "= +15"]) {
        let mut table = Table::under(preset);
        let (hero, troll) = duel(&mut table, "Troll");
        table.expect(strike(hero, troll, "35 slashing"), "", "+5 = -35");
        table.expect(NextTurn, "", healed);
        table.turns(1);
        table.expect(strike(hero, troll, "1 fire"), "", "+5 = -1");
        table.expect(NextTurn, "", "=");
        table.turns(1);
        table.expect(NextTurn, "", healed);
    }
}

#[test]
fn pack_tactics_needs_an_ally() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let (victim, wolf) = duel(&mut table, "Wolf");
        assert_eq!(table.to_hit(&table.swing(wolf, "Bite", victim)), "d20 +4");
        table.reinforce("Wolf");
        assert_eq!(table.to_hit(&table.swing(wolf, "Bite", victim)), "d20 +4, advantage");
    }
}

#[test]
fn magic_resistance_counts_against_spells_and_not_breaths() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let wizard = table.hero(&[("Wizard", 1)], [10; 6]);
        let (imp, dragon) = (table.conjure("Imp"), table.conjure("Young Green Dragon"));
        table.expect(
            table.casting(wizard, "sacred-flame", 0, &[imp]),
            "pass",
            "Dex 10 advantage =",
        );
        let breath = table.act(dragon, "Poison Breath", imp);
        assert_eq!(table.trace(&*breath, ""), "12d6, Con 14 =");
    }
}

#[test]
fn a_2014_wight_resists_only_weapons_that_are_not_magical() {
    let mut table = Table::under(Preset::Standard2014);
    let (hero, wight) = duel(&mut table, "Wight");
    let blade = strike(hero, wight, "9 slashing");
    table.expect(blade.clone(), "", "+5 = -4");
    table.expect(Strike { magical: true, ..blade }, "", "+5 = -9");
    table.expect(strike(hero, wight, "9 fire"), "", "+5 = -9");
}

#[test]
fn a_young_green_dragon_saves_with_dexterity_at_plus_4() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let dragon = table.conjure("Young Green Dragon");
        assert_eq!(table.d20(dragon, Test::Save(Ability::Dexterity)), "d20 +4");
    }
}
