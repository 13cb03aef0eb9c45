//! Spells do what the game's rules say. `Table::trace` explains the notation.

use crate::arena::*;
use crate::table::*;
use houserules::engine::stats;
use houserules::rules::own::editing::SaveSpell;

/// At level 17, with DC 18, +10 to hit and a modifier of +4.
fn wizard(table: &mut Table, level: i32) -> CreatureId {
    table.hero(&[("Wizard", level)], [10, 10, 10, 18, 10, 10])
}

/// A wizard and a victim.
fn pair(preset: Preset) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(preset);
    let (caster, victim) = (wizard(&mut table, 17), table.victim());
    (table, caster, victim)
}

/// Rows of a spell, its slot and a script. Each must spend that slot and no other.
#[track_caller]
fn check_spells(rows: &str) {
    check_rows(rows, |table, [key, slot, script]| {
        let (caster, victim, slot) = (wizard(table, 17), table.victim(), slot.parse().unwrap());
        let seen = table.probe(&table.casting(caster, key, slot, &[victim]), script, victim);
        let counters = table.of(caster).counters.iter().filter(|it| it.used > 0);
        let spent: Vec<_> = counters.map(|it| (it.slot_level(), it.used)).collect();
        let due = Vec::from_iter((slot > 0).then_some((Some(slot), 1)));
        if spent == due { seen } else { format!("{seen}, for {spent:?}") }
    });
}

#[test]
fn a_save_halves_or_avoids_damage_and_a_higher_slot_adds_dice() {
    check_spells(
        "both | fireball | 3 | | 8d6, Dex 18 = -48 (fire)
        both | fireball | 5 | 18 | 10d6, Dex 18 = -30 (fire)
        both | lightning-bolt | 4 | 17 | 9d6, Dex 18 = -54 (lightning)
        both | burning-hands | 2 | pass | 4d6, Dex 18 = -12 (fire)
        both | thunderwave | 1 | pass | 2d8, Con 18 = -8 (thunder)
        both | shatter | 3 | | 4d8, Con 18 = -32 (thunder)
        both | cone-of-cold | 6 | | 9d8, Con 18 = -72 (cold)
        2014 | blight | 5 | pass | Con 18, 9d8 = -36 (necrotic)
        2024 | blight | 5 | | 9d8, Con 18 = -72 (necrotic)
        both | chain-lightning | 6 | pass | 10d8, Dex 18 = -40 (lightning)
        both | hellish-rebuke | 2 | | 3d10, Dex 18 = -30 (fire)
        both | finger-of-death | 7 | pass | 7d8+30, Con 18 = -43 (necrotic)
        both | disintegrate | 7 | | Dex 18, 13d6+40 = -118 (force)
        both | disintegrate | 6 | pass | Dex 18 =
        both | meteor-swarm | 9 | | 20d6, 20d6, Dex 18 = -240 (bludgeoning, fire)
        both | sunburst | 8 | | 12d6, Con 18 = -72, blinded (radiant)
        both | sunburst | 8 | pass | 12d6, Con 18 = -36 (radiant)
        2014 | ice-storm | 5 | | 3d8, 4d6, Dex 18 = -48 (bludgeoning, cold)
        2024 | ice-storm | 5 | | 3d10, 4d6, Dex 18 = -54 (bludgeoning, cold)
        2014 | flame-strike | 5 | | 4d6, 4d6, Dex 18 = -48 (fire, radiant)
        2024 | flame-strike | 6 | | 6d6, 6d6, Dex 18 = -72 (fire, radiant)
        2014 | circle-of-death | 7 | | 10d6, Con 18 = -60 (necrotic)
        2024 | circle-of-death | 7 | | 10d8, Con 18 = -80 (necrotic)
        2024 | inflict-wounds | 2 | pass | 3d10, Con 18 = -15 (necrotic)",
    );
}

#[test]
fn spell_attacks_and_darts() {
    check_spells(
        "both | guiding-bolt | 2 | | +10, 5d6 = -30 (radiant)
        both | guiding-bolt | 1 | 20 | +10, 8d6 = -48 (radiant)
        both | guiding-bolt | 1 | 1 | +10 =
        both | scorching-ray | 2 | 19, 1 | +10, 2d6, +10, +10, 2d6 = -24 (fire)
        both | scorching-ray | 3 | 1, 1, 1 | +10, +10, +10, +10, 2d6 = -12 (fire)
        both | magic-missile | 2 | | 1d4+1, 1d4+1, 1d4+1, 1d4+1 = -20 (force)
        both | acid-arrow | 3 | | +10, 5d4 = -20 (acid)
        2014 | inflict-wounds | 2 | | +10, 4d10 = -40 (necrotic)
        2014 | spiritual-weapon | 4 | | +10, 2d8+4 = -20 (force)
        2024 | spiritual-weapon | 4 | | +10, 3d8+4 = -28 (force)
        2024 | ray-of-sickness | 1 | | +10, 2d8 = -16, poisoned (poison)",
    );
}

