//! A hit with all its riders is one blow, and all damage takes one path.

use crate::arena::*;
use crate::random_table::RandomTable;
use crate::table::*;
use houserules::campaign::monster::{Cue, Feature};
use houserules::engine::Command;
use houserules::game::damage::read_damage;
use houserules::game::language::{ActionKind, OwnRule, Trigger, When};
use houserules::rules::combat::area::{Area, Share};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::features::{Resolve, Verdict};
use houserules::rules::gear::weapons;
use houserules::rules::health::concentration::Concentrate;
use houserules::rules::health::{dying, resurrection};
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::party::advancement::Learn;
use houserules::rules::rest::care::{self, Care, Resting};
use houserules::rules::rest::taking::TakeRest;

/// A 2014 game, with a character who has this many of 40 HP.
fn facing(monster: &str, hp: i32) -> (Table, CreatureId, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|it| it.max_hp = 40);
    if hp < 40 {
        table.play(hit(who, 40 - hp));
    }
    let monster = table.conjure(monster);
    (table, who, monster)
}

#[test]
fn a_spiders_poison_leaves_its_victim_stable_and_they_stay_so() {
    let (mut table, who, spider) = facing("Giant Spider", 12);
    // The bite, its 5 piercing, 9 poison, the failed save, and the hours until waking.
    table.roll(
        table.swing(spider, "Bite", who),
        &[Natural(15), Total(5), Total(9), Total(3), Total(4)],
    );
    assert_eq!(table.title, "Giant Spider hits Hero 1 for 14");
    assert_eq!(table.report[0], "Hero 1 is stable, but has dropped to 0 HP.");
    assert!(!table.has_said("dying") && table.is(who, Condition::Paralyzed), "{:?}", table.report);
    table.play(skip(Seconds::MINUTE * 10));
    assert!(table.of(who).health.stable && !table.of(who).dead);
}

#[test]
fn a_sting_that_drops_someone_is_no_failed_death_save() {
    let (mut table, who, imp) = facing("Imp", 2);
    table.trace(&*table.act(imp, &table.of(imp).profile.attacks[0].name, who), "");
    assert_eq!((table.of(who).hp, table.of(who).health.death_failures), (0, 0));
}

#[test]
fn a_sting_at_0_hp_is_the_two_failures_of_one_critical_hit() {
    let (mut table, who, scorpion) = facing("Giant Scorpion", 0);
    table.roll(table.swing(scorpion, "Sting", who), &[Natural(15), Total(6), Total(8), Total(3)]);
    assert_eq!((table.of(who).dead, table.of(who).health.death_failures), (false, 2));
}

#[test]
fn a_sting_and_its_poison_make_one_headline_and_one_save_at_half_their_sum() {
    let (mut table, who, scorpion) = facing("Giant Scorpion", 40);
    table.play(Concentrate { who, starts: true });
    table.roll(
        table.swing(scorpion, "Sting", who),
        &[Natural(15), Total(8), Total(22), Total(3), Total(15)],
    );
    assert_eq!(table.asked.last().unwrap(), "DC 15");
    assert_eq!(table.title, "Giant Scorpion hits Hero 1 for 30");
    assert_eq!(table.report, ["Hero 1 takes 30 piercing and poison damage (now 10 of 40 HP)."]);
}

#[test]
fn what_is_left_of_the_whole_blow_counts_toward_massive_damage() {
    let (mut table, who, scorpion) = facing("Giant Scorpion", 5);
    table.roll(table.swing(scorpion, "Sting", who), &[Natural(15), Total(8), Total(37), Total(3)]);
    assert_eq!(table.report[0], "Hero 1 dies of massive damage.");
}

#[test]
fn a_house_rule_that_adds_damage_to_a_hit_joins_the_blow() {
    let (mut table, who, wolf) = facing("Wolf", 40);
    let actions = vec![action(ActionKind::Damage, "fire", "3")];
    let triggers = vec![Trigger { when: When::Hits, actions, ..Trigger::default() }];
    table.play(SaveOwnRule {
        rule: OwnRule { name: "Embers".into(), triggers, ..OwnRule::default() },
    });
    table.play(Concentrate { who: wolf, starts: true });
    table.roll(strike(who, wolf, "4 slashing"), &[Passed(true), Passed(true)]);
    assert_eq!((table.title.as_str(), table.of(wolf).hp), ("Hero 1 hits Wolf for 7", 4));
}

