//! What classes, magic items and loot give. `Table::trace` explains the notation.

use crate::arena::*;
use crate::table::*;
use houserules::campaign::inventory::{Inventory, Item};
use houserules::content::budget::Difficulty;
use houserules::engine::economy;
use houserules::engine::stats;
use houserules::rules::combat::pacing::{self, Conclusion, EndFight};
use houserules::rules::combat::prepared::{SaveForLater, SetUpPrepared};
use houserules::rules::gear::handling::AddItem;
use houserules::rules::gear::stash::{AddLoot, Hoard, RemoveLoot};
use houserules::rules::language::usable::spell_numbers;
use houserules::rules::language::using::{Escape, escapes};
use houserules::rules::party::advancement::{FillIn, Learn, SetCounters};
use houserules::rules::party::roster::SaveCharacter;
use houserules::text::keyed::Keyed;

/// +3, +2, +0, +1, +2 and +4.
const SCORES: [i32; 6] = [16, 14, 10, 12, 14, 18];

/// Such as "Paladin 3, Wizard 2".
fn seat(table: &mut Table, classes: &str) -> CreatureId {
    let classes = classes.split(", ").filter_map(|it| it.split_once(' '));
    let classes: Vec<_> = classes.map(|(name, level)| (name, level.parse().unwrap())).collect();
    table.hero(&classes, SCORES)
}

/// A hero, whose turn it is, and a dummy.
fn bout(preset: Preset, classes: &str) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(preset);
    let (hero, foe) = (seat(&mut table, classes), table.dummy(|_| ()));
    table.begin();
    (table, hero, foe)
}

/// Attuned, if it needs that.
fn give(table: &mut Table, who: CreatureId, key: &str, base: &str) -> ItemId {
    let mut item = library().item(key).unwrap().item(catalog::find(base));
    item.magic.attuned = item.magic.slot.is_some();
    table.play(AddItem { who, item });
    table.of(who).inventory.last_id
}

#[test]
fn class_and_level_fill_in_the_sheet() {
    let rows = "both | Barbarian 3 | dice and saves | | 3d12 str con
        both | Bard 1 | dice and saves | | 1d8 dex cha
        both | Cleric 2 | dice and saves | | 2d8 wis cha
        both | Druid 2 | dice and saves | | 2d8 int wis
        both | Monk 2 | dice and saves | | 2d8 str dex
        both | Ranger 2 | dice and saves | | 2d10 str dex
        both | Rogue 2 | dice and saves | | 2d8 dex int
        both | Sorcerer 2 | dice and saves | | 2d6 con cha
        both | Fighter 2, Wizard 3 | dice and saves | | 2d10 3d6 str con
        both | Wizard 5 | slots | | 4x1 3x2 2x3
        both | Cleric 20 | slots | | 4x1 3x2 3x3 3x4 3x5 2x6 2x7 1x8 1x9
        both | Fighter 20 | slots | |
        2014 | Paladin 1 | slots | |
        2024 | Paladin 1 | slots | | 2x1
        both | Ranger 5 | slots | | 4x1 2x2
        2014 | Paladin 5, Sorcerer 2 | slots | | 4x1 3x2
        2024 | Paladin 5, Sorcerer 2 | slots | | 4x1 3x2 2x3
        both | Warlock 1 | slots | | 1x1
        both | Warlock 11 | slots | | 3x5
        both | Warlock 5, Bard 1 | slots | | 2x1 2x3
        both | Wizard 5 | DC | | 12
        both | Cleric 9 | DC | | 14
        both | Fighter 4, Warlock 1 | DC | | 15
        both | Barbarian 6 | counter | Rage | 4
        both | Bard 1 | counter | Bardic Inspiration | 4
        both | Paladin 7 | counter | Lay on Hands | 35
        both | Sorcerer 6 | counter | Sorcery Points | 6
        both | Fighter 17 | counter | Action Surge | 2
        2014 | Fighter 4 | counter | Second Wind | 1
        2024 | Fighter 4 | counter | Second Wind | 3
        2014 | Cleric 6 | counter | Channel Divinity | 2
        2024 | Cleric 6 | counter | Channel Divinity | 3
        2014 | Monk 5 | counter | Ki | 5
        2024 | Monk 5 | counter | Focus Points | 5";
    check_rows(rows, |table, [classes, what, name]| {
        let who = seat(table, classes);
        let (hero, profile) = (table.of(who), &table.of(who).profile);
        let dice = profile.classes.iter().map(|it| format!("{}d{}", it.level, it.hit_die));
        let saves = profile.saves.iter().map(|it| format!("{:.3}", it.key()));
        let slots = hero.counters.iter().filter_map(|it| Some((it.most, it.slot_level()?)));
        let words: Vec<String> = match what {
            "dice and saves" => dice.chain(saves).collect(),
            "slots" => slots.map(|(most, level)| format!("{most}x{level}")).collect(),
            "DC" => vec![spell_numbers(hero, None)[1].to_string()],
            _ => vec![table.left(who, name).to_string()],
        };
        words.join(" ")
    });
}