#[test]
fn cantrips_grow_at_levels_5_11_and_17() {
    let rows = "both | fire-bolt | 4 | | +6, 1d10 = -10 (fire)
        both | fire-bolt | 5 | | +7, 2d10 = -20 (fire)
        both | fire-bolt | 10 | | +8, 2d10 = -20 (fire)
        both | fire-bolt | 11 | | +8, 3d10 = -30 (fire)
        both | fire-bolt | 17 | | +10, 4d10 = -40 (fire)
        both | ray-of-frost | 5 | | +7, 2d8 = -16 (cold)
        both | shocking-grasp | 16 | | +9, 3d8 = -24 (lightning)
        both | eldritch-blast | 5 | | +7, 1d10, +7, 1d10 = -20 (force)
        both | sacred-flame | 5 | | Dex 15, 2d8 = -16 (radiant)
        both | sacred-flame | 5 | pass | Dex 15 =
        both | acid-splash | 11 | | Dex 16, 3d6 = -18 (acid)
        2014 | vicious-mockery | 5 | | Wis 15, 2d4 = -8 (psychic)
        2024 | vicious-mockery | 5 | | Wis 15, 2d6 = -12 (psychic)
        2014 | poison-spray | 1 | | Con 14, 1d12 = -12 (poison)
        2024 | poison-spray | 1 | | +6, 1d12 = -12 (poison)
        2014 | chill-touch | 5 | | +7, 2d8 = -16 (necrotic)
        2024 | chill-touch | 5 | | +7, 2d10 = -20 (necrotic)";
    check_rows(rows, |table, [key, level, script]| {
        let (caster, victim) = (wizard(table, level.parse().unwrap()), table.victim());
        table.probe(&table.casting(caster, key, 0, &[victim]), script, victim)
    });
}

#[test]
fn healing() {
    check_spells(
        "2014 | cure-wounds | 2 | | 2d8+4 = +20
        2024 | cure-wounds | 2 | | 4d8+4 = +36
        2014 | healing-word | 1 | | 1d4+4 = +8
        2024 | healing-word | 3 | | 6d4+4 = +28
        2014 | mass-healing-word | 4 | | 2d4+4 = +12
        2024 | mass-healing-word | 4 | | 3d4+4 = +16
        2014 | mass-cure-wounds | 5 | | 3d8+4 = +28
        2024 | mass-cure-wounds | 6 | | 6d8+4 = +52
        both | heal | 7 | | = +80
        both | aid | 3 | | = +10",
    );
}

#[test]
fn false_life_gives_5_more_temporary_hp_for_each_higher_slot() {
    for (preset, most) in BOTH.into_iter().zip([4 + 4 + 5, 8 + 4 + 5]) {
        let (mut table, caster, _) = pair(preset);
        table.trace(&table.casting(caster, "false-life", 2, &[]), "");
        assert_eq!(table.of(caster).temporary_hp, most);
    }
}

#[test]
fn a_web_catches_whoever_walks_in_for_as_long_as_it_is_kept_up() {
    for preset in BOTH {
        let (mut table, caster, victim) = pair(preset);
        table.play(table.casting(caster, "web", 2, &[]));
        table.expect(
            table.using(caster, "Someone is caught", &[victim]),
            "",
            "Dex 18 = restrained",
        );
        table.expect(hit(caster, 2), "", "Con 10 = -2, not restrained");
    }
}

#[test]
fn conditions() {
    check_spells(
        "both | hold-person | 2 | | Wis 18 = paralyzed
        both | hold-person | 2 | pass | Wis 18 =
        both | hold-monster | 5 | | Wis 18 = paralyzed
        both | blindness-deafness | 2 | | Con 18 = blinded
        both | entangle | 1 | | Str 18 = restrained
        both | grease | 1 | | Dex 18 = prone
        both | fear | 3 | | Wis 18 = frightened
        both | charm-person | 1 | | Wis 18 = charmed
        both | invisibility | 2 | | = invisible
        both | greater-invisibility | 4 | | = invisible",
    );
}

#[test]
fn bonuses_show_in_the_numbers_of_whoever_bears_them() {
    let rows = "both | shield-of-faith | 1 | | AC 12, 30 ft, d20 +0
        both | mage-armor | 1 | | AC 13, 30 ft, d20 +0
        both | longstrider | 1 | | AC 10, 40 ft, d20 +0
        both | bless | 1 | | AC 10, 30 ft, d20 +0 +1d4
        both | haste | 3 | | AC 12, 60 ft, d20 +0, advantage
        both | slow | 3 | | AC 8, 15 ft, d20 -2
        both | slow | 3 | pass | AC 10, 30 ft, d20 +0
        both | bane | 1 | | AC 10, 30 ft, d20 +0 -1d4
        both | warding-bond | 2 | | AC 11, 30 ft, d20 +1
        2014 | barkskin | 2 | | AC 16, 30 ft, d20 +0
        2024 | barkskin | 2 | | AC 17, 30 ft, d20 +0";
    check_rows(rows, |table, [key, slot, script]| {
        let (caster, who) = (wizard(table, 17), table.victim());
        table.trace(&table.casting(caster, key, slot.parse().unwrap(), &[who]), script);
        let armor_class = stats::armor_class(&table.world, table.of(who));
        let save = table.d20(who, Test::Save(Ability::Dexterity)).replace('−', "-");
        format!("AC {armor_class}, {} ft, {save}", table.speed(who))
    });
}