#[test]
fn a_vampires_bite_is_one_blow_and_drains_only_its_necrotic_part() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, spawn) = (table.seat(|it| it.max_hp = 60), table.summon("Vampire Spawn"));
    table.play(Concentrate { who, starts: true });
    let seen = table.trace(&*table.act(spawn, "Bite", who), "");
    assert_eq!(table.asked.iter().filter(|it| it.contains("concentrating")).count(), 1, "{seen}");
    // 1d4 + 3 piercing and 3d6 necrotic, at their highest.
    assert_eq!((table.of(who).hp, table.max_hp(who)), (60 - 7 - 18, 60 - 18));
}

fn blast(targets: &[CreatureId]) -> Area {
    Area {
        affliction: None,
        damage: read_damage("20 fire").unwrap(),
        save: Some((Ability::Dexterity, 15)),
        saved: Share::Half,
        is_magical: false,
        targets: targets.iter().map(|&who| (who, Share::Save)).collect(),
    }
}

#[test]
fn an_area_and_death_throes_honor_evasion() {
    let mut table = Table::under(Preset::Consequences);
    let [nimble, slow] = [7, 6].map(|level| table.hero(&[("Rogue", level)], [10; 6]));
    let lost = |table: &Table| [nimble, slow].map(|who| 200 - table.of(who).hp);
    table.roll(blast(&[nimble, slow]), &[Total(15), Total(15)]);
    assert_eq!(lost(&table), [0, 10]);
    let throes = Feature { name: "Burst".into(), cue: Cue::Death, ..Feature::default() };
    let bomb = table.dummy(|it| it.monster.as_mut().unwrap().features = vec![throes]);
    table.play(hit(bomb, 100));
    let burst = Resolve {
        prompt: table.fight().prompts[0].id,
        verdict: Verdict::Strike(blast(&[nimble, slow])),
    };
    table.roll(burst, &[Total(14), Total(14)]);
    assert_eq!(lost(&table), [10, 30]);
}

#[test]
fn a_magical_area_meets_magic_resistance() {
    let (table, _, imp) = facing("Imp", 40);
    let traces = [false, true]
        .map(|is_magical| table.clone().trace(&Area { is_magical, ..blast(&[imp]) }, ""));
    assert_eq!(traces.map(|it| it.contains("advantage")), [false, true]);
}

#[test]
fn graze_deals_its_weapons_type() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.hero(&[("Fighter", 1)], [16, 10, 10, 10, 10, 10]);
    table.gain(who, "Greatsword", None);
    for (name, lost) in [("Black Pudding", 0), ("Ogre", 3)] {
        let target = table.summon(name);
        table.trace(&table.swing(who, "Greatsword", target), "1");
        assert_eq!(table.max_hp(target) - table.of(target).hp, lost, "{name}");
    }
}

/// A cleric who knows this spell, and a friend of 10 HP.
fn with_a_cleric(mut table: Table, spell: &str) -> (Table, CreatureId, CreatureId) {
    let cleric = table.hero(&[("Cleric", 5)], [10, 10, 10, 10, 16, 10]);
    table.play(Learn { who: cleric, spell: spell.into(), knows: true });
    let friend = table.anyone();
    (table, cleric, friend)
}

#[test]
fn whoever_of_the_party_revives_someone_spends_a_slot() {
    let (mut table, cleric, friend) = with_a_cleric(Table::under(Preset::Standard2024), "revivify");
    table.play(hit(friend, 30));
    let world = table.world.clone();
    let [(caster, what)] = &resurrection::ways(&world)[..] else { panic!() };
    table.trace(&Use::new(caster, what.clone(), vec![friend]), "");
    assert_eq!((table.of(friend).hp, table.left(cleric, "Level 3 slots")), (1, 1));
}