#[test]
fn a_new_level_keeps_what_was_spent_and_filling_in_restores_what_was_removed() {
    let (mut table, who, _) = bout(Preset::Standard2024, "Wizard 2");
    let slots = |table: &Table| ["Level 1 slots", "Level 2 slots"].map(|it| table.left(who, it));
    table.play(table.casting(who, "mage-armor", 1, &[who]));
    let mut profile = table.of(who).profile.clone();
    profile.classes[0].level = 3;
    table.play(SaveCharacter { who: Some(who), profile });
    assert_eq!(slots(&table), [3, 2]);
    table.play(SetCounters { who, counters: Vec::new() });
    table.play(FillIn { who });
    assert_eq!(slots(&table), [4, 2]);
}

#[test]
fn a_spell_can_be_used_for_as_long_as_it_is_known() {
    let (mut table, who, _) = bout(Preset::Standard2024, "Wizard 5");
    for knows in [true, true, false] {
        table.play(Learn { who, spell: "fireball".into(), knows });
        let all = usables(&table.world, table.of(who));
        assert_eq!(all.iter().filter(|it| it.key == "fireball").count(), usize::from(knows));
    }
}

#[test]
fn sneak_attack_is_offered_once_a_turn_with_a_finesse_weapon() {
    for preset in BOTH {
        let (mut table, rogue, foe) = bout(preset, "Rogue 3");
        table.gain(rogue, "Dagger", None);
        table.gain(rogue, "Greatclub", None);
        table.clone().expect(table.swing(rogue, "Dagger", foe), "", "+5, 1d4+3 = -7");
        let mut ally = bestiary::improvised("Hound", 5);
        ally.monster.as_mut().unwrap().ally = true;
        table.roll(several(ally, 1), &[Total(1)]);
        table.clone().expect(table.swing(rogue, "Greatclub", foe), "", "+5, 1d8+3 = -11");
        let stab = table.swing(rogue, "Dagger", foe);
        table.expect(stab.clone(), "19, Sneak", "+5, Sneak, 1d4+3, 2d6 = -19");
        table.expect(stab.clone(), "", "+5, 1d4+3 = -7");
        table.turns(1);
        table.expect(stab, "20, Sneak", "+5, Sneak, 2d4+3, 4d6 = -35");
    }
}

#[test]
fn divine_smite_is_offered_after_a_hit_and_burns_the_undead_more() {
    for preset in BOTH {
        let (mut table, paladin, foe) = bout(preset, "Paladin 5");
        table.play(Learn { who: paladin, spell: "divine-smite".into(), knows: true });
        let zombie = table.reinforce("Ogre Zombie");
        table.expect(strike(paladin, foe, "3"), "1", "+5 =");
        let seen = table.clone().trace(&strike(paladin, zombie, "3"), "19, level 2");
        table.expect(strike(paladin, foe, "3"), "19, level 2", "+5, level 2, 3d8 = -27");
        assert_eq!(table.left(paladin, "Level 2 slots"), 1);
        assert!(seen.ends_with("= -35"), "{seen}");
    }
}

#[test]
fn rage_adds_to_melee_damage_and_halves_that_of_weapons() {
    for preset in BOTH {
        let (mut table, who, foe) = bout(preset, "Barbarian 3");
        table.play(table.using(who, "rage", &[]));
        assert_eq!(table.left(who, "Rage"), 2);
        assert_eq!(table.d20(who, Test::Save(Ability::Strength)), "d20 +5, advantage");
        table.expect(strike(who, foe, "1d8 slashing"), "", "+5, 1d8+2 = -10");
        table.expect(shot(who, foe, "1d8 piercing"), "", "+5, 1d8 = -8");
        table.expect(strike(foe, who, "9 slashing"), "", "+5 = -4");
        table.expect(strike(foe, who, "9 fire"), "", "+5 = -9");
    }
}