#[test]
fn hold_person_ends_with_its_casters_concentration_or_a_save() {
    for preset in BOTH {
        let (mut table, caster, victim) = pair(preset);
        table.dummy(|_| ());
        table.begin();
        table.expect(table.casting(caster, "hold-person", 2, &[victim]), "", "Wis 18 = paralyzed");
        for (damage, dies) in [(200, false), (400, true)] {
            let mut table = table.clone();
            table.trace(&hit(caster, damage), "");
            assert_eq!(
                (table.of(caster).dead, table.is(victim, Condition::Paralyzed)),
                (dies, false)
            );
        }
        table.clone().expect(table.casting(caster, "bless", 1, &[caster]), "", "= not paralyzed");
        table.clone().expect(hit(caster, 30), "", "Con 15 = -30, not paralyzed");
        table.expect(hit(caster, 4), "pass", "Con 10 = -4");
        table.turns(1);
        table.clone().expect(NextTurn, "", "Wis 18 =");
        table.expect(NextTurn, "pass", "Wis 18 = not paralyzed");
    }
}

#[test]
fn bless_adds_its_die_to_attacks_for_a_minute() {
    for preset in BOTH {
        let (mut table, caster, victim) = pair(preset);
        table.play(table.casting(caster, "bless", 1, &[victim]));
        // 2 + 5 misses AC 10, and 4 more hits it.
        table.expect(strike(victim, caster, "3"), "2, pass", "+5, 1d4, Con 10 = -3");
        table.play(skip(Seconds::MINUTE));
        table.expect(strike(victim, caster, "3"), "2", "+5 =");
    }
}

#[test]
fn hunters_mark_adds_to_its_casters_hits_on_the_marked_alone() {
    for preset in BOTH {
        let (mut table, caster, victim) = pair(preset);
        let other = table.victim();
        table.play(table.casting(caster, "hunters-mark", 1, &[victim]));
        table.expect(strike(caster, victim, "1d8 piercing"), "", "+5, 1d8, 1d6 = -14");
        table.expect(strike(caster, other, "1d8 piercing"), "", "+5, 1d8 = -8");
        table.expect(strike(other, victim, "1d8 piercing"), "", "+5, 1d8 = -8");
    }
}

#[test]
fn spirit_guardians_ask_as_a_foes_turn_starts_in_2014_and_as_it_ends_in_2024() {
    for (preset, turns) in BOTH.into_iter().zip([0, 1]) {
        let mut table = Table::under(preset);
        let caster = wizard(&mut table, 17);
        table.dummy(|_| ());
        table.begin();
        table.play(table.casting(caster, "spirit-guardians", 4, &[]));
        table.turns(turns);
        table.clone().expect(NextTurn, "No", "No =");
        table.expect(NextTurn, "Yes, pass", "Yes, 4d8, Wis 18 = -16");
    }
}

#[test]
fn a_spell_that_is_only_text_spends_its_slot_and_runs_its_clock() {
    for preset in BOTH {
        let (mut table, caster, victim) = pair(preset);
        table.play(table.casting(caster, "tongues", 3, &[victim]));
        assert_eq!(table.left(caster, "Level 3 slots"), 2);
        table.play(skip(Seconds::MINUTE * 59));
        assert_eq!(table.of(victim).statuses.len(), 1);
        table.play(skip(Seconds::MINUTE));
        assert!(table.of(victim).statuses.is_empty());
    }
}

#[test]
fn without_a_slot_a_spell_is_refused() {
    let (mut table, caster, victim) = pair(Preset::Standard2024);
    let heal = table.casting(caster, "heal", 6, &[victim]);
    table.expect(heal.clone(), "", "= +70");
    table.expect(heal, "", "Hero 1 lacks a level 6 slot.");
}

#[test]
fn the_spell_that_the_dm_changed_is_the_one_cast() {
    let (mut table, caster, victim) = pair(Preset::Standard2024);
    let mut spell = language::Activity::clone(table.world.spell("fireball").unwrap());
    if let language::Does::Damage { amount, .. } = &mut spell.options[0].actions[0].does {
        *amount = "(5+higher)d4".into();
    }
    table.play(SaveSpell { spell });
    table.expect(table.casting(caster, "fireball", 4, &[victim]), "", "6d4, Dex 18 = -24");
}