#[test]
fn a_spell_as_a_rests_care_is_cast_with_a_slot_and_heals() {
    let (mut table, cleric, friend) = with_a_cleric(hard_roads(), "cure-wounds");
    table.play(hit(friend, 9));
    let spell = Some(care::healing_spells(&table.world)[0].id());
    let party = vec![Resting { care: Care::Spell, spell, ..Resting::plainly(friend) }];
    // 2d8 + 3 from the spell, and then a Hit Die.
    table.roll(TakeRest { length: RestLength::Short, party }, &[Total(5), Total(2)]);
    assert_eq!((table.of(friend).hp, table.left(cleric, "Level 1 slots")), (8, 3));
}

/// Every single attack of a monster's, whether it is written as an attack or as an action.
fn single_attacks(world: &World, monster: &Character, target: CreatureId) -> Vec<Box<dyn Command>> {
    let strike = |attack| Strike { attacker: monster.id, target, attack, ..Strike::default() };
    let mut all: Vec<Box<dyn Command>> = weapons::attacks(&blank(), monster)
        .into_iter()
        .map(|it| Box::new(strike(it)) as _)
        .collect();
    let is_one = |it: &Usable| {
        it.activity.options.first().is_some_and(|it| it.attack.is_some() && it.times.is_empty())
    };
    let actions = usables(world, monster).into_iter().filter(is_one);
    all.extend(actions.map(|it| Box::new(Use::new(monster, it, vec![target])) as _));
    all
}

#[test]
fn no_standard_attack_brings_two_concentration_saves_or_two_sets_of_failures() {
    let mut hits = 0;
    for (seed, listing) in
        (0..).zip([Edition::Of2014, Edition::Of2024].map(stat_blocks).into_iter().flatten())
    {
        let mut table = RandomTable::new(seed % 8);
        // These two roll on tables whose rows are blows of their own.
        for id in ["crit-table", "shock"] {
            crate::gallery::card(id).take_from(&mut table.world.rulebook);
        }
        let who = table.world.party_ids()[0];
        table.world.characters[0].profile.max_hp = 900;
        table.play(&Concentrate { who, starts: true });
        table.play(&several(listing.monster(), 1));
        let monster = table.world.fight.as_ref().unwrap().monsters[0].clone();
        for attack in single_attacks(&table.world, &monster, who) {
            for hp in [900, 1, 0] {
                let mut world = table.world.clone();
                (world.characters[0].hp, world.characters[0].profile.armor_class) = (hp, 1);
                let Ok(applied) = rolled(&world, &*attack, seed) else { continue };
                let lines: Vec<&str> = applied.entry.lines.iter().map(|it| &*it.text).collect();
                let count = |words| lines.iter().filter(|it| it.contains(words)).count();
                assert!(
                    count("to keep concentrating") <= 1
                        && count("has failed") <= usize::from(hp == 0),
                    "{lines:#?}"
                );
                assert!(count("Brakka takes") <= 1, "{lines:#?}");
                hits += count("Brakka takes");
            }
        }
    }
    assert!(hits > 2000, "{hits}");
}

#[test]
fn nobody_is_ever_both_stable_and_dying() {
    let mut stable = 0;
    for seed in 0..30 {
        let mut table = RandomTable::new(seed);
        let edition = table.world.rulebook.edition();
        table.play(&several(of_edition(edition, "Phase Spider"), 2));
        for (_, applied) in (0..60).filter_map(|_| table.step()) {
            let report = applied.outcomes_and_rolls().0;
            for it in applied.world.party() {
                // By id, since two of the party may have one name.
                let theirs = Vec::from_iter(
                    applied.outcomes().into_iter().filter(|fact| fact.is_about(it.id)),
                );
                let says = |words: &str| {
                    theirs
                        .iter()
                        .any(|fact| fact.sentence().starts_with(&format!("{} {words}", it.name())))
                };
                let is_dying = dying::is_dying(&applied.world, it);
                assert!(!says("is stable") || !is_dying, "seed {seed}: {report:?}");
                assert!(!says("is unconscious and dying") || is_dying, "seed {seed}: {report:?}");
                stable += usize::from(says("is stable"));
            }
        }
    }
    assert!(stable >= 10, "{stable}");
}