#[test]
fn second_wind_and_lay_on_hands_heal_and_are_spent() {
    for (preset, winds) in BOTH.into_iter().zip([0, 1]) {
        let (mut table, who, _) = bout(preset, "Fighter 3, Paladin 2");
        table.play(hit(who, 50));
        table.expect(table.using(who, "second-wind", &[]), "", "1d10+3 = +13");
        let hands = Use { value: 7, ..table.using(who, "lay-on-hands", &[who]) };
        table.expect(hands.clone(), "", "= +7");
        assert_eq!(["Second Wind", "Lay on Hands"].map(|it| table.left(who, it)), [winds, 3]);
        table.expect(hands, "", "Hero 1 lacks 7 points.");
    }
}

#[test]
fn bardic_inspiration_turns_one_miss() {
    for preset in BOTH {
        let (mut table, bard, foe) = bout(preset, "Bard 5");
        let friend = table.anyone();
        table.play(table.using(bard, "bardic-inspiration", &[friend]));
        assert_eq!(table.left(bard, "Bardic Inspiration"), 3);
        table.expect(strike(friend, foe, "3"), "2, Add", "+5, Add, 1d8 = -3");
        table.expect(strike(friend, foe, "3"), "2", "+5 =");
    }
}

#[test]
fn extra_attack_grows_for_a_fighter_and_does_not_stack() {
    let rows = "both | Fighter 4 | | | 1
        both | Fighter 5 | | | 2
        both | Fighter 11 | | | 3
        both | Fighter 20 | | | 4
        both | Barbarian 20 | | | 2
        both | Ranger 5, Monk 5 | | | 2
        both | Paladin 5, Fighter 11 | | | 3
        both | Rogue 20 | | | 1";
    check_rows(rows, |table, [classes, ..]| {
        let who = seat(table, classes);
        economy::attacks_per_action(&table.world, table.of(who)).to_string()
    });
}

#[test]
fn uncanny_dodge_halves_one_hit_a_round() {
    for preset in BOTH {
        let (mut table, rogue, foe) = bout(preset, "Rogue 5");
        table.expect(strike(foe, rogue, "9"), "19, Uncanny", "+5, Uncanny = -4");
        table.expect(strike(foe, rogue, "9"), "", "+5 = -9");
    }
}

#[test]
fn evasion_spares_half_or_all_of_a_dexterity_save() {
    let rows = "both | Rogue 6 | fireball | pass | 8d6, Dex 12 = -24
        both | Rogue 7 | fireball | pass | 8d6, Dex 12 =
        both | Monk 7 | fireball | | 8d6, Dex 12 = -24
        both | Rogue 7 | shatter | | 4d8, Con 12 = -32";
    check_rows(rows, |table, [classes, spell, script]| {
        let (who, wizard) = (seat(table, classes), seat(table, "Wizard 5"));
        table.trace(&table.casting(wizard, spell, 3, &[who]), script)
    });
}

#[test]
fn weapon_mastery_is_for_martial_classes_in_2024() {
    let rows = "2024 | Fighter 1 | Greatsword | 1 | +5 = -3; d20 +5; d20 +5
        2014 | Fighter 1 | Greatsword | 1 | +5 =; d20 +5; d20 +5
        2024 | Wizard 1 | Greatsword | 1 | +5 =; d20 +5; d20 +5
        2024 | Fighter 1 | Maul | | +5, 2d6+3, Con 13 = -15, prone; d20 +5, advantage; d20 +5, disadvantage
        2024 | Fighter 1 | Rapier | | +5, 1d8+3 = -11; d20 +5, advantage; d20 +5
        2024 | Fighter 1 | Mace | | +5, 1d6+3 = -9; d20 +5; d20 +5, disadvantage";
    check_rows(rows, |table, [classes, weapon, script]| {
        let (who, foe) = (seat(table, classes), table.dummy(|_| ()));
        table.gain(who, weapon, None);
        table.begin();
        let seen = table.trace(&table.swing(who, weapon, foe), script);
        let [ours, theirs] =
            [(who, foe), (foe, who)].map(|it| table.to_hit(&strike(it.0, it.1, "1")));
        format!("{seen}; {ours}; {theirs}")
    });
}

#[test]
fn a_potion_heals_and_is_used_up() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let who = table.victim();
        table.gain(who, "Potion of Healing", None);
        give(&mut table, who, "potion-of-greater-healing", "");
        table.expect(table.using(who, "potion-of-healing", &[who]), "", "2d4+2 = +10");
        table.expect(table.using(who, "potion-of-greater-healing", &[who]), "", "4d4+4 = +20");
        assert!(table.gear(who).is_empty());
    }
}

#[test]
fn magic_items_add_their_bonuses() {
    let (mut table, who, foe) = bout(Preset::Standard2014, "Fighter 1");
    give(&mut table, who, "weapon-1", "Longsword");
    table.expect(table.swing(who, "Longsword +1", foe), "", "+6, 1d8+4 = -12");
    give(&mut table, who, "ring-of-protection", "");
    assert_eq!(stats::armor_class(&table.world, table.of(who)), 11);
    assert_eq!(table.d20(who, Test::Save(Ability::Wisdom)), "d20 +3");
}

#[test]
fn a_wand_casts_at_its_own_dc_until_its_seven_charges_are_gone() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, victim) = (seat(&mut table, "Wizard 1"), table.victim());
    give(&mut table, who, "wand-of-fireballs", "");
    for _ in 0..6 {
        table.expect(table.using(who, "fireball", &[victim]), "", "8d6, Dex 15 = -48");
    }
    table.expect(table.using(who, "fireball", &[victim]), "", "1d20, 8d6, Dex 15 = -48");
    table.expect(table.using(who, "fireball", &[victim]), "", "Hero 1 lacks 1 charge.");
}

#[test]
fn the_budget_is_the_sum_of_the_partys() {
    let mut table = Table::under(Preset::Standard2024);
    assert!(pacing::budget(&table.world).is_none());
    for classes in ["Bard 1", "Fighter 2, Wizard 3", "Monk 20"] {
        seat(&mut table, classes);
    }
    let budget = pacing::budget(&table.world).unwrap();
    assert_eq!(budget.0, [50 + 500 + 6400, 75 + 750 + 13200, 100 + 1100 + 22000]);
    let grades = [6950, 6951, 14025, 14026, 23200, 23201].map(|xp| budget.difficulty(xp));
    use Difficulty::*;
    assert!(grades == [Low, Moderate, Moderate, High, High, Beyond]);
}

#[test]
fn a_prepared_fights_loot_goes_to_the_stash_unless_the_party_withdraws() {
    let loot = |names: &[&str]| {
        let mut loot = Inventory::default();
        for name in names {
            loot.add(Item::new(name, 1, lb(1)));
        }
        loot
    };
    let stash =
        |table: &Table| Vec::from_iter(table.world.stash.items.iter().map(|it| it.name.clone()));
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    table.dummy(|_| ());
    assert_eq!(
        table.refusal(AddLoot { hoard: Hoard::Stash, loot: loot(&[]) }),
        "There is nothing to add."
    );
    table.play(AddLoot { hoard: Hoard::Stash, loot: loot(&["Map"]) });
    table.play(AddLoot { hoard: Hoard::Fight, loot: loot(&["Idol", "Crown"]) });
    let idol = table.fight().scene.loot.items[0].id;
    table.play(RemoveLoot { hoard: Hoard::Fight, item: idol });
    assert_eq!(
        table.refusal(RemoveLoot { hoard: Hoard::Fight, item: idol }),
        "That item is no longer there."
    );
    table.play(SaveForLater { name: "Crypt".into() });
    table.play(SetUpPrepared { id: table.prepared("Crypt") });
    table.play(EndFight { conclusion: Conclusion::Withdrew, xp: 0 });
    assert_eq!(stash(&table), ["Map"]);
    table.play(SetUpPrepared { id: table.prepared("Crypt") });
    table.end();
    assert_eq!(stash(&table), ["Map", "Crown"]);
}

#[test]
fn a_grapple_is_escaped_with_the_better_skill() {
    let (mut table, who, _) = bout(Preset::Standard2014, "Fighter 1");
    let snake = table.reinforce("Giant Constrictor Snake");
    table.trace(&table.swing(snake, "Constrict", who), "");
    let grip = escapes(&table.world, table.of(who))[0].0.id;
    table.expect(Escape { who, id: grip }, "12", "DC 16 =");
    table.expect(Escape { who, id: grip }, "13", "DC 16 = not grappled, not restrained");
    assert_eq!(table.refusal(Escape { who, id: grip }), "That effect has ended.");
}
